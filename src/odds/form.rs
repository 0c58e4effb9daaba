//! How well a bowler is bowling today: a chance for each level of skill.

use std::array;
use std::sync::LazyLock;

use bowling::{Game, Mark};

use super::futures::{self, ByLevel, LEVELS, SKILLS};

/// The scale, in pins, of how much better or worse than their average a bowler is on the day.
const DAY_TO_DAY: f64 = 12.0;
/// The scale, in pins, of how much one game's score varies. It makes an average of few games
/// unsure.
const GAME_TO_GAME: f64 = 22.0;

/// A kind of bowler that a stranger may be.
struct Crowd {
    share: f64,
    average: f64,
    scale: f64,
}

const CROWDS: [Crowd; 2] = [
    Crowd { share: 0.85, average: 110.0, scale: 18.0 },
    Crowd { share: 0.15, average: 170.0, scale: 26.0 },
];

static AVERAGES: LazyLock<ByLevel<f64>> = LazyLock::new(futures::averages);

/// What is known of a bowler before the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    Given(f64),
    Seen { average: f64, games: usize },
    Unknown,
}

impl Form {
    pub fn average(self) -> Option<f64> {
        match self {
            Self::Given(average) | Self::Seen { average, .. } => Some(average),
            Self::Unknown => None,
        }
    }

    /// The chance of each level, once the balls of this game are taken into account.
    pub fn after(self, game: &Game, was_bowled: impl Fn(usize) -> bool) -> ByLevel<f64> {
        let mut weights: ByLevel<f64> =
            array::from_fn(|level| self.density(AVERAGES[level]) * width_of(level));
        let mut before = Game::with_rules(game.rules());
        for ball in game.balls() {
            let Some(rack) = before.next_ball().map(|next| next.rack()) else { break };
            // A no-tap strike may have been keyed as a ten though nine fell.
            let fewest = match ball.mark() {
                Mark::Strike if is_strike(&before, rack.standing() - 1) => rack.standing() - 1,
                _ => ball.roll().pins(),
            };
            let most = if ball.mark() == Mark::Strike { rack.standing() } else { fewest };
            if was_bowled(ball.frame()) {
                for (weight, skill) in weights.iter_mut().zip(SKILLS.iter()) {
                    *weight *= (fewest..=most).map(|pins| skill.chance(rack, pins)).sum::<f64>();
                }
            }
            before.roll(ball.roll()).ok();
        }
        let sum: f64 = weights.iter().sum();
        weights.map(|weight| weight / sum)
    }

    fn density(self, level: f64) -> f64 {
        match self {
            Self::Given(average) => bell(level - average, DAY_TO_DAY),
            Self::Seen { average, games } => {
                bell(level - average, DAY_TO_DAY.hypot(GAME_TO_GAME / (games as f64).sqrt()))
            }
            Self::Unknown => CROWDS
                .iter()
                .map(|crowd| crowd.share * bell(level - crowd.average, crowd.scale))
                .sum(),
        }
    }
}

fn is_strike(game: &Game, pins: u8) -> bool {
    futures::after(game, pins)
        .is_some_and(|game| game.balls().last().is_some_and(|ball| ball.mark() == Mark::Strike))
}

/// Student's t with five degrees of freedom. Its long tails let the balls overrule a wrong average.
fn bell(distance: f64, scale: f64) -> f64 {
    (1.0 + (distance / scale).powi(2) / 5.0).powi(-3) / scale
}

/// The range of averages that a level stands for. They are not evenly spaced.
fn width_of(level: usize) -> f64 {
    let (below, above) = (level.saturating_sub(1), (level + 1).min(LEVELS - 1));
    (AVERAGES[above] - AVERAGES[below]) / (above - below) as f64
}
