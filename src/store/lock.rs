//! One program to a series. A save replaces the series' file, so the lock is on a file beside it.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::StoreError;

#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    handle: Handle,
}

impl Lock {
    pub(super) fn acquire(series: &Path) -> Result<Self, StoreError> {
        let mut name = OsString::from(".");
        name.push(series.file_name().unwrap_or_default());
        name.push(".lock");
        let path = series.with_file_name(name);
        loop {
            let file = File::options().write(true).create(true).truncate(false).open(&path);
            let file = file.map_err(StoreError::at(series))?;
            match file.try_lock() {
                Ok(()) => {}
                Err(TryLockError::WouldBlock) => return Err(StoreError::InUse(series.to_owned())),
                Err(TryLockError::Error(error)) => return Err(StoreError::at(series)(error)),
            }
            let lock = Self {
                path: path.clone(),
                handle: Handle::from_file(file).map_err(StoreError::at(series))?,
            };
            // The last holder may have removed the file between our opening and locking it.
            if lock.is_in_place() {
                return Ok(lock);
            }
        }
    }

    /// A lock on a file that was removed, alone or with its folder, keeps nobody out.
    pub(super) fn is_in_place(&self) -> bool {
        Handle::from_path(&self.path).is_ok_and(|on_disk| on_disk == self.handle)
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        if self.is_in_place() {
            // One that is left behind is harmless: the lock itself ends with the process.
            fs::remove_file(&self.path).ok();
        }
    }
}
