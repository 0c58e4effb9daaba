//! Writes that a crash or a power cut leaves either done or not begun.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;

use super::Lock;

/// Writes the locked file, which must not exist yet.
pub(super) fn create(lock: &Lock, bytes: &[u8]) -> io::Result<()> {
    draft(lock, bytes)?.persist_noclobber(lock.target())?;
    sync_folder_of(lock.target())
}

/// Writes the locked file over the one that is there, keeping its permissions.
pub(super) fn replace(lock: &Lock, bytes: &[u8]) -> io::Result<()> {
    draft(lock, bytes)?.persist(lock.target())?;
    sync_folder_of(lock.target())
}

/// Makes the folder that `path` is in, durably.
pub(super) fn make_folder_of(path: &Path) -> io::Result<()> {
    let folder = folder_of(path);
    if folder.is_dir() {
        return Ok(());
    }
    if folder != path {
        make_folder_of(folder)?;
    }
    fs::create_dir_all(folder)?;
    sync_folder_of(folder)
}

/// The bytes, safe on the disk in a file that is removed unless it is put in place.
fn draft(lock: &Lock, bytes: &[u8]) -> io::Result<TempPath> {
    let mut file = File::create(lock.draft())?;
    let draft = TempPath::try_from_path(lock.draft())?;
    if let Ok(old) = fs::metadata(lock.target()) {
        // Some file systems, such as a memory stick's, have no permissions to set.
        file.set_permissions(old.permissions()).ok();
    }
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(draft)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename lasts only once its folder is on the disk. Windows cannot sync a folder.
fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(folder_of(path))?.sync_all() } else { Ok(()) }
}
