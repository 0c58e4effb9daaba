//! A ball that was bowled, and where everything is at each moment of it.

use bowling::{PinSet, Rack, Roll};

use super::line::Line;
use super::pins::{self, Pin};
use crate::series::Entry;

/// How long the ball takes to reach the pins. Times are in seconds from its release.
const ROLL_TIME: f32 = 1.4;
/// How many rows of pins the ball goes through in a second.
const SPEED_IN_THE_PINS: f32 = 13.0;
/// The depth, in rows of pins, at which the ball drops off the back of the deck.
const PIT: f32 = 4.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub rack: Rack,
    /// The ball that was thrown, or `None` while the bowler is aiming.
    pub roll: Option<Roll>,
    /// Whether the ball belongs to a blind frame, in which case no ball is shown.
    pub is_blind: bool,
    /// Seeds the pins' flight, so that two strikes look different but each looks the same every
    /// time.
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub(super) line: Line,
    /// How much of the lane the ball has covered, from 0 to 1. `None` if no ball is on it.
    pub(super) travelled: Option<f32>,
    /// How far the ball is into the pins, until it has dropped behind them.
    pub(super) depth: Option<f32>,
    pub(super) pins: Vec<Pin>,
    /// How far into the deck the sweep has pushed, while it is down.
    pub(super) sweep: Option<f32>,
    pub(super) is_foul: bool,
    /// A caption for what the picture cannot show, such as a count whose pins were not entered.
    pub words: Option<String>,
}

impl Shot {
    pub const IMPACT: f32 = ROLL_TIME;
    /// The time when the pins have stopped and the fallen ones still lie on the deck. This moment
    /// makes the best still picture.
    pub const AT_REST: f32 = ROLL_TIME + 1.0;
    /// The time when the sweep has cleared the deck.
    pub const CLEARED: f32 = Self::AT_REST + 0.6;

    /// The shot for the bowler's ball at this index. A ball that is yet to be bowled has no roll.
    pub fn of(entry: &Entry, index: usize) -> Option<Self> {
        let next = entry.game_after(index)?.next_ball()?;
        Some(Self {
            rack: next.rack(),
            roll: entry.balls().get(index).map(|ball| ball.roll()),
            is_blind: entry.is_blind_in(next.frame()),
            seed: (u64::from(entry.id().0) << 8) + index as u64,
        })
    }

    pub fn before_release(self) -> Self {
        Self { roll: None, ..self }
    }

    pub fn at(self, time: f32) -> Scene {
        let is_foul = self.roll.is_some_and(Roll::is_foul);
        let thrown = self.roll.filter(|_| !is_foul && !self.is_blind);
        let line = Line::of(self);
        let since_impact = thrown.map(|_| time - ROLL_TIME).filter(|&since| since >= 0.0);
        let sweep = (time - Self::AT_REST) / (Self::CLEARED - Self::AT_REST) * (PIT + 1.0) - 0.7;
        let has_wood = thrown.is_some_and(|roll| roll.pins() > 0) && time > Self::AT_REST;
        let mut pins = pins::at(self, line.target, since_impact);
        if has_wood {
            pins::sweep(&mut pins, sweep);
        }
        Scene {
            line,
            travelled: thrown.map(|_| (time / ROLL_TIME).clamp(0.0, 1.0)),
            depth: since_impact
                .map(|since| since * SPEED_IN_THE_PINS - 0.5)
                .filter(|&depth| depth < PIT),
            pins,
            sweep: Some(sweep).filter(|&depth| has_wood && depth < PIT),
            is_foul,
            words: self.words(line, since_impact.is_some()),
        }
    }

    /// The pins that are left, if it is known which they are.
    pub(super) fn leave(self) -> Option<PinSet> {
        match self.roll.map(|roll| (roll.pins(), roll.leave())) {
            None | Some((0, _)) => self.rack.pins(),
            Some((pins, _)) if pins == self.rack.standing() => Some(PinSet::EMPTY),
            Some((_, leave)) => leave,
        }
    }

    fn words(self, line: Line, has_arrived: bool) -> Option<String> {
        let standing = self.rack.standing();
        Some(match self.roll {
            _ if self.is_blind => "Not bowled".to_owned(),
            Some(roll) if roll.is_foul() => "Foul".to_owned(),
            Some(_) if has_arrived && line.ends_in_gutter() => "Gutter".to_owned(),
            Some(roll) if has_arrived && roll.pins() == 0 => "Missed".to_owned(),
            Some(roll) if has_arrived && self.leave().is_none() => {
                format!("{} down, {} left", roll.pins(), standing - roll.pins())
            }
            _ if !has_arrived && self.rack.pins().is_none() => format!("{standing} left"),
            _ => return None,
        })
    }
}
