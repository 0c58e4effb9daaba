//! One row's cells, by what their columns hold.

use std::borrow::Cow;
use std::rc::Rc;

use bowling::Rules;

use super::header::{Header, Layout};
use crate::formats::csv_cell::{self, Extras};
use crate::formats::read::error::quote;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::{Options, Remark, Remarks};
use crate::formats::read::record::{Cell, Record, column_name};
use crate::formats::read::vocabulary::{self, means};
use crate::formats::read::{Place, Row};
use crate::league::Member;
use crate::series::{Average, BYE, Details, Name, Note, Person, Play, Presence, Score, Tags};

pub(super) struct Cells<'a> {
    pub header: &'a Header,
    pub record: &'a Record,
    pub place: Place,
    pub options: &'a Options,
    pub counts_games_from_zero: bool,
    pub remarks: &'a Remarks,
}

impl Cells<'_> {
    pub fn text(&self, column: Meaning) -> &str {
        csv_cell::unguard(self.header.place(column).map_or("", |place| self.record.cell(place)))
    }

    /// A cell that should hold a number or marks, without what spreadsheets add to those.
    pub fn value(&self, column: Meaning) -> &str {
        let cell = self.text(column).trim_start_matches('\'');
        let cell = cell.strip_prefix("=\"").and_then(|text| text.strip_suffix('"')).unwrap_or(cell);
        let is_zeros =
            |fraction: &str| !fraction.is_empty() && fraction.bytes().all(|digit| digit == b'0');
        // In a frame's cell, `8,0` is two balls.
        let points: &[char] =
            if matches!(column, Meaning::Frame(_)) { &['.'] } else { &['.', ','] };
        cell.split_once(points)
            .filter(|(_, fraction)| is_zeros(fraction))
            .map_or(cell, |(whole, _)| whole)
    }

    /// The value, or nothing if it only says that there is none, as `NA` does.
    pub fn known(&self, column: Meaning) -> &str {
        let value = self.value(column);
        if value.starts_with(char::is_numeric) || !means(&vocabulary::key(value), "nothing") {
            value
        } else {
            ""
        }
    }

    pub fn says(&self, column: Meaning, meaning: &str) -> bool {
        let value = self.value(column);
        !value.is_empty() && means(&vocabulary::key(value), meaning)
    }

    pub fn remark(&self, remark: Remark) {
        self.remarks.add(remark, self.place.clone());
    }

    pub fn name(&self) -> Result<Option<Name>, String> {
        let [given, name, surname] =
            [Meaning::GivenName, Meaning::Bowler, Meaning::Surname].map(|column| self.text(column));
        Name::optional(&whole_name(given, name, surname)).map_err(|error| error.to_string())
    }

    /// Refuses a row of games that has an error, or a formula with no value, in a cell that it needs.
    pub fn check_for_faults(&self, score_columns: &[Meaning]) -> Result<(), String> {
        if self.record.cells.iter().all(|cell| matches!(cell, Cell::Empty | Cell::Value(_)))
            || self.is_labelled_as_totals()
        {
            return Ok(());
        }
        let has_games = score_columns.iter().any(|&column| !self.value(column).is_empty());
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
        let places =
            score_columns.iter().chain(&needed).filter_map(|&column| self.header.place(column));
        let fault = |place: usize| {
            let column = place + self.record.columns.as_ref().map_or(0, |columns| columns.start);
            let fault = self.record.cells.get(place)?.fault()?;
            Some(format!(
                "Cell {}{}, under {}, {fault}",
                column_name(column),
                self.record.line,
                quote(self.header.heading(place))
            ))
        };
        let faults: Vec<String> = places.filter_map(fault).collect();
        if has_games && !faults.is_empty() { Err(faults.join(" ")) } else { Ok(()) }
    }

    pub fn rules(&self) -> Result<Rules, String> {
        match self.text(Meaning::Rules) {
            "" => Ok(self.options.rules),
            name => name.parse::<Rules>().map_err(|error| error.to_string()),
        }
    }

    pub fn date(&self) -> Option<Rc<str>> {
        let [date, day, month, year] = [Meaning::Date, Meaning::Day, Meaning::Month, Meaning::Year]
            .map(|column| self.known(column));
        if !date.is_empty() {
            Some(date.into())
        } else if [day, month, year].iter().all(|part| !part.is_empty()) && day.len() <= 2 {
            Some(format!("{year} {month} {day}").into())
        } else {
            // Alone, a day is as often a weekday as a date.
            (day.chars().filter(char::is_ascii_digit).count() > 3
                && self.header.place(Meaning::Date).is_none())
            .then(|| day.into())
        }
    }

    /// With the fraction dropped, as leagues do. Beside balls, one with a fraction is a running
    /// figure from another program, and no ground for a handicap.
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

    /// Whether it is labelled as sums or averages of other rows.
    pub fn is_labelled_as_totals(&self) -> bool {
        let is_label = |cell: &str| {
            cell.starts_with(char::is_alphabetic) && means(&vocabulary::key(cell), "sum")
        };
        let name = self.text(Meaning::Bowler);
        // "Team total" and "Total pins", but not a bowler called Ana Media.
        let has_total = |cell: &str| {
            cell.contains(' ')
                && vocabulary::words(cell)
                    .iter()
                    .any(|word| word.starts_with("tota") && means(word, "sum") || word == "average")
        };
        let labels = [name, self.text(Meaning::Date), self.text(Meaning::GameNumber)];
        // Beside a name, "Scratch" or "Handicap" in the first column is a division.
        let first = self.record.cell(0);
        labels.into_iter().any(is_label)
            || (is_label(first) && (name.is_empty() || means(&vocabulary::key(first), "total")))
            || has_total(name)
            || (name.is_empty()
                && self.record.texts().any(|cell| is_label(cell) || has_total(cell))
                && self.date().is_none())
    }

    /// A game with everything else that the row says.
    pub fn row(&self, play: Play) -> Result<Row, String> {
        let mut row = Row::new(self.place.clone(), self.name()?, play, self.rules()?);
        row.written_date = self.date();
        row.game = self.game_number();
        row.is_from_our_csv =
            self.header.layout == Layout::ByBall && self.header.place(Meaning::Kind).is_some();
        let team = Name::optional(self.text(Meaning::Team)).map_err(|error| error.to_string())?;
        let presence =
            if self.says(Meaning::Left, "yes") { Presence::Left } else { Presence::Here };
        // A bye is no score, but it is an opponent.
        let is_bye = self.value(Meaning::Opponent).eq_ignore_ascii_case(BYE);
        let opponent = if is_bye { BYE } else { self.known(Meaning::Opponent) };
        let [opponent, lane, place] =
            [opponent, self.known(Meaning::Lane), self.known(Meaning::Place)].map(Name::shortened);
        row.entry = row
            .entry
            .with_team(team.filter(|team| team.as_str() != "NA").map(Into::into))
            .with_average(self.average()?.map(Average::Given))
            .with_handicap(self.handicap())
            .with_pacer(self.says(Meaning::Pacer, "yes"))
            .with_bumpers(self.says(Meaning::Bumpers, "yes"))
            .with_presence(presence)
            .with_details(Details { opponent, lane, place })
            .with_tags(self.tags()?);
        if row.is_from_our_csv {
            row.note = Note::optional(self.text(Meaning::Note));
            row.entry = row
                .entry
                .taken_over_from(Name::shortened(self.text(Meaning::BegunBy)).map(Person::named));
        }
        let has_any =
            |columns: &[Meaning]| columns.iter().any(|&column| self.header.place(column).is_some());
        row.extras = Extras {
            details: has_any(&[Meaning::Opponent, Meaning::Lane, Meaning::Place]),
            tags: has_any(&[Meaning::Equipment, Meaning::Pattern, Meaning::Tags]),
            begun_by: has_any(&[Meaning::BegunBy]),
            bumpers: has_any(&[Meaning::Bumpers]),
        };
        Ok(row)
    }

    fn tags(&self) -> Result<Tags, String> {
        // Under "Ball", a sheet of frames counts the balls of each.
        let is_ball_number = self.header.layout == Layout::FrameToARow
            && self.value(Meaning::Equipment).parse::<u8>().is_ok();
        let equipment = if is_ball_number { "" } else { self.known(Meaning::Equipment) };
        let cells = [equipment, self.known(Meaning::Pattern), self.text(Meaning::Tags)];
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(Tags::default());
        }
        cells.join(",").parse::<Tags>().map_err(|error| error.to_string())
    }

    /// From `2`, `#2` or `Game 2`.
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

/// A name with whichever of its other parts it does not hold already.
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
