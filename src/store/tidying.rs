//! Clearing up after programs that were killed. Tidying lists the folder, so start-up never does
//! it.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;

use super::answers::ANSWERS;
use super::change::FOLDER_LOCK;
use super::days::DAYS;
use super::desk::DESK;
use super::last_import::LAST_IMPORT;
use super::leagues::{LEAGUES, is_league};
use super::lock::{DRAFT_ENDING, LOCK_ENDING};
use super::merges::NAMES;
use super::paths::files_in;
use super::settings::SETTINGS;
use super::swaps::SWAPS;
use super::{Change, Lock, POINTER, Store, VERSION_FILE, is_tonights, load, upgrade};

/// Removes locks and drafts whose owner is gone, and rebuilds a lost pointer. Whatever fails
/// is left for next time.
pub fn tidy(store: &Store) {
    if Change::has_left_files(store) {
        Change::begin_without_waiting(store).ok();
    }
    upgrade::mark_if_new(store);
    let Ok(mut paths) = files_in(&store.folder) else { return };
    for folder in [LEAGUES, DAYS] {
        paths.extend(files_in(&store.path(folder)).unwrap_or_default());
    }
    let mut guarded: Vec<PathBuf> = paths.iter().filter_map(|path| guarded_by(path)).collect();
    // The latest series may be saved outside the data folder, and then its lock is outside too.
    guarded.extend(store.latest().filter(|path| !path.starts_with(&store.folder)));
    // Taking a lock removes the draft, and dropping it removes the lock.
    for path in guarded {
        Lock::try_once(&path).ok();
    }

    if store.latest().is_none() {
        let modified = |path: &&PathBuf| fs::metadata(path).and_then(|file| file.modified()).ok();
        let latest = paths.iter().filter(|path| Store::is_series(path)).max_by_key(modified);
        if let Some(latest) = latest
            && load(latest).is_ok_and(|series| {
                series.lane().is_none() && is_tonights(&series, ZonedDateTime::now().datetime())
            })
        {
            store.point_at(latest);
        }
    }
}

/// The file that this is the lock or the draft of.
fn guarded_by(path: &Path) -> Option<PathBuf> {
    let hidden = path.file_name()?.to_str()?.strip_prefix('.')?;
    let name = hidden.strip_suffix(LOCK_ENDING).or_else(|| hidden.strip_suffix(DRAFT_ENDING))?;
    // `BOWLING_DATA_DIR` may hold other programs' files too.
    let is_ours = Store::is_series(Path::new(name))
        || [ANSWERS, POINTER, FOLDER_LOCK, LAST_IMPORT, SETTINGS, DESK, NAMES, SWAPS, VERSION_FILE]
            .contains(&name)
        || is_league(&path.with_file_name(name))
        || path.parent()?.ends_with(DAYS);
    is_ours.then(|| path.with_file_name(name))
}
