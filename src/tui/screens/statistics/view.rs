//! One bowler's figures. A panel that would be empty is left out.

use ratatui::prelude::*;

use crate::card::{Role, deck, figures};
use crate::stats::Figures;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Chart, Framed, Trace, cells};

pub const TABLE_WIDTH: u16 = 33;
const CALENDAR_WIDTH: u16 = 29;
const LEAST_PANEL_WIDTH: u16 = 18;
const TALLEST_CHART: u16 = 32;

pub fn render_figures(bowler: &Figures, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
    let known = figures::table(bowler).into_iter().filter(|(_, value)| value != figures::NO_DATA);
    let table: Text<'_> = known
        .map(|(name, value)| {
            Line::from(vec![
                theme.span(format!("{name:<13}"), Role::Muted),
                theme.span(value, Role::Strong),
            ])
        })
        .collect();
    let calendar = figures::calendar(bowler);
    let beside = area.width.saturating_sub(TABLE_WIDTH);
    let has_leaves = !bowler.commonest_leaves().is_empty() && beside >= LEAST_PANEL_WIDTH;
    let calendar_width = CALENDAR_WIDTH + if has_leaves { 3 * LEAST_PANEL_WIDTH } else { 0 };
    let has_calendar = !calendar.is_empty() && beside >= calendar_width;
    let rows = [
        table.height(),
        if has_leaves { figures::LEAVE_ROWS } else { 0 },
        if has_calendar { calendar.len().min(usize::from(area.height) * 2 / 5) } else { 0 },
    ];
    let mut top = area.take_top(cells(rows.into_iter().max().unwrap_or(0)) + Framed::EDGES);
    let left = top.take_left(if has_leaves || has_calendar { TABLE_WIDTH } else { top.width });
    table.render(Framed::named(&figures::heading(bowler)).render(left, buffer, theme), buffer);
    if has_calendar {
        let frame = top.take_left(if has_leaves { CALENDAR_WIDTH } else { top.width });
        Text::from_iter(calendar)
            .render(Framed::named("By month").render(frame, buffer, theme), buffer);
    }
    if has_leaves {
        let inside =
            Framed { name: "Leaves to practise", note: deck::KEY }.render(top, buffer, theme);
        Text::from_iter(figures::leaves(bowler, inside.width.into())).render(inside, buffer);
    }
    if bowler.scores.len() > 1 && area.height >= Chart::LEAST_HEIGHT + Framed::EDGES {
        render_trend(bowler, area.take_top(TALLEST_CHART), buffer, theme);
    }
}

fn render_trend(bowler: &Figures, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let values = bowler.trend(usize::from(area.width) / 2);
    let (low, high) = figures::extremes(&values);
    let label = format!("{:.0}", values.last().unwrap_or(&0.0));
    let chart = Chart {
        traces: vec![Trace {
            label,
            role: Role::Plain,
            points: (0..)
                .map(|step| f64::from(step) / values.len() as f64)
                .zip(values.iter().copied())
                .collect(),
        }],
        range: [(low / 10.0).floor() * 10.0, (high / 10.0).floor() * 10.0 + 10.0],
        guide: None,
        theme,
    };
    chart.render(Framed::named("Scores").render(area, buffer, theme), buffer);
}
