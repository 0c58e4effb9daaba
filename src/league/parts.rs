//! A season in halves or thirds. Points start again in each part, and averages carry on.

use std::{fmt, str::FromStr};

/// The last week of each part but the final one, written as `14` or `9,18`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Parts(Vec<usize>);

/// What a table of standings covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// One part of the season, numbered from 1.
    Part(usize),
    Season,
}

impl Parts {
    pub fn count(&self) -> usize {
        self.0.len() + 1
    }

    /// The number of the part that a week is in, counting from 1.
    pub fn containing(&self, week: usize) -> usize {
        1 + self.0.partition_point(|&last| last < week)
    }

    /// Returns `None` for the final part, which runs to the end of the season.
    pub fn last_week_of(&self, part: usize) -> Option<usize> {
        self.0.get(part.checked_sub(1)?).copied()
    }

    /// "First half", "Second third" or "Part 4".
    pub fn name_of(&self, part: usize) -> String {
        let ordinal = ["First", "Second", "Third"].get(part.wrapping_sub(1));
        match (ordinal, self.count()) {
            (Some(ordinal), 2) => format!("{ordinal} half"),
            (Some(_), 3) if part == 3 => "Last third".to_owned(),
            (Some(ordinal), 3) => format!("{ordinal} third"),
            _ => format!("Part {part}"),
        }
    }
}

impl Span {
    pub fn includes(self, part: usize) -> bool {
        self == Self::Season || self == Self::Part(part)
    }
}

impl FromStr for Parts {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
        let weeks = words
            .map(|word| word.parse().ok().filter(|&week| week > 0))
            .collect::<Option<Vec<_>>>();
        let weeks = weeks.filter(|weeks| weeks.is_sorted_by(|earlier, later| earlier < later));
        weeks
            .map(Self)
            .ok_or("give the last week of each part but the final one, such as 14 or 9,18")
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(usize::to_string).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Span {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse() {
            Ok(part @ 1..) => Ok(Self::Part(part)),
            _ if text.eq_ignore_ascii_case("all") => Ok(Self::Season),
            _ => Err("it must be a part's number, or all"),
        }
    }
}
