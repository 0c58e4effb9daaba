//! Version 2, which release 1.1.0 wrote for what a score sheet, a desk or a league adds to a game.

use serde::Deserialize;

use super::v1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub number: Option<usize>,
    pub league: Option<String>,
    #[serde(default)]
    pub details: Vec<Details>,
    pub card: v1::Game,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Details {
    pub bowler: u32,
    pub opponent: Option<String>,
    pub lane: Option<String>,
    pub place: Option<String>,
    #[serde(default)]
    pub average_is_derived: bool,
    pub stands_in_for: Option<String>,
    pub blind: Option<BlindFrames>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlindFrames {
    pub frames: Vec<usize>,
    pub score: u16,
}

impl From<v1::Game> for Game {
    fn from(card: v1::Game) -> Self {
        Self { number: None, league: None, details: Vec::new(), card }
    }
}
