//! Turning a night's sides back into series, one for each match. Only the series that changed are
//! written.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bowling::Rules;
use jiff::civil::Date;

use super::draft::Draft;
use super::mending::{RowKey, row_keys};
use super::same_game::who;
use super::{Archive, Change, Doubt, NotImported, Plan, Step};
use crate::league::pairing::Pair;
use crate::league::{Booking, Fixture, League, Schedule, Side};
use crate::series::{
    BowlerId, Details, Entry, Match, Occasion, Opponent, Person, Round, Series, TeamId, parts,
};

/// The night of a league that the sides count for.
pub struct Target<'a> {
    pub league: &'a League,
    pub calendar: &'a Schedule,
    pub date: Date,
}

/// One match, with what the import has done to its sides.
struct Rebuilt {
    fixture: Fixture,
    has_changed: bool,
    added: usize,
    changes: Vec<Change>,
}

pub fn add_steps(
    archive: &Archive,
    target: &Target<'_>,
    pairs: Vec<Pair<Draft>>,
    plan: &mut Plan,
) -> Result<(), NotImported> {
    let mut all: Vec<Rebuilt> =
        pairs.into_iter().map(|pair| Rebuilt::of(pair, archive, target, plan)).collect();
    let mut unused = spread_changes(&mut all);
    if let Some(saved) =
        unused.iter().map(|index| &archive.saved[index]).find(|saved| saved.is_in_play)
    {
        return Err(NotImported::InPlay(saved.series.clone()));
    }
    for Rebuilt { fixture, added, changes, .. } in
        all.into_iter().filter(|rebuilt| rebuilt.has_changed)
    {
        let index = sources(&fixture).find(|index| unused.remove(index));
        let base = index.map(|index| &archive.saved[&index].series);
        let series = series_of(&fixture, target, base);
        if series.rounds().iter().any(|round| has_mixed_rules(round)) {
            return Err(NotImported::MixedRules(series));
        }
        plan.steps.push(Step { added, changes, ..Step::new(index, series) });
    }
    for index in unused {
        let old = &archive.saved[&index].series;
        plan.steps.push(
            match parts::with_lineups(old, others_on_card(old)).filter(Series::has_begun) {
                Some(mut rest) => {
                    rest.set_occasion(Occasion::OpenPlay);
                    Step::new(Some(index), rest)
                }
                None => Step { is_removed: true, ..Step::new(Some(index), old.clone()) },
            },
        );
    }
    Ok(())
}

impl Rebuilt {
    fn of(
        (mut home, mut away): Pair<Draft>,
        archive: &Archive,
        target: &Target<'_>,
        plan: &mut Plan,
    ) -> Self {
        let is_newly_paired = away.as_ref().is_some_and(|away| away.saved_in != home.saved_in);
        let is_new = home.saved_in.is_none();
        let has_new_opponents =
            home.has_new_opponent || away.as_ref().is_some_and(|away| away.has_new_opponent);
        let mut fixture = Fixture::new(
            Some(target.date),
            home.side.clone(),
            away.as_ref().map(|away| away.side.clone()),
        );
        let (mut added, mut changes) = (0, Vec::new());
        for draft in [&mut home].into_iter().chain(&mut away) {
            plan.skipped += draft.mending.skipped;
            plan.added_beside += draft.mending.added_beside;
            add_doubts(draft, || series_of(&fixture, target, None), plan);
            added += draft.mending.added;
            changes.append(&mut draft.mending.changes);
        }
        if sources(&fixture).any(|index| archive.saved[&index].series.league().is_none()) {
            changes.push(Change::JoinedLeague);
        }
        let booked =
            Booking::opponent_among(target.calendar.bookings_on(fixture.date), &home.side.team);
        if is_new && booked.contradicts(&fixture.home.opponent) {
            plan.doubts.push(Doubt::NotScheduled(series_of(&fixture, target, None)));
        }
        if has_new_opponents {
            changes.push(Change::NewOpponents);
            forget_old_opponents(&mut fixture);
        }
        let has_changed = is_new || is_newly_paired || added > 0 || !changes.is_empty();
        Self { fixture, has_changed, added, changes }
    }
}

fn add_doubts(draft: &mut Draft, series: impl Fn() -> Series, plan: &mut Plan) {
    let team = || draft.side.team.to_string();
    if !draft.mending.differences.is_empty() {
        let differences = std::mem::take(&mut draft.mending.differences);
        plan.doubts.push(Doubt::LeftAsSaved { series: series(), team: team(), differences });
    }
    if draft.has_other_match {
        plan.doubts.push(Doubt::SecondMatch { series: series(), team: team() });
    }
    if draft.is_partly_written {
        plan.doubts.push(Doubt::OnlySomeRows { series: series(), team: team() });
    }
}

/// Marks as changed every match that shares a saved series with a changed one, because a series
/// that loses one side is rebuilt whole. Returns the indexes of the series to rebuild.
fn spread_changes(all: &mut [Rebuilt]) -> BTreeSet<usize> {
    loop {
        let changed = all.iter().filter(|rebuilt| rebuilt.has_changed);
        let indexes: BTreeSet<usize> =
            changed.flat_map(|rebuilt| sources(&rebuilt.fixture)).collect();
        let mut has_spread = false;
        for rebuilt in all.iter_mut().filter(|rebuilt| !rebuilt.has_changed) {
            rebuilt.has_changed = sources(&rebuilt.fixture).any(|index| indexes.contains(&index));
            has_spread |= rebuilt.has_changed;
        }
        if !has_spread {
            return indexes;
        }
    }
}

fn sources(fixture: &Fixture) -> impl Iterator<Item = usize> {
    fixture.sides().flat_map(|side| side.sources.iter().copied())
}

/// Clears each entry's outdated opponent, which our own CSV would otherwise still name.
fn forget_old_opponents(fixture: &mut Fixture) {
    for Side { opponent, games, .. } in [&mut fixture.home].into_iter().chain(&mut fixture.away) {
        for entry in games.values_mut().flatten() {
            let named = Opponent::named(entry.details().opponent.as_ref());
            if named.contradicts(opponent) || !opponent.is_known() {
                let details = Details { opponent: None, ..entry.details().clone() };
                *entry = entry.clone().with_details(details);
            }
        }
    }
}

/// Builds the series for a match. The title, time, pacers and order of balls come from `base`.
fn series_of(
    fixture: &Fixture,
    &Target { league, calendar, date }: &Target<'_>,
    base: Option<&Series>,
) -> Series {
    let mut blank = Series::of_round(Round::new(Rules::Standard, league.rules.handicap, []));
    blank.date = fixture.home.day.map(Into::into);
    let mut base = base.cloned().unwrap_or(blank);
    league.identify_all_in(&mut base);
    let base = &base;
    let mut bowlers = Bowlers::of(base);
    let mut lineups: BTreeMap<usize, Vec<Entry>> = BTreeMap::new();
    for side in fixture.sides() {
        for (&number, lineup) in &side.games {
            let seated = row_keys(lineup).into_iter().zip(lineup);
            let seated = seated
                .map(|(series_index, entry)| bowlers.seat(side.team.id(), series_index, entry));
            lineups.entry(number).or_default().extend(seated);
        }
    }
    for (number, others) in others_on_card(base) {
        lineups.entry(number).and_modify(|lineup| lineup.extend(others));
    }
    let mut series = parts::with_lineups(base, lineups).unwrap_or_else(|| base.clone());
    series.title.get_or_insert_with(|| league.name.clone());
    let Side { team, opponent, .. } = fixture.home.clone();
    let week = league.week_to_record(calendar, date, series.day());
    series.set_occasion(Match { league: league.id.clone(), week, home: team, opponent }.into());
    series
}

/// The entries that are on the card but not in the match, such as pacers, keyed by game number.
fn others_on_card(series: &Series) -> BTreeMap<usize, Vec<Entry>> {
    let is_in_match = |entry: &Entry| match series.league() {
        Some(_) => entry.counts_for_team(),
        None => !entry.is_pacer(),
    };
    let mut lineups = parts::lineups(series);
    for lineup in lineups.values_mut() {
        lineup.retain(|entry| !is_in_match(entry));
    }
    lineups
}

fn has_mixed_rules(round: &Round) -> bool {
    round.entries().filter_map(Entry::game).any(|game| game.rules() != round.rules())
}

/// Gives each bowler one id and one person for the whole match, reusing those of the saved series.
struct Bowlers<'a> {
    unseated: Vec<&'a Entry>,
    seated: HashMap<(TeamId, RowKey), (BowlerId, Option<Person>)>,
    last_id: u32,
}

impl<'a> Bowlers<'a> {
    fn of(base: &'a Series) -> Self {
        let others: BTreeSet<BowlerId> =
            others_on_card(base).values().flatten().map(Entry::id).collect();
        let mut unseated = base.bowlers();
        let last_id = unseated.iter().map(|entry| entry.id().0).max().unwrap_or(0);
        unseated.retain(|entry| !others.contains(&entry.id()));
        Self { unseated, seated: HashMap::new(), last_id }
    }

    fn seat(&mut self, team: &TeamId, series_index: RowKey, entry: &Entry) -> Entry {
        let (id, person) = self.seated.entry((team.clone(), series_index)).or_insert_with(|| {
            let is_same = |saved: &&Entry| {
                saved.team_id().is_none_or(|saved_team| saved_team == team)
                    && who(saved) == who(entry)
            };
            if let Some(saved) =
                self.unseated.iter().position(is_same).map(|index| self.unseated.remove(index))
            {
                return (saved.id(), saved.person().cloned());
            }
            self.last_id = self.last_id.wrapping_add(1);
            (BowlerId(self.last_id), entry.person().cloned())
        });
        entry.clone().with_id(*id).with_person(person.clone())
    }
}
