use std::fmt::{self, Display};
use std::io;
use std::sync::Arc;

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
    #[error("No game was found. Passed over {0}.")]
    AllPassedOver(String),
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
    #[error("{place}: {}{why}", bowler.as_ref().map(|name| format!("{name}: ")).unwrap_or_default())]
    Line { place: Place, bowler: Option<String>, why: String },
    #[error("There is no sheet {wanted}. The sheets are {sheets}.")]
    NoSuchSheet { wanted: String, sheets: String },
    #[error("Every sheet that has anything in it is hidden: {0}. Add --sheet NAME to read one.")]
    OnlyHiddenSheets(String),
    #[error("This is a database. Export its scores as CSV, with the program that made it.")]
    Database,
    #[error(
        "This is a drawing of a scorecard, which cannot be read. Write each game on a line, as in Ana: X 7/ 9-"
    )]
    DrawnCard,
    #[error(
        "{0}: this holds totals over several games, and not the games themselves. Give the sheets that it was added up from."
    )]
    OnlyTotals(String),
}

/// A line of a file, or a row of a workbook's sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    pub sheet: Option<Arc<str>>,
    pub line: u64,
}

impl From<u64> for Place {
    fn from(line: u64) -> Self {
        Self { sheet: None, line }
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.sheet {
            Some(sheet) => write!(f, "sheet {}: line {}", quote(sheet), self.line),
            None => write!(f, "line {}", self.line),
        }
    }
}

impl ReadError {
    pub fn at(place: impl Into<Place>, why: impl Display) -> Self {
        Self::of_bowler(place, None::<&str>, why)
    }

    pub fn of_bowler(
        place: impl Into<Place>,
        bowler: Option<impl Display>,
        why: impl Display,
    ) -> Self {
        Self::Line {
            place: place.into(),
            bowler: bowler.map(|name| name.to_string()),
            why: why.to_string(),
        }
    }

    pub(super) fn in_sheet(self, sheet: &Arc<str>) -> Self {
        match self {
            Self::Line { place, bowler, why } => {
                Self::Line { place: Place { sheet: Some(Arc::clone(sheet)), ..place }, bowler, why }
            }
            error => Self::InSheet { sheet: quote(sheet), error: Box::new(error) },
        }
    }
}

/// The start of some text, in quotes, for a message.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", crate::card::text::clip(&text.replace('\t', " "), 40))
}
