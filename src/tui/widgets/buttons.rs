use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use super::cells;
use crate::card::Role;
use crate::tui::keys::Action;
use crate::tui::theme::Theme;

const WIDEST: u16 = 12;

pub struct Button {
    sign: String,
    /// Shown in place of the sign where there is room.
    word: Option<&'static str>,
    action: Action,
    /// One that does not is faint, and a click on it gets the same advice as its key.
    works: bool,
}

impl Button {
    pub fn new(sign: impl ToString, action: Action, works: bool) -> Self {
        Self { sign: sign.to_string(), word: None, action, works }
    }

    pub fn is_ball(&self) -> bool {
        self.action.is_ball()
    }

    pub fn or_word(self, word: &'static str) -> Self {
        Self { word: Some(word), ..self }
    }
}

/// A row of buttons of one width, boxed if the area is tall enough.
pub struct Buttons<'a>(pub &'a [Button]);

impl Buttons<'_> {
    pub const BOXED_HEIGHT: u16 = 3;

    pub fn fit_in(&self, width: u16) -> bool {
        !self.0.is_empty() && cells(self.0.len() * "[7]".len()) <= width
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        self.placed(area)
            .find(|(_, place)| place.contains(position))
            .map(|(button, _)| button.action)
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        for (button, place) in self.placed(area).filter(|(_, place)| !place.is_empty()) {
            let inside = usize::from(place.width.saturating_sub(2));
            let label = match button.word {
                Some(word) if word.len() <= inside => word,
                _ => &button.sign,
            };
            let label = theme.span(
                format!("{label:^inside$}"),
                if button.works { Role::Strong } else { Role::Muted },
            );
            if place.height >= Self::BOXED_HEIGHT {
                let edge = Block::bordered()
                    .border_type(BorderType::Rounded)
                    .border_style(theme.style(Role::Border));
                label.render(edge.inner(place), buffer);
                edge.render(place, buffer);
            } else {
                let [left, right] = ["[", "]"].map(|edge| theme.span(edge, Role::Border));
                Line::from(vec![left, label, right]).render(place, buffer);
            }
        }
    }

    fn placed(&self, area: Rect) -> impl Iterator<Item = (&Button, Rect)> {
        let count = cells(self.0.len()).max(1);
        let width = (area.width / count).min(WIDEST);
        let left = area.x + (area.width - width * count) / 2;
        (0..)
            .zip(self.0)
            .map(move |(place, button)| (button, Rect { x: left + place * width, width, ..area }))
    }
}
