//! The one way to change the data folder: take its lock, then read, then write all or nothing.
//!
//! A change to several files is first written out in full in a hidden folder. Putting its plan
//! there is the moment at which it happens. After that only renames are left, and if a kill
//! interrupts them, the next program finishes them. A kill before that leaves the data as it was.
//!
//! A card and a desk save their own files without this, because each holds the lock of its file.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::fallbacks::System;
use super::paths::{resolve, variants};
use super::{Lock, OTHER_COPIES, RESUME_WITHIN, Store, StoreError, atomic};

/// The whole folder is locked by locking this name. No file of this name exists.
pub(super) const FOLDER_LOCK: &str = "change";
const STAGING: &str = ".change";
const PLAN: &str = ".change/plan";

pub struct Change {
    pub store: Store,
    /// The edits, keyed by each file's path within the data folder.
    pub(super) edits: BTreeMap<PathBuf, Edit>,
    _lock: Lock,
}

/// A file's contents before and after the change. `None` means that there is no file.
pub(super) struct Edit {
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
    /// The modification time to give the file, or `None` for the time of writing.
    modified: Option<SystemTime>,
}

/// An edit as the plan has it. Its new contents are staged under its index in the plan.
#[derive(Serialize, Deserialize)]
struct Step {
    file: PathBuf,
    before: Option<Checksum>,
    is_removal: bool,
}

/// A file's length and CRC-32.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Checksum(usize, u32);

impl Checksum {
    pub fn of(bytes: Option<&[u8]>) -> Option<Self> {
        bytes.map(|bytes| Self(bytes.len(), crc32fast::hash(bytes)))
    }
}

impl Change {
    /// Calls `on_wait` if another program's change must finish first, and then waits for it.
    pub fn begin(store: &Store, on_wait: impl FnOnce()) -> Result<Self, StoreError> {
        match Self::begin_without_waiting(store) {
            Err(StoreError::Busy) => {
                on_wait();
                Self::holding(store, Lock::wait_for(&store.path(FOLDER_LOCK))?)
            }
            outcome => outcome,
        }
    }

    /// Refuses if another change is under way. A screen uses this, because it must never hold up a
    /// key.
    pub fn begin_without_waiting(store: &Store) -> Result<Self, StoreError> {
        let guarded = store.path(FOLDER_LOCK);
        atomic::make_folder_of(&guarded).map_err(StoreError::at(&store.folder))?;
        match Lock::acquire(&guarded) {
            Ok(lock) => Self::holding(store, lock),
            Err(StoreError::Io { error, .. }) => Err(StoreError::at(&store.folder)(error)),
            Err(_) => Err(StoreError::Busy),
        }
    }

    /// Makes sure that the folder is not in the middle of a change, so that it can be read.
    pub fn finish_any(store: &Store) -> Result<(), StoreError> {
        if Self::is_under_way(store) { Self::begin(store, || ()).map(drop) } else { Ok(()) }
    }

    pub(super) fn is_under_way(store: &Store) -> bool {
        store.path(PLAN).exists()
    }

    pub(super) fn has_left_files(store: &Store) -> bool {
        store.path(STAGING).exists()
    }

    fn holding(store: &Store, lock: Lock) -> Result<Self, StoreError> {
        finish(store)?;
        Ok(Self { store: store.clone(), edits: BTreeMap::new(), _lock: lock })
    }

    /// Sets the contents of a file in the data folder, or removes the file if `bytes` is `None`.
    ///
    /// A series keeps its file's modification time, and a new one gets an old time, so that
    /// `bowling` does not resume either as tonight's.
    pub(super) fn set(
        &mut self,
        file: impl AsRef<Path>,
        bytes: Option<Vec<u8>>,
    ) -> Result<(), StoreError> {
        let path = self.store.path(file);
        let file = self.store.relative(&path).to_owned();
        let modified = Store::is_series(&path)
            .then(|| modified_at(&path).unwrap_or_else(|| SystemTime::now() - RESUME_WITHIN));
        self.edits.insert(file, Edit { before: read(&path)?, after: bytes, modified });
        Ok(())
    }

    /// Gives a file another name and these contents, and keeps its modification time.
    pub(super) fn move_file(
        &mut self,
        from: &Path,
        to: &Path,
        bytes: Vec<u8>,
    ) -> Result<(), StoreError> {
        self.set(from, None)?;
        self.set(to, Some(bytes))?;
        if let Some(edit) = self.edits.get_mut(self.store.relative(to)) {
            edit.modified = modified_at(&self.store.path(from));
        }
        Ok(())
    }

    /// Refuses, with nothing changed, if a file is open in another program or has changed since it
    /// was read.
    pub fn commit(mut self) -> Result<(), StoreError> {
        self.edits.retain(|_, edit| edit.before != edit.after);
        match self.edits.iter().collect::<Vec<_>>()[..] {
            [] => Ok(()),
            // Replacing a single file is already atomic, so it needs no plan.
            [(file, edit @ Edit { after: Some(bytes), modified: None, .. })] => {
                let path = resolve(&self.store.path(file));
                atomic::make_folder_of(&path).map_err(StoreError::at(&path))?;
                atomic::replace(&lock_if_unchanged(&path, edit)?, bytes)
                    .map_err(StoreError::at(&path))
            }
            _ => {
                let staged = self.stage();
                // If staging failed there is no plan, and `finish` only clears away what was
                // staged.
                staged.and(finish(&self.store))
            }
        }
    }

    fn stage(&self) -> Result<(), StoreError> {
        let plan = self.store.path(PLAN);
        atomic::make_folder_of(&plan).map_err(StoreError::at(&plan))?;
        for (index, (file, edit)) in self.edits.iter().enumerate() {
            let (path, Some(bytes)) = (self.store.path(file), &edit.after) else { continue };
            let staged = staged_path(&self.store, index);
            atomic::make_folder_of(&path)
                .and_then(|()| atomic::write_like(&staged, &path, bytes))
                .map_err(StoreError::at(&path))?;
            if let Some(time) = edit.modified {
                File::options()
                    .write(true)
                    .open(staged)
                    .and_then(|file| file.set_modified(time))
                    .ok();
            }
        }
        let mut steps = Vec::new();
        for (file, edit) in &self.edits {
            if edit.before.is_some() {
                lock_if_unchanged(&self.store.path(file), edit)?;
            }
            let before = Checksum::of(edit.before.as_deref());
            steps.push(Step { file: file.clone(), before, is_removal: edit.after.is_none() });
        }
        let bytes =
            serde_json::to_vec(&steps).map_err(|error| StoreError::at(&plan)(error.into()))?;
        atomic::create(&Lock::acquire(&plan)?, &bytes).map_err(StoreError::at(&plan))
    }
}

/// Carries out what is left of the plan, if there is one. The folder's lock must be held.
fn finish(store: &Store) -> Result<(), StoreError> {
    let plan = store.path(PLAN);
    if let Some(bytes) = read(&plan)? {
        let steps: Vec<Step> =
            serde_json::from_slice(&bytes).map_err(|error| StoreError::at(&plan)(error.into()))?;
        let mut one_in_each_folder = BTreeMap::new();
        for (index, step) in steps.iter().enumerate() {
            let path = store.path(&step.file);
            take_step(store, step, &staged_path(store, index)).map_err(StoreError::at(&path))?;
            one_in_each_folder.insert(step.file.parent(), path);
        }
        for path in one_in_each_folder.values() {
            atomic::sync_folder_of(path).map_err(StoreError::at(path))?;
        }
        fs::remove_file(&plan)
            .and_then(|()| atomic::sync_folder_of(&plan))
            .map_err(StoreError::at(&plan))?;
    }
    fs::remove_dir_all(store.path(STAGING)).ok();
    Ok(())
}

/// Carries out one step, and is safe to repeat. If somebody changed the file after the program was
/// killed, their version is not lost.
fn take_step(store: &Store, step: &Step, staged: &Path) -> io::Result<()> {
    // Write through a symbolic link, so that it stays a link.
    let path = store.path(&step.file);
    let path = if step.is_removal { path } else { resolve(&path) };
    let now = Checksum::of(fs::read(&path).ok().as_deref());
    if step.is_removal {
        let is_as_planned = now.is_some() && now == step.before;
        return if is_as_planned {
            System::THIS.patiently(|| fs::remove_file(&path))
        } else {
            Ok(())
        };
    }
    if !staged.exists() {
        return Ok(());
    }
    if now.is_some() && now != step.before {
        let wanted = store.path(OTHER_COPIES).join(path.file_name().unwrap_or_default());
        atomic::make_folder_of(&wanted)?;
        fs::rename(&path, variants(&wanted).find(|path| !path.exists()).unwrap_or(wanted))?;
    }
    System::THIS.patiently(|| fs::rename(staged, &path))
}

fn lock_if_unchanged(path: &Path, edit: &Edit) -> Result<Lock, StoreError> {
    let lock = Lock::acquire(path)?;
    if read(path)? == edit.before { Ok(lock) } else { Err(StoreError::Changed(path.to_owned())) }
}

fn staged_path(store: &Store, index: usize) -> PathBuf {
    store.path(STAGING).join(index.to_string())
}

fn modified_at(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// Returns `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match fs::read(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        bytes => bytes.map(Some).map_err(StoreError::at(path)),
    }
}
