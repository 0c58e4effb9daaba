//! Plain data that says how a file's sheets are read, and the notes and refusals that come from it.

use std::ops::Range;
use std::rc::Rc;

use super::header::{Header, Unusable};
use crate::formats::read::question::{Answer, Area, Location, Question, Rows, column_name, quote};
use crate::formats::read::{Options, ReadError, Record, Sheet};
use crate::text::count;

/// A file with more tables than this has the rest of its notes left out.
const MOST_NOTES: usize = 1000;

pub struct Reading {
    pub sheets: Vec<Sheet>,
    pub tables: Vec<Table>,
    /// The headings of the file's largest table. Answers are remembered under these headings.
    pub headings: String,
}

pub struct Table {
    /// The index of the table's sheet.
    pub sheet: usize,
    pub header: Header,
    /// The index of the record that has the table's headings, if there are any.
    pub headings_row: Option<usize>,
    pub rows: Vec<TableRow>,
    pub parts: Vec<Part>,
}

pub struct TableRow {
    /// The row's index among the sheet's records.
    pub record: usize,
    pub role: Role,
    pub check: Check,
    /// The row's own date, or else the nearest date above it.
    pub(super) date: Option<Rc<str>>,
    /// The index of the record that has the bowler's name. A sheet may write a name once for
    /// several rows.
    pub(super) named_in: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Games,
    /// Totals, averages or handicaps of the rows above.
    Sums,
    Label,
}

/// Whether a row agrees with the sheet's own sums.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Check {
    NotChecked,
    Agrees,
    /// The figure in `column` should have been `expected`.
    Differs {
        column: usize,
        expected: f64,
    },
}

/// A run of a table's rows, between labels or empty rows. It is read or passed over as a whole.
pub struct Part {
    /// Indexes of the table's rows.
    pub rows: Range<usize>,
    pub label: Option<String>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Read,
    /// The part is skipped, for this reason.
    PassedOver(&'static str),
    /// The part may or may not be games, so a question asks about it.
    InDoubt,
}

impl Table {
    /// The rows of the parts that are read, each with its index in the table.
    pub(super) fn rows_read(&self) -> impl Iterator<Item = (usize, &TableRow)> + Clone {
        let parts = self.parts.iter().filter(|part| part.verdict == Verdict::Read);
        parts.flat_map(|part| part.rows.clone()).map(|index| (index, &self.rows[index]))
    }

    pub(super) fn part_of(&self, row: usize) -> &Part {
        &self.parts[self.parts.partition_point(|part| part.rows.end <= row)]
    }

    pub fn has_games(&self) -> bool {
        self.rows_read().any(|(_, row)| row.role == Role::Games)
    }
}

impl Reading {
    pub(super) fn headings_of(tables: &[Table]) -> String {
        let headed = tables.iter().rev().filter(|table| table.headings_row.is_some());
        let largest = headed.max_by_key(|table| (!table.header.is_guessed, table.rows.len()));
        largest.map(|table| table.header.texts().collect::<Vec<_>>().join(", ")).unwrap_or_default()
    }

    pub fn record(&self, table: &Table, row: &TableRow) -> &Record {
        &self.sheets[table.sheet].records[row.record]
    }

    pub(super) fn location(&self, table: &Table, record: usize) -> Location {
        let sheet = &self.sheets[table.sheet];
        Location { sheet: sheet.name.clone(), line: sheet.records[record].line, column: None }
    }

    /// The table that a cell is in, and its row and part unless it is among the headings.
    pub fn at(
        &self,
        sheet: usize,
        record: usize,
        column: usize,
    ) -> Option<(&Table, Option<(&TableRow, &Part)>)> {
        let mut tables = self
            .tables
            .iter()
            .filter(|table| table.sheet == sheet && table.header.span.contains(&column));
        tables.find_map(|table| match table.rows.binary_search_by_key(&record, |row| row.record) {
            Ok(index) => {
                let part = table.part_of(index);
                Some((table, Some((&table.rows[index], part))))
            }
            Err(_) => (table.headings_row == Some(record)).then_some((table, None)),
        })
    }

    /// How an answer refers to this part: by a label or a sheet's name that no other part has, or
    /// else by its area.
    pub fn rows_of(&self, table: &Table, part: &Part) -> Rows {
        let names = |table: &Table, part: &Part| {
            [part.label.clone(), self.sheets[table.sheet].name.as_deref().map(str::to_owned)]
        };
        let is_unique = |name: &String| {
            let namesakes = self.parts().filter(|(table, part)| {
                names(table, part).iter().flatten().any(|other| other == name)
            });
            name.parse::<Area>().is_err() && namesakes.count() == 1
        };
        let unique_name = names(table, part).into_iter().flatten().find(is_unique);
        unique_name.map_or_else(|| Rows::In(self.area(table, &part.rows)), Rows::Under)
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = (&Table, &Part)> {
        self.tables.iter().flat_map(|table| table.parts.iter().map(move |part| (table, part)))
    }

    /// The area that some rows cover. `rows` are indexes of the table's rows, and must not be
    /// empty.
    pub fn area(&self, table: &Table, rows: &Range<usize>) -> Area {
        let [first, last] =
            [rows.start, rows.end - 1].map(|index| self.location(table, table.rows[index].record));
        let span = &table.header.span;
        Area {
            lines: first.line..=last.line,
            columns: Some(span.start..=span.end - 1),
            ..first.area()
        }
    }

    /// How many rows agree with the sheet's own sums, and how many were checked.
    pub fn checks(&self) -> (usize, usize) {
        let checks = self.tables.iter().flat_map(Table::rows_read).map(|(_, row)| row.check);
        let checked = checks.filter(|&check| check != Check::NotChecked);
        (checked.clone().filter(|&check| check == Check::Agrees).count(), checked.count())
    }

    /// Each part that is passed over, such as `rows 5-6, under "High game", which are …`.
    pub fn passed_over(&self) -> impl Iterator<Item = String> {
        self.parts().filter_map(|(table, part)| {
            let Verdict::PassedOver(why) = part.verdict else { return None };
            let (sheet, area) = (&self.sheets[table.sheet], self.area(table, &part.rows));
            let mut which = match (area.lines.start(), area.lines.end()) {
                (first, last) if first == last => format!("row {first}"),
                (first, last) => format!("rows {first}-{last}"),
            };
            let span = &table.header.span;
            if !self.record(table, &table.rows[part.rows.end - 1]).is_empty_in(&(0..span.start)) {
                which += &format!(
                    " of columns {}-{}",
                    column_name(span.start),
                    column_name(span.end - 1)
                );
            }
            if let Some(name) = &sheet.name {
                let hidden = if sheet.is_hidden { "hidden " } else { "" };
                which += &format!(" in {hidden}sheet {}", quote(name));
            }
            let label = part.label.as_ref().map(|label| format!(", under {}", quote(label)));
            Some(format!("{which}{}: {why}", label.unwrap_or_default()))
        })
    }

    pub(super) fn notes(&self, options: &Options) -> Vec<String> {
        let (mut notes, mut said) = (Vec::new(), Vec::new());
        for table in self.tables.iter().filter(|table| table.has_games()).take(MOST_NOTES) {
            let sheet = self.sheets[table.sheet].name.as_ref();
            let prefix = sheet.map(|name| format!("sheet {}: ", quote(name))).unwrap_or_default();
            for note in table.header.notes(options.name.is_some()) {
                if !said.contains(&note) {
                    notes.push(format!("{prefix}{note}"));
                    said.push(note);
                }
            }
        }
        if let (agreeing @ 1.., _) = self.checks() {
            notes.push(format!("checked {} against the sheet's own sums", count(agreeing, "row")));
        }
        notes.extend(self.passed_over().take(MOST_NOTES).map(|rows| format!("passed over {rows}")));
        let tableless = (0..self.sheets.len())
            .filter(|&index| self.tables.iter().all(|table| table.sheet != index));
        let names = tableless.filter_map(|index| self.sheets[index].name.as_deref());
        notes.extend(names.map(|name| format!("found no games in sheet {}", quote(name))));
        notes
    }

    /// The refusal that replaces every other question, if `--column` names a missing heading or the
    /// file has nothing to read.
    pub(super) fn refusal(&self, options: &Options, questions: &[Question]) -> Option<Question> {
        let headed = || self.tables.iter().filter_map(|table| Some((table, table.headings_row?)));
        let first = headed().next();
        let location = first.map(|(table, row)| self.location(table, row)).unwrap_or_default();
        let listed = || first.map(|(table, _)| table.header.listed()).unwrap_or_default();
        for choice in options.columns().into_iter().filter(|choice| choice.lettered().is_none()) {
            if let Some(heading) = &choice.column
                && !self.tables.iter().any(|table| table.header.column_headed(heading).is_some())
                && !options
                    .remembered
                    .values()
                    .flatten()
                    .any(|answer| *answer == Answer::Column(choice.clone()))
            {
                let cause = format!(
                    "--column names the heading {}, but the headings are {}.",
                    quote(heading),
                    listed()
                );
                return Some(Question::new(location, cause));
            }
        }
        if !questions.is_empty() || self.tables.iter().any(Table::has_games) {
            return None;
        }
        let fault = headed().find_map(|(table, row)| {
            Some((table.header.fault.as_ref()?, self.location(table, row)))
        });
        Some(match (fault, first) {
            (Some((Unusable::Totals, location)), _) => {
                let of_totals =
                    self.tables.iter().filter(|table| table.header.fault == Some(Unusable::Totals));
                let sheets: Vec<String> = of_totals
                    .filter_map(|table| self.sheets[table.sheet].name.as_deref().map(quote))
                    .collect();
                let which = if sheets.is_empty() {
                    location.to_string()
                } else {
                    format!("sheet {}", sheets.join(", "))
                };
                Question::new(
                    0,
                    format!(
                        "{which}: this holds totals over several games, and not the games themselves. Give the sheets that it was added up from."
                    ),
                )
            }
            (Some((Unusable::DrawnCard, location)), _) => {
                Question::new(location, ReadError::DrawnCard)
            }
            (Some((Unusable::Faulty(why), location)), _) => Question::new(location, why),
            (None, Some((table, _))) if table.header.is_guessed => {
                Question::new(location, table.header.advice())
            }
            (None, _) => match self.passed_over().next() {
                Some(rows) => Question::new(
                    0,
                    format!("No game was found. Passed over {rows}. --keep reads such rows."),
                ),
                None => ReadError::Empty.into(),
            },
        })
    }

    /// The only sheet that may hold games, if nothing in the workbook is under known headings.
    pub fn only_list(&self) -> Option<&Sheet> {
        let is_unknown = |table: &Table| {
            table.header.is_guessed && table.header.fault.is_none() && !table.has_games()
        };
        let visible = self.sheets.iter().filter(|sheet| !sheet.is_hidden);
        let fullest = visible.max_by_key(|sheet| sheet.records.len())?;
        let is_on_it = |table: &Table| self.sheets[table.sheet].name == fullest.name;
        self.tables.iter().all(|table| is_unknown(table) && is_on_it(table)).then_some(fullest)
    }
}
