use ratatui::prelude::*;

use super::{TakeStrips, cells};
use crate::card::Role;
use crate::text;
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Theme;

/// The most hints to show, not counting the ways out, such as Esc. More would be slow to read, and
/// the list of commands has the rest.
const MOST_HINTS: usize = 5;

/// Hints for the likeliest keys, each with its area. The ways out, such as Esc, are on the right
/// and get their room first.
pub struct Footer(Vec<(Hint, Rect)>);

impl Footer {
    pub fn new(hints: Vec<Hint>, mut area: Rect) -> Self {
        let width = |hint: &Hint| cells(text::width(&hint.label) + text::width(&hint.text) + 4);
        let keeps_all_ways_out =
            area.width >= 80 || hints.iter().all(|hint| hint.action != Action::Back);
        let (ways_out, mut others): (Vec<_>, Vec<_>) =
            hints.into_iter().partition(|hint| match hint.action {
                Action::Back => true,
                Action::Commands | Action::Quit => keeps_all_ways_out,
                _ => false,
            });
        others.truncate(MOST_HINTS);
        // The last hint needs only one of the two spaces after it.
        area.width += 1;
        let mut left = area.take_left(area.width.saturating_sub(ways_out.iter().map(width).sum()));
        let mut placed = Vec::new();
        for (hints, room) in [(others, &mut left), (ways_out, &mut area)] {
            for hint in hints {
                if width(&hint) > room.width {
                    break;
                }
                let hint_area = room.take_left(width(&hint));
                placed.push((hint, hint_area));
            }
        }
        Self(placed)
    }

    pub fn action_at(&self, position: Position) -> Option<Action> {
        let (hint, hint_area) =
            self.0.iter().find(|(_, hint_area)| hint_area.contains(position))?;
        Some(hint.action_at((position.x - hint_area.x).saturating_sub(1).into()))
    }

    pub fn render(&self, buffer: &mut Buffer, theme: Theme) {
        for (hint, hint_area) in &self.0 {
            let label = theme.span(format!(" {}", hint.label), Role::Strong);
            Line::from(vec![label, theme.span(format!(" {} ", hint.text), Role::Muted)])
                .render(*hint_area, buffer);
        }
    }
}
