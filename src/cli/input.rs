//! Opening the files named on the command line.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::rc::Rc;

use jiff::ZonedDateTime;

use super::Failure;
use super::args::ReadArgs;
use super::notes::{note, problem};
use crate::formats::offer::LeagueReader;
use crate::formats::read::question::{Answer, Question};
use crate::formats::read::{self, Content, Dates, Options, ReadError, Remarks, Row, Rows};
use crate::league::{League, SheetGame};
use crate::series::{Entry, Person, Series, lineup};
use crate::store::{Books, Store, answers};

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

pub fn options(args: &ReadArgs, needs_dates: bool) -> Options {
    let this_year = ZonedDateTime::now().year();
    let store = Store::locate().ok().filter(|_| !args.forget);
    let remembered = store.and_then(|store| answers::read(&store).inspect_err(note).ok());
    Options {
        rules: args.rules,
        dates: if needs_dates { Dates::Settle { this_year } } else { Dates::Ignore },
        answers: args.answers(),
        remembered: remembered.unwrap_or_default(),
        name: args.name.clone(),
        is_baker: args.baker,
        ..Options::default()
    }
}

impl Input<'_> {
    /// Opens the file, or reports the problem and returns `None`. Pass the remarks to
    /// [`Self::remark`] after reading the content, because reading adds to them.
    pub fn open(self, args: &ReadArgs, needs_dates: bool) -> Option<(Content, Remarks)> {
        self.open_with(&options(args, needs_dates))
    }

    fn open_with(self, options: &Options) -> Option<(Content, Remarks)> {
        let opened = self.reader().and_then(|input| read::open(input, options));
        let opened = opened.inspect_err(|error| self.note(error)).ok()?;
        self.recall(&opened.recalled);
        self.refuse_if_any(&opened.questions).ok()?;
        for note in &opened.notes {
            self.problem(note);
        }
        let content = match (opened.content, options.name.clone().map(Person::named)) {
            (Content::Saved(mut series), person) => {
                if let Some(person) = person {
                    lineup::name_the_unnamed(&mut series, person)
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

    /// Reads all of the file's games as one series, ignoring their dates. As in the other `read_`
    /// methods for games, every bad line is reported before the whole file is refused.
    pub fn read_as_one(self, args: &ReadArgs) -> Result<Series, Failure> {
        match self.open(args, false).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _) => Ok(series),
            (Content::Rows(rows), remarks) => self
                .with_checked_rows(rows, &remarks, |rows| read::one_series(rows))?
                .ok_or(Failure::Reported),
        }
    }

    pub fn read_by_day(self, args: &ReadArgs) -> Result<Vec<Series>, Failure> {
        match self.open(args, true).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _) => Ok(vec![series]),
            (Content::Rows(rows), remarks) => {
                self.with_checked_rows(rows, &remarks, |rows| read::series_by_day(rows))
            }
        }
    }

    /// Reads each game as a separate row, with the date and game number that the file gives it.
    pub fn read_rows(self, args: &ReadArgs) -> Result<Vec<Row>, Failure> {
        match self.open(args, true).ok_or(Failure::Reported)? {
            (Content::Rows(rows), remarks) => {
                self.with_checked_rows(rows, &remarks, |rows| rows.collect())
            }
            (Content::Saved(series) | Content::RollLog(series), _) => {
                let row = |entry: &Entry| Row {
                    entry: entry.clone(),
                    date: series.date,
                    ..Row::new(1, None, entry.play(), args.rules)
                };
                Ok(series.scored_entries().map(row).collect())
            }
        }
    }

    /// Reads a league's score sheet. With `has_formula`, a row's handicap is worked out from its
    /// average, whatever its handicap column says.
    pub fn read_for_league(
        self,
        league: &League,
        has_formula: bool,
        args: &ReadArgs,
    ) -> Result<Vec<SheetGame>, Failure> {
        let options = &Options { is_for_league: true, ..options(args, true) };
        let (saved, rows) = match self.open_with(options).ok_or(Failure::Reported)? {
            (Content::Saved(series) | Content::RollLog(series), _) => (Some(series), Vec::new()),
            (Content::Rows(rows), remarks) => {
                (None, self.with_checked_rows(rows, &remarks, |rows| rows.collect())?)
            }
        };
        let mut questions = Vec::new();
        let sheet = LeagueReader { league, has_formula, earlier: None, options }.read(
            saved,
            rows,
            &mut questions,
        );
        self.refuse_if_any(&questions).map(|()| sheet.games)
    }

    /// Reports each question and refuses the file, for commands that cannot ask for an answer.
    pub fn refuse_if_any(self, questions: &[Question]) -> Result<(), Failure> {
        for question in questions {
            self.problem(question);
        }
        if questions.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Says which remembered answers were used.
    pub fn recall(self, answers: &[Answer]) {
        let options: Vec<String> = answers.iter().map(Answer::to_string).collect();
        if !options.is_empty() {
            self.note(&format_args!(
                "used the answers given before for these headings: {}; --forget drops them",
                options.join(" ")
            ));
        }
    }

    /// Passes the rows to `take` and returns its result. If any row is bad, this reports it and
    /// fails.
    pub fn with_checked_rows<T>(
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

    /// Reads a file that holds a single table, such as a roster.
    pub fn read_table<T>(
        self,
        encoding: Option<&Answer>,
        read: impl FnOnce(Box<dyn Read>, &Options) -> Result<T, ReadError>,
    ) -> Result<T, Failure> {
        let options =
            Options { answers: encoding.cloned().into_iter().collect(), ..Options::default() };
        let table = self.reader().and_then(|input| read(input, &options));
        table.map_err(|error| Failure::input(format!("{self}: {error}")))
    }

    /// Reports a problem with one line of this file, unless too many have been reported already.
    pub fn problem(self, message: &impl Display) {
        problem(&format_args!("{self}: {message}"));
    }

    /// Writes a message about this file to standard error.
    pub fn note(self, message: &impl Display) {
        note(&format_args!("{self}: {message}"));
    }

    fn is_standard_input(self) -> bool {
        self.0 == Path::new("-")
    }

    /// Reads the whole file into memory, because an import reads it again after each answer.
    pub fn bytes(self) -> Result<Rc<[u8]>, ReadError> {
        let bytes = read::hold(self.reader()?, read::MOST_HELD)?;
        if bytes.len() as u64 > read::MOST_HELD {
            return Err(io::Error::other(
                "A file to import is at most 128 MiB, and this is larger.",
            )
            .into());
        }
        Ok(bytes)
    }

    fn reader(self) -> Result<Box<dyn Read>, ReadError> {
        if self.is_standard_input() {
            return Ok(Box::new(io::stdin()));
        }
        let file = File::open(self.0).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other("There is no such file."),
            _ => error,
        })?;
        Ok(Box::new(file))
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
