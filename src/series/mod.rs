//! Bowlers and their games: turn order, repairs, handicaps and teams.
//!
//! A change that fails may leave its series half changed. [`Timeline::change`] works on a copy,
//! which is what makes a refusal change nothing.

mod entry;
mod error;
mod handicap;
mod lineup;
mod merging;
mod name;
mod repair;
mod round;
mod standings;
#[cfg(test)]
pub mod tests;
mod timeline;
mod turn;

use std::collections::BTreeSet;
use std::sync::Arc;

use bowling::Rules;
use jiff::civil::DateTime;

pub use entry::{BowlerId, Entry, Play, Presence, label};
pub use error::Refusal;
pub use handicap::{Percent, Pins, Terms};
pub use lineup::{MOST_BOWLERS, Profile, Status};
pub use merging::KnownGames;
pub use name::{Name, NameError, fold, printable};
pub use repair::{FrameRef, Transfer};
pub use round::Round;
pub use standings::{Totals, series_totals};
pub use timeline::Timeline;

/// The games that a group bowls in one outing. Copies share the games they have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    pub title: Option<Name>,
    /// When it began, by the clock at the lanes.
    pub date: Option<DateTime>,
    /// Never empty.
    rounds: Vec<Arc<Round>>,
}

impl Series {
    /// A series with one unnamed bowler, ready for a ball.
    pub fn blank() -> Self {
        Self::of_round(Round::new(
            Rules::Standard,
            Terms::default(),
            [Entry::new(BowlerId(1), None, Play::default())],
        ))
    }

    pub fn of_round(round: Round) -> Self {
        Self { title: None, date: None, rounds: vec![Arc::new(round)] }
    }

    /// `None` if there are no rounds.
    pub fn of_rounds(rounds: impl IntoIterator<Item = Round>) -> Option<Self> {
        let rounds: Vec<_> = rounds.into_iter().map(Arc::new).collect();
        (!rounds.is_empty()).then_some(Self { title: None, date: None, rounds })
    }

    pub fn rounds(&self) -> &[Arc<Round>] {
        &self.rounds
    }

    pub fn last_index(&self) -> usize {
        self.rounds.len() - 1
    }

    /// The game being bowled.
    pub fn current(&self) -> &Round {
        &self.rounds[self.last_index()]
    }

    pub fn current_mut(&mut self) -> &mut Round {
        self.round_mut(self.last_index())
    }

    pub fn round_mut(&mut self, index: usize) -> &mut Round {
        Arc::make_mut(&mut self.rounds[index])
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.rounds.iter().flat_map(|round| round.entries())
    }

    /// Each bowler's first entry, in the order they appear.
    pub fn bowlers(&self) -> Vec<&Entry> {
        let mut seen = BTreeSet::new();
        self.entries().filter(|entry| seen.insert(entry.id)).collect()
    }

    pub fn has_balls(&self) -> bool {
        self.rounds.iter().any(|round| round.has_balls())
    }

    pub fn start_next_game(&mut self) {
        self.rounds.push(Arc::new(self.current().successor()));
    }

    /// Drops the last game if nobody has bowled in it and it is not the only one.
    pub fn drop_unbowled_game(&mut self) -> bool {
        let score_only =
            self.current().entries().any(|entry| matches!(entry.play, Play::ScoreOnly(_)));
        let unbowled = self.rounds.len() > 1 && !self.current().has_balls() && !score_only;
        unbowled && self.rounds.pop().is_some()
    }

    /// A new series with the same title, bowlers, teams and averages, and everyone present.
    pub fn rematch(&self) -> Self {
        let mut round = self.current().successor();
        round.for_each_entry(|entry| {
            (entry.play, entry.presence) = (Play::default(), Presence::Here)
        });
        round.restart(self.current().rules());
        Self { title: self.title.clone(), ..Self::of_round(round) }
    }

    /// The series with only the entries that `keep` accepts, or `None` if there are none.
    fn filtered(&self, mut keep: impl FnMut(&Round, &Entry) -> bool) -> Option<Self> {
        let rounds = self.rounds.iter().filter_map(|round| {
            let mut kept = Round::clone(round);
            kept.retain(|entry| keep(round, entry));
            (!kept.entries.is_empty()).then_some(kept)
        });
        Some(Self { title: self.title.clone(), date: self.date, ..Self::of_rounds(rounds)? })
    }
}
