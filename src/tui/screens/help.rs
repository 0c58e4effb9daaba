//! Every key, starting with those of the screen that it was opened from.

use std::cell::Cell;
use std::time::Duration;

use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::{Reply, Screen};
use crate::card::Role;
use crate::tui::keys::{Action, Context};
use crate::tui::widgets::{Carve, Look, TitleBar, cells, key_list};

const WIDEST: u16 = 80;
const PAGE: u16 = 8;

pub struct Help {
    about: Context,
    scroll: u16,
    /// How far it can scroll, which only drawing finds out.
    furthest: Cell<u16>,
}

impl Help {
    pub fn new(about: Context) -> Self {
        Self { about, scroll: 0, furthest: Cell::new(u16::MAX) }
    }
}

impl Screen for Help {
    fn context(&self) -> Context {
        Context::Help
    }

    fn update(&mut self, action: Action, _: Duration) -> Reply {
        let step = match action {
            Action::Up => -1,
            Action::Down => 1,
            Action::EarlierGame => -PAGE.cast_signed(),
            Action::LaterGame => PAGE.cast_signed(),
            _ => return Reply::CloseAndPassOn,
        };
        self.scroll = self.scroll.min(self.furthest.get()).saturating_add_signed(step);
        Reply::Stay
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer, Look { theme, .. }: Look) {
        let mut area = area.centered_horizontally(Constraint::Max(WIDEST));
        let title = area.take_top(1);
        let mut lines = Vec::new();
        for &(heading, context) in self.about.help_sections() {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(theme.span(format!(" {heading}"), Role::Strike).into());
            lines.extend(key_list(context, area.width, theme));
        }
        self.furthest.set(cells(lines.len()).saturating_sub(area.height));
        let scroll = self.scroll.min(self.furthest.get());
        let more = if scroll < self.furthest.get() { "▼ more below" } else { "" };
        TitleBar { title: "Keys", state: (more, Role::Muted), theme }.render(title, buffer);
        Paragraph::new(lines).scroll((scroll, 0)).render(area, buffer);
    }
}
