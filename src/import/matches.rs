//! Importing a league's sheet: finding the saved match that each team's rows belong to.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::civil::Date;

use super::draft::{Draft, IndexedSeries};
use super::mending::{Mending, Written, games_in_common};
use super::rebuilding::{self, Target};
use super::{Archive, Change, Differences, LeagueSheet, Plan, Saved, Step, joining};
use crate::league::{
    Booking, Fixture, League, NoWeek, Results, Schedule, Season, Side, pairing, progress,
};
use crate::series::{Entry, Occasion, Opponent, Series, Team, TeamId};

pub enum NotImported {
    Undated,
    NoWeek(NoWeek),
    /// The sheet is for one week, and has this team on two days.
    TwoDays(Team),
    /// The sheet would change this match, which is still being bowled.
    InPlay(Series),
    /// One game of this match would be under two kinds of scoring rules.
    MixedRules(Series),
}

pub fn plan(
    archive: &Archive,
    league: &League,
    mut sheet: LeagueSheet,
    differences: Differences,
) -> Result<Plan, NotImported> {
    let league_series = series_where(archive, league, |series| series.league() == Some(&league.id));
    let mut calendar = league.calendar(league_series.iter().map(|(_, series)| series));
    let fixtures =
        Fixture::all_in(league_series.iter().map(|(index, series)| (*index, series)), &calendar);
    let mut saved: BTreeMap<Option<Date>, Vec<Fixture>> = BTreeMap::new();
    for fixture in fixtures {
        saved.entry(fixture.date).or_default().push(fixture);
    }

    let (mut plan, notes) = (Plan::default(), std::mem::take(&mut sheet.notes));
    for (date, mut written) in sheet.by_night(league, &calendar, &saved)? {
        let fixtures = saved.remove(&Some(date)).unwrap_or_default();
        let (given_up, fixtures): (Vec<_>, Vec<_>) = fixtures.into_iter().partition(|fixture| {
            differences == Differences::Keep && is_given_up_for(archive, fixture, &written)
        });
        plan.steps.extend(given_up.iter().flat_map(|fixture| set_aside(archive, fixture)));
        let mut drafts = saved_sides(fixtures);
        let days: HashSet<Option<Date>> = written.iter().map(|sheet| sheet.side.day).collect();
        let open_play = series_where(archive, league, |series| {
            series.is_open_play() && days.contains(&series.day())
        });
        let joined = joining::take_games_of_open_play(archive, &open_play, &mut written, &drafts);
        apply_sheet(&mut drafts, written, differences);
        plan.skipped += joined.discount(&mut drafts);
        pair_position_round(archive, league, &plan, &mut calendar, date);
        let pairs = pair_again(drafts, calendar.bookings_on(Some(date)));
        rebuilding::add_steps(
            archive,
            &Target { league, calendar: &calendar, date },
            pairs,
            &mut plan,
        )?;
    }
    for Step { series, .. } in &mut plan.steps {
        let note = series
            .entries()
            .filter_map(Entry::team_id)
            .find_map(|team| notes.get(&(series.day(), team.clone())));
        if note.is_some() && (series.note.is_none() || differences == Differences::Replace) {
            series.note = note.cloned();
        }
    }
    fill_in_averages(archive, league, &mut plan);
    Ok(plan)
}

fn series_where(
    archive: &Archive,
    league: &League,
    is_wanted: impl Fn(&Series) -> bool,
) -> IndexedSeries {
    let wanted = archive.saved.iter().filter(|(_, saved)| is_wanted(&saved.series));
    wanted.map(|(&index, saved)| (index, respelled(&saved.series, league))).collect()
}

/// Pairs a position round from the standings after the earlier weeks, which may be in this
/// sheet.
fn pair_position_round(
    archive: &Archive,
    league: &League,
    plan: &Plan,
    calendar: &mut Schedule,
    date: Date,
) {
    let week = calendar.weeks.iter_mut().find(|week| week.date == date);
    if let Some(week) = week.filter(|week| week.is_position_round()) {
        week.bookings = progress::bookings(&season_after(archive, league, plan), week);
    }
}

/// Whether the match's card was abandoned in its first game, and the sheet has the games
/// instead.
fn is_given_up_for(archive: &Archive, fixture: &Fixture, written: &[Written]) -> bool {
    let is_in_sheet = |saved: &Side| {
        written.iter().any(|sheet| {
            sheet.side.team.id() == saved.team.id()
                && !saved.is_other_match_than(&sheet.side)
                && saved.games.keys().all(|number| sheet.side.games.contains_key(number))
        })
    };
    let is_left_card = |index: &usize| {
        let Saved { series, is_in_play } = &archive.saved[index];
        !is_in_play
            && !series.entries().any(Entry::counts_for_bowler)
            && !series.rounds()[0].is_over()
    };
    fixture.sides().all(|side| is_in_sheet(side) && side.sources.iter().all(is_left_card))
}

/// Turns an abandoned match into open play, which keeps its balls but takes it out of the
/// league.
fn set_aside(archive: &Archive, fixture: &Fixture) -> Vec<Step> {
    let indexes: BTreeSet<usize> = fixture.sides().flat_map(|side| side.sources.clone()).collect();
    let step = |index| {
        let mut series = archive.saved[&index].series.clone();
        series.set_occasion(Occasion::OpenPlay);
        Step { changes: vec![Change::SetAside], ..Step::new(Some(index), series) }
    };
    indexes.into_iter().map(step).collect()
}

fn season_after(archive: &Archive, league: &League, plan: &Plan) -> Season {
    let changed: HashSet<usize> = plan.steps.iter().filter_map(|step| step.series_index).collect();
    let unchanged = archive.saved.iter().filter(|(index, _)| !changed.contains(index));
    let written = plan.steps.iter().filter(|step| !step.is_removed).map(|step| &step.series);
    let all = unchanged.map(|(_, saved)| &saved.series).chain(written);
    let league_series: Vec<Series> = all
        .filter(|series| series.league() == Some(&league.id))
        .map(|series| respelled(series, league))
        .collect();
    Season::of(Results::of_series(league.clone(), &league_series, Vec::new()))
}

/// The import's report gives each blind as the league now works it out.
fn fill_in_averages(archive: &Archive, league: &League, plan: &mut Plan) {
    let season = season_after(archive, league, plan);
    for step in plan.steps.iter_mut().filter(|step| step.series.league() == Some(&league.id)) {
        season.bring_up_to_date(&mut step.series);
        for change in &mut step.changes {
            if let Change::Replaced { new, .. } = change {
                **new = season.with_average(new, &step.series);
            }
        }
    }
}

fn respelled(series: &Series, league: &League) -> Series {
    let mut series = series.clone();
    league.identify_all_in(&mut series);
    series
}

fn saved_sides(fixtures: Vec<Fixture>) -> Vec<Draft> {
    let mut drafts = Vec::new();
    for (index, Fixture { home, away, .. }) in fixtures.into_iter().enumerate() {
        let had_opponents_scores = away.is_some();
        let draft =
            |side| Draft { saved_in: Some(index), had_opponents_scores, ..Draft::new(side) };
        drafts.extend([home].into_iter().chain(away).map(draft));
    }
    drafts
}

fn apply_sheet(drafts: &mut Vec<Draft>, written: Vec<Written>, differences: Differences) {
    let counterparts = counterparts(drafts, &written, differences);
    let sizes = |(sheet, saved): (&Written, &Option<usize>)| {
        (lineup_size(&sheet.side), saved.map_or(0, |index| lineup_size(&drafts[index].side)))
    };
    let sizes: Vec<(usize, usize)> = written.iter().zip(&counterparts).map(sizes).collect();
    let has_a_full_lineup = sizes.iter().any(|(in_sheet, saved)| in_sheet >= saved);
    let saved_teams: HashSet<TeamId> =
        drafts.iter().map(|draft| draft.side.team.id().clone()).collect();

    for ((mut sheet, counterpart), (in_sheet, saved)) in
        written.into_iter().zip(counterparts).zip(sizes)
    {
        let draft = match counterpart {
            Some(index) => &mut drafts[index],
            None => drafts.push_mut(Draft {
                has_other_match: saved_teams.contains(sheet.side.team.id()),
                ..Draft::new(Side::new(sheet.side.team.clone(), sheet.side.day))
            }),
        };
        sheet.is_whole_lineup = has_a_full_lineup || in_sheet * 2 > saved;
        draft.is_partly_written = !sheet.is_whole_lineup && differences == Differences::Replace;
        draft.mending = Mending::of(&mut draft.side, &sheet, differences);
        draft.side.sources.extend(&sheet.side.sources);
        draft.follow_opponent(&sheet.side, differences);
    }
}

/// For each of the sheet's sides, the saved one that is the same team's part in the same match.
fn counterparts(
    drafts: &[Draft],
    written: &[Written],
    differences: Differences,
) -> Vec<Option<usize>> {
    let mut unclaimed: HashMap<&TeamId, Vec<usize>> = HashMap::new();
    for (index, draft) in drafts.iter().enumerate() {
        unclaimed.entry(draft.side.team.id()).or_default().push(index);
    }
    let teams_in_sheet: HashSet<&TeamId> =
        written.iter().map(|sheet| sheet.side.team.id()).collect();
    let is_that_match = |saved: &Draft, sheet: &Side| !saved.side.is_other_match_than(sheet);
    // A side with another opponent is still the same match, corrected, if half of the scores agree
    // or if a sheet that replaces games also covers the old opponent.
    let is_mended_match = |saved: &Draft, sheet: &Side| {
        let has_same_games = sheet.games.keys().any(|number| saved.side.games.contains_key(number));
        let covers_opponent = !saved.had_opponents_scores
            || saved.side.opponent.team().is_some_and(|team| teams_in_sheet.contains(team.id()));
        games_in_common(&saved.side, sheet) * 2 >= sheet.entries().count()
            || (differences == Differences::Replace && has_same_games && covers_opponent)
    };
    let mut found = vec![None; written.len()];
    for fits in [&is_that_match as &dyn Fn(&Draft, &Side) -> bool, &is_mended_match] {
        for (sheet, found) in written.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
            let Some(indexes) = unclaimed.get_mut(sheet.side.team.id()) else { continue };
            let likeness = |&index: &usize| {
                let saved = &drafts[index].side;
                let whole_games = saved.entries().filter(|entry| entry.counts_for_bowler()).count();
                (games_in_common(saved, &sheet.side), whole_games)
            };
            let fitting =
                indexes.iter().copied().filter(|&index| fits(&drafts[index], &sheet.side));
            *found = fitting.rev().max_by_key(likeness);
            indexes.retain(|&index| Some(index) != *found);
        }
    }
    found
}

/// A saved match stays together unless the sheet gives one of its teams another opponent.
fn pair_again(drafts: Vec<Draft>, bookings: &[Booking]) -> Vec<pairing::Pair<Draft>> {
    let broken_up: HashSet<usize> = drafts
        .iter()
        .filter(|draft| draft.has_new_opponent)
        .filter_map(|draft| draft.saved_in)
        .collect();
    let (mut together, mut loose) = (BTreeMap::<usize, Vec<Draft>>::new(), Vec::new());
    for mut draft in drafts {
        match draft.saved_in {
            Some(saved) if draft.had_opponents_scores && !broken_up.contains(&saved) => {
                together.entry(saved).or_default().push(draft);
            }
            _ => {
                if draft.had_opponents_scores && !draft.has_new_opponent {
                    draft.side.opponent = Opponent::Unknown;
                    draft.has_new_opponent = true;
                }
                loose.push(draft);
            }
        }
    }
    let kept = together.into_values().filter_map(|sides| {
        let mut sides = sides.into_iter();
        Some((sides.next()?, sides.next()))
    });
    kept.chain(pairing::pair(loose, bookings)).collect()
}

fn lineup_size(side: &Side) -> usize {
    side.games.values().map(Vec::len).max().unwrap_or(0)
}
