//! Clearing up after programs that were killed. It lists the folder, so it never runs at a start.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::ZonedDateTime;

use super::aliases::NAMES;
use super::desk::DESK;
use super::journal::JOURNAL;
use super::leagues::LEAGUES;
use super::listing::files_in;
use super::lock::{DRAFT_ENDING, LOCK_ENDING};
use super::settings::SETTINGS;
use super::{IMPORT, Lock, POINTER, Store, is_tonights, load};

impl Store {
    /// Removes locks and drafts whose owner is gone, and rebuilds a lost pointer. Whatever fails
    /// is left for next time.
    pub fn tidy(&self) {
        let Ok(mut paths) = files_in(&self.folder) else { return };
        paths.extend(files_in(&self.folder.join(LEAGUES)).unwrap_or_default());
        let mut guarded: Vec<PathBuf> = paths.iter().filter_map(|path| guarded_by(path)).collect();
        // A series saved outside the folder has its lock out there too.
        guarded.extend(self.latest().filter(|path| !path.starts_with(&self.folder)));
        // Taking a lock removes the draft, and dropping it removes the lock.
        for path in guarded {
            Lock::try_once(&path).ok();
        }

        if self.latest().is_none() {
            let modified =
                |path: &&PathBuf| fs::metadata(path).and_then(|file| file.modified()).ok();
            let latest = paths.iter().filter(|path| Self::is_series(path)).max_by_key(modified);
            if let Some(latest) = latest
                && load(latest).is_ok_and(|series| {
                    series.lane().is_none() && is_tonights(&series, ZonedDateTime::now().datetime())
                })
            {
                self.point_at(latest);
            }
        }
    }
}

/// The file that this is the lock or the draft of.
fn guarded_by(path: &Path) -> Option<PathBuf> {
    let hidden = path.file_name()?.to_str()?.strip_prefix('.')?;
    let name = hidden.strip_suffix(LOCK_ENDING).or_else(|| hidden.strip_suffix(DRAFT_ENDING))?;
    // `BOWLING_DATA_DIR` may hold other programs' files too.
    let is_ours = Store::is_series(Path::new(name))
        || [POINTER, IMPORT, JOURNAL, SETTINGS, DESK, NAMES].contains(&name)
        || (Store::is_league(Path::new(name)) && path.parent()?.ends_with(LEAGUES));
    is_ours.then(|| path.with_file_name(name))
}
