//! What every screen has around its content: the title bar, panels and boxes.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Padding};

use super::cells;
use crate::card::Role;
use crate::text::{self, SEPARATOR};
use crate::tui::theme::Theme;

/// Text stands this far in from the card's edges.
pub const MARGIN: u16 = 2;
/// The least width that a title keeps for its text. Tabs and the score are dropped to keep it.
const LEAST_TEXT: u16 = 24;

#[derive(Default)]
pub struct Title {
    /// The lane that takes the keys, shown in reverse video before the text.
    pub badge: Option<String>,
    /// The part before the first separator is bold, and the rest is muted.
    pub text: String,
    /// The score of a match, shown after the text if there is room.
    pub score: Vec<(String, Role)>,
    /// A mode that changes what keys mean, shown in reverse video before the state.
    pub mode: Option<&'static str>,
    /// The names of the screen's tabs, and the index of the tab on show.
    pub tabs: (Vec<String>, usize),
    /// A status at the right-hand end. It is never cut to make room for the text.
    pub state: Option<(String, Role)>,
}

impl Title {
    pub fn new(text: impl Into<String>, state: impl Into<String>, role: Role) -> Self {
        Self { text: text.into(), state: Some((state.into(), role)), ..Self::default() }
    }

    /// The index of the tab at this column. This is right only if the title shows no `state` at its
    /// right-hand end.
    pub fn tab_at(&self, area: Rect, column: u16) -> Option<usize> {
        let mut right = area.right();
        let mut tabs = self.tabs_in(area.width).into_iter().rev();
        let (index, _) = tabs.find(|(_, label)| {
            right = right.saturating_sub(cells(text::width(label)));
            column >= right
        })?;
        Some(index)
    }

    /// Each tab's index and label. A narrow window has room only for the one on show.
    fn tabs_in(&self, width: u16) -> Vec<(usize, String)> {
        let (names, shown) = &self.tabs;
        let mut tabs: Vec<_> = names.iter().map(|name| format!(" {name} ")).enumerate().collect();
        if cells(tabs.iter().map(|(_, label)| text::width(label)).sum()) + LEAST_TEXT > width {
            tabs.retain(|(index, _)| index == shown);
        }
        tabs
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let reversed = |words: &str| theme.span(format!(" {words} "), Role::Pointer);
        let mut right =
            Line::from_iter(self.score.iter().map(|(words, role)| theme.span(words, *role)));
        if cells(right.width()) + LEAST_TEXT > area.width {
            right = Line::default();
        }
        right.extend(self.mode.map(reversed));
        for (index, label) in self.tabs_in(area.width) {
            right.push_span(
                theme.span(label, if index == self.tabs.1 { Role::Pointer } else { Role::Muted }),
            );
        }
        if let Some((state, role)) = &self.state {
            right.extend([" ".into(), theme.span(state, *role), " ".into()]);
        }
        let mut line = Line::from_iter(self.badge.as_deref().map(reversed));
        let room = usize::from(area.width).saturating_sub(line.width() + right.width() + 1);
        let words = text::fit(&self.text, room);
        let (first, rest) = words.split_at(words.find(SEPARATOR).unwrap_or(words.len()));
        line.extend([" ".into(), theme.span(first, Role::Strong), theme.span(rest, Role::Muted)]);
        line.extend(right);
        line.render(area, buffer);
    }
}

/// A panel's heading and the thin rule after it, with perhaps a note at the rule's end.
pub struct Section<'a> {
    pub name: &'a str,
    pub note: &'a str,
}

impl<'a> Section<'a> {
    pub const HEIGHT: u16 = 1;

    pub fn named(name: &'a str) -> Self {
        Self { name, note: "" }
    }

    /// The area under the heading.
    pub fn inside(area: Rect) -> Rect {
        Block::new().padding(Padding::top(Self::HEIGHT)).inner(area)
    }

    /// Draws the heading, and returns the area under it.
    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) -> Rect {
        self.line(area.width, theme).render(area, buffer);
        Self::inside(area)
    }

    pub fn line(&self, width: u16, theme: Theme) -> Line<'static> {
        let note = if self.note.is_empty() { String::new() } else { format!(" {}", self.note) };
        let room = usize::from(width).saturating_sub(text::width(&note));
        let name = text::clip(self.name, room.saturating_sub(1)) + " ";
        let rule = "─".repeat(room.saturating_sub(text::width(&name)));
        let parts = [(name, Role::Strong), (rule, Role::Border), (note, Role::Muted)];
        Line::from_iter(parts.map(|(words, role)| theme.span(words, role)))
    }
}

/// The area without a margin at each side.
pub fn within_margins(area: Rect) -> Rect {
    Block::new().padding(Padding::horizontal(MARGIN)).inner(area)
}

/// A box, with its name on the top edge and perhaps a note on the bottom one.
#[derive(Default)]
pub struct Framed<'a> {
    pub name: &'a str,
    pub note: &'a str,
}

impl<'a> Framed<'a> {
    /// The rows that the top and bottom edges take together.
    pub const EDGES: u16 = 2;

    pub fn named(name: &'a str) -> Self {
        Self { name, note: "" }
    }

    pub fn inside(area: Rect) -> Rect {
        Self::block().inner(area)
    }

    /// Draws the box, and returns the area inside it.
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
