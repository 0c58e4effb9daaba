//! What each key does. One table drives dispatch, the footer and the help.

mod key;
mod table;

use tui_input::InputRequest;

pub use key::Key;
pub use table::Context;
use table::{BINDINGS, HELP_SECTIONS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Digit(u8),
    Miss,
    Strike,
    Spare,
    Foul,
    Undo,
    Redo,
    Erase,
    Up,
    Down,
    Left,
    Right,
    First,
    Last,
    EarlierGame,
    LaterGame,
    Confirm,
    Back,
    PassOver,
    GoBack,
    SwitchTeam,
    PinEntry,
    Split,
    Move,
    Delete,
    Restore,
    /// Go into the card's mode that has these keys.
    Open(Context),
    Raise,
    Lower,
    NextGame,
    Rematch,
    BlankCard,
    History,
    Statistics,
    Resume,
    Export,
    PlayPause,
    Faster,
    Slower,
    Help,
    Quit,
    Suspend,
    Repaint,
    StaffKey,
    StaffQuit,
    /// A key pressed from habit, which changes nothing, not even the message showing.
    Habit,
    Edit(InputRequest),
    Unbound,
}

impl Action {
    pub fn is_ball(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Miss | Self::Strike | Self::Spare | Self::Foul)
    }
}

pub struct Binding {
    /// Empty for a key that works everywhere.
    contexts: &'static [Context],
    keys: &'static [(Key, Action)],
    pub label: &'static str,
    /// A word or two for the footer; empty to stay out of it.
    pub hint: &'static str,
    pub help: &'static str,
}

/// A key and what it does now.
pub struct Hint {
    pub action: Action,
    pub label: String,
    pub text: &'static str,
}

impl Context {
    /// In the order of the footer, most useful first.
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS
            .iter()
            .filter(move |binding| binding.contexts.is_empty() || binding.contexts.contains(&self))
    }

    pub fn hints(self) -> impl Iterator<Item = Hint> {
        self.bindings().filter(|binding| !binding.hint.is_empty()).filter_map(|binding| {
            let &(_, action) = binding.keys.first()?;
            Some(Hint { action, label: binding.label.to_owned(), text: binding.hint })
        })
    }

    pub fn action(self, key: Key) -> Action {
        let mut keys = self.bindings().flat_map(|binding| binding.keys);
        let action = keys.find_map(|&(bound, action)| match bound {
            Key::AnyDigit => key.digit().map(Action::Digit),
            Key::AnyEdit => key.edit().map(Action::Edit),
            _ => bound.matches(key).then_some(action),
        });
        action.unwrap_or(Action::Unbound)
    }

    /// The sections of the help that opens from here.
    pub fn help_sections(self) -> &'static [(&'static str, Self)] {
        &HELP_SECTIONS
            [HELP_SECTIONS.iter().position(|&(_, context)| context == self).unwrap_or(0)..]
    }
}
