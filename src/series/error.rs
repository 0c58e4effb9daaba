use bowling::{FrameError, RollError};

use super::{MOST_BOWLERS, Name};

/// Why a series cannot be changed as asked, in words for the person at the keyboard.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("That cannot be: {0}.")]
    Roll(#[from] RollError),
    #[error("That does not fit {bowler}'s game. {error}")]
    Frames { bowler: String, error: FrameError },
    #[error("{0} has no frames in this game, only a score.")]
    NoFrames(String),
    #[error("{0}'s game was keyed ball by ball. To change its score, press Esc and then ←.")]
    HasBalls(String),
    #[error(
        "{0} has frames that were not bowled, which stay in their places. Retype the frame, or undo."
    )]
    HasBlindFrames(String),
    #[error("{0} is in the middle of a frame. Key its other ball first.")]
    MidFrame(String),
    #[error("Nothing is keyed here yet. Select the first frame that went to the wrong bowler.")]
    NothingKeyed,
    #[error(
        "A tenth frame cannot move, since it may have three balls. Press Esc, and Backspace until no tenth frame is left."
    )]
    TenthFrame,
    #[error(
        "{0}'s frame {1} was keyed out of turn, so the order is not certain. Move each frame with m."
    )]
    OutOfTurn(String, usize),
    #[error(
        "The later balls do not fit then: {bowler} would have a {pins} with {standing} standing in frame {frame}. Choose another ball."
    )]
    BallDoesNotFit { bowler: String, frame: usize, pins: u8, standing: u8 },
    #[error("Nothing has been bowled in this game yet.")]
    NotBegun,
    #[error("Nobody is behind the others. To add a latecomer, press a.")]
    NoLatecomer,
    #[error("There is no such frame yet.")]
    NoSuchFrame,
    #[error("There is no such bowler in this game.")]
    NoSuchBowler,
    #[error("Nobody else has a ball left to bowl.")]
    NobodyElse,
    #[error("{0} has no ball left to bowl in this game.")]
    Finished(String),
    #[error("Nobody else is bowling. Press n for a new game, or q to quit.")]
    LastToLeave,
    #[error("There is no other team with a ball left to bowl.")]
    NoOtherTeam,
    #[error("A card holds at most {MOST_BOWLERS} bowlers.")]
    CardFull,
    #[error("There is already a bowler called {0}. Add an initial to tell them apart.")]
    NameTaken(Name),
    #[error("A card needs one bowler. Rename this one, or add another first.")]
    LastBowler,
    #[error("A blind is worked out from an average. Give {0} one: on the card, press e.")]
    BlindWithoutAverage(String),
    #[error("{0} has bowled in this game, so cannot be a blind. Mark them as left instead.")]
    BlindAfterBowling(String),
    #[error("{bowler} is already {end} in {group}.")]
    EndOfOrder { bowler: String, end: &'static str, group: String },
    #[error("{0} is on no team, and only teams share a game. Press e to give them a team.")]
    OnNoTeam(String),
    #[error("Each row of this game is a team. Press e to change an order, or b for a substitute.")]
    SharedGame,
    #[error("That does not fit this roll-off, which is {0}.")]
    OutsideRollOff(&'static str),
    #[error("A match is between two sides: two bowlers, or two teams.")]
    NotTwoSides,
    #[error("A game's rules are fixed once it has begun. Change them at the start of the next.")]
    RulesFixed,
}
