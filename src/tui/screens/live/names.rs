//! The box over the card in which names are typed.

use ratatui::prelude::*;
use ratatui::widgets::Clear;
use tui_input::Input;

use crate::card::{Role, text};
use crate::series::{Entry, Name};
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Framed, Message, cells, field};

const WIDTH: u16 = 52;
const INDENT: u16 = 4;

pub struct Names<'a> {
    pub question: &'static str,
    pub added: Vec<&'a Entry>,
    pub typed: &'a Input,
    /// From earlier nights.
    pub offered: Vec<&'a Name>,
    pub message: Notice,
}

struct Areas {
    whole: Rect,
    added: Rect,
    field: Rect,
    offered: Vec<Rect>,
    message: Rect,
}

impl Names<'_> {
    /// `None` outside the box, and otherwise which offered name is there, if any.
    pub fn offer_at(&self, area: Rect, position: Position) -> Option<Option<usize>> {
        let areas = self.areas(area);
        areas
            .whole
            .contains(position)
            .then(|| areas.offered.iter().position(|place| place.contains(position)))
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let areas = self.areas(area);
        Clear.render(areas.whole, buffer);
        let note = if self.offered.is_empty() { "" } else { "Tab takes a name" };
        Framed { name: self.question, note }.render(areas.whole, buffer, theme);
        let added = (1..).zip(&self.added);
        for ((number, entry), row) in
            added.skip(self.added.len() - usize::from(areas.added.height)).zip(areas.added.rows())
        {
            let name = text::clip(entry.label(), (row.width - INDENT).into());
            let spans = vec![
                theme.span(format!("{number:>2}  "), Role::Muted),
                theme.span(name, Role::Bowler(entry.id)),
            ];
            Line::from(spans).render(row, buffer);
        }
        field(&format!("{:>2}  ", self.added.len() + 1), self.typed, areas.field.width, theme)
            .render(areas.field, buffer);
        for (name, place) in self.offered.iter().zip(areas.offered) {
            theme
                .span(format!("[{}]", text::displayable(name.as_str())), Role::Muted)
                .render(place, buffer);
        }
        Message { notice: &self.message, theme }.render(areas.message, buffer);
    }

    fn areas(&self, mut area: Rect) -> Areas {
        area = area.centered_horizontally(Constraint::Max(WIDTH));
        let fixed = Framed::EDGES + 2 + self.message.height(area.width - 2, 6).max(2);
        area.take_top(if area.height > 20 { 2 } else { 0 });
        let added = cells(self.added.len()).min(area.height.saturating_sub(fixed));
        let whole = area.take_top(fixed + added);
        let mut inside = Framed::inside(whole);
        let (added, field, mut row) =
            (inside.take_top(added), inside.take_top(1), inside.take_top(1));
        row.take_left(INDENT);
        let offered = self.offered.iter().map_while(|name| {
            let width = cells(text::width(name.as_str()) + 3);
            (width <= row.width + 1).then(|| row.take_left(width))
        });
        Areas {
            whole,
            added,
            field,
            offered: offered.collect(),
            message: inside.outer(Margin::new(1, 0)),
        }
    }
}
