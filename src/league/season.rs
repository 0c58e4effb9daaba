//! Everything that follows from a league's games.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use bowling::Rules;
use jiff::civil::Date;

use super::averages::{Averages, Bowler};
use super::fixtures::Fixture;
use super::points::Counting;
use super::{Count, League, Line, Outcome, line};
use crate::series::{BowlerId, Entry, Name, Round, Score, Series, Team, Totals, fold};

#[derive(Debug)]
pub struct Season {
    pub league: League,
    /// Oldest first, with every average and blind filled in.
    pub(super) fixtures: Vec<Fixture>,
    /// One for each fixture.
    pub outcomes: Vec<Outcome>,
    pub(super) averages: Averages,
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
    pub fn of(league: League, lines: impl IntoIterator<Item = Line>) -> Self {
        let rules = league.rules;
        let mut fixtures = Fixture::all(lines, rules.games.map(Count::get));
        let averages = Averages::of(&league, &fixtures);
        for fixture in &mut fixtures {
            let date = fixture.date;
            for entry in
                fixture.outings_mut().flat_map(|outing| outing.games.values_mut().flatten())
            {
                let bowler = entry.name().and_then(|name| averages.bowler(name, entry.team()));
                line::derive(
                    entry,
                    bowler.and_then(|bowler| averages.on(bowler, date)),
                    rules.handicap,
                    rules.vacancy,
                );
            }
        }
        let outcomes = fixtures
            .iter()
            .map(|fixture| Outcome::of(fixture, &rules, Counting::Settled))
            .collect();
        Self { league, fixtures, outcomes, averages }
    }

    /// The dates that were bowled on, oldest first.
    pub fn nights(&self) -> Vec<Option<Date>> {
        let mut nights: Vec<_> = self.outcomes.iter().map(|outcome| outcome.date).collect();
        nights.dedup();
        nights
    }

    /// By points won, and then by pins with handicap.
    pub fn standings(&self) -> Vec<TeamRecord> {
        let blank = |team: &Team| TeamRecord {
            team: team.clone(),
            won: 0.0,
            lost: 0.0,
            games: 0,
            totals: Totals::default(),
        };
        let mut records: BTreeMap<_, _> =
            self.league.teams().into_iter().map(|team| (team.id(), blank(team))).collect();
        for night in self.outcomes.iter().flat_map(|outcome| &outcome.teams) {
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

    /// Those on the roster and those who have bowled, team by team, with the average that their
    /// next night will use.
    pub fn bowlers(&self) -> Vec<(&Bowler, Option<Score>)> {
        let on_roster = |bowler: &Bowler| {
            self.league.members.iter().position(|member| member.name == bowler.name)
        };
        let mut bowlers: Vec<&Bowler> = self
            .averages
            .bowlers()
            .filter(|bowler| bowler.average().is_some() || on_roster(bowler).is_some())
            .collect();
        bowlers.sort_by_cached_key(|bowler| {
            (
                bowler.team.is_none(),
                bowler.team.as_ref().map(Team::id),
                on_roster(bowler).unwrap_or(usize::MAX),
                Reverse(bowler.average().map(Score::get)),
            )
        });
        bowlers
            .into_iter()
            .map(|bowler| (bowler, self.averages.before(bowler, Some(Date::MAX))))
            .collect()
    }

    /// Each match that the bowler was in, with their games. None is empty.
    pub fn nights_of<'a>(
        &'a self,
        name: &'a Name,
    ) -> impl Iterator<Item = (Option<Date>, Vec<&'a Entry>)> {
        let outings = self
            .fixtures
            .iter()
            .flat_map(|fixture| fixture.outings().map(|outing| (fixture.date, outing)));
        let nights = outings.map(|(date, outing)| {
            (
                date,
                outing
                    .games
                    .values()
                    .flatten()
                    .filter(|entry| entry.is_named(name))
                    .collect::<Vec<_>>(),
            )
        });
        nights.filter(|(_, games)| !games.is_empty())
    }

    /// A series for each match that has one of these teams on one of these dates.
    pub fn series_of(&self, is_wanted: impl Fn(Option<Date>, &Team) -> bool) -> Vec<Series> {
        let wanted = self.fixtures.iter().filter(|fixture| {
            fixture.outings().any(|outing| is_wanted(fixture.date, &outing.team))
        });
        wanted.filter_map(|fixture| self.as_series(fixture)).collect()
    }

    fn as_series(&self, fixture: &Fixture) -> Option<Series> {
        let mut ids = BTreeMap::new();
        let mut games: BTreeMap<usize, Vec<Entry>> = BTreeMap::new();
        for outing in fixture.outings() {
            for (number, lineup) in outing.lineups() {
                for entry in lineup.into_iter().flatten() {
                    let next = BowlerId(ids.len() as u32 + 1);
                    let game = games.entry(number).or_default();
                    let namesakes = game
                        .iter()
                        .filter(|other| {
                            other.is_teammate_of(entry)
                                && fold(other.label()) == fold(entry.label())
                        })
                        .count();
                    let id = *ids
                        .entry((outing.team.id(), fold(entry.label()), namesakes))
                        .or_insert(next);
                    game.push(entry.clone().with_id(id));
                }
            }
        }
        let numbers: Vec<usize> = games.keys().copied().collect();
        let round = |entries: Vec<Entry>| {
            let rules =
                entries.iter().find_map(Entry::game).map_or(Rules::Standard, |game| game.rules());
            Round::new(rules, self.league.rules.handicap, entries)
        };
        let mut series = Series::of_rounds(games.into_values().map(round))?;
        series.number_games(numbers);
        series.date = fixture.date.map(Into::into);
        series.title = Some(self.league.name.clone());
        series.set_league(&self.league.id);
        Some(series)
    }
}
