//! Every key, starting with those of the screen that it was opened from.

use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::{Effect, Screen};
use crate::card::Role;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Framed, Menu, Title, cells};

const COLUMN_WIDTH: u16 = 80;
const PAGE: i16 = 8;

pub struct Help {
    about: Context,
    scroll: u16,
}

impl Help {
    pub fn new(about: Context) -> Self {
        Self { about, scroll: 0 }
    }
}

impl Screen for Help {
    fn context(&self, _: &Model) -> Context {
        Context::Help
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        let step = match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::EarlierGame => -PAGE,
            Action::LaterGame => PAGE,
            // Otherwise a ball keyed while the help was open would be lost.
            _ => return vec![Effect::Close, Effect::PassKeyOn(Action::is_ball)],
        };
        self.scroll = self.scroll.saturating_add_signed(step);
        Vec::new()
    }

    fn title(&self, _: &Model) -> Title {
        Title::new("Help", "the mouse works too", Role::Muted)
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let inside = Framed::inside(area);
        let count = (inside.width / COLUMN_WIDTH).max(1);
        let columns =
            Layout::horizontal((0..count).map(|_| Constraint::Fill(1))).spacing(2).split(inside);
        let mut lines = Vec::new();
        for &(heading, context) in self.about.help_sections() {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(theme.span(heading, Role::Heading).into());
            lines.extend(Menu::new(context, inside.width / count - 1, |_| true).lines(theme));
        }
        let furthest = cells(lines.len()).saturating_sub(inside.height * count);
        self.scroll = self.scroll.min(furthest);
        let note = if self.scroll < furthest { "▼ more below" } else { "" };
        Framed { name: "Keys", note }.render(area, buffer, theme);
        let text = Paragraph::new(lines);
        for (index, &column) in (0..).zip(columns.iter()) {
            text.clone().scroll((self.scroll + index * inside.height, 0)).render(column, buffer);
        }
    }
}
