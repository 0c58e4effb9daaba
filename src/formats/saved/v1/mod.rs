//! Version 1 of the saved format, field by field. It is frozen, and made of its own types so that
//! no change elsewhere can alter it. Unknown fields are refused, because a save would drop them.

mod read;
mod roll;
mod write;

use std::ops::Not;

use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

pub(super) use read::{Names, SavedGame, in_range, read_name};
use roll::Roll;

pub(super) const VERSION: u64 = 1;

/// `G` is [`Game`], or its JSON when that is already written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File<G> {
    format: String,
    version: u64,
    title: Option<String>,
    date: Option<DateTime>,
    bowlers: Vec<Bowler>,
    games: Vec<G>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bowler {
    id: u32,
    name: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    rules: String,
    basis: u16,
    percent: u16,
    blind_deduction: u16,
    /// A bowler of the team being scored.
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<u32>,
    lineup: Vec<Entry>,
    /// The bowler and frame of each ball.
    order: Vec<(u32, u8)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    bowler: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    average: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    handicap: Option<u16>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pacer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    presence: Option<Presence>,
    #[serde(default, skip_serializing_if = "Not::not")]
    holds_turn: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    frames: Option<Vec<Frame>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blind: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Presence {
    Here,
    Away,
    Left,
}

type Frame = Vec<Roll>;

/// What this version calls each way of scoring.
const RULES: [(&str, bowling::Rules); 3] = [
    ("standard", bowling::Rules::Standard),
    ("no-tap", bowling::Rules::NoTap),
    ("current-frame", bowling::Rules::CurrentFrame),
];
