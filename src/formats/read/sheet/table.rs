//! Spreadsheets: from lines to cells, from headings to what each column means, and then to games.

mod advice;
mod balls;
mod cells;
mod column;
mod frames;
mod header;
mod record;
mod roster;
mod scores;

use std::collections::VecDeque;
use std::rc::Rc;

use bowling::Rules;

use super::date_text::Readings;
use super::line_text::is_blank;
use super::lines::{LONGEST_LINE, Lines};
use super::options::{Options, Remarks};
use super::{ReadError, Row};
pub(super) use advice::{advice, headings_over};
use cells::Cells;
use column::Column;
pub use column::ColumnChoice;
use frames::FrameRows;
pub(super) use header::Header;
use header::Shape;
use record::{OPEN_QUOTE, Record};
pub(super) use roster::members;
use scores::Sums;

pub(super) struct Sheet {
    lines: Lines,
    header: Header,
    record: Record,
    rules: Rules,
    is_for_league: bool,
    reports_empty_cells: bool,
    remarks: Remarks,
    /// Games that are read and not yet asked for.
    ready: VecDeque<Result<Row, ReadError>>,
    /// Among scores and frames, a date stands until there is another.
    date_above: Option<Rc<str>>,
    score_columns: Vec<Column>,
    sums: Sums,
    frame_rows: FrameRows,
}

impl Sheet {
    /// `date` is from a title, for a sheet that has no column of them.
    pub fn new(
        lines: Lines,
        header: Header,
        options: &Options,
        date: Option<&str>,
        remarks: Remarks,
    ) -> Self {
        Self {
            lines,
            record: Record::new(header.delimiter),
            rules: options.rules,
            is_for_league: options.is_for_league,
            reports_empty_cells: options.reports_empty_cells,
            remarks,
            ready: VecDeque::new(),
            date_above: date.filter(|_| header.place(Column::Date).is_none()).map(Rc::from),
            score_columns: match header.shape {
                Shape::GamesAcross => header.games().map(Column::Game).collect(),
                _ => vec![Column::Score],
            },
            sums: Sums::default(),
            frame_rows: FrameRows::default(),
            header,
        }
    }

    fn read_games(&mut self, line: u64) {
        let cells = Cells {
            header: &self.header,
            record: &self.record,
            line,
            usual_rules: self.rules,
            is_for_league: self.is_for_league,
            reports_empty_cells: self.reports_empty_cells,
            remarks: &self.remarks,
        };
        if self.header.is_repeated_in(&self.record) {
            return;
        }
        let at_line = |why| ReadError::of_bowler(line, cells.name().unwrap_or_default(), why);
        if matches!(self.header.shape, Shape::ByBall | Shape::ByFrame) {
            return self.ready.extend(cells.game_row().map_err(at_line).transpose());
        }
        let mut filled = self.record.cells().filter(|cell| !cell.is_empty());
        if let (Some(only), None) = (filled.next(), filled.next())
            && only.contains(|mark: char| !mark.is_ascii_digit())
            && Readings::of(only).is_date()
        {
            self.date_above = Some(only.into());
            return;
        }
        if self.header.shape == Shape::FrameToARow {
            self.date_above = cells.date().or(self.date_above.take());
            return self.ready.extend(
                self.frame_rows.add(&cells, self.date_above.as_ref()).err().map(at_line).map(Err),
            );
        }
        if cells.is_totals() {
            self.sums = Sums::default();
        } else if !self.sums.are_in(&cells, &self.score_columns) {
            // "NA" says that the date is not known, which an empty cell does not.
            if !cells.text(Column::Date).is_empty() || cells.date().is_some() {
                self.date_above = cells.date();
            }
            let dated = |row: Row| Row { written_date: self.date_above.clone(), ..row };
            let games =
                self.score_columns.iter().filter_map(|&column| cells.score_row(column).transpose());
            self.ready.extend(games.map(|game| game.map(dated).map_err(at_line)));
        }
    }

    /// Reads the next row's cells, and returns the line it starts on.
    fn next_record(&mut self) -> Result<Option<u64>, ReadError> {
        self.record.clear();
        let mut start = None;
        while self.record.size() <= LONGEST_LINE
            && let Some((line, text)) = self.lines.next()?
        {
            // A row numbered `#3` is data; a remark is not.
            let is_comment = text.strip_prefix('#').is_some_and(|rest| {
                !rest.starts_with(|next: char| next.is_ascii_digit())
                    && rest
                        .trim_end_matches([',', ';', '\t'])
                        .matches(char::from(self.header.delimiter))
                        .count()
                        < 5
            });
            if start.is_some() || !(is_blank(text) || is_comment) {
                start.get_or_insert(line);
                if self.record.push_line(text) {
                    return Ok(start);
                }
            }
        }
        start.map_or(Ok(None), |line| Err(ReadError::at(line, OPEN_QUOTE)))
    }
}

impl Iterator for Sheet {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.next_record() {
                Ok(Some(line)) => self.read_games(line),
                Ok(None) => {
                    self.ready.extend(self.frame_rows.take_games());
                    break;
                }
                Err(error) => return Some(Err(error)),
            }
        }
        self.ready.pop_front()
    }
}
