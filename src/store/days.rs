//! A desk's visits. Today's are in its own file, and each earlier day has a file in `days`.

use std::collections::BTreeMap;
use std::io;

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

use super::{Store, StoreError, load};
use crate::evening::{DaySheet, Visit, day_of};
use crate::formats::toml_text::Written;
use crate::series::LaneNumber;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedVisit {
    lane: Written<LaneNumber>,
    since: DateTime,
    until: Option<DateTime>,
    games: usize,
}

#[derive(Default, Serialize, Deserialize)]
struct SavedDay {
    #[serde(default, rename = "visit")]
    visits: Vec<SavedVisit>,
}

impl From<&Visit> for SavedVisit {
    fn from(&Visit { lane, since, until, games }: &Visit) -> Self {
        Self { lane: Written(lane), since, until, games }
    }
}

impl From<SavedVisit> for Visit {
    fn from(SavedVisit { lane, since, until, games }: SavedVisit) -> Self {
        Self { lane: lane.0, since, until, games }
    }
}

impl Store {
    /// With the parties that still have their lanes.
    pub fn day_sheet(&self, day: Date, now: DateTime) -> Result<DaySheet, StoreError> {
        let plan = self.desk_plan()?.unwrap_or_default();
        let mut visits = self.visits_on(day, plan.evening.visits)?;
        for (lane, party) in plan.parties {
            let series = load(&party.file)
                .map_err(|error| StoreError::Unreadable { path: party.file, error })?;
            visits.extend(Visit::of(lane, party.since, &series));
        }
        Ok(DaySheet::of(day, visits, now))
    }

    /// Moves those that ended before today into their days' files. One that cannot be moved stays.
    pub fn file_away(&self, visits: &mut Vec<Visit>, today: Date) {
        let mut by_day: BTreeMap<Date, Vec<Visit>> = BTreeMap::new();
        let is_old = |visit: &mut Visit| visit.until.is_some_and(|until| day_of(until) < today);
        for visit in visits.extract_if(.., is_old) {
            by_day.entry(day_of(visit.since)).or_default().push(visit);
        }
        for (day, own) in by_day {
            if self.add_to_day(day, own.clone()).is_err() {
                visits.extend(own);
            }
        }
    }

    fn add_to_day(&self, day: Date, visits: Vec<Visit>) -> Result<(), StoreError> {
        let visits = self.visits_on(day, visits)?.iter().map(Into::into).collect();
        let text = toml::to_string(&SavedDay { visits }).map_err(io::Error::other);
        self.write_small_file(&file_of(day), &text.map_err(StoreError::at(&self.folder))?)
    }

    /// Those of the day's file, and `more`. A kill may have left a visit in both.
    fn visits_on(&self, day: Date, mut more: Vec<Visit>) -> Result<Vec<Visit>, StoreError> {
        let saved: SavedDay = self.read_toml(&file_of(day))?.unwrap_or_default();
        let mut visits: Vec<Visit> = saved.visits.into_iter().map(Into::into).collect();
        more.retain(|visit| !visits.contains(visit));
        visits.append(&mut more);
        Ok(visits)
    }
}

fn file_of(day: Date) -> String {
    format!("days/{day}.toml")
}
