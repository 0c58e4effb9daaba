//! Locks that let only one program write a file. A save replaces the file, so the lock is held on a
//! hidden file beside it.
//!
//! Only the holder of a lock writes that file's draft, so whoever gets the lock may clear up after
//! a holder who was killed.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use same_file::Handle;

use super::StoreError;
use super::fallbacks::System;

pub(super) const LOCK_ENDING: &str = ".lock";
pub(super) const DRAFT_ENDING: &str = ".tmp";

/// A lock is tried several times, because a program that is only tidying holds it very briefly.
const TRIES: usize = 10;
const PAUSE: Duration = Duration::from_millis(3);

#[derive(Debug)]
pub struct Lock {
    target: PathBuf,
    handle: Handle,
}

impl Lock {
    pub(super) fn acquire(target: &Path) -> Result<Self, StoreError> {
        for _ in 1..TRIES {
            match Self::try_once(target) {
                Err(StoreError::InUse(_)) => thread::sleep(PAUSE),
                outcome => return outcome,
            }
        }
        Self::try_once(target)
    }

    pub(super) fn try_once(target: &Path) -> Result<Self, StoreError> {
        Self::take(target, File::try_lock)
    }

    pub(super) fn wait_for(target: &Path) -> Result<Self, StoreError> {
        Self::take(target, |file| file.lock().map_err(TryLockError::Error))
    }

    fn take(
        target: &Path,
        lock: impl Fn(&File) -> Result<(), TryLockError>,
    ) -> Result<Self, StoreError> {
        loop {
            let path = hidden_beside(target, LOCK_ENDING);
            let file = System::THIS
                .patiently(|| File::options().write(true).create(true).truncate(false).open(&path));
            let file = file.map_err(StoreError::at(target))?;
            let is_exclusive = match lock(&file) {
                Ok(()) => true,
                Err(TryLockError::WouldBlock) => return Err(StoreError::InUse(target.to_owned())),
                // On a file system without locks, saving goes on unguarded.
                Err(TryLockError::Error(error)) if System::THIS.lacks(&error) => false,
                Err(TryLockError::Error(error)) => return Err(StoreError::at(target)(error)),
            };
            let handle = Handle::from_file(file).map_err(StoreError::at(target))?;
            let lock = Self { target: target.to_owned(), handle };
            // The last holder may have removed the file between our opening and locking it.
            if lock.is_in_place() {
                if is_exclusive {
                    fs::remove_file(lock.draft()).ok();
                }
                return Ok(lock);
            }
        }
    }

    pub(super) fn target(&self) -> &Path {
        &self.target
    }

    /// Where the file's next contents are written, before they take its place.
    pub(super) fn draft(&self) -> PathBuf {
        hidden_beside(&self.target, DRAFT_ENDING)
    }

    /// Whether the lock's file is still on the disk. A lock on a file that was removed, alone or
    /// with its folder, keeps nobody out.
    pub(super) fn is_in_place(&self) -> bool {
        Handle::from_path(hidden_beside(&self.target, LOCK_ENDING))
            .is_ok_and(|on_disk| on_disk == self.handle)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.is_in_place() {
            fs::remove_file(hidden_beside(&self.target, LOCK_ENDING)).ok();
        }
    }
}

fn hidden_beside(target: &Path, ending: &str) -> PathBuf {
    let mut name = OsString::from(".");
    name.push(target.file_name().unwrap_or_default());
    name.push(ending);
    target.with_file_name(name)
}

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;
    use crate::store::atomic;

    #[test]
    fn where_locks_are_unsupported_a_file_is_saved_and_anothers_draft_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("night.json");
        let take = |kind: ErrorKind| Lock::take(&target, |_| Err(TryLockError::Error(kind.into())));
        let lock = take(ErrorKind::Unsupported).unwrap();
        atomic::create(&lock, b"saved").unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"saved");
        fs::write(lock.draft(), "in progress").unwrap();
        assert!(take(ErrorKind::Unsupported).unwrap().draft().exists());
        assert!(take(ErrorKind::Other).is_err());
    }
}
