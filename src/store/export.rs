//! Scoresheets to print or share.

use std::io::ErrorKind::AlreadyExists;
use std::path::{Path, PathBuf};

use super::paths::{resolve, stem, variants};
use super::{Lock, StoreError, atomic};
use crate::formats::write::sheets;
use crate::series::Series;

/// Writes a scoresheet to a new file in `folder`, and returns its path.
pub fn export(series: &Series, folder: &Path) -> Result<PathBuf, StoreError> {
    let wanted = resolve(folder).join(format!("bowling-{}.txt", stem(series, "%F")));
    let mut text = Vec::new();
    sheets(&mut text, series, usize::MAX).map_err(StoreError::at(&wanted))?;
    for path in variants(&wanted).filter(|path| !path.exists()) {
        let lock = match Lock::try_once(&path) {
            Err(StoreError::InUse(_)) => continue,
            outcome => outcome?,
        };
        match atomic::create(&lock, &text) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == AlreadyExists => {}
            Err(error) => return Err(StoreError::at(&path)(error)),
        }
    }
    Err(StoreError::InUse(wanted))
}
