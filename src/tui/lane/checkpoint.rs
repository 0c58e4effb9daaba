//! Everything about a lane that a key can change, kept so that the lane can be put back.

use super::{Keypad, Lane};
use crate::series::UndoableSeries;

pub struct Checkpoint {
    undoable: UndoableSeries,
    earlier: Option<usize>,
    keypad: Keypad,
    shows_chances: bool,
}

impl Checkpoint {
    pub fn of(lane: &Lane) -> Self {
        Self {
            undoable: lane.undoable.clone(),
            earlier: lane.earlier,
            keypad: lane.keypad,
            shows_chances: lane.shows_chances,
        }
    }

    pub fn restore(self, lane: &mut Lane) {
        let has_changed = self.undoable.series() != lane.series();
        lane.undoable = self.undoable;
        if has_changed {
            lane.note_change();
        }
        lane.odds.take();
        lane.earlier = self.earlier;
        lane.keypad = self.keypad;
        lane.shows_chances = self.shows_chances;
    }
}
