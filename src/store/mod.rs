//! The data folder: saving a series durably, locking it, and finding it again.

mod aliases;
mod atomic;
mod days;
mod desk;
mod export;
mod fallbacks;
mod file;
mod import;
mod index;
mod journal;
mod leagues;
mod listing;
mod lock;
mod paths;
mod pin_entry;
mod settings;
#[cfg(test)]
mod tests;
mod tidying;
mod watcher;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use etcetera::BaseStrategy;
use jiff::civil::DateTime;
use serde::de::DeserializeOwned;

use crate::evening::day_of;
use crate::formats::encoding;
use crate::formats::read::ReadError;
use crate::formats::toml_text::{self, Mistake};
use crate::formats::write::picture::PictureError;
use crate::series::{Name, Series};
use crate::stats::MergeError;
pub use desk::{DeskFile, DeskPlan, Party};
pub use export::Document;
use fallbacks::System;
pub use file::{SeriesFile, load};
pub use journal::Undone;
pub use leagues::SavedLeague;
pub use listing::{Listed, Listing};
use lock::Lock;
use paths::{resolve, stem, variants};
pub use pin_entry::PinEntryUse;
pub use settings::Settings;
pub use watcher::{Followed, WatchedCard, Watcher};

/// The small file that names the latest series, so that starting never lists the folder.
const POINTER: &str = "latest";
/// No such file exists: imports only take its lock.
const IMPORT: &str = "import";
const TRASH: &str = "trash";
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
    #[error("{} changed while the games were being added. Import them again.", .0.display())]
    Changed(PathBuf),
    #[error("There is no import to undo.")]
    NoImport,
    #[error("Nothing was undone, because {name} has been changed since, or is on a lane. It is in {}.", path.display())]
    ChangedSinceImport { name: String, path: PathBuf },
    #[error("There is no league called {name}. {known}")]
    NoLeague { name: Name, known: String },
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    NameMerge(#[from] MergeError),
    #[error("There is no home folder to keep series in. Set BOWLING_DATA_DIR to a folder.")]
    NoHome,
}

impl StoreError {
    /// The message for a screen, where a long path may be cut off.
    pub fn cause_first(&self) -> String {
        match self {
            Self::Io { path, error } => format!("{error}: {}", path.display()),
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

    /// `BOWLING_DATA_DIR`, or the platform's data folder.
    pub fn locate() -> Result<Self, StoreError> {
        if let Some(folder) = env::var_os("BOWLING_DATA_DIR").filter(|folder| !folder.is_empty()) {
            return Ok(Self::at(Path::new(&folder)));
        }
        let platform =
            etcetera::base_strategy::choose_native_strategy().map_err(|_| StoreError::NoHome)?;
        Ok(Self::at(&platform.data_dir().join("bowling")))
    }

    /// A place for a new series. Nothing is written until it is saved.
    pub fn new_file(&self, series: &Series) -> SeriesFile {
        SeriesFile::fresh(self.path_for(series))
    }

    fn path_for(&self, series: &Series) -> PathBuf {
        self.folder.join(stem(series, "%F-%H%M%S") + ".json")
    }

    /// The latest series' file, if it changed recently enough to carry on with and is not the desk's.
    pub fn recent(&self) -> Option<PathBuf> {
        self.recent_outside(self.desk_plan().ok().flatten().as_ref())
    }

    fn recent_outside(&self, desk: Option<&DeskPlan>) -> Option<PathBuf> {
        let path =
            self.latest().filter(|path| desk.is_none_or(|desk| desk.lane_of(path).is_none()))?;
        let changed = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
        is_recent(changed).then_some(path)
    }

    /// Makes this the series that `bowling` resumes.
    pub fn point_at(&self, path: &Path) {
        if self.latest().as_deref() == Some(path) {
            return;
        }
        let name = path.strip_prefix(&self.folder).unwrap_or(path);
        // If this fails the series itself is safe, and the next save or tidying tries again.
        self.write_small_file(POINTER, &name.to_string_lossy()).ok();
    }

    /// Makes sure that `bowling` does not resume this series.
    pub fn point_away_from(&self, path: &Path) {
        if self.latest().as_deref() == Some(path) {
            fs::remove_file(self.folder.join(POINTER)).ok();
        }
    }

    /// Moves a series to the trash folder, and returns where it is now.
    pub fn delete(&self, path: &Path) -> Result<PathBuf, StoreError> {
        let _lock = Lock::acquire(path)?;
        move_into(path, &self.folder.join(TRASH))
    }

    pub fn restore(&self, trashed: &Path) -> Result<PathBuf, StoreError> {
        move_into(trashed, &self.folder)
    }

    /// `None` if there is no such file.
    fn read_toml<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, StoreError> {
        let path = self.folder.join(name);
        match fs::read(&path) {
            Ok(bytes) => toml_text::parse(&encoding::decode(&bytes))
                .map(Some)
                .map_err(|error| StoreError::Mistake { path, error }),
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                Ok(None)
            }
            Err(error) => Err(StoreError::Io { path, error }),
        }
    }

    fn write_small_file(&self, name: &str, text: &str) -> Result<(), StoreError> {
        let path = self.folder.join(name);
        atomic::make_folder_of(&path).map_err(StoreError::at(&path))?;
        atomic::replace(&Lock::acquire(&path)?, text.as_bytes()).map_err(StoreError::at(&path))
    }

    fn latest(&self) -> Option<PathBuf> {
        let name = fs::read_to_string(self.folder.join(POINTER)).ok()?;
        Some(self.folder.join(name)).filter(|path| path.is_file())
    }
}

fn move_into(path: &Path, folder: &Path) -> Result<PathBuf, StoreError> {
    let wanted = folder.join(path.file_name().unwrap_or_default());
    let free = variants(&wanted).find(|path| !path.exists()).unwrap_or(wanted);
    fs::create_dir_all(folder)
        .and_then(|()| System::THIS.patiently(|| fs::rename(path, &free)))
        .map_err(StoreError::at(path))?;
    Ok(free)
}

/// Whether someone may still be scoring a file that last changed then.
fn is_recent(changed: SystemTime) -> bool {
    // A time in the future means that the clock was set back since.
    changed.elapsed().unwrap_or_default() < RESUME_WITHIN
}

/// Whether a series began lately enough to be the one still being bowled.
pub fn is_tonights(series: &Series, now: DateTime) -> bool {
    series.date.is_some_and(|date| now.duration_since(date).unsigned_abs() < RESUME_WITHIN)
}

/// Whether a series is of this date or, after midnight, of the evening that is still going on.
fn is_todays(began: Option<DateTime>, now: DateTime) -> bool {
    began.is_some_and(|date| date.date() == now.date() || day_of(date) == day_of(now))
}
