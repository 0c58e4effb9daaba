//! The games in the rows of one table.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use super::cells::Cells;
use super::finder::date_in;
use super::frames::FrameRows;
use super::header::{Header, Layout};
use super::scores::Sums;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::{Options, Remarks};
use crate::formats::read::record::{Record, figure};
use crate::formats::read::{Place, ReadError, Row};

type Games = VecDeque<Result<Row, ReadError>>;

pub struct Table {
    header: Header,
    score_columns: Vec<Meaning>,
    sheet: Option<Arc<str>>,
    options: Options,
    remarks: Remarks,
    counts_games_from_zero: bool,
    /// Among scores and frames, a date stands until there is another.
    date_above: Option<Rc<str>>,
    sums: Sums,
    frame_rows: FrameRows,
}

impl Table {
    /// `date` is from above it. It dates scores and rows of frames that have no column of dates.
    pub fn new(
        header: Header,
        sample: &[&Record],
        sheet: Option<Arc<str>>,
        date: Option<&str>,
        options: &Options,
        remarks: &Remarks,
    ) -> Self {
        let numbers = header.place(Meaning::GameNumber);
        Self {
            score_columns: header.score_columns(),
            sheet,
            options: options.clone(),
            remarks: remarks.clone(),
            counts_games_from_zero: numbers
                .is_some_and(|place| sample.iter().any(|row| figure(row.cell(place)) == Some(0.0))),
            date_above: if header.place(Meaning::Date).is_none() {
                date.map(Rc::from)
            } else {
                None
            },
            sums: Sums::default(),
            frame_rows: FrameRows::default(),
            header,
        }
    }

    pub fn read(&mut self, record: &Record, games: &mut Games) {
        let cells = Cells {
            header: &self.header,
            record,
            place: Place { sheet: self.sheet.clone(), line: record.line },
            options: &self.options,
            counts_games_from_zero: self.counts_games_from_zero,
            remarks: &self.remarks,
        };
        let at_line =
            |why| ReadError::of_bowler(cells.place.clone(), cells.name().unwrap_or_default(), why);
        if let Err(why) = cells.check_for_faults(&self.score_columns) {
            games.push_back(Err(at_line(why)));
        } else if matches!(self.header.layout, Layout::ByBall | Layout::ByFrame) {
            games.extend(cells.game_row().map_err(at_line).transpose());
        } else if record.filled().nth(1).is_none()
            && !record.has_figures()
            && let Some(date) = date_in(record)
        {
            self.date_above = Some(date.into());
        } else if self.header.layout == Layout::FrameToARow {
            self.date_above = cells.date().or(self.date_above.take());
            if let Err(why) = self.frame_rows.add(&cells, self.date_above.as_ref()) {
                games.push_back(Err(at_line(why)));
            }
        } else if cells.remark_if_totals() {
            self.sums = Sums::default();
        } else if !self.sums.take_as_totals(&cells, &self.score_columns) {
            // "NA" says that the date is not known, which an empty cell does not.
            if !cells.text(Meaning::Date).is_empty() || cells.date().is_some() {
                self.date_above = cells.date();
            }
            let dated = |row: Row| Row { written_date: self.date_above.clone(), ..row };
            let scores =
                self.score_columns.iter().filter_map(|&column| cells.score_row(column).transpose());
            games.extend(scores.map(|game| game.map(dated).map_err(at_line)));
        }
    }

    /// Adds the games that are known only at the end, and returns any date that covers what is below.
    pub fn finish(mut self, games: &mut Games) -> Option<String> {
        games.extend(self.frame_rows.take_games());
        if self.header.place(Meaning::Date).is_none() {
            self.date_above.as_deref().map(str::to_owned)
        } else {
            None
        }
    }
}
