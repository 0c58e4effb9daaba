use std::fmt::{self, Display};

use crate::card::Role;
use crate::series::{Refusal, printable};
use crate::text;

/// Something to tell the person at the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub(super) text: String,
    pub(super) role: Role,
}

/// The result of something that the user asked for. An `Err` is shown to them, and means that
/// nothing changed.
pub type Outcome<T = ()> = Result<T, Notice>;

impl Notice {
    pub fn new(text: impl AsRef<str>, role: Role) -> Self {
        let one_line = text.as_ref().replace('\n', " ");
        Self { text: printable(&text::displayable(&one_line)), role }
    }

    pub fn news(text: impl AsRef<str>) -> Self {
        Self::new(text, Role::Plain)
    }

    /// News that should not be missed.
    pub fn alert(text: impl AsRef<str>) -> Self {
        Self::new(text, Role::Strong)
    }

    pub fn refusal(text: impl Display) -> Self {
        Self::new(text.to_string(), Role::Error)
    }

    /// The text with a full stop at its end, so that another sentence can follow.
    pub fn as_sentence(&self) -> String {
        let stop = if self.text.ends_with(['.', '?']) { "" } else { "." };
        format!("{}{stop}", self.text)
    }

    pub fn is_refusal(&self) -> bool {
        self.role == Role::Error
    }
}

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::refusal(refusal)
    }
}

impl Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
