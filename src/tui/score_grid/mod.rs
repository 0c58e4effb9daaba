//! A grid that takes whole scores from paper, for a league's week and for a tournament's stage.
//!
//! The screen that owns the grid supplies its contents as [`Block`]s, and saves what is entered.
//! The grid keeps only the cursor and the digits being typed. Read this file first. `view.rs` draws
//! the grid.

mod view;

use std::cmp::Ordering;

pub use super::keys::Cursor;
use super::keys::{Action, Target};
use super::notice::{Notice, Outcome};
use crate::card::Role;
use crate::series::{BLIND_MARK, BowlerId, Entry, Score};
pub use view::{action_at, height, render};

/// A match, or a field of bowlers, under one heading.
pub struct Block {
    pub heading: String,
    /// A line to show instead of the panels, such as "Postponed."
    pub note: Option<String>,
    /// The panels are drawn side by side if there is room.
    pub panels: Vec<Panel>,
}

pub struct Panel {
    pub name: String,
    pub remark: String,
    pub colour: BowlerId,
    /// The headings of the columns before the games. A narrow window drops the first column.
    pub headings: Vec<&'static str>,
    pub total_heading: &'static str,
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub label: String,
    pub figures: Vec<String>,
    pub cells: Vec<Cell>,
    pub total: Cell,
    /// Whether this is a row of totals, which the cursor skips.
    pub is_sum: bool,
}

#[derive(Clone)]
pub struct Cell {
    pub text: String,
    pub role: Role,
    /// Whether the cell is waiting for a score.
    pub is_open: bool,
}

#[derive(Default)]
pub struct ScoreGrid {
    pub cursor: Cursor,
    /// Whether the cursor moves down to the next bowler after a score, instead of to the next game.
    pub goes_down: bool,
    typed: String,
    /// How many lines have scrolled off the top.
    scroll: usize,
}

impl Cell {
    /// The cell for an entry. An unfinished game has a star after its score, as in the history.
    pub fn of(entry: &Entry) -> Self {
        match entry.score() {
            score if entry.is_vacancy() => Self::showing(score, Role::Muted),
            score if entry.is_blind() => {
                Self::showing(format!("{}{score}", BLIND_MARK.to_lowercase()), Role::Plain)
            }
            _ if !entry.has_bowled() => Self::open(),
            score if entry.is_complete() => Self::showing(score, Role::Plain),
            score => Self::showing(format!("{score}*"), Role::Muted),
        }
    }

    pub fn open() -> Self {
        Self { is_open: true, ..Self::default() }
    }

    pub fn showing(text: impl ToString, role: Role) -> Self {
        Self { text: text.to_string(), role, is_open: false }
    }
}

impl Default for Cell {
    fn default() -> Self {
        Self::showing("", Role::Plain)
    }
}

impl ScoreGrid {
    /// Makes a grid with its cursor on the first cell that is waiting for a score.
    pub fn starting_in(blocks: &[Block]) -> Self {
        let first_open = stops(blocks).find(|&(_, is_open)| is_open);
        Self { cursor: first_open.map(|(cursor, _)| cursor).unwrap_or_default(), ..Self::default() }
    }

    pub fn at(cursor: Cursor, goes_down: bool) -> Self {
        Self { cursor, goes_down, ..Self::default() }
    }

    pub fn is_typing(&self) -> bool {
        !self.typed.is_empty()
    }

    /// Handles a digit, an arrow, a click, Enter, Backspace or Esc. Returns the score for the
    /// cursor's cell once it is complete: after Enter, or after a third digit.
    pub fn update(&mut self, action: Action, blocks: &[Block]) -> Outcome<Option<Score>> {
        match action {
            Action::Digit(digit) => {
                self.typed.push(char::from(b'0' + digit));
                if self.typed.len() == 3 {
                    return self.take_score().map(Some);
                }
            }
            Action::Erase => drop(self.typed.pop()),
            Action::Back => self.typed.clear(),
            Action::Confirm if self.is_typing() => return self.take_score().map(Some),
            _ if self.is_typing() => {
                return Err(Notice::refusal(format!(
                    "Press Enter to keep {}, or Esc to drop it.",
                    self.typed
                )));
            }
            Action::Click(Target::Score(cursor)) => self.cursor = cursor,
            Action::Left => self.go(blocks, Ordering::Less, |_| true),
            Action::Right => self.go(blocks, Ordering::Greater, |_| true),
            Action::Up | Action::Down => {
                let (way, game) = (
                    if action == Action::Up { Ordering::Less } else { Ordering::Greater },
                    self.cursor.game,
                );
                let is_note = |cursor: Cursor| blocks[cursor.block].panels.is_empty();
                self.go(blocks, way, |cursor| cursor.game == game || is_note(cursor));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Moves the cursor on from a cell that is about to be filled. It goes to the next cell that is
    /// waiting for a score or, after a correction, simply to the next cell.
    pub fn advance(&mut self, blocks: &[Block]) {
        self.move_on(blocks, stops(blocks).any(|stop| stop == (self.cursor, true)));
    }

    /// Like [`Self::advance`], for a cell that has already been filled. `was_open` says whether
    /// that cell had been waiting for a score.
    pub fn move_on(&mut self, blocks: &[Block], was_open: bool) {
        let order =
            |cursor: Cursor| (cursor.block, if self.goes_down { cursor.game } else { 0 }, cursor);
        let later = stops(blocks).filter(|&(cursor, is_open)| {
            order(cursor) > order(self.cursor) && (is_open || !was_open)
        });
        self.cursor = later
            .map(|(cursor, _)| cursor)
            .min_by_key(|&cursor| order(cursor))
            .unwrap_or(self.cursor);
    }

    /// Keeps the cursor on a cell, after the blocks have changed.
    pub fn settle(&mut self, blocks: &[Block]) {
        let at_or_before = stops(blocks).take_while(|&(cursor, _)| cursor <= self.cursor).last();
        self.cursor = at_or_before.map(|(cursor, _)| cursor).unwrap_or_default();
    }

    fn go(&mut self, blocks: &[Block], way: Ordering, is_wanted: impl Fn(Cursor) -> bool) {
        let cursors = stops(blocks).map(|(cursor, _)| cursor);
        let mut that_way =
            cursors.filter(|&cursor| cursor.cmp(&self.cursor) == way && is_wanted(cursor));
        let nearest = if way == Ordering::Less { that_way.last() } else { that_way.next() };
        self.cursor = nearest.unwrap_or(self.cursor);
    }

    /// Parses and clears the typed digits. The refusal mentions Enter because an impossible number
    /// is usually a score under 100 that ran into the next score.
    fn take_score(&mut self) -> Outcome<Score> {
        let typed = std::mem::take(&mut self.typed);
        let score = typed.parse().ok().filter(|_| typed.len() == 1 || !typed.starts_with('0'));
        score.ok_or_else(|| {
            Notice::refusal(format!("{typed} cannot be a score: the most is 300. Type it again, with Enter if it is under 100."))
        })
    }
}

/// Each cell that the cursor can be on, in order, with whether it is waiting for a score. A block
/// that has only a note is one stop.
fn stops(blocks: &[Block]) -> impl Iterator<Item = (Cursor, bool)> {
    blocks.iter().enumerate().flat_map(|(block, Block { panels, .. })| {
        let rows = panels.iter().enumerate().flat_map(|(panel, Panel { rows, .. })| {
            rows.iter()
                .enumerate()
                .filter(|(_, row)| !row.is_sum)
                .map(move |(row, Row { cells, .. })| (panel, row, cells))
        });
        let cells = rows.flat_map(move |(panel, row, cells)| {
            cells
                .iter()
                .enumerate()
                .map(move |(game, cell)| (Cursor { block, panel, row, game }, cell.is_open))
        });
        cells.chain(panels.is_empty().then_some((Cursor { block, ..Cursor::default() }, false)))
    })
}
