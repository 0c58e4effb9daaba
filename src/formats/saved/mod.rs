//! The saved series. `docs/reference/saved-files.md` describes the format, which every release must open.
//!
//! Start with `record.rs`, which is the file as plain data. `write` makes a record from a series,
//! and `check` is the only way from a record back to a series. `earlier` converts the files of
//! older releases to a record.

mod check;
mod earlier;
mod record;
mod roll;
#[cfg(test)]
mod tests;
mod write;

use serde::Deserialize;
use serde_json::Value;

use crate::series::{BowlerId, Series};
pub use write::encode;

const FORMAT: &str = "bowling-series";
pub const VERSION: u64 = 4;

/// A series from the file of an earlier release.
pub struct Upgraded {
    pub series: Series,
    /// The blinds whose scores may have been either typed in or worked out, as the file does not
    /// say. Each is given by its game's index and its bowler. The series treats their scores as
    /// worked out from the average.
    pub unsure_blinds: Vec<(usize, BowlerId)>,
}

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("This is not a saved series.")]
    OtherKind,
    #[error(
        "This series is in format version {0}, from a newer bowling. This one reads up to version {VERSION}."
    )]
    Newer(u64),
    #[error("This saved series is damaged: {0}.")]
    Damaged(String),
}

impl DecodeError {
    fn damaged(why: impl ToString) -> Self {
        Self::Damaged(why.to_string().trim_end_matches('.').to_owned())
    }
}

pub fn decode(text: &str) -> Result<Series, DecodeError> {
    let record = match version_of(text)? {
        VERSION => serde_json::from_str(text).map_err(DecodeError::damaged)?,
        version => earlier::read(text, version)?.record,
    };
    check::series(record).map_err(DecodeError::damaged)
}

/// Reads a file from an earlier release. Returns `None` if it is already in the newest version.
pub fn upgrade(text: &str) -> Result<Option<Upgraded>, DecodeError> {
    let version = version_of(text)?;
    if version == VERSION {
        return Ok(None);
    }
    let earlier::Migrated { record, unsure_blinds } = earlier::read(text, version)?;
    let series = check::series(record).map_err(DecodeError::damaged)?;
    Ok(Some(Upgraded { series, unsure_blinds }))
}

fn version_of(text: &str) -> Result<u64, DecodeError> {
    #[derive(Deserialize)]
    struct Header {
        #[serde(default)]
        format: Value,
        #[serde(default)]
        version: Value,
    }

    if !text.trim_start().starts_with('{') && !text.trim().is_empty() {
        return Err(DecodeError::OtherKind);
    }
    match serde_json::Deserializer::from_str(text).into_iter::<Header>().next() {
        None => Err(DecodeError::damaged("the file is empty")),
        Some(Err(error)) => Err(DecodeError::damaged(error)),
        Some(Ok(header)) if header.format != FORMAT => Err(DecodeError::OtherKind),
        Some(Ok(header)) => {
            header.version.as_u64().ok_or(DecodeError::damaged("it has no version"))
        }
    }
}
