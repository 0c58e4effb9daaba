//! The saved series. `docs/saved-files.md` describes the format, which every release must open.

mod rolls;
mod v1;

use std::sync::Arc;

use serde_json::Value;

use crate::series::{Round, Series};

const FORMAT: &str = "bowling-series";
const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("This is not a saved series.")]
    OtherKind,
    #[error(
        "This series is in format version {0}, from a newer bowling. This one reads version {VERSION}."
    )]
    Newer(u64),
    #[error("This saved series is damaged: {0}.")]
    Damaged(String),
}

pub fn decode(text: &str) -> Result<Series, DecodeError> {
    let problem = match serde_json::from_str::<v1::File>(text) {
        Ok(file) if file.format == FORMAT && file.version == VERSION => {
            return file.into_series().map_err(DecodeError::Damaged);
        }
        Ok(file) => format!("there is no format version {}", file.version),
        Err(error) => error.to_string(),
    };
    Err(diagnose(text, problem))
}

/// Tells a broken series from a newer one, and from a file of another kind.
fn diagnose(text: &str, problem: String) -> DecodeError {
    match serde_json::Deserializer::from_str(text).into_iter::<Value>().next() {
        None => DecodeError::Damaged("the file is empty".to_owned()),
        Some(Ok(json)) if json["format"] != FORMAT => DecodeError::OtherKind,
        Some(Ok(json)) => match json["version"].as_u64() {
            Some(newer) if newer > VERSION => DecodeError::Newer(newer),
            _ => DecodeError::Damaged(problem),
        },
        Some(Err(_)) if text.trim_start().starts_with('{') => DecodeError::Damaged(problem),
        Some(Err(_)) => DecodeError::OtherKind,
    }
}

/// Writes series, a game to a line. It remembers the games of the last one it wrote, so that a
/// ball costs as little in the thirtieth game as in the first.
#[derive(Default)]
pub struct Encoder {
    games: Vec<(Arc<Round>, Vec<u8>)>,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn encode(&mut self, series: &Series) -> serde_json::Result<&[u8]> {
        let unchanged = self
            .games
            .iter()
            .zip(series.rounds())
            .take_while(|((old, _), new)| Arc::ptr_eq(old, new));
        self.games.truncate(unchanged.count());
        for round in &series.rounds()[self.games.len()..] {
            self.games.push((Arc::clone(round), serde_json::to_vec(&v1::Game::of(round))?));
        }
        // `games` is the last field, so the text ends with an empty list to put the games in.
        let bytes = &mut self.bytes;
        bytes.clear();
        serde_json::to_writer(&mut *bytes, &v1::File::without_games(series))?;
        let ending = bytes.split_off(bytes.len() - "]}".len());
        for (index, (_, game)) in self.games.iter().enumerate() {
            bytes.extend_from_slice(if index == 0 { b"\n" } else { b",\n" });
            bytes.extend_from_slice(game);
        }
        bytes.push(b'\n');
        bytes.extend(ending);
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/cases/series-v1.json");

    #[test]
    fn a_version_1_file_is_written_back_byte_for_byte() {
        let series = decode(VERSION_1).unwrap();
        assert_eq!(Encoder::default().encode(&series).unwrap(), VERSION_1.as_bytes());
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
        let newer = r#"{"format":"bowling-series","version":2,"lanes":[]}"#;
        assert!(matches!(decode(newer), Err(DecodeError::Newer(2))));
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
