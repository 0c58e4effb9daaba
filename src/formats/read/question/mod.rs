//! The questions that a reader asks where it would otherwise have to guess, and their answers.
//! Start with [`Question`] in this file, and then read `answer.rs`.
//!
//! Every [`Answer`] is also an option on the command line. So the review screen and a refusal offer
//! the same choices, and what is remembered for next week is a list of options.

mod answer;
mod area;

use std::fmt::{self, Display};
use std::sync::Arc;

pub use answer::{Answer, Hidden, Remembered, Rows};
pub use area::{Area, column_name, column_number};

/// A line of a file, or a row or a cell of a sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Location {
    pub sheet: Option<Arc<str>>,
    /// The line or row, counted from 1. It is 0 in a question about the whole file.
    pub line: u64,
    /// The column, counted from 0.
    pub column: Option<usize>,
}

/// Something that stops a file from being read. If a question has no choices, the person must
/// correct the file.
#[derive(Clone, Debug)]
pub struct Question {
    pub location: Location,
    pub bowler: Option<String>,
    pub cause: String,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug)]
pub struct Choice {
    /// What this choice means to the person, such as "game 2 was 135".
    pub meaning: String,
    pub answer: Answer,
}

impl Location {
    pub fn in_column(&self, column: usize) -> Self {
        Self { column: Some(column), ..self.clone() }
    }

    /// The area that covers this cell, or the whole row if there is no column.
    pub fn area(&self) -> Area {
        Area {
            sheet: self.sheet.as_deref().map(str::to_owned),
            lines: self.line..=self.line,
            columns: self.column.map(|column| column..=column),
        }
    }

    /// The cell's name in a spreadsheet, such as `C4`.
    pub fn cell_name(&self) -> Option<String> {
        self.column.map(|column| format!("{}{}", column_name(column), self.line))
    }
}

impl From<u64> for Location {
    fn from(line: u64) -> Self {
        Self { line, ..Self::default() }
    }
}

impl Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(sheet) = &self.sheet {
            write!(f, "sheet {}: ", quote(sheet))?;
        }
        write!(f, "line {}", self.line)
    }
}

impl Question {
    pub fn new(location: impl Into<Location>, cause: impl Display) -> Self {
        Self {
            location: location.into(),
            bowler: None,
            cause: cause.to_string(),
            choices: Vec::new(),
        }
    }

    pub fn about(self, bowler: Option<impl Display>) -> Self {
        Self { bowler: bowler.map(|name| name.to_string()), ..self }
    }

    pub fn or(mut self, meaning: impl Display, answer: Answer) -> Self {
        self.choices.push(Choice { meaning: meaning.to_string(), answer });
        self
    }
}

/// The question as a refusal, for when there is no terminal to ask at.
impl Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.location.line > 0 {
            write!(f, "{}", self.location)?;
            if let Some(cell) = self.location.cell_name().filter(|_| !self.choices.is_empty()) {
                write!(f, ", cell {cell}")?;
            }
            write!(f, ": ")?;
        }
        if let Some(bowler) = &self.bowler {
            write!(f, "{bowler}: ")?;
        }
        write!(f, "{}", self.cause)?;
        for (index, Choice { meaning, answer }) in self.choices.iter().enumerate() {
            write!(f, "{} {answer} ({meaning})", if index == 0 { "\n  Add" } else { ", or" })?;
        }
        write!(f, "{}", if self.choices.is_empty() { "" } else { "." })
    }
}

/// The start of some text, in quotes, for a message.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", crate::text::clip(&text.replace('\t', " "), 40))
}
