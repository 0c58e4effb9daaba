//! The chart above the timeline. It plots each side's chance of winning, or else the scores.

use ratatui::prelude::*;

use super::Broadcast;
use super::timeline::Timeline;
use crate::card::Role;
use crate::odds::Odds;
use crate::series::{Entry, MOST_BOWLERS};
use crate::text;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Chart, Section, Trace, within_margins};
use crate::wording::chance;

const LONGEST_NAME: usize = 12;

/// Draws the chart of chances, or the chart of scores if `chances` is empty.
pub(super) fn render(
    broadcast: &Broadcast,
    chances: &[Odds],
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let (name, chart) = match chances {
        [] => ("Scores", scores(broadcast, theme)),
        sides => ("Chance of winning", chances_so_far(broadcast, sides, theme)),
    };
    Section::named(name).render(within_margins(area), buffer, theme);
    let lines = Section::inside(Timeline::columns(area));
    let with_scale =
        Rect { x: lines.x - Chart::SCALE_WIDTH, width: lines.width + Chart::SCALE_WIDTH, ..lines };
    chart.render(with_scale, buffer);
}

fn chances_so_far(broadcast: &Broadcast, sides: &[Odds], theme: Theme) -> Chart {
    let point = |side: usize, balls| {
        Some((broadcast.timeline.along(balls), broadcast.story.at(balls).get(side)?.chance * 100.0))
    };
    let trace = |(side, odds): (usize, &Odds)| Trace {
        label: format!("{} {}", text::clip(&odds.name, LONGEST_NAME), chance::percent(odds)),
        role: Role::Bowler(odds.captain),
        points: (0..=broadcast.at.balls).filter_map(|balls| point(side, balls)).collect(),
    };
    let traces = sides.iter().enumerate().map(trace).collect();
    Chart { traces, range: [0.0, 100.0], guide: Some(50.0), theme }
}

fn scores(broadcast: &Broadcast, theme: Theme) -> Chart {
    let trace = |entry: &Entry| {
        entry.game()?;
        let own_balls = (1..).zip(broadcast.round.balls()).filter(|(_, (id, _))| *id == entry.id());
        let point = |(thrown, (balls, _))| {
            let game = entry.game_after(thrown).unwrap_or_default();
            let score = game.score() + entry.blind_pins(game.frames_finished());
            (broadcast.timeline.along(balls), f64::from(score))
        };
        Some(Trace {
            label: format!("{} {}", text::clip(entry.label(), LONGEST_NAME), entry.score()),
            role: Role::Bowler(entry.id()),
            points: [(broadcast.timeline.along(0), 0.0)]
                .into_iter()
                .chain((1..).zip(own_balls).map(point))
                .collect(),
        })
    };
    let best = broadcast.whole_round().entries().map(Entry::score).max().unwrap_or(0);
    Chart {
        traces: broadcast.round.entries().take(MOST_BOWLERS).filter_map(trace).collect(),
        range: [0.0, best.max(1).next_multiple_of(50).into()],
        guide: None,
        theme,
    }
}
