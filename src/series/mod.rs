//! Bowlers and their games: turn order, repairs, handicaps and teams.
//!
//! A change that fails may leave its series half changed. [`UndoableSeries::change`] works on a copy,
//! which is what makes a refusal change nothing.

mod aliases;
mod blind;
mod entry;
mod error;
mod handicap;
mod lanes;
mod lineup;
mod name;
mod occasion;
mod parts;
mod ranking;
mod round;
mod side;
mod standings;
mod substitutes;
mod tags;
mod team;
#[cfg(test)]
pub mod tests;
mod undo;

use std::collections::BTreeSet;
use std::sync::Arc;

use bowling::Rules;
use jiff::civil::{Date, DateTime};

pub use aliases::Aliases;
pub use blind::{BLIND_MARK, Blind, BlindFrames, totals_so_far};
pub use entry::{Average, BowlerId, Details, Entry, Play, Presence, label};
pub use error::Refusal;
pub use handicap::{HandicapRules, OutOfRange, Percent, Score, UpTo};
pub use lanes::{LaneNumber, LanePair, Lanes};
pub use lineup::{Direction, MOST_BOWLERS, Profile, Status};
pub use name::{Name, NameError, fold, most_like, printable};
pub use occasion::{BYE, Match, Occasion, Opponent};
pub use ranking::Ranked;
pub use round::{FrameRef, Round, Transfer, spaced_marks};
pub use side::{Outlook, Side};
pub use standings::{Lead, Tally, Totals};
pub use substitutes::Stint;
pub use tags::{Note, Tags};
pub use team::{Spellings, Team, TeamId};
pub use undo::UndoableSeries;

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
            HandicapRules::default(),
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

    /// From 1.
    pub fn game_number(&self, index: usize) -> usize {
        self.rounds[index].number.unwrap_or(index + 1)
    }

    /// "Game 4"
    pub fn game_name(&self, index: usize) -> String {
        format!("Game {}", self.game_number(index))
    }

    /// "Game 4 of 6"
    pub fn game_name_of_all(&self, index: usize) -> String {
        format!("{} of {}", self.game_name(index), self.game_number(self.last_index()))
    }

    /// Gives the games these numbers, raising any that is not above the one before.
    pub fn number_games(&mut self, numbers: impl IntoIterator<Item = usize>) {
        let mut latest = 0;
        for (index, number) in numbers.into_iter().enumerate() {
            latest = number.max(latest + 1);
            let number = (latest != index + 1).then_some(latest);
            if self.rounds[index].number != number {
                self.round_mut(index).number = number;
            }
        }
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

    /// The games that count, each with its index.
    pub fn begun_rounds(&self) -> impl DoubleEndedIterator<Item = (usize, &Round)> {
        self.rounds.iter().map(Arc::as_ref).enumerate().filter(|(_, round)| round.has_begun())
    }

    pub fn day(&self) -> Option<Date> {
        self.date.map(|date| date.date())
    }

    pub fn occasion(&self) -> &Occasion {
        &self.rounds[0].occasion
    }

    pub fn set_occasion(&mut self, occasion: &Occasion) {
        for game in 0..self.rounds.len() {
            self.round_mut(game).occasion = occasion.clone();
        }
    }

    /// Wherever it is named: as a bowler's team, as their opponent, or in the match.
    pub fn rename_team(&mut self, old: &Name, new: &Team) {
        let rename = |team: &mut Team| {
            if team.name().matches(old) {
                *team = new.clone();
            }
        };
        for round in self.rounds.iter_mut().map(Arc::make_mut) {
            if let Occasion::Match(own) = &mut round.occasion {
                let Match { home, opponent, .. } = Arc::make_mut(own);
                rename(home);
                if let Opponent::Team(away) = opponent {
                    rename(away);
                }
            }
            round.for_each_entry(|entry| {
                entry.team.iter_mut().for_each(rename);
                if let Some(details) = &mut entry.details
                    && details.opponent.as_ref().is_some_and(|opponent| opponent.matches(old))
                {
                    Arc::make_mut(details).opponent = Some(new.name().clone());
                }
            });
        }
    }

    /// The id of the league that it counts for.
    pub fn league(&self) -> Option<&Name> {
        self.occasion().league()
    }

    pub fn has_begun(&self) -> bool {
        self.begun_rounds().next().is_some()
    }

    /// Each bowler's games that have a score, in the order of the card.
    pub fn scored_entries(&self) -> impl Iterator<Item = &Entry> {
        let entries = self.begun_rounds().flat_map(|(_, round)| round.entries());
        entries.filter(|entry| entry.has_score())
    }

    /// The series as it stood at the end of this game.
    pub fn up_to(&self, game: usize) -> Self {
        Self { title: self.title.clone(), date: self.date, rounds: self.rounds[..=game].to_vec() }
    }

    pub fn start_next_game(&mut self) {
        self.rounds.push(Arc::new(self.current().successor()));
        self.settle_substitutes();
    }

    /// Drops the last game if it has not begun and is not the only one.
    pub fn drop_unbegun_game(&mut self) -> bool {
        self.rounds.len() > 1 && self.rounds.pop_if(|last| !last.has_begun()).is_some()
    }

    /// A new series with the same title, bowlers, teams and averages, and everyone present. It
    /// counts for no league.
    pub fn rematch(&self) -> Self {
        let mut round = self.current().successor();
        round.for_each_entry(|entry| {
            entry.play = Play::default();
            entry.presence = Presence::Here;
            entry.details = None;
            entry.tags = Tags::default();
            entry.average = entry.average().map(Average::Given);
            entry.stands_in_for = None;
            if entry.begun_by.take().is_some() {
                (entry.average, entry.handicap) = (None, None);
            }
        });
        round.number = None;
        round.note = None;
        round.occasion = Occasion::OpenPlay;
        round.restart(self.current().rules());
        Self { title: self.title.clone(), ..Self::of_round(round) }
    }
}
