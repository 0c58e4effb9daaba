//! Version 3, which release 1.2.0 wrote for a match, a game that was taken over, tags or a note.

use serde::Deserialize;

use super::v2;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    #[serde(rename = "match")]
    pub teams: Option<Match>,
    #[serde(default)]
    pub blinds: Vec<Blind>,
    #[serde(default)]
    pub taken_over: Vec<TakenOver>,
    #[serde(default)]
    pub tags: Vec<Tagged>,
    pub note: Option<String>,
    pub game: v2::Game,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Match {
    pub week: Option<usize>,
    pub home: String,
    pub away: Option<String>,
    #[serde(default)]
    pub bye: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blind {
    pub bowler: u32,
    pub kind: BlindKind,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TakenOver {
    pub bowler: u32,
    pub from: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tagged {
    pub bowler: u32,
    pub tags: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum BlindKind {
    Stated,
    FromAverage,
    /// The blind's score comes from the bowler's average if there is one, and otherwise stays as
    /// saved.
    Presumed,
    Vacancy,
}

impl From<v2::Game> for Game {
    fn from(game: v2::Game) -> Self {
        let (blinds, taken_over, tags) = Default::default();
        Self { teams: None, blinds, taken_over, tags, note: None, game }
    }
}
