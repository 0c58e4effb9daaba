//! Every saved series.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{fs, io, panic, thread};

use jiff::civil::{Date, DateTime};

use super::{Store, StoreError, is_todays, load};
use crate::card::summary;
use crate::series::{Series, printable};
use crate::stats::{HouseRecords, Records};

/// A file in the data folder, with its series or the reason it cannot be read.
#[derive(Clone, Debug)]
pub struct Listed {
    pub path: PathBuf,
    pub series: Result<Series, String>,
}

impl Listed {
    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Its date, title and scores; or that it is damaged, its name and why.
    pub fn outline(&self) -> [String; 3] {
        self.series
            .as_ref()
            .map_or_else(|why| ["damaged", &self.file_name(), why].map(printable), summary::outline)
    }
}

impl Store {
    /// Newest first, then those without a date, then the damaged. One with no game is left out.
    pub fn list(&self) -> Result<Vec<Listed>, StoreError> {
        self.list_where(|_| true)
    }

    pub fn list_where(
        &self,
        is_wanted: impl Fn(&Series) -> bool + Sync,
    ) -> Result<Vec<Listed>, StoreError> {
        let (aliases, mut all) = (self.aliases()?, self.list_those(is_wanted)?);
        all.iter_mut()
            .flat_map(|listed| &mut listed.series)
            .for_each(|series| aliases.apply(series));
        Ok(all)
    }

    /// Those of the leaderboard at this time, and the damaged.
    pub fn list_todays(&self, now: DateTime) -> Result<Vec<Listed>, StoreError> {
        self.list_where(|series| is_todays(series.date, now))
    }

    /// The same, without regard to the names that have been merged.
    pub(super) fn list_as_spelled(&self) -> Result<Vec<Listed>, StoreError> {
        self.list_those(|_| true)
    }

    /// A series that is not wanted is let go as soon as it is read. Damaged files are always listed.
    pub(super) fn list_those(
        &self,
        is_wanted: impl Fn(&Series) -> bool + Sync,
    ) -> Result<Vec<Listed>, StoreError> {
        let mut paths = match self.paths() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            paths => paths.map_err(StoreError::at(&self.folder))?,
        };
        paths.retain(|path| Self::is_series(path));
        let mut all = load_all(&paths, &|series| series.has_begun() && is_wanted(series));
        // Among equal dates, `night-10` was made after `night-9`.
        let age = |listed: &Listed| {
            (listed.series.as_ref().ok().map(|series| series.date), listed.path.as_os_str().len())
        };
        all.sort_by(|a, b| age(b).cmp(&age(a)).then_with(|| b.path.cmp(&a.path)));
        Ok(all)
    }

    /// From every series but the one in this file.
    pub fn records_except(&self, own: Option<&Path>) -> Records {
        self.records(|path, _| Some(path) != own)
    }

    /// From the series that were bowled before this one, or may have been.
    pub fn records_before(&self, series: &Series) -> Records {
        self.records(|_, other| match other.date.zip(series.date) {
            Some((other, own)) => other < own,
            None => other != series,
        })
    }

    /// As of this day.
    pub fn house_records(&self, day: Date) -> HouseRecords {
        let mut records = HouseRecords::on(day);
        self.readable().for_each(|(_, series)| records.add(&series));
        records
    }

    fn records(&self, counts: impl Fn(&Path, &Series) -> bool) -> Records {
        let mut records = Records::default();
        let counted = self.readable().filter(|(path, series)| counts(path, series));
        counted.for_each(|(_, series)| records.add(&series));
        records
    }

    /// Reads one series at a time, so that a long history takes little memory.
    fn readable(&self) -> impl Iterator<Item = (PathBuf, Series)> {
        let mut paths = self.paths().unwrap_or_default();
        paths.retain(|path| Self::is_series(path));
        // Series of one date must come in the same order each time.
        paths.sort_unstable();
        let aliases = self.aliases().unwrap_or_default();
        paths.into_iter().filter_map(move |path| {
            let mut series = load(&path).ok()?;
            aliases.apply(&mut series);
            Some((path, series))
        })
    }

    pub(super) fn paths(&self) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(&self.folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    pub(super) fn is_series(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "json")
    }
}

fn load_all(paths: &[PathBuf], is_wanted: &(impl Fn(&Series) -> bool + Sync)) -> Vec<Listed> {
    let listed = |path: &PathBuf| {
        let series = load(path).map_err(|error| error.to_string());
        series.as_ref().map_or(true, is_wanted).then(|| Listed { path: path.clone(), series })
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let shares = paths.chunks(paths.len().div_ceil(cores).max(64));
        let workers: Vec<_> = shares
            .map(|share| scope.spawn(|| share.iter().filter_map(listed).collect::<Vec<_>>()))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug)))
            .collect()
    })
}
