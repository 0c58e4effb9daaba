//! Conventions for cells that the CSV writer and the spreadsheet reader share.

use bowling::PinSet;

/// A spreadsheet runs a cell that starts with one of these, or we would skip it as a comment.
const SPECIAL: [char; 6] = ['=', '+', '-', '@', '#', '\''];

/// Makes sure that a spreadsheet takes the text as text.
pub fn guard(text: &str) -> String {
    if text.starts_with(SPECIAL) { format!("'{text}") } else { text.to_owned() }
}

pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| text.starts_with(SPECIAL)).unwrap_or(cell)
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
            .map(|pin| pin.parse().ok())
            .collect::<Option<Vec<u8>>>()
            .and_then(PinSet::of),
    )
}
