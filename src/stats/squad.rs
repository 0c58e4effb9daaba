//! A coach's view: the squad in one ranked table, and two bowlers against each other.

use std::cmp::{Ordering, Reverse};

use bowling::Rules;
use jiff::civil::Date;

use super::{Figures, Filter};
use crate::series::{Name, Round, Series};

/// A game that two people both bowled.
pub struct Meeting {
    pub day: Option<Date>,
    pub game: usize,
    /// The two bowlers' scores, without handicap.
    pub scores: [u16; 2],
}

/// Ranks the bowlers who have games under the standard rules, best first. A bowler is ranked by
/// their match average, or by their practice average if they have no matches.
pub fn ranked(all: &[Figures]) -> Vec<&Figures> {
    let mut squad: Vec<&Figures> =
        all.iter().filter(|figures| figures.rules == Rules::Standard).collect();
    squad.sort_by_key(|figures| {
        let average = figures.in_matches.mean().or(figures.in_practice.mean());
        (Reverse(average), Reverse(figures.baker_frames.share().map(|share| (share * 1e3) as u32)))
    });
    squad
}

impl Meeting {
    /// Finds the games that both named bowlers bowled. `history` is oldest first, and so is the
    /// result.
    pub fn all(history: &[Series], names: [&Name; 2], filter: &Filter) -> Vec<Self> {
        let mut meetings = Vec::new();
        for series in super::without_repeats(history, filter) {
            let score_of = |round: &Round, name| {
                let mut games = round.entries().filter(|entry| entry.counts_for_bowler());
                let game = games.find(|entry| series.is_called(entry, name))?;
                filter.has_tags_of(game).then(|| game.score())
            };
            for (index, round) in series.counted_rounds() {
                if let [Some(first), Some(second)] = names.map(|name| score_of(round, name)) {
                    let (day, game) = (series.day(), series.game_number(index));
                    meetings.push(Self { day, game, scores: [first, second] });
                }
            }
        }
        meetings.split_off(filter.last.map_or(0, |last| meetings.len().saturating_sub(last)))
    }

    /// How the first bowler's score compares with the second's.
    pub fn result(&self) -> Ordering {
        self.scores[0].cmp(&self.scores[1])
    }
}
