//! The desk's own file, which holds its record of the evening.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{
    Change, Lock, OTHER_COPIES, Store, StoreError, atomic, change, desk_v1, toml_bytes, variants,
};
use crate::evening::{Evening, Visit};
use crate::formats::desk_file::{self, SavedEvening};
use crate::formats::toml_text::Mistake;
use crate::series::LaneNumber;

pub(super) const DESK: &str = "desk.toml";

/// The desk's file and its lock. The lock keeps a second desk from running on the folder.
pub struct DeskFile {
    store: Store,
    /// `None` while the folder cannot be written.
    lock: Option<Lock>,
    saved: Option<Evening>,
}

/// Refuses if a desk is running already.
pub fn open(store: &Store) -> Result<DeskFile, StoreError> {
    let lock = match lock_desk(store) {
        Err(StoreError::InUse(_)) => return Err(StoreError::DeskInUse(store.folder.clone())),
        outcome => outcome.ok(),
    };
    Ok(DeskFile { store: store.clone(), lock, saved: None })
}

/// The desk's record, or `None` if no desk has run here. Reading it takes no lock.
pub fn evening(store: &Store) -> Result<Option<Evening>, StoreError> {
    store.read_text(DESK, |text| decode_evening(store, text))
}

/// The desk's lane that this series is on, whether or not the desk is running.
pub fn desk_lane_of(store: &Store, path: &Path) -> Option<LaneNumber> {
    evening(store).ok()??.lane_with(store.relative(path))
}

/// The files of the parties that have a desk's lanes, whether or not it is running.
pub(super) fn files_on_lanes(store: &Store) -> Result<HashSet<PathBuf>, StoreError> {
    let evening = evening(store)?.unwrap_or_default();
    Ok(evening.open_visits().filter_map(Visit::file).map(|file| store.path(file)).collect())
}

/// Reads the text of the desk's file or of a day's, in any version.
pub(super) fn decode_evening(store: &Store, text: &str) -> Result<Evening, Mistake> {
    desk_file::decode(text)?.map_or_else(|| desk_v1::migrate(text, store), Ok)
}

fn lock_desk(store: &Store) -> Result<Lock, StoreError> {
    let path = store.folder.join(DESK);
    atomic::make_folder_of(&path).map_err(StoreError::at(&path))?;
    Lock::acquire(&path)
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

    /// The file of the series on this lane, according to the record that was last saved.
    pub fn file_on(&self, lane: LaneNumber) -> Option<&Path> {
        self.saved.as_ref()?.on_lane(lane)?.file()
    }

    /// Writes only if the record has changed.
    pub fn save(&mut self, evening: &Evening) -> Result<(), StoreError> {
        if self.saved.as_ref() == Some(evening) && !self.has_vanished() {
            return Ok(());
        }
        let lock = match self.lock.take() {
            Some(lock) if lock.is_in_place() => self.lock.insert(lock),
            _ => self.lock.insert(lock_desk(&self.store)?),
        };
        atomic::replace(lock, &toml_bytes(&SavedEvening::of(evening), lock.target())?)
            .map_err(StoreError::at(lock.target()))?;
        self.saved = Some(evening.clone());
        Ok(())
    }
}
