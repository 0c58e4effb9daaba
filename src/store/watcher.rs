//! Following series that another program is scoring, without a lock or a write.
//!
//! The watcher reads the files again and again. A network folder may send no change notices, and
//! its sizes and times may be stale or too coarse to show a correction, but opening a file
//! refreshes it.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use jiff::civil::Date;

use super::{Books, Store, desk, load};
use crate::clock::Moment;
use crate::evening::{Evening, Visit, WaitingList};
use crate::formats::encoding;
use crate::formats::read::LARGEST_FILE;
use crate::formats::saved;
use crate::series::{LaneNumber, Lanes, Series};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Followed {
    File(PathBuf),
    Lanes(Lanes),
    /// Whichever series changed last, on a card or at the desk.
    Latest,
    AllLanes,
    /// Every series of today, for the leaderboard.
    Today,
}

pub struct Watcher {
    store: Store,
    followed: Followed,
    /// The desk's record, as it was when it could last be read.
    evening: Option<Evening>,
    pointed_at: Option<PathBuf>,
    /// Each series that has been seen in the folder, with the day that it began. Only today's files
    /// are read more than once.
    dates: BTreeMap<PathBuf, Option<Date>>,
    listed_at: Option<Moment>,
    /// The books, and when they were opened. A correction to an earlier week changes tonight's
    /// handicaps, so the books are opened afresh each minute.
    books: Option<(Books, Moment)>,
    /// The files being followed. This is `None` until the first look.
    files: Option<Vec<Watched>>,
}

/// All that a board follows, as last seen.
pub struct Sight {
    pub cards: Vec<WatchedCard>,
    /// The desk's record without its waiting list, which holds private phone numbers.
    pub evening: Evening,
}

/// A lane or a file, as last seen.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct WatchedCard {
    pub lane: Option<LaneNumber>,
    /// `None` on a free lane, and until a file has been read.
    pub series: Option<Series>,
    pub modified: Option<SystemTime>,
    /// The file cannot be read just now, so the series may be behind.
    pub is_missing: bool,
}

#[derive(Default)]
struct Watched {
    path: Option<PathBuf>,
    bytes: Vec<u8>,
    watched_card: WatchedCard,
}

impl Watcher {
    /// The time between looks. Two looks and one redraw of the screen fit in half a second.
    pub const INTERVAL: Duration = Duration::from_millis(200);

    pub fn new(store: Store, followed: Followed) -> Self {
        Self {
            store,
            followed,
            evening: None,
            pointed_at: None,
            dates: BTreeMap::new(),
            listed_at: None,
            books: None,
            files: None,
        }
    }

    /// Everything that is followed, if any of it has changed since the last look.
    pub fn look(&mut self, now: Moment) -> Option<Sight> {
        let mut has_changed = false;
        if !matches!(self.followed, Followed::File(_))
            && let Ok(Some(evening)) = desk::evening(&self.store)
        {
            let public = Some(Evening { waiting: WaitingList::default(), ..evening });
            has_changed = public != self.evening;
            self.evening = public;
        }
        let mut files =
            if self.followed == Followed::Today { self.todays(now) } else { self.wanted() };
        has_changed |= self.files.as_ref().is_none_or(|old| old.len() != files.len());
        for (file, old) in files.iter_mut().zip(self.files.take().into_iter().flatten()) {
            if file.identity() == old.identity() {
                *file = old;
            } else {
                has_changed = true;
            }
        }
        let is_fresh = |(_, opened): &(Books, Moment)| now.minutes_since(*opened) == 0;
        let is_due = !self.books.as_ref().is_some_and(is_fresh);
        if is_due {
            self.books = Books::open(&self.store).ok().map(|books| (books, now));
        }
        for file in &mut files {
            let is_new = file.refresh();
            has_changed |= is_new;
            if let Some((books, _)) = &mut self.books
                && let Some(series) = &mut file.watched_card.series
                && (is_new || is_due)
            {
                let before = series.clone();
                // The error is ignored because the card itself says when a match lacks its league.
                books.complete(series).ok();
                has_changed |= *series != before;
            }
        }
        self.files = Some(files);
        has_changed.then(|| self.sight())
    }

    /// What was seen at the last look.
    pub fn sight(&self) -> Sight {
        Sight {
            cards: self.files.iter().flatten().map(|file| file.watched_card.clone()).collect(),
            evening: self.evening.clone().unwrap_or_default(),
        }
    }

    /// Today's files. The folder is listed at most once a second.
    fn todays(&mut self, now: Moment) -> Vec<Watched> {
        if self.listed_at.replace(now) != Some(now)
            && let Ok(paths) = super::paths::files_in(&self.store.folder)
        {
            let known = std::mem::take(&mut self.dates);
            let date = |path: &PathBuf| {
                known.get(path).copied().or_else(|| Some(load(path).ok()?.evening()))
            };
            let series = paths.into_iter().filter(|path| Store::is_series(path));
            self.dates = series.filter_map(|path| date(&path).map(|date| (path, date))).collect();
        }
        let visits = self.evening.iter().flat_map(|evening| &evening.visits);
        let cards = visits.filter(|visit| visit.day() == now.day()).flat_map(|visit| &visit.cards);
        let at_desk: Vec<PathBuf> =
            cards.filter_map(|card| Some(self.store.path(card.file.as_ref()?))).collect();
        let todays = self
            .dates
            .iter()
            .filter(|(path, day)| **day == Some(now.day()) || at_desk.contains(path));
        todays.map(|(path, _)| Watched::at(path)).collect()
    }

    fn wanted(&mut self) -> Vec<Watched> {
        if let Followed::File(path) = &self.followed {
            return vec![Watched::at(path)];
        }
        let numbers = match &self.followed {
            Followed::Lanes(lanes) => lanes.iter().collect(),
            _ => self.evening.as_ref().map(Evening::all_lanes).unwrap_or_default(),
        };
        let mut files: Vec<Watched> =
            numbers.into_iter().map(|number| self.on_lane(number)).collect();
        if self.followed == Followed::Latest {
            self.pointed_at =
                self.store.recent_outside(self.evening.as_ref()).or(self.pointed_at.take());
            files.extend(self.pointed_at.as_deref().map(Watched::at));
        }
        files
    }

    /// What to watch for one lane. A board that follows only the second lane of a league's pair
    /// shows the pair's match.
    fn on_lane(&self, lane: LaneNumber) -> Watched {
        let is_alone = matches!(&self.followed, Followed::Lanes(lanes) if lanes.iter().len() == 1);
        let visit = self.evening.as_ref().and_then(|evening| {
            evening.on_lane(lane).or(evening.holder_of(lane).filter(|_| is_alone))
        });
        Watched {
            path: visit.and_then(Visit::file).map(|file| self.store.path(file)),
            bytes: Vec::new(),
            watched_card: WatchedCard { lane: Some(lane), ..WatchedCard::default() },
        }
    }
}

impl WatchedCard {
    /// Whether someone may still be scoring this card.
    pub fn is_recent(&self) -> bool {
        self.modified.is_some_and(super::is_recent)
    }
}

impl Watched {
    fn at(path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..Self::default() }
    }

    /// The file and lane being followed. While they stay the same, only the contents can change.
    fn identity(&self) -> (Option<&Path>, Option<LaneNumber>) {
        (self.path.as_deref(), self.watched_card.lane)
    }

    /// Reads the file again, and returns whether anything has changed.
    fn refresh(&mut self) -> bool {
        let Some(path) = &self.path else { return false };
        let was_missing = self.watched_card.is_missing;
        let (bytes, modified) = read(path).unwrap_or_default();
        if bytes.is_empty() || bytes != self.bytes {
            let series = saved::decode(&encoding::decode(&bytes)).ok();
            self.bytes = bytes;
            self.watched_card.is_missing = series.is_none();
            if series.is_some() {
                self.watched_card.series = series;
                self.watched_card.modified = modified;
                return true;
            }
        }
        was_missing != self.watched_card.is_missing
    }
}

fn read(path: &Path) -> io::Result<(Vec<u8>, Option<SystemTime>)> {
    // Opening a named pipe would wait for ever.
    if !path.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    let mut bytes = Vec::with_capacity(metadata.len().min(LARGEST_FILE) as usize + 1);
    file.take(LARGEST_FILE).read_to_end(&mut bytes)?;
    Ok((bytes, metadata.modified().ok()))
}
