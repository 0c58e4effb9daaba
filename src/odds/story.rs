//! The odds after each ball of a game, and the balls on which it turned.

use super::{Expectations, Odds, Totals, forecast_with, highlights};
use crate::series::{MOST_BOWLERS, Outlook, Round};

/// A round with more bowlers has no story, because a forecast for each ball would take minutes.
const MOST_FOLLOWED: usize = 2 * MOST_BOWLERS;
const MOST_TURNING_POINTS: usize = 6;
/// Before this frame, a large swing is mostly the model learning who is bowling.
const FIRST_FRAME_TO_TURN: usize = 3;
/// The least change in a side's chance that is a turning point.
const LEAST_SWING: f64 = 0.08;
/// With nobody to beat, a pin of expected score counts as this much chance.
const SWING_OF_A_PIN: f64 = 0.01;

#[derive(Default)]
pub struct Story {
    /// The odds before the first ball and after each ball. There are none if there are too many
    /// bowlers.
    moments: Vec<Vec<Odds>>,
    /// How many balls had been bowled at each turning point, in order.
    turning_points: Vec<usize>,
    /// How many balls had been bowled at each turning point and each bowler's best moments.
    highlights: Vec<usize>,
}

impl Story {
    pub fn of(round: &Round, expectations: &Expectations) -> Self {
        if round.entries().len() > MOST_FOLLOWED {
            return Self::default();
        }
        let mut known = Totals::default();
        let moments = (0..=round.ball_count())
            .map(|balls| forecast_with(&mut known, &round.cut(balls), expectations));
        let mut story = Self { moments: moments.collect(), ..Self::default() };
        let mut balls: Vec<usize> = (1..)
            .zip(round.balls())
            .filter(|&(number, (_, ball))| {
                ball.frame() >= FIRST_FRAME_TO_TURN && story.swing(number) >= LEAST_SWING
            })
            .map(|(number, _)| number)
            .collect();
        balls.sort_by(|&left, &right| story.swing(right).total_cmp(&story.swing(left)));
        balls.truncate(MOST_TURNING_POINTS);
        balls.extend((1..=round.ball_count()).find(|&ball| story.clinched_by(ball).is_some()));
        balls.sort_unstable();
        balls.dedup();
        story.highlights = highlights::with_turning_points(round, &balls);
        story.turning_points = balls;
        story
    }

    /// The odds after this many balls.
    pub fn at(&self, balls: usize) -> &[Odds] {
        self.moments.get(balls).map_or(&[], Vec::as_slice)
    }

    pub fn highlights(&self) -> &[usize] {
        &self.highlights
    }

    /// The side that this ball put beyond reach.
    pub fn clinched_by(&self, ball: usize) -> Option<&Odds> {
        let winner = |balls| self.at(balls).iter().find(|odds| odds.outlook == Outlook::Won);
        if winner(ball.checked_sub(1)?).is_some() { None } else { winner(ball) }
    }

    /// The side that this ball made the likeliest to win, if it was a turning point.
    pub fn favoured_by(&self, ball: usize) -> Option<&Odds> {
        let favourite = |balls| {
            self.at(balls).iter().max_by(|left, right| left.chance.total_cmp(&right.chance))
        };
        let (before, after) = (favourite(ball.checked_sub(1)?)?, favourite(ball)?);
        (before.captain != after.captain && self.turning_points.contains(&ball)).then_some(after)
    }

    fn swing(&self, ball: usize) -> f64 {
        match (self.at(ball - 1), self.at(ball)) {
            ([before], [after]) => (after.projected - before.projected).abs() * SWING_OF_A_PIN,
            (before, after) => std::iter::zip(before, after)
                .map(|(before, after)| (after.chance - before.chance).abs())
                .fold(0.0, f64::max),
        }
    }
}
