//! The grid of typed cells that text and workbooks both become.

use std::ops::Range;
use std::sync::Arc;

/// What a spreadsheet program writes in a cell that it could not work out.
const ERRORS: [&str; 10] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!",
    "#ERROR!",
];
pub(super) const ALL_COLUMNS: Range<usize> = 0..usize::MAX;

#[derive(Clone, Default)]
pub struct Sheet {
    /// A text file is one sheet, with no name.
    pub name: Option<Arc<str>>,
    pub is_hidden: bool,
    /// Whether the sheet is "very hidden", so that its user cannot show it. Only a program can do
    /// that, so such a sheet is taken to hold no games.
    pub is_locked_away: bool,
    /// The rows that have anything in them.
    pub records: Vec<Record>,
}

/// One row of a sheet.
#[derive(Clone, Debug, Default)]
pub struct Record {
    /// The line or row on which the record starts, counted from 1.
    pub line: u64,
    /// The row is hidden in its workbook, or is commented out with `#` in text.
    pub is_hidden: bool,
    /// The cells' text, end to end.
    text: String,
    /// Where each cell's text ends.
    ends: Vec<(u32, Kind)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Empty,
    Text,
    Number,
    /// A date, whose text is in the order year, month, day.
    Date,
    Error,
    /// A formula that was never worked out.
    Unknown,
    /// A number that comes from a merge with the cell above. It may be a lane that rows share, but
    /// it must not count as a second game.
    NumberFromAbove,
}

impl<'a> Cell<'a> {
    pub(super) const UNKNOWN: Self = Self { text: "=", kind: Kind::Unknown };

    pub fn of(text: &'a str) -> Self {
        let text = text.trim();
        let kind = match text {
            "" => Kind::Empty,
            _ if text.starts_with('#') && ERRORS.contains(&text) => Kind::Error,
            _ if figure(text).is_some() => Kind::Number,
            _ => Kind::Text,
        };
        Self { text, kind }
    }

    pub fn number(self) -> Option<f64> {
        figure(self.text).filter(|_| self.kind == Kind::Number)
    }

    /// Why the cell has no value, though it is not empty.
    pub(super) fn fault(self) -> Option<String> {
        match self.kind {
            Kind::Error => Some(format!("is the error {}.", self.text)),
            Kind::Unknown => Some(
                "is a formula with no value. Open the file in a spreadsheet program, and save it."
                    .to_owned(),
            ),
            _ => None,
        }
    }
}

impl Record {
    pub(super) fn new<'a>(line: u64, cells: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let mut record = Self { line, ..Self::default() };
        for Cell { text, kind } in cells {
            // A cell in scientific format is saved to text as it is shown: `1.66E+02`.
            match figure(text).filter(|_| text.contains("E+")) {
                Some(number) => record.text += &number.to_string(),
                None => record.text += text,
            }
            record.ends.push((record.text.len() as u32, kind));
        }
        record
    }

    /// A copy in which each of the first `width` cells is whatever `change` makes of it.
    pub(super) fn changed<'a>(
        &'a self,
        width: usize,
        change: impl Fn(usize, Cell<'a>) -> Cell<'a>,
    ) -> Self {
        let cells = (0..width).map(|column| change(column, self.cell(column)));
        Self { is_hidden: self.is_hidden, ..Self::new(self.line, cells) }
    }

    /// Picks the row below some headings that best shows what they mean. That is not always the
    /// first, because a label or a row of units may come before it.
    pub(super) fn first_of_table<'a>(rows: &'a [Self], columns: &Range<usize>) -> Option<&'a Self> {
        let mut filled = rows.iter().filter(|row| !row.is_empty_in(columns));
        let mut full = filled.clone().filter(|row| row.filled(columns).count() > 1);
        full.clone().find(|row| row.has_figures_in(columns)).or(full.next()).or(filled.next())
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// Cells past the end of the row are empty.
    pub fn cell(&self, column: usize) -> Cell<'_> {
        let Some(&(end, kind)) = self.ends.get(column) else { return Cell::default() };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before].0);
        Cell { text: &self.text[start as usize..end as usize], kind }
    }

    pub fn text(&self, column: usize) -> &str {
        self.cell(column).text
    }

    /// The cells of these columns that are not empty, each with its column.
    pub fn filled(
        &self,
        columns: &Range<usize>,
    ) -> impl Iterator<Item = (usize, Cell<'_>)> + Clone + use<'_> {
        let cells = (columns.start..columns.end.min(self.width())).map(|at| (at, self.cell(at)));
        cells.filter(|(_, cell)| cell.kind != Kind::Empty)
    }

    /// A template's unused rows have an error in every cell, and count as empty.
    pub(super) fn is_empty_in(&self, columns: &Range<usize>) -> bool {
        self.filled(columns).all(|(_, cell)| cell.kind == Kind::Error)
    }

    pub(super) fn has_figures_in(&self, columns: &Range<usize>) -> bool {
        self.filled(columns).any(|(_, cell)| cell.kind == Kind::Number)
    }

    /// The row's label, if all it has in these columns is one piece of text or one date, in a
    /// single cell or merged over several.
    pub fn label_in(&self, columns: &Range<usize>) -> Option<&str> {
        let mut cells = self.filled(columns).map(|(_, cell)| cell);
        let first = cells.next().filter(|cell| matches!(cell.kind, Kind::Text | Kind::Date))?;
        cells.all(|cell| cell == first).then_some(first.text)
    }
}

/// Parses the whole text as a number. Its fraction may follow a point or a comma.
pub(super) fn figure(text: &str) -> Option<f64> {
    match text.as_bytes() {
        // Text such as `1,251` or `1.251` is a total in thousands, as no average looks like that.
        [b'1'..=b'9', b',' | b'.', _, _, _] => text.replace([',', '.'], "").parse().ok(),
        [b'0'..=b'9' | b'-' | b'+', ..] => text
            .parse()
            .or_else(|_| text.replace(',', ".").parse())
            .ok()
            .filter(|n: &f64| n.is_finite()),
        _ => None,
    }
}
