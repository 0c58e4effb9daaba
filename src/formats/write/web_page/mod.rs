//! Self-contained web pages, to print or to send. A page has no script and links to nothing else.
//!
//! Start with `night` in this file, which lays out a series using `card` and `chart`.

mod blank_sheet;
mod card;
mod chart;
mod statistics;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::card::Card;
use crate::series::{Entry, Series, ranking};
use crate::text;
use crate::wording::slip::Slip;
use crate::wording::table::{Align, Table};
use crate::wording::{result, summary};
pub use blank_sheet::{blank_article, blank_sheet};
pub use statistics::statistics;

/// A night that takes more lines than this is printed in two columns.
const MOST_LINES_IN_A_COLUMN: usize = 125;
/// A series with more games is split into several tables, so that each fits the paper's width.
const MOST_GAMES_IN_A_TABLE: usize = 10;
/// A name with more letters than this wraps on to another line of its cell.
const LETTERS_IN_A_LINE: usize = 13;
const STYLES: &str = include_str!("../../../../assets/page.css");

pub fn of(all: &[Series]) -> String {
    document(
        &all.first().map(title).unwrap_or_default(),
        &html! { @for series in all { (night(series, &[])) } },
    )
}

/// The page for a party that has closed its lane, with the games and time that it used.
pub fn slip(slip: &Slip) -> String {
    let Some(ranking) = slip.ranking() else {
        let only = html! { @for series in &slip.series { (night(series, &slip.usage)) } };
        return document(&slip.series.first().map(title).unwrap_or_default(), &only);
    };
    let body = html! {
        article.tables {
            header {
                h1 { (slip.title()) }
                @for line in &slip.usage { p.outcome { (line) } }
            }
            @for part in &ranking.tables { (table(part)) }
            @for series in &slip.series {
                @if let Some(lane) = series.lane() { h2 { "Lane " (lane) } }
                @for card in Card::all(series) { (card::of(&card, true)) }
            }
        }
    };
    document(slip.title(), &body)
}

pub(super) fn document(title: &str, body: &Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="generator" content="bowling";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { "\n" (PreEscaped(STYLES)) }
            }
            body { (body) }
        }
    };
    page.into_string() + "\n"
}

pub(super) fn table(table: &Table) -> Markup {
    let is_name = |column: usize| table.columns[column].1 == Align::Left;
    html! {
        section {
            h2 { (table.title) }
            table.series {
                thead { tr {
                    @for (column, (heading, _)) in table.columns.iter().enumerate() {
                        th.name[is_name(column)] { (heading) }
                    }
                } }
                @for group in table.rows.split(Vec::is_empty) {
                    tbody { @for row in group {
                        @if let [heading] = &row[..] {
                            tr.team { th.name colspan=(table.columns.len()) { (heading) } }
                        } @else {
                            tr { @for (column, cell) in row.iter().enumerate() {
                                td.name[is_name(column)] { (cell) }
                            } }
                        }
                    } }
                }
            }
        }
    }
}

fn title(series: &Series) -> String {
    let name = summary::title(series).unwrap_or_else(|| "Bowling".to_owned());
    match series.date {
        Some(date) => format!("{name}, {}", date.strftime("%-d %B %Y")),
        None => name,
    }
}

fn night(series: &Series, usage: &[String]) -> Markup {
    let games = series.begun_rounds().count();
    let outcome = match series.begun_rounds().next() {
        Some((_, only)) if games == 1 => result::of_game(only),
        _ => result::of_night(series),
    };
    let lines = lines_in_print(series);
    let is_long = lines > MOST_LINES_IN_A_COLUMN;
    html! {
        article.long[is_long] style={ "--lines:" (if is_long { lines * 3 / 5 } else { lines }) } {
            header {
                h1 { (title(series)) }
                @if let Some(outcome) = outcome { p.outcome { (outcome) } }
                @if let Some(jotted) = summary::tags_and_note(series) { p.note { (jotted) } }
                @if !usage.is_empty() { p.outcome { (usage.join(text::SEPARATOR)) } }
            }
            @if games > 1 { section { h2 { "The series" } (totals(series)) } }
            @for card in Card::all(series) { (card::of(&card, games > 1)) }
            (chart::of(series))
        }
    }
}

/// Estimates the night's height in lines of text. The stylesheet uses this to fit it on one sheet.
fn lines_in_print(series: &Series) -> usize {
    let name_lines = |entry: &Entry| text::width(entry.label()).div_ceil(LETTERS_IN_A_LINE);
    let cards = series.begun_rounds().map(|(_, round)| {
        let rows: usize = round
            .entries()
            .map(|entry| (name_lines(entry) + 1).max(3) + usize::from(entry.is_shared()))
            .sum();
        6 + rows + 2 * round.teams().len()
    });
    let games = series.begun_rounds().count();
    let tables = if games > 1 { games.div_ceil(MOST_GAMES_IN_A_TABLE) } else { 0 };
    let table_rows = series.bowlers().len() + series.current().teams().len();
    26 + tables * (5 + 2 * table_rows) + cards.sum::<usize>()
}

fn totals(series: &Series) -> Markup {
    let cards: Vec<_> = Card::all(series).filter(|card| card.round.roll_off().is_none()).collect();
    let has_handicaps = cards.iter().any(|card| card.round.has_handicaps());
    let (tally, ranking) = (series.tally(), ranking::of_rows(series, |entry| !entry.is_shared()));
    let mut teams = cards.last().map(|card| card.round.teams()).unwrap_or_default();
    teams.sort_by_key(|team| std::cmp::Reverse(tally.team(team).with_handicap));
    html! {
        @for first in (0..cards.len()).step_by(MOST_GAMES_IN_A_TABLE) {
            @let games = first..cards.len().min(first + MOST_GAMES_IN_A_TABLE);
            @let has_totals = games.end == cards.len();
            div.wide { table.series {
                thead { tr {
                    th {} th.name { "Bowler" }
                    @for card in &cards[games.clone()] { th { "Game " (card.number()) } }
                    @if has_totals { th { "Total" } @if has_handicaps { th { "With handicap" } } }
                } }
                tbody {
                    @for row in &ranking {
                        tr class=(colour_class(row.entry)) {
                            td { (row.rank) }
                            th.name scope="row" { (badge(row.entry)) (row.entry.label()) }
                            @for score in &row.scores[games.clone()] { td { @if let Some(score) = score { (score) } } }
                            @if has_totals {
                                td.total { (row.totals.scratch) }
                                @if has_handicaps { td.total { (row.totals.with_handicap) } }
                            }
                        }
                    }
                    @for &team in &teams {
                        tr.team {
                            td {} th.name scope="row" { (team) }
                            @for card in &cards[games.clone()] { td { (card.game_totals.team(team).scratch) } }
                            @if has_totals {
                                td.total { (tally.team(team).scratch) }
                                @if has_handicaps { td.total { (tally.team(team).with_handicap) } }
                            }
                        }
                    }
                }
            } }
        }
    }
}

/// The styles have a class for each of the colours that bowlers have on the screen.
fn colour_class(entry: &Entry) -> String {
    format!("c{}", entry.id().colour())
}

fn badge(entry: &Entry) -> Markup {
    html! { span.badge aria-hidden="true" { (entry.initial()) } }
}
