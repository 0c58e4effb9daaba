//! Bringing one team's saved games into line with a sheet's.

use std::collections::{BTreeSet, HashMap};

use super::same_game::{Who, agrees, mended, who};
use super::{Change, Differences};
use crate::league::Side;
use crate::series::Entry;

/// A team's games in a sheet.
pub struct Written {
    pub side: Side,
    /// The cells in the team's rows that have no score, each with its game's number.
    pub empty_cells: Vec<(usize, Entry)>,
    /// False for a sheet that has only the few rows that needed mending.
    pub is_whole_lineup: bool,
}

/// What a sheet did to one side.
#[derive(Default)]
pub struct Mending {
    pub added: usize,
    pub skipped: usize,
    /// How many games were put after the saved ones, because the sheet gave them no numbers.
    pub added_beside: usize,
    pub changes: Vec<Change>,
    /// What the sheet has differently, when the import was not asked to replace saved games.
    pub differences: Vec<String>,
}

/// Identifies a row of a lineup: the bowler, and which row of that name it is, counting from 1.
pub type RowKey = (Who, usize);

impl Mending {
    pub fn of(saved: &mut Side, sheet: &Written, differences: Differences) -> Self {
        let mut mending = Self::default();
        if differences == Differences::Keep && !sheet.side.is_numbered {
            mending.add_unnumbered(saved, &sheet.side);
            return mending;
        }
        let emptied = sheet.empty_cells.iter().map(|(number, _)| number);
        let numbers: BTreeSet<usize> = sheet.side.games.keys().chain(emptied).copied().collect();
        for number in numbers {
            let lineup = saved.games.entry(number).or_default();
            let offered = sheet.side.games.get(&number).map_or(&[][..], Vec::as_slice);
            mending.take_rows(number, lineup, offered, differences);
            if differences == Differences::Replace {
                mending.take_out_others(number, lineup, offered, sheet);
            }
        }
        saved.games.retain(|_, lineup| !lineup.is_empty());
        mending
    }

    fn has_changed_anything(&self) -> bool {
        self.added > 0 || !self.changes.is_empty()
    }

    fn take_rows(
        &mut self,
        number: usize,
        lineup: &mut Vec<Entry>,
        offered: &[Entry],
        differences: Differences,
    ) {
        let saved_at: HashMap<RowKey, usize> = row_keys(lineup).into_iter().zip(0..).collect();
        for (key, new) in row_keys(offered).into_iter().zip(offered) {
            match saved_at.get(&key).map(|&at| &mut lineup[at]) {
                None => {
                    self.added += usize::from(new.has_score());
                    lineup.push(new.clone());
                }
                Some(_) if !new.has_score() => {}
                Some(old) if !old.has_score() => {
                    self.added += 1;
                    *old = mended(old, new);
                }
                Some(old) if differences == Differences::Replace && mended(old, new) != *old => {
                    let new = mended(old, new);
                    self.changes.push(Change::replaced(number, old, &new));
                    *old = new;
                }
                Some(old) if agrees(old, new) => self.skipped += 1,
                Some(old) => self.differences.push(format!("{}'s game {number}", old.label())),
            }
        }
    }

    /// Removes the saved rows that the sheet leaves out or empties, and puts a whole lineup in the
    /// sheet's order. `lineup` must already have everyone who is `offered`.
    fn take_out_others(
        &mut self,
        number: usize,
        lineup: &mut Vec<Entry>,
        offered: &[Entry],
        sheet: &Written,
    ) {
        let rows: HashMap<RowKey, usize> = row_keys(offered).into_iter().zip(0..).collect();
        let is_emptied = |entry: &Entry| {
            sheet.empty_cells.iter().any(|(game, cell)| *game == number && key(cell) == key(entry))
        };
        let mut kept = Vec::new();
        for (key, entry) in row_keys(lineup).into_iter().zip(lineup.drain(..)) {
            let row = rows.get(&key).copied();
            if row.is_some() || !(sheet.is_whole_lineup || is_emptied(&entry)) {
                kept.push((row, entry));
            } else if !entry.sat_out() {
                self.changes.push(Change::taken_out(number, &entry));
            }
        }
        if sheet.is_whole_lineup && !kept.is_sorted_by_key(|(row, _)| *row) {
            kept.sort_by_key(|(row, _)| *row);
            if !self.has_changed_anything() {
                self.changes.push(Change::Reordered { number, team: sheet.side.team.to_string() });
            }
        }
        lineup.extend(kept.into_iter().map(|(_, entry)| entry));
    }

    /// Adds games that have no numbers. A game that agrees with a saved one is skipped, and any
    /// other becomes the bowler's next game.
    fn add_unnumbered(&mut self, saved: &mut Side, sheet: &Side) {
        let mut by_place: HashMap<RowKey, Vec<Entry>> = HashMap::new();
        for lineup in saved.games.values() {
            for (key, entry) in row_keys(lineup).into_iter().zip(lineup) {
                by_place.entry(key).or_default().push(entry.clone());
            }
        }
        for (&listed_as, offered) in &sheet.games {
            for (key, new) in row_keys(offered).into_iter().zip(offered) {
                let unmatched = by_place.entry(key).or_default();
                if let Some(twin) = unmatched.iter().position(|old| agrees(old, new)) {
                    unmatched.remove(twin);
                    self.skipped += 1;
                    continue;
                }
                let is_taken = |lineup: &Vec<Entry>| {
                    row_keys(lineup)
                        .iter()
                        .zip(lineup)
                        .any(|(other, entry)| *other == key && entry.has_score())
                };
                let is_free = |number: &usize| !saved.games.get(number).is_some_and(is_taken);
                let number = (listed_as..usize::MAX).find(is_free).unwrap_or(listed_as);
                let lineup = saved.games.entry(number).or_default();
                match row_keys(lineup).iter().position(|other| *other == key) {
                    Some(waiting) => lineup[waiting] = mended(&lineup[waiting], new),
                    None => lineup.push(new.clone()),
                }
                self.added += 1;
                self.added_beside += usize::from(number != listed_as);
            }
        }
    }
}

/// How many of the sheet's games the saved side has, in the same game.
pub fn games_in_common(saved: &Side, sheet: &Side) -> usize {
    let in_game = |(number, offered): (&usize, &Vec<Entry>)| {
        let lineup = saved.games.get(number).map_or(&[][..], Vec::as_slice);
        let is_saved =
            |new: &&Entry| lineup.iter().any(|old| key(old) == key(new) && agrees(old, new));
        offered.iter().filter(is_saved).count()
    };
    sheet.games.iter().map(in_game).sum()
}

pub fn row_keys(lineup: &[Entry]) -> Vec<RowKey> {
    let mut counts: HashMap<Who, usize> = HashMap::new();
    let key = |entry| {
        let count = counts.entry(key(entry)).or_default();
        *count += 1;
        (key(entry), *count)
    };
    lineup.iter().map(key).collect()
}

/// All vacancies are alike, whatever their rows are called.
fn key(entry: &Entry) -> Who {
    if entry.is_vacancy() { None } else { who(entry) }
}
