use std::cmp::Reverse;
use std::num::NonZero;
use std::{fmt, str::FromStr};

use bowling::Game;

/// A whole number from 0 to `MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UpTo<const MAX: u16>(u16);

/// A game's score, or a figure on the same scale, such as an average or a handicap.
pub type Score = UpTo<{ Game::PERFECT }>;
pub type Percent = UpTo<200>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it must be a whole number from 0 to {0}")]
pub struct OutOfRange(u16);

impl<const MAX: u16> UpTo<MAX> {
    pub const ZERO: Self = Self(0);

    pub fn at_most(number: u16) -> Self {
        Self(number.min(MAX))
    }

    pub fn get(self) -> u16 {
        self.0
    }
}

impl<const MAX: u16> TryFrom<u16> for UpTo<MAX> {
    type Error = OutOfRange;

    fn try_from(number: u16) -> Result<Self, OutOfRange> {
        (number <= MAX).then_some(Self(number)).ok_or(OutOfRange(MAX))
    }
}

impl<const MAX: u16> FromStr for UpTo<MAX> {
    type Err = OutOfRange;

    fn from_str(text: &str) -> Result<Self, OutOfRange> {
        text.trim().parse::<u16>().map_err(|_| OutOfRange(MAX))?.try_into()
    }
}

impl<const MAX: u16> fmt::Display for UpTo<MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// How a league turns an average into a handicap and a blind score, and scores into a team's total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandicapRules {
    pub basis: Score,
    pub percent: Percent,
    pub blind_deduction: Score,
    /// The largest handicap that anyone can get, if there is a limit.
    pub cap: Option<Score>,
    /// Only this many of a team's scores count in each game, as in best five of six.
    pub counting: Option<NonZero<u8>>,
}

impl Default for HandicapRules {
    fn default() -> Self {
        Self {
            basis: UpTo(220),
            percent: UpTo(90),
            blind_deduction: UpTo(10),
            cap: None,
            counting: None,
        }
    }
}

impl HandicapRules {
    /// The handicap for this average. Without a cap it is at most 300, like a handicap that is
    /// typed in.
    pub fn handicap(self, average: Score) -> u16 {
        (self.basis.0.saturating_sub(average.0) * self.percent.0 / 100)
            .min(self.cap.map_or(Game::PERFECT, Score::get))
    }

    /// Keeps those of a team's games that count. `merit` gives whether a game was bowled, and its
    /// pins with handicap. A blind counts only if too few games were bowled.
    pub fn keep_counting<T>(self, games: &mut Vec<T>, merit: impl Fn(&T) -> (bool, u32)) {
        if let Some(counting) = self.counting {
            games.sort_by_key(|game| Reverse(merit(game)));
            games.truncate(counting.get().into());
        }
    }

    pub fn blind(self, average: Score) -> Score {
        UpTo(average.0.saturating_sub(self.blind_deduction.0))
    }
}
