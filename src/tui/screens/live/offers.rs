//! The names from earlier nights that are offered while a name is typed, with advice below them.

use ratatui::prelude::*;

use crate::card::Role;
use crate::series::Name;
use crate::text;
use crate::tui::keys::{Action, Target};
use crate::tui::theme::Theme;
use crate::tui::widgets::cells;

pub struct Offers<'a> {
    pub names: Vec<&'a Name>,
    pub advice: &'static str,
}

/// A part of the line of offers. If the part is a name, `offer` is its index in `Offers::names`.
struct Piece {
    words: String,
    role: Role,
    offer: Option<usize>,
}

impl Offers<'_> {
    pub fn needed_rows(&self) -> u16 {
        (!self.names.is_empty()).into()
    }

    pub fn action_at(&self, area: Rect, position: Position) -> Option<Action> {
        let (piece, _) = self.placed(area).find(|(_, piece_area)| piece_area.contains(position))?;
        Some(Action::Click(Target::Item(piece.offer?)))
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        for (piece, piece_area) in self.placed(area) {
            theme.span(piece.words, piece.role).render(piece_area, buffer);
        }
        let rows = area.rows().skip(self.needed_rows().into());
        for (line, row) in text::wrap(self.advice, area.width.into()).into_iter().zip(rows) {
            theme.span(line, Role::Muted).render(row, buffer);
        }
    }

    /// Lays out a line such as "Tab takes Ben or Beatriz.", as far as it fits on the first row.
    fn placed(&self, area: Rect) -> impl Iterator<Item = (Piece, Rect)> {
        let words = |words: &str, role| Piece { words: words.to_owned(), role, offer: None };
        let mut pieces = Vec::new();
        for (index, name) in self.names.iter().enumerate() {
            match index {
                0 => pieces.extend([words("Tab", Role::Strong), words(" takes ", Role::Muted)]),
                _ if index + 1 == self.names.len() => pieces.push(words(" or ", Role::Muted)),
                _ => pieces.push(words(", ", Role::Muted)),
            }
            pieces.push(Piece {
                offer: Some(index),
                ..words(&text::displayable(name.as_str()), Role::Plain)
            });
        }
        if !pieces.is_empty() {
            pieces.push(words(".", Role::Muted));
        }
        pieces.into_iter().scan(area.x, move |x, piece| {
            let piece_area = Rect::new(*x, area.y, cells(text::width(&piece.words)), 1);
            *x = piece_area.right();
            (piece_area.intersection(area) == piece_area).then_some((piece, piece_area))
        })
    }
}
