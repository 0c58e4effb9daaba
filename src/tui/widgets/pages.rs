use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::{MARGIN, Section, cells, within_margins};
use crate::card::Role;
use crate::text;
use crate::tui::keys::Action;
use crate::tui::theme::Theme;
use crate::wording::table::Tables;

const COLUMN_WIDTH: u16 = 76;
const PAGE: i16 = 8;

/// Long text, which scrolls, and runs on in more columns in a wide window.
pub struct Pages {
    scroll: u16,
    column_width: u16,
}

impl Default for Pages {
    fn default() -> Self {
        Self::in_columns_of(COLUMN_WIDTH)
    }
}

impl Pages {
    pub fn in_columns_of(column_width: u16) -> Self {
        Self { scroll: 0, column_width }
    }

    pub fn line_width(&self, area: Rect) -> u16 {
        self.columns(area)[0].width
    }

    /// Scrolls if the action is a scrolling one, and returns whether it was.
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

    /// Draws the tables with their notes first, so that the notes are seen without scrolling.
    pub fn render_tables(
        &mut self,
        tables: &Tables,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let width = self.line_width(area);
        let notes = tables.notes.iter().flat_map(|note| text::wrap(note, width.into()));
        let mut lines: Vec<Line<'_>> =
            notes.map(|line| theme.span(line, Role::Plain).into()).collect();
        for table in &tables.tables {
            if !lines.is_empty() {
                lines.push(Line::default());
            }
            lines.push(Section::named(&table.title).line(width, theme));
            let roles = [Role::Muted].into_iter().chain(std::iter::repeat(Role::Plain));
            let rows = table.lines(width.into()).into_iter().zip(roles);
            lines.extend(rows.map(|(line, role)| theme.span(line, role).into()));
        }
        self.render(lines, area, buffer, theme);
    }

    pub fn render(&mut self, lines: Vec<Line<'_>>, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let [text, more] =
            area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
        let columns = self.columns(text);
        let furthest = cells(lines.len()).saturating_sub(text.height * cells(columns.len()));
        self.scroll = self.scroll.min(furthest);
        if self.scroll < furthest {
            let note = theme.span("▼ more below", Role::Muted);
            note.into_right_aligned_line().render(within_margins(more), buffer);
        }
        let lines = Paragraph::new(lines);
        for (index, column) in (0..).zip(columns) {
            lines.clone().scroll((self.scroll + index * text.height, 0)).render(column, buffer);
        }
    }

    fn columns(&self, area: Rect) -> Vec<Rect> {
        let inside = within_margins(area);
        let count = (inside.width / self.column_width).max(1);
        let columns = Layout::horizontal((0..count).map(|_| Constraint::Fill(1)));
        columns.spacing(2 * MARGIN).split(inside).to_vec()
    }
}
