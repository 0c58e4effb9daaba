//! Workbooks, each of whose sheets is turned into the text that saving it as CSV would give.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::rc::Rc;

use calamine::{Data, Dimensions, Reader, Sheets};
use jiff::civil::{DateTime, Time};

use super::ReadError;

/// Of the file, and of what it unpacks to.
const LARGEST: u64 = 128 << 20;
/// A stray cell far to the right would otherwise pad every row out to it.
const MOST_COLUMNS: u32 = 512;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(super) struct Tab {
    pub name: String,
    /// A line for each row.
    pub text: Rc<[u8]>,
}

/// The text of the cells that have any, by row and then column.
type Cells = BTreeMap<u32, BTreeMap<u32, String>>;
type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) fn starts_with(start: &[u8]) -> bool {
    start == ZIP || start == COMPOUND_FILE
}

/// The sheets that are not empty.
pub(super) fn tabs(input: impl Read) -> Result<Vec<Tab>, ReadError> {
    let mut bytes = Vec::new();
    input.take(LARGEST + 1).read_to_end(&mut bytes)?;
    check_size(&bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..]))
        .map_err(|_| unreadable("it is damaged, has a password, or is not .xlsx, .xls or .ods"))?;
    let mut tabs = Vec::new();
    let mut room = LARGEST;
    let sheets = workbook
        .sheets_metadata()
        .iter()
        .filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet);
    for name in sheets.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let (mut cells, merged) = read_sheet(&mut workbook, &name, &mut room)?;
        for area in merged {
            fill_down(&mut cells, area, &mut room)?;
        }
        if !cells.is_empty() {
            tabs.push(Tab { name, text: as_text(&cells, &mut room)?.into() });
        }
    }
    Ok(tabs)
}

fn unreadable(why: impl ToString) -> ReadError {
    ReadError::Workbook(why.to_string())
}

fn spend(room: &mut u64, bytes: usize) -> Result<(), ReadError> {
    *room = room
        .checked_sub(bytes as u64)
        .ok_or_else(|| unreadable("it unpacks to more than 128 MiB"))?;
    Ok(())
}

/// Unpacks it for nothing but to count, since the sizes that an archive declares may be false.
fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    spend(&mut { LARGEST }, bytes.len())?;
    if bytes.starts_with(ZIP) {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut room = LARGEST;
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(unreadable)?.take(room + 1);
            spend(&mut room, io::copy(&mut part, &mut io::sink()).map_err(unreadable)? as usize)?;
        }
    }
    Ok(())
}

/// Its cells, and the areas in which they are merged.
fn read_sheet(
    workbook: &mut Workbook<'_>,
    name: &str,
    room: &mut u64,
) -> Result<(Cells, Vec<Dimensions>), ReadError> {
    let mut cells = Cells::new();
    let mut put = |(row, column): (u32, u32), value: &Data| {
        let text = text_of(value);
        spend(room, text.len())?;
        if column < MOST_COLUMNS && !text.is_empty() {
            cells.entry(row).or_default().insert(column, text);
        }
        Ok::<_, ReadError>(())
    };
    let merged = match workbook {
        // A cell at a time, because a whole range is as large as the rectangle around it.
        Sheets::Xlsx(xlsx) => {
            let mut reader = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
            while let Some(cell) = reader.next_cell().map_err(unreadable)? {
                put(cell.get_position(), &cell.get_value().clone().into())?;
            }
            drop(reader);
            xlsx.merge_cells_by_sheet_name(name).map_err(unreadable)?
        }
        other => {
            let range = other.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                put((top + row as u32, left + column as u32), value)?;
            }
            match other {
                Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(name).map_err(unreadable)?,
                _ => Vec::new(),
            }
        }
    };
    Ok((cells, merged))
}

fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() && moment.as_f64() >= 1.0 => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let [month, day, hour, minute, second] =
                [month, day, hour, minute, second].map(u8::cast_signed);
            match DateTime::new(year.cast_signed(), month, day, hour, minute, second, 0) {
                Ok(date) if date.time() == Time::MIN => date.date().to_string(),
                Ok(date) => date.to_string(),
                Err(_) => value.to_string(),
            }
        }
        Data::Error(_) => String::new(),
        _ => value.to_string().replace(char::is_control, " ").trim().to_owned(),
    }
}

/// A date or a name in cells merged down the sheet is that of each of their rows.
fn fill_down(
    cells: &mut Cells,
    Dimensions { start: (top, column), end: (bottom, _) }: Dimensions,
    room: &mut u64,
) -> Result<(), ReadError> {
    if let Some(text) = cells.get(&top).and_then(|row| row.get(&column)).cloned() {
        for row in cells.range_mut(top..=bottom.max(top)).map(|(_, row)| row) {
            spend(room, text.len())?;
            row.entry(column).or_insert_with(|| text.clone());
        }
    }
    Ok(())
}

fn as_text(cells: &Cells, room: &mut u64) -> Result<Vec<u8>, ReadError> {
    let width =
        cells.values().filter_map(|row| row.keys().next_back()).max().map_or(0, |last| last + 1);
    let rows = cells.keys().next_back().map_or(0, |&last| last.saturating_add(1));
    spend(room, rows as usize + cells.len() * width as usize)?;
    // Calling `#` the comment mark gets a cell such as `#3` quoted, and so kept.
    let mut text =
        csv::WriterBuilder::new().flexible(true).comment(Some(b'#')).from_writer(Vec::new());
    for number in 0..rows {
        let row = cells.get(&number);
        let cell = |column| row.and_then(|row| row.get(&column)).map_or("", String::as_str);
        text.write_record((0..if row.is_some() { width } else { 0 }).map(cell))
            .map_err(unreadable)?;
    }
    text.into_inner().map_err(unreadable)
}
