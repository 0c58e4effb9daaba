//! A saved series as plain, unchecked data. It holds what was bowled and what somebody stated, and
//! nothing that can be worked out. Unknown fields are refused, because a save would drop them.

use std::num::NonZero;
use std::ops::Not;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::roll::Roll;

/// What the file calls each way of scoring.
pub const RULES: [(&str, bowling::Rules); 3] = [
    ("standard", bowling::Rules::Standard),
    ("no-tap", bowling::Rules::NoTap),
    ("current-frame", bowling::Rules::CurrentFrame),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Series {
    pub format: String,
    pub version: u64,
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<DateTime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
    pub contest: Option<Contest>,
    pub occasion: Occasion,
    pub bowlers: Vec<Bowler>,
    pub games: Vec<Game>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub enum Occasion {
    OpenPlay,
    LeagueMatch {
        league: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        week: Option<usize>,
        home: Named,
        #[serde(skip_serializing_if = "Option::is_none")]
        away: Option<Named>,
        #[serde(default, skip_serializing_if = "Not::not")]
        bye: bool,
    },
    Tournament {
        tournament: String,
        stage: NonZero<usize>,
        #[serde(rename = "match", skip_serializing_if = "Option::is_none")]
        match_number: Option<NonZero<usize>>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Contest {
    BestOf(NonZero<u8>),
    BestOfThenPins(NonZero<u8>),
    TotalOf(NonZero<u8>),
}

/// The bowlers of a shared game.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crew {
    pub rotation: Rotation,
    pub starters: Vec<CrewMember>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub substitutions: Vec<Substitution>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rotation {
    Baker,
    Scotch,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CrewMember {
    pub person: Named,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<u16>,
}

/// A change of bowler in a shared game. The frame, ball and position all count from 1.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Substitution {
    pub frame: usize,
    pub ball: usize,
    pub position: usize,
    pub substitute: CrewMember,
}

/// A person or a team. The id is saved only if it differs from the id that the name would give.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
}

/// The games refer to a bowler by this number, which means nothing outside the file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bowler {
    pub bowler: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub person: Option<Named>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub rules: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<usize>,
    /// A league's match leaves these rules out, because it follows the league's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap_rules: Option<HandicapRules>,
    /// A bowler of the team that is being scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_chosen: Option<u32>,
    pub lineup: Vec<Entry>,
    /// The bowler of each ball.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub order: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HandicapRules {
    pub basis: u16,
    pub percent: u16,
    pub blind_deduction: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cap: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counting: Option<NonZero<u8>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub bowler: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared: Option<Crew>,
    /// The kind of roll-off, if this game is one. `frames` then starts at the roll-off's first
    /// frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roll_off: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frames: Option<Vec<Vec<Roll>>>,
    /// The score of a game without balls, or one that was written down for a blind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub absent: Option<Absence>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blind_frames: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub average: Option<u16>,
    /// The files of earlier releases hold the average that a league worked out. It lets such a file
    /// open without its league, and is never written.
    #[serde(skip)]
    pub league_average: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub handicap: Option<u16>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub pacer: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub bumpers: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Arrival>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub presence: Option<Presence>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub holds_turn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stands_in_for: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub begun_by: Option<Named>,
    /// How many frames the bowler who began the game had finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub taken_over_after: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub substitutes_average: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lane: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Absence {
    Blind,
    Vacancy,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Away,
    Left,
    Stopped,
}

/// How a late bowler joined the game. Each variant holds the number of a frame.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrival {
    CatchingUpSince(u8),
    JoinedAt(u8),
}

impl Named {
    pub fn called(name: String) -> Self {
        Self { name, id: None }
    }
}
