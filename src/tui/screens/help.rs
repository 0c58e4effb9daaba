//! What a family needs, and then every key, starting with those of the screen underneath.

use ratatui::prelude::*;

use super::{Effect, PAGE, Screen};
use crate::card::{Role, text};
use crate::tui::keys::{Action, Context};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Menu, Pages, Section, Title};

/// What people most often want at the card, and how it is done.
const TASKS: [(&str, &str); 11] = [
    ("Score a ball", "0 to 9 for the pins down, X for a strike, / for a spare"),
    ("Take one back", "Backspace"),
    ("Fix a frame", "←, go to it with the arrows, type it again, Enter"),
    ("Missed a frame", "←, go to where it belongs, i, type it, Enter"),
    ("Keyed one twice", "←, go to it, t, Enter"),
    ("Out of turn", "↑ or ↓ to whoever bowled, then their ball"),
    ("Someone arrives", "a, their name, Enter, Enter"),
    ("Someone leaves", "l, when they are up"),
    ("Next game", "n"),
    ("Print the card", "P, with Shift"),
    ("Practise", "p enters the pins left; g tags the ball; h and Tab give advice"),
];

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
        let (mut lines, width) = (Vec::new(), self.pages.line_width(area));
        if matches!(self.about, Context::Welcome | Context::Card | Context::Ending) {
            lines.push(Section::named("How to").line(width, theme));
            lines.extend(task_lines(width, theme));
            lines.push(Line::default());
        }
        for &(heading, context) in self.about.help_sections() {
            lines.push(Section::named(heading).line(width, theme));
            lines.extend(Menu::new(context, width, |_| true).lines(theme));
            lines.push(Line::default());
        }
        self.pages.render(lines, area, buffer, theme);
    }
}

fn task_lines(width: u16, theme: Theme) -> Vec<Line<'static>> {
    let column = TASKS.iter().map(|(task, _)| task.len()).max().unwrap_or(0) + 2;
    let mut lines = Vec::new();
    for (task, keys) in TASKS {
        let labels = [task].into_iter().chain(std::iter::repeat(""));
        for (label, keys) in labels.zip(text::wrap(keys, usize::from(width).saturating_sub(column)))
        {
            lines.push(Line::from(vec![
                theme.span(text::fit(label, column), Role::Strong),
                keys.into(),
            ]));
        }
    }
    lines
}
