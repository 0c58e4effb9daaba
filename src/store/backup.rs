//! The whole data folder as one zip file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::change::read;
use super::days::DAYS;
use super::desk::DESK;
use super::leagues::{LEAGUES, is_league};
use super::paths::files_in;
use super::paths::{resolve, stays_inside};
use super::swaps::{SWAPS, Swaps};
use super::tournaments::TOURNAMENTS;
use super::{Change, Lock, OTHER_COPIES, Store, StoreError, TRASH, VERSION_FILE, atomic};
use crate::formats::saved::VERSION;

const FOLDERS: [&str; 5] = [LEAGUES, TOURNAMENTS, DAYS, TRASH, OTHER_COPIES];
/// This limit is far more than any house saves. It stops a crafted archive from filling the memory.
const LARGEST_BACKUP: u64 = 2 << 30;

/// Every file of a data folder, by its path within the folder, with `/` after a subfolder.
pub struct Snapshot(pub(super) BTreeMap<String, Vec<u8>>);

/// Writes the backup, and returns what is in it.
pub fn write(store: &Store, path: &Path, on_wait: impl FnOnce()) -> Result<Snapshot, StoreError> {
    let path = resolve(path);
    if read(&path)?.is_some() && Snapshot::unzip(&path).is_err() {
        let why = "This file is not a backup, so it is not overwritten.".to_owned();
        return Err(StoreError::BadBackup { path, why });
    }
    // The lock keeps other changes out. A read-only folder cannot be locked, and needs no lock.
    let change = Change::begin(store, on_wait).ok();
    let mut snapshot = Snapshot::of(store)?;
    snapshot.0.retain(|file, _| store.path(file) != path);
    let mut swaps = Swaps::parse(snapshot.0.remove(SWAPS).as_ref());
    for bytes in snapshot.0.values() {
        swaps.add(bytes);
    }
    snapshot.0.insert(SWAPS.to_owned(), swaps.encode());
    atomic::replace(&Lock::acquire(&path)?, &snapshot.zipped(&path)?)
        .map_err(StoreError::at(&path))?;
    if let Some(mut change) = change {
        change.set(SWAPS, Some(swaps.encode()))?;
        change.commit()?;
    }
    Ok(snapshot)
}

impl Snapshot {
    /// Reads the whole folder. A running desk may save meanwhile, so the folder is read again if
    /// the desk's own file changed. That way the desk's file never names a series that is missing.
    pub(super) fn of(store: &Store) -> Result<Self, StoreError> {
        loop {
            let desk = read(&store.path(DESK))?;
            let mut files = BTreeMap::new();
            for folder in
                [""].into_iter().chain(FOLDERS).filter(|folder| store.path(folder).is_dir())
            {
                let folder_path = store.path(folder);
                for path in files_in(&folder_path).map_err(StoreError::at(&folder_path))? {
                    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or(".");
                    let file = if folder.is_empty() {
                        name.to_owned()
                    } else {
                        format!("{folder}/{name}")
                    };
                    if belongs(&file) && path.is_file() {
                        files.extend(read(&path)?.map(|bytes| (file, bytes)));
                    }
                }
            }
            if read(&store.path(DESK))? == desk {
                return Ok(Self(files));
            }
        }
    }

    /// Refuses an archive that is damaged, that is no backup, or that has a path which leads
    /// outside the folder.
    pub fn unzip(path: &Path) -> Result<Self, StoreError> {
        let refusal = |why: String| StoreError::BadBackup { path: path.to_owned(), why };
        let damaged =
            |error: io::Error| refusal(format!("This is not a backup, or it is damaged: {error}."));
        let file = File::open(path).map_err(StoreError::at(path))?;
        let mut archive = ZipArchive::new(file).map_err(|error| damaged(error.into()))?;
        let (mut files, mut room) = (BTreeMap::new(), LARGEST_BACKUP);
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(|error| damaged(error.into()))?;
            let file = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if !stays_inside(Path::new(&file)) || entry.is_symlink() {
                return Err(refusal(format!(
                    "It has a path that leads outside the data folder: {file:?}."
                )));
            }
            let (is_wanted, mut bytes) = (entry.is_file() && belongs(&file), Vec::new());
            room -= entry.take(room).read_to_end(&mut bytes).map_err(damaged)? as u64;
            if room == 0 {
                return Err(refusal(
                    "It holds more than 2 GiB, which no data folder does.".to_owned(),
                ));
            }
            if is_wanted {
                files.insert(file, bytes);
            }
        }
        let snapshot = Self(files);
        let version = snapshot
            .0
            .get(VERSION_FILE)
            .and_then(|bytes| str::from_utf8(bytes).ok()?.trim().parse().ok());
        if version > Some(VERSION) {
            return Err(refusal(
                "This backup is from a newer bowling. Restore it with that one.".to_owned(),
            ));
        }
        if !snapshot.0.contains_key(SWAPS) && snapshot.series().next().is_none() {
            return Err(refusal("This is not a backup: it has no saved series.".to_owned()));
        }
        Ok(snapshot)
    }

    /// The saved series' files, without those in the trash.
    pub fn series(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.0.iter().filter(|(file, _)| is_in_history(file))
    }

    pub fn league_count(&self) -> usize {
        self.0.keys().filter(|file| is_league(Path::new(file))).count()
    }

    pub fn tournament_count(&self) -> usize {
        self.0.keys().filter(|file| Path::new(file).starts_with(TOURNAMENTS)).count()
    }

    /// Zips the files. `path` is used only in an error's message.
    pub(super) fn zipped(&self, path: &Path) -> Result<Vec<u8>, StoreError> {
        let write = || {
            let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
            for (file, bytes) in &self.0 {
                archive.start_file(file.as_str(), SimpleFileOptions::default())?;
                archive.write_all(bytes)?;
            }
            Ok(archive.finish()?.into_inner())
        };
        write().map_err(StoreError::at(path))
    }
}

pub(super) fn is_in_history(file: &str) -> bool {
    !file.contains('/') && Store::is_series(Path::new(file))
}

/// Whether a file belongs in a backup. Locks and drafts, which are hidden, do not, and nor do other
/// backups.
fn belongs(file: &str) -> bool {
    let (folder, name) = file.rsplit_once('/').unwrap_or(("", file));
    (folder.is_empty() || FOLDERS.contains(&folder))
        && !name.starts_with('.')
        && !name.ends_with(".zip")
        && stays_inside(Path::new(name))
}
