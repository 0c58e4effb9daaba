use bowling::Ball;
use tui_input::Input;

use crate::series::{BowlerId, FrameRef, Round, turn};

/// What the card points out.
#[derive(Clone, Copy)]
pub enum Focus<'a> {
    Nothing,
    /// Whoever is up, and the frame that their next ball goes in.
    NextBall,
    /// Whoever won, once the game is over.
    Winners,
    Bowler(BowlerId),
    /// One bowler, with every name numbered so that a digit can choose it.
    Numbered(BowlerId),
    /// A row whose name is being typed.
    Name(BowlerId, &'a Input),
    /// A frame being corrected. Any balls typed so far are shown instead of its own.
    Frame(FrameRef, &'a [Ball]),
    /// A frame, and the bowler it would move to. Bowlers are numbered.
    Move(FrameRef, BowlerId),
}

impl Focus<'_> {
    /// The bowler who is pointed at.
    pub(super) fn bowler(self, round: &Round) -> Option<BowlerId> {
        match self {
            Self::Nothing | Self::Winners => None,
            Self::NextBall => turn::up(round).map(|entry| entry.id()),
            Self::Bowler(bowler)
            | Self::Numbered(bowler)
            | Self::Name(bowler, _)
            | Self::Move(_, bowler)
            | Self::Frame(FrameRef { bowler, .. }, _) => Some(bowler),
        }
    }

    /// The frame that has the heavy outline.
    pub(super) fn frame(self, round: &Round) -> Option<FrameRef> {
        match self {
            Self::NextBall => {
                let up = turn::up(round)?;
                Some(FrameRef { bowler: up.id(), frame: up.next_ball()?.frame() })
            }
            Self::Frame(at, _) | Self::Move(at, _) => Some(at),
            _ => None,
        }
    }

    pub(super) fn numbers_bowlers(self) -> bool {
        matches!(self, Self::Move(..) | Self::Numbered(_))
    }
}
