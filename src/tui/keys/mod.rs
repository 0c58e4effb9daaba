//! What each key does. One table drives dispatch, the footer and the list of commands.

mod binding;
mod key;
mod table;

use tui_input::InputRequest;

use super::score_grid::Cursor;
use crate::series::{BowlerId, FrameRef, Joining, Rotation, Stint};
pub use binding::Binding;
pub use key::Key;
use table::BINDINGS;
pub use table::Context;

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
    /// Ask which bowler, and then do this.
    Pick(Purpose),
    FinishEarly,
    /// Make the next game a shared one, or with `None` an ordinary one.
    KindOfGame(Option<Rotation>),
    /// For whoever is furthest behind.
    Join(Joining),
    GoBack,
    SwitchTeam,
    PinEntry,
    Split,
    Move,
    Repair(Repair),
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
    /// Over the series that the history is listing.
    Statistics,
    AllStatistics,
    Desk,
    Demo,
    /// A job for the command line, which this starts.
    Shell(&'static str),
    Replay,
    Resume,
    Export,
    ChatText,
    Chances,
    /// The desk's lane in this place, from 0.
    Lane(usize),
    GoToLane,
    CloseLane,
    CloseHouse,
    AnotherLane,
    /// Give a party a number of games or of minutes.
    Book,
    /// Edit the chosen item of a list.
    Change,
    Picture,
    /// On a free lane, the first letter of a name.
    Letter,
    WaitingList,
    SeatNext,
    OutOfOrder,
    DaySheet,
    Leaderboard,
    League,
    Tournament,
    /// Go into a tournament's grid of scores.
    TypeScores,
    /// Make the cursor of a grid go down the games, or across the bowlers again.
    TurnGrid,
    SettleTie,
    Withdraw,
    Options,
    Standings,
    NextTab,
    PreviousTab,
    /// Pick a match to bowl on a card.
    Choose,
    Add,
    Postpone,
    NextPart,
    FinalSheet,
    Substitute(Stint),
    BowledItAll,
    Blind,
    BlindFrame,
    Arrived,
    Filter,
    Merge,
    PlayPause,
    NextHighlight,
    LastHighlight,
    Highlights,
    Faster,
    Slower,
    Commands,
    Quit,
    Suspend,
    Repaint,
    StaffKey,
    StaffQuit,
    /// A key pressed from habit, which changes nothing, not even the message showing.
    Harmless,
    Edit(InputRequest),
    /// Take a name that is offered.
    Complete,
    Click(Target),
    Unbound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Turn,
    Leaving,
    Bumpers,
}

/// A mend for balls that went to the wrong place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    MoveFrame,
    PutInFrame,
    TakeOutFrame,
    /// Put one in or take one out.
    Ball,
}

/// What can be clicked that no one key stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Bowler(BowlerId),
    Frame(FrameRef),
    Pin(u8),
    /// Of a list, a form or some offered names, from 0.
    Item(usize),
    Tab(usize),
    /// A cell of a grid of scores.
    Score(Cursor),
    /// Of a sheet that is being imported.
    Cell {
        record: usize,
        column: usize,
    },
    /// The point of a replay after this many balls of the game.
    Moment(usize),
    /// The footer's word for all of the digits, which cannot tell which was meant.
    Digits,
}

impl Action {
    pub fn is_ball(self) -> bool {
        matches!(self, Self::Digit(_) | Self::Miss | Self::Strike | Self::Spare | Self::Foul)
    }
}

/// A key and what it does now.
pub struct Hint {
    pub action: Action,
    pub label: String,
    pub text: String,
    keys: &'static [(Key, Action)],
}

impl Hint {
    pub fn saying(self, text: &str) -> Self {
        Self { text: text.to_owned(), ..self }
    }

    /// A desk is quit only with Ctrl-C.
    pub fn at_a_desk(mut self) -> Self {
        if self.action == Action::Quit {
            "Ctrl-C".clone_into(&mut self.label);
        }
        self
    }

    /// What a click this many columns into the label does. In a label such as `←→` or `Home End`,
    /// each key is its own button. Beyond the label, it is the first key.
    pub fn action_at(&self, column: usize) -> Action {
        let label: Vec<char> = self.label.chars().collect();
        let place = match label.get(..=column) {
            Some(before) if label.iter().all(|arrow| "←→↑↓".contains(*arrow)) => {
                before.len() - 1
            }
            Some(before) => before.iter().filter(|&&space| space == ' ').count(),
            None => 0,
        };
        match self.keys.get(place).or(self.keys.first()) {
            Some((Key::AnyDigit, _)) => Action::Click(Target::Digits),
            None => Action::Confirm,
            Some(&(_, action)) => action,
        }
    }
}

impl Context {
    /// In the order of the footer, most useful first.
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.applies_in(self))
    }

    /// What can be done from here by name: this context's own commands, and those that lead to
    /// the program's other screens. A board and a demo face the public, so they lead nowhere,
    /// and nor does the review of an import.
    pub fn commands(self) -> impl Iterator<Item = &'static Binding> {
        let stands_alone = matches!(
            self,
            Self::Board
                | Self::Demo
                | Self::Practice
                | Self::Review
                | Self::ReviewGrid
                | Self::ReviewChoice
                | Self::Retyping
        );
        let is_offered = move |binding: &Binding| {
            binding.applies_in(self) || binding.is_for_any_screen && !stands_alone
        };
        BINDINGS.iter().filter(move |binding| !binding.name.is_empty() && is_offered(binding))
    }

    pub fn hints(self) -> impl Iterator<Item = Hint> {
        self.bindings().filter(|binding| !binding.hint.is_empty()).map(|binding| Hint {
            action: binding.action(),
            label: binding.label.to_owned(),
            text: binding.hint.to_owned(),
            keys: binding.keys,
        })
    }

    /// Whether the keys are waiting for a ball or a command, with nothing half done.
    pub fn is_at_rest(self) -> bool {
        matches!(self, Self::Card | Self::Ending | Self::Desk)
    }

    /// Whether some key does this here.
    pub fn has(self, action: Action) -> bool {
        self.bindings().flat_map(|binding| binding.keys).any(|&(_, bound)| bound == action)
    }

    pub fn action(self, key: Key) -> Action {
        let mut keys = self.bindings().flat_map(|binding| binding.keys);
        let action = keys.find_map(|&(bound, action)| match bound {
            Key::AnyDigit => key.digit().map(Action::Digit),
            Key::AnyFunction => key.function().map(Action::Lane),
            Key::AnyEdit => key.edit().map(Action::Edit),
            _ => bound.matches(key).then_some(action),
        });
        action.unwrap_or(Action::Unbound)
    }
}
