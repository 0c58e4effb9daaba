//! Blinds: a score for a bowler who is absent, or a tenth of it for each frame that they miss.
//!
//! In the bowler's game a blind frame is two misses, so it adds nothing to the bonus of a mark
//! before it. Its pins are added outside the engine.

use bowling::Game;

use super::{Entry, HandicapRules, Play, Score};

/// What stands for a blind frame's marks.
pub const BLIND_MARK: &str = "B";
/// The same for a frame that a latecomer left out.
pub const LEFT_OUT_MARK: &str = "~";

/// The score of a place in which nobody bowled, and where that came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blind {
    /// Written in a sheet or typed in, and never worked out again.
    Stated(Score),
    /// It follows the bowler's average. The score is worked out again each time, and never saved.
    FromAverage(Score),
    /// The team has nobody for this place, and this score was written down for it.
    Vacancy(Score),
    /// The same, with the score that the league gives any vacancy. That is never saved either.
    UsualVacancy(Score),
}

impl Blind {
    /// One that follows an average which is yet to be looked up.
    pub const PENDING: Self = Self::FromAverage(Score::ZERO);

    pub fn score(self) -> Score {
        let (Self::Stated(score)
        | Self::FromAverage(score)
        | Self::UsualVacancy(score)
        | Self::Vacancy(score)) = self;
        score
    }

    /// As it is for a bowler whose average gives this score.
    pub fn following(self, score: Score) -> Self {
        match self {
            Self::FromAverage(_) => Self::FromAverage(score),
            Self::Stated(_) | Self::Vacancy(_) | Self::UsualVacancy(_) => self,
        }
    }
}

/// One frame or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlindFrames {
    /// A bit for each, by its number.
    frames: u16,
    /// For a whole game.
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

/// Each total in a team's lineup, with handicap. A blind counts only for the frames that have come
/// round to it, as if it bowled in its turn.
pub fn totals_so_far(lineup: &[&Entry], rules: HandicapRules) -> Vec<u32> {
    let frames = |entry: &&Entry| entry.game_in_play().map(Game::frames_finished);
    let slowest = lineup.iter().filter_map(frames).min().unwrap_or(Game::FRAMES);
    let total = |(place, entry): (usize, &&Entry)| {
        let whole = entry.totals(rules).with_handicap;
        let Play::Blind(blind) = entry.play else { return whole };
        let due = lineup[..place].iter().rev().find_map(frames).unwrap_or(slowest);
        whole - u32::from(blind.score().get() - tenths(blind.score(), due))
    };
    lineup.iter().enumerate().map(total).collect()
}

pub(super) fn tenths(blind: Score, frames: usize) -> u16 {
    (usize::from(blind.get()) * frames / Game::FRAMES) as u16
}
