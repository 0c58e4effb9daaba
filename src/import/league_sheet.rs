//! A league's sheet, as each team's games on the night that they count for.

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;

use super::NotImported;
use super::mending::{Written, games_in_common};
use crate::league::{Fixture, League, NoWeek, Schedule, SheetGame, Side, pairing};
use crate::series::{Entry, Note, TeamId};

#[derive(Default)]
pub struct LeagueSheet {
    pub games: Vec<SheetGame>,
    /// The cells of the sheet that have no score.
    pub empty_cells: Vec<SheetGame>,
    /// The note on each team's match, by its day.
    pub notes: HashMap<(Option<Date>, TeamId), Note>,
    /// The week that the whole sheet counts for, whatever its days.
    pub week: Option<usize>,
}

impl LeagueSheet {
    /// Groups the sheet's sides by the night that they count for. `saved` has the league's matches,
    /// grouped in the same way.
    pub(super) fn by_night(
        self,
        league: &League,
        calendar: &Schedule,
        saved: &BTreeMap<Option<Date>, Vec<Fixture>>,
    ) -> Result<BTreeMap<Date, Vec<Written>>, NotImported> {
        let week =
            |number| calendar.week(number).ok_or(NotImported::NoWeek(NoWeek::NoSuchWeek(number)));
        let given = self.week.map(week).transpose()?.map(|week| week.date);
        let make_ups: Vec<(Date, &Side)> =
            saved.values().flatten().flat_map(bowled_on_another_day).collect();
        let mut empty_cells = SheetGame::by_day(self.empty_cells);
        let mut nights: BTreeMap<Date, Vec<Written>> = BTreeMap::new();
        let mut first_days = HashMap::new();
        for (written_day, games) in SheetGame::by_day(self.games) {
            let day = written_day.or(given).ok_or(NotImported::Undated)?;
            for mut sheet in
                written_sides(games, empty_cells.remove(&written_day).unwrap_or_default())
            {
                let team = &sheet.side.team;
                if given.is_some() && *first_days.entry(team.id().clone()).or_insert(day) != day {
                    return Err(NotImported::TwoDays(team.clone()));
                }
                sheet.side.day = Some(day);
                let make_up = make_ups.iter().find(|(_, saved)| is_copy_of(saved, &sheet.side));
                let night = given.or(make_up.map(|&(night, _)| night)).unwrap_or(day);
                let is_known =
                    calendar.week_on(night).is_some() || saved.contains_key(&Some(night));
                if !is_known && !league.schedule.is_empty() {
                    return Err(NotImported::NoWeek(NoWeek::NotANight(day)));
                }
                nights.entry(night).or_default().push(sheet);
            }
        }
        Ok(nights)
    }
}

/// The sides of a match that were made up or pre-bowled, each with the night that it counts for.
fn bowled_on_another_day(fixture: &Fixture) -> impl Iterator<Item = (Date, &Side)> {
    let sides = fixture.sides().filter(|side| side.day != fixture.date);
    sides.filter_map(|side| Some((fixture.date?, side)))
}

/// Whether the sheet repeats a saved side. This is how a make-up is recognised when its sheet is
/// imported again, or when our own CSV of it is, because neither says its week.
fn is_copy_of(saved: &Side, sheet: &Side) -> bool {
    saved.day == sheet.day
        && saved.team.id() == sheet.team.id()
        && !saved.is_other_match_than(sheet)
        && games_in_common(saved, sheet) * 4 >= sheet.entries().count() * 3
}

/// Gathers games into sides, each with the opponent that the sheet gives it by name or by lane.
fn written_sides(games: Vec<SheetGame>, empty_cells: Vec<SheetGame>) -> Vec<Written> {
    let mut empty: HashMap<TeamId, Vec<(usize, Entry)>> = HashMap::new();
    for SheetGame { number, entry, .. } in empty_cells {
        if let Some((team, number)) = entry.team_id().cloned().zip(number) {
            empty.entry(team).or_default().push((number, entry));
        }
    }
    let pairs = pairing::pair_as_written(pairing::sides(games));
    let fixtures = pairs.into_iter().map(|(home, away)| Fixture::new(None, home, away));
    let sides: Vec<Side> =
        fixtures.flat_map(|fixture| [fixture.home].into_iter().chain(fixture.away)).collect();
    // If a team has two matches, nothing says which of them an empty cell is in, so it is ignored.
    let mut seen = HashSet::new();
    for side in sides.iter().filter(|side| !seen.insert(side.team.id())) {
        empty.remove(side.team.id());
    }
    let written = |side: Side| {
        let empty_cells = empty.remove(side.team.id()).unwrap_or_default();
        Written { side, empty_cells, is_whole_lineup: true }
    };
    sides.into_iter().map(written).collect()
}
