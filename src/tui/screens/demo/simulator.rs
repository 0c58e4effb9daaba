//! Simulates believable games. Pin counts come from a `Skill`, and leaves from real bowlers' games.

use bowling::{Game, PinSet, Rack, Roll};
use fastrand::Rng;

use crate::card::deck::SPOTS;
use crate::odds::Skill;
use crate::stats::{COUNTED_LEAVES, CountedLeave};

pub struct Simulator {
    pub rng: Rng,
}

impl Simulator {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed) }
    }

    pub fn bowl(&mut self, skill: &Skill) -> Option<Game> {
        let mut counts = Game::new();
        while let Some(next) = counts.next_ball() {
            counts.roll(Roll::new(skill.throw(next.rack(), &mut self.rng)).ok()?).ok()?;
        }
        self.act_out(&counts, false)
    }

    /// Simulates one ball. The roll has a leave if it is known which pins were standing.
    pub fn throw(&mut self, skill: &Skill, rack: Rack) -> Option<Roll> {
        let left = rack.standing() - skill.throw(rack, &mut self.rng);
        let times = |leave: &CountedLeave| {
            if rack.is_fresh() && leave.pins.len() == left { leave.times } else { 0 }
        };
        match self.draw(times).or_else(|| self.off_to_one_side(rack, left)) {
            Some(leave) => rack.leaving(leave).ok(),
            None => Roll::new(rack.standing() - left).ok(),
        }
    }

    /// Copies a game's counts and gives each ball a leave. A first ball's leave is drawn from real
    /// leaves that were converted, or missed, as this one is. So splits are converted as seldom as
    /// they really are.
    pub fn act_out(&mut self, script: &Game, marks_splits: bool) -> Option<Game> {
        let mut game = Game::new();
        for (index, ball) in script.balls().iter().enumerate() {
            let rack = game.next_ball()?.rack();
            let left = rack.standing() - ball.roll().pins();
            let is_made =
                script.balls().get(index + 1).is_some_and(|next| next.roll().pins() == left);
            let weight = |leave: &CountedLeave| match leave.pins {
                pins if pins.len() != left => 0,
                pins if marks_splits && pins.is_split() != ball.roll().is_split() => 0,
                _ if is_made => leave.made,
                _ => leave.times - leave.made,
            };
            let real = if rack.is_fresh() { self.draw(weight) } else { None };
            let leave = real.or_else(|| self.off_to_one_side(rack, left))?;
            game.roll(rack.leaving(leave).ok()?).ok()?;
        }
        Some(game)
    }

    fn draw(&mut self, weight: impl Fn(&CountedLeave) -> u32) -> Option<PinSet> {
        let total: u32 = COUNTED_LEAVES.iter().map(&weight).sum();
        let drawn = self.rng.u32(0..=total.checked_sub(1)?);
        let mut passed = 0;
        let leave = COUNTED_LEAVES.iter().find(|leave| {
            passed += weight(leave);
            passed > drawn
        });
        leave.map(|leave| leave.pins)
    }

    /// A ball that is off to one side leaves the pins on the other.
    fn off_to_one_side(&mut self, rack: Rack, left: u8) -> Option<PinSet> {
        let mut pins: Vec<u8> = rack.pins()?.iter().collect();
        pins.sort_by_key(|&pin| SPOTS[usize::from(pin) - 1]);
        if self.rng.bool() {
            pins.reverse();
        }
        PinSet::of(pins.into_iter().take(left.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn leaves_come_up_and_are_converted_about_as_they_were_counted() {
        let (mut simulator, skill) = (Simulator::new(1), Skill::near(175.5));
        let games: Vec<Game> = (0..612).map(|_| simulator.bowl(&skill).unwrap()).collect();
        let seen = |pins: &[u8]| {
            let leave = PinSet::of(pins.iter().copied());
            let frames = games.iter().flat_map(|game| game.frames().take(9));
            let frames: Vec<_> = frames.filter(|frame| frame.balls()[0].leave() == leave).collect();
            (frames.len(), frames.iter().filter(|frame| !frame.is_open()).count())
        };
        assert!(matches!(seen(&[10]), (280..450, 190..320)), "{:?}", seen(&[10]));
        assert!(matches!(seen(&[7, 10]), (10..45, 0)), "{:?}", seen(&[7, 10]));
    }
}
