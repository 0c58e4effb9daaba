use std::fmt;

use thiserror::Error;

use super::words::{cardinal, invalid_rolls, ordinal};
use crate::{FrameError, Game, NextBall, RollError};

/// Why text does not read as a game. Frames and rolls are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum ParseError {
    /// The text does not read as rolls at all, or reads in two ways.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// The text divides its frames where the rules do not.
    #[error(transparent)]
    Frame(#[from] FrameError),
    /// The rules refuse a ball.
    #[error("Frame {frame}, {} roll: {reason}.", ordinal(*roll))]
    #[non_exhaustive]
    Refused {
        /// The ball's frame.
        frame: usize,
        /// The ball's position among the game's rolls, from 1.
        roll: usize,
        /// Why the ball is refused.
        reason: RollError,
    },
    /// Balls follow the end of the game.
    #[error(
        "A game consists of ten frames, but input was provided for {} frames.{}",
        cardinal(*frames),
        if *unearned_fill { "\nFrame 10 has no strike or spare, so it earns no fill ball." } else { "" }
    )]
    #[non_exhaustive]
    TooManyFrames {
        /// How many frames the text would fill.
        frames: usize,
        /// Whether the surplus is one ball after an open tenth.
        unearned_fill: bool,
    },
}

/// Why text does not read as rolls, whatever the rules would make of them.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SyntaxError {
    /// There is nothing but spaces and punctuation.
    #[error("There are no rolls to score.")]
    Empty,
    /// The text is words.
    #[error("This is text, not rolls. Rolls look like 10 7 3 9 0, or X 7/ 9-.")]
    NotRolls,
    /// The text should be a single ball.
    #[error("A ball is a whole number in the range 0 - 10, or X, /, - or F.")]
    NotOneBall,
    /// In a list of balls, the items at these positions, counted from 1, are not balls.
    #[error("{}\nA valid roll is a whole number in the range 0 - 10.", invalid_rolls(.0))]
    InvalidRolls(Vec<usize>),
    /// Among frames, the characters at these positions, counted from 1, are not marks.
    #[error("{}\nA valid mark is a digit, X, /, -, G or F.", invalid_rolls(.0))]
    InvalidMarks(Vec<usize>),
    /// `10` among frames may be a strike, or a 1 and a miss.
    #[error("Frame {frame} is ambiguous: 10 may be a strike, or a 1 and a miss. Write X or 1-.")]
    #[non_exhaustive]
    AmbiguousTen {
        /// The frame in question.
        frame: usize,
    },
    /// The hyphens in an unbroken run may be misses or separators.
    #[error(
        "The hyphens are ambiguous: they may be misses or separators. Separate the frames with spaces or |."
    )]
    AmbiguousHyphens,
}

/// The error for a game that should be complete, but still has balls to bowl.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub struct Unfinished(pub(super) NextBall);

impl fmt::Display for Unfinished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(next) = *self;
        let provided = match next.frame() - usize::from(next.ball() == 1) {
            Game::FRAMES if next.is_fill() && next.ball() == 2 => {
                return f.write_str("Frame 10 earns two fill balls, but both are missing.");
            }
            Game::FRAMES if next.is_fill() => {
                return f.write_str("Frame 10 is missing a fill ball.");
            }
            Game::FRAMES => return f.write_str("Frame 10 is missing its second ball."),
            0 => return f.write_str("A game consists of ten frames, but no ball was provided."),
            1 => "one frame".to_owned(),
            frames => format!("{} frames", cardinal(frames)),
        };
        write!(f, "A game consists of ten frames, but input for only {provided} was provided.")
    }
}
