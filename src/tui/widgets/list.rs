use std::ops::Range;

use ratatui::prelude::*;
use ratatui::widgets::{HighlightSpacing, List, ListState};

use crate::card::Role;
use crate::tui::theme::Theme;

/// A list that turns a page at a time, so that only the rows in view are ever made.
#[derive(Clone, Copy)]
pub struct PagedList {
    pub length: usize,
    pub cursor: usize,
    pub area: Rect,
}

impl PagedList {
    pub fn item_at(self, position: Position) -> Option<usize> {
        self.page()
            .zip(self.area.rows())
            .find(|(_, row)| row.contains(position))
            .map(|(item, _)| item)
    }

    /// A note such as "▼ more", which says in which direction there are other pages.
    pub fn more(self) -> &'static str {
        match (self.page().start > 0, self.page().end < self.length) {
            (true, true) => "▲▼ more",
            (true, false) => "▲ more",
            (false, true) => "▼ more",
            (false, false) => "",
        }
    }

    pub fn render<'a>(self, row: impl Fn(usize) -> Span<'a>, buffer: &mut Buffer, theme: Theme) {
        let list = List::new(self.page().map(row))
            .highlight_symbol("▶")
            .highlight_spacing(HighlightSpacing::Always)
            .highlight_style(theme.style(Role::Pointer));
        let mut state = ListState::default().with_selected(Some(self.cursor - self.page().start));
        StatefulWidget::render(list, self.area, buffer, &mut state);
    }

    /// The items in view.
    pub fn page(self) -> Range<usize> {
        let rows = usize::from(self.area.height).max(1);
        let first = self.cursor / rows * rows;
        first..self.length.min(first + rows)
    }
}
