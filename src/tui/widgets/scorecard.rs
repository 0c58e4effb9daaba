use ratatui::prelude::*;

use super::{Big, cells};
use crate::card::{self, BIG_GLYPH, Card, Grid};
use crate::tui::theme::Theme;

/// A card, laid out for the room there is.
pub struct Scorecard<'a> {
    card: Card<'a>,
    layout: card::Layout,
}

impl<'a> Scorecard<'a> {
    pub fn new(card: Card<'a>, width: u16, height: u16) -> Self {
        let (width, height) = (width.into(), height.into());
        let layout = card::Layout::large(&card, width, height)
            .unwrap_or_else(|| card::Layout::fitted(&card, width, height));
        Self { card, layout }
    }

    pub fn height(&self) -> u16 {
        cells(self.layout.height(&self.card))
    }

    /// The columns of `area` that the card takes, for lining other things up with it.
    pub fn columns(&self, area: Rect) -> Rect {
        let width = cells(self.layout.width(&self.card)).min(area.width);
        Rect { x: area.x + (area.width - width) / 2, width, ..area }
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = self.columns(area).intersection(buffer.area);
        let grid = Grid::new(&self.card, &self.layout);
        for (segments, row) in grid.rows.iter().zip(area.rows()) {
            segments.iter().fold(row.x, |x, segment| {
                let room = row.right().saturating_sub(x).into();
                buffer.set_stringn(x, row.y, &segment.text, room, theme.style(segment.role)).0
            });
        }
        for (x, y, segment) in grid.large {
            let place = Rect::new(
                area.x + cells(x),
                area.y + cells(y),
                cells(segment.text.len() * BIG_GLYPH),
                cells(BIG_GLYPH),
            );
            Big(theme.span(segment.text, segment.role).into())
                .render(place.intersection(area), buffer);
        }
    }
}
