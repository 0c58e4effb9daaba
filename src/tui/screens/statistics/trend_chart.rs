//! The chart of a bowler's trend: a dot for each score, and a line through them.

use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{self, Canvas};

use crate::card::Role;
use crate::stats::Trend;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Section, cells};
use crate::wording::figures;

/// The chart needs this many rows for its heading, the smallest plot and the dates.
pub const LEAST_HEIGHT: u16 = 6;
const SCALE_WIDTH: u16 = 5;

pub fn render(trend: &Trend, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let inside = Section::named(&figures::trend_heading(trend)).render(area, buffer, theme);
    let [scale, rest] =
        inside.layout(&Layout::horizontal([Constraint::Length(SCALE_WIDTH), Constraint::Fill(1)]));
    let dates_height = Constraint::Length((!trend.labels.is_empty()).into());
    let [plot, dates] = rest.layout(&Layout::vertical([Constraint::Fill(1), dates_height]));
    if plot.is_empty() {
        return;
    }
    let column_of = |along: f64| plot.x + (along * f64::from(plot.width - 1)).round() as u16;
    let row_of = |score: f64| {
        plot.bottom() - 1 - (trend.height_of(score) * f64::from(plot.height - 1)).round() as u16
    };

    let has_room_for_all = 2 * cells(trend.scale.len()) <= plot.height + 1;
    for (index, &score) in trend.scale.iter().enumerate() {
        if has_room_for_all || index == 0 || index + 1 == trend.scale.len() {
            let row = Rect { y: row_of(score.into()), height: 1, ..scale };
            theme.span(format!("{score:3}"), Role::Muted).render(row, buffer);
        }
    }
    let mut free_from = dates.x;
    for (along, label) in &trend.labels {
        let width = cells(label.len());
        let x = column_of(*along).min(dates.right().saturating_sub(width));
        if x >= free_from {
            theme.span(label, Role::Muted).render(Rect { x, width, ..dates }, buffer);
            free_from = x + width + 2;
        }
    }
    for &(along, score) in &trend.dots {
        theme
            .span("·", Role::Muted)
            .render(Rect::new(column_of(along), row_of(score), 1, 1), buffer);
    }
    render_line(trend, plot, buffer, theme);
}

fn render_line(trend: &Trend, plot: Rect, buffer: &mut Buffer, theme: Theme) {
    let colour = theme.style(Role::Accent).fg.unwrap_or_default();
    let paint = |context: &mut canvas::Context<'_>| {
        for &[(x1, y1), (x2, y2)] in trend.line.array_windows() {
            context.draw(&canvas::Line::new(
                x1,
                trend.height_of(y1),
                x2,
                trend.height_of(y2),
                colour,
            ));
        }
    };
    // The scale's ends are in the middle of the first row and of the last.
    let half_row = 0.5 / f64::from(plot.height.max(2) - 1);
    let canvas = Canvas::default().marker(Marker::Braille).x_bounds([0.0, 1.0]);
    canvas.y_bounds([-half_row, 1.0 + half_row]).paint(paint).render(plot, buffer);
}
