//! Every key, starting with those of the screen that it was opened from.

use ratatui::prelude::*;

use super::{Effect, PAGE, Screen};
use crate::card::Role;
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Menu, Pages, Section, Title};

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

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn draw(&mut self, _: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (mut lines, width) = (Vec::new(), Pages::line_width(area));
        for &(heading, context) in self.about.help_sections() {
            lines.push(Section::named(heading).line(width, theme));
            lines.extend(Menu::new(context, width, |_| true).lines(theme));
            lines.push(Line::default());
        }
        self.pages.render(lines, area, buffer, theme);
    }
}
