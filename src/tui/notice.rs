use std::fmt::{self, Display};

use crate::card::{Role, text};
use crate::series::{Refusal, printable};

/// Something to tell the person at the keyboard.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub(super) text: String,
    pub(super) role: Role,
}

/// A refusal is shown, and changes nothing.
pub type Outcome<T = ()> = Result<T, Notice>;

impl Notice {
    pub fn new(text: impl AsRef<str>, role: Role) -> Self {
        let one_line = text.as_ref().replace('\n', " ");
        Self { text: printable(&text::displayable(&one_line)), role }
    }

    pub fn news(text: impl AsRef<str>) -> Self {
        Self::new(text, Role::News)
    }

    /// News that should not be missed.
    pub fn alert(text: impl AsRef<str>) -> Self {
        Self::new(text, Role::Heading)
    }

    pub fn refusal(text: impl Display) -> Self {
        Self::new(format!("✗ {text}"), Role::Error)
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
