//! The name of a series' file: `2026-01-06-190500.tuesday.4be1a09c77d2f013.json`.
//!
//! The name holds the time at which the series began, its league or tournament if it has one, and
//! its id. So the newest series, or one league's, can be found without opening the rest, and two
//! computers never choose the same name. Series that began at the same time are numbered in the
//! order they were made, as in `2026-01-06-000000-2`. A file with any other name is read whenever
//! it might matter.

use std::fmt;
use std::path::Path;

use super::paths::stem;
use crate::league::League;
use crate::series::{Id, Name, Series, SeriesId};

/// A league's id is cut to this many characters, so that the name fits on any file system.
const LONGEST_LEAGUE: usize = 24;
const TIME_PATTERN: &str = "0000-00-00-000000";

#[derive(Clone, Debug)]
pub struct FileName {
    pub began: String,
    /// The number, from 1, that tells apart series which began at the same time.
    pub number: u32,
    league: Option<String>,
    /// `None` in the names that versions 1 to 3 were saved under, which have no league either.
    pub id: Option<SeriesId>,
}

impl FileName {
    pub fn of(series: &Series) -> Self {
        Self {
            began: stem(series, "%F-%H%M%S"),
            number: 1,
            league: series.occasion().competition().map(slug),
            id: Some(series.id),
        }
    }

    /// Returns `None` unless this program chose the name.
    pub fn parse(path: &Path) -> Option<Self> {
        let parts: Vec<&str> =
            path.file_name()?.to_str()?.strip_suffix(".json")?.split('.').collect();
        let (start, league, id) = match parts[..] {
            [start] => (start, None, None),
            [start, id] => (start, None, Some(id)),
            [start, league, id] => (start, Some(slug(&league.parse().ok()?)), Some(id)),
            _ => return None,
        };
        let (began, number) = match start.strip_prefix("undated") {
            Some(number) => ("undated", number),
            None => start.split_at_checked(TIME_PATTERN.len()).filter(|(time, _)| is_time(time))?,
        };
        let number = if number.is_empty() { 1 } else { number.strip_prefix('-')?.parse().ok()? };
        let id = id.map(str::parse::<Id>).transpose().ok()?.map(SeriesId);
        Some(Self { began: began.to_owned(), number, league, id })
    }

    /// The name that this file needs once it holds this series.
    pub fn holding(self, series: &Series) -> Self {
        Self { began: self.began, number: self.number, ..Self::of(series) }
    }

    /// Whether the file's name alone shows that its series is not in this league, so that the file
    /// need not be read.
    pub fn rules_out(path: &Path, league: &Name) -> bool {
        Self::parse(path).is_some_and(|name| name.id.is_some() && name.league != Some(slug(league)))
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.began)?;
        if self.number > 1 {
            write!(f, "-{}", self.number)?;
        }
        let id = self.id.map(|id| id.0.to_string());
        self.league.iter().chain(&id).try_for_each(|part| write!(f, ".{part}"))?;
        f.write_str(".json")
    }
}

fn is_time(text: &str) -> bool {
    let fits =
        |(byte, pattern): (u8, u8)| byte == pattern || (pattern == b'0' && byte.is_ascii_digit());
    text.bytes().zip(TIME_PATTERN.bytes()).all(fits)
}

/// A league's id may come from someone else's file, so only its letters and digits are used.
fn slug(league: &Name) -> String {
    let id = League::id_for(league).map_or_else(|| "league".to_owned(), |id| id.to_string());
    id.chars().take(LONGEST_LEAGUE).collect::<String>().trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_of_our_own_making_rules_a_league_out() {
        let rules_out = |name: &str| FileName::rules_out(Path::new(name), &"Tue".parse().unwrap());
        assert!(rules_out("2026-01-06-190500.0123456789abcdef.json"));
        assert!(rules_out("undated-2.wed.0123456789abcdef.json"));
        assert!(!rules_out("2026-01-06-190500-2.tue.0123456789abcdef.json"));
        assert!(!rules_out("2026-01-06-190500.wed.0123456789abcdef-2.json"));
        assert!(!rules_out("2026-01-06-190500.json") && !rules_out("night.json"));
    }

    #[test]
    fn a_leagues_id_cannot_lead_out_of_the_folder() {
        assert_eq!(slug(&"../../etc".parse().unwrap()), "etc");
    }
}
