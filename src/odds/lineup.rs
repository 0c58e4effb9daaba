//! Which bowlers, in which order, should score most in a Baker game.
//!
//! Each bowler's first balls and spare attempts are placed separately on the model's scale of
//! skill. The best order is then tried against the given one over many draws of those skills, and
//! is advised only if it nearly always comes out ahead.

use std::iter;
use std::sync::LazyLock;

use bowling::{Ball, Game};
use fastrand::Rng;

use super::Skill;

const ALL_PINS: u8 = 10;
/// A Baker team has at most this many bowlers in a game.
const TEAM_SIZE: usize = 5;
/// With fewer frames than this, a bowler's skill is mostly a guess.
pub const LEAST_FRAMES: usize = 30;
const DRAWS: usize = 400;
/// The share of the draws in which the best order must beat the given one.
const LEAST_CERTAINTY: f64 = 0.96;
/// A smaller gain than this, in pins a game, is not worth changing an order for.
const LEAST_GAIN: f64 = 0.5;
/// How far one game's score strays from a bowler's average, in pins.
const GAME_SPREAD: f64 = 30.0;

/// Skills from a small child's to a professional's, two pins of average apart.
static LEVELS: LazyLock<Vec<Skill>> =
    LazyLock::new(|| (15..160).map(|step| Skill::near(f64::from(2 * step))).collect());

/// One bowler's saved balls and scores, from which their skill is estimated.
#[derive(Default)]
pub struct Evidence {
    /// For each ball, the pins that stood for it (`None` at a fresh rack) and the pins that fell.
    balls: Vec<(Option<u8>, u8)>,
    /// The games that have only a score.
    scores: Vec<u16>,
}

pub enum LineupAdvice {
    /// The indexes of the bowlers who have too few frames.
    TooFewFrames(Vec<usize>),
    /// No order is better than the one given by more than the noise.
    KeepOrder { expected: f64 },
    /// The indexes of the bowlers in their new order, and how many pins a game that adds.
    Change { order: Vec<usize>, expected: f64, gain: f64 },
}

/// All that a bowler's skill contributes to a game's expected score.
#[derive(Clone, Copy)]
struct Bowler {
    strike: f64,
    spare: f64,
    first_ball: f64,
    /// The pins of the second ball, counting none after a strike.
    second_ball: f64,
}

/// The chance of each of [`LEVELS`], for a bowler's first balls and for their second.
struct Estimate([Vec<f64>; 2]);

impl Evidence {
    /// Adds a ball. `before` is the previous ball of the same game.
    pub fn add_ball(&mut self, ball: Ball, before: Option<Ball>) {
        let left = before.filter(|_| !ball.is_first()).map(|first| ALL_PINS - first.roll().pins());
        self.balls.push((left, ball.roll().pins()));
    }

    pub fn add_score(&mut self, score: u16) {
        self.scores.push(score);
    }

    pub fn frames(&self) -> usize {
        self.balls.iter().filter(|(left, _)| left.is_none()).count()
            + Game::FRAMES * self.scores.len()
    }

    fn estimate(&self) -> Estimate {
        Estimate([false, true].map(|is_second| {
            let fit = |skill: &Skill| {
                let balls = self.balls.iter().filter(|(left, _)| left.is_some() == is_second);
                let of_balls = balls.map(|&(left, pins)| skill.chance_with(left, pins).ln());
                let average = expected_score(&[Bowler::of(skill, skill)]);
                let miss = |&score: &u16| (f64::from(score) - average) / GAME_SPREAD;
                of_balls.chain(self.scores.iter().map(|score| -miss(score).powi(2) / 2.0)).sum()
            };
            let fits: Vec<f64> = LEVELS.iter().map(fit).collect();
            let best = fits.iter().copied().fold(f64::MIN, f64::max);
            let sum: f64 = fits.iter().map(|fit| (fit - best).exp()).sum();
            fits.iter().map(|fit| (fit - best).exp() / sum).collect()
        }))
    }
}

impl Estimate {
    /// The bowler's skill at this quantile, from 0 for the weakest that they may be to 1 for the
    /// strongest. Using one quantile for both kinds of ball overstates the doubt a little, which
    /// makes the advice more cautious.
    fn at(&self, share: f64) -> Bowler {
        let [first, second] = self.0.each_ref().map(|chances| {
            let mut below = chances.iter().scan(0.0, |sum, chance| {
                *sum += chance;
                Some(*sum)
            });
            &LEVELS[below.position(|sum| sum >= share).unwrap_or(LEVELS.len() - 1)]
        });
        Bowler::of(first, second)
    }
}

impl Bowler {
    fn of(first_balls: &Skill, second_balls: &Skill) -> Self {
        let strike = first_balls.chance_with(None, ALL_PINS);
        let mut bowler =
            Self { strike, spare: 0.0, first_ball: strike * f64::from(ALL_PINS), second_ball: 0.0 };
        for count in 0..ALL_PINS {
            let (chance, left) = (first_balls.chance_with(None, count), ALL_PINS - count);
            let then = |pins: u8| chance * second_balls.chance_with(Some(left), pins);
            bowler.first_ball += chance * f64::from(count);
            bowler.spare += then(left);
            bowler.second_ball += (0..=left).map(|pins| then(pins) * f64::from(pins)).sum::<f64>();
        }
        bowler
    }
}

/// Advises on a Baker lineup. The first five `bowlers` are the present order, and the rest are
/// reserves.
pub fn advise(bowlers: &[Evidence]) -> LineupAdvice {
    let unknown = (0..bowlers.len()).filter(|&index| bowlers[index].frames() < LEAST_FRAMES);
    let unknown: Vec<usize> = unknown.collect();
    if !unknown.is_empty() {
        return LineupAdvice::TooFewFrames(unknown);
    }
    let estimates: Vec<Estimate> = bowlers.iter().map(Evidence::estimate).collect();
    let likeliest: Vec<Bowler> = estimates.iter().map(|estimate| estimate.at(0.5)).collect();
    let given: Vec<usize> = (0..bowlers.len().min(TEAM_SIZE)).collect();
    let orders = every_order(bowlers.len(), given.len()).into_iter();
    let scored = orders.map(|order| (score_of(&order, &likeliest), order));
    let best = scored.max_by(|left, right| left.0.total_cmp(&right.0));
    let as_given = score_of(&given, &likeliest);
    let Some((expected, order)) = best else {
        return LineupAdvice::KeepOrder { expected: as_given };
    };

    // A fixed seed gives the same advice each time it is asked for.
    let mut random = Rng::with_seed(0);
    let wins = iter::repeat_with(|| {
        let drawn: Vec<Bowler> =
            estimates.iter().map(|estimate| estimate.at(random.f64())).collect();
        score_of(&order, &drawn) > score_of(&given, &drawn)
    });
    let certainty = wins.take(DRAWS).filter(|&has_won| has_won).count() as f64 / DRAWS as f64;
    let gain = expected - as_given;
    if certainty >= LEAST_CERTAINTY && gain >= LEAST_GAIN {
        LineupAdvice::Change { order, expected, gain }
    } else {
        LineupAdvice::KeepOrder { expected: as_given }
    }
}

fn score_of(order: &[usize], squad: &[Bowler]) -> f64 {
    expected_score(&order.iter().map(|&index| squad[index]).collect::<Vec<_>>())
}

/// Frames are independent, so each bonus is a chance times the pins expected of the next balls.
fn expected_score(order: &[Bowler]) -> f64 {
    // The fill balls count as frames 11 and 12, and are thrown by the tenth's bowler.
    let in_frame = |frame: usize| order[(frame.min(Game::FRAMES) - 1) % order.len()];
    let frame_score = |frame: usize| {
        let [bowler, next, after_next] = [0, 1, 2].map(|ahead| in_frame(frame + ahead));
        let second_bonus = next.second_ball + next.strike * after_next.first_ball;
        bowler.first_ball
            + bowler.second_ball
            + bowler.spare * next.first_ball
            + bowler.strike * (next.first_ball + second_bonus)
    };
    (1..=Game::FRAMES).map(frame_score).sum()
}

fn every_order(squad: usize, size: usize) -> Vec<Vec<usize>> {
    (0..size).fold(vec![Vec::new()], |starts, _| {
        let longer = |start: &Vec<usize>| {
            let unused = (0..squad).filter(|index| !start.contains(index));
            unused.map(|index| [&start[..], &[index]].concat()).collect::<Vec<_>>()
        };
        starts.iter().flat_map(longer).collect()
    })
}

#[cfg(test)]
mod tests {
    use bowling::Roll;

    use super::*;

    /// A game in which these skills take the frames in turn.
    fn simulated_game(order: &[&Skill], random: &mut Rng) -> Game {
        let mut game = Game::new();
        while let Some(next) = game.next_ball() {
            let pins = order[(next.frame() - 1) % order.len()].throw(next.rack(), random);
            game.roll(Roll::new(pins).unwrap()).unwrap();
        }
        game
    }

    fn evidence(skill: &Skill, games: usize, has_balls: bool, random: &mut Rng) -> Evidence {
        let mut evidence = Evidence::default();
        for game in iter::repeat_with(|| simulated_game(&[skill], random)).take(games) {
            if !has_balls {
                evidence.add_score(game.score());
                continue;
            }
            for (index, &ball) in game.balls().iter().enumerate() {
                evidence.add_ball(ball, index.checked_sub(1).map(|before| game.balls()[before]));
            }
        }
        evidence
    }

    #[test]
    fn the_expected_score_is_the_mean_of_simulated_games() {
        let skills = [120.0, 200.0, 150.0, 90.0, 220.0].map(Skill::near);
        let mut random = Rng::with_seed(1);
        let games = iter::repeat_with(|| simulated_game(&skills.each_ref(), &mut random).score());
        let mean = games.take(20_000).map(f64::from).sum::<f64>() / 20_000.0;
        let expected = expected_score(&skills.each_ref().map(|skill| Bowler::of(skill, skill)));
        assert!((mean - expected).abs() < 0.6, "{mean} against {expected}");
    }

    #[test]
    fn the_advice_is_seldom_worse_than_the_order_given() {
        let mut random = Rng::with_seed(2);
        let (mut advised, mut worse) = (0, 0);
        for team in 0..200 {
            // Every other squad is so evenly matched that most differences are noise.
            let spread = if team % 2 == 0 { 70.0 } else { 15.0 };
            let skills: Vec<Skill> =
                (0..5 + team % 3).map(|_| Skill::near(130.0 + spread * random.f64())).collect();
            let saved = |skill| evidence(skill, random.usize(3..30), team % 5 > 0, &mut random);
            let saved: Vec<Evidence> = skills.iter().map(saved).collect();
            if let LineupAdvice::Change { order, .. } = advise(&saved) {
                let truth: Vec<Bowler> =
                    skills.iter().map(|skill| Bowler::of(skill, skill)).collect();
                advised += 1;
                worse += usize::from(score_of(&order, &truth) < score_of(&[0, 1, 2, 3, 4], &truth));
            }
        }
        assert!(advised >= 40 && worse <= 10, "{advised} were advised, and {worse} are worse");
        println!("{advised} of 200 were advised, and {worse} are worse");
    }
}
