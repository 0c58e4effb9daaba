//! Everything about a lane that a key can change, kept so that the lane can be put back.

use jiff::civil::DateTime;

use super::{Keypad, Lane};
use crate::evening::WaitingParty;
use crate::series::UndoableSeries;

pub struct Checkpoint {
    undoable: UndoableSeries,
    earlier: Option<usize>,
    keypad: Keypad,
    shows_chances: bool,
    /// At a desk, undoing a party's only ball frees the lane, which forgets these two.
    since: Option<DateTime>,
    waited: Option<WaitingParty>,
}

impl Checkpoint {
    pub fn of(lane: &Lane) -> Self {
        Self {
            undoable: lane.undoable.clone(),
            earlier: lane.earlier,
            keypad: lane.keypad,
            shows_chances: lane.shows_chances,
            since: lane.at_desk().and_then(|at_desk| at_desk.since),
            waited: lane.at_desk().and_then(|at_desk| at_desk.waited.clone()),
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
        if let Some(at_desk) = lane.at_desk_mut() {
            at_desk.since = self.since.or(at_desk.since);
            at_desk.waited = self.waited;
        }
    }
}
