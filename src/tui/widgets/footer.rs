use ratatui::prelude::*;

use super::{TakeStrips, cells};
use crate::card::{Role, text};
use crate::tui::keys::{Action, Hint};
use crate::tui::theme::Theme;

/// Besides the ways out. More would be a list to read, and the commands have that.
const MOST_HINTS: usize = 5;

/// The likeliest keys, each in its place. The ways out, on the right, are never dropped.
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
                let place = room.take_left(width(&hint));
                placed.push((hint, place));
            }
        }
        Self(placed)
    }

    pub fn action_at(&self, position: Position) -> Option<Action> {
        let (hint, place) = self.0.iter().find(|(_, place)| place.contains(position))?;
        Some(hint.action_at((position.x - place.x).saturating_sub(1).into()))
    }

    pub fn render(&self, buffer: &mut Buffer, theme: Theme) {
        for (hint, place) in &self.0 {
            let label = theme.span(format!(" {}", hint.label), Role::Strong);
            Line::from(vec![label, theme.span(format!(" {} ", hint.text), Role::Muted)])
                .render(*place, buffer);
        }
    }
}
