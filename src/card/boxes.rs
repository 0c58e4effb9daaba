//! The small boxes of a scorecard, one for each ball that a frame can have.

use bowling::{Ball, Game, Mark};

/// Every box on a card in order, as a frame number and a ball number. Both count from 1.
pub fn all() -> impl Iterator<Item = (usize, usize)> {
    let pairs = (1..=Game::FRAMES).flat_map(|frame| [(frame, 1), (frame, 2)]);
    pairs.chain([(Game::FRAMES, 3)])
}

/// Whether this ball's mark stands for both boxes of its frame.
pub fn are_both_filled_by(ball: Ball) -> bool {
    ball.mark() == Mark::Strike && ball.frame() < Game::FRAMES
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_is_one_for_each_ball_of_the_longest_game() {
        let mut game = Game::new();
        let places = std::iter::from_fn(|| {
            let next = game.next_ball()?;
            game.roll(bowling::Roll::new(5).unwrap()).unwrap();
            Some((next.frame(), next.ball()))
        });
        assert!(all().eq(places));
    }
}
