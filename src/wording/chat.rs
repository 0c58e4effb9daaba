//! A night in a few lines of plain text, for a chat. Chats use proportional type, so nothing in it
//! relies on columns lining up.

use super::summary;
use super::{result, schedule};
use crate::series::{Ranked, Series, early_finish, ranking};
use crate::text::SEPARATOR;

pub fn lines(series: &Series) -> Vec<String> {
    let mut series = series.clone();
    series.drop_unbegun_game();
    let title = summary::title(&series).unwrap_or_else(|| "Bowling".to_owned());
    let heading = [title].into_iter().chain(series.day().map(schedule::long_date));
    let mut lines = vec![heading.collect::<Vec<_>>().join(SEPARATOR)];
    lines.extend(ranking::of(&series).iter().map(bowler));
    lines.push(if series.current().is_over() {
        result::of_last_game(&series)
    } else {
        format!("{} is not finished.", series.game_name(series.last_index()))
    });
    if early_finish::was_finished_early(series.current()) {
        lines.push(
            "The game ended early, so only the frames that everyone bowled count.".to_owned(),
        );
    }
    lines
}

/// One bowler's line: "1. Ana 158 + 220 = 378".
fn bowler(Ranked { rank, entry, scores, totals }: &Ranked<'_>) -> String {
    let games: Vec<String> = scores.iter().flatten().map(u16::to_string).collect();
    let mut line = format!("{rank}. {} {}", entry.label(), games.join(" + "));
    if games.len() > 1 {
        line += &format!(" = {}", totals.scratch);
    }
    if totals.with_handicap != totals.scratch {
        line += &format!(", {} with handicap", totals.with_handicap);
    }
    if summary::status(entry) == Some(summary::LATE) {
        line += " (came late)";
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::tests::written;

    #[test]
    fn a_game_that_ended_early_ranks_its_winner_first() {
        let mut round = written(&["72 81 9-", "81 X"]);
        early_finish::finish_early(&mut round).unwrap();
        let lines = lines(&Series::of_round(round));
        assert_eq!(
            lines[1..4],
            ["1. Ben 19", "2. Ana 18", "Ben led by 1 after frame 2, and wins."]
        );
    }
}
