//! A league's totals from before this program took it over, copied from its last printed sheet.

use std::collections::BTreeMap;

use bowling::Game;

use crate::series::Totals;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BowlerSoFar {
    pub games: u16,
    pub pins: u32,
    pub highs: Highs,
}

/// The best game and the best series. A figure that the sheet did not give is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Highs {
    pub game: Totals,
    pub series: Totals,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamSoFar {
    /// The figures for the part of the season in which the league was taken over.
    pub latest: PartSoFar,
    /// The figures for the parts before that, keyed by the part's number.
    pub earlier: BTreeMap<usize, PartSoFar>,
    pub highs: Highs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartSoFar {
    pub won: f64,
    pub lost: f64,
    /// `None` means every game of the part's weeks so far.
    pub games: Option<u16>,
    pub pins: u32,
    /// `None` if the sheet gave only scratch pins.
    pub with_handicap: Option<u32>,
}

impl BowlerSoFar {
    pub fn check(&self) -> Result<(), String> {
        let most = u32::from(self.games) * u32::from(Game::PERFECT);
        if self.pins > most || (self.games > 0 && self.pins == 0) {
            return Err(format!("{} pins cannot be the total of {} games", self.pins, self.games));
        }
        match self.highs.game.scratch {
            high if high > Game::PERFECT.into() => Err(format!("a high game cannot be {high}")),
            _ => Ok(()),
        }
    }
}
