//! Finds the spares that a bowler would gain most from practising. `docs/reference/practice.md` has the
//! method.

use super::usual::usual_rate;
use super::{Figures, Leave};

const FEWEST_CHANCES: u64 = 3;
/// Practice does little for a leave that bowlers make less often than this.
const LEAST_USUAL_RATE: f64 = 0.2;
const LEAST_PINS_A_GAME: f64 = 0.25;
/// The accepted chance of reporting a weakness to a bowler who has none.
const FALSE_ALARMS: f64 = 0.02;
/// With fewer spare chances than this in all, finding no weakness proves little, so the advice is
/// to bowl more games.
const ENOUGH_CHANCES: u64 = 100;
const MOST_ADVISED: usize = 3;

pub enum Advice {
    /// The leaves to practise, starting with the one that would gain the most pins.
    Practise(Vec<Weakness>),
    NeedsPinEntry,
    NeedsMoreGames,
    NoWeakness,
}

pub struct Weakness {
    pub leave: Leave,
    pub usual_rate: f64,
    /// The pins a game that the bowler would gain by making this spare at the usual rate.
    pub pins_a_game: f64,
}

impl Advice {
    pub fn of(figures: &Figures) -> Self {
        let judged: Vec<Weakness> = figures
            .leaves()
            .filter_map(|leave| Weakness::of(leave, figures.games_with_leaves))
            .collect();
        // The more leaves are judged, the likelier it is that one looks bad by luck.
        let limit = FALSE_ALARMS / judged.len() as f64;
        let mut found: Vec<Weakness> = judged
            .into_iter()
            .filter(|weakness| {
                weakness.pins_a_game >= LEAST_PINS_A_GAME && weakness.chance_by_luck() < limit
            })
            .collect();
        found.sort_by(|first, second| second.pins_a_game.total_cmp(&first.pins_a_game));
        found.truncate(MOST_ADVISED);
        match figures.leaves().map(|leave| leave.spares.chances).sum() {
            _ if !found.is_empty() => Self::Practise(found),
            0 => Self::NeedsPinEntry,
            1..ENOUGH_CHANCES => Self::NeedsMoreGames,
            _ => Self::NoWeakness,
        }
    }

    pub fn weaknesses(&self) -> &[Weakness] {
        if let Self::Practise(weaknesses) = self { weaknesses } else { &[] }
    }
}

impl Weakness {
    /// Compares the bowler's rate on a leave with the usual rate. Returns `None` for a leave that
    /// is too rare or too hard to judge.
    fn of(leave: Leave, games: usize) -> Option<Self> {
        let (made, chances) = (leave.spares.made, leave.spares.chances);
        let usual_rate = usual_rate(leave.pins)?;
        if chances < FEWEST_CHANCES || usual_rate < LEAST_USUAL_RATE {
            return None;
        }
        let spares_short = usual_rate * chances as f64 - made as f64;
        let pins_a_spare = leave.cost as f64 / (chances - made).max(1) as f64;
        Some(Self { leave, usual_rate, pins_a_game: spares_short * pins_a_spare / games as f64 })
    }

    /// The binomial chance that someone with the usual rate makes no more than this bowler did. It
    /// is worked in logarithms, since the first terms are too small for a float after years of games.
    fn chance_by_luck(&self) -> f64 {
        let (chances, rate) = (self.leave.spares.chances as f64, self.usual_rate);
        let mut log_chance = chances * (1.0 - rate).ln();
        let mut total = 0.0;
        for made in (0..=self.leave.spares.made).map(|made| made as f64) {
            total += log_chance.exp();
            log_chance += ((chances - made) / (made + 1.0) * rate / (1.0 - rate)).ln();
        }
        total
    }
}

#[cfg(test)]
mod tests {
    use bowling::{Game, PinSet, Roll};
    use fastrand::Rng;

    use super::*;
    use crate::series::{BowlerId, Entry, Play};
    use crate::stats::COUNTED_LEAVES;

    const STRIKE_RATE: f64 = 0.36;

    /// Simulates a bowler who leaves and makes spares at the rates in `COUNTED_LEAVES`, except for
    /// the leave named in `weakness`.
    fn simulated(seed: u64, games: usize, weakness: Option<(&str, f64)>) -> Figures {
        let (mut rng, mut figures) = (Rng::with_seed(seed), Figures::default());
        let leaves: Vec<_> =
            COUNTED_LEAVES.iter().flat_map(|leave| vec![leave; leave.times as usize]).collect();
        for _ in 0..games {
            let (mut game, mut rate) = (Game::new(), 0.0);
            while let Some(rack) = game.next_ball().map(|next| next.rack()) {
                let roll = if !rack.is_fresh() {
                    Roll::new(if rng.f64() < rate { rack.standing() } else { 0 }).unwrap()
                } else if rng.f64() < STRIKE_RATE {
                    rack.leaving(PinSet::default()).unwrap()
                } else {
                    let leave = rng.choice(&leaves).unwrap();
                    rate = match weakness {
                        Some((pins, weak_rate)) if pins == leave.pins.to_string() => weak_rate,
                        _ => f64::from(leave.made) / f64::from(leave.times),
                    };
                    rack.leaving(leave.pins).unwrap()
                };
                game.roll(roll).unwrap();
            }
            let entry = &Entry::new(BowlerId(1), None, Play::Bowled(game));
            figures.add(&crate::stats::Played { series: 0, date: None, entry, is_match: false });
        }
        figures
    }

    fn advised(figures: &Figures) -> Vec<String> {
        Advice::of(figures)
            .weaknesses()
            .iter()
            .map(|weakness| weakness.leave.pins.to_string())
            .collect()
    }

    #[test]
    fn a_known_weakness_is_found() {
        for (games, pins, rate) in [(60, "10", 0.3), (100, "4", 0.35), (200, "3-6-10", 0.1)] {
            let is_found =
                |&seed: &u64| advised(&simulated(seed, games, Some((pins, rate)))) == [pins];
            let found = (0..100).filter(is_found).count();
            assert!(found >= 90, "{pins} was found for {found} of 100");
        }
    }

    #[test]
    fn a_bowler_with_none_is_very_seldom_told_of_one() {
        for games in [3, 10, 60, 300] {
            let told = (0..100).filter(|&seed| !advised(&simulated(seed, games, None)).is_empty());
            let told = told.count();
            assert!(told <= 2, "{told} of 100 were, after {games} games");
        }
    }

    #[test]
    fn ten_years_of_games_give_the_pins_that_the_weakness_really_costs() {
        let weak = simulated(1, 3000, Some(("10", 0.3)));
        let usual = simulated(1, 3000, None);
        let lost = (usual.pins() - weak.pins()) as f64 / 3000.0;
        let advice = Advice::of(&weak);
        let [only] = advice.weaknesses() else { panic!("{:?}", advised(&weak)) };
        assert!((only.pins_a_game - lost).abs() < 1.0, "{} for {lost}", only.pins_a_game);
        assert!(matches!(Advice::of(&usual), Advice::NoWeakness));
    }
}
