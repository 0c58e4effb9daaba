//! Finds the tables of a sheet. A table runs down from its headings until other headings take its
//! columns. Figures under no known headings make a table too, so that none is silently lost.

use std::ops::Range;

use super::blocks;
use super::header::{Header, Surroundings};
use super::reading::{Check, Role, Table, TableRow};
use crate::formats::read::Options;
use crate::formats::read::grid::{ALL_COLUMNS, Cell, Record, Sheet};
use crate::formats::read::meaning::{ColumnChoice, Meaning};
use crate::formats::read::sheet::header::guess;
use crate::formats::read::vocabulary::mentions;
use crate::formats::read::written_score::is_likely_score;

/// How many rows below a row help to tell whether it is headings.
const LOOK_AHEAD: usize = 3;

struct Finder<'a> {
    sheet: usize,
    records: &'a [Record],
    choices: &'a [ColumnChoice],
    tables: Vec<Table>,
    /// Indexes of the tables that the next row may belong to.
    open: Vec<usize>,
}

pub(super) fn tables(sheets: &[Sheet], options: &Options) -> Vec<Table> {
    // A column that is chosen by its letter is no help in finding the row of headings, so only
    // choices by heading are used.
    let choices = options.columns();
    let by_heading: Vec<_> =
        choices.iter().filter(|choice| choice.lettered().is_none()).cloned().collect();
    let mut tables = Vec::new();
    for (sheet, Sheet { records, .. }) in sheets.iter().enumerate() {
        let mut finder =
            Finder { sheet, records, choices: &by_heading, tables: Vec::new(), open: Vec::new() };
        for index in 0..records.len() {
            finder.take(index);
        }
        for mut table in finder.tables {
            let [first, last] =
                [table.rows.first(), table.rows.last()].map(|row| row.map(|row| row.record));
            let rows = first.zip(last).map_or(&[][..], |(first, last)| &records[first..=last]);
            guess::again(&mut table.header, rows, &choices, options.name.is_some());
            tables.push(table);
        }
    }
    tables
}

/// Whether there is an empty row above this one, in these columns.
pub(super) fn follows_gap(records: &[Record], index: usize, columns: &Range<usize>) -> bool {
    let above = index.checked_sub(1).map(|above| &records[above]);
    above.is_some_and(|above| above.line + 1 < records[index].line || above.is_empty_in(columns))
}

impl Finder<'_> {
    fn take(&mut self, index: usize) {
        let (records, record) = (self.records, &self.records[index]);
        let is_its_row = |header: &Header| {
            !follows_gap(records, index, &header.span) && header.has_scores_in(record)
        };
        for free in self.columns_outside(is_its_row) {
            if !record.is_empty_in(&free) {
                self.look_for_headings(index, &free);
            }
        }
        let tables = &self.tables;
        self.open.retain(|&table| {
            let header = &tables[table].header;
            !header.is_guessed
                || header.fault.is_some()
                || !follows_gap(records, index, &header.span)
        });
        for free in self.columns_outside(|_| true) {
            self.take_strays(index, &free);
        }
        for &table in &self.open {
            let Table { header, headings_row, rows, .. } = &mut self.tables[table];
            if *headings_row < Some(index)
                && !record.is_empty_in(&header.span)
                && !header.is_repeated_in(record)
            {
                rows.push(TableRow {
                    record: index,
                    role: Role::Games,
                    check: Check::NotChecked,
                    date: None,
                    named_in: index,
                });
            }
        }
    }

    /// The runs of columns between those open tables whose headers pass the test.
    fn columns_outside(&self, test: impl Fn(&Header) -> bool) -> Vec<Range<usize>> {
        let headers = self.open.iter().map(|&table| &self.tables[table].header);
        let mut taken: Vec<_> =
            headers.filter(|header| test(header)).map(|header| header.span.clone()).collect();
        taken.sort_by_key(|span| span.start);
        let starts = [0].into_iter().chain(taken.iter().map(|span| span.end));
        let ends = taken.iter().map(|span| span.start).chain([ALL_COLUMNS.end]);
        starts.zip(ends).map(|(start, end)| start..end).filter(|free| !free.is_empty()).collect()
    }

    fn look_for_headings(&mut self, index: usize, free: &Range<usize>) {
        let record = &self.records[index];
        let below = &self.records[index + 1..self.records.len().min(index + 1 + LOOK_AHEAD)];
        let is_page_break = |&table: &usize| {
            let Table { header, headings_row, .. } = &self.tables[table];
            let goes_on = index > 0
                && self.records[index - 1].has_figures_in(&header.span)
                && !follows_gap(self.records, index, &header.span);
            *headings_row == Some(index) || (goes_on && header.is_repeated_in(record))
        };
        if self.open.iter().any(is_page_break) {
            return;
        }
        let blocks = blocks::of(record, free, below);
        let mut first: Option<Header> = None;
        for span in &blocks {
            let had_names =
                self.tables.last().is_some_and(|table| table.header.has(Meaning::Bowler));
            let surroundings = Surroundings {
                choices: self.choices,
                expects_names: had_names || blocks.len() > 1,
                shared: first.as_ref().map(Header::columns_to_share).unwrap_or_default(),
            };
            let header = guess::from_row(record, span.clone(), below, &surroundings);
            if !self.is_sound(&header, record, below) {
                continue;
            }
            let (header, headings_row) = match both_rows(&header, record, below) {
                Some(both) => {
                    (guess::from_row(&both, span.clone(), &below[1..], &surroundings), index + 1)
                }
                None => (header, index),
            };
            first.get_or_insert_with(|| header.clone());
            self.begin(header, Some(headings_row));
        }
    }

    /// Whether the row really is headings. A word such as "Scores" or "Total" is as often a title
    /// or a label.
    fn is_sound(&self, header: &Header, record: &Record, below: &[Record]) -> bool {
        let span = &header.span;
        let is_lone = record.label_in(span).is_some() && !self.open.is_empty();
        let is_title = header.is_bare()
            && !header.has_names()
            && below
                .first()
                .is_some_and(|next| next.filled(span).count() > 1 && !next.has_figures_in(span));
        let fits = Record::first_of_table(below, span).is_none_or(|first| header.fits(first));
        header.is_headings() && (header.is_certain() || (fits && !is_lone && !is_title))
    }

    /// Deals with figures that are outside every table. They widen the table that they touch, or
    /// else start a new table.
    fn take_strays(&mut self, index: usize, free: &Range<usize>) {
        let record = &self.records[index];
        if !record.has_figures_in(free) {
            return;
        }
        let filled: Vec<usize> = record.filled(free).map(|(column, _)| column).collect();
        let mut span = filled[0]..filled[filled.len() - 1] + 1;
        if let Some(&table) =
            self.open.iter().find(|&&table| self.tables[table].header.span.end == span.start)
        {
            self.tables[table].header.span.end = span.end;
            return;
        }
        let is_headings = |&above: &usize| {
            let row = &self.records[above];
            row.filled(free).count() > 1
                && row.label_in(free).is_none()
                && !row.filled(free).any(|(_, cell)| is_likely_score(cell.text))
        };
        let headings_row = index.checked_sub(1).filter(is_headings);
        let blank = Record::default();
        let headings = headings_row.map_or(&blank, |above| &self.records[above]);
        for (column, _) in headings.filled(free) {
            span = span.start.min(column)..span.end.max(column + 1);
        }
        self.begin(guess::unknown(headings, span), headings_row);
    }

    fn begin(&mut self, header: Header, headings_row: Option<usize>) {
        self.open.retain(|&table| {
            let other = &self.tables[table].header.span;
            other.end <= header.span.start || header.span.end <= other.start
        });
        self.open.push(self.tables.len());
        self.tables.push(Table {
            sheet: self.sheet,
            header,
            headings_row,
            rows: Vec::new(),
            parts: Vec::new(),
        });
    }
}

/// Joins two rows of headings into one, as when each "Game 1" has "Scratch" and "Hdcp" under it.
fn both_rows(header: &Header, upper: &Record, below: &[Record]) -> Option<Record> {
    let lower = below.first().filter(|lower| !lower.has_figures_in(&header.span))?;
    let says_score =
        |column| ["scratch", "score", "pins"].iter().any(|word| mentions(lower.text(column), word));
    let mut over = "";
    let joined = (0..header.span.end).map(|column| {
        over = Some(upper.text(column)).filter(|text| !text.is_empty()).unwrap_or(over);
        match lower.text(column) {
            "" => upper.text(column).to_owned(),
            under if under == over => under.to_owned(),
            under => format!("{over} {under}"),
        }
    });
    let joined: Vec<String> = joined.collect();
    (header.game_columns().count() > 1
        && header.game_columns().any(says_score)
        && lower.label_in(&header.span).is_none())
    .then(|| Record::new(lower.line, joined.iter().map(|text| Cell::of(text))))
}
