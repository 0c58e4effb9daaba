//! A spreadsheet with a column for each ball, which reads back as the same games.

use std::io::{self, Write};

use bowling::{Game, Roll};
use jiff::civil::{DateTime, Time};

use super::Page;
use crate::formats::csv_cell::{self, ball_column, guard};
use crate::series::{Entry, Name, Presence};

const BEFORE_BALLS: [&str; 4] = ["bowler", "date", "game", "score"];
const AFTER_BALLS: [&str; 8] =
    ["kind", "rules", "team", "pacer", "left_early", "average", "handicap", "leaves"];
/// Without it, Excel takes the file for Windows-1252.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub(super) fn write(out: &mut impl Write, page: &Page<'_>) -> io::Result<()> {
    if page.is_first {
        let balls: Vec<String> =
            ball_places().map(|(frame, ball)| ball_column(frame, ball)).collect();
        writeln!(
            out,
            "{BYTE_ORDER_MARK}{},{},{}",
            BEFORE_BALLS.join(","),
            balls.join(","),
            AFTER_BALLS.join(",")
        )?;
    }
    for entry in page.card.round.entries() {
        writeln!(out, "{}", cells(page, entry).join(","))?;
    }
    Ok(())
}

fn ball_places() -> impl Iterator<Item = (usize, usize)> {
    (1..=Game::FRAMES).flat_map(|frame| [(frame, 1), (frame, 2)]).chain([(Game::FRAMES, 3)])
}

fn cells(page: &Page<'_>, entry: &Entry) -> Vec<String> {
    let round = page.card.round;
    let frames: Vec<_> = entry.frames().collect();
    let roll_at =
        |(frame, ball): (usize, usize)| Some(frames.get(frame - 1)?.balls().get(ball - 1)?.roll());
    let leaves =
        ball_places().filter_map(|at| Some(csv_cell::leave(at.0, at.1, roll_at(at)?.leave()?)));
    let yes = |is_so: bool| is_so.then(|| "yes".to_owned());

    let before = [
        entry.name.as_ref().map(text),
        page.date.map(date),
        Some(page.game.to_string()),
        Some(entry.play.score().to_string()),
    ];
    let after = [
        Some(entry.play.kind().to_owned()),
        Some(round.rules().to_string()),
        entry.team.as_ref().map(text),
        yes(entry.pacer),
        yes(entry.presence == Presence::Left),
        entry.average.map(|average| average.to_string()),
        entry.has_handicap().then(|| entry.handicap_pins(round.terms()).to_string()),
        Some(leaves.collect::<Vec<_>>().join(" ")),
    ];
    let balls = ball_places().map(|at| roll_at(at).map(ball));
    before.into_iter().chain(balls).chain(after).map(Option::unwrap_or_default).collect()
}

/// Names are the only cells that can need quotes, and they hold no line breaks.
fn text(name: &Name) -> String {
    let text = guard(name.as_str());
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

fn date(date: DateTime) -> String {
    date.strftime(if date.time() == Time::MIN { "%F" } else { "%F %T" }).to_string()
}

/// A split is `S8`, because a spreadsheet takes `(8)` for minus eight.
fn ball(roll: Roll) -> String {
    match roll.pins() {
        _ if roll.is_foul() => "F".to_owned(),
        pins if roll.is_split() => format!("S{pins}"),
        pins => pins.to_string(),
    }
}
