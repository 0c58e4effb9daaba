//! The points of one match.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::iter::Sum;

use jiff::civil::Date;

use super::side::Lineups;
use super::{BakerPoints, Count, Fixture, LeagueRules, Side, Unopposed};
use crate::series::{Crew, Entry, Opponent, Score, Team, Totals, totals_so_far};

#[derive(Clone, Debug)]
pub struct MatchResult {
    /// `date` is the night that the match counts for. `day` is the last day that any of it was
    /// bowled.
    pub date: Option<Date>,
    pub day: Option<Date>,
    /// Both teams, or just one if it had no opponent.
    pub teams: Vec<TeamNight>,
    /// The opponent whose scores are still to come. The match has no points until they do.
    pub awaits: Option<Opponent>,
}

#[derive(Clone, Debug)]
pub struct TeamNight {
    pub team: Team,
    /// The team's totals in each game that counts so far. A forfeited game is `None`.
    pub games: Vec<Option<Totals>>,
    pub won: f64,
    pub lost: f64,
    /// The lost points that the team failed to earn, and that nobody else won.
    pub unearned: f64,
    /// These three are the most positions in any one game that were blind, vacant and filled.
    pub blinds: usize,
    pub vacancies: usize,
    pub bowlers: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    /// Only finished games count, and the series counts once every game is finished.
    Settled,
    /// Every game counts, as if the night ended now.
    AsItStands,
}

/// What one position in the lineup, or a whole team, did in a game or over the series.
#[derive(Clone, Copy, Default)]
struct Effort {
    totals: Totals,
    /// The scratch score that is needed to earn the points when there is no opponent.
    target: u32,
    is_there: bool,
    /// False if the game was forfeited or not bowled.
    counts: bool,
}

/// A team's game or series: the team's effort, and each position's. A shared game has no positions.
#[derive(Clone)]
struct Lineup {
    team: Effort,
    places: Vec<Effort>,
}

/// A team's lineup in each game of a match.
type Card = Vec<Lineup>;

/// What becomes of the points for one contest.
#[derive(Clone, Copy)]
enum Share {
    /// This fraction of the points is won, and the rest is lost.
    Won(f64),
    Unearned,
    NotAtStake,
}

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
        let team_size = lineups
            .iter()
            .flat_map(Lineups::values)
            .map(Vec::len)
            .chain(rules.team_size.map(Count::get))
            .max()
            .unwrap_or(0);

        let is_waiting = fixture.away.is_none() && fixture.home.opponent != Opponent::Bye;
        let cards: Vec<Card> =
            lineups.iter().map(|lineups| card(lineups, &numbers, team_size, rules)).collect();
        let night = |(index, side): (usize, &Side)| {
            let games = cards[index]
                .iter()
                .map(|game| game.team.counts.then_some(game.team.totals))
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
                unearned: 0.0,
                blinds: most(&|game| game.iter().filter(is_blind).count()),
                vacancies: most(&|game| {
                    if game.iter().any(Entry::is_shared) { 0 } else { team_size - game.len() }
                }),
                bowlers: most(&<[Entry]>::len),
            };
            if !is_waiting {
                night.contest(&cards[index], cards.get(1 - index), is_whole, rules);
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

    fn contest(&mut self, ours: &Card, theirs: Option<&Card>, is_whole: bool, rules: &LeagueRules) {
        let is_pooled = |game: &usize| {
            rules.baker_points == BakerPoints::Total && ours[*game].places.is_empty()
        };
        let (pooled, single): (Vec<usize>, Vec<usize>) = (0..ours.len()).partition(is_pooled);
        let worth = [rules.points.team_game, rules.points.match_game];
        for game in single {
            self.award(&ours[game], theirs.map(|card| &card[game]), worth, rules);
        }
        if is_whole && !pooled.is_empty() {
            let total = |card: &Card| {
                Lineup::over(&pooled.iter().map(|&game| card[game].clone()).collect())
            };
            self.award(&total(ours), theirs.map(total).as_ref(), worth, rules);
        }
        if is_whole && !ours.is_empty() {
            let worth = [rules.points.team_series, rules.points.match_series];
            self.award(&Lineup::over(ours), theirs.map(Lineup::over).as_ref(), worth, rules);
        }
    }

    /// Awards the points for the team's total, and then for each position in the lineup.
    fn award(
        &mut self,
        ours: &Lineup,
        theirs: Option<&Lineup>,
        [for_team, for_position]: [f64; 2],
        rules: &LeagueRules,
    ) {
        let team_share = match theirs {
            _ if !ours.team.is_there => Share::Won(0.0),
            None => ours.team.unopposed(rules.bye),
            Some(theirs) => ours.team.against(theirs.team, rules),
        };
        self.take(team_share, for_team);
        let opponents = theirs.map(|theirs| theirs.opposite(ours));
        for (position, effort) in ours.places.iter().enumerate() {
            let share = match opponents
                .as_ref()
                .map(|opponents| opponents.get(position).copied().unwrap_or_default())
            {
                _ if !ours.team.is_there => Share::Won(0.0),
                None => effort.unopposed(rules.bye),
                Some(_) if theirs.is_some_and(|theirs| !theirs.team.is_there) => {
                    effort.unopposed(rules.forfeit)
                }
                // Neither bowler is there, so the points go with the game (USBC rule 100k).
                Some(opponent) if !effort.is_there && !opponent.is_there => team_share,
                Some(opponent) => effort.against(opponent, rules),
            };
            self.take(share, for_position);
        }
    }

    fn take(&mut self, share: Share, worth: f64) {
        match share {
            Share::Won(fraction) => {
                self.won += fraction * worth;
                self.lost += (1.0 - fraction) * worth;
            }
            Share::Unearned => {
                self.lost += worth;
                self.unearned += worth;
            }
            Share::NotAtStake => {}
        }
    }
}

impl Lineup {
    fn of(places: Vec<Effort>, rules: &LeagueRules) -> Self {
        let mut counting = places.clone();
        rules
            .handicap
            .keep_counting(&mut counting, |effort| (effort.is_there, effort.totals.with_handicap));
        Self { team: counting.into_iter().sum(), places }
    }

    /// Adds games up into a series. There must be at least one game.
    fn over(games: &Card) -> Self {
        let effort_at =
            |position| games.iter().filter_map(|game| game.places.get(position).copied()).sum();
        let places = games.iter().map(|game| game.places.len()).max().unwrap_or(0);
        Self {
            team: games.iter().map(|game| game.team).sum(),
            places: (0..places).map(effort_at).collect(),
        }
    }

    /// The opponent from this lineup for each position in `other`. If both teams have the same
    /// number absent, the bowlers who are present meet in lineup order (USBC rule 100k). Otherwise
    /// each bowler meets the one in the same position.
    fn opposite(&self, other: &Self) -> Vec<Effort> {
        let (present, absent): (Vec<Effort>, Vec<Effort>) =
            self.places.iter().partition(|effort| effort.is_there);
        if present.len() != other.places.iter().filter(|effort| effort.is_there).count() {
            return self.places.clone();
        }
        let (mut present, mut absent) = (present.into_iter(), absent.into_iter());
        let opponent =
            |effort: &Effort| if effort.is_there { present.next() } else { absent.next() };
        other.places.iter().filter_map(opponent).collect()
    }
}

impl Effort {
    /// This effort's share of the points against `opponent`. An absent bowler wins nothing, and
    /// their opponent is judged by the league's forfeit rule.
    fn against(self, opponent: Self, rules: &LeagueRules) -> Share {
        match self.totals.with_handicap.cmp(&opponent.totals.with_handicap) {
            _ if !self.is_there => Share::Won(0.0),
            _ if !opponent.is_there => self.unopposed(rules.forfeit),
            Ordering::Greater => Share::Won(1.0),
            Ordering::Equal => Share::Won(0.5),
            Ordering::Less => Share::Won(0.0),
        }
    }

    fn unopposed(self, rule: Unopposed) -> Share {
        match rule {
            Unopposed::Nothing => Share::NotAtStake,
            Unopposed::Win if self.is_there => Share::Won(1.0),
            Unopposed::Earn if self.is_there && self.totals.scratch >= self.target => {
                Share::Won(1.0)
            }
            Unopposed::Win | Unopposed::Earn => Share::Unearned,
        }
    }
}

impl Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        efforts.fold(Self::default(), |sum, effort| Self {
            totals: sum.totals + effort.totals,
            target: sum.target + effort.target,
            is_there: sum.is_there || effort.is_there,
            counts: sum.counts || effort.counts,
        })
    }
}

fn card(lineups: &Lineups<'_>, numbers: &[usize], team_size: usize, rules: &LeagueRules) -> Card {
    let vacant = rules.vacancy_entry();
    let game = |number| {
        let Some(lineup) = lineups.get(number) else { return vec![Effort::default(); team_size] };
        let lineup: Vec<&Entry> = (0..team_size)
            .map(|position| lineup.get(position).copied().flatten().unwrap_or(&vacant))
            .collect();
        let effort = |(entry, with_handicap): (&&Entry, u32)| Effort {
            totals: Totals { scratch: entry.score().into(), with_handicap },
            target: target(entry.average()),
            is_there: is_there(entry),
            counts: true,
        };
        let efforts = lineup.iter().zip(totals_so_far(&lineup, rules.handicap)).map(effort);
        if is_forfeited(&lineup, rules) {
            efforts.map(|effort| Effort { target: effort.target, ..Effort::default() }).collect()
        } else {
            efforts.collect()
        }
    };
    let shared_game = |number: &usize| match lineups.get(number).map(Vec::as_slice) {
        Some([Some(entry)]) if entry.is_shared() => Some(Effort {
            totals: entry.totals(rules.handicap),
            target: target(entry.crew().and_then(Crew::average)),
            is_there: is_there(entry),
            counts: true,
        }),
        None => rules.rotation_in(*number).map(|_| Effort::default()),
        _ => None,
    };
    let lineup = |number| match shared_game(number) {
        Some(team) => Lineup { team, places: Vec::new() },
        None => Lineup::of(game(number), rules),
    };
    numbers.iter().map(lineup).collect()
}

fn target(average: Option<Score>) -> u32 {
    average.map_or(0, |average| u32::from(average.get()).saturating_sub(Unopposed::ALLOWANCE))
}

fn is_forfeited(lineup: &[&Entry], rules: &LeagueRules) -> bool {
    lineup.iter().filter(|entry| is_there(entry)).count() < rules.legal_lineup.get()
}

/// Someone who is yet to bowl their first ball counts as there.
fn is_there(entry: &Entry) -> bool {
    entry.has_bowled() || entry.next_ball().is_some()
}
