use std::fmt;

use super::PINS;

/// The pins in each column of the deck, from left to right.
const COLUMNS: [&[u8]; 7] = [&[7], &[4], &[2, 8], &[1, 5], &[3, 9], &[6], &[10]];

/// Each pin, with the two that stand side by side just behind it.
const PAIRS_BEHIND: [(u8, [u8; 2]); 6] =
    [(1, [2, 3]), (2, [4, 5]), (3, [5, 6]), (4, [7, 8]), (5, [8, 9]), (6, [9, 10])];

/// Some of the pins 1 to 10, such as those that a ball left standing.
///
/// ```
/// let leave = bowling::PinSet::of([7, 10]).unwrap();
/// assert!(leave.is_split());
/// assert_eq!(leave.to_string(), "7-10");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PinSet(u16);

impl PinSet {
    /// No pins.
    pub const EMPTY: Self = Self(0);
    /// All ten pins.
    pub const ALL: Self = Self((1 << PINS) - 1);

    /// The pins with these numbers, or `None` if a number is not from 1 to 10.
    pub fn of(pins: impl IntoIterator<Item = u8>) -> Option<Self> {
        pins.into_iter().try_fold(Self::EMPTY, |set, pin| Some(Self(set.0 | bit(pin)?)))
    }

    /// Whether the pin with this number is in the set.
    pub fn contains(self, pin: u8) -> bool {
        bit(pin).is_some_and(|bit| self.0 & bit != 0)
    }

    /// The set with this pin added or taken out; a number that names no pin changes nothing.
    #[must_use]
    pub fn toggled(self, pin: u8) -> Self {
        Self(self.0 ^ bit(pin).unwrap_or(0))
    }

    /// How many pins there are.
    pub fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether the set has no pins.
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The pins' numbers, lowest first.
    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=PINS).filter(move |&pin| self.contains(pin))
    }

    /// Whether these pins, left by a first ball, are a split: the head pin is down, and there is
    /// an empty column between standing pins, or two stand side by side behind one that is down.
    pub fn is_split(self) -> bool {
        let occupied = COLUMNS.map(|column| column.iter().any(|&pin| self.contains(pin)));
        let clusters = occupied.split(|&standing| !standing).filter(|run| !run.is_empty());
        let exposed_pair = PAIRS_BEHIND.iter().any(|(ahead, pair)| {
            !self.contains(*ahead) && pair.iter().all(|&pin| self.contains(pin))
        });
        !self.contains(1) && (clusters.count() > 1 || exposed_pair)
    }

    pub(super) fn is_subset(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }
}

fn bit(pin: u8) -> Option<u16> {
    (1..=PINS).contains(&pin).then(|| 1 << (pin - 1))
}

impl fmt::Display for PinSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pins: Vec<String> = self.iter().map(|pin| pin.to_string()).collect();
        f.pad(&pins.join("-"))
    }
}
