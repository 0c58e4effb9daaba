//! A chart of each bowler's running total through the night. Each line is labelled at its end, so
//! the chart can be read without colour.

use bowling::Game;
use maud::{Markup, html};

use super::colour_class;
use crate::series::{Entry, MOST_BOWLERS, Series, ranking};
use crate::text;

const LEFT: f64 = 36.0;
const RIGHT: f64 = 380.0;
const TOP: f64 = 10.0;
const BOTTOM: f64 = 180.0;
const LABEL_HEIGHT: f64 = 14.0;

struct Line<'a> {
    entry: &'a Entry,
    /// Each point is a count of frames bowled, and the total pins by then.
    points: Vec<(usize, u32)>,
    total: u32,
}

/// A line for each bowler, with the highest total first.
fn lines(series: &Series) -> Vec<Line<'_>> {
    let line = |entry| {
        let mut line = Line { entry, points: Vec::new(), total: 0 };
        for (game, (_, round)) in series.counted_rounds().enumerate() {
            let Some(entry) = round.entry(line.entry.id()).filter(|entry| entry.has_score()) else {
                continue;
            };
            let (start, before) = (game * Game::FRAMES, line.total);
            line.total += u32::from(entry.score());
            line.points.push((start, before));
            let settled = entry
                .frames()
                .filter_map(|frame| Some((frame.number(), entry.running_total(frame)?)));
            line.points
                .extend(settled.map(|(frame, total)| (start + frame, before + u32::from(total))));
            line.points
                .push((start + entry.game().map_or(Game::FRAMES, Game::frames_begun), line.total));
        }
        line
    };
    let mut lines: Vec<_> =
        ranking::of(series).into_iter().take(MOST_BOWLERS).map(|row| line(row.entry)).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.total));
    lines
}

pub(super) fn of(series: &Series) -> Markup {
    let lines = lines(series);
    let games: Vec<usize> =
        series.counted_rounds().map(|(index, _)| series.game_number(index)).collect();
    let step = (lines.first().map_or(0, |line| line.total).div_ceil(5 * 50) * 50).max(50);
    let top = lines.first().map_or(0, |line| line.total).max(1).next_multiple_of(step);
    let x = |frames: usize| {
        (LEFT + (RIGHT - LEFT) * frames as f64 / (games.len() * Game::FRAMES) as f64).round()
    };
    let y = |pins: u32| (BOTTOM - (BOTTOM - TOP) * f64::from(pins) / f64::from(top)).round();
    // A label goes level with the end of its line if it can. It must stay below the labels of
    // higher totals, and leave room for those of lower totals.
    let mut highest = TOP;
    let label_heights = lines.iter().enumerate().map(|(index, line)| {
        let lowest = BOTTOM - LABEL_HEIGHT * (lines.len() - 1 - index) as f64;
        let height = y(line.total).max(highest).min(lowest);
        highest = height + LABEL_HEIGHT;
        height
    });
    html! {
        section {
            h2 { "Running totals" }
            svg viewBox="0 0 500 204" role="img" aria-label="Each bowler's running total, frame by frame" {
                @for pins in (0..=top).step_by(step as usize) {
                    line.grid x1=(LEFT) x2=(RIGHT) y1=(y(pins)) y2=(y(pins)) {}
                    text.axis x=(LEFT - 5.0) y=(y(pins) + 4.0) text-anchor="end" { (pins) }
                }
                @if games.len() == 1 {
                    @for frame in 1..=Game::FRAMES { text.axis x=(x(frame)) y=(BOTTOM + 16.0) text-anchor="middle" { (frame) } }
                } @else {
                    @for (index, game) in games.iter().enumerate().step_by(games.len().div_ceil(6)) {
                        text.axis x=(x(index * Game::FRAMES + 5)) y=(BOTTOM + 16.0) text-anchor="middle" { "Game " (game) }
                    }
                }
                @for (line, height) in lines.iter().zip(label_heights) {
                    @let points: Vec<_> = line.points.iter().map(|&(frames, pins)| format!("{},{}", x(frames), y(pins))).collect();
                    @let (end, _) = line.points.last().copied().unwrap_or_default();
                    g class=(colour_class(line.entry)) {
                        polyline points=(points.join(" ")) {}
                        line.leader x1=(x(end)) y1=(y(line.total)) x2=(RIGHT + 14.0) y2=(height) {}
                        text x=(RIGHT + 17.0) y=(height + 4.0) { (line.total) " " (text::clip(line.entry.label(), 11)) }
                    }
                }
            }
        }
    }
}
