//! Believable balls: real leaves, picked up about as often as bowlers pick them up.

use bowling::{PinSet, Rack, Roll};
use fastrand::Rng;

use super::assets::{self, Leave};
use crate::card::deck::SPOTS;

pub struct Simulator {
    pub rng: Rng,
    leaves: Vec<Leave>,
}

impl Simulator {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), leaves: assets::leaves() }
    }

    /// A ball by a bowler of this skill, from 0 to 1.
    pub fn throw(&mut self, rack: Rack, skill: f32) -> Option<Roll> {
        let standing = rack.pins()?;
        let chance = if rack.is_fresh() {
            0.08 + 0.52 * skill
        } else {
            let known = self.leaves.iter().find(|leave| leave.pins == standing);
            known.map_or(0.5, |leave| leave.spare_chance) * (0.3 + 0.7 * skill)
        };
        let leave = if self.rng.f32() < chance {
            PinSet::EMPTY
        } else if rack.is_fresh() {
            self.first_ball_leave(skill, |_| true)?
        } else {
            let left = self.rng.u8(1..=standing.len().min(2));
            self.second_ball_leave(standing, left)?
        };
        rack.leaving(leave).ok()
    }

    /// A ball with the same count as `scripted`, and a split only if that is one.
    pub fn act_out(&mut self, rack: Rack, scripted: Roll) -> Option<Roll> {
        let leave = match rack.standing().checked_sub(scripted.pins())? {
            0 => PinSet::EMPTY,
            left if rack.is_fresh() => self.first_ball_leave(1.0, |pins| {
                pins.len() == left && pins.is_split() == scripted.is_split()
            })?,
            left => self.second_ball_leave(rack.pins()?, left)?,
        };
        rack.leaving(leave).ok()
    }

    fn first_ball_leave(
        &mut self,
        skill: f32,
        is_wanted: impl Fn(PinSet) -> bool,
    ) -> Option<PinSet> {
        let weight =
            |leave: &Leave| leave.weights[0] + (leave.weights[1] - leave.weights[0]) * skill;
        let wanted = || self.leaves.iter().filter(|leave| is_wanted(leave.pins));
        let mut remaining = self.rng.f32() * wanted().map(weight).sum::<f32>();
        let drawn = wanted().find(|leave| {
            remaining -= weight(leave);
            remaining <= 0.0
        });
        drawn.or_else(|| wanted().next()).map(|leave| leave.pins)
    }

    /// A ball that is off to one side leaves the pins on the other.
    fn second_ball_leave(&mut self, standing: PinSet, left: u8) -> Option<PinSet> {
        let mut pins: Vec<u8> = standing.iter().collect();
        pins.sort_by_key(|&pin| SPOTS[usize::from(pin) - 1]);
        if self.rng.bool() {
            pins.reverse();
        }
        PinSet::of(pins.into_iter().take(left.into()))
    }
}
