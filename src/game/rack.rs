use super::{PINS, PinSet, Roll, RollError};

/// The pins that a ball is about to face.
///
/// ```
/// let game: bowling::Game = "7".parse()?;
/// let rack = game.next_ball().unwrap().rack();
/// assert_eq!(rack.spare()?.pins(), 3);
/// assert!(rack.strike().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rack {
    standing: u8,
    fresh: bool,
    /// Which pins are standing. The set is empty when only their count is known.
    pins: PinSet,
}

impl Rack {
    pub(super) const FRESH: Self = Self { standing: PINS, fresh: true, pins: PinSet::ALL };

    /// How many pins are standing.
    pub fn standing(self) -> u8 {
        self.standing
    }

    /// Whether this is the first ball at these pins. After a miss or a foul it is not.
    pub fn is_fresh(self) -> bool {
        self.fresh
    }

    /// Which pins are standing, unless only their number is known.
    pub fn pins(self) -> Option<PinSet> {
        (!self.pins.is_empty()).then_some(self.pins)
    }

    /// The ball that strikes.
    ///
    /// # Errors
    /// If the rack is not fresh.
    pub fn strike(self) -> Result<Roll, RollError> {
        self.fresh.then(|| self.clearing()).ok_or(RollError::StrikeOnSecondBall)
    }

    /// The ball that makes the spare.
    ///
    /// # Errors
    /// If the rack is fresh.
    pub fn spare(self) -> Result<Roll, RollError> {
        (!self.fresh).then(|| self.clearing()).ok_or(RollError::SpareOnFirstBall)
    }

    /// The ball that leaves exactly these pins standing.
    ///
    /// # Errors
    /// If any of those pins is already down.
    pub fn leaving(self, leave: PinSet) -> Result<Roll, RollError> {
        let fallen = self.standing.checked_sub(leave.len());
        let were_standing = self.pins().is_none_or(|standing| leave.is_subset(standing));
        let fallen = if were_standing { fallen } else { None };
        fallen
            .map(|pins| Roll::with_leave(pins, leave, self.fresh))
            .ok_or(RollError::ImpossibleLeave)
    }

    pub(super) fn clearing(self) -> Roll {
        Roll::counting(self.standing)
    }

    pub(super) fn check(self, roll: Roll) -> Result<(), RollError> {
        if roll.pins() > self.standing {
            return Err(RollError::TooManyPins { pins: roll.pins(), standing: self.standing });
        }
        match roll.leave() {
            Some(leave) if self.leaving(leave)? != roll => Err(RollError::ImpossibleLeave),
            None if roll.is_split() && !self.fresh => Err(RollError::NotASplit),
            _ => Ok(()),
        }
    }

    /// The rack that the second ball faces. A foul counts no pins, so after one the rack is full
    /// again.
    pub(super) fn after(self, roll: Roll) -> Self {
        let pins = if roll.pins() == 0 { self.pins } else { roll.leave().unwrap_or_default() };
        Self { standing: self.standing - roll.pins(), fresh: false, pins }
    }
}
