use std::fmt;

use super::{PINS, PinSet, Roll};

/// A [`Roll`] that has been thrown in a game, and so has a frame and a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ball {
    pub(super) roll: Roll,
    /// The pins that the ball scores, which under no-tap may be one more than fell.
    pub(super) credit: u8,
    pub(super) frame: u8,
    pub(super) fresh: bool,
    pub(super) cleared: bool,
}

impl Ball {
    /// A placeholder for a ball that is not yet thrown. The total counts it as a miss.
    pub(super) const UNTHROWN: Self =
        Self { roll: Roll::MISS, credit: 0, frame: 0, fresh: false, cleared: false };

    /// What was thrown.
    pub fn roll(self) -> Roll {
        self.roll
    }

    /// The frame that the ball was thrown in, from 1 to 10.
    pub fn frame(self) -> usize {
        self.frame.into()
    }

    /// Whether this was the first ball at a fresh rack, and so a chance to strike.
    pub fn is_first(self) -> bool {
        self.fresh
    }

    /// The pins that the ball left to shoot at, if they were recorded. A no-tap strike leaves none.
    ///
    /// ```
    /// use bowling::{Game, PinSet, Rules};
    ///
    /// let mut game = Game::with_rules(Rules::NoTap);
    /// let ten_pin = PinSet::of([10]).unwrap();
    /// game.roll(game.next_ball().unwrap().rack().leaving(ten_pin)?)?;
    /// assert_eq!((game.balls()[0].roll().leave(), game.balls()[0].leave()), (Some(ten_pin), None));
    /// # Ok::<(), bowling::RollError>(())
    /// ```
    pub fn leave(self) -> Option<PinSet> {
        if self.cleared { None } else { self.roll.leave() }
    }

    /// Whether this was a first ball that left exactly one pin for the spare.
    pub fn left_single_pin(self) -> bool {
        self.fresh && self.credit == PINS - 1
    }

    /// What the scorecard shows for this ball.
    pub fn mark(self) -> Mark {
        match self.roll.pins() {
            _ if self.cleared && self.fresh => Mark::Strike,
            _ if self.cleared => Mark::Spare,
            _ if self.roll.is_foul() => Mark::Foul,
            0 => Mark::Miss,
            pins => Mark::Count(pins),
        }
    }
}

/// What a scorecard shows for one ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `X`
    Strike,
    /// `/`
    Spare,
    /// `1` to `9`
    Count(u8),
    /// `-`
    Miss,
    /// `F`
    Foul,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strike => f.pad("X"),
            Self::Spare => f.pad("/"),
            Self::Count(pins) => pins.fmt(f),
            Self::Miss => f.pad("-"),
            Self::Foul => f.pad("F"),
        }
    }
}
