use thiserror::Error;

/// Why the rules refuse a ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RollError {
    /// More pins fell than were standing.
    #[error("{pins} pins cannot fall with only {standing} standing")]
    TooManyPins {
        /// The pins said to have fallen.
        pins: u8,
        /// The pins that were standing.
        standing: u8,
    },
    /// A strike was entered for the second ball at a rack.
    #[error("X is for the first ball at a rack; clearing it with the second is a spare, /")]
    StrikeOnSecondBall,
    /// A spare was entered for the first ball at a rack.
    #[error("/ is for the second ball at a rack; clearing it with the first is a strike, X")]
    SpareOnFirstBall,
    /// The ball cannot have left a split.
    #[error("only a first ball that knocks down 1 to 8 pins can leave a split")]
    NotASplit,
    /// A split mark contradicts the recorded leave.
    #[error("the pins that the ball left already say whether it is a split")]
    LeaveIsKnown,
    /// The leave does not follow from the pins that were standing.
    #[error("those pins cannot be left from the ones that were standing")]
    ImpossibleLeave,
    /// The tenth frame has ended.
    #[error("the game is over")]
    GameOver,
}

/// Why some balls do not make a frame. Frames are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum FrameError {
    /// Another frame follows one that has no balls.
    #[error("Frame {0} is empty, but a later frame is not.")]
    Empty(usize),
    /// Another frame follows one that has not ended.
    #[error("Frame {0} is one ball short.")]
    Short(usize),
    /// More balls were given than the frame can hold.
    #[error("Frame {0} has too many balls.")]
    Long(usize),
    /// The rules refuse one of the frame's balls.
    #[error("Frame {0}: {1}.")]
    Refused(usize, RollError),
}
