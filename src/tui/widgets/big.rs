use ratatui::prelude::*;

use super::{cells, digits};
use crate::card::font;
use crate::text;

/// A line in large type if that fits, or else in ordinary type, in the middle of its area. A number
/// is drawn in strokes, and words in block letters.
pub struct Big<'a>(pub Span<'a>);

impl Big<'_> {
    pub const HEIGHT: u16 = digits::HEIGHT;

    pub fn fits(text: &str, area: Rect) -> bool {
        lines(text, area).is_some()
    }
}

fn lines(words: &str, area: Rect) -> Option<[String; Big::HEIGHT as usize]> {
    let lines = words.parse().ok().map(digits::lines).or_else(|| font::lines(words))?;
    let fits = cells(text::width(&lines[0])) <= area.width && Big::HEIGHT <= area.height;
    fits.then_some(lines)
}

impl Widget for Big<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Span { content, style } = self.0;
        let lines = lines(&content, area)
            .map_or_else(|| vec![text::clip(&content, area.width.into())], Vec::from);
        let top = area.y + area.height.saturating_sub(cells(lines.len())).div_ceil(2);
        for (line, y) in lines.into_iter().zip(top..area.bottom()) {
            let width = cells(text::width(&line));
            let x = area.x + area.width.saturating_sub(width) / 2;
            Span::styled(line, style).render(Rect::new(x, y, width, 1), buffer);
        }
    }
}
