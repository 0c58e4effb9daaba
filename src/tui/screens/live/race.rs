//! A chart of how a game went: each bowler's total, frame by frame.

use bowling::Game;
use ratatui::prelude::*;

use crate::card::Role;
use crate::series::{Entry, Round};
use crate::text;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Chart, Section, TakeStrips, Trace};

const TALLEST: u16 = 14;
const LONGEST_NAME: usize = 12;
/// The lines stop short of the right edge, to leave room for the names at their ends.
const FOR_LABELS: u16 = 18;

/// Draws nothing if there is no room, or no frame to show.
pub fn render(round: &Round, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
    area.take_top(1);
    if area.height < Section::HEIGHT + Chart::LEAST_HEIGHT || round.last_ball().is_none() {
        return;
    }
    let plot = f64::from(area.width.saturating_sub(Chart::SCALE_WIDTH));
    let step = (1.0 - f64::from(FOR_LABELS) / plot) / Game::FRAMES as f64;
    let trace = |entry: &Entry| {
        let totals =
            entry.frames().map(|frame| entry.running_total(frame).unwrap_or(entry.score()));
        let points = (0..).zip([0].into_iter().chain(totals));
        Trace {
            label: format!("{} {}", text::clip(entry.label(), LONGEST_NAME), entry.score()),
            role: Role::Bowler(entry.id()),
            points: points.map(|(frame, total)| (f64::from(frame) * step, total.into())).collect(),
        }
    };
    let bowled = || round.entries().filter(|entry| !entry.balls().is_empty());
    let best = bowled().map(Entry::score).max().unwrap_or(0);
    let range = [0.0, best.max(1).next_multiple_of(50).into()];
    let area = Section::named("Frame by frame").render(area.take_top(TALLEST), buffer, theme);
    Chart { traces: bowled().map(trace).collect(), range, guide: None, theme }.render(area, buffer);
}
