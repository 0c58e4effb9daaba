//! The staff's way out of a screen that visitors cannot leave.

use crate::tui::keys::Action;

#[derive(Default)]
pub struct StaffExit {
    /// Whether the first of the two exit keys has just been pressed.
    is_armed: bool,
}

impl StaffExit {
    /// Returns true if this key completes the two-key exit.
    pub fn press(&mut self, action: Action) -> bool {
        let was_armed = std::mem::replace(&mut self.is_armed, action == Action::StaffKey);
        was_armed && action == Action::StaffQuit
    }
}
