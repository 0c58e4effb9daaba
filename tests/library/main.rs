//! The public library: the rules and the notation.

mod all_games;
mod notation;
mod questions;
mod rules;
mod splits;

use bowling::{Game, Roll, Rules};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(300),
        failure_persistence: None,
        ..Default::default()
    }
}

fn game_of(rules: Rules, pins: &[u8]) -> Game {
    let mut game = Game::with_rules(rules);
    for &pins in pins {
        game.roll(Roll::new(pins).unwrap()).unwrap();
    }
    game
}

/// Generates complete games in which strikes, spares, misses and fouls are all common.
fn whole_game(rules: Rules) -> impl Strategy<Value = Game> {
    proptest::collection::vec(0..16u8, 21).prop_map(move |wishes| {
        let mut game = Game::with_rules(rules);
        for wish in wishes {
            let Some(next) = game.next_ball() else { break };
            let roll = if wish == 15 {
                Roll::FOUL
            } else {
                Roll::new(wish.min(next.rack().standing())).unwrap()
            };
            game.roll(roll).unwrap();
        }
        game
    })
}

fn any_game() -> impl Strategy<Value = Game> {
    let rules = proptest::sample::select(Rules::ALL);
    (rules.prop_flat_map(whole_game), 1..30usize).prop_map(|(game, balls)| game.rewound(balls))
}
