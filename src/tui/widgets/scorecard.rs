use ratatui::prelude::*;

use super::cells;
use crate::card::{self, Card, Column};
use crate::series::FrameRef;
use crate::tui::keys::Target;
use crate::tui::theme::Theme;

/// A card, laid out for the room there is.
pub struct Scorecard<'a> {
    card: Card<'a>,
    layout: card::Layout,
}

impl<'a> Scorecard<'a> {
    /// It takes the greater height only if that gives it larger type, or running totals.
    pub fn new(card: Card<'a>, width: u16, preferred_height: u16, most_height: u16) -> Self {
        let heights = [preferred_height.min(most_height).into(), most_height.into()];
        let layout = card::Layout::fitted(&card, width.into(), &heights);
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

    pub fn target_at(&self, area: Rect, position: Position) -> Option<Target> {
        let area = self.columns(area);
        if !area.contains(position) {
            return None;
        }
        let (x, y) = (position.x - area.x, position.y - area.y);
        Some(match self.layout.cell_at(&self.card, x.into(), y.into())? {
            (bowler, Column::Frame(frame)) => Target::Frame(FrameRef { bowler, frame }),
            (bowler, _) => Target::Bowler(bowler),
        })
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let area = self.columns(area).intersection(buffer.area);
        for (segments, row) in card::grid(&self.card, &self.layout).iter().zip(area.rows()) {
            segments.iter().fold(row.x, |x, segment| {
                let room = row.right().saturating_sub(x);
                buffer.set_span(x, row.y, &theme.span(&segment.text, segment.role), room).0
            });
        }
    }
}
