//! Writes that a crash or a power cut leaves either done or not begun.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::{PathPersistError, TempPath};

use super::Lock;
use super::fallbacks::System;

/// Writes the locked file, which must not exist yet.
pub(super) fn create(lock: &Lock, bytes: &[u8]) -> io::Result<()> {
    put_in_place(draft(lock, bytes)?, lock.target(), |draft, target| {
        draft.persist_noclobber(target)
    })?;
    sync_folder_of(lock.target())
}

/// Writes the locked file over the one that is there, keeping its permissions.
pub(super) fn replace(lock: &Lock, bytes: &[u8]) -> io::Result<()> {
    rename(draft(lock, bytes)?, lock.target())?;
    sync_folder_of(lock.target())
}

/// Renames a draft to a name that must be free. Not every file system has a rename that refuses to
/// replace a file, so this falls back on a plain rename, which the lock makes nearly as safe.
fn put_in_place(
    draft: TempPath,
    target: &Path,
    careful_rename: impl FnOnce(TempPath, &Path) -> Result<(), PathPersistError>,
) -> io::Result<()> {
    match careful_rename(draft, target) {
        Ok(()) => Ok(()),
        Err(_) if fs::symlink_metadata(target).is_ok() => Err(io::ErrorKind::AlreadyExists.into()),
        Err(refused) => rename(refused.path, target),
    }
}

/// On Windows the standard library's rename replaces a file that is open, and tempfile's does not.
fn rename(mut draft: TempPath, target: &Path) -> io::Result<()> {
    System::THIS.patiently(|| fs::rename(&draft, target))?;
    draft.disable_cleanup(true);
    Ok(())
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

/// Writes the bytes durably to a temporary file, which is removed unless it is put in place.
fn draft(lock: &Lock, bytes: &[u8]) -> io::Result<TempPath> {
    let draft = TempPath::try_from_path(lock.draft())?;
    write_like(&draft, lock.target(), bytes)?;
    Ok(draft)
}

/// Writes a file durably, with the permissions of the one that it is to replace.
pub(super) fn write_like(path: &Path, replaced: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = System::THIS.patiently(|| File::create(path))?;
    if let Ok(old) = fs::metadata(replaced) {
        // Some file systems, such as a memory stick's, have no permissions to set.
        file.set_permissions(old.permissions()).ok();
    }
    file.write_all(bytes)?;
    sync(&file)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A rename lasts only once its folder is on the disk. Windows cannot sync a folder.
pub(super) fn sync_folder_of(path: &Path) -> io::Result<()> {
    if cfg!(unix) { sync(&File::open(folder_of(path))?) } else { Ok(()) }
}

/// On macOS `sync_all` asks for more than `fsync` does, and a network share refuses it.
fn sync(file: &File) -> io::Result<()> {
    #[cfg(unix)]
    let plain = || Ok(rustix::fs::fsync(file)?);
    #[cfg(not(unix))]
    let plain = || file.sync_data();
    System::THIS.best_of(|| file.sync_all(), plain)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_a_careful_rename_a_new_file_is_still_made_and_an_old_one_kept() {
        let folder = tempfile::tempdir().unwrap();
        let lock = Lock::acquire(&folder.path().join("night.json")).unwrap();
        let unsupported = |path, _: &Path| {
            Err(PathPersistError { error: io::ErrorKind::Unsupported.into(), path })
        };
        let create = |bytes| put_in_place(draft(&lock, bytes).unwrap(), lock.target(), unsupported);
        create(b"first").unwrap();
        assert_eq!(create(b"second").unwrap_err().kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read(lock.target()).unwrap(), b"first");
        assert!(!lock.draft().exists());
    }
}
