//! The night's table: each bowler's games and total, best first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{BowlerId, Entry, Round, Series, Tally, Totals};
use crate::series::early_finish;

pub struct Ranked<'a> {
    /// The bowler's rank, from 1. Equal totals share a rank.
    pub rank: usize,
    /// The bowler's latest game.
    pub entry: &'a Entry,
    /// The bowler's score, if they have one, in each game that has begun and is not a roll-off.
    pub scores: Vec<Option<u16>>,
    pub totals: Totals,
}

/// The totals that decide the night. In a game that was finished early, they leave out the balls
/// of a frame that not everyone bowled.
pub(super) fn judged_tally(series: &Series) -> Tally {
    let judged: Vec<Round> = series
        .rounds()
        .iter()
        .filter(|round| round.roll_off().is_none())
        .map(|round| early_finish::judged(round))
        .collect();
    Tally::of(&judged)
}

/// Ranks every bowler by their total with handicap.
pub fn of(series: &Series) -> Vec<Ranked<'_>> {
    of_rows(series, |_| true)
}

/// Ranks only the rows that `is_wanted` accepts, by their totals with handicap.
pub fn of_rows(series: &Series, is_wanted: impl Fn(&Entry) -> bool) -> Vec<Ranked<'_>> {
    let (tally, games) = (judged_tally(series), series.counted_rounds().count());
    let mut rows: Vec<Ranked<'_>> = Vec::new();
    let mut row_of: BTreeMap<BowlerId, usize> = BTreeMap::new();
    for (game, (_, round)) in series.counted_rounds().enumerate() {
        for entry in round.entries().filter(|entry| entry.has_score() && is_wanted(entry)) {
            let row = *row_of.entry(entry.id).or_insert_with(|| {
                rows.push(Ranked {
                    rank: 0,
                    entry,
                    scores: vec![None; games],
                    totals: tally.bowler(entry.id),
                });
                rows.len() - 1
            });
            rows[row].entry = entry;
            rows[row].scores[game] = Some(early_finish::as_judged(round, entry).score());
        }
    }
    rows.sort_by_key(|row| Reverse(row.totals.with_handicap));
    let mut rank = 1;
    for equals in rows.chunk_by_mut(|a, b| a.totals.with_handicap == b.totals.with_handicap) {
        for row in equals.iter_mut() {
            row.rank = rank;
        }
        rank += equals.len();
    }
    rows
}
