use ratatui::prelude::*;
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType, Borders};

use crate::card::Role;
use crate::text;
use crate::tui::theme::Theme;
use crate::tui::widgets::{cells, digits};

/// Writes at positions measured from the card's top left corner, and clips what falls outside.
pub struct Pen<'a> {
    pub area: Rect,
    pub buffer: &'a mut Buffer,
    pub theme: Theme,
}

impl Pen<'_> {
    pub fn write(&mut self, x: u16, y: u16, words: &str, role: Role) {
        if x < self.area.width && y < self.area.height {
            let mut span = self.theme.span(words, role);
            // Plain text must not take the colour of the line that it is written over.
            span.style.fg.get_or_insert(Color::Reset);
            self.buffer.set_span(self.area.x + x, self.area.y + y, &span, self.area.width - x);
        }
    }

    pub fn write_up_to(&mut self, end: u16, y: u16, words: &str, role: Role) {
        self.write(end.saturating_sub(cells(text::width(words))), y, words, role);
    }

    pub fn write_large_up_to(&mut self, end: u16, top: u16, number: u32, role: Role) {
        for (y, line) in (top..).zip(digits::lines(number)) {
            self.write_up_to(end, y, &line, role);
        }
    }

    /// Makes the lines around a cell heavy, and keeps them joined to the rest of the grid.
    pub fn outline(&mut self, rect: Rect, sides: Borders, role: Role) {
        let outline = Block::new()
            .borders(sides)
            .border_type(BorderType::Thick)
            .border_style(self.theme.style(role))
            .merge_borders(MergeStrategy::Exact);
        self.render(outline, rect);
    }

    pub fn render(&mut self, widget: impl Widget, rect: Rect) {
        let rect = Rect { x: self.area.x + rect.x, y: self.area.y + rect.y, ..rect };
        widget.render(rect.intersection(self.area), self.buffer);
    }
}
