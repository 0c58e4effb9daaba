//! Opening the files named on the command line.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use jiff::ZonedDateTime;

use super::Failure;
use super::args::ReadArgs;
use super::notes::{note, problem};
use crate::formats::read::{self, Content, Dates, Options, ReadError, Remarks, Row, Rows};
use crate::import::Offer;
use crate::league::Member;
use crate::series::{Person, Series};
use crate::store::{Books, Store};

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

impl ReadArgs {
    pub fn options(&self, needs_dates: bool) -> Options {
        let dates = if needs_dates {
            Dates::Settle { order: self.date_order, this_year: ZonedDateTime::now().year() }
        } else {
            Dates::Ignore
        };
        Options {
            rules: self.rules,
            dates,
            columns: self.column.clone(),
            sheets: self.sheet.clone(),
            has_name: self.name.is_some(),
            is_for_league: false,
            reports_empty_cells: false,
        }
    }
}

impl Input<'_> {
    /// Reports the problem and returns `None` if it cannot be opened. The remarks are for
    /// [`Self::remark`], once the content has been read.
    pub fn open(self, args: &ReadArgs, needs_dates: bool) -> Option<(Content, Remarks)> {
        self.open_with(args, &args.options(needs_dates))
    }

    pub fn open_with(self, args: &ReadArgs, options: &Options) -> Option<(Content, Remarks)> {
        let opened = self.bytes().and_then(|(input, size)| read::open(input, size, options));
        let opened = opened.inspect_err(|error| self.note(error)).ok()?;
        for note in &opened.notes {
            self.problem(note);
        }
        let content = match (opened.content, args.name.clone().map(Person::named)) {
            (Content::Rows(rows), Some(person)) => Content::Rows(Box::new(rows.map(move |row| {
                let mut row: Row = row?;
                if row.entry.name().is_none() {
                    row.entry = row.entry.with_person(Some(person.clone()));
                }
                Ok(row)
            }))),
            (Content::Saved(mut series), person) => {
                if let Some(person) = person {
                    series
                        .name_the_unnamed(person)
                        .inspect_err(|refusal| self.note(refusal))
                        .ok()?;
                }
                self.complete(&mut series);
                Content::Saved(series)
            }
            (content, _) => content,
        };
        Some((content, opened.remarks))
    }

    /// Gives a saved series the names and the league's figures that it has everywhere else.
    fn complete(self, series: &mut Series) {
        let books = Store::locate().and_then(|store| Books::open(&store));
        let outcome =
            books.map_err(|error| error.to_string()).and_then(|mut books| books.complete(series));
        if let Err(why) = outcome
            && series.rounds().iter().any(|round| round.follows_league)
        {
            self.note(&format_args!(
                "Its handicaps and blinds come from its league, so they are left out. {why}"
            ));
        }
    }

    pub fn remark(self, remarks: &Remarks) {
        for line in &remarks.lines() {
            self.note(line);
        }
    }

    /// Without their dates, a file's games make one series. Here and below, every bad line is
    /// reported, and then the whole file is refused.
    pub fn read_as_one(self, args: &ReadArgs) -> Result<Series, Failure> {
        match self.open(args, false).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _) => Ok(series),
            (Content::Rows(rows), remarks) => self
                .sound_rows(rows, &remarks, |rows| read::one_series(rows))?
                .ok_or(Failure::Reported),
        }
    }

    pub fn read_by_day(self, args: &ReadArgs) -> Result<Vec<Series>, Failure> {
        match self.open(args, true).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _) => Ok(vec![series]),
            (Content::Rows(rows), remarks) => {
                self.sound_rows(rows, &remarks, |rows| read::series_by_day(rows))
            }
        }
    }

    /// The same, for an import.
    pub fn read_offer(self, args: &ReadArgs, reports_empty_cells: bool) -> Result<Offer, Failure> {
        let options = Options { reports_empty_cells, ..args.options(true) };
        match self.open_with(args, &options).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _) => {
                Ok(Offer { series: vec![series], is_numbered: false, is_saved_series: true })
            }
            (Content::Rows(rows), remarks) => {
                let rows =
                    read::without_false_numbers(
                        self.sound_rows(rows, &remarks, |rows| rows.collect())?,
                    );
                let is_numbered = read::are_numbered(&rows);
                Ok(Offer { series: read::series_by_day(rows), is_numbered, is_saved_series: false })
            }
        }
    }

    /// What `take` makes of the rows, unless one of them is bad.
    pub fn sound_rows<T>(
        self,
        rows: Rows,
        remarks: &Remarks,
        take: impl FnOnce(&mut dyn Iterator<Item = Row>) -> T,
    ) -> Result<T, Failure> {
        let mut is_sound = true;
        let taken = take(&mut rows.flat_map(|row| {
            row.inspect_err(|error| {
                is_sound = false;
                self.problem(error);
            })
        }));
        self.remark(remarks);
        if is_sound { Ok(taken) } else { Err(Failure::Reported) }
    }

    pub fn read_roster(self) -> Result<Vec<Member>, Failure> {
        let members = self.bytes().and_then(|(input, size)| read::roster(input, size));
        members.map_err(|error| Failure::input(format!("{self}: {error}")))
    }

    /// Says something about one of its lines, unless too much has been said already.
    pub fn problem(self, message: &impl Display) {
        problem(&format_args!("{self}: {message}"));
    }

    /// Says something about it on standard error.
    pub fn note(self, message: &impl Display) {
        note(&format_args!("{self}: {message}"));
    }

    fn is_standard_input(self) -> bool {
        self.0 == Path::new("-")
    }

    fn bytes(self) -> Result<(Box<dyn Read>, Option<u64>), ReadError> {
        if self.is_standard_input() {
            return Ok((Box::new(io::stdin()), None));
        }
        let file = File::open(self.0).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("There is no such file."),
            _ => error,
        })?;
        let size = file.metadata()?.len();
        Ok((Box::new(file), Some(size)))
    }
}

impl Display for Input<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if self.is_standard_input() {
            f.write_str("standard input")
        } else {
            self.0.display().fmt(f)
        }
    }
}
