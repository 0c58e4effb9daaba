//! Gives rows their dates. What `3-4-2026` means depends on the other dates in its column.

use std::collections::VecDeque;
use std::rc::Rc;

use jiff::civil::DateTime;

use super::date_text::{DateMeanings, DateOrder};
use super::{Options, ReadError, Row, Rows};
use crate::formats::read::question::quote;
use crate::formats::read::question::{Answer, Location, Question};

/// The most rows that are read ahead in search of a date that settles the order. The limit keeps
/// memory bounded.
const MOST_WAITING: usize = 100_000;

#[derive(Clone, Copy, Default)]
pub enum Dates {
    /// Leave dates unread. A command that shows no dates should not be stopped by a doubtful one.
    #[default]
    Ignore,
    /// Read the dates. `this_year` helps to tell a day from a two-digit year, because nobody has
    /// bowled in a future year.
    Settle { this_year: i16 },
}

pub(super) fn settled(rows: Rows, options: &Options) -> Rows {
    let Dates::Settle { this_year } = options.dates else { return rows };
    let order = options
        .latest(|answer| if let Answer::DateOrder(order) = answer { Some(*order) } else { None });
    let year =
        options.latest(|answer| if let Answer::Year(year) = answer { Some(*year) } else { None });
    Box::new(Settling {
        rows: Some(rows),
        ahead: VecDeque::new(),
        possible: order.map_or(DateOrder::ALL.into(), |order| vec![order]),
        this_year,
        year,
        month: 1,
        has_met_iso: false,
        latest: None,
    })
}

struct Settling {
    /// The rows still to be read, or `None` once the file has been refused.
    rows: Option<Rows>,
    ahead: VecDeque<Result<Row, ReadError>>,
    /// The orders that fit every date so far.
    possible: Vec<DateOrder>,
    this_year: i16,
    /// The year to give to dates that have none. `month` is the month of the latest such date.
    year: Option<i16>,
    month: i8,
    has_met_iso: bool,
    /// The last date that was parsed, kept because neighbouring rows usually share their date.
    latest: Option<(Rc<str>, DateMeanings)>,
}

impl Iterator for Settling {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.ahead.pop_front().or_else(|| self.rows.as_mut()?.next())?;
        Some(row.and_then(|row| self.date(row)))
    }
}

impl Settling {
    fn date(&mut self, mut row: Row) -> Result<Row, ReadError> {
        let Some(text) = row.written_date.clone() else { return Ok(row) };
        let readings = self.learn_from(&text);
        if !readings.is_date() && DateMeanings::lacks_only_year(&text) {
            return self.date_without_year(row, &text);
        }
        while self.is_open(readings) && self.ahead.len() < MOST_WAITING {
            let Some(later) = self.rows.as_mut().and_then(Iterator::next) else { break };
            if let Ok(Row { written_date: Some(text), .. }) = &later {
                self.learn_from(text);
            }
            self.ahead.push_back(later);
        }
        if self.is_open(readings)
            && self.has_met_iso
            && self.possible.contains(&DateOrder::YearFirst)
        {
            self.possible = vec![DateOrder::YearFirst];
        }
        if self.is_open(readings) {
            let cause = format!(
                "The date {} could be {}.",
                quote(&text),
                self.meanings(readings)
                    .map(|(order, _)| order.name())
                    .collect::<Vec<_>>()
                    .join(" or ")
            );
            let question = self.meanings(readings).fold(
                Question::new(Location { column: None, ..row.location }, cause),
                |question, (order, date)| {
                    question.or(date.strftime("%-d %B %Y"), Answer::DateOrder(order))
                },
            );
            return Err(self.stop(question));
        }
        row.date = self.meanings(readings).next().map(|(_, date)| date);
        let why = match (row.date, readings.likely_orders().next(), self.possible.first()) {
            (Some(_), ..) => return Ok(row),
            (None, Some(order), Some(others)) => {
                format!("is {}, but the other dates are {}", order.name(), others.name())
            }
            _ => "is not a date like 2026-03-14, 3-14-2026, 14.03.2026 or March 14 2026. \
                  To do without dates, add --column date=none"
                .to_owned(),
        };
        Err(ReadError::of_bowler(
            row.location.clone(),
            row.entry.name(),
            format!("{} {why}.", quote(&text)),
        ))
    }

    /// Dates a row whose date has no year. A season runs past New Year, so a month more than six
    /// before the previous date's month starts the next year.
    fn date_without_year(&mut self, row: Row, text: &str) -> Result<Row, ReadError> {
        let Some(year) = &mut self.year else {
            let cause = format!("The date {} has no year.", quote(text));
            let question = [self.this_year, self.this_year - 1]
                .into_iter()
                .fold(Question::new(row.location, cause), |question, year| {
                    question.or(format!("the first is in {year}"), Answer::Year(year))
                });
            return Err(self.stop(question));
        };
        let month = DateMeanings::of(&format!("{text} 2000")).only().map_or(1, DateTime::month);
        *year += i16::from(month + 6 < std::mem::replace(&mut self.month, month));
        let written_date = Some(format!("{text} {year}").into());
        self.date(Row { written_date, ..row })
    }

    /// Stops reading, because no later row can be dated until the question is answered.
    fn stop(&mut self, question: Question) -> ReadError {
        self.rows = None;
        self.ahead.clear();
        question.into()
    }

    /// Rules out the orders that this date does not fit, unless that would be all of them.
    fn learn_from(&mut self, text: &Rc<str>) -> DateMeanings {
        if let Some((_, readings)) = self.latest.as_ref().filter(|(latest, _)| latest == text) {
            return *readings;
        }
        let readings = DateMeanings::of(text);
        self.latest = Some((Rc::clone(text), readings));
        self.has_met_iso |= readings.is_iso;
        let latest_year = self.this_year + 1;
        self.narrow(|order| readings.likely_orders().any(|likely| likely == order));
        self.narrow(|order| readings.get(order).is_some_and(|date| date.year() <= latest_year));
        readings
    }

    fn narrow(&mut self, fits: impl Fn(DateOrder) -> bool) {
        if self.possible.iter().any(|&order| fits(order)) {
            self.possible.retain(|&order| fits(order));
        }
    }

    fn meanings(&self, readings: DateMeanings) -> impl Iterator<Item = (DateOrder, DateTime)> {
        self.possible.iter().filter_map(move |&order| Some((order, readings.get(order)?)))
    }

    fn is_open(&self, readings: DateMeanings) -> bool {
        let mut dates = self.meanings(readings).map(|(_, date)| date);
        dates.next().is_some_and(|first| dates.any(|other| other != first))
    }
}
