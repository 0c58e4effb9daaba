//! One game's scorecard.

use bowling::Game;
use maud::{Markup, html};

use super::{badge, colour_class};
use crate::card::frame_cell::{FrameCell, Sign, SignKind};
use crate::card::{Card, boxes};
use crate::series::Entry;
use crate::stats::Highlight;
use crate::wording::{result, summary};

pub(super) fn of(card: &Card<'_>, says_who_won: bool) -> Markup {
    let round = card.round;
    let entries: Vec<&Entry> = round.entries().filter(|entry| !entry.sat_out()).collect();
    let has_split =
        entries.iter().flat_map(|entry| entry.balls()).any(|ball| ball.roll().is_split());
    html! {
        section {
            h2 {
                (card.heading())
                @if says_who_won && let Some(result) = result::of_game(round) { " " small { (result) } }
                @if !round.is_over() { " " small { "not finished" } }
            }
            table.card {
                thead { tr {
                    th.name {}
                    @for number in 1..=Game::FRAMES { th.tenth[number == Game::FRAMES] { (number) } }
                    th.total { "Total" }
                } }
                @for team in entries.chunk_by(|above, below| above.is_teammate_of(below)) {
                    tbody {
                        @for entry in team { (bowler(card, entry)) }
                        @if let Some(team) = team[0].team().filter(|_| !team[0].is_shared()) {
                            @let totals = card.game_totals.team(team);
                            tr.team {
                                th.name scope="row" colspan=(1 + Game::FRAMES) { (team) }
                                td.total { (totals.scratch) (with_handicap(card, totals.with_handicap)) }
                            }
                        }
                    }
                }
            }
            @if has_split { p.note { "A ringed count left a split." } }
        }
    }
}

fn bowler(card: &Card<'_>, entry: &Entry) -> Markup {
    let totals = card.game_totals.bowler(entry.id());
    html! {
        tr class=(colour_class(entry)) {
            th.name scope="row" {
                (badge(entry)) (entry.label())
                @for note in summary::notes(card.round, entry) { " " small { (note) } }
                @if let Some(highlight) = entry.game().and_then(Highlight::of_game) { " " small.highlight { (highlight) } }
            }
            @for number in 1..=Game::FRAMES { (frame(number, &FrameCell::of(entry, number))) }
            td.total { (totals.scratch) (with_handicap(card, totals.with_handicap)) }
        }
    }
}

pub(super) fn frame(number: usize, cell: &FrameCell) -> Markup {
    let count = boxes::all().filter(|&(frame, _)| frame == number).count();
    html! {
        td.frame {
            span.marks {
                @if let [Sign { kind: SignKind::Unbowled(word), .. }] = cell.signs[..] { (word) }
                @else { @for slot in 0..count {
                    span.box { @for sign in cell.signs.iter().filter(|sign| sign.slot == slot) { (mark(sign)) } }
                } }
            }
            span.running { @if let Some(total) = cell.total { (total) } }
            @if let Some(name) = &cell.bowler { small.thrower { (name) } }
        }
    }
}

fn with_handicap(card: &Card<'_>, total: u32) -> Markup {
    html! { @if card.has_handicaps { " " small { (total) " with handicap" } } }
}

fn mark(sign: &Sign) -> Markup {
    let clears = matches!(sign.kind, SignKind::Strike | SignKind::Spare);
    let title = sign.leave.map(|leave| format!("left {leave}"));
    html! { span.split[sign.kind == SignKind::Split].clears[clears] title=[title] { (sign.text) } }
}
