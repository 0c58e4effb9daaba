//! A match's score sheet, to be filled in by hand.

use bowling::Game;
use maud::{Markup, html};

use super::card::frame;
use super::{document, title};
use crate::card::frame_cell::FrameCell;
use crate::series::{Entry, Round, Series};

/// The rough height of each part in lines of text. The stylesheet uses the total to fit everything
/// on one sheet.
const LINES_FOR_HEADER: usize = 6;
const LINES_FOR_GAME: usize = 3;
const LINES_FOR_ROW: usize = 3;

pub fn blank_sheet(series: &Series, games: usize) -> String {
    document(&title(series), &blank_article(series, games))
}

pub fn blank_article(series: &Series, games: usize) -> Markup {
    let round = series.current();
    let rows = games * (round.entries().len() + round.teams().len());
    let lines = LINES_FOR_HEADER + games * LINES_FOR_GAME + rows * LINES_FOR_ROW;
    let teams: Vec<String> = round.teams().iter().map(ToString::to_string).collect();
    html! {
        article.blank style={ "--lines:" (lines) } {
            header {
                h1 { (title(series)) }
                p.outcome {
                    (teams.join(" v "))
                    @if let Some(week) = series.occasion().week() { " · week " (week) }
                }
            }
            @for number in 1..=games { section { h2 { "Game " (number) } (game(round)) } }
        }
    }
}

fn game(round: &Round) -> Markup {
    let (entries, rules) = (round.entries().collect::<Vec<&Entry>>(), round.handicap_rules());
    let has_handicaps = rules.percent.get() > 0;
    html! {
        table.card {
            thead { tr {
                th.name {} th.figure { "Avg" }
                @if has_handicaps { th.figure { "Hcp" } }
                @for number in 1..=Game::FRAMES { th.tenth[number == Game::FRAMES] { (number) } }
                th.total { "Total" }
            } }
            @for team in entries.chunk_by(|above, below| above.is_teammate_of(below)) {
                tbody {
                    @for entry in team { tr {
                        th.name scope="row" { (entry.label()) }
                        td { @if let Some(average) = entry.average() { (average) } }
                        @if has_handicaps { td { @if entry.has_handicap() { (entry.handicap_pins(rules)) } } }
                        @for number in 1..=Game::FRAMES {
                            (frame(number, &FrameCell::default()))
                        }
                        td.total { @if entry.is_blind() { (entry.score()) } }
                    } }
                    tr.team {
                        th.name scope="row" colspan="2" { @if let Some(name) = team[0].team() { (name) } }
                        @if has_handicaps {
                            td { @if team.iter().all(|entry| entry.has_handicap()) {
                                (team.iter().map(|entry| entry.handicap_pins(rules)).sum::<u16>())
                            } }
                        }
                        td colspan=(Game::FRAMES) {} td.total {}
                    }
                }
            }
        }
    }
}
