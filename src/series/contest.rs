//! A match of several games between two sides, and how it stands.

use std::cmp::Ordering;
use std::fmt;
use std::num::NonZero;
use std::sync::Arc;

use super::{BowlerId, Round, Series};
use crate::series::sides;

/// What decides a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// The side that wins most of this many games wins. A tied game is half a win each.
    BestOf { games: NonZero<u8>, pins_break_tie: bool },
    /// The side with the most pins, with handicaps, over this many games wins.
    TotalOf(NonZero<u8>),
}

/// How a match stands after the games that are over.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchScore {
    pub contest: Contest,
    /// The sides are in the order of the latest game's card.
    pub sides: [MatchSide; 2],
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchSide {
    pub name: String,
    pub is_team: bool,
    pub captain: BowlerId,
    /// The side's total, with handicaps, in each game that counts.
    pub games: Vec<u32>,
    pub roll_offs: Vec<u32>,
    /// Wins are counted in halves: two for a win, and one for a tie.
    pub half_wins: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// There are games still to bowl.
    Open,
    /// Every game is bowled, and the tie must be broken.
    Level,
    /// The index of the side that won, and what won it.
    Won(usize, Decider),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    Games,
    Pins,
    RollOff,
}

impl Contest {
    pub fn best_of(games: NonZero<u8>) -> Self {
        Self::BestOf { games, pins_break_tie: false }
    }

    pub fn games(self) -> usize {
        let (Self::BestOf { games, .. } | Self::TotalOf(games)) = self;
        games.get().into()
    }
}

impl fmt::Display for Contest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BestOf { games, .. } => write!(f, "best of {games}"),
            Self::TotalOf(games) if games.get() == 1 => f.write_str("one game"),
            Self::TotalOf(games) => write!(f, "total of {games}"),
        }
    }
}

impl MatchSide {
    pub fn pins(&self) -> u32 {
        self.games.iter().sum()
    }
}

impl MatchScore {
    /// How the match stands now, or `None` unless the series is a match with exactly two sides.
    pub fn of(series: &Series) -> Option<Self> {
        Self::after(series.contest?, series.rounds(), series.current())
    }

    /// How the match stood when this game began.
    pub fn before(series: &Series, game: usize) -> Option<Self> {
        Self::after(series.contest?, &series.rounds()[..game], &series.rounds()[game])
    }

    fn after(contest: Contest, rounds: &[Arc<Round>], latest: &Round) -> Option<Self> {
        let sides = <[_; 2]>::try_from(sides::of(latest)).ok()?.map(|side| MatchSide {
            name: side.name.to_owned(),
            is_team: side.is_team,
            captain: side.captain(),
            games: Vec::new(),
            roll_offs: Vec::new(),
            half_wins: 0,
        });
        let mut score = Self { contest, sides, verdict: Verdict::Open };
        for round in rounds.iter().filter(|round| round.has_begun() && round.is_over()) {
            score.add(round);
        }
        Some(score)
    }

    pub fn games_left(&self) -> usize {
        self.contest.games() - self.sides[0].games.len()
    }

    /// Whether this game is one that the match is waiting for. A game after the match is decided
    /// counts for nothing, and so does a roll-off when there is no tie.
    pub fn awaits(&self, round: &Round) -> bool {
        self.verdict == if round.roll_off().is_some() { Verdict::Level } else { Verdict::Open }
    }

    /// The side that loses the match if it loses the next game, unless both would.
    pub fn must_win(&self) -> Option<&MatchSide> {
        let Contest::BestOf { .. } = self.contest else { return None };
        let could_clinch = |side: &MatchSide| side.half_wins + 2 > self.contest.games();
        match self.sides.each_ref().map(could_clinch) {
            _ if self.verdict != Verdict::Open => None,
            [true, false] => Some(&self.sides[1]),
            [false, true] => Some(&self.sides[0]),
            _ => None,
        }
    }

    fn add(&mut self, round: &Round) {
        let Ok([mut first, mut second]) = <[_; 2]>::try_from(sides::of(round)) else { return };
        // The sides may have swapped on the card. Either name is enough to tell, because a
        // substitute changes the name of a side.
        if first.name == self.sides[1].name || second.name == self.sides[0].name {
            (first, second) = (second, first);
        }
        if !self.awaits(round) {
            return;
        }
        let pins = [first.least(), second.least()];
        for (index, side) in self.sides.iter_mut().enumerate() {
            if round.roll_off().is_some() {
                side.roll_offs.push(pins[index]);
            } else {
                side.games.push(pins[index]);
                side.half_wins += leader(pins).map_or(1, |leader| 2 * usize::from(leader == index));
            }
        }
        self.verdict = match round.roll_off() {
            Some(_) => won(leader(pins), Decider::RollOff),
            None => self.verdict_of_games(),
        };
    }

    fn verdict_of_games(&self) -> Verdict {
        let most_pins = leader(self.sides.each_ref().map(MatchSide::pins));
        let majority = self.sides.iter().position(|side| side.half_wins > self.contest.games());
        match self.contest {
            Contest::BestOf { .. } if majority.is_some() => won(majority, Decider::Games),
            _ if self.games_left() > 0 => Verdict::Open,
            Contest::BestOf { pins_break_tie: false, .. } => Verdict::Level,
            _ => won(most_pins, Decider::Pins),
        }
    }
}

fn leader([first, second]: [u32; 2]) -> Option<usize> {
    match first.cmp(&second) {
        Ordering::Greater => Some(0),
        Ordering::Equal => None,
        Ordering::Less => Some(1),
    }
}

fn won(side: Option<usize>, by: Decider) -> Verdict {
    side.map_or(Verdict::Level, |side| Verdict::Won(side, by))
}
