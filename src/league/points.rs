//! The points of one match.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::iter::Sum;

use jiff::civil::Date;

use super::side::Lineups;
use super::{Count, Fixture, LeagueRules, Side, Unopposed};
use crate::series::{Entry, Opponent, Team, Totals, totals_so_far};

#[derive(Clone, Debug)]
pub struct MatchResult {
    /// The night that it counts for, and the last day on which any of it was bowled.
    pub date: Option<Date>,
    pub day: Option<Date>,
    /// Two, or one that had no opponent.
    pub teams: Vec<TeamNight>,
    /// A team alone that did not have a bye is waiting for this one's scores, and has no points yet.
    pub awaits: Option<Opponent>,
}

#[derive(Clone, Debug)]
pub struct TeamNight {
    pub team: Team,
    /// Of the games that count so far. One that was forfeited has no pins.
    pub games: Vec<Option<Totals>>,
    pub won: f64,
    pub lost: f64,
    /// The most places in any one game that were blind, that were vacant, and that were filled.
    pub blinds: usize,
    pub vacancies: usize,
    pub bowlers: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// Finished games, and the series once all are.
    Settled,
    /// As if the night ended now.
    AsItStands,
}

/// What one place, or a whole team, did in a game or over the series.
#[derive(Clone, Copy, Default)]
struct Effort {
    totals: Totals,
    /// The scratch score that earns points against nobody.
    target: u32,
    has_bowled: bool,
    /// It is in a game that was not forfeited.
    counts: bool,
}

/// For each game, each place's effort.
type Card = Vec<Vec<Effort>>;

impl MatchResult {
    pub(super) fn of(fixture: &Fixture, rules: &LeagueRules, counting: Counting) -> Self {
        let is_finished = |number: &usize| {
            let games = fixture.sides().filter_map(|side| side.games.get(number));
            games.flatten().all(|entry| entry.next_ball().is_none())
        };
        let begun: BTreeSet<usize> =
            fixture.sides().flat_map(|side| side.games.keys().copied()).collect();
        let numbers: Vec<usize> = begun
            .iter()
            .copied()
            .filter(|number| counting == Counting::AsItStands || is_finished(number))
            .collect();
        let is_whole = counting == Counting::AsItStands
            || numbers.len() >= rules.games.map_or(begun.len(), Count::get);
        let lineups: Vec<Lineups<'_>> = fixture.sides().map(Side::lineups).collect();
        let places = lineups
            .iter()
            .flat_map(Lineups::values)
            .map(Vec::len)
            .chain(rules.team_size.map(Count::get))
            .max()
            .unwrap_or(0);

        let is_waiting = fixture.away.is_none() && fixture.home.opponent != Opponent::Bye;
        let cards: Vec<Card> =
            lineups.iter().map(|lineups| card(lineups, &numbers, places, rules)).collect();
        let night = |(place, side): (usize, &Side)| {
            let games = cards[place]
                .iter()
                .map(|game| game.iter().copied().sum::<Effort>())
                .map(|team| team.counts.then_some(team.totals))
                .collect();
            let most = |count: &dyn Fn(&[Entry]) -> usize| {
                side.games.values().map(|game| count(game)).max().unwrap_or(0)
            };
            let is_blind = |entry: &&Entry| entry.is_blind() || entry.blind_frames().is_some();
            let mut night = TeamNight {
                team: side.team.clone(),
                games,
                won: 0.0,
                lost: 0.0,
                blinds: most(&|game| game.iter().filter(is_blind).count()),
                vacancies: most(&|game| places - game.len()),
                bowlers: most(&<[Entry]>::len),
            };
            if !is_waiting {
                night.contest(&cards[place], cards.get(1 - place), is_whole, rules);
            }
            night
        };
        Self {
            date: fixture.date,
            day: fixture.sides().filter_map(|side| side.day).max(),
            teams: fixture.sides().enumerate().map(night).collect(),
            awaits: is_waiting.then(|| fixture.home.opponent.clone()),
        }
    }
}

impl TeamNight {
    pub fn totals(&self) -> Totals {
        self.games.iter().flatten().fold(Totals::default(), |sum, &game| sum + game)
    }

    fn contest(&mut self, own: &Card, theirs: Option<&Card>, is_whole: bool, rules: &LeagueRules) {
        for (game, lineup) in own.iter().enumerate() {
            let worth = [rules.points.team_game, rules.points.match_game];
            self.award(lineup, theirs.map(|card| &card[game][..]), worth, rules);
        }
        if is_whole && !own.is_empty() {
            let series = |card: &Card| -> Vec<Effort> {
                (0..card[0].len()).map(|place| card.iter().map(|game| game[place]).sum()).collect()
            };
            let worth = [rules.points.team_series, rules.points.match_series];
            self.award(&series(own), theirs.map(series).as_deref(), worth, rules);
        }
    }

    /// For the team's total, and then for each place's.
    fn award(
        &mut self,
        own: &[Effort],
        theirs: Option<&[Effort]>,
        [for_team, for_place]: [f64; 2],
        rules: &LeagueRules,
    ) {
        let with_team = |lineup: &[Effort]| [&[lineup.iter().copied().sum()], lineup].concat();
        let (own, theirs): (Vec<Effort>, _) = (with_team(own), theirs.map(with_team));
        for (index, effort) in own.iter().enumerate() {
            let share = match &theirs {
                _ if !own[0].has_bowled => Some(0.0),
                None => effort.unopposed(rules.bye),
                Some(theirs) if !theirs[0].has_bowled => effort.unopposed(rules.forfeit),
                Some(theirs) => Some(
                    match effort.totals.with_handicap.cmp(&theirs[index].totals.with_handicap) {
                        Ordering::Greater => 1.0,
                        Ordering::Equal => 0.5,
                        Ordering::Less => 0.0,
                    },
                ),
            };
            let worth = if index == 0 { for_team } else { for_place };
            self.won += share.map_or(0.0, |share| share * worth);
            self.lost += share.map_or(0.0, |share| (1.0 - share) * worth);
        }
    }
}

impl Effort {
    /// Its share of the points, or `None` if there are none to win or lose.
    fn unopposed(self, rule: Unopposed) -> Option<f64> {
        match rule {
            Unopposed::Win => Some(1.0),
            Unopposed::Earn => {
                Some(f64::from(self.has_bowled && self.totals.scratch >= self.target))
            }
            Unopposed::Nothing => None,
        }
    }
}

impl Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        efforts.fold(Self::default(), |sum, effort| Self {
            totals: sum.totals + effort.totals,
            target: sum.target + effort.target,
            has_bowled: sum.has_bowled || effort.has_bowled,
            counts: sum.counts || effort.counts,
        })
    }
}

fn card(lineups: &Lineups<'_>, numbers: &[usize], places: usize, rules: &LeagueRules) -> Card {
    let vacant = rules.vacant_place();
    let game = |number| {
        let Some(lineup) = lineups.get(number) else { return vec![Effort::default(); places] };
        let lineup: Vec<&Entry> = (0..places)
            .map(|place| lineup.get(place).copied().flatten().unwrap_or(&vacant))
            .collect();
        let effort = |(entry, with_handicap): (&&Entry, u32)| Effort {
            totals: Totals { scratch: entry.score().into(), with_handicap },
            target: entry
                .average()
                .map_or(0, |average| u32::from(average.get()).saturating_sub(Unopposed::ALLOWANCE)),
            has_bowled: entry.has_bowled(),
            counts: true,
        };
        let efforts = lineup.iter().zip(totals_so_far(&lineup, rules.handicap)).map(effort);
        if is_forfeited(&lineup, rules) {
            efforts.map(|effort| Effort { target: effort.target, ..Effort::default() }).collect()
        } else {
            efforts.collect()
        }
    };
    numbers.iter().map(game).collect()
}

/// Someone who is yet to bowl their first ball counts as there.
fn is_forfeited(lineup: &[&Entry], rules: &LeagueRules) -> bool {
    let bowling = lineup.iter().filter(|entry| entry.has_bowled() || entry.next_ball().is_some());
    bowling.count() < rules.legal_lineup.get()
}
