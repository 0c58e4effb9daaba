//! A desk's evening: who is waiting, and who has had a lane.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::str::FromStr;

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime};

use crate::series::{LaneNumber, Name, NameError, Series};

/// An evening that runs past midnight is still one day's.
const START_OF_DAY: SignedDuration = SignedDuration::from_hours(5);

/// A party that is larger is shared among several lanes.
const MOST_TO_A_LANE: u8 = 6;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evening {
    /// The longest wait first.
    pub waiting: Vec<WaitingParty>,
    /// Of the parties whose lanes have been closed.
    pub visits: Vec<Visit>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WaitingParty {
    pub party: PartyName,
    pub since: DateTime,
}

/// Typed as `Okafor 5`, or just `Okafor`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PartyName {
    pub name: Name,
    pub size: Option<NonZero<u8>>,
}

/// One party's time at the house. It is on record as it ended, whatever becomes of its series.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    /// The last that they were on.
    pub lane: LaneNumber,
    pub since: DateTime,
    /// `None` while they still have the lane.
    pub until: Option<DateTime>,
    /// Each bowler's, finished or not.
    pub games: usize,
}

/// What some parties used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub parties: usize,
    pub games: usize,
    pub minutes: u32,
}

pub struct DaySheet {
    pub day: Date,
    pub lanes: BTreeMap<LaneNumber, Usage>,
    pub in_all: Usage,
    /// The parties in it that still have their lanes.
    pub still_bowling: usize,
}

/// The day of business that a time is in.
pub fn day_of(time: DateTime) -> Date {
    time.saturating_sub(START_OF_DAY).date()
}

/// Seconds are left out of both, so that all lanes tick together.
pub fn minutes_between(since: DateTime, now: DateTime) -> u32 {
    let minute = |time: DateTime| time.date().at(time.hour(), time.minute(), 0, 0);
    minute(now).duration_since(minute(since)).as_mins().try_into().unwrap_or(0)
}

impl Evening {
    /// Takes the first party off the list, or as many of it as one lane takes, and returns those.
    pub fn seat_first(&mut self) -> Option<WaitingParty> {
        let first = self.waiting.first_mut()?;
        let size = first.party.size.map_or(0, NonZero::get);
        let mut seated = first.clone();
        let share = size.div_ceil(size.div_ceil(MOST_TO_A_LANE).max(1));
        (seated.party.size, first.party.size) = (NonZero::new(share), NonZero::new(size - share));
        if first.party.size.is_none() {
            self.waiting.remove(0);
        }
        Some(seated)
    }

    /// Puts those who were seated back, with any of their party who are still waiting.
    pub fn unseat(&mut self, seated: WaitingParty) {
        let is_same = |other: &&mut WaitingParty| {
            (&other.party.name, other.since) == (&seated.party.name, seated.since)
        };
        match (self.waiting.iter_mut().find(is_same), seated.party.size) {
            (Some(rest), Some(size)) => {
                rest.party.size =
                    Some(size.saturating_add(rest.party.size.map_or(0, NonZero::get)));
            }
            _ => self.waiting.insert(0, seated),
        }
    }
}

impl FromStr for PartyName {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let with_size = || {
            let (name, size) = text.trim().rsplit_once([' ', ','])?;
            let name = name.trim_end_matches([' ', ',']).parse().ok()?;
            Some(Self { name, size: Some(size.parse().ok()?) })
        };
        with_size().map_or_else(|| Ok(Self { name: text.parse()?, size: None }), Ok)
    }
}

impl Visit {
    /// `None` for a party that has not bowled.
    pub fn of(lane: LaneNumber, since: DateTime, series: &Series) -> Option<Self> {
        let games = series.entries().filter(|entry| entry.has_bowled()).count();
        (games > 0).then_some(Self { lane, since, until: None, games })
    }
}

impl Usage {
    fn add(&mut self, visit: &Visit, now: DateTime) {
        self.parties += 1;
        self.games += visit.games;
        self.minutes += minutes_between(visit.since, visit.until.unwrap_or(now));
    }
}

impl DaySheet {
    pub fn of(day: Date, visits: impl IntoIterator<Item = Visit>, now: DateTime) -> Self {
        let mut sheet =
            Self { day, lanes: BTreeMap::new(), in_all: Usage::default(), still_bowling: 0 };
        for visit in visits.into_iter().filter(|visit| day_of(visit.since) == day) {
            sheet.lanes.entry(visit.lane).or_default().add(&visit, now);
            sheet.in_all.add(&visit, now);
            sheet.still_bowling += usize::from(visit.until.is_none());
        }
        sheet
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_party_is_a_name_and_perhaps_how_many() {
        let cases = [
            ("Okafor 5", "Okafor", 5),
            ("de Wit, 12", "de Wit", 12),
            ("Berg", "Berg", 0),
            ("7", "7", 0),
        ];
        for (typed, name, size) in cases {
            let party: PartyName = typed.parse().unwrap();
            assert_eq!((party.name.as_str(), party.size), (name, NonZero::new(size)));
        }
    }

    #[test]
    fn a_party_after_midnight_is_on_the_sheet_of_the_evening_before() {
        let (day, next) = (date(2026, 3, 24), date(2026, 3, 25));
        let visit = |since| Visit { lane: "1".parse().unwrap(), since, until: None, games: 2 };
        let visits = [day.at(4, 0, 0, 0), day.at(23, 30, 0, 0), next.at(0, 15, 0, 0)].map(visit);
        let sheet = DaySheet::of(day, visits, next.at(0, 45, 0, 0));
        assert_eq!(sheet.in_all, Usage { parties: 2, games: 4, minutes: 75 + 30 });
    }
}
