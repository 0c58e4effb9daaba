//! A league's rules as named settings, which is how its file, its screen and a change in mid-season
//! all refer to them.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::LeagueRules;

/// One row of [`Setting::ALL`].
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The setting's key in a league's file, and the name of its command-line option.
    pub name: &'static str,
    pub meaning: &'static str,
    read: fn(&LeagueRules) -> String,
    write: fn(&mut LeagueRules, &str) -> Result<(), String>,
}

/// A setting that has another value from one week on. Earlier weeks count as they did.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleChange {
    pub week: usize,
    pub setting: Setting,
    pub value: String,
}

/// A row for a field of the rules. A field that is `optional` is unset by blank text.
macro_rules! setting {
    ($name:literal, $($field:ident).+, $meaning:literal) => {
        Setting {
            name: $name,
            meaning: $meaning,
            read: |rules| rules.$($field).+.to_string(),
            write: |rules, text| parse(text).map(|value| rules.$($field).+ = value),
        }
    };
    (optional $name:literal, $($field:ident).+, $meaning:literal) => {
        Setting {
            name: $name,
            meaning: $meaning,
            read: |rules| rules.$($field).+.map(|value| value.to_string()).unwrap_or_default(),
            write: |rules, text| parse_optional(text).map(|value| rules.$($field).+ = value),
        }
    };
}

impl Setting {
    pub const ALL: [Self; 16] = [
        setting!(optional "games", games, "games in a night"),
        setting!(optional "team-size", team_size, "bowlers in a lineup; the first on a roster bowl"),
        setting!(optional "counting", handicap.counting, "only this many of a team's scores count in a game"),
        setting!("legal-lineup", legal_lineup, "with fewer bowling, the game is forfeited"),
        setting!("basis", handicap.basis, "a handicap is (basis - average) x percent"),
        setting!("percent", handicap.percent, "0 for a scratch league"),
        setting!(optional "cap", handicap.cap, "no handicap is more than this"),
        setting!("blind-less", handicap.blind_deduction, "a blind is the average less this"),
        setting!("entering-games", entering_games, "games before an entering average is dropped"),
        setting!("vacancy", vacancy, "the score and average of a vacant place"),
        setting!("bye", bye, "win, earn (within 10 of each average) or none"),
        setting!("forfeit", forfeit, "the same, against a forfeit or an absent bowler"),
        setting!(
            "games-for-highs",
            games_for_highs,
            "a bowler needs this many for the season's highs"
        ),
        setting!("points", points, "for team-game, team-series, match-game and match-series"),
        setting!(optional "baker-games", baker_games, "the games that are Baker, such as 3-6"),
        setting!("baker-points", baker_points, "for each Baker game, or for their total"),
    ];

    /// The setting's value as text, which is empty if the setting is not set.
    pub fn value_in(self, rules: &LeagueRules) -> String {
        (self.read)(rules)
    }

    pub fn set(self, rules: &mut LeagueRules, text: &str) -> Result<(), String> {
        (self.write)(rules, text)
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|setting| setting.name == name);
        found.ok_or_else(|| {
            format!("the settings are {}", Self::ALL.map(|setting| setting.name).join(", "))
        })
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

fn parse<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|why: T::Err| why.to_string())
}

fn parse_optional<T: FromStr<Err: Display>>(text: &str) -> Result<Option<T>, String> {
    if text.trim().is_empty() { Ok(None) } else { parse(text).map(Some) }
}
