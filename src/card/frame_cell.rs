//! What is written in one frame of a scorecard. The screen, the text, the page and the picture all
//! paint this, so a new mark is added here and nowhere else.

use bowling::{Ball, Mark, PinSet};

use super::boxes;
use crate::series::{Entry, Name};

#[derive(Default)]
pub struct FrameCell {
    pub signs: Vec<Sign>,
    /// The running total, once the frame's bonus is known.
    pub total: Option<u16>,
    /// In a shared game, whose frame it is.
    pub bowler: Option<Name>,
}

/// What is written in one of a frame's small boxes.
pub struct Sign {
    /// The index of the box within its frame.
    pub slot: usize,
    pub text: String,
    pub kind: SignKind,
    pub leave: Option<PinSet>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SignKind {
    Count,
    Split,
    Strike,
    Spare,
    Foul,
    /// Nobody bowled the frame. The word says why, where there is room for one.
    Unbowled(&'static str),
}

impl FrameCell {
    pub fn of(entry: &Entry, number: usize) -> Self {
        let bowler = entry.bowler_of_frame(number).map(|person| person.name().clone());
        let Some(frame) = entry.frames().find(|frame| frame.number() == number) else {
            return Self { bowler, ..Self::default() };
        };
        let signs = match entry.unbowled_mark(number).zip(entry.unbowled_word(number)) {
            Some((mark, word)) => {
                vec![Sign {
                    slot: 1,
                    text: mark.to_owned(),
                    kind: SignKind::Unbowled(word),
                    leave: None,
                }]
            }
            None => Self::of_balls(frame.balls()).signs,
        };
        Self { signs, total: entry.running_total(frame), bowler }
    }

    /// The cell for a frame that is being typed, and so has no total yet. A strike in frames 1 to 9
    /// goes in the second box, as on a paper card.
    pub fn of_balls(balls: &[Ball]) -> Self {
        let sign = |(index, &ball): (usize, &Ball)| Sign {
            slot: index + usize::from(boxes::are_both_filled_by(ball)),
            text: ball.mark().to_string(),
            kind: match ball.mark() {
                _ if ball.roll().is_split() => SignKind::Split,
                Mark::Strike => SignKind::Strike,
                Mark::Spare => SignKind::Spare,
                Mark::Foul => SignKind::Foul,
                _ => SignKind::Count,
            },
            leave: ball.leave(),
        };
        Self { signs: balls.iter().enumerate().map(sign).collect(), ..Self::default() }
    }
}
