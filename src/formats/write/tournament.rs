//! A tournament's order, as JSON and as CSV.

use std::io::{self, Write};

use serde::Serialize;

use super::csv::{BYTE_ORDER_MARK, writer};
use crate::formats::csv_cell::guard;
use crate::tournament::{Chances, Progress};

#[derive(Serialize)]
struct Line {
    rank: usize,
    bowler: String,
    games: usize,
    pins: u32,
    /// The number of the last stage that the entrant reached. `total` decides their rank in it.
    stage: usize,
    total: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    division: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    needs: Option<u16>,
}

/// `last` is the index of the stage to stop at. If it is `None`, each division is reported up to
/// its current stage.
pub fn json(
    out: &mut impl Write,
    progress: &Progress,
    last: Option<usize>,
    chances: &Chances,
) -> io::Result<()> {
    lines(progress, last, chances).iter().try_for_each(|line| super::json::line(out, line))
}

pub fn csv(
    out: &mut impl Write,
    progress: &Progress,
    last: Option<usize>,
    chances: &Chances,
) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut rows = writer(out);
    rows.write_record([
        "rank", "bowler", "games", "pins", "stage", "total", "division", "chance", "needs",
    ])?;
    for Line { rank, bowler, games, pins, stage, total, division, chance, needs } in
        lines(progress, last, chances)
    {
        rows.serialize((
            rank,
            guard(&bowler),
            games,
            pins,
            stage,
            total,
            division.as_deref().map(guard),
            chance,
            needs,
        ))?;
    }
    rows.flush()
}

fn lines(progress: &Progress, last: Option<usize>, chances: &Chances) -> Vec<Line> {
    let mut lines = Vec::new();
    for division in &progress.divisions {
        let last = last.unwrap_or(division.open_stage());
        lines.extend(division.order_after(last).into_iter().map(|row| {
            let chance =
                chances.get(row.standing.entrant).filter(|_| last == division.open_stage());
            Line {
                rank: row.rank,
                bowler: progress.tournament.name_of(row.standing.entrant).to_owned(),
                games: row.games,
                pins: row.pins,
                stage: row.stage + 1,
                total: row.standing.total,
                division: division.name.as_ref().map(ToString::to_string),
                chance: chance.map(|cut| cut.chance),
                needs: chance.and_then(|cut| cut.needs),
            }
        }));
    }
    lines
}
