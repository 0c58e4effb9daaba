//! The rows of a spreadsheet that was saved as text.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::ReadError;
use super::grid::{ALL_COLUMNS, Cell, Kind, Record, Sheet};
use super::line_text::is_blank;
use super::lines::{LONGEST_LINE, Lines};

pub(super) const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The bar separates the cells of a Markdown table, but it also separates the frames of a game.
pub(super) const BAR: u8 = b'|';

pub(super) fn sheet(mut lines: Lines, delimiter: u8) -> Result<Sheet, ReadError> {
    let (mut splitter, mut records) = (Splitter::new(delimiter), Vec::new());
    // `start` holds the first line's number for the row being split, and whether that line looks
    // like a comment.
    let mut start = None;
    while splitter.size() <= LONGEST_LINE
        && let Some((number, text)) = lines.next()?
    {
        if start.is_none() && (is_blank(text) || is_remark_or_rule(text, delimiter)) {
            continue;
        }
        let (line, is_hidden) = *start.get_or_insert((number, starts_comment(text, delimiter)));
        if splitter.push_line(text) {
            let mut record = splitter.record(line);
            record.is_hidden = is_hidden;
            records.push(record);
            splitter.clear();
            start = None;
        }
    }
    match start {
        Some((line, _)) => Err(ReadError::at(line, "A quoted cell starts here and never ends.")),
        None => Ok(Sheet { records, ..Sheet::default() }),
    }
}

/// The cells of a single line, and whether they are a whole row or leave a quoted cell open.
pub(super) fn split(line: &str, delimiter: u8) -> (Record, bool) {
    let mut splitter = Splitter::new(delimiter);
    let is_whole = splitter.push_line(line);
    (splitter.record(0), is_whole)
}

/// Whether the line is a comment, or the rule under a Markdown table's headings. A comment with
/// several cells and a figure may be a row of a team called `#Splits`, so it is kept.
pub(super) fn is_remark_or_rule(line: &str, delimiter: u8) -> bool {
    if starts_comment(line, delimiter) {
        return !split(line, delimiter).0.has_figures_in(&ALL_COLUMNS);
    }
    delimiter == BAR && line.contains('-') && line.chars().all(|mark| "|-: ".contains(mark))
}

/// Whether the line starts with a `#` that marks a comment. A row number such as `#3`, the heading
/// `#` and an error such as `#REF!` do not.
fn starts_comment(line: &str, delimiter: u8) -> bool {
    let first_cell = line.split(char::from(delimiter)).next().unwrap_or(line);
    line.strip_prefix('#').is_some_and(|rest| {
        !rest.starts_with(|next: char| next.is_ascii_digit() || next == char::from(delimiter))
            && Cell::of(first_cell).kind != Kind::Error
    })
}

/// Splits a row, which may span lines.
struct Splitter {
    reader: Reader,
    /// The cells' text, end to end. Only the first `length` bytes are in use.
    bytes: Vec<u8>,
    length: usize,
    /// Where each cell ends. Only the first `cells` are in use.
    ends: Vec<usize>,
    cells: usize,
}

impl Splitter {
    fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, bytes: Vec::new(), length: 0, ends: Vec::new(), cells: 0 }
    }

    fn clear(&mut self) {
        self.reader.reset();
        (self.length, self.cells) = (0, 0);
    }

    /// Adds a line, and says whether it ends the row.
    fn push_line(&mut self, line: &str) -> bool {
        let room = line.len() + 2;
        self.bytes.resize(self.bytes.len().max(self.length + room), 0);
        self.ends.resize(self.ends.len().max(self.cells + room), 0);
        // Empty input is skipped, because the CSV reader would take it for the end of the file.
        [line, "\n"].into_iter().filter(|input| !input.is_empty()).any(|input| {
            let (result, _, length, cells) = self.reader.read_record(
                input.as_bytes(),
                &mut self.bytes[self.length..],
                &mut self.ends[self.cells..],
            );
            self.length += length;
            self.cells += cells;
            result == ReadRecordResult::Record
        })
    }

    /// How many bytes the row holds so far.
    fn size(&self) -> usize {
        self.length + self.cells
    }

    fn record(&self, line: u64) -> Record {
        let ends = &self.ends[..self.cells];
        let starts = [0].into_iter().chain(ends.iter().copied());
        let cell =
            |(start, &end)| Cell::of(str::from_utf8(&self.bytes[start..end]).unwrap_or_default());
        Record::new(line, starts.zip(ends).map(cell))
    }
}
