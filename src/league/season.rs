//! Everything that follows from a league's games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;

use super::averages::{Averages, Bowler};
use super::points::Counting;
use super::{Fixture, League, MatchResult, Results, Schedule};
use crate::series::{Aliases, Entry, Name, Score, Series, Team, Totals};

#[derive(Debug)]
pub struct Season {
    pub league: League,
    pub(super) calendar: Schedule,
    /// Oldest first, with every average and blind filled in.
    pub(super) fixtures: Vec<Fixture>,
    /// One for each fixture.
    pub outcomes: Vec<MatchResult>,
    /// The names of the saved files that cannot be read.
    pub unread: Vec<String>,
    /// The entering averages that saved games used, and that the league's file no longer has.
    pub lost_averages: Vec<(Name, Score)>,
    averages: Averages,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TeamRecord {
    pub team: Team,
    pub won: f64,
    pub lost: f64,
    pub games: usize,
    pub totals: Totals,
}

impl Season {
    pub fn of(results: Results) -> Self {
        let Results { league, calendar, mut fixtures, unread } = results;
        let (rules, averages) = (league.rules, Averages::of(&league, &fixtures));
        let lost_averages = averages.lost_entering_averages(&fixtures);
        for fixture in &mut fixtures {
            let date = fixture.date;
            for entry in fixture.entries_mut() {
                *entry = averages.applied_to(entry, entry.starter(), date, &[]);
            }
        }
        let outcomes = fixtures
            .iter()
            .map(|fixture| MatchResult::of(fixture, &rules, Counting::Settled))
            .collect();
        Self { league, calendar, fixtures, outcomes, unread, lost_averages, averages }
    }

    /// By points won, and then by pins with handicap.
    pub fn standings(&self) -> Vec<TeamRecord> {
        self.standings_before(Date::MAX)
    }

    pub(super) fn standings_before(&self, night: Date) -> Vec<TeamRecord> {
        let outcomes = self.outcomes.iter().filter(|outcome| outcome.date < Some(night));
        let blank = |team: &Team| TeamRecord {
            team: team.clone(),
            won: 0.0,
            lost: 0.0,
            games: 0,
            totals: Totals::default(),
        };
        let mut records: BTreeMap<_, _> =
            self.league.teams().into_iter().map(|team| (team.id(), blank(team))).collect();
        for night in outcomes.flat_map(|outcome| &outcome.teams) {
            let record = records.entry(night.team.id()).or_insert_with(|| blank(&night.team));
            record.won += night.won;
            record.lost += night.lost;
            record.games += night.games.len();
            record.totals = record.totals + night.totals();
        }
        let mut records: Vec<TeamRecord> = records.into_values().collect();
        records.sort_by(|left, right| {
            right
                .won
                .total_cmp(&left.won)
                .then(right.totals.with_handicap.cmp(&left.totals.with_handicap))
        });
        records
    }

    /// The teams that have games or are in the schedule, but are not in the league's file.
    pub fn lost_teams(&self) -> Vec<&Team> {
        if self.league.members.is_empty() {
            return Vec::new();
        }
        let mut known: HashSet<_> = self.league.teams().into_iter().map(Team::id).collect();
        let named = self.fixtures.iter().flat_map(Fixture::sides).map(|side| &side.team);
        named.chain(self.league.schedule.teams()).filter(|team| known.insert(team.id())).collect()
    }

    /// Those on the roster and those who have bowled, team by team, with the average that their
    /// next night will use.
    pub fn bowlers(&self) -> Vec<(&Bowler, Option<Score>)> {
        let mut bowlers: Vec<&Bowler> =
            self.averages.bowlers().filter(|bowler| bowler.is_on_sheet()).collect();
        bowlers.sort_by_cached_key(|bowler| {
            (
                bowler.has_left,
                bowler.team.is_none(),
                bowler.team.as_ref().map(Team::id),
                bowler.listed_at.unwrap_or(usize::MAX),
                Reverse(bowler.average().map(Score::get)),
            )
        });
        let next = self.week_after(self.night()).map_or(Date::MAX, |week| week.date);
        bowlers
            .into_iter()
            .map(|bowler| (bowler, self.averages.before(bowler, Some(next))))
            .collect()
    }

    /// A sheet may give handicaps outright, whatever the percent.
    pub fn is_scratch(&self) -> bool {
        let mut teams = self.outcomes.iter().flat_map(|outcome| &outcome.teams);
        self.league.rules.handicap.percent.get() == 0
            && teams.all(|team| team.totals().scratch == team.totals().with_handicap)
    }

    /// Each match that the bowler was in, with their games. None is empty.
    pub fn nights_of<'a>(
        &'a self,
        name: &'a Name,
    ) -> impl Iterator<Item = (Option<Date>, Vec<&'a Entry>)> {
        self.fixtures.iter().flat_map(move |fixture| {
            fixture.sides().filter_map(move |side| {
                let games: Vec<&Entry> =
                    side.entries().filter(|entry| entry.is_named(name)).collect();
                (!games.is_empty()).then_some((fixture.date, games))
            })
        })
    }

    /// The entry as it counts in this series.
    pub fn with_average(&self, entry: &Entry, series: &Series) -> Entry {
        self.averages.applied_to(entry, entry.starter(), self.calendar.night_of(series), &[])
    }

    /// Gives one of the season's own series the averages and blinds that its night uses.
    pub fn bring_up_to_date(&self, series: &mut Series, aliases: &Aliases) {
        self.averages.apply(series, |entry, series| {
            let name = entry.starter().map(|name| aliases.resolve(name));
            self.averages.applied_to(entry, name, self.calendar.night_of(series), &[])
        });
    }
}
