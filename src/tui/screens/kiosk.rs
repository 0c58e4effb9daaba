//! The staff's way out of a screen that visitors cannot leave.

use crate::tui::keys::Action;

#[derive(Default)]
pub struct StaffExit {
    /// The first half of the chord has been pressed.
    is_armed: bool,
}

impl StaffExit {
    /// Says whether this key completes the chord.
    pub fn press(&mut self, action: Action) -> bool {
        let was_armed = std::mem::replace(&mut self.is_armed, action == Action::StaffKey);
        was_armed && action == Action::StaffQuit
    }
}
