//! Conventions for cells that the CSV writer and the spreadsheet reader share.

use bowling::PinSet;

use crate::series::{Entry, Round};

/// The groups of columns that our CSV has only when its games need them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// The opponent, the lane and the place.
    pub details: bool,
    /// The tags and the note.
    pub tags: bool,
    pub begun_by: bool,
}

impl Extras {
    pub fn needed_for(round: &Round) -> Self {
        let any = |test: fn(&Entry) -> bool| round.entries().any(test);
        Self {
            details: any(|entry| !entry.details().is_empty()),
            tags: round.note.is_some() || any(|entry| !entry.tags().is_empty()),
            begun_by: any(|entry| entry.begun_by().is_some()),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            details: self.details || other.details,
            tags: self.tags || other.tags,
            begun_by: self.begun_by || other.begun_by,
        }
    }
}

/// A spreadsheet runs a cell that starts with one of these, or we would skip it as a comment.
const SPECIAL: [char; 6] = ['=', '+', '-', '@', '#', '\''];

/// Makes sure that a spreadsheet takes the text as text.
pub fn guard(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(cell)
}

/// Whether a spreadsheet might run it, or take it for a number, a date or a truth value.
fn needs_guard(text: &str) -> bool {
    let letters =
        text.split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
    let is_month =
        || ["%B", "%b"].iter().any(|format| jiff::fmt::strtime::parse(format, letters).is_ok());
    text.starts_with(SPECIAL)
        || ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth))
        || (text.contains(char::is_numeric) && (letters.is_empty() || is_month()))
}

pub fn ball_column(frame: usize, ball: usize) -> String {
    format!("f{frame}_t{ball}")
}

/// One item of the `leaves` cell, such as `f3_t1=7-10`.
pub fn leave(frame: usize, ball: usize, pins: PinSet) -> String {
    format!("{}={pins}", ball_column(frame, ball))
}

/// The pins that the `leaves` cell gives for a ball: `Some(None)` if they cannot be read.
pub fn find_leave(cell: &str, frame: usize, ball: usize) -> Option<Option<PinSet>> {
    let mut items = cell.split_whitespace().filter_map(|item| item.split_once('='));
    let (_, pins) =
        items.find(|(column, _)| column.eq_ignore_ascii_case(&ball_column(frame, ball)))?;
    Some(
        pins.split('-')
            .map(|pin| pin.parse::<u8>().ok())
            .collect::<Option<Vec<u8>>>()
            .and_then(PinSet::of),
    )
}
