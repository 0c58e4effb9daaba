use std::{fmt, str::FromStr, sync::Arc};

use unicode_normalization::UnicodeNormalization;

const LONGEST: usize = 64;

/// The name of a bowler, a team or a series: one short line, safe to show in a terminal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<str>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("A name cannot be blank.")]
    Blank,
    #[error("A name has at most {LONGEST} characters, and this one has {0}.")]
    TooLong(usize),
}

impl Name {
    /// Like parsing, but blank text is no name rather than an error.
    pub fn optional(text: &str) -> Result<Option<Self>, NameError> {
        (!text.trim().is_empty()).then(|| text.parse()).transpose()
    }

    /// Makes a name from text that should never cause a refusal. Blank text gives `None`, and text
    /// that is too long is cut short.
    pub fn shortened(text: &str) -> Option<Self> {
        text.chars().take(LONGEST).collect::<String>().parse().ok()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the name is what people write for an unfilled position, such as `Vacant` or
    /// `Vacancy 2`.
    pub fn says_vacant(&self) -> bool {
        let first_word =
            self.0.split(|mark: char| !mark.is_alphabetic()).next().unwrap_or_default();
        ["vacant", "vacante", "vacancy"].iter().any(|word| first_word.eq_ignore_ascii_case(word))
    }

    /// Whether the names are the same but for case.
    pub fn matches(&self, other: &Self) -> bool {
        if self.0.is_ascii() && other.0.is_ascii() {
            self.0.eq_ignore_ascii_case(&other.0)
        } else {
            fold(&self.0) == fold(&other.0)
        }
    }
}

/// The form in which names are compared: without case, however an accent was typed.
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.nfkc().collect::<String>().to_uppercase().to_lowercase().nfc().collect()
    }
}

/// The one among `others` that this name is most likely a misspelling of.
pub fn most_like<'a>(name: &str, others: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = others.map(|other| (strsim::jaro_winkler(&fold(name), &fold(other)), other));
    likeness
        // Swapping two letters of a short name gives a low likeness, so one edit also counts.
        .filter(|(likeness, other)| {
            *likeness > 0.8
                || (name.len() > 2 && strsim::damerau_levenshtein(&fold(name), &fold(other)) == 1)
        })
        .max_by(|first, second| first.0.total_cmp(&second.0))
        .map(|(_, other)| other)
}

/// Replaces each character that could command a terminal or reverse the text after it.
pub fn printable(text: &str) -> String {
    text.chars().map(harmless).collect()
}

fn harmless(character: char) -> char {
    let is_unsafe = character.is_control()
        || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    if is_unsafe { '\u{FFFD}' } else { character }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let mut name = String::with_capacity(text.len());
        for word in text.split_whitespace() {
            if !name.is_empty() {
                name.push(' ');
            }
            name.extend(word.chars().map(harmless));
        }
        match name.chars().count() {
            0 => Err(NameError::Blank),
            1..=LONGEST => Ok(Self(name.into())),
            length => Err(NameError::TooLong(length)),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
