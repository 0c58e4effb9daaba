//! Where a ball and its pins go. Only the count, and any leave, are known: the rest illustrates them.
//!
//! Across the lane, a place is a column of pins, from 0 on the bowler's left to 6 on their right.

use bowling::{PinSet, Rack, Roll};

use crate::card::deck::SPOTS;

/// The share of a shot that the ball spends reaching the pins.
const IMPACT: f64 = 0.68;
const RELEASE: f64 = 4.2;
const POCKET: f64 = 3.5;
const GUTTER: f64 = 7.0;
/// How far outside its target the ball swings, before it hooks back.
const SWING: f64 = 3.4;
/// How far down the lane a gutter ball drops in.
const OFF_THE_LANE: f64 = 0.55;

/// One ball, from before its release until the pins are still.
#[derive(Clone, Copy)]
pub struct Shot {
    pub rack: Rack,
    /// `None` while the bowler is aiming.
    pub roll: Option<Roll>,
    /// Nobody bowls a blind frame.
    pub is_blind: bool,
    /// From 0 to 1.
    pub progress: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    These(PinSet),
    /// Their places were not entered.
    Count(u8),
}

/// A pin that has been hit, in columns across the deck and rows into it.
pub struct FlyingPin {
    pub across: f64,
    pub row: f64,
    /// In eighths of a turn.
    pub turn: usize,
}

impl Shot {
    pub fn is_foul(self) -> bool {
        self.roll.is_some_and(Roll::is_foul)
    }

    /// How much of the lane the ball has covered, or `None` if none is on it.
    pub fn travelled(self) -> Option<f64> {
        let is_bowled = self.roll.is_some() && !self.is_foul() && !self.is_blind;
        is_bowled.then_some(self.progress / IMPACT)
    }

    /// Where the ball is across the lane, once it has covered this much of it.
    pub fn across(self, travelled: f64) -> f64 {
        let (along, target) = (travelled.min(1.0), self.target());
        if target >= GUTTER {
            return RELEASE + (GUTTER - RELEASE) * (along / OFF_THE_LANE).min(1.0).powf(1.5);
        }
        let outside = (target + SWING).min(GUTTER);
        // Squaring keeps the first half straight, so that the hook comes late.
        let late = along.powi(2);
        (1.0 - late).powi(2) * RELEASE + 2.0 * late * (1.0 - late) * outside + late.powi(2) * target
    }

    pub fn is_in_gutter(self, travelled: f64) -> bool {
        self.across(travelled) > GUTTER - 0.4
    }

    pub fn standing(self) -> Standing {
        let before =
            self.rack.pins().map_or(Standing::Count(self.rack.standing()), Standing::These);
        match self.roll {
            Some(roll) if self.progress >= IMPACT && roll.pins() > 0 => self.left_by(roll),
            _ => before,
        }
    }

    /// The pins that have been hit. They slow down, and end lying on the deck.
    pub fn flying(self) -> Vec<FlyingPin> {
        if self.progress < IMPACT {
            return Vec::new();
        }
        let flight = 1.0 - (1.0 - (self.progress - IMPACT) / (1.0 - IMPACT)).powi(2);
        let fly = |pin: u8| {
            let (across, row) = spot(pin);
            let vigour = 0.6 + f64::from(pin * 7 % 5) * 0.2;
            let sideways = (across - self.target()).signum() * vigour;
            FlyingPin {
                across: (across + flight * sideways).clamp(0.0, 6.0),
                row: row + flight * vigour * (4.0 - row) * 0.4,
                turn: usize::from(pin) + (flight * 6.0) as usize,
            }
        };
        self.fallen().into_iter().map(fly).collect()
    }

    fn left_by(self, roll: Roll) -> Standing {
        match (roll.leave(), self.rack.standing() - roll.pins()) {
            (Some(leave), _) => Standing::These(leave),
            (None, 0) => Standing::These(PinSet::EMPTY),
            (None, left) => Standing::Count(left),
        }
    }

    /// Where it is not known which fell, they are as many as did, from around the ball.
    fn fallen(self) -> Vec<u8> {
        let Some(roll) = self.roll else { return Vec::new() };
        let mut pins: Vec<u8> = self.rack.pins().unwrap_or(PinSet::ALL).iter().collect();
        pins.retain(|&pin| roll.leave().is_none_or(|leave| !leave.contains(pin)));
        let distance = |&pin: &u8| (spot(pin).0 - self.target()).abs();
        pins.sort_by(|one, other| distance(one).total_cmp(&distance(other)));
        pins.truncate(roll.pins().into());
        pins
    }

    fn target(self) -> f64 {
        let Some(roll) = self.roll else { return POCKET };
        if roll.pins() == 0 {
            return self.clear_way().unwrap_or(GUTTER);
        }
        let front_pin = match (self.rack.pins(), self.left_by(roll)) {
            (Some(before), Standing::These(after)) => {
                before.iter().find(|&pin| !after.contains(pin))
            }
            _ => None,
        };
        match (front_pin, roll.pins()) {
            (Some(1), _) | (None, 8..) => POCKET,
            (Some(pin), _) => spot(pin).0,
            (None, _) if self.rack.standing() < PinSet::ALL.len() => 3.0,
            (None, 6..) => 4.3,
            (None, 4..) => 5.0,
            (None, _) => 6.0,
        }
    }

    /// A way past the pins that are known to stand, as near to them as misses.
    fn clear_way(self) -> Option<f64> {
        let pins = self.rack.pins()?;
        let gap = |across: f64| {
            pins.iter().map(|pin| (spot(pin).0 - across).abs()).fold(f64::MAX, f64::min)
        };
        let clear = (0..=6).map(f64::from).filter(|&across| gap(across) >= 2.0);
        clear.min_by(|&one, &other| gap(one).total_cmp(&gap(other)))
    }
}

/// Its column across the deck, and its row into it.
pub fn spot(pin: u8) -> (f64, f64) {
    let (across, row) = SPOTS[usize::from(pin) - 1];
    (across.into(), row.into())
}

#[cfg(test)]
mod tests {
    use bowling::Game;

    use super::*;

    /// The last of these rolls, once the pins are still.
    fn shot(rolls: &[Roll]) -> Shot {
        let (last, earlier) = rolls.split_last().unwrap();
        let mut game = Game::new();
        for &roll in earlier {
            game.roll(roll).unwrap();
        }
        Shot {
            rack: game.next_ball().unwrap().rack(),
            roll: Some(*last),
            is_blind: false,
            progress: 1.0,
        }
    }

    fn leaving(pins: &[u8]) -> Roll {
        let leave = PinSet::of(pins.iter().copied()).unwrap();
        Game::new().next_ball().unwrap().rack().leaving(leave).unwrap()
    }

    #[test]
    fn the_ball_goes_to_what_it_hit() {
        let pins = |count| Roll::new(count).unwrap();
        assert_eq!(shot(&[pins(10)]).across(1.0), POCKET);
        assert!(shot(&[pins(0)]).is_in_gutter(0.7));
        assert_eq!(shot(&[leaving(&[7]), pins(1)]).across(1.0), 0.0);
        assert_eq!(shot(&[leaving(&[10]), pins(0)]).across(1.0), 4.0);
        assert_eq!(shot(&[Roll::FOUL]).travelled(), None);
    }

    #[test]
    fn as_many_pins_fly_as_fell_and_only_entered_ones_have_places() {
        let counted = shot(&[Roll::new(7).unwrap()]);
        assert_eq!((counted.flying().len(), counted.standing()), (7, Standing::Count(3)));
        assert_eq!(
            shot(&[leaving(&[7, 10])]).standing(),
            Standing::These(PinSet::of([7, 10]).unwrap())
        );
    }
}
