//! The chance that each bowler of a field finishes among the best few.
//!
//! A bowler's level today is the field's level, plus what their past says of them, plus a part of
//! their own. Today's scores tell how the lanes are playing and how unequal the field is, and each
//! bowler's own scores are drawn towards the rest by that much. The games that are left are then
//! bowled many times over. `docs/reference/chances.md` has the figures.

use std::f64::consts::TAU;

use bowling::Game;
use fastrand::Rng;

use super::form::Form;
use super::{Spread, futures, mean};

const DRAWS: usize = 2000;
/// How far a game usually strays from its bowler's level, in pins. The second constant is how many
/// games that figure counts for, when it is combined with today's scores.
const USUAL_GAME_SPREAD: f64 = 27.0;
const TRUST_IN_GAME_SPREAD: f64 = 30.0;
/// The model tries each of these standard deviations, in pins, for the levels of bowlers who have
/// no history. The next constant is the likeliest value before any scores are in.
const STRANGERS_SPREADS: [f64; 9] = [3.0, 5.0, 7.0, 10.0, 13.0, 17.0, 22.0, 29.0, 38.0];
const USUAL_STRANGERS_SPREAD: f64 = 14.0;
/// The model tries each of these standard deviations, in pins, for how far a bowler's level today
/// is from their history.
const DAY_SPREADS: [f64; 5] = [3.0, 6.0, 9.0, 14.0, 21.0];
const USUAL_DAY_SPREAD: f64 = 8.0;
/// The field's level is within about this many pins of its past average, or of `USUAL_AVERAGE` if
/// nobody has a past.
const LANES_SPREAD: f64 = 20.0;
const USUAL_AVERAGE: f64 = 180.0;

pub struct Field {
    pub contenders: Vec<Contender>,
    pub places: usize,
    /// The games between two contenders that are still to be decided, and the pins for winning one.
    pub meetings: Vec<[usize; 2]>,
    pub bonus: u32,
}

/// A bowler or a team in the field. A team's scores are those of all its bowlers.
#[derive(Default)]
pub struct Contender {
    pub past: Option<Past>,
    /// The scratch scores of the contender's finished games in this tournament.
    pub today: Vec<u16>,
    /// False for a contender who is out already. Their scores still show how the lanes are playing.
    pub is_in: bool,
    /// The contender's total so far.
    pub banked: u32,
    pub in_play: Vec<Game>,
    /// The games that are not begun, and the handicap that those bring.
    pub games_left: usize,
    pub handicap_to_come: u32,
    /// The contender's rank, once every game is bowled.
    pub rank: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Past {
    pub average: f64,
    pub games: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CutChance {
    /// The chance of making the cut, which is 0 or 1 only if the result is certain.
    pub chance: f64,
    /// The scratch score that will probably do, for someone with one game to go.
    pub needs: Option<u16>,
}

/// One guess at how unequal the field is. `likelihood` is the logarithm of its chance.
struct Hypothesis {
    likelihood: f64,
    /// The mean and the variance of the field's level.
    lanes: (f64, f64),
    /// For each contender, the variance of their level before today's scores.
    doubts: Vec<f64>,
}

/// What is known of how well everyone is bowling.
struct Levels {
    game_variance: f64,
    /// How much better than the field each contender's past makes them.
    edges: Vec<f64>,
    /// The mean and the number of each contender's games today.
    today: Vec<(f64, f64)>,
    hypotheses: Vec<Hypothesis>,
}

/// Each contender's chance of making the cut. The chances add up to `field.places`.
pub fn chances_of_cut(field: &Field) -> Vec<CutChance> {
    let certain = certainties(field);
    let open = certain.iter().filter(|known| known.is_none()).count();
    let taken = certain.iter().filter(|&&known| known == Some(true)).count();
    let (made, thresholds) = if open == 0 { Default::default() } else { simulate(field) };
    // The undecided contenders share one extra simulated result equally, so that none of their
    // chances is exactly 0 or 1.
    let even_share = field.places.saturating_sub(taken) as f64 / open as f64;
    let chance = |(index, contender): (usize, &Contender)| {
        if let Some(is_through) = certain[index] {
            return CutChance { chance: f64::from(is_through), needs: None };
        }
        let so_far: u16 = contender.in_play.iter().map(Game::score).sum();
        let to_gain = thresholds[index] - f64::from(contender.banked + contender.handicap_to_come);
        let needs = (to_gain.ceil().max(0.0) as u16).saturating_add(so_far);
        let has_one_game =
            contender.games_left + contender.in_play.len() == 1 && field.meetings.is_empty();
        CutChance {
            chance: (made[index] + even_share) / (DRAWS + 1) as f64,
            needs: has_one_game.then_some(needs),
        }
    };
    field.contenders.iter().enumerate().map(chance).collect()
}

/// For each contender, `Some(true)` if they are certainly through and `Some(false)` if they are
/// certainly out. A possible tie leaves it open.
fn certainties(field: &Field) -> Vec<Option<bool>> {
    let reach = |(index, contender): (usize, &Contender)| {
        let least = contender.banked + contender.handicap_to_come;
        let in_play: u16 =
            contender.in_play.iter().map(|game| game.max_score() - game.score()).sum();
        let meetings = field.meetings.iter().filter(|pair| pair.contains(&index)).count() as u32;
        let to_gain = u32::from(in_play) + contender.games_left as u32 * u32::from(Game::PERFECT);
        let rank = std::cmp::Reverse(contender.rank);
        contender.is_in.then_some([(least, rank), (least + to_gain + meetings * field.bonus, rank)])
    };
    let reaches: Vec<_> = field.contenders.iter().enumerate().map(reach).collect();
    let certainty = |reach: &Option<[_; 2]>| {
        let Some([least, most]) = reach else { return Some(false) };
        let can_match = reaches.iter().flatten().filter(|[_, best]| best >= least).count();
        let are_ahead = reaches.iter().flatten().filter(|[worst, _]| worst > most).count();
        (can_match <= field.places).then_some(true).or((are_ahead >= field.places).then_some(false))
    };
    reaches.iter().map(certainty).collect()
}

/// Plays out the rest of the games many times. Returns, for each contender, how many times they
/// made the cut and the mean total that they had to beat.
fn simulate(field: &Field) -> (Vec<f64>, Vec<f64>) {
    let (levels, count) = (Levels::of(&field.contenders), field.contenders.len());
    let spread = levels.game_variance.sqrt();
    let gains = |(index, contender): (usize, &Contender)| {
        let form = Form::Given(levels.likeliest(index));
        contender
            .in_play
            .iter()
            .map(|game| futures::gain(game, &form.after(game, |_| true)))
            .collect()
    };
    let in_play: Vec<Vec<Spread>> = field.contenders.iter().enumerate().map(gains).collect();
    let mut order: Vec<usize> = (0..count).filter(|&index| field.contenders[index].is_in).collect();
    let (mut made, mut thresholds) = (vec![0.0; count], vec![0.0; count]);
    let (mut totals, mut per_game) = (vec![0.0; count], vec![0.0; count]);
    // A fixed seed gives the same figures for the same scores.
    let mut random = Rng::with_seed(0);
    for _ in 0..DRAWS {
        let hypothesis = levels.draw_hypothesis(&mut random);
        let lanes = hypothesis.lanes.0 + hypothesis.lanes.1.sqrt() * normal(&mut random);
        for &index in &order {
            let contender = &field.contenders[index];
            let (mean, variance) = levels.level(index, hypothesis, lanes);
            let games = contender.games_left as f64;
            let doubt = (games * games * variance + games * levels.game_variance).sqrt();
            let bowled = (games * mean + doubt * normal(&mut random))
                .clamp(0.0, games * f64::from(Game::PERFECT));
            let finished: usize =
                in_play[index].iter().map(|gain| gain.quantile(random.f64())).sum();
            let to_come = bowled.round() + f64::from(contender.handicap_to_come);
            per_game[index] = if games > 0.0 { to_come / games } else { mean };
            // A tie is shared at random, unless it has been settled.
            let tie_break =
                (random.f64() - contender.rank.unwrap_or(0) as f64) / (count + 1) as f64;
            totals[index] = f64::from(contender.banked) + to_come + finished as f64 + tie_break;
        }
        for &[first, second] in &field.meetings {
            let lead = per_game[first] - per_game[second] + spread * normal(&mut random);
            totals[if lead > 0.0 { first } else { second }] += f64::from(field.bonus);
        }
        order.sort_unstable_by(|&first, &second| totals[second].total_cmp(&totals[first]));
        for (rank, &index) in order.iter().enumerate() {
            let is_through = rank < field.places;
            made[index] += f64::from(is_through);
            let to_beat = order[if is_through { field.places } else { field.places - 1 }];
            thresholds[index] += totals[to_beat] / DRAWS as f64;
        }
    }
    (made, thresholds)
}

impl Levels {
    fn of(contenders: &[Contender]) -> Self {
        let scores = |contender: &Contender| {
            contender.today.iter().copied().map(f64::from).collect::<Vec<_>>()
        };
        let scores: Vec<Vec<f64>> = contenders.iter().map(scores).collect();
        let squares: f64 = scores.iter().map(|games| sum_of_squares(games)).sum();
        let freedom: usize = scores.iter().map(|games| games.len().saturating_sub(1)).sum();
        let game_variance = (squares + TRUST_IN_GAME_SPREAD * USUAL_GAME_SPREAD.powi(2))
            / (freedom as f64 + TRUST_IN_GAME_SPREAD);

        // An average from few games is partly luck, so it is pulled towards the mean of everyone's
        // averages.
        let pasts: Vec<Past> = contenders.iter().filter_map(|contender| contender.past).collect();
        let averages: Vec<f64> = pasts.iter().map(|past| past.average).collect();
        let luck = |past: &Past| game_variance / past.games as f64;
        let (centre, mean_luck) =
            (mean(&averages), mean(&pasts.iter().map(luck).collect::<Vec<_>>()));
        let observed = (sum_of_squares(&averages) + 2.0 * USUAL_STRANGERS_SPREAD.powi(2))
            / (averages.len() + 1) as f64;
        let real = (observed - mean_luck).max(observed / 5.0);
        let trust = |past: &Past| real / (real + luck(past));
        let edge = |contender: &Contender| {
            contender.past.map_or(0.0, |past| trust(&past) * (past.average - centre))
        };

        let mut levels = Self {
            game_variance,
            edges: contenders.iter().map(edge).collect(),
            today: scores.iter().map(|games| (mean(games), games.len() as f64)).collect(),
            hypotheses: Vec::new(),
        };
        let expected = if pasts.is_empty() { USUAL_AVERAGE } else { centre };
        for (strangers, day) in STRANGERS_SPREADS
            .into_iter()
            .flat_map(|strangers| DAY_SPREADS.map(|day| (strangers, day)))
        {
            let doubt = |contender: &Contender| {
                contender
                    .past
                    .map_or(strangers * strangers, |past| trust(&past) * luck(&past) + day * day)
            };
            let prior = -(strangers / USUAL_STRANGERS_SPREAD).ln().powi(2)
                - (day / USUAL_DAY_SPREAD).ln().powi(2);
            let hypothesis = levels.weigh(contenders.iter().map(doubt).collect(), expected, prior);
            levels.hypotheses.push(hypothesis);
        }
        let best = levels
            .hypotheses
            .iter()
            .map(|hypothesis| hypothesis.likelihood)
            .fold(f64::MIN, f64::max);
        let sum: f64 =
            levels.hypotheses.iter().map(|hypothesis| (hypothesis.likelihood - best).exp()).sum();
        for hypothesis in &mut levels.hypotheses {
            hypothesis.likelihood -= best + sum.ln();
        }
        levels
    }

    /// Takes in each contender's games in turn, which narrows down the field's level.
    fn weigh(&self, doubts: Vec<f64>, expected: f64, prior: f64) -> Hypothesis {
        let (mut likelihood, mut level, mut variance) = (prior, expected, LANES_SPREAD.powi(2));
        for (index, &(average, games)) in
            self.today.iter().enumerate().filter(|(_, today)| today.1 > 0.0)
        {
            let surprise = average - self.edges[index] - level;
            let noise = variance + doubts[index] + self.game_variance / games;
            likelihood -= (surprise * surprise / noise + noise.ln()) / 2.0;
            level += surprise * variance / noise;
            variance *= 1.0 - variance / noise;
        }
        Hypothesis { likelihood, lanes: (level, variance), doubts }
    }

    fn draw_hypothesis(&self, random: &mut Rng) -> &Hypothesis {
        let mut remaining = random.f64();
        let drawn = self.hypotheses.iter().find(|hypothesis| {
            remaining -= hypothesis.likelihood.exp();
            remaining < 0.0
        });
        drawn.unwrap_or(&self.hypotheses[0])
    }

    /// The mean and the variance of a contender's level, if the field's is `lanes`.
    fn level(&self, index: usize, hypothesis: &Hypothesis, lanes: f64) -> (f64, f64) {
        let ((average, games), doubt) = (self.today[index], hypothesis.doubts[index]);
        let (expected, weight) =
            (lanes + self.edges[index], games * doubt / (games * doubt + self.game_variance));
        (expected + weight * (average - expected), doubt * (1.0 - weight))
    }

    fn likeliest(&self, index: usize) -> f64 {
        let weighted = |hypothesis: &Hypothesis| {
            hypothesis.likelihood.exp() * self.level(index, hypothesis, hypothesis.lanes.0).0
        };
        self.hypotheses.iter().map(weighted).sum()
    }
}

fn sum_of_squares(figures: &[f64]) -> f64 {
    let centre = mean(figures);
    figures.iter().map(|figure| (figure - centre).powi(2)).sum()
}

/// A draw from the standard normal distribution, by the Box-Muller method.
fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos()
}

#[cfg(test)]
mod tests {
    use bowling::Roll;

    use super::*;
    use crate::odds::Skill;

    fn bowl(skill: &Skill, games: usize, random: &mut Rng) -> Vec<u16> {
        let game = |_| {
            let mut game = Game::new();
            while let Some(next) = game.next_ball() {
                game.roll(Roll::new(skill.throw(next.rack(), random)).unwrap()).unwrap();
            }
            game.score()
        };
        (0..games).map(game).collect()
    }

    /// Each bowler's chance part of the way through six games, and whether they then made the cut.
    fn simulated_tournament(random: &mut Rng) -> Vec<(f64, bool)> {
        let (size, bowled, has_history) = (random.usize(12..30), random.usize(1..6), random.bool());
        let (centre, spread, lanes) =
            (150.0 + 50.0 * random.f64(), 5.0 + 20.0 * random.f64(), 50.0 * random.f64() - 30.0);
        let (mut contenders, mut finals) = (Vec::new(), Vec::new());
        for _ in 0..size {
            let average = centre + spread * normal(random);
            let past = bowl(&Skill::near(average), random.usize(3..20), random);
            let past = Past {
                average: mean(&past.iter().copied().map(f64::from).collect::<Vec<_>>()),
                games: past.len(),
            };
            let scores = bowl(&Skill::near(average + lanes + 7.0 * normal(random)), 6, random);
            // One bowler in five is in an earlier squad, and has finished.
            let today = scores[..if random.u8(..5) == 0 { 6 } else { bowled }].to_vec();
            finals.push(f64::from(scores.iter().sum::<u16>()) + random.f64());
            contenders.push(Contender {
                past: (has_history && random.u8(..4) > 0).then_some(past),
                is_in: true,
                banked: today.iter().copied().map(u32::from).sum(),
                games_left: 6 - today.len(),
                today,
                ..Contender::default()
            });
        }
        let places = size / random.usize(2..5);
        let chances = chances_of_cut(&Field { contenders, places, meetings: Vec::new(), bonus: 0 });
        assert!((chances.iter().map(|one| one.chance).sum::<f64>() - places as f64).abs() < 1e-6);
        let made_it = |total: &f64| finals.iter().filter(|&other| other > total).count() < places;
        chances.iter().map(|one| one.chance).zip(finals.iter().map(made_it)).collect()
    }

    #[test]
    fn each_fifth_of_the_predictions_is_right_within_five_points() {
        let mut random = Rng::with_seed(1);
        let mut fifths = [(0.0, 0.0, 0.0); 5];
        for (chance, made_it) in (0..300).flat_map(|_| simulated_tournament(&mut random)) {
            let (count, predicted, happened) = &mut fifths[((chance * 5.0) as usize).min(4)];
            (*count, *predicted, *happened) =
                (*count + 1.0, *predicted + chance, *happened + f64::from(made_it));
        }
        let misses =
            fifths.map(|(count, predicted, happened)| 100.0 * (predicted - happened) / count);
        assert!(misses.iter().all(|miss| miss.abs() < 5.0), "{misses:?}");
        println!("Predicted less happened, in points: {misses:.1?}");
    }

    #[test]
    fn a_chance_is_certain_only_when_no_result_could_change_it() {
        let chances = |behind: u32| {
            let finished = Contender {
                is_in: true,
                banked: 400,
                today: vec![200, 200],
                ..Contender::default()
            };
            let chasing = Contender {
                is_in: true,
                banked: 400 - behind,
                games_left: 1,
                ..Contender::default()
            };
            let field = Field {
                contenders: vec![finished, chasing],
                places: 1,
                meetings: Vec::new(),
                bonus: 0,
            };
            chances_of_cut(&field)
        };
        assert!(chances(300)[1].chance > 0.0 && chances(300)[0].chance < 1.0);
        assert_eq!((chances(301)[0].chance, chances(301)[1].chance), (1.0, 0.0));
        assert_eq!(chances(180)[1].needs, Some(181));
    }
}
