//! Writing a series, a game to a line.

use std::io::{self, Write};
use std::sync::Arc;

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::{v1, v2, v3};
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
        let version =
            series.rounds().iter().map(|round| lowest_version(round)).max().unwrap_or(v1::VERSION);
        if std::mem::replace(&mut self.version, version) != version {
            self.games.clear();
        }
        let pairs = self.games.iter().zip(series.rounds());
        let unchanged = pairs.take_while(|((old, _), new)| Arc::ptr_eq(old, new)).count();
        self.games.truncate(unchanged);
        for round in &series.rounds()[unchanged..] {
            let json = match version {
                v1::VERSION => to_raw_value(&v1::Game::of(round)?),
                v2::VERSION => to_raw_value(&v2::Game::of(round)?),
                _ => to_raw_value(&v3::Game::of(round)?),
            };
            self.games.push((Arc::clone(round), json?));
        }
        let file = v1::File::of(series, version, self.games.iter().map(|(_, json)| json).collect());
        self.bytes.clear();
        file.serialize(&mut Serializer::with_formatter(&mut self.bytes, GameToALine::default()))?;
        Ok(&self.bytes)
    }
}

fn lowest_version(round: &Round) -> u64 {
    if v3::is_needed_for(round) {
        v3::VERSION
    } else if v2::is_needed_for(round) {
        v2::VERSION
    } else {
        v1::VERSION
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
