//! The teams or bowlers who can win a game, and whether each has already won or lost it.

use std::ops::RangeInclusive;

use super::{BowlerId, Entry};

/// A team if the game has two or more, and otherwise a bowler.
#[derive(Clone, Debug)]
pub struct Side<'a> {
    pub name: &'a str,
    pub is_team: bool,
    /// A side always has at least one member.
    pub members: Vec<&'a Entry>,
    /// The totals, with handicaps, that the side can still finish on: from missing with every ball
    /// that is left, to clearing every rack.
    pub reach: RangeInclusive<u32>,
}

/// Whether a side is already certain to win or to lose. A tie for first place stays `Open`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Open,
    Won,
    Lost,
}

impl Side<'_> {
    pub fn least(&self) -> u32 {
        *self.reach.start()
    }

    pub fn most(&self) -> u32 {
        *self.reach.end()
    }

    /// The side's first bowler, whose colour the side is shown in.
    pub fn captain(&self) -> BowlerId {
        self.members[0].id
    }

    pub fn has(&self, bowler: BowlerId) -> bool {
        self.members.iter().any(|member| member.id == bowler)
    }
}

impl Outlook {
    pub fn of_each(sides: &[Side<'_>]) -> Vec<Self> {
        let to_match = sides.iter().map(Side::least).max().unwrap_or(0);
        let is_alive = |side: &Side<'_>| side.most() >= to_match;
        let alive = sides.iter().filter(|side| is_alive(side)).count();
        let outlook = |side| {
            if !is_alive(side) {
                Self::Lost
            } else if alive == 1 {
                Self::Won
            } else {
                Self::Open
            }
        };
        sides.iter().map(outlook).collect()
    }

    /// The word that reports use for this outlook.
    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}
