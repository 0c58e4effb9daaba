//! Taking in games from elsewhere. An import is a pure function from what is saved and what is
//! offered to a [`Plan`], and it changes only series of its own occasion.
//!
//! Start with `plan.rs` for what an import produces. Then read `open_play.rs` for ordinary games,
//! or `matches.rs` for a league's sheet.

mod draft;
mod joining;
mod league_sheet;
pub mod matches;
mod mending;
pub mod open_play;
mod plan;
mod rebuilding;
mod same_game;
pub mod same_series;
mod saved_games;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use crate::series::Series;
pub use league_sheet::LeagueSheet;
pub use matches::NotImported;
pub use open_play::{Offer, Overlap};
pub use plan::{Change, Doubt, Plan, Step};

/// What to do about a saved game that a sheet has differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Differences {
    #[default]
    Keep,
    Replace,
}

/// The series that are already saved, keyed by index. Older series have lower indexes.
#[derive(Clone)]
pub struct Archive {
    pub saved: BTreeMap<usize, Saved>,
}

#[derive(Clone)]
pub struct Saved {
    pub series: Series,
    /// The series is on a desk's lane, or `bowling` would resume it in the middle of a game.
    pub is_in_play: bool,
}
