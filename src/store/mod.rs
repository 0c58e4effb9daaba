//! The data folder: saving a series durably, locking it, and finding it again.

mod atomic;
mod file;
mod listing;
mod lock;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use etcetera::BaseStrategy;

use crate::formats::read::ReadError;
use crate::formats::write::sheets;
use crate::series::Series;
pub use file::{SeriesFile, load};
pub use listing::Listed;
use lock::Lock;

/// The small file that names the latest series, so that starting never lists the folder.
const POINTER: &str = "latest";
const TRASH: &str = "trash";
const RESUME_WITHIN: Duration = Duration::from_hours(12);

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("{} is open in another bowling program. Use that one, or quit it first.", .0.display())]
    InUse(PathBuf),
    #[error("{}: {error}", path.display())]
    Unreadable { path: PathBuf, error: ReadError },
    #[error("{}: {error}", path.display())]
    Io { path: PathBuf, error: io::Error },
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
        SeriesFile::fresh(self.folder.join(stem(series, "%F-%H%M%S") + ".json"))
    }

    /// The latest series' file, if it changed recently enough to carry on with.
    pub fn recent(&self) -> Option<PathBuf> {
        let path = self.latest()?;
        let changed = fs::metadata(&path).and_then(|file| file.modified()).ok()?;
        // A time in the future means that the clock was set back since.
        (changed.elapsed().unwrap_or_default() < RESUME_WITHIN).then_some(path)
    }

    /// Makes this the series that `bowling` resumes.
    pub fn point_at(&self, path: &Path) {
        if self.latest().as_deref() != Some(path) {
            let name = path.strip_prefix(&self.folder).unwrap_or(path);
            // The series itself is safe, and the next save or listing tries this again.
            atomic::replace(&self.folder.join(POINTER), name.to_string_lossy().as_bytes()).ok();
        }
    }

    /// Keeps other imports out until it is dropped, so that two cannot both add the same games.
    pub fn lock_for_import(&self) -> Result<Lock, StoreError> {
        let path = self.folder.join("import");
        atomic::make_folder_of(&path).map_err(StoreError::at(&self.folder))?;
        Lock::acquire(&path)
    }

    /// Saves series from elsewhere: all of them, or none.
    pub fn add_all(&self, all: &[Series]) -> Result<(), StoreError> {
        let mut added: Vec<PathBuf> = Vec::new();
        for series in all {
            let mut file = self.new_file(series);
            if let Err(error) = file.save(series) {
                added.iter().for_each(|path| drop(fs::remove_file(path)));
                return Err(error);
            }
            // Dated back, the file cannot be taken for tonight's series and resumed.
            let backdated = fs::File::options().write(true).open(file.path());
            backdated.and_then(|file| file.set_modified(SystemTime::now() - RESUME_WITHIN)).ok();
            added.push(file.path().to_owned());
        }
        Ok(())
    }

    /// Moves a series to the trash folder, and returns where it is now.
    pub fn delete(&self, path: &Path) -> Result<PathBuf, StoreError> {
        let _lock = Lock::acquire(path)?;
        move_into(path, &self.folder.join(TRASH))
    }

    pub fn restore(&self, trashed: &Path) -> Result<PathBuf, StoreError> {
        move_into(trashed, &self.folder)
    }

    fn latest(&self) -> Option<PathBuf> {
        let name = fs::read_to_string(self.folder.join(POINTER)).ok()?;
        Some(self.folder.join(name)).filter(|path| path.is_file())
    }
}

/// Writes a scoresheet to a new file in `folder`, and returns its path.
pub fn export(series: &Series, folder: &Path) -> Result<PathBuf, StoreError> {
    let mut text = Vec::new();
    let wanted = resolve(folder).join(format!("bowling-{}.txt", stem(series, "%F")));
    sheets(&mut text, series, usize::MAX)
        .and_then(|()| create_near(&wanted, &text))
        .map_err(StoreError::at(&wanted))
}

/// File names are made of dates alone, never of what someone typed.
fn stem(series: &Series, format: &str) -> String {
    series.date.map_or_else(|| "undated".to_owned(), |date| date.strftime(format).to_string())
}

fn move_into(path: &Path, folder: &Path) -> Result<PathBuf, StoreError> {
    let wanted = folder.join(path.file_name().unwrap_or_default());
    let free = variants(&wanted).find(|path| !path.exists()).unwrap_or(wanted);
    fs::create_dir_all(folder)
        .and_then(|()| fs::rename(path, &free))
        .map_err(StoreError::at(path))?;
    Ok(free)
}

fn create_near(wanted: &Path, bytes: &[u8]) -> io::Result<PathBuf> {
    for path in variants(wanted).filter(|path| !path.exists()) {
        match atomic::create(&path, bytes) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            outcome => return outcome.map(|()| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}

/// `night.json`, `night-2.json`, `night-3.json` and so on.
fn variants(path: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let first = path.to_owned();
    let numbered = move |number: u32| {
        let mut name = first.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = first.extension() {
            name.push(".");
            name.push(extension);
        }
        first.with_file_name(name)
    };
    [path.to_owned()].into_iter().chain((2..).map(numbered))
}

/// The one path by which a file is known, so that links to it share its lock and survive a save.
fn resolve(path: &Path) -> PathBuf {
    let is_link = fs::symlink_metadata(path).is_ok_and(|file| file.is_symlink());
    let real = if is_link { fs::canonicalize(path) } else { std::path::absolute(path) };
    real.unwrap_or_else(|_| path.to_owned())
}
