//! Dating rows, where what `3-4-2026` means depends on the rest of its column.

use std::collections::VecDeque;
use std::rc::Rc;

use jiff::civil::DateTime;

use super::date_text::{DateOrder, Readings};
use super::error::quote;
use super::{ReadError, Row, Rows};

/// How many rows may wait for one that settles the order, so that memory stays bounded.
const MOST_WAITING: usize = 100_000;

#[derive(Clone, Copy, Default)]
pub enum Dates {
    /// For uses that show no date, which a doubtful one should not stop.
    #[default]
    Ignore,
    /// `this_year` tells a day from a short year: nobody has bowled in `31`.
    Settle { order: Option<DateOrder>, this_year: i16 },
}

pub(super) fn settled(rows: Rows, dates: Dates) -> Rows {
    let Dates::Settle { order, this_year } = dates else { return rows };
    Box::new(Settling {
        rows: Some(rows),
        ahead: VecDeque::new(),
        possible: order.map_or(DateOrder::ALL.into(), |order| vec![order]),
        this_year,
        has_met_iso: false,
        latest: None,
    })
}

struct Settling {
    /// `None` once the file has been refused.
    rows: Option<Rows>,
    ahead: VecDeque<Result<Row, ReadError>>,
    /// The orders that fit every date so far.
    possible: Vec<DateOrder>,
    this_year: i16,
    has_met_iso: bool,
    /// Rows in a run mostly share their date.
    latest: Option<(Rc<str>, Readings)>,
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
            self.rows = None;
            self.ahead.clear();
            let orders: Vec<_> = self.meanings(readings).map(|(order, _)| order.name()).collect();
            let (could_be, flags) = (orders.join(" or "), orders.join(" or --date-order "));
            let why =
                format!("The date {} could be {could_be}. Add --date-order {flags}.", quote(&text));
            return Err(ReadError::at(row.place.clone(), why));
        }
        row.date = self.meanings(readings).next().map(|(_, date)| date);
        let why = match (row.date, readings.likely_orders().next(), self.possible.first()) {
            (Some(_), ..) => return Ok(row),
            (None, Some(own), Some(others)) => {
                format!("is {}, but the other dates are {}", own.name(), others.name())
            }
            _ => "is not a date like 2026-03-14, 3-14-2026, 14.03.2026 or March 14 2026. \
                  To do without dates, add --column date=none"
                .to_owned(),
        };
        Err(ReadError::of_bowler(
            row.place.clone(),
            row.entry.name(),
            format!("{} {why}.", quote(&text)),
        ))
    }

    /// Rules out the orders that this date does not fit, unless that would be all of them.
    fn learn_from(&mut self, text: &Rc<str>) -> Readings {
        if let Some((_, readings)) = self.latest.as_ref().filter(|(latest, _)| latest == text) {
            return *readings;
        }
        let readings = Readings::of(text);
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

    fn meanings(&self, readings: Readings) -> impl Iterator<Item = (DateOrder, DateTime)> {
        self.possible.iter().filter_map(move |&order| Some((order, readings.get(order)?)))
    }

    fn is_open(&self, readings: Readings) -> bool {
        let mut dates = self.meanings(readings).map(|(_, date)| date);
        dates.next().is_some_and(|first| dates.any(|other| other != first))
    }
}
