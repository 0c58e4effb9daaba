//! The three kinds of score that an entry can have.

use bowling::Game;

use super::{Blind, Score};

/// Where an entry's score comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Bowled(Game),
    /// A score that stands in for an absent bowler.
    Blind(Blind),
    /// A game whose balls were not written down.
    ScoreOnly(Score),
}

impl Default for Play {
    fn default() -> Self {
        Self::Bowled(Game::new())
    }
}

impl Play {
    pub fn score(&self) -> u16 {
        match self {
            Self::Bowled(game) => game.score(),
            Self::Blind(blind) => blind.score().get(),
            Self::ScoreOnly(score) => score.get(),
        }
    }

    /// The word that reports use for this kind of score.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Bowled(_) => "bowled",
            Self::Blind(_) => "blind",
            Self::ScoreOnly(_) => "score-only",
        }
    }
}
