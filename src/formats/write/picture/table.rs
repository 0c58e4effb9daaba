//! The table of a night's scores in a picture. With more than a few games, it shows only the
//! totals.

use maud::html;

use super::palette::{BAND, Colour, FAINT, INK, LINE};
use super::strip::{MARGIN, NAME, NOTE, RIGHT, Strip, Type};
use crate::card::Card;
use crate::series::{Series, Totals, ranking};
use crate::stats::Leaderboard;

const ROW: u16 = 60;
const BASELINE: u16 = 44;
const GAME_COLUMN: u16 = 100;
const SUM_COLUMN: u16 = 124;
const PADDING: u16 = 8;
const MOST_GAMES: usize = 4;
const BOLD: Type = Type { size: 34, ..NAME };

struct Row {
    name: String,
    kind: Type,
    games: Vec<String>,
    sums: Vec<String>,
    has_band: bool,
}

pub fn of(series: &Series) -> Vec<Strip> {
    let mut cards: Vec<Card<'_>> = Card::all(series).collect();
    let sum_columns = if cards.iter().any(|card| card.has_handicaps) { 2 } else { 1 };
    if cards.len() > MOST_GAMES {
        cards.clear();
    }
    let sums = |totals: Totals| {
        [totals.scratch, totals.with_handicap].map(|sum| sum.to_string())[..sum_columns].to_vec()
    };
    let mut rows = vec![Row {
        name: String::new(),
        kind: NOTE,
        games: cards.iter().map(|card| format!("G{}", card.number())).collect(),
        sums: ["Total", "+ hcp"].map(str::to_owned)[..sum_columns].to_vec(),
        has_band: false,
    }];
    let score = |score: &Option<u16>| score.map(|score| score.to_string()).unwrap_or_default();
    rows.extend(ranking::of(series).into_iter().map(|ranked| Row {
        name: format!("{} {}", ranked.rank, ranked.entry.label()),
        kind: Type { colour: Colour::of_bowler(ranked.entry.id()), ..BOLD },
        games: ranked.scores[..cards.len()].iter().map(score).collect(),
        sums: sums(ranked.totals),
        has_band: false,
    }));
    let tally = series.tally();
    rows.extend(series.current().teams().into_iter().map(|team| Row {
        name: team.to_string(),
        kind: BOLD,
        games: cards.iter().map(|card| card.game_totals.team(team).scratch.to_string()).collect(),
        sums: sums(tally.team(team)),
        has_band: true,
    }));
    rows.iter().map(Row::strip).collect()
}

/// Everyone in a party that had several lanes or series, with their games and their pins.
pub fn of_party(board: &Leaderboard) -> Vec<Strip> {
    let row = |name: String, kind: Type, games: String, pins: String| {
        Row { name, kind, games: vec![games], sums: vec![pins], has_band: false }.strip()
    };
    let bowlers = board.bowlers().map(|(_, bowler)| {
        let name = format!("{} {}", bowler.rank, bowler.name);
        row(name, BOLD, bowler.games.to_string(), bowler.totals.with_handicap.to_string())
    });
    let headings = row(String::new(), NOTE, "Games".to_owned(), "Total".to_owned());
    [headings].into_iter().chain(bowlers).collect()
}

impl Row {
    fn strip(&self) -> Strip {
        let sums_from = RIGHT - SUM_COLUMN * self.sums.len() as u16;
        let games_from = sums_from - GAME_COLUMN * self.games.len() as u16;
        let sum = Type {
            anchor: "end",
            colour: if self.kind.is_bold { INK } else { FAINT },
            ..self.kind
        };
        let game = Type { is_bold: false, ..sum };
        Strip::new(
            ROW,
            &html! {
                @if self.has_band { rect x=(MARGIN) width=(RIGHT - MARGIN) height=(ROW) fill=(BAND) {} }
                (self.kind.fit(&self.name, MARGIN + PADDING, BASELINE, games_from - MARGIN - PADDING))
                @for (column, figure) in (1..).zip(&self.games) {
                    (game.write(figure, games_from + column * GAME_COLUMN - PADDING, BASELINE))
                }
                @for (column, figure) in (1..).zip(&self.sums) {
                    (sum.write(figure, sums_from + column * SUM_COLUMN - PADDING, BASELINE))
                }
                rect x=(MARGIN) y=(ROW - 2) width=(RIGHT - MARGIN) height="2" fill=(LINE) {}
            },
        )
    }
}
