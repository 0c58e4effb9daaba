//! Bringing a backup into a data folder, which may be empty or in use.
//!
//! What is missing is added, and nothing is removed. Where both have a file, [`Swaps`] says which
//! side changed it. If both did, this folder's copy is used and the backup's is kept aside. "Ours"
//! is always this folder's, and "theirs" is the backup's.
//!
//! Start with [`Restore::plan`] in this file. `series.rs` handles the series, which must first be
//! matched with ours, and this file handles everything else.

mod series;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::answers::ANSWERS;
use super::backup::{Snapshot, is_in_history};
use super::days::{self, DAYS};
use super::desk::{self, DESK};
use super::last_import::LAST_IMPORT;
use super::leagues::{self, is_league};
use super::merges::{self, NAMES};
use super::settings::SETTINGS;
use super::swaps::{SWAPS, Swaps};
use super::tournaments::TOURNAMENTS;
use super::{Change, LastImport, OTHER_COPIES, POINTER, Store, StoreError, VERSION_FILE, variants};
use crate::formats::encoding;
use crate::series::{Merges, Name};

/// What a restore would do. Nothing is written until it is committed.
pub struct Restore {
    pub findings: Vec<Finding>,
    /// The people who were in separate series on each side, and now count as one person each.
    pub joined_people: Vec<Name>,
    here: Snapshot,
    our_swaps: Swaps,
    their_swaps: Swaps,
    /// Our swaps, plus the versions that this restore takes or joins.
    new_swaps: Swaps,
    /// The backup's files that were asked for, which replace whatever this folder has.
    to_take: Vec<String>,
    /// The new contents of each file. `None` removes a file that is written under another name.
    writes: BTreeMap<String, Option<Vec<u8>>>,
}

/// What became of one thing in the backup.
pub struct Finding {
    pub what: What,
    /// The thing's file in the backup.
    pub file: String,
    pub verdict: Verdict,
}

#[derive(Clone, PartialEq, Eq)]
pub enum What {
    Series(String),
    League(Name),
    /// The name of its file, without the folder or the ending.
    Tournament(String),
    Merge {
        from: Name,
        into: Name,
    },
    Visits(usize),
    OtherFile,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Verdict {
    AlreadyHere,
    Added,
    /// This folder and the backup each made the same thing separately, so the two now count as one.
    Joined,
    /// Only the backup's copy has changed.
    Updated,
    /// Only this folder's copy has changed.
    NewerHere,
    /// Both copies have changed. Ours is used, and the backup's is kept in this file.
    KeptOurs(PathBuf),
    /// The backup's copy is used, because it was asked for or ours was damaged. Ours is kept in
    /// this file.
    TookTheirs(PathBuf),
}

/// Which side has changed a file that the two folders have differently.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ChangedBy {
    Us,
    Them,
    Both,
}

impl Restore {
    /// Works out the restore. Unless this is a dry run, begin the [`Change`] first, so that nothing
    /// else writes to the folder between planning and committing.
    pub fn plan(
        store: &Store,
        backup: &Snapshot,
        to_take: Vec<String>,
    ) -> Result<Self, StoreError> {
        let here = Snapshot::of(store)?;
        let [our_swaps, their_swaps] = [&here, backup].map(|side| Swaps::parse(side.0.get(SWAPS)));
        let mut restore = Self {
            findings: Vec::new(),
            joined_people: Vec::new(),
            new_swaps: our_swaps.clone(),
            here,
            our_swaps,
            their_swaps,
            to_take,
            writes: BTreeMap::new(),
        };
        let merges = restore.bring_merges(store, backup)?;
        restore.bring_desk(store, backup)?;
        series::bring(&mut restore, store, backup, &merges);
        for (file, theirs) in backup.0.iter().filter(|(file, _)| !is_in_history(file)) {
            match file.as_str() {
                // These files describe one folder's own past, or have been dealt with above.
                POINTER | LAST_IMPORT | SWAPS | VERSION_FILE | NAMES | DESK => {}
                _ if file.starts_with(&format!("{DAYS}/")) => {}
                _ if is_league(Path::new(file)) => restore.bring_league(store, file, theirs),
                // A computer that has its own settings and answers keeps them.
                SETTINGS | ANSWERS if restore.here.0.contains_key(file) => {}
                // The backup's set-aside copies are restored only into a folder that has no series.
                _ if file.starts_with(&format!("{OTHER_COPIES}/"))
                    && restore.here.series().next().is_some() => {}
                _ => restore.bring_other_file(store, file, theirs),
            }
        }
        Ok(restore)
    }

    pub fn commit(&self, mut change: Change) -> Result<(), StoreError> {
        for (file, bytes) in &self.writes {
            change.set(file, bytes.clone())?;
            if change.edits[Path::new(file)].before.as_ref() != self.here.0.get(file) {
                return Err(StoreError::Changed(change.store.path(file)));
            }
        }
        change.set(SWAPS, Some(self.new_swaps.encode()))?;
        LastImport::commit(change)
    }

    /// Adds the backup's merges to ours, and returns them all.
    fn bring_merges(&mut self, store: &Store, backup: &Snapshot) -> Result<Merges, StoreError> {
        let mut merges = store.merges()?;
        // If we once had this version of the file, each merge in it is here or was undone here.
        let is_new =
            |theirs: &&Vec<u8>| !self.our_swaps.has_had(theirs) || !self.here.0.contains_key(NAMES);
        let Some(theirs) = backup.0.get(NAMES).filter(is_new) else { return Ok(merges) };
        let Ok(their_merges) = merges::parse(&encoding::decode(theirs)) else {
            self.keep_aside(store, NAMES, theirs);
            return Ok(merges);
        };
        self.new_swaps.add(theirs);
        for merge in their_merges.0 {
            if !merges.has(&merge) {
                merges.add(&merge);
                self.writes.insert(NAMES.to_owned(), Some(merges::encode(&merges, store)?));
                let what = What::Merge {
                    from: merge.from.name().clone(),
                    into: merge.into.name().clone(),
                };
                self.find(what, NAMES, Verdict::Added);
            }
        }
        Ok(merges)
    }

    /// Brings in the visits that have ended. The desk's lanes and parties come too if this folder
    /// has no desk file and no series, or if only the backup has changed the desk's file.
    fn bring_desk(&mut self, store: &Store, backup: &Snapshot) -> Result<(), StoreError> {
        let mut visits = Vec::new();
        for (file, theirs) in &backup.0 {
            let ours = self.here.0.get(file);
            match file.as_str() {
                _ if ours == Some(theirs) => continue,
                DESK if ours.map_or(self.here.series().next().is_none(), |ours| {
                    self.changed_by(ours, theirs) == ChangedBy::Them
                }) =>
                {
                    self.write(file, theirs);
                    self.find(What::OtherFile, file, Verdict::Added);
                    continue;
                }
                _ if file == DESK || file.starts_with(&format!("{DAYS}/")) => {}
                _ => continue,
            }
            match desk::decode_evening(store, &encoding::decode(theirs)) {
                Ok(theirs) => visits.extend(
                    theirs.visits.into_iter().filter(|visit| !visit.is_open() && visit.games() > 0),
                ),
                Err(_) => self.keep_aside(store, file, theirs),
            }
        }
        let at_desk = desk::evening(store)?.unwrap_or_default().visits;
        let keeps_desk = !self.writes.contains_key(DESK);
        visits.retain(|visit| !(keeps_desk && at_desk.iter().any(|ours| ours.id == visit.id)));
        for (day, theirs) in days::by_day(visits) {
            let count = days::visits_on(store, day, theirs.clone())?.len()
                - days::visits_on(store, day, Vec::new())?.len();
            if count > 0 {
                let file = days::file_of(day);
                self.find(What::Visits(count), &file, Verdict::Added);
                self.writes.insert(file, Some(days::day_with(store, day, theirs)?));
            }
        }
        Ok(())
    }

    fn bring_league(&mut self, store: &Store, file: &str, theirs: &[u8]) {
        let decode = |bytes| leagues::decode(Path::new(file), bytes).ok();
        let ours = self.here.0.get(file).cloned();
        let (our_league, their_league) = (ours.as_deref().and_then(decode), decode(theirs));
        let what = our_league.as_ref().or(their_league.as_ref());
        let what = what.map_or(What::OtherFile, |league| What::League(league.name.clone()));
        let verdict = match (&ours, our_league, their_league) {
            (None, ..) => self.add(file, theirs),
            (Some(ours), Some(our_league), Some(their_league))
                if our_league == their_league || ours == theirs =>
            {
                self.join(theirs)
            }
            (Some(ours), None, Some(_)) => self.take(store, (file, ours), (file, theirs)),
            (Some(ours), _, None) if ours != theirs => {
                Verdict::KeptOurs(self.copy(store, file, theirs))
            }
            (Some(ours), ..) => self.settle(store, (file, ours), (file, theirs)),
        };
        self.find(what, file, verdict);
    }

    fn bring_other_file(&mut self, store: &Store, file: &str, theirs: &[u8]) {
        let verdict = match self.here.0.get(file).cloned() {
            None => self.add(file, theirs),
            Some(ours) => self.settle(store, (file, &ours), (file, theirs)),
        };
        let tournament = file
            .strip_prefix(&format!("{TOURNAMENTS}/"))
            .and_then(|name| name.strip_suffix(".toml"));
        self.find(
            tournament.map_or(What::OtherFile, |id| What::Tournament(id.to_owned())),
            file,
            verdict,
        );
    }

    /// Decides between two copies of one thing. Each is given as its file's name and its bytes.
    fn settle(&mut self, store: &Store, ours: (&str, &[u8]), theirs: (&str, &[u8])) -> Verdict {
        match self.changed_by(ours.1, theirs.1) {
            _ if ours.1 == theirs.1 => Verdict::AlreadyHere,
            _ if self.is_asked_for(theirs.0) => self.take(store, ours, theirs),
            ChangedBy::Us => Verdict::NewerHere,
            ChangedBy::Them => self.replace(ours.0, theirs),
            ChangedBy::Both => Verdict::KeptOurs(self.copy(store, theirs.0, theirs.1)),
        }
    }

    fn changed_by(&self, ours: &[u8], theirs: &[u8]) -> ChangedBy {
        match (self.our_swaps.has_had(theirs), self.their_swaps.has_had(ours)) {
            (true, false) => ChangedBy::Us,
            (false, true) => ChangedBy::Them,
            _ => ChangedBy::Both,
        }
    }

    fn is_asked_for(&self, file: &str) -> bool {
        self.to_take.iter().any(|wanted| wanted == file)
    }

    fn add(&mut self, file: &str, theirs: &[u8]) -> Verdict {
        self.write(file, theirs);
        Verdict::Added
    }

    /// Records that this folder already has everything in the backup's copy. From now on that
    /// version counts as one that this folder has had.
    fn join(&mut self, theirs: &[u8]) -> Verdict {
        self.new_swaps.add(theirs);
        if self.our_swaps.has_had(theirs) { Verdict::AlreadyHere } else { Verdict::Joined }
    }

    fn replace(&mut self, our_file: &str, (their_file, theirs): (&str, &[u8])) -> Verdict {
        self.writes.insert(our_file.to_owned(), None);
        self.write(their_file, theirs);
        Verdict::Updated
    }

    fn take(&mut self, store: &Store, ours: (&str, &[u8]), theirs: (&str, &[u8])) -> Verdict {
        self.replace(ours.0, theirs);
        Verdict::TookTheirs(self.copy(store, ours.0, ours.1))
    }

    /// Keeps a file of the backup that cannot be read among the other copies.
    fn keep_aside(&mut self, store: &Store, file: &str, theirs: &[u8]) {
        let verdict = Verdict::KeptOurs(self.copy(store, file, theirs));
        self.find(What::OtherFile, file, verdict);
    }

    /// Keeps an unused version among the other copies, unless it is there already. Returns its
    /// path.
    fn copy(&mut self, store: &Store, file: &str, bytes: &[u8]) -> PathBuf {
        let name = Path::new(file).file_name().unwrap_or_default();
        let copies =
            variants(Path::new(name)).map(|name| format!("{OTHER_COPIES}/{}", name.display()));
        let mut copies = copies.filter(|copy| {
            let held = self.writes.get(copy).and_then(Option::as_ref).or(self.here.0.get(copy));
            held.is_none_or(|held| held == bytes)
        });
        let copy = copies.next().unwrap_or_default();
        self.writes.insert(copy.clone(), Some(bytes.to_vec()));
        store.path(copy)
    }

    fn write(&mut self, file: &str, theirs: &[u8]) {
        self.new_swaps.add(theirs);
        self.writes.insert(file.to_owned(), Some(theirs.to_vec()));
    }

    fn find(&mut self, what: What, file: &str, verdict: Verdict) {
        self.findings.push(Finding { what, file: file.to_owned(), verdict });
    }
}
