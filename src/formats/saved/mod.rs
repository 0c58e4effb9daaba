//! The saved series. `docs/saved-files.md` describes the format, which every release must open.

mod encoder;
mod v1;
mod v2;
mod v3;

use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;

use crate::series::Series;
pub use encoder::encode;

const FORMAT: &str = "bowling-series";
const NEWEST: u64 = v3::VERSION;

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("This is not a saved series.")]
    OtherKind,
    #[error(
        "This series is in format version {0}, from a newer bowling. This one reads up to version {NEWEST}."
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
    match version_of(text)? {
        v1::VERSION => read::<v1::Game>(text),
        v2::VERSION => read::<v2::Game>(text),
        v3::VERSION => read::<v3::Game>(text),
        newer if newer > NEWEST => Err(DecodeError::Newer(newer)),
        unknown => Err(DecodeError::damaged(format!("there is no format version {unknown}"))),
    }
}

fn read<G: v1::SavedGame + DeserializeOwned>(text: &str) -> Result<Series, DecodeError> {
    let file: v1::File<G> = serde_json::from_str(text).map_err(DecodeError::damaged)?;
    file.into_series().map_err(DecodeError::damaged)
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

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/cases/series-v1.json");

    #[test]
    fn a_version_1_file_is_written_back_byte_for_byte() {
        let series = decode(VERSION_1).unwrap();
        assert_eq!(encode(&series).unwrap(), VERSION_1.as_bytes());
    }

    #[test]
    fn so_is_a_version_2_file_until_it_has_nothing_that_needs_that() {
        let text = include_str!("../../../tests/cases/series-v2.json");
        let series = decode(text).unwrap();
        assert_eq!(encode(&series).unwrap(), text.as_bytes());
        assert!(encode(&series.rematch()).unwrap().starts_with(&VERSION_1.as_bytes()[..39]));
    }

    #[test]
    fn so_is_a_version_3_file_with_its_match_and_its_blinds() {
        let text = include_str!("../../../tests/cases/series-v3.json");
        let series = decode(text).unwrap();
        assert_eq!(series.entries().filter(|entry| entry.is_vacancy()).count(), 2);
        assert_eq!(encode(&series).unwrap(), text.as_bytes());
    }

    #[test]
    fn a_file_cut_at_any_byte_is_damaged() {
        for length in (0..VERSION_1.len()).filter(|&length| VERSION_1.is_char_boundary(length)) {
            assert!(
                matches!(decode(&VERSION_1[..length]), Err(DecodeError::Damaged(_))),
                "cut at {length}"
            );
        }
    }

    #[test]
    fn other_files_are_told_apart() {
        assert!(matches!(decode("Ana 10"), Err(DecodeError::OtherKind)));
        assert!(matches!(decode(r#"{"name":"x","version":"1.0"}"#), Err(DecodeError::OtherKind)));
        let newer = r#"{"format":"bowling-series","version":9,"lanes":[]}"#;
        assert!(matches!(decode(newer), Err(DecodeError::Newer(9))));
    }

    #[test]
    fn a_file_that_contradicts_itself_or_the_rules_is_damaged() {
        let edits = [
            ("[7,3]", "[7,4]", "李明: Frame 1"),
            ("\"order\":[[1,1],", "\"order\":[", "order"),
            ("\"order\":[[1,1],", "\"order\":[[1,2],", "order"),
            ("{\"id\":2,", "{\"id\":1,", "twice"),
            ("{\"bowler\":2,", "{\"bowler\":9,", "bowler 9"),
            ("\"basis\"", "\"oil\":1,\"basis\"", "oil"),
        ];
        for (from, to, mention) in edits {
            let error = decode(&VERSION_1.replacen(from, to, 1)).unwrap_err();
            assert!(
                matches!(&error, DecodeError::Damaged(why) if why.contains(mention)),
                "{to}: {error}"
            );
        }
    }
}
