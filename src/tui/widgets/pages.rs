use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::{Framed, cells};
use crate::tui::keys::Action;
use crate::tui::theme::Theme;

const COLUMN_WIDTH: u16 = 80;
const PAGE: i16 = 8;

/// Long text in a frame, which scrolls, and runs on in more columns in a wide window.
#[derive(Default)]
pub struct Pages {
    scroll: u16,
}

impl Pages {
    pub fn line_width(area: Rect) -> u16 {
        let inside = Framed::inside(area);
        (inside.width / columns(inside)).saturating_sub(1)
    }

    /// Says whether the key is one that scrolls.
    pub fn scroll(&mut self, action: Action) -> bool {
        let step = match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::EarlierGame => -PAGE,
            Action::LaterGame => PAGE,
            _ => return false,
        };
        self.scroll = self.scroll.saturating_add_signed(step);
        true
    }

    pub fn render(
        &mut self,
        name: &str,
        lines: Vec<Line<'_>>,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let inside = Framed::inside(area);
        let count = columns(inside);
        let furthest = cells(lines.len()).saturating_sub(inside.height * count);
        self.scroll = self.scroll.min(furthest);
        let note = if self.scroll < furthest { "▼ more below" } else { "" };
        Framed { name, note }.render(area, buffer, theme);
        let text = Paragraph::new(lines);
        let columns =
            Layout::horizontal((0..count).map(|_| Constraint::Fill(1))).spacing(2).split(inside);
        for (index, &column) in (0..).zip(columns.iter()) {
            text.clone().scroll((self.scroll + index * inside.height, 0)).render(column, buffer);
        }
    }
}

fn columns(inside: Rect) -> u16 {
    (inside.width / COLUMN_WIDTH).max(1)
}
