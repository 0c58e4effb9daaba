//! The parties, games and minutes of one day, by lane and in all.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use super::{PartyId, Visit};
use crate::clock::Moment;
use crate::series::LaneNumber;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    parties: BTreeSet<PartyId>,
    pub games: usize,
    pub minutes: u32,
}

pub struct DaySheet {
    pub day: Date,
    pub lanes: BTreeMap<LaneNumber, Usage>,
    pub in_all: Usage,
    /// How many of the day's visits still have their lane open.
    pub open_lanes: usize,
}

impl Usage {
    pub fn parties(&self) -> usize {
        self.parties.len()
    }
}

impl DaySheet {
    /// A party is on the sheet once it has bowled. A party that moved has its minutes on the lanes
    /// where it spent them, and its games on the last one.
    pub fn of(day: Date, visits: &[Visit], now: Moment) -> Self {
        let mut sheet =
            Self { day, lanes: BTreeMap::new(), in_all: Usage::default(), open_lanes: 0 };
        // A party may have done no more than finish a game that it began in an earlier visit.
        let has_bowled = |visit: &Visit| {
            visit.games() > 0
                || visit.balls.is_some() && visit.cards.iter().any(|card| card.games.start > 0)
        };
        for visit in visits.iter().filter(|visit| visit.day() == day && has_bowled(visit)) {
            for usage in [sheet.lanes.entry(visit.lane()).or_default(), &mut sheet.in_all] {
                usage.parties.insert(visit.party);
                usage.games += visit.games();
            }
            for (lane, minutes) in visit.minutes_by_lane(now) {
                sheet.lanes.entry(lane).or_default().minutes += minutes;
                sheet.in_all.minutes += minutes;
            }
            sheet.open_lanes += usize::from(visit.is_open());
        }
        sheet
    }
}
