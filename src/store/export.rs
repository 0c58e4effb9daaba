//! Pages to print or share.

use std::io::ErrorKind::AlreadyExists;
use std::path::{Path, PathBuf};
use std::slice;

use super::paths::{resolve, stem, variants};
use super::{Lock, Store, StoreError, atomic};
use crate::formats::write::{standings, web_page};
use crate::league::Season;
use crate::series::Series;

impl Store {
    /// Writes the series' page to a new file in `folder`, or else in the data folder, and returns
    /// its path.
    pub fn export(&self, series: &Series, folder: &Path) -> Result<PathBuf, StoreError> {
        self.write_page(&stem(series, "%F"), &web_page::of(slice::from_ref(series)), folder)
    }

    /// The same for a match that is yet to be bowled.
    pub fn export_blank_sheet(
        &self,
        series: &Series,
        games: usize,
        folder: &Path,
    ) -> Result<PathBuf, StoreError> {
        self.write_page("score-sheet", &web_page::blank_sheet(series, games), folder)
    }

    /// The same for a league's weekly sheet.
    pub fn export_standings(&self, season: &Season, folder: &Path) -> Result<PathBuf, StoreError> {
        self.write_page(
            &format!(
                "standings-week-{}",
                season.week_on(season.night()).map_or(0, |week| week.number)
            ),
            &standings::page(season),
            folder,
        )
    }

    fn write_page(&self, stem: &str, page: &str, folder: &Path) -> Result<PathBuf, StoreError> {
        let name = format!("bowling-{stem}.html");
        create_near(&resolve(folder).join(&name), page)
            .or_else(|error| create_near(&self.folder.join(name), page).or(Err(error)))
    }
}

fn create_near(wanted: &Path, text: &str) -> Result<PathBuf, StoreError> {
    for path in variants(wanted).filter(|path| !path.exists()) {
        let lock = match Lock::try_once(&path) {
            Err(StoreError::InUse(_)) => continue,
            outcome => outcome?,
        };
        match atomic::create(&lock, text.as_bytes()) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == AlreadyExists => {}
            Err(error) => return Err(StoreError::at(&path)(error)),
        }
    }
    Err(StoreError::InUse(wanted.to_owned()))
}
