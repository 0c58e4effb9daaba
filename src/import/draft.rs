//! One team's part of a match, while an import works out what to save for it.

use std::borrow::{Borrow, BorrowMut};

use super::Differences;
use super::mending::Mending;
use crate::league::Side;
use crate::series::Series;

/// A side on its way through an import.
pub(super) struct Draft {
    pub side: Side,
    /// Which of the night's saved matches it is in, if it is saved.
    pub saved_in: Option<usize>,
    pub had_opponents_scores: bool,
    pub mending: Mending,
    pub has_new_opponent: bool,
    pub has_other_match: bool,
    pub is_partly_written: bool,
}

/// Series with their indexes in the archive, and with teams and people as the league has them.
pub(super) type IndexedSeries = Vec<(usize, Series)>;

impl Draft {
    pub fn new(side: Side) -> Self {
        Self {
            side,
            saved_in: None,
            had_opponents_scores: false,
            mending: Mending::default(),
            has_new_opponent: false,
            has_other_match: false,
            is_partly_written: false,
        }
    }

    pub fn follow_opponent(&mut self, sheet: &Side, differences: Differences) {
        let is_other = self.side.is_other_match_than(sheet);
        if is_other && differences == Differences::Keep {
            self.mending.differences.push("the opponent".to_owned());
        } else if is_other || (!self.side.opponent.is_known() && sheet.opponent.is_known()) {
            self.side.opponent = sheet.opponent.clone();
            self.side.pair_of_lanes = sheet.pair_of_lanes;
            self.has_new_opponent = self.saved_in.is_some();
        } else if !self.had_opponents_scores {
            self.side.pair_of_lanes = sheet.pair_of_lanes.or(self.side.pair_of_lanes);
        }
    }
}

impl Borrow<Side> for Draft {
    fn borrow(&self) -> &Side {
        &self.side
    }
}

impl BorrowMut<Side> for Draft {
    fn borrow_mut(&mut self) -> &mut Side {
        &mut self.side
    }
}
