//! Works out which dates a piece of text could mean.

use jiff::ToSpan;
use jiff::civil::{self, Date, DateTime, Time};

use super::vocabulary;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
#[expect(clippy::enum_variant_names, reason = "they are the values of --date-order")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
    YearFirst,
}

impl DateOrder {
    pub const ALL: [Self; 3] = [Self::DayFirst, Self::MonthFirst, Self::YearFirst];

    pub fn name(self) -> &'static str {
        ["day-first", "month-first", "year-first"][self as usize]
    }
}

/// What a written date means in each [`DateOrder`], where it is valid in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DateMeanings {
    dates: [Option<DateTime>; 3],
    /// Whether the date is like `26-03-17`. A two-digit year often comes first only with hyphens,
    /// so other dates are read that way only on request or when no other order fits.
    pub(super) may_be_year_first: bool,
    /// Whether the date starts with all four digits of its year.
    pub(super) is_iso: bool,
}

impl DateMeanings {
    pub fn of(text: &str) -> Self {
        let (date, Some(time)) = split_time(text) else { return Self::default() };
        let words = vocabulary::words(date);
        let is_number = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit());
        let numbers: Vec<&str> = words.iter().map(String::as_str).filter(is_number).collect();
        // The last month name is used, because a weekday comes first and Spanish has "mar" for
        // Tuesday.
        let month = || words.iter().rev().find_map(|word| vocabulary::month(word));
        let dates = match numbers[..] {
            [year, month, day] if year.len() == 4 => [day_of(year, month.parse().ok(), day); 3],
            // No country writes the month first with dots.
            [day, month, year]
                if date.contains('.') && month.parse().is_ok_and(|month: u8| month <= 12) =>
            {
                [day_of(year, month.parse().ok(), day); 3]
            }
            [first, second, third] => [
                day_of(third, second.parse().ok(), first),
                day_of(third, first.parse().ok(), second),
                day_of(first, second.parse().ok(), third),
            ],
            // A cell that lost its date format holds the days since a spreadsheet's day zero.
            [days] | [days, _] if days.len() == 5 => {
                [days.parse::<i32>()
                    .ok()
                    .and_then(|days| civil::date(1899, 12, 30).checked_add(days.days()).ok());
                    3]
            }
            [digits] if digits.len() == 8 => [Date::strptime("%Y%m%d", digits).ok(); 3],
            [year, day] if year.len() == 4 => [day_of(year, month(), day); 3],
            [day, year] => [day_of(year, month(), day); 3],
            _ => [None; 3],
        };
        Self {
            dates: dates.map(|date| Some(date?.to_datetime(time))),
            may_be_year_first: date.contains('-') && numbers.iter().all(|number| number.len() == 2),
            is_iso: numbers.len() == 3 && numbers[0].len() == 4,
        }
    }

    pub fn get(self, order: DateOrder) -> Option<DateTime> {
        self.dates[order as usize]
    }

    /// The orders in which the text is a date that someone might have meant.
    pub(super) fn likely_orders(self) -> impl Iterator<Item = DateOrder> + Clone {
        let [day_first, month_first, _] = self.dates;
        let admits_year_first = self.may_be_year_first
            || day_first.or(month_first).is_none()
            || self.is_same_in_every_order();
        DateOrder::ALL.into_iter().filter(move |&order| {
            self.get(order).is_some() && (order != DateOrder::YearFirst || admits_year_first)
        })
    }

    /// Whether the text gives the same date when read day first, month first or year first.
    pub(super) fn is_same_in_every_order(self) -> bool {
        self.dates.iter().all(|&date| date == self.dates[0])
    }

    /// Whether the text is a day and a month by name, such as `October 6`.
    pub fn lacks_only_year(text: &str) -> bool {
        let words = vocabulary::words(text);
        words.iter().filter(|word| word.starts_with(char::is_numeric)).count() == 1
            && Self::of(&format!("{text} 2000")).is_date()
    }

    pub fn is_date(self) -> bool {
        self.dates.iter().any(Option::is_some)
    }

    /// The date, if the text has only one likely meaning.
    pub fn only(self) -> Option<DateTime> {
        let mut dates = self.likely_orders().filter_map(|order| self.get(order));
        let first = dates.next()?;
        dates.all(|other| other == first).then_some(first)
    }
}

fn day_of(year: &str, month: Option<i8>, day: &str) -> Option<Date> {
    let year = match (year.parse::<i16>().ok()?, year.len()) {
        (short @ ..69, 2) => 2000 + short,
        (short, 2) => 1900 + short,
        (long @ 1000.., 4) => long,
        _ => return None,
    };
    Date::new(year, month?, day.parse().ok()?).ok()
}

/// Splits the text into its date and the time after it. The time is midnight if none is written,
/// and `None` if it is unreadable.
fn split_time(text: &str) -> (&str, Option<Time>) {
    let is_digit = |character: char| character.is_ascii_digit();
    // `19.05` and `19h05` are times only after a whole date, which has two numbers at least.
    let starts_time = |&(at, mark): &(usize, &str)| {
        let date = text[..at].trim_end_matches(is_digit);
        let numbers =
            date.split(|character| !is_digit(character)).filter(|number| !number.is_empty());
        let follows_date = date.ends_with(char::is_whitespace) && numbers.count() >= 2;
        mark == ":" || (follows_date && date.len() < at && text[at + 1..].starts_with(is_digit))
    };
    let Some((mark, _)) = text.match_indices([':', '.', 'h']).find(starts_time) else {
        return (text, Some(Time::MIN));
    };
    let date = text[..mark].trim_end_matches(is_digit);
    let words =
        vocabulary::words(text[date.len()..].split(['Z', '+', '-']).next().unwrap_or_default());
    let mut numbers = words
        .iter()
        .filter_map(|word| word.parse::<i64>().ok())
        .map(|number| i8::try_from(number).ok());
    let letters: String =
        words.iter().filter(|word| !word.starts_with(is_digit)).map(String::as_str).collect();
    let time = || {
        let hour = match numbers.next()?? {
            hour @ 1..=12 if letters.starts_with("pm") || date.contains("午後") => hour % 12 + 12,
            hour @ 1..=12 if letters.starts_with("am") => hour % 12,
            hour => hour,
        };
        Time::new(hour, numbers.next()??, numbers.next().unwrap_or(Some(0))?, 0).ok()
    };
    (date, { time }())
}

/// A date that is typed, and can be read in only one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Day(pub jiff::civil::Date);

impl std::str::FromStr for Day {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let date =
            DateMeanings::of(text).only().ok_or("write it like 2026-03-14 or 14 March 2026")?;
        Ok(Self(date.date()))
    }
}

impl std::fmt::Display for Day {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAY: Date = civil::date(2026, 3, 17);

    #[test]
    fn the_ways_of_writing_one_date() {
        let written = "3-17-2026|17.03.2026|2026-03-17|3/17/26|17.03.26|17. 3. 2026|Tuesday, March 17th, 2026|17-Mar-26|46098|\
                       46098.5|20260317|2026年3月17日|mar 17 de marzo de 2026|17. März 2026|17 mars 2026|2026 Mar 17";
        for text in written.split('|') {
            assert_eq!(DateMeanings::of(text).only(), Some(DAY.into()), "{text}");
        }
    }

    #[test]
    fn the_ways_of_writing_one_time() {
        let written = "March 17 2026 19:05:00|2026-03-17T19:05:00Z|2026-03-17T19:05:00.250+01:00|17 Mar 2026 7:05 PM|\
                       17.3.2026 19.05|17.3.2026 klo 19.05.00|3/17/2026 7:05 p.m.|17/03/2026 07:05 p. m.|\
                       3/17/26, 7:05\u{202F}PM|17/03/2026 19h05|17.03.2026 19:05 Uhr|2026/03/17 午後7:05";
        for text in written.split('|') {
            assert_eq!(DateMeanings::of(text).only(), Some(DAY.at(19, 5, 0, 0)), "{text}");
        }
        assert_eq!(DateMeanings::of("3/17/2026 12:05 a.m.").only(), Some(DAY.at(0, 5, 0, 0)));
    }

    #[test]
    fn what_is_no_date_or_more_than_one() {
        for text in ["2026-02-30", "soon", "3/14", "14.03.2026 25:00", "141 152 130"] {
            assert!(!DateMeanings::of(text).is_date(), "{text}");
        }
        for text in ["3/4/2026", "26-03-17"] {
            assert!(
                DateMeanings::of(text).is_date() && DateMeanings::of(text).only().is_none(),
                "{text}"
            );
        }
    }
}
