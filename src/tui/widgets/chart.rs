use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{self, Canvas};

use super::cells;
use crate::card::Role;
use crate::text;
use crate::tui::theme::Theme;

const LONGEST_LABEL: usize = 20;

pub struct Trace {
    pub label: String,
    pub role: Role,
    /// Each point is a fraction of the chart's width, from 0 to 1, and a value.
    pub points: Vec<(f64, f64)>,
}

/// A line chart. Each line is labelled at its end because, unlike a legend, that needs no colour.
pub struct Chart {
    pub traces: Vec<Trace>,
    pub range: [f64; 2],
    /// A value at which to draw a dotted line across the chart.
    pub guide: Option<f64>,
    pub theme: Theme,
}

impl Chart {
    pub const LEAST_HEIGHT: u16 = 5;
    /// The width of the scale on the chart's left.
    pub const SCALE_WIDTH: u16 = 4;

    fn row_of(&self, value: f64, area: Rect) -> Rect {
        let [low, high] = self.range;
        let row = ((high - value) / (high - low) * f64::from(area.height)) as u16;
        Rect { y: area.y + row.min(area.height - 1), height: 1, ..area }
    }

    fn draw_lines(&self, plot: Rect, buffer: &mut Buffer) {
        let paint = |context: &mut canvas::Context<'_>| {
            for trace in &self.traces {
                let colour = self.theme.style(trace.role).fg.unwrap_or_default();
                for &[(x1, y1), (x2, y2)] in trace.points.array_windows() {
                    context.draw(&canvas::Line::new(x1, y1, x2, y2, colour));
                }
            }
        };
        let canvas = Canvas::default().marker(Marker::Braille).x_bounds([0.0, 1.0]);
        canvas.y_bounds(self.range).paint(paint).render(plot, buffer);
    }

    /// Draws each label beside the end of its line. Crowded labels are moved up or down, and stay
    /// in order of value.
    fn draw_labels(&self, plot: Rect, buffer: &mut Buffer) {
        let end_of = |trace: &Trace| trace.points.last().copied().unwrap_or((0.0, self.range[0]));
        let mut ranked: Vec<_> =
            self.traces.iter().filter(|trace| !trace.label.is_empty()).collect();
        ranked.sort_by(|left, right| end_of(right).1.total_cmp(&end_of(left).1));
        ranked.truncate(plot.height.into());
        let mut highest = plot.top();
        for (trace, lowest) in ranked.iter().zip(plot.bottom() - cells(ranked.len())..) {
            let (along, value) = end_of(trace);
            let label = format!(" {}", text::clip(&trace.label, LONGEST_LABEL));
            let width = cells(text::width(&label)).min(plot.width);
            let x =
                plot.x + ((along * f64::from(plot.width)).ceil() as u16).min(plot.width - width);
            let y = self.row_of(value, plot).y.clamp(highest, lowest);
            self.theme.span(label, trace.role).render(Rect::new(x, y, width, 1), buffer);
            highest = y + 1;
        }
    }
}

impl Widget for Chart {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let columns = [Constraint::Length(Self::SCALE_WIDTH), Constraint::Fill(1)];
        let [scale, plot] = area.layout(&Layout::horizontal(columns));
        if plot.is_empty() {
            return;
        }
        for value in self.range.into_iter().chain(self.guide) {
            self.theme
                .span(format!("{value:3.0}"), Role::Muted)
                .render(self.row_of(value, scale), buffer);
        }
        if let Some(guide) = self.guide {
            self.theme
                .span("·".repeat(plot.width.into()), Role::Border)
                .render(self.row_of(guide, plot), buffer);
        }
        self.draw_lines(plot, buffer);
        self.draw_labels(plot, buffer);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn crowded_labels_are_in_order_of_their_values() {
        let trace = |end: f64| Trace {
            label: format!("<{end}>"),
            role: Role::Plain,
            points: vec![(0.0, 0.0), (0.1, end)],
        };
        let traces = [9.0, 18.0, 20.0, 8.0].map(trace).into();
        let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 8));
        Chart { traces, range: [0.0, 300.0], guide: None, theme: Theme::Plain }
            .render(buffer.area, &mut buffer);
        let drawn: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert!(["<20>", "<18>", "<9>", "<8>"].map(|label| drawn.find(label).unwrap()).is_sorted());
    }
}
