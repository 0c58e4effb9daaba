//! Counts every possible game with the real engine, and checks how many have each score against the
//! published figures (sequence A060853 in the OEIS).

use std::collections::HashMap;

use bowling::{Game, Mark, NextBall, Roll};

/// Returns all that the rest of a game depends on: the score so far, the next ball, and the strikes
/// and spares still owed a bonus. Games with the same state can be counted together.
fn state(game: &Game) -> (u16, Option<NextBall>, Vec<(bool, bool)>) {
    let pending = game.frames().filter(|frame| frame.total().is_none());
    let marks = pending.flat_map(|frame| frame.balls()).map(|ball| ball.mark());
    let owed = marks.map(|mark| (mark == Mark::Strike, mark == Mark::Spare));
    (game.score(), game.next_ball(), owed.collect())
}

#[test]
fn the_number_of_games_with_each_score_is_as_published() {
    let mut with_score = [0u64; 301];
    let mut games = vec![(Game::new(), 1u64)];
    while !games.is_empty() {
        let mut merged = HashMap::new();
        for (game, ways) in games {
            for pins in 0..=10 {
                let mut game = game;
                if game.roll(Roll::new(pins).unwrap()).is_err() {
                    continue;
                }
                if game.is_complete() {
                    with_score[usize::from(game.score())] += ways;
                } else {
                    merged.entry(state(&game)).or_insert((game, 0)).1 += ways;
                }
            }
        }
        games = merged.into_values().collect();
    }
    assert_eq!(with_score.iter().sum::<u64>(), 5_726_805_883_325_784_576);
    assert_eq!(with_score[77], 172_542_309_343_731_946);
    assert_eq!(with_score[20], 68_153_183_370);
    assert_eq!((with_score[288], with_score[290]), (12, 11));
    assert_eq!(with_score[291..], [1; 10]);
}
