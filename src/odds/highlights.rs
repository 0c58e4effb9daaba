//! The balls of a game that a family would want to see again.

use std::collections::BTreeSet;

use bowling::{Ball, Mark};

use crate::series::{Entry, Round};

/// If a bowler has no more strikes or spares than this, the first of them is a highlight.
const FEW: usize = 2;
const TURKEY: usize = 3;

/// How many balls had been bowled at each highlight, in order. Everyone who has knocked down a pin
/// has at least one.
pub fn with_turning_points(round: &Round, turning_points: &[usize]) -> Vec<usize> {
    let mut all: BTreeSet<usize> = turning_points.iter().copied().collect();
    for entry in round.entries() {
        let turns = (1..).zip(round.order()).filter(|(_, id)| **id == entry.id());
        let numbers: Vec<usize> = turns.map(|(number, _)| number).collect();
        all.extend(best_moments(entry).into_iter().filter_map(|index| numbers.get(index)));
        if !numbers.iter().any(|number| all.contains(number)) {
            let worth = |(_, ball): &(&usize, &Ball)| {
                (matches!(ball.mark(), Mark::Strike | Mark::Spare), ball.roll().pins())
            };
            let best = numbers
                .iter()
                .zip(entry.balls())
                .filter(|(_, ball)| ball.roll().pins() > 0)
                .rev()
                .max_by_key(worth);
            all.extend(best.map(|(number, _)| number));
        }
    }
    all.into_iter().collect()
}

/// Indexes of the bowler's balls: a rare strike or spare, a split that was made, a turkey, and the
/// end of a longer run.
fn best_moments(entry: &Entry) -> Vec<usize> {
    let balls = entry.balls();
    let with = |mark| (0..balls.len()).filter(move |&index| balls[index].mark() == mark);
    let strikes = with(Mark::Strike).count();
    let mut moments: Vec<usize> =
        with(Mark::Spare).filter(|&index| balls[index - 1].roll().is_split()).collect();
    moments.extend(with(Mark::Strike).next().filter(|_| strikes <= FEW));
    moments.extend(
        with(Mark::Spare).next().filter(|_| strikes <= FEW && with(Mark::Spare).count() <= FEW),
    );
    let mut start = 0;
    for run in
        balls.chunk_by(|ball, next| ball.mark() == Mark::Strike && next.mark() == Mark::Strike)
    {
        if run.len() >= TURKEY {
            moments.push(start + TURKEY - 1);
        }
        if run.len() > TURKEY + 1 {
            moments.push(start + run.len() - 1);
        }
        start += run.len();
    }
    moments
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::tests::written;

    #[test]
    fn a_turkey_an_only_spare_a_first_strike_and_everyones_best_ball() {
        let round = written(&[
            "9/ X X X 81 X",
            "-- 3- 4/ 12 -3 2-",
            "3- 42 -- 61 X 3-",
            "1- 2- 61 3- -- 1-",
        ]);
        let told = |&number: &usize| {
            let so_far = round.cut(number);
            let (entry, ball) = so_far.last_ball().unwrap();
            format!("{} {} in {}", entry.id().0, ball.mark(), ball.frame())
        };
        let highlights: Vec<String> = with_turning_points(&round, &[]).iter().map(told).collect();
        assert_eq!(highlights, ["2 / in 3", "4 6 in 3", "1 X in 4", "3 X in 5"]);
    }
}
