//! What each key does. One table drives dispatch, the footer and the help.

mod key;
mod table;

use tui_input::InputRequest;

pub use key::Key;
use table::BINDINGS;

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
    AddBowlers,
    EditBowlers,
    Raise,
    Lower,
    Options,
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

/// Where the keys are going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Card,
    Correcting,
    Moving,
    Naming,
    Lineup,
    Form,
    NextGame,
    Question,
    Browsing,
    Chosen,
    Statistics,
    Replay,
    Demo,
    Practice,
    Help,
}

pub struct Binding {
    contexts: &'static [Context],
    keys: &'static [(Key, Action)],
    pub label: &'static str,
    /// A word or two for the footer; empty to stay out of it.
    pub hint: &'static str,
    pub help: &'static str,
}

impl Binding {
    /// What its first key does.
    pub fn action(&self) -> Action {
        self.keys.first().map_or(Action::Unbound, |&(_, action)| action)
    }
}

impl Context {
    /// In the order of the footer, most useful first.
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.contexts.contains(&self))
    }

    pub fn action(self, key: Key) -> Action {
        let takes_text = matches!(self, Self::Naming | Self::Form | Self::Browsing);
        let mut keys = self.bindings().flat_map(|binding| binding.keys);
        match keys.find(|(bound, _)| bound.matches(key)).map(|&(_, action)| action) {
            Some(Action::Digit(_)) => key.digit().map_or(Action::Unbound, Action::Digit),
            Some(action) => action,
            None => key.edit().filter(|_| takes_text).map_or(Action::Unbound, Action::Edit),
        }
    }

    /// The sections of the help that opens from here.
    pub fn help_sections(self) -> &'static [(&'static str, Self)] {
        const SECTIONS: [(&str, Context); 8] = [
            ("On the card", Context::Card),
            ("Correcting a frame", Context::Correcting),
            ("Editing bowlers", Context::Lineup),
            ("Before the next game", Context::NextGame),
            ("In the history", Context::Browsing),
            ("With a series chosen", Context::Chosen),
            ("In the statistics", Context::Statistics),
            ("In a replay", Context::Replay),
        ];
        &SECTIONS[SECTIONS.iter().position(|&(_, context)| context == self).unwrap_or(0)..]
    }
}
