//! The cells of one spreadsheet row, which may span lines.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

pub(super) const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];

pub(super) const OPEN_QUOTE: &str = "A quoted cell starts here and never ends.";

pub(super) struct Record {
    reader: Reader,
    /// The cells' text, end to end. Only the first `length` bytes are in use.
    bytes: Vec<u8>,
    length: usize,
    /// Where each cell ends. Only the first `cells` are in use.
    ends: Vec<usize>,
    cells: usize,
}

impl Record {
    pub fn new(delimiter: u8) -> Self {
        let reader = ReaderBuilder::new().delimiter(delimiter).build();
        Self { reader, bytes: Vec::new(), length: 0, ends: Vec::new(), cells: 0 }
    }

    pub fn of(line: &str, delimiter: u8) -> Self {
        let mut record = Self::new(delimiter);
        record.push_line(line);
        record
    }

    pub fn clear(&mut self) {
        self.reader.reset();
        (self.length, self.cells) = (0, 0);
    }

    /// Adds a line, and says whether it ends the row or leaves a quoted cell open.
    pub fn push_line(&mut self, line: &str) -> bool {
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
    pub fn size(&self) -> usize {
        self.length + self.cells
    }

    /// Without outer spaces, and empty past the end of the row.
    pub fn cell(&self, place: usize) -> &str {
        let Some(&end) = self.ends[..self.cells].get(place) else { return "" };
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        std::str::from_utf8(&self.bytes[start..end]).unwrap_or_default().trim()
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.cells).map(|place| self.cell(place))
    }
}
