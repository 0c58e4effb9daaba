//! The averages that give an entry its handicap.

use super::Score;

/// What a handicap and a blind are worked out from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Average {
    /// The average was typed on the card, or written in a sheet.
    Given(Score),
    /// The league works the average out each time the series is read. It is never saved.
    Derived(Score),
}

impl Average {
    pub fn score(self) -> Score {
        let (Self::Given(score) | Self::Derived(score)) = self;
        score
    }

    pub fn given(self) -> Option<Score> {
        if let Self::Given(score) = self { Some(score) } else { None }
    }
}

/// The part of a game that a substitute took over. They bring their own handicap for it, a tenth
/// for each frame (USBC rule 107c).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relief {
    /// How many frames the starter had finished.
    pub after_frames: usize,
    /// The substitute's average. Without one, the starter's handicap stands for the whole game.
    pub average: Option<Average>,
}
