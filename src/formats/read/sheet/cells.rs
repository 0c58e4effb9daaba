//! Looks up a row's cells by the meanings of their columns.

use std::borrow::Cow;
use std::rc::Rc;

use bowling::Rules;
use jiff::civil::Date;

use super::header::{Header, Layout};
use crate::formats::csv_cell::{self, Extras};
use crate::formats::read::date_text::DateMeanings;
use crate::formats::read::grid::Record;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::{Options, Remark, Remarks};
use crate::formats::read::question::{Location, Question, column_name, quote};
use crate::formats::read::vocabulary::{self, means};
use crate::formats::read::{ReadError, Row};
use crate::league::Member;
use crate::series::{Average, BYE, Crew, Details, Name, Note, Person, Play, Presence, Score, Tags};

pub(super) struct Cells<'a> {
    pub header: &'a Header,
    pub record: &'a Record,
    /// The row that has the bowler's name, which may be one above.
    pub named_in: &'a Record,
    /// The date that applies to the row, which may come from above if its own is blank.
    pub date_above: Option<&'a Rc<str>>,
    pub label: Option<&'a str>,
    pub location: Location,
    pub options: &'a Options,
    pub counts_games_from_zero: bool,
    pub remarks: Option<&'a Remarks>,
}

impl<'a> Cells<'a> {
    pub fn new(header: &'a Header, record: &'a Record, options: &'a Options) -> Self {
        let location = record.line.into();
        Self {
            header,
            record,
            named_in: record,
            date_above: None,
            label: None,
            location,
            options,
            counts_games_from_zero: false,
            remarks: None,
        }
    }

    pub fn text(&self, meaning: Meaning) -> &'a str {
        let is_name = matches!(meaning, Meaning::Bowler | Meaning::GivenName | Meaning::Surname);
        csv_cell::unguard(
            self.header.text(if is_name { self.named_in } else { self.record }, meaning),
        )
    }

    /// The text of a cell that should hold a number or marks, without the apostrophe, `="…"` or
    /// `.0` that a spreadsheet may add.
    pub fn value(&self, meaning: Meaning) -> &str {
        let cell = self.text(meaning).trim_start_matches('\'');
        let cell = cell.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(cell);
        let is_zeros =
            |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
        // A comma is not a decimal point in a frame's cell, where `8,0` is two balls.
        let points: &[char] =
            if matches!(meaning, Meaning::Frame(_)) { &['.'] } else { &['.', ','] };
        cell.split_once(points)
            .filter(|(_, fraction)| is_zeros(fraction))
            .map_or(cell, |(whole, _)| whole)
    }

    /// The value, or nothing if it only says that there is none, as `NA` does.
    pub fn known(&self, meaning: Meaning) -> &str {
        let value = self.value(meaning);
        if value.starts_with(char::is_numeric) || !means(&vocabulary::key(value), "nothing") {
            value
        } else {
            ""
        }
    }

    pub fn says(&self, meaning: Meaning, word: &str) -> bool {
        let value = self.value(meaning);
        !value.is_empty() && means(&vocabulary::key(value), word)
    }

    pub fn remark(&self, remark: Remark) {
        self.remarks.inspect(|remarks| remarks.add(remark, self.location.clone()));
    }

    /// A question about the row, which points at the cell with this meaning.
    pub fn refuse(&self, meaning: Meaning, why: String) -> Question {
        let location = Location { column: self.header.column(meaning), ..self.location.clone() };
        Question::new(location, why).about(self.name().unwrap_or_default())
    }

    pub fn name(&self) -> Result<Option<Name>, String> {
        let [given, name, surname] = [Meaning::GivenName, Meaning::Bowler, Meaning::Surname]
            .map(|meaning| self.text(meaning));
        Name::optional(&whole_name(given, name, surname)).map_err(|error| error.to_string())
    }

    /// Refuses a row of games that has an error, or a formula with no value, in a cell that it
    /// needs.
    pub fn check_for_faults(&self) -> Result<(), ReadError> {
        let needed = [
            Meaning::Bowler,
            Meaning::GivenName,
            Meaning::Surname,
            Meaning::Date,
            Meaning::GameNumber,
            Meaning::Team,
            Meaning::Opponent,
            Meaning::Lane,
        ];
        let fault = |meaning: Meaning| {
            let column = self.header.column(meaning)?;
            let fault = self.record.cell(column).fault()?;
            let (letter, heading) = (column_name(column), quote(self.header.heading(column)));
            Some((meaning, format!("Cell {letter}{}, under {heading}, {fault}", self.record.line)))
        };
        let (meanings, faults): (Vec<Meaning>, Vec<String>) =
            self.header.game_meanings().chain(needed).filter_map(fault).unzip();
        let has_games =
            || self.header.game_meanings().any(|meaning| !self.value(meaning).is_empty());
        match meanings.first() {
            Some(&first) if has_games() => Err(self.refuse(first, faults.join(" ")).into()),
            _ => Ok(()),
        }
    }

    pub fn rules(&self) -> Result<Rules, String> {
        match self.text(Meaning::Rules) {
            "" => Ok(self.options.rules),
            name => name.parse::<Rules>().map_err(|error| error.to_string()),
        }
    }

    pub fn date(&self) -> Option<Rc<str>> {
        let [date, day, month, year] = [Meaning::Date, Meaning::Day, Meaning::Month, Meaning::Year]
            .map(|meaning| self.known(meaning));
        if !date.is_empty() {
            Some(date.into())
        } else if [day, month, year].iter().all(|part| !part.is_empty()) && day.len() <= 2 {
            Some(format!("{year} {month} {day}").into())
        } else {
            // Without a month and a year, a Day column holds a weekday as often as a date.
            (day.chars().filter(char::is_ascii_digit).count() > 3
                && self.header.column(Meaning::Date).is_none())
            .then(|| day.into())
        }
    }

    /// The row's average, with any fraction dropped, as leagues do. In a table of balls, an average
    /// with a fraction is another program's running figure, so it is ignored.
    pub fn average(&self) -> Result<Option<Score>, String> {
        let cell = self.known(Meaning::Average);
        let has_balls = matches!(self.header.layout, Layout::ByBall | Layout::ByFrame);
        match Member::read_average(cell) {
            Ok(_) if has_balls => Ok(cell.parse().ok()),
            Ok(average) => Ok(average),
            Err(why) if self.options.is_for_league => Err(format!(
                "The average is {}, but {why}. Mend it, or add --column average=none.",
                quote(cell)
            )),
            Err(_) => {
                self.remark(Remark::BadAverage);
                Ok(None)
            }
        }
    }

    /// Makes a [`Row`] from a game, and adds the name, date, team and other details in these cells.
    pub fn row(&self, play: Play) -> Result<Row, String> {
        let mut row = Row::new(self.location.clone(), self.name()?, play, self.rules()?);
        row.written_date = self.date_above.cloned().or_else(|| self.date());
        row.game = self.game_number();
        row.label = self.label.filter(|_| self.options.is_for_league).map(Rc::from);
        row.is_from_our_csv =
            self.header.layout == Layout::ByBall && self.header.column(Meaning::Kind).is_some();
        let team = Name::optional(self.text(Meaning::Team)).map_err(|error| error.to_string())?;
        let presence =
            if self.says(Meaning::Left, "yes") { Presence::Left } else { Presence::Here };
        // `known` would discard "bye" as an empty value, but a bye is a valid opponent.
        let is_bye = self.value(Meaning::Opponent).eq_ignore_ascii_case(BYE);
        let opponent = if is_bye { BYE } else { self.known(Meaning::Opponent) };
        let [opponent, lane, location] =
            [opponent, &self.lanes(), self.known(Meaning::Place)].map(Name::shortened);
        row.entry = row
            .entry
            .with_team(team.filter(|team| team.as_str() != "NA").map(Into::into))
            .with_average(self.average()?.map(Average::Given))
            .with_handicap(self.handicap())
            .with_pacer(self.says(Meaning::Pacer, "yes"))
            .with_bumpers(self.says(Meaning::Bumpers, "yes"))
            .with_presence(presence)
            .with_details(Details { opponent, lane, place: location })
            .with_tags(self.tags()?);
        if row.is_from_our_csv {
            row.note = Note::optional(self.text(Meaning::Note));
            row.entry = row
                .entry
                .taken_over_from(Name::shortened(self.text(Meaning::BegunBy)).map(Person::named));
        }
        if row.is_from_our_csv
            && let Some(throwers) = csv_cell::read_throwers(self.text(Meaning::BowledBy))
            && let Some(team) = row.entry.team().cloned()
        {
            let crew = Crew::from_throwers(row.entry.balls(), &throwers);
            row.entry = row.entry.shared_by(team, crew);
        }
        let has_any = |meanings: &[Meaning]| {
            meanings.iter().any(|&meaning| self.header.column(meaning).is_some())
        };
        row.extras = Extras {
            details: has_any(&[Meaning::Opponent, Meaning::Lane, Meaning::Place]),
            tags: has_any(&[Meaning::Equipment, Meaning::Pattern, Meaning::Tags]),
            begun_by: has_any(&[Meaning::BegunBy]),
            bumpers: has_any(&[Meaning::Bumpers]),
            bowled_by: self.options.is_baker || has_any(&[Meaning::BowledBy]),
        };
        Ok(row)
    }

    /// The row's lane or pair. A spreadsheet turns the lanes `1-2` into 2 January or 1 February, so
    /// such a date is turned back.
    fn lanes(&self) -> Cow<'_, str> {
        let written = self.known(Meaning::Lane);
        let has_no_year = written.len() > 3 && DateMeanings::lacks_only_year(written);
        let date = if has_no_year {
            DateMeanings::of(&format!("{written} 2000")).only()
        } else {
            written.get(..10).and_then(|day| day.parse::<Date>().ok()).map(Into::into)
        };
        match date.map(|date| (date.month().min(date.day()), date.month().max(date.day()))) {
            Some((left, right)) if left + 1 == right => format!("{left}-{right}").into(),
            _ => written.into(),
        }
    }

    fn tags(&self) -> Result<Tags, String> {
        // In a table with a frame in each row, a number under "Ball" counts the balls of the frame,
        // and is not equipment.
        let is_ball_number = self.header.layout == Layout::FrameToARow
            && self.value(Meaning::Equipment).parse::<u8>().is_ok();
        let equipment = if is_ball_number { "" } else { self.known(Meaning::Equipment) };
        let cells = [equipment, self.known(Meaning::Pattern), self.text(Meaning::Tags)];
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(Tags::default());
        }
        cells.join(",").parse::<Tags>().map_err(|error| error.to_string())
    }

    /// Reads the game's number from a cell such as `2`, `#2` or `Game 2`.
    pub fn game_number(&self) -> Option<usize> {
        let digits = self
            .value(Meaning::GameNumber)
            .trim_start_matches(|first: char| !first.is_ascii_digit() && first != '-');
        let number =
            digits.parse::<u32>().ok()? as usize + usize::from(self.counts_games_from_zero);
        (number > 0).then_some(number)
    }

    fn handicap(&self) -> Option<Score> {
        let cell = self.known(Meaning::Handicap);
        let handicap = cell.parse().ok();
        if handicap.is_none() && !matches!(cell, "" | "-") {
            self.remark(Remark::BadHandicap);
        }
        handicap
    }
}

/// Joins the given name and the surname to `name`, unless it already includes them.
pub fn whole_name<'a>(given: &str, name: &'a str, surname: &str) -> Cow<'a, str> {
    let is_missing = |part: &&str| {
        !part.is_empty()
            && (!name.contains(' ') || !format!(" {name} ").contains(&format!(" {part} ")))
    };
    match [given, surname].map(|part| Some(part).filter(is_missing)) {
        [None, None] => name.into(),
        [given, surname] => {
            format!("{} {name} {}", given.unwrap_or_default(), surname.unwrap_or_default()).into()
        }
    }
}
