//! Whether sides win as often as they are said to, in simulated games between two.

use std::ops::Range;

use super::*;

const GAMES: usize = 800;

/// Ana's forecast chance after each of frames 1 to 9, with her share of the win.
fn forecasts(averages: Range<u16>, are_given: bool) -> Vec<(f64, f64)> {
    let mut random = Rng::with_seed(1);
    let mut all = Vec::new();
    for _ in 0..GAMES {
        let mut expectations = Expectations::default();
        let games = [1, 2].map(|id| {
            let average = random.u16(averages.clone());
            if are_given {
                expectations.expect(BowlerId(id), average.try_into().unwrap());
            }
            let on_the_day = 12.0 * ((0..12).map(|_| random.f64()).sum::<f64>() - 6.0);
            simulated(Rules::Standard, &Skill::near(f64::from(average) + on_the_day), &mut random)
        });
        let won = 0.5 + 0.5 * f64::from(games[0].score().cmp(&games[1].score()) as i8);
        for frames in 1..Game::FRAMES {
            let round = round_of(&games.map(|game| first_frames(&game, frames)));
            all.push((forecast(&round, &expectations)[0].chance, won));
        }
    }
    all
}

fn assert_calibrated(averages: Range<u16>, are_given: bool, worst_brier: f64) {
    let forecasts = forecasts(averages.clone(), are_given);
    let errors = forecasts.iter().map(|(said, won)| (said - won).powi(2));
    let brier = errors.sum::<f64>() / forecasts.len() as f64;
    let gap_in = |fifth: usize| {
        let within = forecasts.iter().filter(|(said, _)| ((said * 5.0) as usize).min(4) == fifth);
        let gaps: Vec<f64> = within.map(|(said, won)| said - won).collect();
        (gaps.iter().sum::<f64>() / gaps.len() as f64).abs()
    };
    let gap = (0..5).map(gap_in).fold(0.0, f64::max);
    println!("{averages:?}, given: {are_given}. Brier score {brier:.3}, widest gap {gap:.3}");
    assert!(brier < worst_brier && gap < 0.06);
}

#[test]
fn casual_bowlers_with_averages() {
    assert_calibrated(75..130, true, 0.14);
}

#[test]
fn casual_bowlers_without_averages() {
    assert_calibrated(75..130, false, 0.145);
}

#[test]
fn league_bowlers_with_averages() {
    assert_calibrated(150..210, true, 0.16);
}
