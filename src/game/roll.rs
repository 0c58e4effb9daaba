use super::{PINS, PinSet, RollError};

/// What one delivery did: the pins that really fell, and what else is known of it.
///
/// ```
/// use bowling::Roll;
///
/// assert_eq!(Roll::new(7)?.pins(), 7);
/// assert!(Roll::new(11).is_err());
/// # Ok::<(), bowling::RollError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    pins: u8,
    flag: Flag,
    /// The pins left standing. The set is empty if they were not recorded.
    leave: PinSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Flag {
    Plain,
    Foul,
    Split,
}

impl Roll {
    /// A ball that hits nothing.
    pub const MISS: Self = Self::counting(0);
    /// A foul, which counts zero.
    pub const FOUL: Self = Self { flag: Flag::Foul, ..Self::MISS };

    /// A ball that knocks down this many pins.
    ///
    /// # Errors
    /// If `pins` is more than ten.
    pub fn new(pins: u8) -> Result<Self, RollError> {
        if pins > PINS {
            return Err(RollError::TooManyPins { pins, standing: PINS });
        }
        Ok(Self::counting(pins))
    }

    /// The same ball, marked as having left a split or not.
    ///
    /// # Errors
    /// If a ball that knocks down this many pins cannot leave a split, or the recorded leave says
    /// otherwise.
    pub fn with_split(self, split: bool) -> Result<Self, RollError> {
        if split == self.is_split() {
            Ok(self)
        } else if self.leave().is_some() {
            Err(RollError::LeaveIsKnown)
        } else if (1..=PINS - 2).contains(&self.pins) {
            Ok(Self { flag: if split { Flag::Split } else { Flag::Plain }, ..self })
        } else {
            Err(RollError::NotASplit)
        }
    }

    /// The pins that fell: zero for a foul, and nine for a no-tap strike.
    pub fn pins(self) -> u8 {
        self.pins
    }

    /// Whether the bowler fouled.
    pub fn is_foul(self) -> bool {
        self.flag == Flag::Foul
    }

    /// Whether the ball left a split, going by its leave or by a mark.
    pub fn is_split(self) -> bool {
        self.flag == Flag::Split
    }

    /// The pins left standing, if the ball was made by [`Rack::leaving`](super::Rack::leaving).
    pub fn leave(self) -> Option<PinSet> {
        (!self.leave.is_empty()).then_some(self.leave)
    }

    pub(super) const fn counting(pins: u8) -> Self {
        Self { pins, flag: Flag::Plain, leave: PinSet::EMPTY }
    }

    pub(super) fn with_leave(pins: u8, leave: PinSet, first_ball: bool) -> Self {
        let flag = if first_ball && leave.is_split() { Flag::Split } else { Flag::Plain };
        Self { pins, flag, leave }
    }
}
