//! A desk's visits by day. The recent ones are in its own file, and the rest are in `days`.

use std::collections::BTreeMap;

use jiff::civil::Date;

use super::{Change, Store, StoreError, desk, load, paths, toml_bytes};
use crate::clock::Moment;
use crate::evening::{DaySheet, Evening, Visit};
use crate::formats::desk_file::SavedEvening;

pub(super) const DAYS: &str = "days";

/// The day's sheet, including the parties that still have their lanes.
pub fn day_sheet(store: &Store, day: Date, now: Moment) -> Result<DaySheet, StoreError> {
    Ok(DaySheet::of(day, &visits_on(store, day, counted_visits(store)?)?, now))
}

/// The visits of this day and of every later one.
pub fn visits_from(store: &Store, first: Date) -> Result<Vec<Visit>, StoreError> {
    let files = paths::files_in(&store.path(DAYS)).unwrap_or_default();
    let days = files.iter().filter_map(|path| path.file_stem()?.to_str()?.parse::<Date>().ok());
    let mut visits = counted_visits(store)?;
    for day in days.filter(|&day| day >= first) {
        visits = visits_on(store, day, visits)?;
    }
    Ok(visits)
}

/// Moves old visits from the desk's record into their days' files. A visit that cannot be moved
/// stays in the record.
pub fn file_away(store: &Store, evening: &mut Evening, today: Date) {
    for (day, old) in by_day(evening.take_old_visits(today)) {
        let filed = Change::begin_without_waiting(store).and_then(|mut change| {
            change.set(file_of(day), Some(day_with(store, day, old.clone())?))?;
            change.commit()
        });
        if filed.is_err() {
            evening.visits.splice(..0, old);
        }
    }
}

/// The day's file as it would be with these visits too.
pub(super) fn day_with(
    store: &Store,
    day: Date,
    visits: Vec<Visit>,
) -> Result<Vec<u8>, StoreError> {
    toml_bytes(&SavedEvening::of_visits(&visits_on(store, day, visits)?), &store.path(file_of(day)))
}

/// The visits in the day's file, and those in `more`. A kill may have left a visit in both, and
/// then the copy in `more` is used.
pub(super) fn visits_on(
    store: &Store,
    day: Date,
    more: Vec<Visit>,
) -> Result<Vec<Visit>, StoreError> {
    let filed = store.read_text(&file_of(day), |text| desk::decode_evening(store, text))?;
    let mut visits = filed.unwrap_or_default().visits;
    visits.retain(|visit| more.iter().all(|other| other.id != visit.id));
    visits.extend(more);
    Ok(visits)
}

/// The visits in the desk's file. The games on open lanes are counted afresh, because a kill
/// may have come between the saving of a series and the saving of its count.
fn counted_visits(store: &Store) -> Result<Vec<Visit>, StoreError> {
    let mut evening = desk::evening(store)?.unwrap_or_default();
    for lane in evening.all_lanes() {
        let file = evening.on_lane(lane).and_then(Visit::file);
        if let Some(Ok(series)) = file.map(|file| load(&store.path(file))) {
            evening.count_games(&series);
        }
    }
    Ok(evening.visits)
}

pub(super) fn by_day(visits: impl IntoIterator<Item = Visit>) -> BTreeMap<Date, Vec<Visit>> {
    let mut by_day: BTreeMap<Date, Vec<Visit>> = BTreeMap::new();
    for visit in visits {
        by_day.entry(visit.day()).or_default().push(visit);
    }
    by_day
}

pub(super) fn file_of(day: Date) -> String {
    format!("{DAYS}/{day}.toml")
}
