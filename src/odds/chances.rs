//! From each side's final total to its chance of finishing first.
//!
//! Sharing a tie is the same as adding a random fraction of a pin to each total. A side's chance is
//! then a polynomial in its own fraction, so it can be integrated from a few chosen fractions.

use super::Spread;

/// Six-point Gauss-Legendre quadrature from 0 to 1, which is exact for up to twelve sides.
const FRACTIONS: [f64; 6] = [
    0.033_765_242_898_424,
    0.169_395_306_766_868,
    0.380_690_406_958_402,
    0.619_309_593_041_598,
    0.830_604_693_233_132,
    0.966_234_757_101_576,
];
const WEIGHTS: [f64; 6] = [
    0.085_662_246_189_585,
    0.180_380_786_524_069,
    0.233_956_967_286_346,
    0.233_956_967_286_346,
    0.180_380_786_524_069,
    0.085_662_246_189_585,
];

pub(super) fn of_winning(totals: &[Spread]) -> Vec<f64> {
    let lowest_winner = totals.iter().map(Spread::least).max().unwrap_or(0);
    let highest = totals.iter().map(Spread::most).max().unwrap_or(0);
    let mut below: Vec<f64> = totals.iter().map(|total| total.fewer_than(lowest_winner)).collect();
    let mut chances = vec![0.0; totals.len()];
    for pins in lowest_winner..=highest {
        let mut all_beaten = WEIGHTS;
        for (total, &below) in totals.iter().zip(&below) {
            for (product, fraction) in all_beaten.iter_mut().zip(FRACTIONS) {
                *product *= below + fraction * total.exactly(pins);
            }
        }
        for ((total, below), chance) in totals.iter().zip(&mut below).zip(&mut chances) {
            let exactly = total.exactly(pins);
            if exactly.is_normal() {
                let others_beaten = all_beaten
                    .iter()
                    .zip(FRACTIONS)
                    .map(|(product, fraction)| product / (*below + fraction * exactly));
                *chance += exactly * others_beaten.sum::<f64>();
                *below += exactly;
            }
        }
    }
    chances
}

/// Shares out 100 points in proportion. Each share is rounded down, and the points left over go to
/// the shares that lost most by that.
pub(super) fn in_points(chances: &[f64]) -> Vec<u8> {
    let sum: f64 = chances.iter().sum();
    let exact: Vec<f64> = chances.iter().map(|chance| chance / sum * 100.0).collect();
    let mut points: Vec<u8> = exact.iter().map(|&share| share as u8).collect();
    let mut by_loss: Vec<usize> = (0..exact.len()).collect();
    by_loss.sort_by(|&left, &right| exact[right].fract().total_cmp(&exact[left].fract()));
    let left_over = 100_u8.saturating_sub(points.iter().sum());
    for side in by_loss.into_iter().take(left_over.into()) {
        points[side] += 1;
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_add_up_to_a_hundred() {
        assert_eq!(in_points(&[1.0; 6]), [17, 17, 17, 17, 16, 16]);
        assert_eq!(in_points(&[0.126, 0.0, 0.437, 0.437]), [12, 0, 44, 44]);
    }

    #[test]
    fn ties_are_shared() {
        let mut coin = Spread::default();
        coin.add_case(0.5, 100, &Spread::certain(0));
        coin.add_case(0.5, 101, &Spread::certain(0));
        let mut totals = vec![Spread::certain(100); 11];
        totals.push(coin);
        let chances = of_winning(&totals);
        assert!((chances[0] - 0.5 / 12.0).abs() < 1e-12);
        assert!((chances[11] - (0.5 + 0.5 / 12.0)).abs() < 1e-12);
    }
}
