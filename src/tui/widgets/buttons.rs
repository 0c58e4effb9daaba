use ratatui::prelude::*;

use super::cells;
use crate::card::Role;
use crate::tui::keys::Action;
use crate::tui::theme::Theme;

/// The greatest width of a button, including the line on its left.
const WIDEST: u16 = 9;
const NARROWEST: u16 = 3;
const BOXED_HEIGHT: u16 = 3;

pub struct Button {
    sign: String,
    /// A word to show instead of the sign where there is room.
    word: Option<&'static str>,
    action: Action,
    /// A button that does not work is drawn faint. Clicking it gives the same advice as its key.
    works: bool,
}

impl Button {
    pub fn new(sign: impl ToString, action: Action, works: bool) -> Self {
        Self { sign: sign.to_string(), word: None, action, works }
    }

    pub fn or_word(self, word: &'static str) -> Self {
        Self { word: Some(word), ..self }
    }
}

/// A row of buttons of one width, in a box if the area is tall enough.
pub struct Buttons<'a>(pub &'a [Button]);

impl Buttons<'_> {
    /// How many rows the buttons take. If only one row is free, it is left for the sentence above.
    pub fn height(&self, room: Size) -> u16 {
        let fit_across = !self.0.is_empty() && cells(self.0.len()) * NARROWEST < room.width;
        match room.height {
            BOXED_HEIGHT.. if fit_across => BOXED_HEIGHT,
            2 if fit_across => 1,
            _ => 0,
        }
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        self.placed(area)
            .find(|(_, button_area)| button_area.contains(position))
            .map(|(button, _)| button.action)
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let Some((_, first)) = self.placed(area).next() else { return };
        let inside = usize::from(first.width.saturating_sub(1));
        let bar = || theme.span("│", Role::Border);
        let mut labels = Line::from(bar());
        for button in self.0 {
            let label = button.word.filter(|word| word.len() <= inside).unwrap_or(&button.sign);
            let role = if button.works { Role::Strong } else { Role::Border };
            labels.extend([theme.span(format!("{label:^inside$}"), role), bar()]);
        }
        let edge = |left, between, right| {
            let dashes = vec!["─".repeat(inside); self.0.len()].join(between);
            Line::from(theme.span(format!("{left}{dashes}{right}"), Role::Border))
        };
        let lines = if area.height >= BOXED_HEIGHT {
            vec![edge("╭", "┬", "╮"), labels, edge("╰", "┴", "╯")]
        } else {
            vec![labels]
        };
        Text::from(lines).render(Rect { x: first.x, ..area }.intersection(area), buffer);
    }

    fn placed(&self, area: Rect) -> impl Iterator<Item = (&Button, Rect)> {
        let (count, room) = (cells(self.0.len()).max(1), area.width.saturating_sub(1));
        let width = (room / count).min(WIDEST);
        let left = area.x + (room - width * count) / 2;
        (0..)
            .zip(self.0)
            .map(move |(index, button)| (button, Rect { x: left + index * width, width, ..area }))
    }
}
