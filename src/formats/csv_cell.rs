//! Conventions for cells that the CSV writer and the spreadsheet reader share.

use bowling::PinSet;

use crate::series::{Entry, Name, Note, Person, Round};

/// The groups of columns that our CSV has only when its games need them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extras {
    /// Whether there are columns for the opponent, the lane and the location.
    pub details: bool,
    /// Whether there are columns for the tags and the note.
    pub tags: bool,
    pub begun_by: bool,
    pub bumpers: bool,
    pub bowled_by: bool,
}

impl Extras {
    pub fn needed_for(round: &Round, note: Option<&Note>) -> Self {
        let any = |test: fn(&Entry) -> bool| round.entries().any(test);
        Self {
            details: any(|entry| !entry.details().is_empty()),
            tags: note.is_some() || any(|entry| !entry.tags().is_empty()),
            begun_by: any(|entry| entry.begun_by().is_some()),
            bumpers: any(Entry::has_bumpers),
            bowled_by: any(Entry::is_shared),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            details: self.details || other.details,
            tags: self.tags || other.tags,
            begun_by: self.begun_by || other.begun_by,
            bumpers: self.bumpers || other.bumpers,
            bowled_by: self.bowled_by || other.bowled_by,
        }
    }
}

/// A cell that starts with one of these marks needs guarding. A spreadsheet would run it as a
/// formula or drop its apostrophe, or our own reader would skip it as a comment.
const SPECIAL: [char; 6] = ['=', '+', '-', '@', '#', '\''];

/// Puts an apostrophe before text that a spreadsheet would otherwise run or change.
pub fn guard(text: &str) -> String {
    if needs_guard(text) { format!("'{text}") } else { text.to_owned() }
}

/// Removes the apostrophe that [`guard`] adds. Files from earlier releases have one on more cells,
/// such as a lane's number, so it is removed from those too.
pub fn unguard(cell: &str) -> &str {
    let was_guarded = |text: &str| {
        text.contains(char::is_numeric)
            && (!text.starts_with(char::is_alphabetic) || starts_with_month(text))
    };
    cell.strip_prefix('\'').filter(|text| needs_guard(text) || was_guarded(text)).unwrap_or(cell)
}

/// Whether a spreadsheet might run the text as a formula, or change it by taking it for a number, a
/// date or a truth value.
fn needs_guard(text: &str) -> bool {
    // A spreadsheet writes a plain whole number back unchanged, so that needs no guard.
    let is_plain_number = text.parse::<u32>().is_ok_and(|number| number.to_string() == text);
    let is_part_of_value = |word: &str| {
        is_month(word)
            || ["", "e", "t", "a", "p", "am", "pm"]
                .iter()
                .any(|part| word.eq_ignore_ascii_case(part))
    };
    let is_value = text.contains(char::is_numeric)
        && text.split(|mark: char| !mark.is_alphabetic()).all(is_part_of_value)
        && (!text.starts_with(char::is_alphabetic) || starts_with_month(text));
    text.starts_with(SPECIAL)
        || ["true", "false"].iter().any(|truth| text.eq_ignore_ascii_case(truth))
        || (is_value && !is_plain_number)
}

fn starts_with_month(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic()).next().is_some_and(is_month)
}

fn is_month(word: &str) -> bool {
    ["%B", "%b"].iter().any(|format| jiff::fmt::strtime::parse(format, word).is_ok())
}

/// What the `bowled_by` cell has for a shared game whose throwers are not known.
const UNNAMED_THROWERS: &str = "the team";
const BETWEEN_THROWERS: &str = " | ";

/// The `bowled_by` cell, which names who threw each ball of a shared game. The cell is empty for
/// any other game.
pub fn throwers(entry: &Entry) -> String {
    let names: Vec<&str> = entry.throwers().map(|(_, person)| person.name().as_str()).collect();
    if entry.is_shared() && names.is_empty() {
        UNNAMED_THROWERS.to_owned()
    } else {
        names.join(BETWEEN_THROWERS)
    }
}

/// Reads a `bowled_by` cell. Returns `None` if the cell is empty, as the game was not shared.
pub fn read_throwers(cell: &str) -> Option<Vec<Person>> {
    let names = cell.split(BETWEEN_THROWERS).filter(|_| cell != UNNAMED_THROWERS);
    (!cell.is_empty()).then(|| names.filter_map(Name::shortened).map(Person::named).collect())
}

pub fn ball_column(frame: usize, ball: usize) -> String {
    format!("f{frame}_t{ball}")
}

/// One item of the `leaves` cell, such as `f3_t1=7-10`.
pub fn leave(frame: usize, ball: usize, pins: PinSet) -> String {
    format!("{}={pins}", ball_column(frame, ball))
}

/// What the `leaves` cell has for a ball, such as `7-10`.
pub fn find_leave(cell: &str, frame: usize, ball: usize) -> Option<&str> {
    let mut items = cell.split_whitespace().filter_map(|item| item.split_once('='));
    items
        .find(|(column, _)| column.eq_ignore_ascii_case(&ball_column(frame, ball)))
        .map(|(_, pins)| pins)
}

pub fn read_leave(text: &str) -> Option<PinSet> {
    let pins: Option<Vec<u8>> = text.split('-').map(|pin| pin.parse().ok()).collect();
    PinSet::of(pins?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_spreadsheet_would_change_is_guarded() {
        for text in ["3", "12", "3 Amigos", "Lane 3", "May Day 5", "T2"] {
            assert_eq!(guard(text), text);
        }
        for text in ["03", "7-8", "1.50", "1E5", "5 May", "7 pm", "123456789012345678", "'3"] {
            assert_eq!((guard(text), unguard(&guard(text))), (format!("'{text}"), text));
        }
        assert_eq!(["'3", "'3 Amigos", "'Tis"].map(unguard), ["3", "3 Amigos", "'Tis"]);
    }
}
