//! How often bowlers who average about 175 leave each set of pins, and pick it up.

use std::sync::LazyLock;

use bowling::PinSet;

use crate::table::rows;

const LEAVES: &str = include_str!("../../assets/leaves.tsv");

/// A leave's own counts are blended with this many chances at the rate of its kind, so that a rare
/// leave gets a sensible rate. A kind with fewer chances than this has no rate.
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
    /// How many times the leave was picked up.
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
    /// The leave would be a split if the head pin were down.
    Washout,
}

impl Kind {
    fn of(pins: PinSet) -> Self {
        match pins.len() {
            // Seven or more pins are left only by a ball that nearly missed, so which ones they are
            // does not matter.
            pins @ 7.. => Self::Together { pins },
            2 if pins.is_split() => Self::SplitOfTwo,
            _ if pins.is_split() => Self::LargerSplit,
            _ if pins.contains(1) && pins.toggled(1).is_split() => Self::Washout,
            pins => Self::Together { pins },
        }
    }
}

/// How often bowlers usually pick up this leave, from 0 to 1. Returns `None` if too few leaves of
/// its kind were counted.
pub fn usual_rate(pins: PinSet) -> Option<f64> {
    let (kind_made, kind_times) = counts(|other| Kind::of(other) == Kind::of(pins));
    let (made, times) = counts(|other| other == pins);
    (kind_times >= POOLED_CHANCES)
        .then(|| (made + POOLED_CHANCES * kind_made / kind_times) / (times + POOLED_CHANCES))
}

/// How many times the chosen leaves were picked up, and how many times they were left.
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
