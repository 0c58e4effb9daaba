//! Version 2, which release 1.1.0 wrote for what a score sheet, a desk or a league adds to a game.

use serde::Deserialize;

use super::{v1, v3};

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

impl Game {
    pub fn into_v3(self) -> v3::Game {
        let (blinds, taken_over, tags) = Default::default();
        v3::Game { teams: None, blinds, taken_over, tags, note: None, game: self }
    }
}
