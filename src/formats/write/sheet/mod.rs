//! The `sheet` report, which is the boxed scorecard as text. Start here for the words above and
//! below a card. `grid` draws the boxes.

mod grid;

use std::io::{self, Write};

use super::Part;
use crate::series::{Round, Series, printable};
use crate::text;
use crate::wording::{result, summary};
use grid::Grid;

pub(super) const WIDTH: usize = 80;

/// Writes a card for each game that has begun, keeping within `width` if possible.
pub fn sheets(out: &mut impl Write, series: &Series, width: usize) -> io::Result<()> {
    Part::all(series, true).try_for_each(|part| write(out, &part, width.min(WIDTH)))
}

pub(super) fn write(out: &mut impl Write, part: &Part<'_>, width: usize) -> io::Result<()> {
    let (card, grid) = (&part.card, Grid::new(&part.card, width));
    let say = |out: &mut dyn Write, words: &str| {
        text::wrap(words, width.saturating_sub(1))
            .iter()
            .try_for_each(|line| writeln!(out, " {line}"))
    };
    if !part.is_first {
        writeln!(out)?;
    }
    say(out, &part.heading())?;
    for line in grid.lines() {
        writeln!(out, "{line}")?;
    }
    for entry in card.round.entries().filter(|entry| grid.cuts_short(entry.label())) {
        say(out, &format!("In full: {}", entry.label()))?;
    }
    for remark in card
        .round
        .entries()
        .flat_map(|entry| summary::frames_of_each(entry).into_iter().chain(summary::leaves(entry)))
    {
        say(out, &remark)?;
    }
    result::of_game(card.round).map_or(Ok(()), |result| say(out, &result))
}

/// Writes a game that has only scores on one line, since its card would be empty.
pub(super) fn write_scores(
    out: &mut impl Write,
    date: Option<&str>,
    round: &Round,
) -> io::Result<()> {
    let scores = round.entries().map(|entry| {
        format!(
            "{} {}{}",
            entry.label(),
            entry.score(),
            if entry.is_blind() { " (blind)" } else { "" }
        )
    });
    let parts: Vec<String> = date.map(printable).into_iter().chain(scores).collect();
    text::wrap(&parts.join(" · "), WIDTH - 1).iter().try_for_each(|line| writeln!(out, " {line}"))
}
