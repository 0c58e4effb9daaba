//! The merged cells and the hidden rows of an .ods, and how far its sheets reach.

use calamine::Dimensions;
use quick_xml::events::BytesStart;

use super::{Archive, MOST_CELLS, Survey, attribute, each_element};
use crate::formats::read::ReadError;
use crate::formats::read::question::{column_name, quote};

pub(super) fn survey(archive: &mut Archive<'_>) -> Result<Survey, ReadError> {
    let mut surveyor = Surveyor::default();
    each_element(archive, "content.xml", |element| surveyor.take(element))?;
    Ok(surveyor.survey)
}

#[derive(Default)]
struct Surveyor {
    survey: Survey,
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
    /// The height and the width are those of the rectangle around the cells read so far.
    height: u32,
    width: u32,
}

impl Surveyor {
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
                if attribute(element, "table:visibility").is_some_and(|how| how != "visible") {
                    let hidden = self.survey.hidden_rows.entry(self.sheets_begun.saturating_sub(1));
                    hidden.or_default().push(self.sheet.rows.clone());
                }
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
        let [rows, columns] = ["table:number-rows-spanned", "table:number-columns-spanned"]
            .map(|name| count(cell, name).saturating_sub(1));
        if rows > 0 || columns > 0 {
            let end = (row.saturating_add(rows), column.saturating_add(columns));
            let merged = self.survey.merged.entry(self.sheets_begun.saturating_sub(1));
            merged.or_default().push(Dimensions { start: (row, column), end });
        }
        Ok(())
    }
}

impl Extent {
    fn cells(&self) -> u64 {
        u64::from(self.height) * u64::from(self.width)
    }
}

fn count(element: &BytesStart<'_>, name: &str) -> u32 {
    attribute(element, name).map_or(1, |count| count.parse().unwrap_or(u32::MAX))
}
