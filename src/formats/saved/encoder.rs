//! Writing a series, a game to a line.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{v1, v2};
use crate::series::{Round, Series};

/// Remembers the games that it last wrote, so that a ball costs as little in the thirtieth game as
/// in the first.
#[derive(Default)]
pub struct Encoder {
    version: u64,
    games: Vec<(Arc<Round>, Box<RawValue>)>,
    bytes: Vec<u8>,
}

impl Encoder {
    /// In the lowest version that holds the series, so that older programs open an ordinary night.
    pub fn encode(&mut self, series: &Series) -> serde_json::Result<&[u8]> {
        let needs_v2 = series.rounds().iter().any(|round| v2::is_needed_for(round));
        let version = if needs_v2 { v2::VERSION } else { v1::VERSION };
        if std::mem::replace(&mut self.version, version) != version {
            self.games.clear();
        }
        let pairs = self.games.iter().zip(series.rounds());
        let unchanged = pairs.take_while(|((old, _), new)| Arc::ptr_eq(old, new)).count();
        self.games.truncate(unchanged);
        for round in &series.rounds()[unchanged..] {
            let json = if needs_v2 {
                to_raw_value(&v2::Game::of(round)?)
            } else {
                to_raw_value(&v1::Game::of(round)?)
            };
            self.games.push((Arc::clone(round), json?));
        }
        let file = v1::File::of(series, version, self.games.iter().map(|(_, json)| json).collect());
        self.bytes.clear();
        file.serialize(&mut Serializer::with_formatter(&mut self.bytes, GameToALine::default()))?;
        Ok(&self.bytes)
    }
}

/// Compact JSON, but for line breaks around the games, which are its only raw values.
#[derive(Default)]
struct GameToALine {
    after_game: bool,
}

impl Formatter for GameToALine {
    fn write_raw_fragment<W: Write + ?Sized>(&mut self, out: &mut W, game: &str) -> io::Result<()> {
        self.after_game = true;
        write!(out, "\n{game}")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if self.after_game { b"\n]" } else { b"]" })
    }
}
