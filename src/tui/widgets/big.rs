use ratatui::prelude::*;
use tui_big_text::{BigText, PixelSize};

use super::cells;

/// The sizes of large text, largest first, with the columns and rows of one character.
const SIZES: [(PixelSize, u16, u16); 3] =
    [(PixelSize::Full, 8, 8), (PixelSize::HalfHeight, 8, 4), (PixelSize::Quadrant, 4, 4)];

/// A line in the largest characters that fit, in the middle of its area.
pub struct Big<'a>(pub Line<'a>);

impl Big<'_> {
    /// Whether the font has every character, and the smallest size fits.
    pub fn can_show(text: &str, area: Rect) -> bool {
        text.chars().all(|character| character <= 'ÿ')
            && size_for(text.chars().count(), area).is_some()
    }
}

fn size_for(characters: usize, area: Rect) -> Option<(PixelSize, u16, u16)> {
    let sized =
        SIZES.map(|(size, width, height)| (size, width.saturating_mul(cells(characters)), height));
    sized.into_iter().find(|&(_, width, height)| width <= area.width && height <= area.height)
}

impl Widget for Big<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let middle = |width, height| Rect {
            x: area.x + area.width.saturating_sub(width) / 2,
            y: area.y + area.height.saturating_sub(height).div_ceil(2),
            width,
            height,
        };
        match size_for(self.0.width(), area) {
            Some((size, width, height)) => {
                BigText::builder()
                    .pixel_size(size)
                    .lines([self.0])
                    .build()
                    .render(middle(width, height), buffer);
            }
            None => self.0.centered().render(middle(area.width, 1).intersection(area), buffer),
        }
    }
}
