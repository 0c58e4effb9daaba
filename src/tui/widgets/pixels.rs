//! Small pictures, two square pixels to a cell.
//!
//! ratatui's canvas takes the default colour for an empty pixel, so it cannot draw without colour.

use ratatui::prelude::*;

use crate::tui::theme::{Paint, Theme};

pub struct Pixels {
    width: usize,
    paints: Vec<Paint>,
    theme: Theme,
}

impl Pixels {
    /// A picture the size of `area`, with each row of pixels in the paint that `background` gives.
    pub fn new(area: Rect, theme: Theme, background: impl Fn(f32) -> Paint) -> Self {
        let width = usize::from(area.width);
        let rows = (0..u32::from(area.height) * 2)
            .flat_map(|y| std::iter::repeat_n(background(y as f32), width));
        Self { width, paints: rows.collect(), theme }
    }

    /// Paints the pixels within `reach` of a point, by their offsets from it.
    pub fn shape(
        &mut self,
        (x, y): (f32, f32),
        reach: f32,
        paint_at: impl Fn(f32, f32) -> Option<Paint>,
    ) {
        let (x, y) = (x.round(), y.round());
        let span = |middle: f32, size: usize| {
            (middle - reach).ceil() as usize..size.min((middle + reach + 1.0) as usize)
        };
        for row in span(y, self.paints.len() / self.width.max(1)) {
            for column in span(x, self.width) {
                if let Some(paint) = paint_at(column as f32 - x, row as f32 - y) {
                    self.paints[row * self.width + column] = paint;
                }
            }
        }
    }

    pub fn disc(&mut self, middle: (f32, f32), radius: f32, paint: Paint) {
        // A little over the whole radius keeps single pixels from sticking out at the four poles.
        let radius = radius.floor() + 0.45;
        self.shape(middle, radius, |dx, dy| {
            (dx * dx + dy * dy <= radius * radius).then_some(paint)
        });
    }
}

impl Widget for Pixels {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (rows, y) in
            self.paints.chunks_exact(2 * self.width.max(1)).zip(area.top()..area.bottom())
        {
            let (upper, lower) = rows.split_at(self.width);
            for ((&upper, &lower), x) in upper.iter().zip(lower).zip(area.left()..area.right()) {
                let Some(cell) = buffer.cell_mut((x, y)) else { continue };
                match (self.theme.paint(upper), self.theme.paint(lower)) {
                    (None, None) => cell,
                    (Some(Color::Reset), Some(_)) => cell.set_symbol("█"),
                    (Some(upper), Some(lower)) if upper == lower => cell.set_bg(upper),
                    (Some(upper), lower) => {
                        cell.set_symbol("▀").set_fg(upper).set_bg(lower.unwrap_or_default())
                    }
                    (None, Some(lower)) => cell.set_symbol("▄").set_fg(lower),
                };
            }
        }
    }
}
