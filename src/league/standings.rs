//! The teams' points and pins, over a part of the season or all of it.

use std::collections::BTreeMap;

use super::{PartSoFar, Season, Span};
use crate::series::{Note, Team, Totals};

#[derive(Clone, Debug, PartialEq)]
pub struct TeamRecord {
    pub team: Team,
    pub won: f64,
    pub lost: f64,
    /// The lost points that no opponent won (USBC rule 110c).
    pub unearned: f64,
    pub games: usize,
    pub totals: Totals,
    /// Another team has won as many points. Pins decide only the order that they are listed in.
    pub is_tied: bool,
    /// The league was taken over without this team's pins with handicap, so its total of those is
    /// only good for ordering teams.
    pub lacks_handicap_pins: bool,
}

/// Points that the league gives a team by hand, or takes from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Adjustment {
    pub team: Team,
    pub week: usize,
    pub points: f64,
    pub reason: Note,
}

pub fn of(season: &Season, span: Span) -> Vec<TeamRecord> {
    through(season, season.latest_week(), span)
}

/// The standings after `last_week`, sorted by points won and then by pins with handicap.
pub fn through(season: &Season, last_week: usize, span: Span) -> Vec<TeamRecord> {
    let league = &season.league;
    let counts = |week: usize| week <= last_week && span.includes(league.parts.containing(week));
    let mut records: BTreeMap<_, _> = league
        .teams()
        .into_iter()
        .map(|team| (team.id(), record_so_far(season, team, span)))
        .collect();
    let outcomes = season.outcomes().iter().filter(|outcome| counts(season.week_of(outcome.date)));
    for night in outcomes.flat_map(|outcome| &outcome.teams) {
        let record =
            records.entry(night.team.id()).or_insert_with(|| TeamRecord::blank(&night.team));
        record.won += night.won;
        record.lost += night.lost;
        record.unearned += night.unearned;
        record.games += night.games.len();
        record.totals = record.totals + night.totals();
    }
    for adjustment in league.adjustments.iter().filter(|adjustment| counts(adjustment.week)) {
        records.entry(adjustment.team.id()).and_modify(|record| record.won += adjustment.points);
    }
    let mut records: Vec<TeamRecord> = records.into_values().collect();
    // Points such as tenths do not add up exactly, so they are compared in thousandths.
    let points = |record: &TeamRecord| (record.won * 1000.0).round() as i64;
    records.sort_by_key(|record| std::cmp::Reverse((points(record), record.totals.with_handicap)));
    for level in records.chunk_by_mut(|above, below| points(above) == points(below)) {
        let is_tied = level.len() > 1;
        for record in level {
            record.is_tied = is_tied && record.games > 0;
        }
    }
    records
}

/// Each part whose last week has been bowled, with the team that leads it, or those that tie.
pub fn winners_of_parts(season: &Season) -> Vec<(usize, Vec<Team>)> {
    let parts = &season.league.parts;
    let last_of_season = season.league.schedule.weeks.last().map(|week| week.number);
    let has_ended = |&part: &usize| {
        let last_week = parts.last_week_of(part).or(last_of_season);
        parts.count() > 1 && last_week.is_some_and(|last| last <= season.latest_week())
    };
    let winners = |part| {
        let standings = of(season, Span::Part(part));
        let best = standings.first().map(|record| record.won).filter(|&won| won > 0.0)?;
        let level = standings.into_iter().take_while(|record| (record.won - best).abs() < 0.0005);
        Some((part, level.map(|record| record.team).collect()))
    };
    (1..=parts.count()).filter(has_ended).filter_map(winners).collect()
}

fn record_so_far(season: &Season, team: &Team, span: Span) -> TeamRecord {
    let mut record = TeamRecord::blank(team);
    let Some(so_far) = season.league.teams_so_far.get(team.id()) else { return record };
    let earlier = so_far.earlier.iter().map(|(&part, &figures)| (part, figures));
    for (part, figures) in earlier.chain([(season.league.part_so_far(), so_far.latest)]) {
        let PartSoFar { won, lost, games, pins, with_handicap } = figures;
        if span.includes(part) {
            record.lacks_handicap_pins |= pins > 0 && with_handicap.is_none();
            record.won += won;
            record.lost += lost;
            record.games += games.map_or_else(|| games_so_far(season, team, part), usize::from);
            record.totals = record.totals
                + Totals { scratch: pins, with_handicap: with_handicap.unwrap_or(pins) };
        }
    }
    record
}

/// How many games the team had bowled in this part when the league was taken over. A make-up that
/// was still owed then is not counted.
fn games_so_far(season: &Season, team: &Team, part: usize) -> usize {
    let league = &season.league;
    let weeks = league.schedule.weeks.iter().filter(|week| week.number <= league.weeks_bowled);
    let owed = weeks.filter(|week| league.parts.containing(week.number) == part).filter(|week| {
        week.bookings.iter().any(|booking| booking.is_postponed && booking.teams().contains(&team))
    });
    let owed: usize =
        owed.filter_map(|week| league.rules_in(week.number).games).map(super::Count::get).sum();
    league.games_so_far(part).saturating_sub(owed)
}

impl TeamRecord {
    fn blank(team: &Team) -> Self {
        let (team, totals) = (team.clone(), Totals::default());
        Self {
            team,
            won: 0.0,
            lost: 0.0,
            unearned: 0.0,
            games: 0,
            totals,
            is_tied: false,
            lacks_handicap_pins: false,
        }
    }
}
