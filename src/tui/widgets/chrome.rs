//! What every screen has around its content: the title bar, framed panels and messages.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Padding};

use super::cells;
use crate::card::{Role, text};
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;

#[derive(Default)]
pub struct Title {
    /// Before the text, in reverse: the lane that takes the keys.
    pub badge: Option<String>,
    pub text: String,
    /// On the right, and never cut to make room for the text.
    pub state: Option<(String, Role)>,
}

impl Title {
    pub fn new(text: impl Into<String>, state: impl Into<String>, role: Role) -> Self {
        Self { badge: None, text: text.into(), state: Some((state.into(), role)) }
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (state, role) =
            self.state.as_ref().map_or(("", Role::Muted), |(state, role)| (state, *role));
        let badge = self.badge.as_ref().map(|badge| format!(" {badge} ")).unwrap_or_default();
        let room = usize::from(area.width).saturating_sub(badge.len() + text::width(state) + 3);
        let text = theme.span(format!(" {} ", text::fit(&self.text, room)), Role::Strong);
        Line::from(vec![theme.span(badge, Role::Pointer), text, theme.span(state, role)])
            .render(area, buffer);
    }
}

/// A panel's frame, with its name on the top edge and perhaps a note on the bottom one.
#[derive(Default)]
pub struct Framed<'a> {
    pub name: &'a str,
    pub note: &'a str,
}

impl<'a> Framed<'a> {
    /// The rows that it takes.
    pub const EDGES: u16 = 2;

    pub fn named(name: &'a str) -> Self {
        Self { name, note: "" }
    }

    pub fn inside(area: Rect) -> Rect {
        Self::block().inner(area)
    }

    /// Returns the area inside.
    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) -> Rect {
        let label = |words: &str, role| match words {
            "" => Line::default(),
            _ => theme
                .span(format!(" {} ", text::clip(words, area.width.saturating_sub(4).into())), role)
                .into(),
        };
        Self::block()
            .border_style(theme.style(Role::Border))
            .title(label(self.name, Role::Strong).style(Style::new().fg(Color::Reset)))
            .title_bottom(label(self.note, Role::Muted).right_aligned())
            .render(area, buffer);
        Self::inside(area)
    }

    fn block() -> Block<'static> {
        Block::bordered().border_type(BorderType::Rounded).padding(Padding::horizontal(1))
    }
}

impl Notice {
    fn lines(&self, width: u16) -> Vec<std::borrow::Cow<'_, str>> {
        text::wrap(&self.text, width.saturating_sub(2).into())
    }

    /// The rows it takes, up to `most`.
    pub fn height(&self, width: u16, most: u16) -> u16 {
        cells(self.lines(width).len()).min(most)
    }
}

/// A notice, wrapped, with a column's margin.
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
