//! A bowler as the chance of each count, at a fresh rack and at each number of pins standing.

use std::array;
use std::sync::LazyLock;

use bowling::Rack;
use fastrand::Rng;

use crate::table;

const BALLS: &str = include_str!("../../assets/odds/balls.tsv");
/// A ball has eleven possible counts, from no pins to ten.
const COUNTS: usize = 11;
/// A band is the counted balls of bowlers with similar averages. Each band borrows this many balls
/// from its neighbour, to fill in the counts that it has seldom seen.
const BORROWED_BALLS: f64 = 20.0;

/// The first row is for a fresh rack, and the rest are by pins standing.
type Table = [[f64; COUNTS]; COUNTS];

#[derive(Clone, Debug)]
pub struct Skill(Table);

struct Band {
    average: f64,
    skill: Skill,
}

static BANDS: LazyLock<Vec<Band>> = LazyLock::new(|| {
    let counted = counted_bands();
    let mut pooled: Table = array::from_fn(|row| {
        array::from_fn(|pins| if row == 0 || pins <= row { 1.0 } else { 0.0 })
    });
    for (_, counts) in &counted {
        pooled = combine(&pooled, counts, |sum, count| sum + count);
    }
    let mut neighbour = Skill::in_proportion_to(pooled);
    let smooth = |(average, counts): (f64, Table)| {
        let borrow = |count, chance| count + BORROWED_BALLS * chance;
        neighbour = Skill::in_proportion_to(combine(&counts, &neighbour.0, borrow));
        Band { average, skill: neighbour.clone() }
    };
    counted.into_iter().map(smooth).collect()
});

impl Skill {
    /// A blend of the bands on either side of `average`, or the trend of those nearest carried on.
    pub fn near(average: f64) -> Self {
        let (low, high) = match BANDS.partition_point(|band| band.average < average) {
            // The two lowest bands are too close together to give a steady trend, so the third is
            // used.
            0 => (&BANDS[0], &BANDS[2]),
            above if above == BANDS.len() => (&BANDS[above - 3], &BANDS[above - 1]),
            above => (&BANDS[above - 1], &BANDS[above]),
        };
        let along = (average - low.average) / (high.average - low.average);
        let blend =
            |low: f64, high: f64| if low > 0.0 { low * (high / low).powf(along) } else { 0.0 };
        Self::in_proportion_to(combine(&low.skill.0, &high.skill.0, blend))
    }

    pub fn chance(&self, rack: Rack, pins: u8) -> f64 {
        self.chance_with((!rack.is_fresh()).then(|| rack.standing()), pins)
    }

    /// `left` is how many pins a first ball left standing, or `None` for a fresh rack.
    pub fn chance_with(&self, left: Option<u8>, pins: u8) -> f64 {
        self.0[usize::from(left.unwrap_or(0))][usize::from(pins)]
    }

    /// How many pins a ball knocks down, drawn at random.
    pub fn throw(&self, rack: Rack, random: &mut Rng) -> u8 {
        let mut remaining = random.f64();
        let drawn = (0..rack.standing()).find(|&pins| {
            remaining -= self.chance(rack, pins);
            remaining < 0.0
        });
        drawn.unwrap_or(rack.standing())
    }

    fn in_proportion_to(weights: Table) -> Self {
        Self(weights.map(|row| {
            let sum: f64 = row.iter().sum();
            row.map(|weight| weight / sum)
        }))
    }
}

fn combine(left: &Table, right: &Table, cell: impl Fn(f64, f64) -> f64) -> Table {
    array::from_fn(|row| array::from_fn(|pins| cell(left[row][pins], right[row][pins])))
}

/// Each band's average and counts, weakest first.
fn counted_bands() -> Vec<(f64, Table)> {
    let rows: Vec<[&str; 4 + COUNTS]> = table::rows(BALLS).collect();
    let band = |rows: &[[&str; 4 + COUNTS]]| {
        let mut counts = Table::default();
        for [_, _, ball, standing, fell @ ..] in rows {
            let row: usize = if *ball == "first" { 0 } else { standing.parse().ok()? };
            counts[row] = fell.map(|count| count.parse().unwrap_or(0.0));
        }
        Some((rows[0][0].parse().ok()?, counts))
    };
    rows.chunk_by(|above, below| above[0] == below[0]).filter_map(band).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_count_is_read_and_every_possible_ball_has_a_chance() {
        let bands = counted_bands();
        assert_eq!((bands.len(), table::lines(BALLS).count()), (5, 5 * COUNTS));
        assert_eq!((bands[4].0, bands[4].1[0][10], bands[4].1[1][1]), (175.5, 2419.0, 1263.0));
        for average in [30.0, 77.1, 150.0, 280.0] {
            for (row, chances) in Skill::near(average).0.iter().enumerate() {
                let possible = if row == 0 { COUNTS } else { row + 1 };
                assert_eq!(chances.iter().filter(|&&chance| chance > 0.0).count(), possible);
            }
        }
    }
}
