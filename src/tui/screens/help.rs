//! Every key, starting with those of the screen that it was opened from.

use ratatui::prelude::*;
use ratatui::widgets::Paragraph;

use super::{Effect, Screen};
use crate::card::Role;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, TitleBar, cells, key_list};

const WIDEST: u16 = 80;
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
            _ => return vec![Effect::Close, Effect::PassBallOn],
        };
        self.scroll = self.scroll.saturating_add_signed(step);
        Vec::new()
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut area = area.centered_horizontally(Constraint::Max(WIDEST));
        let title = area.take_top(1);
        let mut lines = Vec::new();
        for &(heading, context) in self.about.help_sections() {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(theme.span(format!(" {heading}"), Role::Heading).into());
            lines.extend(key_list(context, area.width, theme));
        }
        let furthest = cells(lines.len()).saturating_sub(area.height);
        self.scroll = self.scroll.min(furthest);
        let more = if self.scroll < furthest { "▼ more below" } else { "" };
        TitleBar { title: "Keys", state: (more, Role::Muted), theme }.render(title, buffer);
        Paragraph::new(lines).scroll((self.scroll, 0)).render(area, buffer);
    }
}
