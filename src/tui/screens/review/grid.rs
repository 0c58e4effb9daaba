//! The part of a sheet that is in view, with what each of its columns is taken to hold.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::card::Role;
use crate::formats::read::question::{Location, Question, column_name};
use crate::formats::read::{self, Check, Kind, Meaning, Reading, Record, Table, Verdict};
use crate::series::printable;
use crate::text;
use crate::tui::keys::Action;
use crate::tui::scripts;
use crate::tui::theme::Theme;
use crate::tui::widgets::{TakeStrips, cells};

/// The rows above the cells: one for the columns' letters, and one for their meanings.
pub const HEAD: u16 = 2;
const NUMBERS: u16 = 5;
const NARROWEST: usize = 3;
const WIDEST: usize = 18;

#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub sheet: usize,
    /// An index into the sheet's records.
    pub record: usize,
    pub column: usize,
}

impl Cursor {
    pub fn at_first_games(reading: &Reading) -> Self {
        let table = reading.tables.iter().find(|table| table.has_games());
        table.map_or_else(Self::default, |table| Self {
            sheet: table.sheet,
            record: table.rows[0].record,
            column: table.header.span.start,
        })
    }

    pub fn at(reading: &Reading, location: &Location) -> Option<Self> {
        let sheet = reading.sheets.iter().position(|sheet| sheet.name == location.sheet)?;
        let record = reading.sheets[sheet]
            .records
            .binary_search_by_key(&location.line, |record| record.line);
        Some(Self { sheet, record: record.ok()?, column: location.column.unwrap_or(0) })
    }

    /// The cursor after an arrow or a page key. The result is always within the sheet.
    pub fn moved(self, reading: &Reading, action: Action) -> Self {
        let step = |index: usize, back, on, count: usize| {
            let moved =
                index.saturating_sub(usize::from(action == back)) + usize::from(action == on);
            moved.min(count.saturating_sub(1))
        };
        let sheet = step(self.sheet, Action::EarlierGame, Action::LaterGame, reading.sheets.len());
        let records = &reading.sheets[sheet].records;
        let width = records.iter().map(Record::width).max().unwrap_or(0);
        Self {
            sheet,
            record: if sheet == self.sheet {
                step(self.record, Action::Up, Action::Down, records.len())
            } else {
                0
            },
            column: step(self.column, Action::Left, Action::Right, width),
        }
    }

    pub fn cell(self, reading: &Reading) -> Option<(Location, String)> {
        let sheet = &reading.sheets[self.sheet];
        let record = sheet.records.get(self.record)?;
        let location =
            Location { sheet: sheet.name.clone(), line: record.line, column: Some(self.column) };
        Some((location, record.text(self.column).to_owned()))
    }

    /// The table that has this column at the cursor's row. Above every such table, it is the first
    /// one on the sheet.
    pub fn table_over(self, reading: &Reading, column: usize) -> Option<&Table> {
        let mut spanning = reading
            .tables
            .iter()
            .filter(|table| table.sheet == self.sheet && table.header.span.contains(&column));
        let has_begun = |table: &&Table| {
            table.headings_row.or(table.rows.first().map(|row| row.record)) <= Some(self.record)
        };
        spanning.clone().rfind(has_begun).or(spanning.next())
    }
}

pub struct Grid<'a> {
    reading: &'a Reading,
    cursor: Cursor,
    head: Rect,
    /// The index and the area of each record in view.
    rows: Vec<(usize, Rect)>,
    /// The columns in view, each with its left edge and its width.
    columns: Vec<(usize, u16, u16)>,
}

impl<'a> Grid<'a> {
    /// How many rows the whole sheet would take on the screen. A run of empty rows takes one.
    pub fn height(reading: &Reading, cursor: Cursor) -> u16 {
        let records = &reading.sheets[cursor.sheet].records;
        let gaps = records.windows(2).filter(|pair| pair[0].line + 1 < pair[1].line).count();
        cells(records.len() + gaps).saturating_add(HEAD)
    }

    pub fn new(reading: &'a Reading, cursor: Cursor, mut area: Rect) -> Self {
        let (head, records) = (area.take_top(HEAD), &reading.sheets[cursor.sheet].records);
        let from = |first: usize| {
            let mut rest = area;
            let placed = (first..records.len()).map(move |index| {
                rest.take_top(u16::from(
                    index > first && records[index - 1].line + 1 < records[index].line,
                ));
                (index, rest.take_top(1))
            });
            placed.take_while(|(_, row)| row.height > 0).collect::<Vec<_>>()
        };
        // The grid scrolls only as far as it must to show the row below the cursor.
        let wanted = (cursor.record + 1).min(records.len().saturating_sub(1));
        let first_tried = wanted.saturating_sub(area.height.into());
        let rows = (first_tried..=cursor.record)
            .map(from)
            .find(|rows| rows.iter().any(|&(index, _)| index == wanted))
            .unwrap_or_else(|| from(cursor.record));

        let mut grid = Self { reading, cursor, head, rows, columns: Vec::new() };
        let count = grid
            .rows
            .iter()
            .map(|&(index, _)| records[index].width())
            .max()
            .unwrap_or(0)
            .max(cursor.column + 1);
        let widths: Vec<u16> = (0..count).map(|column| grid.width_of(column)).collect();
        let room = usize::from(area.width.saturating_sub(NUMBERS));
        let fits_from = |&first: &usize| {
            widths[first..=cursor.column].iter().map(|&width| usize::from(width) + 1).sum::<usize>()
                <= room
        };
        let mut rest = area;
        rest.take_left(NUMBERS);
        for (column, &width) in widths
            .iter()
            .enumerate()
            .skip((0..cursor.column).find(fits_from).unwrap_or(cursor.column))
        {
            let strip = rest.take_left(width + 1);
            if strip.width > width {
                grid.columns.push((column, strip.x, width));
            }
        }
        grid
    }

    /// The record and the column that a click is on.
    pub fn cell_at(&self, position: Position) -> Option<(usize, usize)> {
        let &(column, ..) = self
            .columns
            .iter()
            .find(|&&(_, left, width)| (left..=left + width).contains(&position.x))?;
        let row =
            self.rows.iter().find(|(_, row)| row.contains(position)).map(|&(record, _)| record);
        Some((row.or(self.head.contains(position).then_some(self.cursor.record))?, column))
    }

    /// Draws the cursor's cell in `cursor_role`, and marks the cells that `questions` ask about.
    pub fn render(
        &self,
        questions: &[Question],
        cursor_role: Option<Role>,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let mut head = self.head;
        let (letters, meanings) = (head.take_top(1), head);
        let mut write = |words: &str,
                         style: Style,
                         (left, width): (u16, u16),
                         row: Rect,
                         align: fn(Line<'_>) -> Line<'_>| {
            let words = scripts::disguise(text::clip(&printable(words), width.into()).into());
            align(Line::styled(words, style))
                .render(Rect { x: left, width, ..row }.intersection(row), buffer);
        };
        for &(column, left, width) in &self.columns {
            write(&column_name(column), theme.style(Role::Muted), (left, width), letters, |line| {
                line.centered()
            });
            if let Some((label, role)) = self.meaning_over(column) {
                write(
                    &label,
                    theme.style(role).not_bold().reversed(),
                    (left, width),
                    meanings,
                    |line| line.centered(),
                );
            }
        }
        let sheet = &self.reading.sheets[self.cursor.sheet];
        for &(index, row) in &self.rows {
            let record = &sheet.records[index];
            write(
                &record.line.to_string(),
                theme.style(Role::Muted),
                (row.x, NUMBERS - 1),
                row,
                |line| line.right_aligned(),
            );
            for &(column, left, width) in &self.columns {
                let cell = record.cell(column);
                let is_asked = |question: &Question| {
                    question.location
                        == Location {
                            sheet: sheet.name.clone(),
                            line: record.line,
                            column: Some(column),
                        }
                };
                let style = match cursor_role
                    .filter(|_| (index, column) == (self.cursor.record, self.cursor.column))
                {
                    Some(role) => theme.style(role).reversed(),
                    None if questions.iter().any(is_asked) => theme.style(Role::Doubt),
                    None if cell.kind == Kind::Empty || is_more_of_label(record, column) => {
                        continue;
                    }
                    None => theme.style(self.role_of(index, column)),
                };
                // A title runs on over the empty cells beside it, as it does in a spreadsheet.
                let runs_on = is_label(record, column) && cell.kind != Kind::Empty;
                let width = if runs_on { width.max(cells(text::width(cell.text))) } else { width };
                let has_figures = |&(other, _): &(usize, Rect)| {
                    sheet.records[other].cell(column).kind == Kind::Number
                };
                if !runs_on && self.rows.iter().any(has_figures) {
                    write(cell.text, style, (left, width), row, |line| line.right_aligned());
                } else {
                    write(cell.text, style, (left, width), row, |line| line);
                }
            }
        }
    }

    fn width_of(&self, column: usize) -> u16 {
        let records = self
            .rows
            .iter()
            .map(|&(index, _)| &self.reading.sheets[self.cursor.sheet].records[index]);
        let texts = records
            .filter(|record| !is_label(record, column))
            .map(|record| text::width(record.text(column)));
        let label = self.meaning_over(column).map_or(0, |(label, _)| text::width(&label) + 2);
        cells(texts.max().unwrap_or(0).max(label).clamp(NARROWEST, WIDEST))
    }

    fn meaning_over(&self, column: usize) -> Option<(String, Role)> {
        let table = self.cursor.table_over(self.reading, column)?;
        let is_left_out =
            table.parts.iter().all(|part| matches!(part.verdict, Verdict::PassedOver(_)));
        let meaning =
            table.header.meaning_of(column).filter(|_| !is_left_out).unwrap_or(Meaning::Unused);
        let role = match meaning {
            Meaning::Unused => Role::Muted,
            _ if meaning.is_check() => Role::Accent,
            _ => Role::Meaning,
        };
        Some((meaning.label(), role))
    }

    fn role_of(&self, record: usize, column: usize) -> Role {
        let Some((table, row)) = self.reading.at(self.cursor.sheet, record, column) else {
            return Role::Muted;
        };
        let Some((row, part)) = row else { return Role::Strong };
        match table.header.meaning_of(column) {
            _ if row.role != read::Role::Games
                || matches!(part.verdict, Verdict::PassedOver(_)) =>
            {
                Role::Muted
            }
            None => Role::Muted,
            Some(meaning) if meaning.is_check() && row.check == Check::Agrees => Role::Accent,
            Some(_) => Role::Plain,
        }
    }
}

/// Whether the cell is a title or a label, which is alone in its row or is merged across cells.
fn is_label(record: &Record, column: usize) -> bool {
    let cell = record.cell(column);
    let is_merged = cell.kind == Kind::Text
        && (record.cell(column + 1) == cell || is_more_of_label(record, column));
    record.label_in(&(0..record.width())).is_some()
        || (is_merged && text::width(cell.text) > WIDEST / 2)
}

/// Whether the cell only repeats a long label that is merged across it.
fn is_more_of_label(record: &Record, column: usize) -> bool {
    let cell = record.cell(column);
    let is_long =
        text::width(cell.text) > WIDEST / 2 || record.label_in(&(0..record.width())).is_some();
    column > 0 && cell.kind == Kind::Text && is_long && record.cell(column - 1) == cell
}
