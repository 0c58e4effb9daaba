//! Reads the sheets of an .xlsx, .xls or .ods workbook as rows of cells.
//!
//! Start with [`sheets`] in this file. The calamine crate reads the cells, and `xlsx`, `xls` and
//! `ods` find what it leaves out, such as hidden rows.

mod ods;
mod xls;
mod xlsx;

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufReader, Cursor, Read};
use std::ops::Range;

use calamine::{Data, DataRef, Dimensions, Reader, SheetType, SheetVisible, Sheets};
use jiff::civil::{DateTime, Time};
use quick_xml::events::{BytesStart, Event};

use super::grid::{ALL_COLUMNS, Cell, Kind, Record, Sheet};
use super::lines::Lines;
use super::{Content, MOST_HELD, Opened, Options, ReadError, Remarks, sheet, text};
use crate::formats::read::question::{Location, Question, quote};

/// The most columns that are read. Without a limit, a stray cell far to the right would pad its row
/// with empty cells.
const MOST_COLUMNS: u32 = 512;
/// The most cells in an .ods or an .xls. For those, calamine fills in the whole rectangle around
/// each sheet's cells.
const MOST_CELLS: u64 = 3_000_000;
/// The bytes that each cell, even an empty one, counts towards the limit on a workbook's size.
const PADDING: usize = 12;
const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// The cells that are not empty, by row and then column.
type Cells = BTreeMap<u32, BTreeMap<u32, (String, Kind)>>;
type Archive<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

/// The facts about a workbook that calamine does not give. Each map is keyed by a sheet's index.
#[derive(Default)]
struct Survey {
    merged: HashMap<usize, Vec<Dimensions>>,
    hidden_rows: HashMap<usize, Vec<Range<u32>>>,
    /// The program that wrote the formulas left them to be worked out when the file is opened.
    is_uncalculated: bool,
}

pub(super) fn starts_with(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(COMPOUND_FILE)
}

pub(super) fn open(bytes: &[u8], options: &Options) -> Result<Opened, ReadError> {
    let remarks = Remarks::default();
    let opened = sheet::open(sheets(bytes, &remarks)?, options, remarks)?;
    let as_list =
        opened.reading.as_ref().and_then(|reading| open_list(reading.only_list()?, options));
    Ok(as_list.unwrap_or(opened))
}

/// A sheet with no headings may be a list of games or a notebook, with its words in cells.
fn open_list(sheet: &Sheet, options: &Options) -> Option<Opened> {
    let (mut text, mut line) = (String::new(), 1);
    for record in &sheet.records {
        let cells: Vec<&str> = record.filled(&ALL_COLUMNS).map(|(_, cell)| cell.text).collect();
        text += &("\n".repeat((record.line - line) as usize) + &cells.join("\t"));
        line = record.line;
    }
    let mut opened = text::open_lines(Lines::new(Cursor::new(text)), options).ok()?;
    if let Content::Rows(rows) = opened.content {
        let name = sheet.name.clone();
        let in_sheet = move |error: ReadError| {
            let question = Question::from(error);
            Question { location: Location { sheet: name.clone(), ..question.location }, ..question }
                .into()
        };
        opened.content = Content::Rows(Box::new(rows.map(move |row| row.map_err(&in_sheet))));
    }
    opened.reading.is_none().then_some(opened)
}

/// The sheets that are not empty.
pub(super) fn sheets(bytes: &[u8], remarks: &Remarks) -> Result<Vec<Sheet>, ReadError> {
    check_size(bytes)?;
    let (mut survey, near_cells);
    let mut workbook = if let Ok(mut archive) = Archive::new(Cursor::new(bytes)) {
        let is_ods = archive.by_name("content.xml").is_ok();
        survey = if is_ods { ods::survey(&mut archive)? } else { xlsx::survey(&mut archive)? };
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).ok()
    } else {
        (survey, near_cells) = xls::survey(bytes, remarks).unwrap_or_default();
        xls::open(&near_cells)
    }
    .ok_or_else(|| unreadable("it is damaged, has a password, or is not .xlsx, .xls or .ods"))?;
    let (mut sheets, mut room) = (Vec::new(), MOST_HELD);
    for (index, about) in workbook.sheets_metadata().to_vec().into_iter().enumerate() {
        if about.typ != SheetType::WorkSheet {
            continue;
        }
        let (mut cells, mut merged) = read_sheet(&mut workbook, &about.name, &survey, &mut room)?;
        merged.extend(survey.merged.remove(&index).unwrap_or_default());
        for area in merged {
            fill(&mut cells, area, &mut room)?;
        }
        if cells.values().any(|row| row.range(MOST_COLUMNS..).next().is_some()) {
            let name = quote(&about.name);
            remarks
                .note(format!("sheet {name}: passed over the cells beyond column {MOST_COLUMNS}"));
        }
        let hidden_rows = survey.hidden_rows.remove(&index).unwrap_or_default();
        sheets.push(Sheet {
            name: Some(about.name.into()),
            is_hidden: about.visible != SheetVisible::Visible,
            is_locked_away: about.visible == SheetVisible::VeryHidden,
            records: records(&cells, &hidden_rows, &mut room)?,
        });
    }
    sheets.retain(|sheet| !sheet.records.is_empty());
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

/// Refuses a workbook that is too large. The archive is unpacked just to count its bytes, because
/// the sizes that it declares may be false.
fn check_size(bytes: &[u8]) -> Result<(), ReadError> {
    spend(&mut { MOST_HELD }, bytes.len())?;
    if bytes.starts_with(ZIP) {
        let mut archive = Archive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut room = MOST_HELD;
        for index in 0..archive.len() {
            let mut part = archive.by_index(index).map_err(unreadable)?.take(room + 1);
            spend(&mut room, io::copy(&mut part, &mut io::sink()).map_err(unreadable)? as usize)?;
        }
    }
    Ok(())
}

/// Reads a sheet's cells, and the areas in which they are merged.
fn read_sheet(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    name: &str,
    survey: &Survey,
    room: &mut u64,
) -> Result<(Cells, Vec<Dimensions>), ReadError> {
    let mut cells = Cells::new();
    let mut put = |(row, column): (u32, u32), cell: (String, Kind)| {
        if cell.1 != Kind::Empty {
            spend(room, cell.0.len())?;
            cells.entry(row).or_default().insert(column, cell);
        }
        Ok::<_, ReadError>(())
    };
    let merged = match workbook {
        // The cells are read one at a time, because a whole range takes as much memory as the
        // rectangle around it.
        Sheets::Xlsx(xlsx) => {
            let mut reader = xlsx.worksheet_cells_reader(name).map_err(unreadable)?;
            while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
                // Some programs write 0 for every formula, and ask to have them worked out.
                let has_no_value = cell.value == DataRef::Empty
                    || (survey.is_uncalculated && cell.value == DataRef::Float(0.0));
                if cell.formula.is_some() && has_no_value {
                    put(cell.pos, (Cell::UNKNOWN.text.to_owned(), Kind::Unknown))?;
                } else {
                    put(cell.pos, cell_of(&cell.value.into()))?;
                }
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

fn cell_of(value: &Data) -> (String, Kind) {
    if let Data::DateTime(moment) = value
        && moment.is_datetime()
        && moment.as_f64() >= 1.0
    {
        let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
        let [month, day, hour, minute, second] =
            [month, day, hour, minute, second].map(u8::cast_signed);
        match DateTime::new(year.cast_signed(), month, day, hour, minute, second, 0) {
            Ok(date) if date.time() == Time::MIN => return (date.date().to_string(), Kind::Date),
            Ok(date) => return (date.to_string(), Kind::Date),
            Err(_) => {}
        }
    }
    let text = value.to_string().replace(char::is_control, " ");
    let kind = match value {
        Data::Error(_) => Kind::Error,
        Data::DateTimeIso(_) => Kind::Date,
        _ => Cell::of(&text).kind,
    };
    (text.trim().to_owned(), kind)
}

/// Gives every cell of a merged area its value, in the rows that have anything else in them.
fn fill(cells: &mut Cells, area: Dimensions, room: &mut u64) -> Result<(), ReadError> {
    let Dimensions { start: (top, left), end: (bottom, right) } = area;
    let Some((text, kind)) = cells.get(&top).and_then(|row| row.get(&left)).cloned() else {
        return Ok(());
    };
    for (&number, row) in cells.range_mut(top..=bottom.max(top)) {
        let kind = if number > top && kind == Kind::Number { Kind::NumberFromAbove } else { kind };
        for column in left..=right.min(MOST_COLUMNS - 1) {
            spend(room, text.len() + PADDING)?;
            row.entry(column).or_insert_with(|| (text.clone(), kind));
        }
    }
    Ok(())
}

fn records(cells: &Cells, hidden: &[Range<u32>], room: &mut u64) -> Result<Vec<Record>, ReadError> {
    let mut records = Vec::new();
    for (number, row) in cells {
        let Some((&last, _)) = row.range(..MOST_COLUMNS).next_back() else { continue };
        spend(room, last as usize * PADDING)?;
        let cell = |column| row.get(&column).map(|(text, kind)| Cell { text, kind: *kind });
        let cells = (0..=last).map(|column| cell(column).unwrap_or_default());
        let mut record = Record::new(u64::from(*number) + 1, cells);
        let next_hidden = hidden.get(hidden.partition_point(|rows| rows.end <= *number));
        record.is_hidden = next_hidden.is_some_and(|rows| rows.contains(number));
        records.push(record);
    }
    Ok(records)
}

/// Gives `take` each element of one part of an archive, if the archive has that part.
fn each_element(
    archive: &mut Archive<'_>,
    part: &str,
    mut take: impl FnMut(&BytesStart<'_>) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let Ok(content) = archive.by_name(part) else { return Ok(()) };
    let (mut reader, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) | Event::Empty(element) => take(&element)?,
            Event::Eof => return Ok(()),
            _ => buffer.clear(),
        }
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}
