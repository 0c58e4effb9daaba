//! What calamine does not tell of an .ods: which cells are merged, and how far its sheets reach.
//! It fills in the whole rectangle around a sheet's cells, so one stray cell can ask for gigabytes.

use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::unreadable;
use crate::formats::read::ReadError;
use crate::formats::read::error::quote;
use crate::formats::read::record::column_name;

/// In the rectangles of all its sheets.
const MOST_CELLS: u64 = 3_000_000;

/// The merged areas, by the place of their sheet. There are none for another kind of workbook.
pub fn survey(bytes: &[u8]) -> Result<HashMap<usize, Vec<Dimensions>>, ReadError> {
    let Ok(mut archive) = zip::ZipArchive::new(Cursor::new(bytes)) else {
        return Ok(HashMap::new());
    };
    let Ok(content) = archive.by_name("content.xml") else { return Ok(HashMap::new()) };
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut survey, mut buffer) = (Survey::default(), Vec::new());
    loop {
        match reader.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(element) => survey.take(&element)?,
            Event::Eof => return Ok(survey.merged),
            _ => buffer.clear(),
        }
    }
}

#[derive(Default)]
struct Survey {
    merged: HashMap<usize, Vec<Dimensions>>,
    sheets_begun: usize,
    cells_in_earlier_sheets: u64,
    sheet: Extent,
}

#[derive(Default)]
struct Extent {
    name: String,
    /// The rows of the element that is being read, from 0.
    rows: std::ops::Range<u32>,
    next_column: u32,
    /// Of the rectangle around the cells so far.
    height: u32,
    width: u32,
}

impl Survey {
    fn take(&mut self, element: &BytesStart<'_>) -> Result<(), ReadError> {
        match element.name().as_ref() {
            "table:table" => {
                self.cells_in_earlier_sheets += self.sheet.cells();
                self.sheets_begun += 1;
                self.sheet = Extent {
                    name: attribute(element, "table:name").unwrap_or_default(),
                    ..Extent::default()
                };
            }
            "table:table-row" => {
                let first = self.sheet.rows.end;
                self.sheet.rows =
                    first..first.saturating_add(count(element, "table:number-rows-repeated"));
                self.sheet.next_column = 0;
            }
            "table:table-cell" | "table:covered-table-cell" => self.take_cell(element)?,
            _ => {}
        }
        Ok(())
    }

    fn take_cell(&mut self, cell: &BytesStart<'_>) -> Result<(), ReadError> {
        let sheet = &mut self.sheet;
        let (row, column) = (sheet.rows.start, sheet.next_column);
        sheet.next_column = column.saturating_add(count(cell, "table:number-columns-repeated"));
        if ["office:value-type", "office:value", "table:formula"]
            .iter()
            .all(|name| attribute(cell, name).is_none())
        {
            return Ok(());
        }
        (sheet.height, sheet.width) = (sheet.rows.end, sheet.width.max(sheet.next_column));
        if self.cells_in_earlier_sheets + sheet.cells() > MOST_CELLS {
            return Err(ReadError::Workbook(format!(
                "sheet {} reaches as far as cell {}{}, which is too far. Delete that cell if it is a stray",
                quote(&sheet.name),
                column_name(sheet.next_column.saturating_sub(1) as usize),
                sheet.height
            )));
        }
        let rows = count(cell, "table:number-rows-spanned");
        if rows > 1 {
            let area =
                Dimensions { start: (row, column), end: (row.saturating_add(rows - 1), column) };
            self.merged.entry(self.sheets_begun.saturating_sub(1)).or_default().push(area);
        }
        Ok(())
    }
}

impl Extent {
    fn cells(&self) -> u64 {
        u64::from(self.height) * u64::from(self.width)
    }
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    Some(element.try_get_attribute(name).ok()??.value.into_owned())
}

fn count(element: &BytesStart<'_>, name: &str) -> u32 {
    attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX))
}
