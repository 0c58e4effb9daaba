//! Every key, starting with those of the screen that it was opened from.

use ratatui::prelude::*;

use super::{Effect, Screen};
use crate::card::Role;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Menu, Pages, Title};

pub struct Help {
    about: Context,
    pages: Pages,
}

impl Help {
    pub fn new(about: Context) -> Self {
        Self { about, pages: Pages::default() }
    }
}

impl Screen for Help {
    fn context(&self, _: &Model) -> Context {
        Context::Help
    }

    fn update(&mut self, action: Action, _: &mut Model) -> Vec<Effect> {
        if self.pages.scroll(action) {
            return Vec::new();
        }
        // Otherwise a ball keyed while the help was open would be lost.
        vec![Effect::Close, Effect::PassKeyOn(Action::is_ball)]
    }

    fn title(&self, _: &Model) -> Title {
        Title::new("Help", "the mouse works too", Role::Muted)
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut lines = Vec::new();
        for &(heading, context) in self.about.help_sections() {
            lines.extend((!lines.is_empty()).then(Line::default));
            lines.push(theme.span(heading, Role::Strong).into());
            lines.extend(Menu::new(context, Pages::line_width(area), |_| true).lines(theme));
        }
        self.pages.render("Keys", lines, area, buffer, theme);
    }
}
