//! A desk's visits. Today's are in its own file, and each earlier day has a file in `days`.

use std::collections::BTreeMap;

use jiff::civil::{Date, DateTime};
use serde::{Deserialize, Serialize};

use super::{Change, Store, StoreError, load, toml_bytes};
use crate::evening::{DaySheet, Visit, day_of};
use crate::formats::toml_text::{self, Mistake, Written};
use crate::series::LaneNumber;

pub(super) const DAYS: &str = "days";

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
        let is_old = |visit: &mut Visit| visit.until.is_some_and(|until| day_of(until) < today);
        for (day, old) in by_day(visits.extract_if(.., is_old)) {
            let filed = Change::begin_without_waiting(self).and_then(|mut change| {
                change.set(file_of(day), Some(self.day_with(day, old.clone())?))?;
                change.commit()
            });
            if filed.is_err() {
                visits.extend(old);
            }
        }
    }

    /// The day's file as it would be with these visits too.
    pub(super) fn day_with(&self, day: Date, visits: Vec<Visit>) -> Result<Vec<u8>, StoreError> {
        let visits = self.visits_on(day, visits)?.iter().map(Into::into).collect();
        toml_bytes(&SavedDay { visits }, &self.path(file_of(day)))
    }

    /// Those of the day's file, and `more`. A kill may have left a visit in both.
    pub(super) fn visits_on(
        &self,
        day: Date,
        mut more: Vec<Visit>,
    ) -> Result<Vec<Visit>, StoreError> {
        let mut visits = self.read_text(&file_of(day), visits_in)?.unwrap_or_default();
        more.retain(|visit| !visits.contains(visit));
        visits.append(&mut more);
        Ok(visits)
    }
}

/// The visits in the text of a day's file.
pub(super) fn visits_in(text: &str) -> Result<Vec<Visit>, Mistake> {
    Ok(toml_text::parse::<SavedDay>(text)?.visits.into_iter().map(Into::into).collect())
}

pub(super) fn by_day(visits: impl IntoIterator<Item = Visit>) -> BTreeMap<Date, Vec<Visit>> {
    let mut by_day: BTreeMap<Date, Vec<Visit>> = BTreeMap::new();
    for visit in visits {
        by_day.entry(day_of(visit.since)).or_default().push(visit);
    }
    by_day
}

pub(super) fn file_of(day: Date) -> String {
    format!("{DAYS}/{day}.toml")
}
