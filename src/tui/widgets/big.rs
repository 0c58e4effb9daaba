use ratatui::prelude::*;

use super::cells;
use crate::card::font::{Lettering, Size};
use crate::card::text;

/// A line in the largest type that fits, or else in ordinary type, in the middle of its area.
pub struct Big<'a>(pub Span<'a>);

impl Big<'_> {
    pub const LEAST_HEIGHT: u16 = 3;

    pub fn fits(text: &str, area: Rect) -> bool {
        lines(text, area).is_some()
    }
}

fn lines(text: &str, area: Rect) -> Option<Vec<String>> {
    let lettering = Lettering::of(text)?;
    // All but the least sizes keep a row clear, so as not to touch what is above or below.
    let rows = area.height.saturating_sub(1).max(area.height.min(Big::LEAST_HEIGHT));
    let fits =
        |size: &Size| cells(lettering.width(*size)) <= area.width && cells(size.rows()) <= rows;
    Size::ALL.into_iter().find(fits).map(|size| lettering.lines(size))
}

impl Widget for Big<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Span { content, style } = self.0;
        let lines =
            lines(&content, area).unwrap_or_else(|| vec![text::clip(&content, area.width.into())]);
        let top = area.y + area.height.saturating_sub(cells(lines.len())).div_ceil(2);
        for (line, y) in lines.into_iter().zip(top..area.bottom()) {
            let width = cells(text::width(&line));
            let x = area.x + area.width.saturating_sub(width) / 2;
            Span::styled(line, style).render(Rect::new(x, y, width, 1), buffer);
        }
    }
}
