//! The line that a ball takes, which is chosen to fit what it knocked down.

use bowling::PinSet;

use super::Shot;
use super::pins::{self, spot};

const MIDDLE: f32 = 3.0;
/// The pocket is between the 1 and 3 pins, where a right-hander's strike goes in.
const POCKET: f32 = 3.5;
/// The middles of the two gutters.
pub const GUTTERS: [f32; 2] = [-1.15, 7.15];
/// A ball touches a pin if their middles are less than this many columns apart.
const REACH: f32 = 1.05;
/// How much of the lane a gutter ball covers before it drops in.
const OFF_THE_LANE: f32 = 0.55;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    release: f32,
    /// Where the ball stops skidding outwards and turns back. A straight ball has none.
    break_point: Option<f32>,
    pub target: f32,
}

impl Line {
    pub fn of(shot: Shot) -> Self {
        let target = target(shot);
        let is_hooked = shot.rack.is_fresh() && (1.5..5.0).contains(&target);
        Self {
            // A straight ball is thrown across the lane, as bowlers do at a corner pin.
            release: if is_hooked { 4.0 } else { MIDDLE - (target - MIDDLE) * 0.3 },
            break_point: is_hooked.then_some(7.4),
            target,
        }
    }

    pub fn ends_in_gutter(self) -> bool {
        GUTTERS.contains(&self.target)
    }

    /// Where the ball is across the lane, once it has covered this much of it.
    pub fn across(self, travelled: f32) -> f32 {
        let Self { release, target, .. } = self;
        match self.break_point {
            _ if self.ends_in_gutter() => {
                release + (target - release) * (travelled / OFF_THE_LANE).min(1.0).powf(1.4)
            }
            None => release + (target - release) * travelled,
            Some(outside) => {
                // Squaring keeps the first half straight, so that the hook comes late.
                let (late, early) = (travelled.powi(2), 1.0 - travelled.powi(2));
                early * early * release + 2.0 * late * early * outside + late * late * target
            }
        }
    }
}

fn target(shot: Shot) -> f32 {
    let Some(roll) = shot.roll else { return POCKET };
    let side = if shot.seed.is_multiple_of(2) { 1.0 } else { -1.0 };
    let gutter = GUTTERS[usize::from(side > 0.0)];
    match (shot.rack.pins(), shot.leave()) {
        _ if roll.pins() == 0 && shot.rack.is_fresh() => gutter,
        (Some(standing), _) if roll.pins() == 0 => way_past(standing).unwrap_or(gutter),
        (None, _) if roll.pins() == 0 => {
            let beside = pins::place_in_row(0, shot.rack.standing()) - 2.0 * REACH;
            if beside > 0.0 { beside } else { gutter }
        }
        (Some(before), Some(after))
            if shot.rack.is_fresh() && !after.contains(1) && before.contains(1) =>
        {
            if after.is_split() { MIDDLE } else { POCKET }
        }
        (Some(before), Some(after)) => way_into(before, after),
        // With only a count to go on, fewer pins mean further from the pocket.
        (Some(_), None) if roll.is_split() => MIDDLE,
        (Some(_), None) if shot.rack.is_fresh() => {
            MIDDLE + side * (0.5 + f32::from(9 - roll.pins()) * 0.35)
        }
        _ => MIDDLE,
    }
}

fn across_the_lane() -> impl Iterator<Item = f32> {
    (-5..=65_i8).map(|tenths| f32::from(tenths) / 10.0)
}

/// Where to aim a miss: as near to the standing pins as possible without touching any.
fn way_past(standing: PinSet) -> Option<f32> {
    let gap = |across: f32| {
        standing.iter().map(|pin| (spot(pin).0 - across).abs()).fold(f32::MAX, f32::min)
    };
    let clear = across_the_lane().filter(|&across| gap(across) > 1.5 * REACH);
    clear.min_by(|&first, &second| gap(first).total_cmp(&gap(second)))
}

/// Where to aim a hit: at the front pin of those that fell, and clear of any pin in front of it
/// that stayed up. If the other fallen pins are far off, the ball takes that pin's outer side, to
/// send it across.
fn way_into(before: PinSet, after: PinSet) -> f32 {
    let fallen: Vec<(f32, f32)> =
        before.iter().filter(|&pin| !after.contains(pin)).map(spot).collect();
    let Some(&(key, row)) = fallen.first() else { return MIDDLE };
    let middle = fallen.iter().map(|&(across, _)| across).sum::<f32>() / fallen.len() as f32;
    let wanted = if (middle - key).abs() > 1.2 {
        key - (middle - key).signum() * 0.5
    } else {
        f32::midpoint(key, middle)
    };
    let cost = |&across: &f32| {
        let in_the_way = after
            .iter()
            .map(spot)
            .filter(|&(other, depth)| depth <= row && (other - across).abs() < REACH);
        (across - wanted).abs() + 10.0 * in_the_way.count() as f32
    };
    let touching = across_the_lane().filter(|across| (across - key).abs() < REACH);
    touching.min_by(|first, second| cost(first).total_cmp(&cost(second))).unwrap_or(key)
}
