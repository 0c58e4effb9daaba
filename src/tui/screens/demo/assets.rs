//! What the demo shows, built into the program from `assets/demo`.

use bowling::{Game, Mark};

use crate::series::{Round, Score};
use crate::table::rows;

const BOWLERS: &str = include_str!("../../../../assets/demo/bowlers.tsv");
const LESSONS: &str = include_str!("../../../../assets/demo/lessons.tsv");
const SHOWPIECES: &str = include_str!("../../../../assets/demo/showpieces.tsv");

#[derive(Clone, Copy)]
pub struct Bowler {
    pub name: &'static str,
    pub average: Score,
}

pub struct Showpiece {
    pub title: &'static str,
    pub games: Vec<(&'static str, Game)>,
}

pub fn bowlers() -> Vec<Bowler> {
    rows(BOWLERS)
        .filter_map(|[name, average]| Some(Bowler { name, average: average.parse().ok()? }))
        .collect()
}

/// A sentence that explains the scoring of the round's latest ball.
pub fn lesson(round: &Round) -> &'static str {
    let topic = round.last_ball().map_or("start", |(entry, ball)| {
        match (ball.mark(), entry.strikes_in_a_row()) {
            _ if entry.score() == Game::PERFECT => "perfect",
            _ if entry.is_complete() => "finished",
            _ if entry.next_ball().is_some_and(|next| next.is_fill()) => "fill",
            (_, 1) => "strike",
            (_, 2) => "double",
            (_, 3) => "turkey",
            (_, 4..) => "string",
            (Mark::Spare, _) => "spare",
            _ if ball.roll().is_split() => "split",
            _ if ball.is_first() => "count",
            _ => "open",
        }
    });
    rows(LESSONS).find(|&[known, _]| known == topic).map_or("", |[_, lesson]| lesson)
}

pub fn showpieces() -> Vec<Showpiece> {
    let rows: Vec<[&str; 3]> = rows(SHOWPIECES).collect();
    let showpiece = |rows: &[[&'static str; 3]]| Showpiece {
        title: rows[0][0],
        games: rows
            .iter()
            .filter_map(|&[_, name, game]| Some((name, game.parse().ok()?)))
            .collect(),
    };
    rows.chunk_by(|above, below| above[0] == below[0]).map(showpiece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table;

    #[test]
    fn every_line_of_every_table_is_used() {
        assert_eq!(bowlers().len(), table::lines(BOWLERS).count());
        let games = showpieces().into_iter().flat_map(|showpiece| showpiece.games);
        assert_eq!(
            games.filter(|(_, game)| game.is_complete()).count(),
            table::lines(SHOWPIECES).count()
        );
        assert_eq!(
            rows::<2>(LESSONS).filter(|[_, lesson]| lesson.len() <= 76).count(),
            table::lines(LESSONS).count()
        );
    }
}
