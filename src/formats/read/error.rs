use std::fmt::Display;
use std::io;

use crate::formats::read::question::{Location, Question};
use crate::formats::saved::DecodeError;

/// Why a file, or one line of it, cannot be read. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Saved(#[from] DecodeError),
    #[error("The file is empty: there is no game in it.")]
    Empty,
    #[error("This is neither text nor a workbook. If it is UTF-16, add --encoding utf-16le.")]
    NotText,
    #[error(
        "This is bowling's {0} report, which cannot be read back. \
         Give the file that it was made from, or a report in --format csv."
    )]
    OwnReport(&'static str),
    #[error("This JSON is not a saved series. Scores can be read from a spreadsheet or from text.")]
    OtherJson,
    #[error("This workbook cannot be read: {0}. Try saving it as CSV.")]
    Workbook(String),
    #[error("A roll log or a saved series is at most 16 MiB, and this is larger.")]
    TooLarge,
    #[error("{0}")]
    Question(Box<Question>),
    #[error("There is no sheet {wanted}. The sheets are {sheets}.")]
    NoSuchSheet { wanted: String, sheets: String },
    #[error("This is a database. Export its scores as CSV, with the program that made it.")]
    Database,
    #[error(
        "This is a drawing of a scorecard, which cannot be read. Write each game on a line, as in Ana: X 7/ 9-"
    )]
    DrawnCard,
}

impl ReadError {
    pub fn at(location: impl Into<Location>, why: impl Display) -> Self {
        Question::new(location, why).into()
    }

    pub fn of_bowler(
        location: impl Into<Location>,
        bowler: Option<impl Display>,
        why: impl Display,
    ) -> Self {
        Question::new(location, why).about(bowler).into()
    }
}

impl From<Question> for ReadError {
    fn from(question: Question) -> Self {
        Self::Question(Box::new(question))
    }
}

impl From<ReadError> for Question {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Question(question) => *question,
            other => Self::new(0, other),
        }
    }
}
