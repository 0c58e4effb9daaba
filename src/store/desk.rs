//! The desk's own file: which lanes it runs, which series is on each, and its evening.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::days::SavedVisit;
use super::{Change, Lock, OTHER_COPIES, Store, StoreError, atomic, change, toml_bytes, variants};
use crate::evening::{Evening, PartyName, Visit, WaitingParty};
use crate::formats::toml_text::{self, Mistake, Written};
use crate::series::{LaneNumber, Lanes, Name};

pub(super) const DESK: &str = "desk.toml";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DeskPlan {
    pub lanes: Lanes,
    pub parties: BTreeMap<LaneNumber, Party>,
    /// The last on each lane that is now free.
    pub closed: BTreeMap<LaneNumber, Party>,
    pub out_of_order: BTreeSet<LaneNumber>,
    pub evening: Evening,
}

/// Those who have a lane.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Party {
    pub file: PathBuf,
    pub since: DateTime,
}

/// Whoever has this is the one desk of the folder.
pub struct DeskFile {
    store: Store,
    /// `None` while the folder cannot be written.
    lock: Option<Lock>,
    saved: Option<DeskPlan>,
}

#[derive(Serialize, Deserialize)]
struct SavedPlan {
    lanes: Written<Lanes>,
    #[serde(default, rename = "out-of-order", skip_serializing_if = "Vec::is_empty")]
    out_of_order: Vec<Written<LaneNumber>>,
    #[serde(default, rename = "party", skip_serializing_if = "Vec::is_empty")]
    parties: Vec<SavedParty>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    closed: Vec<SavedParty>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waiting: Vec<SavedWaiting>,
    #[serde(default, rename = "visit", skip_serializing_if = "Vec::is_empty")]
    visits: Vec<SavedVisit>,
}

#[derive(Serialize, Deserialize)]
struct SavedWaiting {
    name: Written<Name>,
    size: Option<NonZero<u8>>,
    since: DateTime,
}

#[derive(Serialize, Deserialize)]
struct SavedParty {
    lane: Written<LaneNumber>,
    file: PathBuf,
    since: DateTime,
}

impl DeskPlan {
    pub(super) fn lane_of(&self, path: &Path) -> Option<LaneNumber> {
        self.parties.iter().find(|(_, party)| party.file == path).map(|(&lane, _)| lane)
    }
}

impl Store {
    /// Refuses if a desk is running already.
    pub fn open_desk(&self) -> Result<DeskFile, StoreError> {
        let lock = match self.lock_desk() {
            Err(StoreError::InUse(_)) => return Err(StoreError::DeskInUse(self.folder.clone())),
            outcome => outcome.ok(),
        };
        Ok(DeskFile { store: self.clone(), lock, saved: None })
    }

    /// `None` if no desk has run here. Reading it takes no lock.
    pub fn desk_plan(&self) -> Result<Option<DeskPlan>, StoreError> {
        let Some(SavedPlan { lanes, out_of_order, parties, closed, waiting, visits }) =
            self.read_toml(DESK)?
        else {
            return Ok(None);
        };
        let party = |SavedParty { lane, file, since }| {
            (lane.0, Party { file: self.folder.join(file), since })
        };
        let [parties, closed] = [parties, closed].map(|all| all.into_iter().map(party).collect());
        let waiting = waiting.into_iter().map(|SavedWaiting { name, size, since }| WaitingParty {
            party: PartyName { name: name.0, size },
            since,
        });
        let evening = Evening {
            waiting: waiting.collect(),
            visits: visits.into_iter().map(Into::into).collect(),
        };
        let out_of_order = out_of_order.into_iter().map(|lane| lane.0).collect();
        Ok(Some(DeskPlan { lanes: lanes.0, parties, closed, out_of_order, evening }))
    }

    /// The desk's lane that this series is on, whether or not the desk is running.
    pub fn desk_lane_of(&self, path: &Path) -> Option<LaneNumber> {
        self.desk_plan().ok()??.lane_of(path)
    }

    /// The files of the parties that have a desk's lanes, whether or not it is running.
    pub(super) fn files_on_lanes(&self) -> Result<HashSet<PathBuf>, StoreError> {
        let plan = self.desk_plan()?.unwrap_or_default();
        Ok(plan.parties.into_values().map(|party| party.file).collect())
    }

    fn lock_desk(&self) -> Result<Lock, StoreError> {
        let path = self.folder.join(DESK);
        atomic::make_folder_of(&path).map_err(StoreError::at(&path))?;
        Lock::acquire(&path)
    }
}

impl DeskFile {
    /// Keeps a copy of a file that cannot be read, before the desk starts afresh over it. Returns
    /// where the copy is.
    pub fn keep_damaged(&self) -> Result<PathBuf, StoreError> {
        let mut change = Change::begin(&self.store, || ())?;
        let wanted = self.store.path(OTHER_COPIES).join(DESK);
        let copy = variants(&wanted).find(|path| !path.exists()).unwrap_or(wanted);
        change.set(&copy, change::read(&self.store.path(DESK))?)?;
        change.commit().map(|()| copy)
    }

    /// Whether the file that was last saved has since gone, as it does with its folder.
    pub fn has_vanished(&self) -> bool {
        self.saved.is_some() && !self.store.folder.join(DESK).exists()
    }

    /// The party on this lane, as far as the disk knows.
    pub fn party(&self, lane: LaneNumber) -> Option<&Party> {
        self.saved.as_ref()?.parties.get(&lane)
    }

    /// Writes only what is new.
    pub fn save(&mut self, plan: DeskPlan) -> Result<(), StoreError> {
        if self.saved.as_ref() == Some(&plan) && !self.has_vanished() {
            return Ok(());
        }
        let lock = match self.lock.take() {
            Some(lock) if lock.is_in_place() => self.lock.insert(lock),
            _ => self.lock.insert(self.store.lock_desk()?),
        };
        let party = |(&lane, Party { file, since }): (&LaneNumber, &Party)| SavedParty {
            lane: Written(lane),
            file: self.store.relative(file).to_owned(),
            since: *since,
        };
        let waiting = |WaitingParty { party, since }: &WaitingParty| SavedWaiting {
            name: Written(party.name.clone()),
            size: party.size,
            since: *since,
        };
        let saved = SavedPlan {
            out_of_order: plan.out_of_order.iter().copied().map(Written).collect(),
            waiting: plan.evening.waiting.iter().map(waiting).collect(),
            visits: plan.evening.visits.iter().map(Into::into).collect(),
            lanes: Written(plan.lanes.clone()),
            parties: plan.parties.iter().map(party).collect(),
            closed: plan.closed.iter().map(party).collect(),
        };
        atomic::replace(lock, &toml_bytes(&saved, lock.target())?)
            .map_err(StoreError::at(lock.target()))?;
        self.saved = Some(plan);
        Ok(())
    }
}

/// The visits that have ended, in the text of a desk's file.
pub(super) fn visits_in(text: &str) -> Result<Vec<Visit>, Mistake> {
    Ok(toml_text::parse::<SavedPlan>(text)?.visits.into_iter().map(Into::into).collect())
}
