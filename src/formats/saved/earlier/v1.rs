//! Version 1, which release 1.0.0 wrote.

use jiff::civil::DateTime;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::formats::saved::roll::Roll;

/// The outer structure of a file. Versions 2 and 3 share it, and differ only in their games.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File<Game> {
    format: IgnoredAny,
    version: IgnoredAny,
    pub title: Option<String>,
    pub date: Option<DateTime>,
    pub bowlers: Vec<Bowler>,
    pub games: Vec<Game>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bowler {
    pub id: u32,
    pub name: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub rules: String,
    pub basis: u16,
    pub percent: u16,
    pub blind_deduction: u16,
    /// Despite its name, this field holds the id of a bowler on the team that is being scored.
    pub lane: Option<u32>,
    pub lineup: Vec<Entry>,
    /// The bowler and frame of each ball.
    pub order: Vec<(u32, u8)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub bowler: u32,
    pub team: Option<String>,
    pub average: Option<u16>,
    pub handicap: Option<u16>,
    #[serde(default)]
    pub pacer: bool,
    pub presence: Option<Presence>,
    #[serde(default)]
    pub holds_turn: bool,
    pub frames: Option<Vec<Vec<Roll>>>,
    pub blind: Option<u16>,
    pub score: Option<u16>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Presence {
    Here,
    Away,
    Left,
}

impl<Game> File<Game> {
    pub fn map<Next>(self, step: fn(Game) -> Next) -> File<Next> {
        let Self { format, version, title, date, bowlers, games } = self;
        File { format, version, title, date, bowlers, games: games.into_iter().map(step).collect() }
    }
}
