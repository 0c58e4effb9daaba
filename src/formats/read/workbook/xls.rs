//! Finds the hidden rows of an .xls, and blanks its stray cells. One cell far from the rest would
//! make calamine fill a gigabyte with empty ones.

use std::io::{Cursor, Read, Write};

use calamine::{Sheets, Xls, XlsOptions};

use super::{MOST_CELLS, Survey};
use crate::formats::read::Remarks;
use crate::formats::read::question::column_name;

// The kinds of record, from the format's specification, [MS-XLS].
const START_OF_PART: u16 = 0x0809;
const END_OF_PART: u16 = 0x000A;
const ROW: u16 = 0x0208;
const BLANK_CELL: u16 = 0x0201;
const CELLS: [u16; 7] = [0x0006, 0x00BD, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
const ROW_IS_HIDDEN: u16 = 0x20;
/// The most distant cells that are dropped as strays. With more, the sheet really is large, so it
/// is refused rather than cut short.
const MOST_STRAYS: usize = 10;

/// The survey, and a copy of the file in which the stray cells are blank.
pub(super) fn survey(bytes: &[u8], remarks: &Remarks) -> Option<(Survey, Vec<u8>)> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes.to_vec())).ok()?;
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name))?;
    let mut stream = Vec::new();
    file.open_stream(name).ok()?.read_to_end(&mut stream).ok()?;
    let word = |at: usize| Some(u16::from_le_bytes(stream.get(at..at + 2)?.try_into().ok()?));

    // The first part is about the whole workbook, and a chart is a part within its sheet's.
    let (mut survey, mut strays) = (Survey::default(), Vec::new());
    let (mut at, mut parts, mut depth) = (0, 0_usize, 0);
    while let (Some(kind), Some(length)) = (word(at), word(at + 2)) {
        let [row, column, flags] = [4, 6, 16].map(|offset| word(at + offset).unwrap_or(0));
        let (row, column) = (u32::from(row), usize::from(column));
        match kind {
            START_OF_PART => (parts, depth) = (parts + usize::from(depth == 0), depth + 1),
            END_OF_PART => depth -= 1,
            ROW if flags & ROW_IS_HIDDEN != 0 => {
                survey.hidden_rows.entry(parts.saturating_sub(2)).or_default().push(row..row + 1);
            }
            _ if CELLS.contains(&kind) && u64::from(row) * column as u64 > MOST_CELLS / 2 => {
                strays.push((at, format!("{}{}", column_name(column), row + 1)));
            }
            _ => {}
        }
        at += 4 + usize::from(length);
    }
    if (1..=MOST_STRAYS).contains(&strays.len()) {
        for (at, cell) in strays {
            stream[at..at + 2].copy_from_slice(&BLANK_CELL.to_le_bytes());
            remarks.note(format!("passed over cell {cell}, which is far from the rest"));
        }
        file.open_stream(name).ok()?.write_all(&stream).ok()?;
    }
    Some((survey, file.into_inner().into_inner()))
}

pub(super) fn open(bytes: &[u8]) -> Option<Sheets<Cursor<&[u8]>>> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS as usize;
    Xls::new_with_options(Cursor::new(bytes), options).ok().map(Sheets::Xls)
}
