//! What a lane has when it is one of a desk's.

use std::path::PathBuf;

use jiff::civil::DateTime;

use crate::series::{LaneNumber, Series};
use crate::store::Party;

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

    /// How long the party has had the lane. Seconds are left out, so all lanes tick together.
    pub fn minutes(&self, now: DateTime) -> Option<u32> {
        let minute = |time: DateTime| time.date().at(time.hour(), time.minute(), 0, 0);
        Some(minute(now).duration_since(minute(self.since?)).as_mins().try_into().unwrap_or(0))
    }
}
