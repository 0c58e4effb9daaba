//! How often bowlers who average about 175 leave each set of pins, and pick it up.

use std::sync::LazyLock;

use bowling::PinSet;

use crate::table::rows;

const LEAVES: &str = include_str!("../../assets/leaves.tsv");

/// A leave's own counts are joined by this many more at the rate of its kind. It is also the
/// fewest from which a kind's rate is taken.
const POOLED_CHANCES: f64 = 20.0;

pub static COUNTED_LEAVES: LazyLock<Vec<CountedLeave>> = LazyLock::new(|| {
    let leave = |[pins, times, made]: [&str; 3]| {
        Some(CountedLeave {
            pins: PinSet::of(pins.split('-').flat_map(str::parse))?,
            times: times.parse().ok()?,
            made: made.parse().ok()?,
        })
    };
    rows(LEAVES).filter_map(leave).collect()
});

#[derive(Clone, Copy)]
pub struct CountedLeave {
    pub pins: PinSet,
    pub times: u32,
    /// How often it was picked up.
    pub made: u32,
}

/// Leaves that are about as hard as each other.
#[derive(PartialEq, Eq)]
enum Kind {
    Together {
        pins: u8,
    },
    SplitOfTwo,
    LargerSplit,
    /// It would be a split but for the head pin.
    Washout,
}

impl Kind {
    fn of(pins: PinSet) -> Self {
        match pins.len() {
            // So many are left by a ball that missed, wherever they stand.
            pins @ 7.. => Self::Together { pins },
            2 if pins.is_split() => Self::SplitOfTwo,
            _ if pins.is_split() => Self::LargerSplit,
            _ if pins.contains(1) && pins.toggled(1).is_split() => Self::Washout,
            pins => Self::Together { pins },
        }
    }
}

/// From 0 to 1, or `None` if too few leaves of its kind were counted.
pub fn usual_rate(pins: PinSet) -> Option<f64> {
    let (kind_made, kind_times) = counts(|other| Kind::of(other) == Kind::of(pins));
    let (made, times) = counts(|other| other == pins);
    (kind_times >= POOLED_CHANCES)
        .then(|| (made + POOLED_CHANCES * kind_made / kind_times) / (times + POOLED_CHANCES))
}

/// How often these leaves were made, and of how many.
fn counts(is_counted: impl Fn(PinSet) -> bool) -> (f64, f64) {
    let leaves = COUNTED_LEAVES.iter().filter(|leave| is_counted(leave.pins));
    leaves.fold((0.0, 0.0), |(made, times), leave| {
        (made + f64::from(leave.made), times + f64::from(leave.times))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_of_the_table_is_used() {
        assert_eq!(COUNTED_LEAVES.len(), crate::table::lines(LEAVES).count());
    }

    #[test]
    fn a_common_leave_has_its_own_rate_and_a_rare_one_that_of_its_kind() {
        let percent = |pins: &[u8]| {
            usual_rate(PinSet::of(pins.iter().copied()).unwrap()).map(|rate| (rate * 100.0).round())
        };
        assert_eq!(percent(&[10]), Some(71.0));
        assert!(percent(&[7, 10]) < Some(10.0) && percent(&[8, 10]) < Some(20.0));
        assert!(percent(&[1]) > Some(75.0));
        assert_eq!(percent(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 10]), None);
    }
}
