//! A row of cells, which is what text and workbooks both become.

use std::ops::Range;

use super::ReadError;

pub(super) type Records = Box<dyn Iterator<Item = Result<Record, ReadError>>>;

/// What a spreadsheet program writes in a cell that it could not work out.
const ERRORS: [&str; 10] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Cell {
    #[default]
    Empty,
    /// Words, a number or a date, without outer spaces.
    Value(Box<str>),
    Error(Box<str>),
    /// The program that wrote it did not work it out.
    FormulaWithoutValue,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    /// The line or row on which it starts, from 1.
    pub line: u64,
    /// Whether the row above it is empty.
    pub follows_gap: bool,
    /// Where its first cell is in the sheet, from 0, if it was cut from a wider row.
    pub columns: Option<Range<usize>>,
    pub cells: Vec<Cell>,
}

impl Cell {
    pub fn of(text: &str) -> Self {
        match text.trim() {
            "" => Self::Empty,
            text if text.starts_with('#') && ERRORS.contains(&text) => Self::Error(text.into()),
            text => Self::Value(text.into()),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Empty => "",
            Self::Value(text) | Self::Error(text) => text,
            Self::FormulaWithoutValue => "=",
        }
    }

    /// Why it has no value, though it is not empty.
    pub fn fault(&self) -> Option<String> {
        match self {
            Self::Empty | Self::Value(_) => None,
            Self::Error(error) => Some(format!("is the error {error}.")),
            Self::FormulaWithoutValue => Some(
                "is a formula with no value. Open the file in a spreadsheet program, and save it."
                    .to_owned(),
            ),
        }
    }
}

impl Record {
    /// Of the rows just below some headings, the one that best shows what they mean. A label or a
    /// row of units may come before it.
    pub fn first_of_table<'a>(rows: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut full = rows.clone().filter(|row| row.filled().count() > 1);
        let best =
            full.clone().find(|row| row.has_figures()).or(full.next()).or(rows.into_iter().next());
        best.cloned().unwrap_or_default()
    }

    /// It is empty past the end of the row.
    pub fn cell(&self, place: usize) -> &str {
        self.cells.get(place).map_or("", Cell::text)
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(Cell::text)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.texts().filter(|text| !text.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.filled().next().is_none()
    }

    /// Whether any cell is a number and nothing else.
    pub fn has_figures(&self) -> bool {
        self.filled().any(|text| figure(text).is_some())
    }

    /// All of its cells as one line.
    pub fn words(&self) -> String {
        self.filled().collect::<Vec<_>>().join(" ")
    }

    /// The row with only the cells in these columns, and then those in the `shared` ones.
    pub fn cut(&self, columns: Range<usize>, shared: &[usize]) -> Self {
        let places = columns.clone().chain(shared.iter().copied());
        let cells =
            places.map(|place| self.cells.get(place).cloned().unwrap_or_default()).collect();
        Self { columns: Some(columns), cells, ..*self }
    }
}

/// The number that is all of the text.
pub(super) fn figure(text: &str) -> Option<f64> {
    let is_numeral =
        text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '-' | '+'));
    if is_numeral { text.replace(',', ".").parse().ok() } else { None }
}

/// "A" for 0, and "AA" for 26.
pub(super) fn column_name(place: usize) -> String {
    let last = char::from(b'A' + (place % 26) as u8);
    match place / 26 {
        0 => last.to_string(),
        higher => format!("{}{last}", column_name(higher - 1)),
    }
}
