//! The lines around a screen's content: title, messages and keys.

use std::borrow::Cow;

use ratatui::prelude::*;

use super::cells;
use crate::card::{Role, text};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;

pub struct TitleBar<'a> {
    pub title: &'a str,
    /// On the right, and never cut to make room for the title.
    pub state: (&'a str, Role),
    pub theme: Theme,
}

impl Widget for TitleBar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (state, role) = self.state;
        let room = usize::from(area.width).saturating_sub(text::width(state) + 3);
        let title = self.theme.span(format!(" {} ", text::fit(self.title, room)), Role::Strong);
        Line::from(vec![title, self.theme.span(state, role)]).render(area, buffer);
    }
}

impl Notice {
    fn lines(&self, width: u16) -> Vec<Cow<'_, str>> {
        wrap(&self.text, width.saturating_sub(2).into())
    }

    /// The rows it takes, up to `most`.
    pub fn height(&self, width: u16, most: u16) -> u16 {
        cells(self.lines(width).len()).min(most)
    }
}

pub struct Message<'a> {
    pub notice: &'a Notice,
    pub theme: Theme,
}

impl Widget for Message<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for (line, row) in self.notice.lines(area.width).iter().zip(area.rows()) {
            self.theme.span(format!(" {line}"), self.notice.role).render(row, buffer);
        }
    }
}

/// As many hints as fit, from the first. The ways out, on the right, are never dropped.
pub struct Footer {
    pub hints: Vec<Hint>,
    pub theme: Theme,
}

impl Widget for Footer {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let width = |hint: &Hint| text::width(&hint.label) + hint.text.len() + 3;
        let has_back = self.hints.iter().any(|hint| hint.action == Action::Back);
        let (ways_out, others): (Vec<_>, Vec<_>) =
            self.hints.iter().partition(|hint| match hint.action {
                Action::Back => true,
                Action::Help | Action::Quit => !has_back || area.width >= 80,
                _ => false,
            });
        let mut room =
            usize::from(area.width).saturating_sub(ways_out.iter().copied().map(width).sum());
        let fitting = others.into_iter().map_while(|hint| {
            room = room.checked_sub(width(hint))?;
            Some(hint)
        });
        let line = |hints: &mut dyn Iterator<Item = &Hint>| {
            let spans = hints.flat_map(|hint| {
                let label = self.theme.span(format!(" {}", hint.label), Role::Strong);
                [label, self.theme.span(format!(" {} ", hint.text), Role::Muted)]
            });
            spans.collect::<Line>()
        };
        line(&mut { fitting }).render(area, buffer);
        line(&mut ways_out.into_iter()).right_aligned().render(area, buffer);
    }
}

/// Breaks lines at spaces only, so that `0-2` stays whole.
fn wrap(text: &str, width: usize) -> Vec<Cow<'_, str>> {
    textwrap::wrap(
        text,
        textwrap::Options::new(width.max(1)).word_splitter(textwrap::WordSplitter::NoHyphenation),
    )
}

/// A context's keys with their descriptions, wrapped to `width`.
pub fn key_list(context: Context, width: u16, theme: Theme) -> Vec<Line<'static>> {
    let described = || context.bindings().filter(|binding| !binding.help.is_empty());
    let column = described().map(|binding| text::width(binding.label)).max().unwrap_or(0);
    let mut lines = Vec::new();
    for binding in described() {
        let help = wrap(binding.help, usize::from(width).saturating_sub(column + 4));
        for (index, part) in help.into_iter().enumerate() {
            let label = text::fit(if index == 0 { binding.label } else { "" }, column);
            lines.push(Line::from(vec![
                theme.span(format!(" {label}  "), Role::Accent),
                part.into(),
            ]));
        }
    }
    lines
}
