mod calibration;
mod model;
mod needs;

use bowling::{Game, Rules};
use fastrand::Rng;

use super::futures::after;
use super::*;
use crate::series::tests::{alter, round_of, written};
use crate::series::{Blind, Play};

fn simulated(rules: Rules, skill: &Skill, random: &mut Rng) -> Game {
    let mut game = Game::with_rules(rules);
    while let Some(next) = game.next_ball() {
        game = after(&game, skill.throw(next.rack(), random)).unwrap();
    }
    game
}

fn first_frames(game: &Game, frames: usize) -> Game {
    game.rewound(game.balls().iter().filter(|ball| ball.frame() <= frames).count())
}

/// Every way in which the game can end.
fn endings(game: &Game) -> Vec<Game> {
    if game.is_complete() {
        return vec![*game];
    }
    (0..=10).filter_map(|pins| after(game, pins)).flat_map(|game| endings(&game)).collect()
}
