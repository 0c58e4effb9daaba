//! Writing a series, a game to a line.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use serde_json::value::to_raw_value;

use super::{v1, v2, v3};
use crate::series::{Round, Series};

/// In the lowest version that holds the series, so that older programs open an ordinary night.
pub fn encode(series: &Series) -> serde_json::Result<Vec<u8>> {
    let rounds = || series.rounds().iter();
    let version = rounds().map(|round| lowest_version(round)).max().unwrap_or(v1::VERSION);
    let games = rounds().map(|round| match version {
        v1::VERSION => to_raw_value(&v1::Game::of(round)?),
        v2::VERSION => to_raw_value(&v2::Game::of(round)?),
        _ => to_raw_value(&v3::Game::of(round)?),
    });
    let file = v1::File::of(series, version, games.collect::<Result<_, _>>()?);
    let mut bytes = Vec::new();
    file.serialize(&mut Serializer::with_formatter(&mut bytes, GameToALine::default()))?;
    Ok(bytes)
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
