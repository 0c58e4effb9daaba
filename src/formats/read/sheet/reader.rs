//! Judging each table of a sheet: it is read as games, or it is passed over with a note.

use std::collections::{HashSet, VecDeque};
use std::iter::Peekable;
use std::ops::Range;
use std::sync::Arc;

use super::finder::{Headings, Piece, date_in, is_aside, names_a_night};
use super::header::{Header, Layout, Unusable};
use super::table::Table;
use crate::formats::read::error::quote;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::{Options, Remark, Remarks};
use crate::formats::read::record::{Cell, Record, column_name, figure};
use crate::formats::read::vocabulary::mentions;
use crate::formats::read::written_score::{WrittenScore, is_likely_score};
use crate::formats::read::{Place, ReadError, Row};
use crate::series::fold;

/// A table is judged by this many of its rows.
const SAMPLE: usize = 200;
/// With fewer scores than this to each signed figure, the figures are differences.
const SCORES_TO_A_SIGN: usize = 4;
const MOST_ROWS_KNOWN: usize = 100_000;

type Pieces = Peekable<Box<dyn Iterator<Item = Result<Piece, ReadError>>>>;

/// What is known of a file's other tables, beside which a summary stands out.
#[derive(Default)]
pub struct OtherTables {
    /// Without any, the only table there is has to be the games.
    has_tables: bool,
    has_names: bool,
    /// Some table is on a sheet whose name is not like "Prizes" or "Standings".
    has_plainly_named_sheet: bool,
    /// Some table says more than a score to a row.
    has_fuller_table: bool,
    /// Each row of several games that has been read, by its bowler, date and scores.
    rows: HashSet<String>,
}

impl OtherTables {
    pub fn include(&mut self, sheet: &str, piece: &Piece) {
        if let Piece::Headings(headings) = piece
            && let Ok(header) = &headings.header
        {
            self.has_plainly_named_sheet |= !mentions(sheet, "aside") && !header.is_bare();
            self.meet(header);
        }
    }

    fn meet(&mut self, header: &Header) {
        self.has_tables = true;
        self.has_names |= header.has_names();
        self.has_fuller_table |= !header.is_bare();
    }
}

/// How a sheet has gone.
#[derive(Default)]
pub struct Findings {
    pub has_games: bool,
    pub has_totals: bool,
    /// A table was passed over that could be read if it were asked for.
    pub has_doubtful_table: bool,
    /// Why the first headings that could not be used were not.
    pub refusal: Option<ReadError>,
    /// Such as `rows 5-6, under "High game"`.
    pub passed_over: Vec<String>,
}

pub struct TableReader {
    pieces: Pieces,
    sheet: Option<Arc<str>>,
    options: Options,
    remarks: Remarks,
    pub other_tables: OtherTables,
    pub findings: Findings,
    /// `None` while a table is being passed over.
    table: Option<Table>,
    passing: Option<Passage>,
    ready: VecDeque<Result<Row, ReadError>>,
    /// The latest date in a title or a row, which stands for a table that has none.
    date: Option<String>,
}

/// Rows that are being passed over.
struct Passage {
    lines: Range<u64>,
    columns: Option<Range<usize>>,
    why: String,
}

impl TableReader {
    pub fn new(
        pieces: impl Iterator<Item = Result<Piece, ReadError>> + 'static,
        sheet: Option<Arc<str>>,
        other_tables: OtherTables,
        options: &Options,
        remarks: &Remarks,
    ) -> Self {
        let pieces: Box<dyn Iterator<Item = _>> = Box::new(pieces);
        Self {
            pieces: pieces.peekable(),
            sheet,
            options: options.clone(),
            remarks: remarks.clone(),
            other_tables,
            findings: Findings::default(),
            table: None,
            passing: None,
            ready: VecDeque::new(),
            date: None,
        }
    }

    fn place(&self, line: u64) -> Place {
        Place { sheet: self.sheet.clone(), line }
    }

    fn take(&mut self, piece: Piece) {
        let is_reading = self.table.is_some();
        match piece {
            Piece::Headings(headings) => self.begin_table(*headings),
            Piece::Label(record) if is_reading => {
                self.remarks.add(Remark::Label, self.place(record.line));
                self.read(&record);
            }
            Piece::Row(record) if is_reading => self.read(&record),
            Piece::Row(record) | Piece::Label(record) | Piece::Other(record) => {
                self.pass_over(&record, || {
                    format!("from {}", quote(record.filled().next().unwrap_or_default()))
                });
            }
        }
    }

    fn read(&mut self, record: &Record) {
        self.end_passage();
        if let Some(table) = &mut self.table {
            table.read(record, &mut self.ready);
        }
    }

    fn begin_table(&mut self, Headings { record, header, titles }: Headings) {
        self.end_table();
        let mut sample = Vec::new();
        let is_in_table =
            |piece: &Result<Piece, _>| matches!(piece, Ok(Piece::Row(_) | Piece::Label(_)));
        while sample.len() < SAMPLE
            && let Some(Ok(piece)) = self.pieces.next_if(is_in_table)
        {
            sample.push(piece);
        }
        let rows: Vec<&Record> = sample
            .iter()
            .filter_map(|piece| if let Piece::Row(row) = piece { Some(row) } else { None })
            .collect();
        let own_date = titles.iter().rev().find_map(date_in);
        self.date = own_date.or(self.date.take());
        let verdict = match header {
            Ok(header) => {
                let objection = self.objection_to(&header, &record, &titles, &rows);
                self.findings.has_doubtful_table |= objection.is_some();
                objection.map_or(Ok(header), Err)
            }
            Err(unusable) => Err(self.refuse(unusable, record.line)),
        };
        match verdict {
            Ok(header) => self.open(header, &record, &rows),
            Err(why) => self.pass_over(&record, || why),
        }
        for piece in sample {
            self.take(piece);
        }
    }

    fn open(&mut self, header: Header, headings: &Record, sample: &[&Record]) {
        let prefix = self
            .sheet
            .as_ref()
            .map(|sheet| format!("sheet {}: ", quote(sheet)))
            .unwrap_or_default();
        for note in header.notes(self.options.has_name) {
            self.remarks.understand(&prefix, note);
        }
        if let [first, .., last] | [first @ last] = header.repeated_games()[..] {
            let offset = headings.columns.as_ref().map_or(0, |columns| columns.start);
            self.findings.passed_over.push(format!("{} from row {}, which repeat the games' headings with no names or dates of their own", columns_name(&(offset + first..offset + last + 1)), headings.line));
        }
        self.other_tables.meet(&header);
        if self.other_tables.rows.len() < MOST_ROWS_KNOWN {
            let rows: Vec<String> = self.fingerprints(&header, sample).collect();
            self.other_tables.rows.extend(rows);
        }
        self.table = Some(Table::new(
            header,
            sample,
            self.sheet.clone(),
            self.date.as_deref(),
            &self.options,
            &self.remarks,
        ));
    }

    /// Why a table with these headings is not games, if it is not.
    fn objection_to(
        &self,
        header: &Header,
        headings: &Record,
        titles: &[Record],
        sample: &[&Record],
    ) -> Option<String> {
        if !self.other_tables.has_tables || !self.options.sheets.is_empty() {
            return None;
        }
        // "High game: Ben 171" with a gap below it is complete in itself.
        let is_over_it =
            |title: &&Record| !headings.follows_gap || !title.words().contains(char::is_numeric);
        let aside = titles.last().filter(is_over_it).filter(|title| is_aside(title));
        let has_only_teams = header.place(Meaning::Team).is_some()
            && !header.has_names()
            && self.other_tables.has_names;
        let rows: Vec<String> = self.fingerprints(header, sample).collect();
        let is_own_night = titles.iter().any(names_a_night)
            || self.sheet.as_deref().is_some_and(|name| mentions(name, "night"));
        let is_copy = !is_own_night
            && rows.len() > 1
            && rows.iter().all(|row| self.other_tables.rows.contains(row));
        if let Some(title) = aside
            && (self.findings.has_games || header.is_bare())
        {
            Some(format!("under {}", quote(&title.words())))
        } else if self.sheet.as_deref().is_some_and(|name| mentions(name, "aside"))
            && self.other_tables.has_plainly_named_sheet
        {
            Some("on a sheet that is named as a summary".to_owned())
        } else if has_only_teams {
            Some("which are teams' and not bowlers'".to_owned())
        } else if header.is_of_scores() && !are_mostly_scores(header, sample) {
            Some("whose figures are not games' scores".to_owned())
        } else if header.is_bare() && self.other_tables.has_fuller_table {
            Some("which list one figure to a name, as a summary does".to_owned())
        } else if is_copy {
            Some("which repeat games that were read before".to_owned())
        } else {
            None
        }
    }

    /// A key for each row of several games, by which a copied table is known. Side by side it has the
    /// line and the steps between the scores, so that a copy with a handicap added matches too.
    fn fingerprints(&self, header: &Header, sample: &[&Record]) -> impl Iterator<Item = String> {
        let columns =
            if header.layout == Layout::GamesAcross { header.score_columns() } else { Vec::new() };
        sample.iter().filter_map(move |record| {
            let cell = |column| header.place(column).map(|place| record.cell(place));
            let scores = columns
                .iter()
                .filter_map(|&column| cell(column))
                .filter(|cell| is_likely_score(cell));
            let scores: Vec<f64> = scores.filter_map(figure).collect();
            let [first, _, ..] = scores[..] else { return None };
            let bowler = fold(cell(Meaning::Bowler).unwrap_or_default());
            let date = cell(Meaning::Date).or(self.date.as_deref()).unwrap_or_default();
            let steps: Vec<f64> = scores.iter().map(|score| score - first).collect();
            Some(match record.columns {
                Some(_) => format!("{bowler} {date} {steps:?} {:?} {}", self.sheet, record.line),
                None => format!("{bowler} {date} {scores:?}"),
            })
        })
    }

    /// Keeps the reason, in case the file has no other table, and returns it in short.
    fn refuse(&mut self, unusable: Unusable, line: u64) -> String {
        let place = self.place(line);
        self.findings.has_totals |= unusable == Unusable::Totals;
        let (why, error) = match unusable {
            Unusable::Totals => (
                "which hold totals over several games".to_owned(),
                ReadError::OnlyTotals(place.to_string()),
            ),
            Unusable::DrawnCard => (
                "which are a drawn scorecard".to_owned(),
                ReadError::at(place, ReadError::DrawnCard),
            ),
            Unusable::Faulty(why) => (
                format!("whose headings cannot be used ({})", why.trim_end_matches('.')),
                ReadError::at(place, why),
            ),
        };
        self.findings.refusal.get_or_insert(error);
        why
    }

    fn pass_over(&mut self, record: &Record, why: impl FnOnce() -> String) {
        if self.passing.as_ref().is_some_and(|passage| passage.columns != record.columns) {
            self.end_passage();
        }
        let start = || Passage {
            lines: record.line..record.line,
            columns: record.columns.clone(),
            why: why(),
        };
        self.passing.get_or_insert_with(start).lines.end = record.line + 1;
    }

    fn end_passage(&mut self) {
        let Some(Passage { lines, columns, why }) = self.passing.take() else { return };
        let rows = match (lines.start, lines.end - 1) {
            (first, last) if first == last => format!("row {first}"),
            (first, last) => format!("rows {first}-{last}"),
        };
        let columns =
            columns.map(|columns| format!(" of {}", columns_name(&columns))).unwrap_or_default();
        self.findings.passed_over.push(format!("{rows}{columns}, {why}"));
    }

    fn end_table(&mut self) {
        self.end_passage();
        if let Some(table) = self.table.take() {
            let latest = table.finish(&mut self.ready);
            self.date = latest.or(self.date.take());
        }
    }
}

impl Iterator for TableReader {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.pieces.next() {
                Some(Ok(piece)) => self.take(piece),
                Some(Err(error)) => return Some(Err(error)),
                None => {
                    self.end_table();
                    break;
                }
            }
        }
        self.findings.has_games |= !self.ready.is_empty();
        self.ready.pop_front()
    }
}

/// Whether most figures under the games' headings could be scores, unlike points, places,
/// differences or totals. A cell that has a fault says nothing either way.
fn are_mostly_scores(header: &Header, sample: &[&Record]) -> bool {
    let places: Vec<usize> =
        header.score_columns().into_iter().filter_map(|column| header.place(column)).collect();
    let cells =
        sample.iter().flat_map(|record| places.iter().filter_map(|&place| record.cells.get(place)));
    let written = cells.filter(|cell| matches!(cell, Cell::Value(_))).map(Cell::text);
    let written = written.filter(|text| {
        !matches!(WrittenScore::read(text), Ok(WrittenScore::Nothing | WrittenScore::Zero))
    });
    let (likely, unlikely): (Vec<&str>, Vec<&str>) =
        written.partition(|text| is_likely_score(text));
    let are_signed = unlikely.iter().filter(|text| text.starts_with(['-', '+'])).count()
        * SCORES_TO_A_SIGN
        > likely.len();
    likely.len() >= unlikely.len() && !are_signed
}

fn columns_name(columns: &Range<usize>) -> String {
    format!("columns {}-{}", column_name(columns.start), column_name(columns.end - 1))
}
