//! Finding the tables of a sheet. A table has headings, and ends where its rows stop being games.

use std::collections::{HashSet, VecDeque};
use std::mem;

use super::blocks::{self, Block};
use super::header::{Header, Unusable};
use crate::formats::read::ReadError;
use crate::formats::read::date_text::Readings;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::notebook::Jotting;
use crate::formats::read::options::Options;
use crate::formats::read::record::{Cell, Record, Records, figure};
use crate::formats::read::vocabulary::mentions;
use crate::formats::read::written_score::{is_likely_score, is_word};
use crate::series::fold;

/// Limits that keep memory bounded however long a file is.
const MOST_LABELS: usize = 50;
const MOST_BOWLERS_KNOWN: usize = 1000;

/// A row of a sheet, with the part that it plays.
pub enum Piece {
    Headings(Box<Headings>),
    /// A row of the table whose headings came last.
    Row(Record),
    /// The same, but it is a label that the table has gone on past.
    Label(Record),
    /// It is in no table.
    Other(Record),
}

pub struct Headings {
    pub record: Record,
    pub header: Result<Header, Unusable>,
    /// The labels just above it.
    pub titles: Vec<Record>,
}

pub struct Finder {
    source: Records,
    /// Rows that come before the rest of `source`.
    ahead: VecDeque<Record>,
    options: Options,
    /// The latest table whose headings can be used.
    table: Option<OpenTable>,
    /// Rows without scores, whose part is not known until a row with some follows.
    labels: Vec<Record>,
    ready: VecDeque<Piece>,
}

struct OpenTable {
    header: Header,
    score_places: Vec<usize>,
    bowlers: HashSet<String>,
    /// Its rows have stopped being games, though a later night's may follow.
    has_stopped: bool,
}

impl Finder {
    /// `titles` are any rows that came before the source's.
    pub fn new(source: Records, titles: Vec<Record>, options: &Options) -> Self {
        Self {
            source,
            ahead: VecDeque::new(),
            options: options.clone(),
            table: None,
            labels: titles,
            ready: VecDeque::new(),
        }
    }

    fn next_record(&mut self) -> Result<Option<Record>, ReadError> {
        self.ahead.pop_front().map_or_else(|| self.source.next().transpose(), |next| Ok(Some(next)))
    }

    fn first_row(&mut self) -> Result<Record, ReadError> {
        const LOOK_AHEAD: usize = 3;
        while self.ahead.len() < LOOK_AHEAD
            && let Some(record) = self.source.next()
        {
            self.ahead.push_back(record?);
        }
        Ok(Record::first_of_table(self.ahead.iter().take(LOOK_AHEAD)))
    }

    fn take(&mut self, record: Record) -> Result<(), ReadError> {
        let is_set_apart = record.follows_gap || !self.labels.is_empty();
        let Some(table) = self.table.as_ref().filter(|table| !table.has_stopped) else {
            return self.take_outside(record);
        };
        if !is_set_apart && table.header.is_repeated_in(&record) {
            return Ok(());
        }
        let has_scores = table.has_scores(&record);
        if has_scores && !is_set_apart {
            self.push_row(record);
            return Ok(());
        }
        // A team may be called the Prize Fighters.
        let is_of_a_team = table.is_full(&record) && table.has_team_and_bowler(&record);
        if self.take_as_headings(&record)? {
            return Ok(());
        }
        if is_aside(&record) && !is_of_a_team {
            self.stop(record);
        } else if !has_scores && is_set_apart && self.labels.len() < MOST_LABELS {
            self.labels.push(record);
        } else if self.table.as_ref().is_some_and(|table| table.goes_on(&self.labels, &record)) {
            self.push_row(record);
        } else {
            self.stop(record);
        }
        Ok(())
    }

    fn take_outside(&mut self, record: Record) -> Result<(), ReadError> {
        if self.take_as_headings(&record)? {
            return Ok(());
        }
        match &mut self.table {
            Some(table) if table.starts_again(&self.labels, &record) => {
                table.has_stopped = false;
                self.push_row(record);
            }
            _ => self.stop(record),
        }
        Ok(())
    }

    /// The table ends, or has ended, above this row.
    fn stop(&mut self, record: Record) {
        if let Some(table) = &mut self.table {
            table.has_stopped = true;
        }
        let has_figures = record.has_figures();
        self.labels.push(record);
        if has_figures || self.labels.len() > MOST_LABELS {
            self.ready.extend(self.labels.drain(..).map(Piece::Other));
        }
    }

    fn push_row(&mut self, record: Record) {
        let Some(table) = &mut self.table else { return };
        for label in self.labels.drain(..) {
            let is_label = label.filled().count() == 1
                && !table.is_known_bowler(&label)
                && date_in(&label).is_none();
            self.ready.push_back(if is_label { Piece::Label(label) } else { Piece::Row(label) });
        }
        if table.bowlers.len() < MOST_BOWLERS_KNOWN {
            table.bowlers.extend(table.bowler_in(&record));
        }
        self.ready.push_back(Piece::Row(record));
    }

    /// Says whether the row is headings, which then start a table or several.
    fn take_as_headings(&mut self, record: &Record) -> Result<bool, ReadError> {
        let first_row = self.first_row()?;
        let blocks =
            if record.columns.is_none() { blocks::of(record, &first_row) } else { Vec::new() };
        if let [first, _, ..] = &blocks[..] {
            let cut = |record: &Record| record.cut(first.columns.clone(), &first.shared);
            if self.header_of(&cut(record), &cut(&first_row)).is_some() {
                self.unstack(record, &blocks)?;
                return Ok(true);
            }
        }
        let Some(header) = self.header_of(record, &first_row) else { return Ok(false) };
        self.table = header.clone().ok().map(OpenTable::new);
        if let Some(table) = &self.table {
            self.ahead.pop_front_if(|next| table.is_second_row_of_headings(next));
        }
        let titles = mem::take(&mut self.labels);
        self.ready.push_back(Piece::Headings(Box::new(Headings {
            record: record.clone(),
            header,
            titles,
        })));
        Ok(true)
    }

    fn header_of(&self, record: &Record, first_row: &Record) -> Option<Result<Header, Unusable>> {
        let mut header = match Header::read(record, first_row, &self.options).transpose()? {
            Ok(header) => header,
            Err(unusable) => return Some(Err(unusable)),
        };
        // Below a table, a lone "Total" is a label.
        let is_lone = record.filled().count() == 1 && self.table.is_some();
        let is_title = header.is_bare()
            && !header.has_names()
            && self
                .ahead
                .front()
                .is_some_and(|next| next.filled().count() > 1 && !next.has_figures());
        let has_plausible_first_row = first_row.is_empty() || header.fits(first_row);
        if !header.is_certain() && (is_lone || is_title || !has_plausible_first_row) {
            return None;
        }
        let had_names = self.table.as_ref().is_some_and(|table| table.header.has_names());
        let is_block = record.columns.is_some();
        if had_names
            || (!self.options.has_name
                && (is_block || header.has_blank_heading_over_names(first_row)))
        {
            header.look_for_names(first_row);
        }
        Some(Ok(header))
    }

    /// Puts tables that stand side by side one below another, to be found in their turn.
    fn unstack(&mut self, headings: &Record, blocks: &[Block]) -> Result<(), ReadError> {
        let titles = mem::take(&mut self.labels);
        let rows = self.rows_up_to_next_table()?;
        let mut stacked = Vec::new();
        for block in blocks {
            let mut follows_gap = true;
            for record in titles.iter().chain([headings]).chain(&rows) {
                let own = record.cut(block.columns.clone(), &[]);
                let is_title = record.line < headings.line;
                let is_label = record.filled().count() == 1 && (is_title || record.follows_gap);
                follows_gap |= record.follows_gap;
                // A label over the first block is for those beside it too.
                let is_for_all = is_label && !is_aside(record);
                if own.is_empty() && !is_for_all {
                    follows_gap = true;
                    continue;
                }
                let cut = if own.is_empty() {
                    Record { cells: vec![Cell::of(&record.words())], ..own }
                } else if is_title {
                    own
                } else {
                    record.cut(block.columns.clone(), &block.shared)
                };
                stacked.push(Record { follows_gap: mem::take(&mut follows_gap), ..cut });
            }
        }
        self.ahead = stacked.into_iter().chain(mem::take(&mut self.ahead)).collect();
        Ok(())
    }

    /// The labels above the next headings are left with them.
    fn rows_up_to_next_table(&mut self) -> Result<Vec<Record>, ReadError> {
        let mut rows: Vec<Record> = Vec::new();
        while let Some(record) = self.next_record()? {
            let is_set_apart =
                record.follows_gap || rows.last().is_some_and(|above| !above.has_figures());
            let first_row = self.first_row()?;
            let is_end = (is_set_apart || !record.has_figures())
                && self.header_of(&record, &first_row).is_some()
                && record.filled().count() > 1;
            let is_end = is_end || (record.follows_gap && is_aside(&record));
            if is_end {
                self.ahead.push_front(record);
                while let Some(label) = rows.pop_if(|above| {
                    above.filled().count() < 3 && !above.has_figures() && above.follows_gap
                }) {
                    self.ahead.push_front(label);
                }
                break;
            }
            rows.push(record);
        }
        Ok(rows)
    }

    fn finish(&mut self) {
        let table = self.table.as_ref().filter(|table| !table.has_stopped);
        for label in self.labels.drain(..) {
            let is_row = table.is_some_and(|table| table.words_among_scores(&label) == 0);
            self.ready.push_back(if is_row { Piece::Row(label) } else { Piece::Other(label) });
        }
    }
}

impl Iterator for Finder {
    type Item = Result<Piece, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let taken = match self.next_record() {
                Ok(Some(record)) => self.take(record),
                Ok(None) => {
                    self.finish();
                    break;
                }
                Err(error) => Err(error),
            };
            if let Err(error) = taken {
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

impl OpenTable {
    fn new(header: Header) -> Self {
        let score_places =
            header.score_columns().into_iter().filter_map(|column| header.place(column)).collect();
        Self { header, score_places, bowlers: HashSet::new(), has_stopped: false }
    }

    fn score_cells<'a>(&self, record: &'a Record) -> impl Iterator<Item = &'a str> {
        self.score_places.iter().map(|&place| record.cell(place))
    }

    /// Whether most of what it has under the games' headings are scores, sound or not.
    fn has_scores(&self, record: &Record) -> bool {
        self.score_cells(record).filter(|cell| !cell.is_empty()).count()
            > 2 * self.words_among_scores(record)
    }

    fn words_among_scores(&self, record: &Record) -> usize {
        self.score_cells(record).filter(|cell| is_word(cell)).count()
    }

    /// As in "Scratch" and "Hdcp" under each "Game 1", where the first of them must be the score.
    fn is_second_row_of_headings(&self, record: &Record) -> bool {
        let says_score =
            |cell: &str| ["scratch", "score", "pins"].iter().any(|meaning| mentions(cell, meaning));
        !record.has_figures() && !self.header.is_bare() && self.score_cells(record).all(says_score)
    }

    fn bowler_in(&self, record: &Record) -> Option<String> {
        Some(fold(record.cell(self.header.place(Meaning::Bowler)?))).filter(|name| !name.is_empty())
    }

    fn is_known_bowler(&self, record: &Record) -> bool {
        self.bowler_in(record).is_some_and(|name| self.bowlers.contains(&name))
    }

    fn has_team_and_bowler(&self, record: &Record) -> bool {
        [Meaning::Team, Meaning::Bowler].into_iter().all(|column| {
            self.header.place(column).is_some_and(|place| !record.cell(place).is_empty())
        })
    }

    fn has_own_date(&self, record: &Record) -> bool {
        self.header
            .place(Meaning::Date)
            .is_some_and(|place| record.cell(place).contains(char::is_numeric))
    }

    /// Whether the row has as much as a row of games has, which a prize or a difference has not.
    fn is_full(&self, record: &Record) -> bool {
        let least = self.score_places.len().min(2);
        if self.header.is_of_scores() {
            self.score_cells(record).filter(|cell| is_likely_score(cell)).count() >= least
        } else {
            self.score_cells(record).filter(|cell| !cell.is_empty()).count() * 3
                >= self.score_places.len()
        }
    }

    /// Whether it starts afresh with a bowler from above, and with figures that are signed or small.
    fn has_differences(&self, record: &Record) -> bool {
        let figures: Vec<f64> =
            self.score_cells(record).filter_map(figure).filter(|&figure| figure != 0.0).collect();
        let are_small = figures.iter().all(|figure| figure.abs() < 100.0);
        let are_unlikely = figures.iter().any(|&figure| figure < 0.0)
            || !self.score_cells(record).any(is_likely_score);
        record.follows_gap
            && self.header.is_of_scores()
            && figures.len() > 1
            && self.is_known_bowler(record)
            && are_small
            && are_unlikely
    }

    /// Whether this row, below these labels, is more of the table: another team's, or another night's.
    fn goes_on(&self, labels: &[Record], record: &Record) -> bool {
        if labels.iter().any(|label| self.words_among_scores(label) > 1)
            || self.has_differences(record)
        {
            return false;
        }
        let is_of_absent_bowler = |label: &Record| {
            self.is_known_bowler(label) || label.has_figures() || self.has_own_date(label)
        };
        labels.iter().all(is_of_absent_bowler)
            || labels.iter().any(names_a_night)
            || self.has_own_date(record)
            || (self.is_full(record) && !self.is_known_bowler(record))
    }

    fn starts_again(&self, labels: &[Record], record: &Record) -> bool {
        let is_new_night = match labels.last() {
            Some(label) => names_a_night(label) && !is_aside(label),
            None => record.follows_gap && self.has_own_date(record),
        };
        is_new_night && self.is_full(record) && !is_aside(record)
    }
}

/// Whether it starts with a label such as "High game" or "Differences".
pub fn is_aside(record: &Record) -> bool {
    record.filled().next().is_some_and(|label| mentions(label, "aside"))
}

pub fn names_a_night(label: &Record) -> bool {
    date_in(label).is_some() || mentions(&label.words(), "night")
}

pub fn date_in(title: &Record) -> Option<String> {
    let date = |text: &str| {
        Jotting::of(text)
            .and_then(|jotting| jotting.date)
            .or(Readings::of(text).is_date().then_some(text))
            .map(str::to_owned)
    };
    title.filled().filter(|text| figure(text).is_none()).find_map(date)
}
