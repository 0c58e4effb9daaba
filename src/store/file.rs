//! The file of a series that is being bowled.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::paths::{resolve, variants};
use super::{Lock, StoreError, atomic};
use crate::formats::read::{self, LARGEST_FILE, ReadError};
use crate::formats::saved;
use crate::series::Series;

pub struct SeriesFile {
    path: PathBuf,
    lock: Option<Lock>,
    /// The file as this program last read or wrote it; `None` before it exists.
    known: Option<Fingerprint>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Fingerprint(u64, Option<SystemTime>);

impl Fingerprint {
    fn of(file: &Metadata) -> Self {
        Self(file.len(), file.modified().ok())
    }
}

#[derive(PartialEq, Eq)]
enum Attempt {
    Written,
    /// The path now belongs to another program, so nothing was written.
    PathIsTaken,
}

impl SeriesFile {
    pub(super) fn fresh(path: PathBuf) -> Self {
        Self { path, lock: None, known: None }
    }

    /// Locks the file and reads the series in it, if it exists.
    pub fn open(path: &Path) -> Result<(Self, Option<Series>), StoreError> {
        let mut opened = Self::fresh(resolve(path));
        opened.lock = match Lock::acquire(&opened.path) {
            Err(in_use @ StoreError::InUse(_)) => return Err(in_use),
            // In a folder that cannot be written, scoring still goes on, and each save tries again.
            outcome => outcome.ok(),
        };
        match fs::metadata(&opened.path) {
            Ok(file) => opened.known = Some(Fingerprint::of(&file)),
            Err(_) => return Ok((opened, None)),
        }
        let series = load(&opened.path)
            .map_err(|error| StoreError::Unreadable { path: path.to_owned(), error })?;
        Ok((opened, Some(series)))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.known.is_some()
    }

    /// Whether the file is still there as this program left it.
    pub fn is_intact(&self) -> bool {
        self.exists() && self.on_disk() == self.known
    }

    /// Saves durably. If the file has become someone else's, the series moves to a name beside it.
    pub fn save(&mut self, series: &Series) -> Result<(), StoreError> {
        self.write(&encode(series, &self.path)?)
    }

    /// Removes the file of a series that has nothing in it. A failure does no harm, because
    /// listings leave out empty series.
    pub fn discard(self) {
        if self.is_intact() {
            fs::remove_file(&self.path).ok();
        }
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), StoreError> {
        let mut elsewhere = variants(&self.path).skip(1);
        while self.try_write(bytes)? == Attempt::PathIsTaken {
            self.lock = None;
            self.known = None;
            self.path = elsewhere
                .find(|path| !path.exists())
                .ok_or_else(|| StoreError::InUse(self.path.clone()))?;
        }
        Ok(())
    }

    fn try_write(&mut self, bytes: &[u8]) -> Result<Attempt, StoreError> {
        let lock = match self.lock.take() {
            Some(lock) if lock.is_in_place() => lock,
            _ => {
                atomic::make_folder_of(&self.path).map_err(StoreError::at(&self.path))?;
                match Lock::acquire(&self.path) {
                    Err(StoreError::InUse(_)) => return Ok(Attempt::PathIsTaken),
                    outcome => outcome?,
                }
            }
        };
        let outcome = match self.on_disk() {
            None => atomic::create(&lock, bytes),
            found if found == self.known => atomic::replace(&lock, bytes),
            Some(_) => return Ok(Attempt::PathIsTaken),
        };
        self.lock = Some(lock);
        if outcome.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
            && self.path.is_file()
        {
            return Ok(Attempt::PathIsTaken);
        }
        // Even a failed write may have got as far as the rename.
        self.known = self.on_disk().or(self.known);
        outcome.map(|()| Attempt::Written).map_err(StoreError::at(&self.path))
    }

    fn on_disk(&self) -> Option<Fingerprint> {
        fs::metadata(&self.path).ok().as_ref().map(Fingerprint::of)
    }
}

/// Reads a saved series without locking it. Saves are atomic, so it is never half written.
pub fn load(path: &Path) -> Result<Series, ReadError> {
    // Opening a named pipe would wait for ever.
    let file = fs::metadata(path)?;
    if !file.is_file() {
        return Err(io::Error::other("This is not a file.").into());
    }
    read::saved_series(File::open(path)?)
}

/// Refuses a series whose file would be too large to read back. `path` is for the message.
pub(super) fn encode(series: &Series, path: &Path) -> Result<Vec<u8>, StoreError> {
    let bytes = saved::encode(series).map_err(|error| StoreError::at(path)(error.into()))?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(StoreError::Unreadable { path: path.to_owned(), error: ReadError::TooLarge });
    }
    Ok(bytes)
}
