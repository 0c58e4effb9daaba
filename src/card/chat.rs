//! A night in a few lines of plain text, for a chat. Chats use proportional type, so nothing in it
//! relies on columns lining up.

use super::summary::{self, SEPARATOR};
use super::{result, schedule};
use crate::series::{Ranked, Series};

pub fn lines(series: &Series) -> Vec<String> {
    let mut series = series.clone();
    series.drop_unbegun_game();
    let title = summary::title(&series).unwrap_or_else(|| "Bowling".to_owned());
    let heading = [title].into_iter().chain(series.day().map(schedule::long_date));
    let mut lines = vec![heading.collect::<Vec<_>>().join(SEPARATOR)];
    lines.extend(series.ranking().iter().map(bowler));
    lines.push(if series.current().is_over() {
        result::of_last_game(&series)
    } else {
        format!("{} is not finished.", series.game_name(series.last_index()))
    });
    lines
}

/// "1. Ana 158 + 220 = 378"
fn bowler(Ranked { place, entry, scores, totals }: &Ranked<'_>) -> String {
    let games: Vec<String> = scores.iter().flatten().map(u16::to_string).collect();
    let mut line = format!("{place}. {} {}", entry.label(), games.join(" + "));
    if games.len() > 1 {
        line += &format!(" = {}", totals.scratch);
    }
    if totals.with_handicap != totals.scratch {
        line += &format!(", {} with handicap", totals.with_handicap);
    }
    line
}
