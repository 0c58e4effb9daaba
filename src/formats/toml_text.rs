//! Reading the small TOML files that a person may edit.

use std::{fmt::Display, str::FromStr};

use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {why}.")]
pub struct Mistake {
    line: usize,
    why: String,
}

impl Mistake {
    /// A mistake on the line that is `offset` bytes into the text.
    pub fn at(text: &str, offset: usize, why: impl Display) -> Self {
        let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Self::on_line(line, why)
    }

    pub fn on_line(line: usize, why: impl Display) -> Self {
        Self { line, why: why.to_string().trim().trim_end_matches('.').to_owned() }
    }
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Mistake> {
    toml::from_str(text).map_err(|error| {
        Mistake::at(text, error.span().map_or(0, |span| span.start), error.message())
    })
}

/// A value that is parsed and checked in the same way as on the command line. A number may be
/// written with or without quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Written<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = match toml::Value::deserialize(deserializer)? {
            toml::Value::String(text) => text,
            other @ (toml::Value::Array(_) | toml::Value::Table(_)) => {
                return Err(de::Error::custom(format!("one value goes here, and this is {other}")));
            }
            other => other.to_string(),
        };
        text.parse().map(Self).map_err(de::Error::custom)
    }
}

impl<T: Display> Serialize for Written<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub fn quoted(text: impl Display) -> toml::Value {
    text.to_string().into()
}

/// A number is written bare, and anything else in quotes.
pub fn bare_or_quoted(text: &str) -> toml::Value {
    text.parse().map_or_else(|_| quoted(text), toml::Value::Integer)
}

/// Writes a TOML array with one item on each line.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[\n{}]", items.into_iter().map(|item| format!("  {item},\n")).collect::<String>())
}

/// Writes a value as TOML on one line. Errors are ignored, because callers pass only types that
/// TOML can hold.
pub fn inline(value: &impl Serialize) -> String {
    let mut text = String::new();
    value.serialize(toml::ser::ValueSerializer::new(&mut text)).ok();
    text
}
