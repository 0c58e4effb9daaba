//! Carrying out an import's plan: all of it, or none.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::journal::{Edit, Journal};
use super::paths::variants;
use super::{IMPORT, Listed, Lock, Store, StoreError, atomic};
use crate::card::summary;
use crate::formats::read::{LARGEST_FILE, ReadError};
use crate::formats::saved;
use crate::import::{Archive, Plan, Saved, Step};
use crate::series::Series;

/// The saved series, with other imports kept out so that two cannot both add the same games.
pub struct Import<'a> {
    store: &'a Store,
    archive: Archive,
    /// Of each series in the archive, by its place.
    paths: BTreeMap<usize, PathBuf>,
    pub damaged: Vec<Listed>,
    journal: Journal,
    /// `None` in a dry run, which writes nothing.
    lock: Option<Lock>,
}

impl Store {
    /// Calls `on_wait` if another import must finish first.
    pub fn begin_import(&self, on_wait: impl FnOnce()) -> Result<Import<'_>, StoreError> {
        self.read_for_import(Some(self.lock_imports(on_wait)?))
    }

    pub fn begin_dry_run(&self) -> Result<Import<'_>, StoreError> {
        self.read_for_import(None)
    }

    pub(super) fn lock_imports(&self, on_wait: impl FnOnce()) -> Result<Lock, StoreError> {
        let guarded = self.folder.join(IMPORT);
        atomic::make_folder_of(&guarded).map_err(StoreError::at(&self.folder))?;
        let lock = match Lock::acquire(&guarded) {
            Err(StoreError::InUse(_)) => {
                on_wait();
                Lock::wait_for(&guarded)
            }
            outcome => outcome,
        };
        lock.map_err(|error| match error {
            StoreError::Io { error, .. } => StoreError::at(&self.folder)(error),
            other => other,
        })
    }

    /// The files of the parties that have a desk's lanes, whether or not it is running.
    pub(super) fn files_on_lanes(&self) -> HashSet<PathBuf> {
        let plan = self.desk_plan().ok().flatten().unwrap_or_default();
        plan.parties.into_values().map(|party| party.file).collect()
    }

    fn read_for_import(&self, lock: Option<Lock>) -> Result<Import<'_>, StoreError> {
        let mut import = Import {
            store: self,
            archive: Archive { aliases: self.aliases()?, saved: BTreeMap::new() },
            paths: BTreeMap::new(),
            damaged: Vec::new(),
            journal: Journal::default(),
            lock,
        };
        let (on_lanes, to_resume) = (self.files_on_lanes(), self.recent());
        for (place, listed) in self.list_as_spelled()?.into_iter().rev().enumerate() {
            let Ok(series) = listed.series else {
                import.damaged.push(listed);
                continue;
            };
            let is_mid_game =
                to_resume.as_ref() == Some(&listed.path) && !series.current().is_over();
            // A league's card that was left is there to be mended by its sheet.
            let is_in_play =
                on_lanes.contains(&listed.path) || (is_mid_game && series.league().is_none());
            import.archive.saved.insert(place, Saved { series, is_in_play });
            import.paths.insert(place, listed.path);
        }
        Ok(import)
    }
}

impl Import<'_> {
    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    pub fn carry_out(&mut self, plan: &Plan) -> Result<(), StoreError> {
        let paths = self.paths_for(plan);
        if self.lock.is_some() && !plan.steps.is_empty() {
            let edits =
                plan.steps.iter().zip(&paths).map(|(step, path)| self.edit(step, path.clone()));
            let edits = edits.collect::<Result<Vec<_>, _>>()?;
            self.journal.carry_out(&edits, self.store)?;
        }
        let mut free_places = self.paths.keys().next_back().map_or(0, |last| last + 1)..;
        for (step, path) in plan.steps.iter().zip(paths) {
            let Some(place) = step.place.or_else(|| free_places.next()) else { continue };
            if step.is_removed {
                self.archive.saved.remove(&place);
            } else {
                self.archive
                    .saved
                    .insert(place, Saved { series: step.series.clone(), is_in_play: false });
                self.paths.insert(place, path);
            }
        }
        Ok(())
    }

    fn paths_for(&self, plan: &Plan) -> Vec<PathBuf> {
        // Each search for a free name goes on from the last, or one date's thousands would crawl.
        let mut searches = HashMap::new();
        let path = |step: &Step| {
            if let Some(place) = step.place {
                return self.paths[&place].clone();
            }
            let wanted = self.store.path_for(&step.series);
            let names = searches.entry(wanted.clone()).or_insert_with(|| variants(&wanted));
            names.find(|path| !path.exists()).unwrap_or(wanted)
        };
        plan.steps.iter().map(path).collect()
    }

    fn edit(&self, step: &Step, path: PathBuf) -> Result<Edit, StoreError> {
        let mut before = None;
        if let Some(place) = step.place {
            let bytes = fs::read(&path).map_err(StoreError::at(&path))?;
            // Two files may say one thing in two ways, so both are compared as this program writes them.
            let now = super::load(&path)
                .map_err(|error| StoreError::Unreadable { path: path.clone(), error })?;
            if encode(&now, &path)? != encode(&self.archive.saved[&place].series, &path)? {
                return Err(StoreError::Changed(path));
            }
            before = Some(bytes);
        }
        let after = if step.is_removed { None } else { Some(encode(&step.series, &path)?) };
        Ok(Edit { path, name: summary::name(&step.series), before, after })
    }
}

fn encode(series: &Series, path: &Path) -> Result<Vec<u8>, StoreError> {
    let bytes = saved::encode(series).map_err(|error| StoreError::at(path)(error.into()))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(StoreError::Unreadable { path: path.to_owned(), error: ReadError::TooLarge });
    }
    Ok(bytes)
}
