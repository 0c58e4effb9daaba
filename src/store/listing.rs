//! Every saved series.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{fs, io, panic, thread};

use jiff::civil::{Date, DateTime};

use super::index::{Index, Label, Stamp};
use super::{Store, StoreError, is_todays, load};
use crate::card::summary;
use crate::series::{Series, printable};
use crate::stats::{HouseRecords, Records};

/// More than the tallest screen shows.
const FIRST_LISTED: usize = 100;
/// Fewer files than this are not worth a thread.
const LEAST_SHARE: usize = 32;

/// A file in the data folder, with its series or the reason it cannot be read.
#[derive(Clone, Debug)]
pub struct Listed {
    pub path: PathBuf,
    pub series: Result<Series, String>,
}

impl Listed {
    fn read(path: PathBuf) -> Self {
        Self { series: load(&path).map_err(|error| error.to_string()), path }
    }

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

/// The newest series, read without waiting for the rest.
pub struct Listing {
    pub series: Vec<Listed>,
    pub is_whole: bool,
}

impl Store {
    /// Newest first, then those without a date, then the damaged. One with no game is left out.
    pub fn list(&self) -> Result<Vec<Listed>, StoreError> {
        self.respelled(self.list_as_spelled()?)
    }

    /// The same, going by the files' names for which are the newest.
    pub fn list_newest(&self) -> Result<Listing, StoreError> {
        let mut names = self.series_names()?;
        let is_whole = names.len() <= FIRST_LISTED;
        if !is_whole {
            // The name of a series that has no date starts with a letter.
            let age = |name: &OsString| {
                Reverse(name.as_encoded_bytes().first().is_some_and(u8::is_ascii_digit))
            };
            names.select_nth_unstable_by(FIRST_LISTED, |one, other| {
                age(one).cmp(&age(other)).then_with(|| other.cmp(one))
            });
            names.truncate(FIRST_LISTED);
        }
        Ok(Listing { series: self.respelled(self.list_named(&names))?, is_whole })
    }

    /// Those whose labels pass this test, and the damaged.
    pub fn list_where(
        &self,
        is_wanted: impl Fn(&Label) -> bool + Sync,
    ) -> Result<Vec<Listed>, StoreError> {
        let index = Index::read(self);
        let look_at = |name: &OsString| {
            let path = self.folder.join(name);
            let stamp = Stamp::of(&path);
            if let Some(label) = stamp.and_then(|stamp| index.label(stamp))
                && !is_wanted(label)
            {
                return (stamp.zip(Some(label.clone())), None);
            }
            let listed = Listed::read(path);
            let label = listed.series.as_ref().ok().map(Label::of);
            let is_listed = label.as_ref().is_none_or(&is_wanted);
            // In a box, so that the many files that are not wanted take little room.
            (stamp.zip(label), is_listed.then(|| Box::new(listed)))
        };
        let (labels, listed): (Vec<_>, Vec<_>) =
            on_every_core(&self.series_names()?, look_at).into_iter().unzip();
        index.renew(self, &labels.into_iter().flatten().collect::<Vec<_>>());
        self.respelled(in_order(listed.into_iter().flatten().map(|listed| *listed).collect()))
    }

    /// Those of the leaderboard at this time, and the damaged.
    pub fn list_todays(&self, now: DateTime) -> Result<Vec<Listed>, StoreError> {
        self.list_where(|label| is_todays(label.date, now))
    }

    /// All of them, without regard to the names that have been merged.
    pub(super) fn list_as_spelled(&self) -> Result<Vec<Listed>, StoreError> {
        Ok(self.list_named(&self.series_names()?))
    }

    fn list_named(&self, names: &[OsString]) -> Vec<Listed> {
        in_order(on_every_core(names, |name| Listed::read(self.folder.join(name))))
    }

    fn respelled(&self, mut listing: Vec<Listed>) -> Result<Vec<Listed>, StoreError> {
        let aliases = self.aliases()?;
        for series in listing.iter_mut().flat_map(|listed| &mut listed.series) {
            aliases.apply(series);
        }
        Ok(listing)
    }

    fn series_names(&self) -> Result<Vec<OsString>, StoreError> {
        let names = fs::read_dir(&self.folder)
            .and_then(|files| files.map(|file| Ok(file?.file_name())).collect());
        let mut names: Vec<OsString> = match names {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            names => names.map_err(StoreError::at(&self.folder))?,
        };
        names.retain(|name| Self::is_series(Path::new(name)));
        Ok(names)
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
        for (_, series) in self.readable() {
            records.add(&series);
        }
        records
    }

    fn records(&self, counts: impl Fn(&Path, &Series) -> bool) -> Records {
        let mut records = Records::default();
        let counted = self.readable().filter(|(path, series)| counts(path, series));
        for (_, series) in counted {
            records.add(&series);
        }
        records
    }

    /// Reads one series at a time, so that a long history takes little memory.
    fn readable(&self) -> impl Iterator<Item = (PathBuf, Series)> {
        let mut names = self.series_names().unwrap_or_default();
        // Series of one date must come in the same order each time.
        names.sort_unstable();
        let aliases = self.aliases().unwrap_or_default();
        names.into_iter().filter_map(move |name| {
            let path = self.folder.join(name);
            let mut series = load(&path).ok()?;
            aliases.apply(&mut series);
            Some((path, series))
        })
    }

    pub(super) fn is_series(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "json")
    }
}

fn in_order(mut listing: Vec<Listed>) -> Vec<Listed> {
    listing.retain(|listed| listed.series.as_ref().map_or(true, Series::has_begun));
    // Among equal dates, `night-10` was made after `night-9`.
    let age = |listed: &Listed| {
        (listed.series.as_ref().ok().map(|series| series.date), listed.path.as_os_str().len())
    };
    listing.sort_by(|a, b| age(b).cmp(&age(a)).then_with(|| b.path.cmp(&a.path)));
    listing
}

fn on_every_core<T: Send>(names: &[OsString], work: impl Fn(&OsString) -> T + Sync) -> Vec<T> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let shares = names.chunks(names.len().div_ceil(cores).max(LEAST_SHARE));
        let workers: Vec<_> = shares
            .map(|share| scope.spawn(|| share.iter().map(&work).collect::<Vec<_>>()))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug)))
            .collect()
    })
}

pub(super) fn files_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::read_dir(folder)?.map(|file| Ok(file?.path())).collect()
}
