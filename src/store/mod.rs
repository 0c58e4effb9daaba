//! The data folder: saving a series durably, locking it, and finding it again.
//!
//! Start with `listing` and `books` for how series are read, `file` for how a card saves its own,
//! and `change` for how anything else is written.

pub mod answers;
mod atomic;
pub mod backup;
mod books;
mod change;
pub mod days;
pub mod desk;
mod desk_v1;
pub mod export;
mod fallbacks;
mod file;
mod file_name;
mod import;
mod last_import;
pub mod leagues;
pub mod listing;
mod lock;
pub mod merges;
mod paths;
mod pin_entry;
pub mod restore;
pub mod revision;
pub mod settings;
mod swaps;
#[cfg(test)]
mod tests;
pub mod tidying;
pub mod tournaments;
pub mod upgrade;
mod watcher;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use jiff::civil::DateTime;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::evening::Evening;
use crate::formats::encoding;
use crate::formats::read::ReadError;
use crate::formats::toml_text::{self, Mistake};
use crate::formats::write::picture::PictureError;
use crate::league::League;
use crate::series::{Merges, Name, Series};
use crate::stats::MergeError;
use crate::text;
pub use books::Books;
pub use change::Change;
pub use desk::DeskFile;
pub use export::Document;
pub use file::{SeriesFile, load};
use file_name::FileName;
pub use import::Import;
pub use last_import::{LastImport, Undone};
pub use leagues::SavedLeague;
pub use listing::{DayGames, Listed, Listing};
use lock::Lock;
use paths::{resolve, variants};
pub use pin_entry::PinEntryUse;
pub use revision::{Revision, SeriesRevision};
pub use settings::Settings;
pub use tournaments::SavedTournament;
pub use watcher::{Followed, Sight, WatchedCard, Watcher};

/// The small file that names the latest series, so that starting never lists the folder.
const POINTER: &str = "latest";
/// This file holds the format version. While it exists, start-up does not look for old files.
const VERSION_FILE: &str = "version";
const TRASH: &str = "trash";
/// When there are two versions of a file, the one that is not used is kept in this folder.
const OTHER_COPIES: &str = "other-copies";
const RESUME_WITHIN: Duration = Duration::from_hours(12);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is open in another bowling program. Use that one, or quit it first.", .0.display())]
    InUse(PathBuf),
    #[error("A desk is already running on {}. Use that one, or watch it with: bowling board --all", .0.display())]
    DeskInUse(PathBuf),
    #[error("{}: {error}", path.display())]
    Mistake { path: PathBuf, error: Mistake },
    #[error("{}: {error}", path.display())]
    Unreadable { path: PathBuf, error: ReadError },
    #[error("{}: {error}", path.display())]
    Io { path: PathBuf, error: io::Error },
    #[error("{} was changed by something else just now, so nothing was done. Try again.", .0.display())]
    Changed(PathBuf),
    #[error("Another bowling program is changing the saved games. Try again in a moment.")]
    Busy,
    #[error("{}: {why} Nothing was changed.", path.display())]
    BadBackup { path: PathBuf, why: String },
    #[error("There is no import to undo.")]
    NoImport,
    #[error("Nothing was undone, because {name} has been changed since, or is on a lane. It is in {}.", path.display())]
    ChangedSinceImport { name: String, path: PathBuf },
    #[error("There is no league called {name}. {known}")]
    NoLeague { name: Name, known: String },
    #[error("There is no tournament called {name}. {known}")]
    NoTournament { name: Name, known: String },
    #[error("There is already a tournament called {0}. Choose another name.")]
    TournamentExists(Name),
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    NameMerge(#[from] MergeError),
    #[error("There is no home folder to keep series in. Set BOWLING_DATA_DIR to a folder.")]
    NoHome,
}

impl StoreError {
    /// The message with its cause before its path, because a screen may cut off a long path.
    pub fn cause_first(&self) -> String {
        match self {
            Self::Io { path, error } => format!("{error}: {}", path.display()),
            Self::Mistake { path, error } => {
                format!("{}, {error}", path.file_name().unwrap_or_default().display())
            }
            Self::Changed(_) => {
                "Another program changed this just now, so nothing was done. Try again.".to_owned()
            }
            _ => self.to_string(),
        }
    }

    fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Io { path: path.to_owned(), error }
    }
}

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
}

impl Store {
    pub fn at(folder: &Path) -> Self {
        Self { folder: resolve(folder) }
    }

    /// Finds the data folder: `BOWLING_DATA_DIR`, or else the platform's own. If a program was
    /// killed in the middle of a change there, the change is finished first.
    pub fn locate() -> Result<Self, StoreError> {
        let store = Self::at(&Self::usual_folder()?);
        Change::finish_any(&store).map(|()| store)
    }

    fn usual_folder() -> Result<PathBuf, StoreError> {
        if let Some(folder) = env::var_os("BOWLING_DATA_DIR").filter(|folder| !folder.is_empty()) {
            return Ok(folder.into());
        }
        let platform =
            etcetera::base_strategy::choose_native_strategy().map_err(|_| StoreError::NoHome)?;
        Ok(platform.data_dir().join("bowling"))
    }

    /// Chooses the file for a new series. Nothing is written until the series is saved.
    pub fn new_file(&self, series: &Series) -> SeriesFile {
        SeriesFile::fresh(self.path(FileName::of(series).to_string()))
    }

    pub fn merges(&self) -> Result<Merges, StoreError> {
        Ok(self.read_text(merges::NAMES, merges::parse)?.unwrap_or_default())
    }

    /// Every league, sorted by id, with an error for each file that cannot be read.
    pub fn leagues(&self) -> Vec<Result<League, StoreError>> {
        let mut paths = paths::files_in(&self.path(leagues::LEAGUES)).unwrap_or_default();
        paths.retain(|path| leagues::is_league(path));
        paths.sort_unstable();
        paths.iter().map(|path| leagues::read(self, path)).collect()
    }

    /// Finds a league by its id or its name.
    pub fn league(&self, name: &Name) -> Result<League, StoreError> {
        let path =
            League::id_for(name).map(|id| self.league_path(&id)).filter(|path| path.exists());
        if let Some(path) = path {
            return leagues::read(self, &path);
        }
        let all: Vec<League> = self.leagues().into_iter().flatten().collect();
        let names: Vec<&str> = all.iter().map(|league| league.name.as_str()).collect();
        let known = match names[..] {
            [] => "Make one with: bowling league new NAME".to_owned(),
            _ => format!("There is {}.", text::list(&names)),
        };
        let named = all.iter().find(|league| league.name.matches(name) || league.id == *name);
        named.cloned().ok_or_else(|| StoreError::NoLeague { name: name.clone(), known })
    }

    pub fn league_path(&self, id: &Name) -> PathBuf {
        self.path(leagues::LEAGUES).join(format!("{id}.toml"))
    }

    /// The latest series' file, if it is recent enough to resume and is not the desk's.
    pub fn recent(&self) -> Option<PathBuf> {
        self.recent_outside(desk::evening(self).ok().flatten().as_ref())
    }

    fn recent_outside(&self, desk: Option<&Evening>) -> Option<PathBuf> {
        let path = self
            .latest()
            .filter(|path| desk.is_none_or(|desk| desk.lane_with(self.relative(path)).is_none()))?;
        let changed = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
        is_recent(changed).then_some(path)
    }

    /// Makes this the series that `bowling` resumes.
    pub fn point_at(&self, path: &Path) {
        if self.latest().as_deref() == Some(path) {
            return;
        }
        let (pointer, name) = (self.path(POINTER), self.relative(path).to_string_lossy());
        atomic::make_folder_of(&pointer).ok();
        // A failure is ignored, because the series itself is safe, and the next save or tidying
        // tries again.
        if let Ok(lock) = Lock::acquire(&pointer) {
            atomic::replace(&lock, name.as_bytes()).ok();
        }
    }

    /// Makes sure that `bowling` does not resume this series.
    pub fn point_away_from(&self, path: &Path) {
        if self.latest().as_deref() == Some(path) {
            fs::remove_file(self.folder.join(POINTER)).ok();
        }
    }

    /// Moves a series to the trash folder, and returns where it is now.
    pub fn delete(&self, path: &Path) -> Result<PathBuf, StoreError> {
        self.move_into(path, &self.path(TRASH))
    }

    /// Moves a series back out of the trash folder.
    pub fn undelete(&self, trashed: &Path) -> Result<PathBuf, StoreError> {
        self.move_into(trashed, &self.folder)
    }

    fn move_into(&self, path: &Path, folder: &Path) -> Result<PathBuf, StoreError> {
        let mut change = Change::begin_without_waiting(self)?;
        let wanted = folder.join(path.file_name().unwrap_or_default());
        let free = variants(&wanted).find(|path| !path.exists()).unwrap_or(wanted);
        change.move_file(path, &free, fs::read(path).map_err(StoreError::at(path))?)?;
        change.commit().map(|()| free)
    }

    /// Returns `None` if there is no such file.
    fn read_toml<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        self.read_text(name, toml_text::parse)
    }

    fn read_text<T>(
        &self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, Mistake>,
    ) -> Result<Option<T>, StoreError> {
        let path = self.path(name);
        let parsed = change::read(&path)?.map(|bytes| parse(&encoding::decode(&bytes)));
        parsed.transpose().map_err(|error| StoreError::Mistake { path, error })
    }

    pub fn path(&self, file: impl AsRef<Path>) -> PathBuf {
        self.folder.join(file)
    }

    /// The path relative to the data folder. Saved paths are relative because another computer may
    /// reach the same folder by a different path.
    pub fn relative<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.folder).unwrap_or(path)
    }

    fn is_series(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "json")
    }

    fn latest(&self) -> Option<PathBuf> {
        let name = fs::read_to_string(self.folder.join(POINTER)).ok()?;
        Some(self.folder.join(name)).filter(|path| path.is_file())
    }
}

fn toml_bytes(value: &impl Serialize, path: &Path) -> Result<Vec<u8>, StoreError> {
    toml::to_string(value)
        .map(String::into_bytes)
        .map_err(|error| StoreError::at(path)(io::Error::other(error)))
}

/// Whether a file changed so recently that someone may still be scoring in it.
fn is_recent(changed: SystemTime) -> bool {
    // A time in the future means that the clock was set back since.
    changed.elapsed().unwrap_or_default() < RESUME_WITHIN
}

/// Whether a series began lately enough to be the one still being bowled.
pub fn is_tonights(series: &Series, now: DateTime) -> bool {
    series.date.is_some_and(|date| now.duration_since(date).unsigned_abs() < RESUME_WITHIN)
}
