//! Finding and reading the saved series.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::{io, panic, thread};

use jiff::civil::Date;

use super::file_name::FileName;
use super::{Books, Change, Store, StoreError, days, load, paths::files_in};
use crate::series::{Name, Series, printable};
use crate::stats::{HouseRecords, RankedGame, Records, Repeats};
use crate::wording::summary;

/// How many series are read first, which is more than the tallest screen shows.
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

    /// The series' date, title and scores. For a damaged file: "damaged", its name and the reason.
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

/// One day's games, and the files that could not be read.
pub struct DayGames {
    pub games: Vec<RankedGame>,
    pub damaged: Vec<Listed>,
}

/// Lists the series newest first, then those without a date, then the damaged files. A series
/// that has not begun is left out.
pub fn all(store: &Store) -> Result<Vec<Listed>, StoreError> {
    completed(store, as_saved(store)?)
}

/// Lists only the newest series. The files' names say which those are, so the rest are not
/// read.
pub fn newest(store: &Store) -> Result<Listing, StoreError> {
    let mut paths = series_paths(store)?;
    let is_whole = paths.len() <= FIRST_LISTED;
    if !is_whole {
        // The name of a series that has no date starts with a letter.
        let start = store.folder.as_os_str().len() + 1;
        let age = |path: &PathBuf| {
            Reverse(path.as_os_str().as_encoded_bytes().get(start).is_some_and(u8::is_ascii_digit))
        };
        paths.select_nth_unstable_by(FIRST_LISTED, |path, other| {
            age(path).cmp(&age(other)).then_with(|| other.as_os_str().cmp(path.as_os_str()))
        });
        paths.truncate(FIRST_LISTED);
    }
    Ok(Listing { series: completed(store, read_all(&paths, Series::has_begun))?, is_whole })
}

/// The games of one day. Every file is read, because a card can change its day after its file
/// is named.
pub fn games_on(store: &Store, day: Date) -> Result<DayGames, StoreError> {
    let visits = days::visits_from(store, day)?;
    let is_wanted = |series: &Series| {
        series.has_begun() && series.evening() == Some(day)
            || visits.iter().any(|visit| visit.day() == day && visit.has_series(series.id))
    };
    let mut listing = completed(store, read_where(store, |_| true, is_wanted)?)?;
    let series = listing.iter().rev().flat_map(|listed| &listed.series);
    let mut games = RankedGame::all_in(series, &visits);
    games.retain(|game| game.day == Some(day));
    listing.retain(|listed| listed.series.is_err());
    Ok(DayGames { games, damaged: listing })
}

fn completed(store: &Store, mut listing: Vec<Listed>) -> Result<Vec<Listed>, StoreError> {
    let mut books = Books::open(store)?;
    for series in listing.iter_mut().flat_map(|listed| &mut listed.series) {
        books.complete_saved(series);
    }
    Ok(listing)
}

/// The records from every series except the one in this file.
pub fn records_except(store: &Store, left_out: Option<&Path>) -> Records {
    let mut records = Records::default();
    for_each_series(store, |path, _| Some(path) != left_out, |series| records.add(series));
    records
}

/// The records from every series except those of the tournament with this id.
pub fn records_outside(store: &Store, tournament: &Name) -> Records {
    let mut records = Records::default();
    for_each_series(
        store,
        |_, series| !is_of_tournament(series, tournament),
        |series| records.add(series),
    );
    records
}

/// The records from the series that were bowled before this one, or may have been.
pub fn records_before(store: &Store, series: &Series) -> Records {
    let is_earlier = |_: &Path, other: &Series| match other.date.zip(series.date) {
        Some((other, date)) => other < date,
        None => other.id != series.id && other.rounds() != series.rounds(),
    };
    let mut records = Records::default();
    for_each_series(store, is_earlier, |series| records.add(series));
    records
}

/// The house's records as of this day.
pub fn house_records(store: &Store, day: Date) -> HouseRecords {
    let mut records = HouseRecords::on(day);
    for_each_series(store, |_, _| true, |series| records.add(series));
    records
}

/// Reads one series at a time, so that a long history takes little memory.
fn for_each_series(
    store: &Store,
    counts: impl Fn(&Path, &Series) -> bool,
    mut take: impl FnMut(&Series),
) {
    let (Ok(mut paths), Ok(mut books)) = (series_paths(store), Books::open(store)) else {
        return;
    };
    // Series of one date must come in the same order each time.
    paths.sort_unstable();
    let mut repeats = Repeats::default();
    for path in paths {
        let Ok(mut series) = load(&path) else { continue };
        books.complete_saved(&mut series);
        if counts(&path, &series) {
            take(&repeats.remove_repeats_from(&series));
        }
    }
}

/// Every series as its file has it, with nothing filled in.
pub(super) fn as_saved(store: &Store) -> Result<Vec<Listed>, StoreError> {
    read_where(store, |_| true, Series::has_begun)
}

/// One league's series as they are saved, even those with only a lineup, and any damaged files that
/// may be among them.
pub(super) fn of_league(store: &Store, league: &Name) -> Result<Vec<Listed>, StoreError> {
    read_where(
        store,
        |path| !FileName::rules_out(path, league),
        |series| series.league() == Some(league),
    )
}

/// One tournament's series as they are saved, and any damaged files that may be among them.
pub(super) fn of_tournament(store: &Store, id: &Name) -> Result<Vec<Listed>, StoreError> {
    read_where(store, |path| !FileName::rules_out(path, id), |series| is_of_tournament(series, id))
}

fn is_of_tournament(series: &Series, id: &Name) -> bool {
    series.occasion().tournament().is_some_and(|part| part.tournament == *id)
}

/// The series of a listing, their paths, and the names of the files that cannot be read.
pub(super) fn oldest_first(listing: Vec<Listed>) -> (Vec<Series>, Vec<PathBuf>, Vec<String>) {
    let (mut series, mut paths, mut unread) = (Vec::new(), Vec::new(), Vec::new());
    for listed in listing.into_iter().rev() {
        match listed.series {
            Ok(loaded) => {
                series.push(loaded);
                paths.push(listed.path);
            }
            Err(_) => unread.push(listed.file_name()),
        }
    }
    (series, paths, unread)
}

fn read_where(
    store: &Store,
    may_be_wanted: impl Fn(&Path) -> bool,
    is_wanted: impl Fn(&Series) -> bool + Sync,
) -> Result<Vec<Listed>, StoreError> {
    loop {
        let mut paths = series_paths(store)?;
        paths.retain(|path| may_be_wanted(path));
        let listing = read_all(&paths, &is_wanted);
        // If a change began meanwhile, this may have read half of it.
        if !Change::is_under_way(store) {
            return Ok(listing);
        }
    }
}

fn read_all(paths: &[PathBuf], is_wanted: impl Fn(&Series) -> bool + Sync) -> Vec<Listed> {
    let mut listing = on_every_core(paths, |path| {
        let listed = Listed::read(path.clone());
        let is_listed = listed.series.as_ref().map_or(true, &is_wanted);
        is_listed.then_some(listed)
    });
    let name = |listed: &Listed| FileName::parse(&listed.path);
    // Copying an old backup into the folder brings back series under their old file names. Such a
    // copy is skipped if the series is also here under its new name.
    let named: HashSet<_> = listing.iter().filter_map(|listed| name(listed)?.id).collect();
    listing.retain(|listed| {
        let is_known = listed.series.as_ref().is_ok_and(|series| named.contains(&series.id));
        !is_known || name(listed).is_none_or(|name| name.id.is_some())
    });
    listing.sort_by_cached_key(|listed| {
        let date = listed.series.as_ref().ok().map(|series| series.date);
        Reverse((date, name(listed).map(|name| name.number), listed.path.clone()))
    });
    listing
}

pub(super) fn series_paths(store: &Store) -> Result<Vec<PathBuf>, StoreError> {
    Change::finish_any(store)?;
    let mut paths = match files_in(&store.folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
        paths => paths.map_err(StoreError::at(&store.folder))?,
    };
    paths.retain(|path| Store::is_series(path));
    Ok(paths)
}

fn on_every_core<T: Send>(
    paths: &[PathBuf],
    work: impl Fn(&PathBuf) -> Option<T> + Sync,
) -> Vec<T> {
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    thread::scope(|scope| {
        let shares = paths.chunks(paths.len().div_ceil(cores).max(LEAST_SHARE));
        let workers: Vec<_> = shares
            .map(|share| scope.spawn(|| share.iter().filter_map(&work).collect::<Vec<_>>()))
            .collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug)))
            .collect()
    })
}
