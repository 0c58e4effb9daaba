//! The numbers of a house's lanes, and which one a series is on.

use std::collections::BTreeSet;
use std::{fmt, str::FromStr};

pub const MOST_LANES: usize = 48;
const HIGHEST: u16 = 999;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneNumber(u16);

/// One lane or more, written as `1-8` or `1,3,5-7`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lanes(BTreeSet<LaneNumber>);

/// The two lanes of a match, written as `3-4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LanePair(pub [LaneNumber; 2]);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LanesError {
    #[error("{0:?} is not a lane's number, from 1 to {HIGHEST}")]
    NotANumber(String),
    #[error("write the lower lane first, as in {0}-{1}")]
    Backwards(LaneNumber, LaneNumber),
    #[error("that is {0} lanes, and a desk runs at most {MOST_LANES}")]
    TooMany(usize),
    #[error("lanes go in pairs, such as 3-4")]
    NotInPairs,
}

impl LaneNumber {
    pub fn get(self) -> u16 {
        self.0
    }

    /// The other lane of its pair, where lanes 1 and 2 are the first pair.
    pub fn partner(self) -> Self {
        Self(if self.0 % 2 == 1 { self.0 + 1 } else { self.0 - 1 })
    }
}

impl FromStr for LaneNumber {
    type Err = LanesError;

    fn from_str(text: &str) -> Result<Self, LanesError> {
        let number = text.trim().parse().ok().filter(|number| (1..=HIGHEST).contains(number));
        number.map(Self).ok_or_else(|| LanesError::NotANumber(text.trim().to_owned()))
    }
}

impl fmt::Display for LaneNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Lanes {
    pub fn for_a_desk(text: &str) -> Result<Self, LanesError> {
        let lanes: Self = text.parse()?;
        if lanes.0.len() > MOST_LANES { Err(LanesError::TooMany(lanes.0.len())) } else { Ok(lanes) }
    }

    /// Enough pairs of lanes, from lane 1, to put at most two entries on each lane. There are never
    /// more lanes than a desk can run.
    pub fn enough_for(entries: usize) -> Self {
        let count = entries.div_ceil(2).next_multiple_of(2).clamp(2, MOST_LANES);
        Self((1..=count as u16).map(LaneNumber).collect())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = LaneNumber> {
        self.0.iter().copied()
    }

    pub fn in_pairs(&self) -> Result<Vec<LanePair>, LanesError> {
        match self.iter().collect::<Vec<_>>().as_chunks() {
            (pairs, []) => Ok(pairs.iter().copied().map(LanePair).collect()),
            _ => Err(LanesError::NotInPairs),
        }
    }
}

impl LanePair {
    /// The pair's other lane, or `None` if this lane is not one of the pair.
    pub fn other_than(self, lane: LaneNumber) -> Option<LaneNumber> {
        self.0.into_iter().find(|&other| other != lane).filter(|_| self.0.contains(&lane))
    }

    /// The pair with this number, where lanes 1 and 2 are pair 1.
    pub fn nth(pair: u32) -> Option<Self> {
        let even = u16::try_from(pair).ok()?.checked_mul(2)?;
        (2..=HIGHEST).contains(&even).then(|| Self([even - 1, even].map(LaneNumber)))
    }
}

impl FromStr for LanePair {
    type Err = LanesError;

    fn from_str(text: &str) -> Result<Self, LanesError> {
        match text.parse::<Lanes>()?.in_pairs()?[..] {
            [pair] => Ok(pair),
            _ => Err(LanesError::NotInPairs),
        }
    }
}

impl fmt::Display for LanePair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Lanes(self.0.into()).fmt(f)
    }
}

impl Default for Lanes {
    fn default() -> Self {
        Self((1..=8).map(LaneNumber).collect())
    }
}

impl FromStr for Lanes {
    type Err = LanesError;

    fn from_str(text: &str) -> Result<Self, LanesError> {
        let mut lanes = BTreeSet::new();
        for range in text.split(',') {
            let (first, last) = range.split_once(['-', '–']).unwrap_or((range, range));
            let (first, last): (LaneNumber, LaneNumber) = (first.parse()?, last.parse()?);
            if first > last {
                return Err(LanesError::Backwards(last, first));
            }
            lanes.extend((first.0..=last.0).map(LaneNumber));
        }
        Ok(Self(lanes))
    }
}

impl fmt::Display for Lanes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let numbers: Vec<u16> = self.iter().map(LaneNumber::get).collect();
        let range = |run: &[u16]| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        };
        let ranges: Vec<String> =
            numbers.chunk_by(|lane, next| lane + 1 == *next).map(range).collect();
        f.write_str(&ranges.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_and_ranges_are_read_and_written_in_their_shortest_form() {
        let cases =
            [("1-8", "1-8"), ("7", "7"), ("5, 3,4,9 - 10,4", "3-5,9-10"), ("101–148", "101-148")];
        for (written, shortest) in cases {
            assert_eq!(written.parse::<Lanes>().unwrap().to_string(), shortest);
        }
    }

    #[test]
    fn what_is_no_list_of_lanes_is_refused_with_the_reason() {
        let cases = [
            ("", "\"\""),
            ("0-4", "\"0\""),
            ("1,b", "\"b\""),
            ("8-1", "1-8"),
            ("1-49", "49 lanes"),
        ];
        for (written, mention) in cases {
            let error = Lanes::for_a_desk(written).unwrap_err().to_string();
            assert!(error.contains(mention), "{written}: {error}");
        }
    }
}
