use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{self, Canvas};
use ratatui::widgets::{Block, Borders};

use super::{Carve, cells};
use crate::card::{Role, text};
use crate::tui::theme::Theme;

const LONGEST_LABEL: usize = 16;

/// Values at steps 0, 1, 2 and so on.
pub struct Trace {
    pub label: String,
    pub role: Role,
    pub values: Vec<f64>,
}

/// Lines labelled at their ends, which needs no colour to read, unlike a legend.
pub struct Chart<'a> {
    pub traces: Vec<Trace>,
    pub last_step: usize,
    pub range: [f64; 2],
    pub caption: &'a str,
    pub theme: Theme,
}

impl Chart<'_> {
    pub const LEAST_HEIGHT: u16 = 6;
}

impl Widget for Chart<'_> {
    fn render(self, mut area: Rect, buffer: &mut Buffer) {
        let [low, high] = self.range;
        let scale = area.take_left(5);
        let axes = Block::new()
            .borders(Borders::LEFT | Borders::BOTTOM)
            .border_style(self.theme.style(Role::Border));
        let plot = axes.inner(area);
        axes.title_bottom(Line::from(format!(" {} ", self.caption)).centered())
            .render(area, buffer);
        if plot.height < 2 || plot.width < 8 {
            return;
        }
        let row_of = |value: f64| {
            plot.y + ((high - value) / (high - low) * f64::from(plot.height - 1)).round() as u16
        };
        for value in [low, high] {
            self.theme
                .span(format!("{value:4.0}"), Role::Muted)
                .render(Rect { y: row_of(value), height: 1, ..scale }, buffer);
        }

        let labels = self.traces.iter().map(|trace| text::width(&trace.label)).max().unwrap_or(0);
        let label_width = cells(labels.next_multiple_of(4).min(LONGEST_LABEL)).min(plot.width / 3);
        let lines = Rect { width: plot.width - label_width - 1, ..plot };
        let steps = self.last_step.max(1) as f64;
        let canvas =
            Canvas::default().marker(Marker::Quadrant).x_bounds([0.0, steps]).y_bounds(self.range);
        let canvas = canvas.paint(|context| {
            for trace in &self.traces {
                let colour = self.theme.style(trace.role).fg.unwrap_or_default();
                for (step, pair) in trace.values.windows(2).enumerate() {
                    let step = step as f64;
                    context.draw(&canvas::Line::new(step, pair[0], step + 1.0, pair[1], colour));
                }
            }
        });
        canvas.render(lines, buffer);

        let furthest =
            self.traces.iter().map(|trace| trace.values.len().saturating_sub(1)).max().unwrap_or(0);
        let x = lines.x + (furthest as f64 / steps * f64::from(lines.width - 1)) as u16 + 2;
        let end_of = |trace: &Trace| trace.values.last().copied().unwrap_or(low);
        let mut ranked: Vec<_> = self.traces.iter().collect();
        ranked.sort_by(|left, right| end_of(right).total_cmp(&end_of(left)));
        ranked.truncate(plot.height.into());
        // Each label is beside its line if it can be, below those ahead and with room for the rest.
        let mut highest = plot.top();
        for (trace, lowest) in ranked.iter().zip(plot.bottom() - cells(ranked.len())..) {
            let y = row_of(end_of(trace)).clamp(highest, lowest);
            self.theme
                .span(text::clip(&trace.label, label_width.into()), trace.role)
                .render(Rect::new(x, y, label_width, 1), buffer);
            highest = y + 1;
        }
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
            values: vec![0.0, end],
        };
        let traces = [9.0, 18.0, 20.0, 8.0].map(trace).into();
        let mut buffer = Buffer::empty(Rect::new(0, 0, 60, 8));
        Chart { traces, last_step: 10, range: [0.0, 300.0], caption: "", theme: Theme::Plain }
            .render(buffer.area, &mut buffer);
        let drawn: String = buffer.content.iter().map(|cell| cell.symbol()).collect();
        assert!(["<20>", "<18>", "<9>", "<8>"].map(|label| drawn.find(label).unwrap()).is_sorted());
    }
}
