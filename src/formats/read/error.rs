use std::{fmt::Display, io};

use super::saved::DecodeError;

/// Why a file, or one line of it, cannot be read. The caller adds the file's name.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error(transparent)]
    Saved(#[from] DecodeError),
    #[error("The file is empty: there is no game in it.")]
    Empty,
    #[error("This is neither text nor a workbook.")]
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
    #[error("sheet {sheet}: {error}")]
    InSheet { sheet: String, error: Box<Self> },
    #[error("A roll log or a saved series is at most 16 MiB, and this is larger.")]
    TooLarge,
    #[error("line {line}: {}{why}", bowler.as_ref().map(|name| format!("{name}: ")).unwrap_or_default())]
    Line { line: u64, bowler: Option<String>, why: String },
}

impl ReadError {
    pub fn at(line: u64, why: impl Display) -> Self {
        Self::of_bowler(line, None::<&str>, why)
    }

    pub fn of_bowler(line: u64, bowler: Option<impl Display>, why: impl Display) -> Self {
        Self::Line { line, bowler: bowler.map(|name| name.to_string()), why: why.to_string() }
    }
}

/// The start of some text, in quotes, for a message.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", crate::card::text::clip(&text.replace('\t', " "), 40))
}
