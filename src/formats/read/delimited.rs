//! The rows of a spreadsheet that was saved as text.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

use super::ReadError;
use super::line_text::is_blank;
use super::lines::{LONGEST_LINE, Lines};
use super::record::{Cell, Record};

pub(super) const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// It separates the cells of a Markdown table, but also the frames of a game.
pub(super) const BAR: u8 = b'|';
/// A line that starts with `#` and has this many delimiters is a row, and not a remark.
const DELIMITERS_IN_A_ROW: usize = 5;

pub(super) struct Delimited {
    lines: Lines,
    splitter: Splitter,
}

impl Delimited {
    pub fn new(lines: Lines, delimiter: u8) -> Self {
        Self { lines, splitter: Splitter::new(delimiter) }
    }

    fn read(&mut self) -> Result<Option<Record>, ReadError> {
        self.splitter.clear();
        let (mut start, mut follows_gap) = (None, false);
        while self.splitter.size() <= LONGEST_LINE
            && let Some((line, text)) = self.lines.next()?
        {
            if start.is_none() && is_blank(text) {
                follows_gap = true;
            } else if start.is_some() || !is_remark_or_rule(text, self.splitter.delimiter) {
                let line = *start.get_or_insert(line);
                if self.splitter.push_line(text) {
                    return Ok(Some(Record { line, follows_gap, ..self.splitter.record() }));
                }
            }
        }
        match start {
            Some(line) => Err(ReadError::at(line, "A quoted cell starts here and never ends.")),
            None => Ok(None),
        }
    }
}

impl Iterator for Delimited {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

/// The cells of a single line, and whether they are a whole row or leave a quoted cell open.
pub(super) fn split(line: &str, delimiter: u8) -> (Record, bool) {
    let mut splitter = Splitter::new(delimiter);
    let is_whole = splitter.push_line(line);
    (splitter.record(), is_whole)
}

/// A row that is numbered `#3`, or starts with an error, is neither.
pub(super) fn is_remark_or_rule(line: &str, delimiter: u8) -> bool {
    let Some(rest) = line.strip_prefix('#') else {
        return delimiter == BAR
            && line.contains('-')
            && line.chars().all(|mark| "|-: ".contains(mark));
    };
    let first_cell = line.split(char::from(delimiter)).next().unwrap_or(line);
    let delimiters = rest.trim_end_matches([',', ';', '\t']).matches(char::from(delimiter)).count();
    !rest.starts_with(|next: char| next.is_ascii_digit() || next == char::from(delimiter))
        && !matches!(Cell::of(first_cell), Cell::Error(_))
        && delimiters < DELIMITERS_IN_A_ROW
}

/// Splits a row, which may span lines.
struct Splitter {
    delimiter: u8,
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
        Self { delimiter, reader, bytes: Vec::new(), length: 0, ends: Vec::new(), cells: 0 }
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
        // To the reader, empty input means the end of the file.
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

    fn record(&self) -> Record {
        let ends = &self.ends[..self.cells];
        let starts = [0].into_iter().chain(ends.iter().copied());
        let cell =
            |(start, &end)| Cell::of(str::from_utf8(&self.bytes[start..end]).unwrap_or_default());
        Record { cells: starts.zip(ends).map(cell).collect(), ..Record::default() }
    }
}
