//! Where each pin is, from standing on its spot to lying where it fell.
//!
//! A pin stands on a spot only if it is known to. Pins that are only a count stand shoulder to
//! shoulder in a row, which no real leave looks like.

use bowling::PinSet;
use fastrand::Rng;

use super::Shot;
use crate::card::deck::SPOTS;

/// How long a pin that is hit takes to come to rest, in seconds.
const FLIGHT_TIME: f32 = 0.62;
/// How long the knock takes to travel one column or row of pins.
const KNOCK_TIME: f32 = 0.06;
/// A pin that goes further back than this row drops into the pit.
const BACK_OF_DECK: f32 = 3.9;
const ROW_OF_A_COUNT: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    pub across: f32,
    pub depth: f32,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    OnItsSpot,
    InARow,
    /// `lean` is in degrees from upright, and `height` is in columns above the deck.
    Flying {
        lean: f32,
        height: f32,
    },
    Down {
        lean: f32,
    },
}

/// A pin's column across the deck, and its row into it.
pub fn spot(pin: u8) -> (f32, f32) {
    let (across, row) = SPOTS[usize::from(pin) - 1];
    (across.into(), row.into())
}

pub fn place_in_row(index: u8, count: u8) -> f32 {
    let spacing = (6.0 / f32::from(count)).min(1.0);
    3.0 + (f32::from(index) - f32::from(count - 1) / 2.0) * spacing
}

/// Where every pin is at one moment. `since_impact` is in seconds, and is `None` until the ball
/// arrives at `target`.
pub fn at(shot: Shot, target: f32, since_impact: Option<f32>) -> Vec<Pin> {
    let before = standing(shot.rack.pins(), shot.rack.standing());
    let (Some(roll), Some(time)) = (shot.roll, since_impact) else { return before };
    let mut pins = standing(shot.leave(), shot.rack.standing() - roll.pins());
    let distance = |pin: &Pin| (pin.across - target).abs() + pin.depth;
    let mut hit: Vec<Pin> =
        before.into_iter().filter(|pin| shot.leave().is_none() || !pins.contains(pin)).collect();
    hit.sort_by(|first, second| distance(first).total_cmp(&distance(second)));
    hit.truncate(roll.pins().into());

    let mut rng = Rng::with_seed(shot.seed);
    for (index, &pin) in hit.iter().enumerate() {
        // When a split is made, the first pin that is hit flies across and takes out the last.
        let far_pin = hit
            .last()
            .filter(|last| index == 0 && hit.len() < 5 && (last.across - pin.across).abs() > 2.5);
        let away = if pin.across == target {
            f32::from(rng.i8(0..=1) * 2 - 1)
        } else {
            (pin.across - target).signum()
        };
        let end = match far_pin {
            Some(far) => (far.across, far.depth),
            None => (
                (pin.across + away * (0.4 + 1.6 * rng.f32())).clamp(-0.3, 6.3),
                pin.depth + 2.8 * rng.f32(),
            ),
        };
        let lean = (end.0 - pin.across).signum()
            * (80.0 + 20.0 * rng.f32() + 180.0 * f32::from(rng.u8(0..=2)));
        let progress = ((time - distance(&pin) * KNOCK_TIME) / FLIGHT_TIME).clamp(0.0, 1.0);
        pins.push(fly(pin, end, lean, 0.3 + 0.7 * rng.f32(), progress));
    }
    pins.retain(|pin| pin.depth < BACK_OF_DECK);
    pins
}

/// The sweep pushes the fallen pins ahead of it, until they drop into the pit.
pub fn sweep(pins: &mut Vec<Pin>, depth: f32) {
    for pin in pins.iter_mut().filter(|pin| matches!(pin.state, State::Down { .. })) {
        pin.depth = pin.depth.max(depth + 0.5);
    }
    pins.retain(|pin| pin.depth < BACK_OF_DECK);
}

fn standing(known: Option<PinSet>, count: u8) -> Vec<Pin> {
    let on_spot = |(across, depth)| Pin { across, depth, state: State::OnItsSpot };
    let in_row = |index| Pin {
        across: place_in_row(index, count),
        depth: ROW_OF_A_COUNT,
        state: State::InARow,
    };
    known.map_or_else(
        || (0..count).map(in_row).collect(),
        |pins| pins.iter().map(spot).map(on_spot).collect(),
    )
}

/// A pin leaves fast and slows down. `progress` is from 0, when it is hit, to 1, when it is still.
fn fly(pin: Pin, (across, depth): (f32, f32), lean: f32, bounce: f32, progress: f32) -> Pin {
    let eased = 1.0 - (1.0 - progress).powi(3);
    let state = match progress {
        0.0 => pin.state,
        1.0 => State::Down { lean },
        _ => {
            State::Flying { lean: lean * eased, height: bounce * 4.0 * progress * (1.0 - progress) }
        }
    };
    Pin {
        across: pin.across + (across - pin.across) * eased,
        depth: pin.depth + (depth - pin.depth) * eased,
        state,
    }
}
