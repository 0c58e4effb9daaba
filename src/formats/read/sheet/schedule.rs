//! A centre's schedule: a row for each week, with its matches as team numbers such as `1-2 3-4`.

use jiff::ToSpan;
use jiff::civil::Date;

use crate::formats::read::grid::{Kind, Record, Sheet};
use crate::formats::read::question::Location;
use crate::formats::read::vocabulary::{key, lanes_in, means, words};
use crate::formats::read::{Day, ReadError};
use crate::league::{Booking, Rivals, Week};
use crate::series::{LanePair, Team};

/// The facts that a schedule needs but that its sheet may leave out.
pub struct Setup<'a> {
    pub teams: Vec<&'a Team>,
    /// The first night, and the nights with no bowling, for weeks that have no date.
    pub start: Option<Date>,
    pub holidays: &'a [Date],
    /// The pairs in order, for columns whose headings name none. If this is empty, they start at
    /// 1-2.
    pub pairs: &'a [LanePair],
}

#[derive(Default)]
struct Columns {
    date: Option<usize>,
    week: usize,
    /// For each column, the pair of lanes that its heading names.
    lanes: Vec<Option<LanePair>>,
}

pub fn weeks(sheet: &Sheet, setup: &Setup<'_>) -> Result<Vec<Week>, ReadError> {
    let (mut columns, mut weeks) = (Columns::default(), Vec::<Week>::new());
    let location = |line| Location { sheet: sheet.name.clone(), line, column: None };
    for record in &sheet.records {
        if let Some(headed) = Columns::of(record) {
            columns = headed;
        } else if let Some(week) = columns
            .week_in(record, setup)
            .map_err(|why| ReadError::at(location(record.line), why))?
        {
            if weeks.last().is_some_and(|last| last.number >= week.number) {
                return Err(ReadError::at(
                    location(record.line),
                    "The weeks must be in order, each once.",
                ));
            }
            weeks.push(week);
        }
    }
    let why = "A schedule has a row for each week: its number, and then its matches, such as 1-2 3-4 5-6.";
    if weeks.is_empty() { Err(ReadError::at(location(1), why)) } else { Ok(weeks) }
}

/// Whether this is a row of headings, or a week's number with its matches in cells of their own.
pub fn starts_schedule(record: &Record) -> bool {
    record.width() > 1 && (Columns::of(record).is_some() || record.text(0).parse::<u8>().is_ok())
}

impl Columns {
    fn of(record: &Record) -> Option<Self> {
        let find =
            |meaning| (0..record.width()).find(|&column| means(&key(record.text(column)), meaning));
        let pair =
            |column| lanes_in(&format!("lanes {}", numbers_in(record.text(column))))?.parse().ok();
        let week = find("league week")?;
        let date = (0..record.width())
            .find(|&column| column != week && means(&key(record.text(column)), "date"));
        Some(Self { week, date, lanes: (0..record.width()).map(pair).collect() })
    }

    /// Reads a row as a week. Returns `None` for any other row, such as a title or a holiday.
    fn week_in(&self, record: &Record, setup: &Setup<'_>) -> Result<Option<Week>, String> {
        // A sheet with no separators has each week in one cell.
        let (first, rest) = match record.text(self.week).split_once([' ', ':']) {
            Some(parts) if record.width() == 1 => parts,
            _ => (record.text(self.week), ""),
        };
        let Ok(number @ 1..=999) = numbers_in(first.trim_end_matches(".0")).parse::<usize>() else {
            let is_match =
                |column| Booking::from_numbers(record.text(column), &setup.teams, None).is_ok();
            return if (0..record.width())
                .any(|column| record.text(column).contains('-') && is_match(column))
            {
                Err(format!("This row has matches, but its week is {first:?}. Give it a number."))
            } else {
                Ok(None)
            };
        };
        let mut week =
            Week { number, date: self.date_of(number, record, setup)?, bookings: Vec::new() };
        // Where the headings name the lanes, the other columns are notes.
        let names_lanes = self.lanes.iter().any(Option::is_some);
        let others = (0..record.width()).filter(|&column| {
            let has_matches = if names_lanes {
                self.lanes.get(column).is_some_and(Option::is_some)
            } else {
                column > self.week
            };
            has_matches && Some(column) != self.date
        });
        book(rest, None, setup, &mut week)?;
        for column in others {
            if record.cell(column).kind == Kind::Date {
                return Err("The spreadsheet has turned a match into a date. Set those cells to text, and type them again.".to_owned());
            }
            book(record.text(column), self.lanes.get(column).copied().flatten(), setup, &mut week)?;
        }
        match week.team_booked_twice() {
            Some(team) => Err(format!("{team} has two matches in week {number}.")),
            None if week.bookings.is_empty() => Err(format!("Week {number} has no matches.")),
            None => Ok(Some(week)),
        }
    }

    fn date_of(&self, number: usize, record: &Record, setup: &Setup<'_>) -> Result<Date, String> {
        match (self.date.map(|column| record.text(column)), setup.start) {
            (Some(text), _) if !text.is_empty() => text
                .parse()
                .map(|Day(date)| date)
                .map_err(|why| format!("The date is {text:?}: {why}.")),
            (_, start) => {
                let nights = start.into_iter().flat_map(|start| start.series(1.week()));
                let night = nights.filter(|night| !setup.holidays.contains(night)).nth(number - 1);
                night.ok_or_else(|| format!("Week {number} has no date. Give the first night with --start, or add a Date column."))
            }
        }
    }
}

/// Adds the matches in some text, such as `1-2 3-4` or `position round`, to a week.
pub fn book(
    text: &str,
    lanes: Option<LanePair>,
    setup: &Setup<'_>,
    week: &mut Week,
) -> Result<(), String> {
    let pair = |index: usize| {
        if setup.pairs.is_empty() {
            LanePair::nth(index as u32 + 1)
        } else {
            setup.pairs.get(index).copied()
        }
    };
    if key(text).starts_with("position") {
        let teams = setup.teams.len();
        let places = (1..=teams)
            .step_by(2)
            .map(|rank| Rivals::Places(rank, (rank < teams).then_some(rank + 1)));
        week.bookings =
            places.enumerate().map(|(index, rivals)| Booking::new(pair(index), rivals)).collect();
        return Ok(());
    }
    let tight = text.replace(" - ", "-").replace(" v ", "-").replace("- ", "-");
    let matches: Vec<&str> = tight.split([' ', ',', ';']).filter(|word| !word.is_empty()).collect();
    for numbers in &matches {
        let lanes = lanes.filter(|_| matches.len() == 1).or_else(|| pair(week.bookings.len()));
        week.bookings
            .push(Booking::from_numbers(numbers, &setup.teams, lanes).map_err(|why| why + ".")?);
    }
    Ok(())
}

/// The numbers in some text, with a space between each.
fn numbers_in(text: &str) -> String {
    words(text).into_iter().filter(|word| word.parse::<u16>().is_ok()).collect::<Vec<_>>().join(" ")
}
