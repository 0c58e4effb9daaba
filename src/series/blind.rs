//! Blinds: a score for a bowler who is absent, or a tenth of it for each frame that they miss.
//!
//! In the bowler's [`Game`] a blind frame is two misses, so it adds nothing to the bonus of a
//! strike or spare before it. The frame's pins are added by [`Entry`].

use bowling::Game;

use super::{Entry, HandicapRules, Play, Score};

/// The mark that the card shows in a blind frame.
pub const BLIND_MARK: &str = "B";
/// The mark that the card shows in a frame that a latecomer left out.
pub const LEFT_OUT_MARK: &str = "~";

/// The score for a position in the lineup where nobody bowled, and where that score came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blind {
    /// The score was written in a sheet or typed in, and is never worked out again.
    Stated(Score),
    /// The score is worked out from the bowler's average each time, and is never saved.
    FromAverage(Score),
    /// The team has nobody for this position, and this score was written down for it.
    Vacancy(Score),
    /// The team has nobody for this position, and gets the league's usual score for a vacancy. That
    /// score is never saved.
    UsualVacancy(Score),
}

impl Blind {
    /// A blind whose bowler's average is yet to be looked up.
    pub const PENDING: Self = Self::FromAverage(Score::ZERO);

    pub fn score(self) -> Score {
        let (Self::Stated(score)
        | Self::FromAverage(score)
        | Self::UsualVacancy(score)
        | Self::Vacancy(score)) = self;
        score
    }

    /// Updates a blind that comes from an average to this score. Other blinds are unchanged.
    pub fn following(self, score: Score) -> Self {
        match self {
            Self::FromAverage(_) => Self::FromAverage(score),
            Self::Stated(_) | Self::Vacancy(_) | Self::UsualVacancy(_) => self,
        }
    }
}

/// The blind frames of one bowler's game. There is always at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindFrames {
    /// Bit `n` is set if frame `n` is blind.
    frames: u16,
    /// The blind score for a whole game. Each blind frame is worth a tenth of it.
    pub blind: Score,
}

impl BlindFrames {
    pub fn of(numbers: impl IntoIterator<Item = usize>, blind: Score) -> Option<Self> {
        let numbers = numbers.into_iter().filter(|number| (1..=Game::FRAMES).contains(number));
        let frames = numbers.fold(0, |frames, number| frames | 1 << number);
        (frames != 0).then_some(Self { frames, blind })
    }

    pub fn contains(self, frame: usize) -> bool {
        self.numbers().any(|number| number == frame)
    }

    pub fn numbers(self) -> impl Iterator<Item = usize> {
        (1..=Game::FRAMES).filter(move |number| self.frames & 1 << number != 0)
    }
}

/// The total so far, with handicap, of each bowler in a team's lineup. A blind earns its pins a
/// frame at a time, as if it bowled in its turn.
pub fn totals_so_far(lineup: &[&Entry], rules: HandicapRules) -> Vec<u32> {
    let frames = |entry: &&Entry| entry.game_in_play().map(Game::frames_finished);
    let slowest = lineup.iter().filter_map(frames).min().unwrap_or(Game::FRAMES);
    let total = |(position, entry): (usize, &&Entry)| {
        let whole = entry.totals(rules).with_handicap;
        let Play::Blind(blind) = entry.play else { return whole };
        let due = lineup[..position].iter().rev().find_map(frames).unwrap_or(slowest);
        whole - u32::from(blind.score().get() - tenths(blind.score(), due))
    };
    lineup.iter().enumerate().map(total).collect()
}

pub(super) fn tenths(blind: Score, frames: usize) -> u16 {
    (usize::from(blind.get()) * frames / Game::FRAMES) as u16
}
