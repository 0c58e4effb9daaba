//! Dates as people write them, where `3-4-2026` depends on the rest of its column.

use std::collections::VecDeque;

use jiff::ToSpan;
use jiff::civil::{self, Date, DateTime, Time};

use super::error::quote;
use super::spreadsheet::UndatedRow;
use super::{ReadError, Rows};

/// How many rows may wait for one that settles the order, so that memory stays bounded.
const MOST_WAITING: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy, Default)]
pub enum Dates {
    /// For uses that show no date, which a doubtful one should not stop.
    #[default]
    Ignore,
    Settle(Option<DateOrder>),
}

/// What a date means in each order, where it means anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Readings {
    day_first: Option<DateTime>,
    month_first: Option<DateTime>,
}

pub(super) fn settled(
    rows: impl Iterator<Item = Result<UndatedRow, ReadError>> + 'static,
    dates: Dates,
) -> Rows {
    let Dates::Settle(mut order) = dates else {
        return Box::new(rows.map(|row| row.map(|(row, _)| row)));
    };
    let mut rows = Some(rows);
    let mut ahead = VecDeque::new();
    Box::new(std::iter::from_fn(move || {
        let (mut row, text) = match ahead.pop_front().or_else(|| rows.as_mut()?.next())? {
            Ok(row) => row,
            Err(error) => return Some(Err(error)),
        };
        if text.is_empty() {
            return Some(Ok(row));
        }
        let readings = Readings::of(&text);
        order = order.or(readings.only_order());
        while order.is_none() && readings.day_first != readings.month_first {
            let Some(later) = rows.as_mut()?.next().filter(|_| ahead.len() < MOST_WAITING) else {
                (rows, ahead) = (None, VecDeque::new());
                let why = format!(
                    "The date {} could be day-first or month-first. \
                     Add --date-order day-first or --date-order month-first.",
                    quote(&text)
                );
                return Some(Err(ReadError::at(row.line, why)));
            };
            order = later.as_ref().ok().and_then(|(_, text)| Readings::of(text).only_order());
            ahead.push_back(later);
        }
        row.date = if order == Some(DateOrder::MonthFirst) {
            readings.month_first
        } else {
            readings.day_first
        };
        let why = match (row.date, readings.only_order()) {
            (Some(_), _) => return Some(Ok(row)),
            (None, Some(DateOrder::DayFirst)) => {
                "is day-first, but the other dates are month-first"
            }
            (None, Some(DateOrder::MonthFirst)) => {
                "is month-first, but the other dates are day-first"
            }
            (None, None) => "is not a date like 2026-03-14, 3-14-2026, 14.03.2026 or March 14 2026",
        };
        Some(Err(ReadError::of_bowler(
            row.line,
            row.entry.name,
            format!("{} {why}.", quote(&text)),
        )))
    }))
}

impl Readings {
    fn of(text: &str) -> Self {
        let (date, time) = split_time(text);
        let with_time = |date: Option<Date>| Some(date?.to_datetime(time?));
        let [day_first, month_first] = read_date(date).map(with_time);
        Self { day_first, month_first }
    }

    fn only_order(self) -> Option<DateOrder> {
        match (self.day_first, self.month_first) {
            (Some(_), None) => Some(DateOrder::DayFirst),
            (None, Some(_)) => Some(DateOrder::MonthFirst),
            _ => None,
        }
    }
}

/// The date's text, and the time after it: midnight if there is none, `None` if it is unreadable.
fn split_time(text: &str) -> (&str, Option<Time>) {
    let Some(colon) = text.find(':') else { return (text, Some(Time::MIN)) };
    let date = text[..colon].trim_end_matches(|digit: char| digit.is_ascii_digit());
    let time = text[date.len()..].split(['Z', '+', '-', '.']).next().unwrap_or_default();
    let time = time.trim().trim_end_matches(" UTC");
    let formats = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"];
    (
        date.trim_end_matches('T'),
        formats.iter().find_map(|format| Time::strptime(format, time).ok()),
    )
}

/// The date read day-first and month-first, which are the same when its form says which it is.
fn read_date(text: &str) -> [Option<Date>; 2] {
    let is_weekday = |word: &str| {
        ["%A", "%a"].iter().any(|format| jiff::fmt::strtime::parse(format, word).is_ok())
    };
    let words = text.split(|character: char| !character.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && !is_weekday(word)).collect();
    let date = |year: &str, month: &str, day: &str| {
        let named = |format| jiff::fmt::strtime::parse(format, month).ok()?.month();
        let month = month.parse().ok().or_else(|| named("%B")).or_else(|| named("%b"))?;
        let year = jiff::fmt::strtime::parse(if year.len() == 2 { "%y" } else { "%Y" }, year)
            .ok()?
            .year()?;
        let day = day.trim_end_matches(char::is_alphabetic).parse().ok()?;
        Date::new(year, month, day).ok().filter(|_| year >= 1000)
    };
    let is_name = |word: &str| word.starts_with(char::is_alphabetic);
    match words[..] {
        [year, month, day] if year.len() == 4 && !is_name(year) && year.parse::<u16>().is_ok() => {
            [date(year, month, day); 2]
        }
        [month, day, year] | [day, month, year] if is_name(month) => [date(year, month, day); 2],
        [first, second, year] => [date(year, second, first), date(year, first, second)],
        [digits] if digits.len() == 8 => [Date::strptime("%Y%m%d", digits).ok(); 2],
        // A cell that lost its date format holds the days since a spreadsheet's day zero.
        [days] | [days, _] if days.len() == 5 => {
            [days.parse::<i32>()
                .ok()
                .and_then(|days| civil::date(1899, 12, 30).checked_add(days.days()).ok());
                2]
        }
        _ => [None; 2],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ways_of_writing_one_date() {
        let day = civil::date(2026, 3, 14);
        for text in [
            "3-14-2026",
            "14.03.2026",
            "2026-03-14",
            "3/14/26",
            "Saturday, March 14th, 2026",
            "14-Mar-26",
            "46095",
        ] {
            let readings = Readings::of(text);
            assert_eq!(readings.day_first.or(readings.month_first), Some(day.into()), "{text}");
        }
        for text in ["March 14 2026 19:05:00", "2026-03-14T19:05:00Z", "14 Mar 2026 7:05 PM"] {
            assert_eq!(Readings::of(text).day_first, Some(day.at(19, 5, 0, 0)), "{text}");
        }
        for text in ["2026-02-30", "soon", "3/14", "14.03.2026 25:00"] {
            assert_eq!(
                Readings::of(text),
                Readings { day_first: None, month_first: None },
                "{text}"
            );
        }
    }
}
