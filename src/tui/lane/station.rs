//! What a lane has when it is one of a desk's.

use std::path::PathBuf;

use jiff::civil::DateTime;

use super::Lane;
use crate::series::{LaneNumber, Series};
use crate::store::Party;
use crate::tui::notice::{Notice, Outcome};

pub struct Station {
    pub number: LaneNumber,
    /// When the party came. `None` while the lane is free.
    pub since: Option<DateTime>,
    /// The party that was here before, so that closing can be undone.
    pub closed: Option<Box<Closed>>,
    /// A party whose file could not be opened. It is remembered until another takes the lane.
    pub unread: Option<Party>,
}

pub struct Closed {
    pub series: Series,
    pub since: Option<DateTime>,
    pub file: Option<PathBuf>,
}

impl Station {
    pub fn new(number: LaneNumber) -> Self {
        Self { number, since: None, closed: None, unread: None }
    }
}

/// Seconds are left out of both, so that all lanes tick together.
pub fn minutes_between(since: DateTime, now: DateTime) -> u32 {
    let minute = |time: DateTime| time.date().at(time.hour(), time.minute(), 0, 0);
    minute(now).duration_since(minute(since)).as_mins().try_into().unwrap_or(0)
}

impl Lane {
    pub fn number(&self) -> Option<LaneNumber> {
        self.station.as_ref().map(|station| station.number)
    }

    /// For the title bar of any screen whose keys go to this lane.
    pub fn badge(&self) -> Option<String> {
        self.number().map(|number| format!("Lane {number}"))
    }

    /// Whether there is nothing here to keep: no name, no title and no score.
    pub fn is_free(&self) -> bool {
        let series = self.series();
        series.title.is_none()
            && series.entries().all(|entry| entry.name().is_none())
            && !series.has_begun()
    }

    /// A party at a desk leaves only by being closed or moved.
    pub fn refuse_if_taken(&self) -> Outcome {
        match self.number().filter(|_| !self.is_free()) {
            Some(number) => Err(Notice::refusal(format!(
                "Lane {number} is in use. Go to a free lane, and do this there."
            ))),
            None => Ok(()),
        }
    }

    /// Takes the series, with its undo and its time, to the lane with this number.
    pub fn renumber(&mut self, number: LaneNumber) {
        let since = self.station.take().and_then(|station| station.since);
        self.station = Some(Station { since, ..Station::new(number) });
        self.timeline.amend(|series| series.put_on_lane(number));
        self.has_changed = true;
    }
}
