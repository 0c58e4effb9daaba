//! The statistics as a page, with an article for each bowler.

use bowling::PinSet;
use maud::{Markup, html};

use crate::card::deck;
use crate::stats::{Advice, Figures, Filter, Trend};
use crate::text;
use crate::wording::{figures, practice};

const LEFT: f64 = 34.0;
const WIDTH: f64 = 456.0;
const TOP: f64 = 8.0;
const HEIGHT: f64 = 120.0;
/// The smallest gap between two labels, as a fraction of the axis.
const LABEL_GAP: f64 = 0.09;

pub fn statistics(all: &[Figures], filter: &Filter) -> String {
    let body = html! {
        @for bowler in all { (article(bowler, filter)) }
        @if all.is_empty() { article { p { (figures::none_for(filter)) } } }
    };
    super::document("Statistics", &body)
}

fn article(bowler: &Figures, filter: &Filter) -> Markup {
    let tables = figures::tables(bowler);
    html! {
        article.statistics.c0 {
            header {
                h1 { (tables.heading) }
                p.note { (figures::extent(bowler)) " · " (figures::scope(filter)) }
            }
            div.row { @for headline in figures::headlines(bowler) {
                p { small { (headline.name) } b.figure { (headline.figure) } small { (headline.remark) } }
            } }
            @if let Some(trend) = Trend::of(bowler) { (chart(&trend)) }
            div.halves {
                @if bowler.has_balls() { (rates(bowler)) (advice(&Advice::of(bowler))) }
                @for (index, table) in tables.tables.iter().enumerate() {
                    div {
                        (super::table(table))
                        @if index == 0 { @for verdict in &tables.notes { p.note { (verdict) } } }
                    }
                }
            }
        }
    }
}

fn chart(trend: &Trend) -> Markup {
    let x = |along: f64| (LEFT + WIDTH * along).round();
    let y = |score: f64| ((TOP + HEIGHT * (1.0 - trend.height_of(score))) * 10.0).round() / 10.0;
    let line: Vec<_> =
        trend.line.iter().map(|&(along, score)| format!("{},{}", x(along), y(score))).collect();
    let mut labels = trend.labels.clone();
    labels.dedup_by(|(later, _), (earlier, _)| *later - *earlier < LABEL_GAP);
    html! {
        section {
            h2 { (figures::trend_heading(trend)) }
            svg viewBox="0 0 510 150" role="img" aria-label="Scores over time" {
                @for &score in &trend.scale {
                    line.grid x1=(LEFT) x2=(LEFT + WIDTH) y1=(y(score.into())) y2=(y(score.into())) {}
                    text.axis x=(LEFT - 6.0) y=(y(score.into()) + 4.0) text-anchor="end" { (score) }
                }
                @for (along, label) in &labels { text.axis x=(x(*along)) y=(TOP + HEIGHT + 16.0) text-anchor="middle" { (label) } }
                @for &(along, score) in &trend.dots { circle.dot cx=(x(along)) cy=(y(score)) r="1.5" {} }
                polyline points=(line.join(" ")) {}
            }
        }
    }
}

fn rates(bowler: &Figures) -> Markup {
    html! {
        section {
            h2 { "Rates" }
            table { @for (name, share) in figures::rates(bowler) {
                tr {
                    td.name { (name) }
                    td.bar { span style={ "width:" (text::percent(share)) } {} }
                    td.total { (text::percent(share)) }
                }
            } }
        }
    }
}

fn advice(advice: &Advice) -> Markup {
    html! {
        section {
            h2 { "Practise these" }
            @if let Some(why) = practice::why_no_advice(advice) { p.note { (why) } }
            div.row { @for weakness in advice.weaknesses() {
                @let [name, rest @ ..] = practice::captions(weakness);
                div { (pins(weakness.leave.pins)) b { (name) } @for line in rest { small { (line) } } }
            } }
        }
    }
}

fn pins(standing: PinSet) -> Markup {
    html! {
        svg.pins viewBox="-6 -6 72 57" aria-hidden="true" {
            @for (pin, (column, row)) in (1..).zip(deck::SPOTS) {
                circle.up[standing.contains(pin)] cx=(10 * column) cy=(45 - 15 * row) r="5" {}
            }
        }
    }
}
