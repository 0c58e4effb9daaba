//! Everything about a card that a key can change, kept so that the card can be put back.

use super::{Keypad, LiveCard};
use crate::series::UndoableSeries;

pub struct Checkpoint {
    undoable: UndoableSeries,
    earlier: Option<usize>,
    keypad: Keypad,
    shows_chances: bool,
}

impl Checkpoint {
    pub fn of(card: &LiveCard) -> Self {
        Self {
            undoable: card.undoable.clone(),
            earlier: card.earlier,
            keypad: card.keypad,
            shows_chances: card.shows_chances,
        }
    }

    pub fn restore(self, card: &mut LiveCard) {
        let has_changed = self.undoable.series() != card.series();
        card.undoable = self.undoable;
        if has_changed {
            card.note_change();
        }
        card.odds.take();
        card.earlier = self.earlier;
        card.keypad = self.keypad;
        card.shows_chances = self.shows_chances;
    }
}
