//! The sheets of a workbook, as rows of cells.

mod ods;

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read};
use std::sync::Arc;

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use jiff::civil::{DateTime, Time};

use super::ReadError;
use super::record::{Cell, Record};

/// Of the file, and of what it unpacks to.
const LARGEST: u64 = 128 << 20;
/// A stray cell far to the right would otherwise pad its row out to it.
pub(super) const MOST_COLUMNS: u32 = 512;
/// What a place in a row counts for against that, whether it is empty or not.
const PADDING: usize = 12;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(super) struct Sheet {
    pub name: Arc<str>,
    pub is_hidden: bool,
    /// Whether it has cells beyond [`MOST_COLUMNS`].
    pub is_too_wide: bool,
    pub records: Vec<Record>,
}

/// The cells that are not empty, by row and then column.
type Cells = BTreeMap<u32, BTreeMap<u32, Cell>>;
type Workbook<'a> = Sheets<Cursor<&'a [u8]>>;

pub(super) fn starts_with(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

/// The sheets that are not empty.
pub(super) fn sheets(input: impl Read) -> Result<Vec<Sheet>, ReadError> {
    let mut bytes = Vec::new();
    input.take(LARGEST + 1).read_to_end(&mut bytes)?;
    check_size(&bytes)?;
    let mut merged_in_ods = ods::survey(&bytes)?;
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..]))
        .map_err(|_| unreadable("it is damaged, has a password, or is not .xlsx, .xls or .ods"))?;
    let (mut sheets, mut room) = (Vec::new(), LARGEST);
    for (index, about) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let name: Arc<str> = about.name.into();
        let (mut cells, mut merged) =
            read_sheet(&mut workbook, &name, &mut room).map_err(|error| error.in_sheet(&name))?;
        merged.extend(merged_in_ods.remove(&index).unwrap_or_default());
        for area in merged {
            fill_down(&mut cells, area, &mut room)?;
        }
        if !cells.is_empty() {
            sheets.push(Sheet {
                name,
                is_hidden: about.visible != SheetVisible::Visible,
                is_too_wide: cells.values().any(|row| row.range(MOST_COLUMNS..).next().is_some()),
                records: records(cells, &mut room)?,
            });
        }
    }
    Ok(sheets)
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
    let mut put = |(row, column): (u32, u32), cell: Cell| {
        if cell != Cell::Empty {
            spend(room, cell.text().len())?;
            cells.entry(row).or_default().insert(column, cell);
        }
        Ok::<_, ReadError>(())
    };
    let merged = match workbook {
        // A cell at a time, because a whole range is as large as the rectangle around it.
        Sheets::Xlsx(xlsx) => {
            let mut reader = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
                let has_no_value = cell.formula.is_some() && cell.value == DataRef::Empty;
                put(
                    cell.pos,
                    if has_no_value {
                        Cell::FormulaWithoutValue
                    } else {
                        cell_of(&cell.value.into())
                    },
                )?;
            }
            drop(reader);
            xlsx.merge_cells_by_sheet_name(name).map_err(unreadable)?
        }
        other => {
            let range = other.worksheet_range(name).map_err(unreadable)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                put((top + row as u32, left + column as u32), cell_of(value))?;
            }
            match other {
                Sheets::Xls(xls) => xls.merge_cells_by_sheet_name(name).map_err(unreadable)?,
                _ => Vec::new(),
            }
        }
    };
    Ok((cells, merged))
}

fn cell_of(value: &Data) -> Cell {
    let text = match value {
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
        Data::Error(error) => return Cell::Error(error.to_string().into()),
        _ => value.to_string().replace(char::is_control, " "),
    };
    Cell::of(&text)
}

/// A date or a name in cells merged down the sheet is that of each of their rows.
fn fill_down(
    cells: &mut Cells,
    Dimensions { start: (top, column), end: (bottom, _) }: Dimensions,
    room: &mut u64,
) -> Result<(), ReadError> {
    if let Some(cell) = cells.get(&top).and_then(|row| row.get(&column)).cloned() {
        for row in cells.range_mut(top..=bottom.max(top)).map(|(_, row)| row) {
            spend(room, cell.text().len())?;
            row.entry(column).or_insert_with(|| cell.clone());
        }
    }
    Ok(())
}

fn records(cells: Cells, room: &mut u64) -> Result<Vec<Record>, ReadError> {
    let mut records: Vec<Record> = Vec::new();
    for (number, mut row) in cells {
        let Some((&last, _)) = row.range(..MOST_COLUMNS).next_back() else { continue };
        spend(room, last as usize * PADDING)?;
        let line = u64::from(number) + 1;
        records.push(Record {
            line,
            follows_gap: records.last().is_some_and(|above| above.line + 1 < line),
            columns: None,
            cells: (0..=last).map(|column| row.remove(&column).unwrap_or_default()).collect(),
        });
    }
    Ok(records)
}
