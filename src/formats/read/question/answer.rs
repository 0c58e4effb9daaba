//! The answers to a reader's questions, each of which is also a command-line option.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use clap::ValueEnum;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::Area;
use crate::formats::read::{ColumnChoice, DateOrder};
use crate::series::Name;

/// An answer to a question about a file. Where two answers disagree, the later one counts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "[String; 2]", try_from = "[String; 2]")]
pub enum Answer {
    Column(ColumnChoice),
    Sheet(String),
    Range(Area),
    Keep(Rows),
    Skip(Rows),
    /// Read the cell as if it held this text.
    Cell(Area, String),
    Hidden(Hidden),
    Encoding(&'static Encoding),
    DateOrder(DateOrder),
    Year(i16),
    /// Whether a notebook's last number, where it is the sum of the others, is their total.
    LastIsTotal(bool),
    /// The first name is a misspelling of the second.
    Same(Name, Name),
    /// Treat this name, which is on no roster, as a new substitute. `None` does so for every such
    /// name.
    NewSubstitutes(Option<Name>),
    AnyGames,
    Replace,
    KeepSaved,
    AllNew,
}

/// Some rows of a sheet, chosen by their area or by the label above them. A label still finds the
/// rows when next week's sheet has them elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rows {
    In(Area),
    Under(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Read,
    Skip,
}

/// The answers from earlier imports, keyed by the headings of the sheet that they were about.
pub type Remembered = BTreeMap<String, Vec<Answer>>;

impl Answer {
    /// The answer that an option gives. `option` is its name without the hyphens.
    pub fn parse(option: &str, value: &str) -> Result<Self, String> {
        let pair = |example| value.split_once('=').ok_or(format!("write it like {example}"));
        let name = |text: &str| text.parse::<Name>().map_err(|error| error.to_string());
        let rows = || value.parse().map_or_else(|_| Rows::Under(value.to_owned()), Rows::In);
        Ok(match (option, value) {
            ("column", _) => Self::Column(value.parse()?),
            ("sheet", _) => Self::Sheet(value.to_owned()),
            ("range", _) => Self::Range(value.parse()?),
            ("keep", _) => Self::Keep(rows()),
            ("skip", _) => Self::Skip(rows()),
            ("cell", _) => Self::Cell(pair("G8=414")?.0.parse()?, pair("G8=414")?.1.to_owned()),
            ("hidden", "read") => Self::Hidden(Hidden::Read),
            ("hidden", "skip") => Self::Hidden(Hidden::Skip),
            ("hidden", _) => return Err("it is read or skip".to_owned()),
            ("encoding", _) => Self::Encoding(
                Encoding::for_label_no_replacement(value.as_bytes())
                    .ok_or("name an encoding such as windows-1250, shift_jis or utf-16le")?,
            ),
            ("date-order", _) => Self::DateOrder(DateOrder::from_str(value, false)?),
            ("year", _) => Self::Year(
                value
                    .parse()
                    .ok()
                    .filter(|year| (1000..9000).contains(year))
                    .ok_or("write it like 2026")?,
            ),
            ("last-number", "total" | "game") => Self::LastIsTotal(value == "total"),
            ("last-number", _) => return Err("it is total or game".to_owned()),
            ("same", _) => Self::Same(name(pair("Benn=Ben")?.0)?, name(pair("Benn=Ben")?.1)?),
            ("new-substitutes", "") => Self::NewSubstitutes(None),
            ("new-substitutes", _) => Self::NewSubstitutes(Some(name(value)?)),
            _ => return Err(format!("there is no option --{option}")),
        })
    }

    /// Whether the answer will also be true of next week's sheet, and so is worth remembering.
    pub fn is_lasting(&self) -> bool {
        matches!(
            self,
            Self::Column(_)
                | Self::Keep(Rows::Under(_))
                | Self::Skip(Rows::Under(_))
                | Self::Hidden(_)
                | Self::Encoding(_)
                | Self::DateOrder(_)
                | Self::Same(..)
        )
    }
}

/// The option's name and its value.
impl From<Answer> for [String; 2] {
    fn from(answer: Answer) -> Self {
        let rows = |rows| match rows {
            Rows::In(area) => area.to_string(),
            Rows::Under(label) => label,
        };
        let (option, value) = match answer {
            Answer::Column(choice) => ("column", choice.to_string()),
            Answer::Sheet(name) => ("sheet", name),
            Answer::Range(area) => ("range", area.to_string()),
            Answer::Keep(which) => ("keep", rows(which)),
            Answer::Skip(which) => ("skip", rows(which)),
            Answer::Cell(area, text) => ("cell", format!("{area}={text}")),
            Answer::Hidden(Hidden::Read) => ("hidden", "read".to_owned()),
            Answer::Hidden(Hidden::Skip) => ("hidden", "skip".to_owned()),
            Answer::Encoding(encoding) => ("encoding", encoding.name().to_lowercase()),
            Answer::DateOrder(order) => ("date-order", order.name().to_owned()),
            Answer::Year(year) => ("year", year.to_string()),
            Answer::LastIsTotal(true) => ("last-number", "total".to_owned()),
            Answer::LastIsTotal(false) => ("last-number", "game".to_owned()),
            Answer::Same(written, meant) => ("same", format!("{written}={meant}")),
            Answer::NewSubstitutes(name) => {
                ("new-substitutes", name.map(|name| name.to_string()).unwrap_or_default())
            }
            Answer::AnyGames => ("any-games", String::new()),
            Answer::Replace => ("replace", String::new()),
            Answer::KeepSaved => ("keep-saved", String::new()),
            Answer::AllNew => ("all-new", String::new()),
        };
        [option.to_owned(), value]
    }
}

impl TryFrom<[String; 2]> for Answer {
    type Error = String;

    fn try_from([option, value]: [String; 2]) -> Result<Self, String> {
        Self::parse(&option, &value)
    }
}

/// The option as it is typed in a shell. Text from a sheet is quoted, so that it runs nothing.
impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [option, value] = self.clone().into();
        let is_same_in_every_order =
            value.chars().all(|mark| mark.is_alphanumeric() || "=:-_.".contains(mark));
        // A value that is optional, or that starts like an option, must be joined on.
        let is_joined = matches!(self, Self::NewSubstitutes(_)) || value.starts_with('-');
        let joint = if is_joined { "=" } else { " " };
        match value.as_str() {
            "" => write!(f, "--{option}"),
            _ if is_same_in_every_order => write!(f, "--{option}{joint}{value}"),
            _ => write!(f, "--{option}{joint}'{}'", value.replace('\'', r"'\''")),
        }
    }
}
