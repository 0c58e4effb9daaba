//! Opening the files named on the command line.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::args::ReadArgs;
use super::failure::{Failure, note};
use crate::card::text;
use crate::formats::read::{self, Content, Dates, Options, ReadError};
use crate::series::{Joining, Series};

/// A file, or standard input.
#[derive(Clone, Copy)]
pub struct Input<'a>(pub &'a Path);

/// Everything in a file.
pub struct Whole {
    pub series: Vec<Series>,
    pub joining: Joining,
}

impl Input<'_> {
    /// Reports the problem and returns `None` if it cannot be opened.
    pub fn open(self, args: ReadArgs, needs_dates: bool) -> Option<Content> {
        let dates = if needs_dates { Dates::Settle(args.date_order) } else { Dates::Ignore };
        let opened = self.bytes().and_then(|(input, size)| {
            read::open(input, size, Options { rules: args.rules, dates })
        });
        let opened = opened.inspect_err(|error| self.note(error)).ok()?;
        for (line, title) in &opened.titles {
            self.note(&format_args!(
                "line {line}: skipped the title \"{}\"",
                text::clip(title.trim_end_matches([',', ';', '\t']), 60)
            ));
        }
        Some(opened.content)
    }

    /// All of its series. Every bad line is reported, and then the whole file is refused.
    pub fn read_whole(self, args: ReadArgs, needs_dates: bool) -> Result<Whole, Failure> {
        let rows = match self.open(args, needs_dates).ok_or(Failure::Reported)? {
            Content::Saved(series) | Content::RollLog(series) => {
                return Ok(Whole { series: vec![series], joining: Joining::BySharedGames });
            }
            Content::Rows(rows) => rows,
        };
        let mut is_sound = true;
        let all = read::outings(rows.flat_map(|row| {
            row.inspect_err(|error| {
                is_sound = false;
                self.note(error);
            })
        }));
        if is_sound {
            Ok(Whole { series: all, joining: Joining::ByDay })
        } else {
            Err(Failure::Reported)
        }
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
