//! Each side's chance of winning, in the order of the card.

use std::io::{self, Write};

use serde::Serialize;

use super::json;
use crate::odds::Odds;
use crate::series::Round;
use crate::text;
use crate::wording::{chance, needs, result};

#[derive(Serialize)]
struct Side<'a> {
    side: &'a str,
    chance: f64,
    projected: f64,
    outlook: &'static str,
}

pub fn json(out: &mut impl Write, all: &[Odds]) -> io::Result<()> {
    all.iter().try_for_each(|odds| {
        let side = Side {
            side: &odds.name,
            chance: odds.chance,
            projected: (odds.projected * 10.0).round() / 10.0,
            outlook: odds.outlook.name(),
        };
        json::line(out, &side)
    })
}

pub fn text(out: &mut impl Write, round: &Round, all: &[Odds]) -> io::Result<()> {
    let width = all.iter().map(|odds| text::width(&odds.name)).max().unwrap_or(0);
    writeln!(out, "{}  Chance  Projected", text::fit("", width))?;
    for odds in all {
        let name = text::fit(&odds.name, width);
        writeln!(out, "{name}  {:>6}  {:>9.0}", chance::percent(odds), odds.projected)?;
    }
    let verdict = result::of_game(round).or_else(|| needs::sentence(round, usize::MAX));
    verdict.map_or(Ok(()), |verdict| writeln!(out, "{verdict}"))
}
