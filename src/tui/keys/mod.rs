//! What each key does. One table drives dispatch, the footer and the list of commands.
//!
//! Read `table.rs` first: it binds each key to an [`Action`] in each [`Context`].

mod binding;
mod key;
mod table;

use tui_input::InputRequest;

use crate::series::{BowlerId, FrameRef, Joining, Rotation, Stint};
pub use binding::Binding;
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
    /// Ask which bowler, and then do this.
    Pick(Purpose),
    FinishEarly,
    /// Make the next game a shared one, or with `None` an ordinary one.
    KindOfGame(Option<Rotation>),
    /// Choose how the bowler who is furthest behind joins the game.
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
    /// Show statistics for the series that the history is listing.
    Statistics,
    AllStatistics,
    Desk,
    Demo,
    /// Show this shell command, for a job that only the command line can do.
    Shell(&'static str),
    Replay,
    Resume,
    Export,
    ChatText,
    Chances,
    /// Go to the desk's lane at this index, from 0.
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
    /// A letter typed on a free lane, which starts a name.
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
    /// Accept the suggested name.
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

/// A way to correct balls that were entered in the wrong frame or for the wrong bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repair {
    MoveFrame,
    PutInFrame,
    TakeOutFrame,
    /// Insert or remove one ball.
    Ball,
}

/// Something that can be clicked and has no key of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Bowler(BowlerId),
    Frame(FrameRef),
    Pin(u8),
    /// The index of an item in a list, a form or the suggested names.
    Item(usize),
    Tab(usize),
    /// A cell of a grid of scores.
    Score(Cursor),
    /// A cell of a sheet that is being imported.
    Cell {
        record: usize,
        column: usize,
    },
    /// The point of a replay after this many balls of the game.
    Moment(usize),
    /// The footer's hint for all of the digits. A click on it does not say which digit was meant.
    Digits,
}

/// The indices of a cell of the score grid. Cursors sort in the order that scores are read from paper sheets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cursor {
    pub block: usize,
    pub panel: usize,
    pub row: usize,
    pub game: usize,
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

    /// Adjusts the hint for a desk, where only Ctrl-C quits.
    pub fn at_a_desk(mut self) -> Self {
        if self.action == Action::Quit {
            "Ctrl-C".clone_into(&mut self.label);
        }
        self
    }

    /// The action for a click this many columns into the label. In a label such as `←→` or `Home
    /// End`, each key is its own button. A click beyond the label counts as the first key.
    pub fn action_at(&self, column: usize) -> Action {
        let label: Vec<char> = self.label.chars().collect();
        let index = match label.get(..=column) {
            Some(before) if label.iter().all(|arrow| "←→↑↓".contains(*arrow)) => {
                before.len() - 1
            }
            Some(before) => before.iter().filter(|&&space| space == ' ').count(),
            None => 0,
        };
        match self.keys.get(index).or(self.keys.first()) {
            Some((Key::AnyDigit, _)) => Action::Click(Target::Digits),
            None => Action::Confirm,
            Some(&(_, action)) => action,
        }
    }
}

/// The kind of screen or mode that is taking the keys. It decides which rows of the key table
/// apply.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Welcome,
    Card,
    Ending,
    Correcting,
    PuttingIn,
    TakingOut,
    Moving,
    ShiftingBalls,
    Picking,
    Returning,
    WholeScores,
    Naming,
    Lineup,
    BowlerForm,
    Options,
    Tagging,
    Absent,
    NextGame,
    Question,
    Dropping,
    SharingKind,
    Sharing,
    Browsing,
    Chosen,
    Statistics,
    Filtering,
    Merging,
    PopupList,
    LeagueScores,
    Weekly,
    LeagueList,
    PopupForm,
    Tournament,
    TournamentScores,
    Replay,
    Desk,
    FreeLane,
    /// A word is being typed where letters are commands.
    Word,
    ClosingLane,
    WaitingList,
    Report,
    GoingToLane,
    /// The desk is asking which of two lanes the keys after `#` meant.
    WhichLane,
    MovingParty,
    AddingLane,
    Booking,
    Receipt,
    Board,
    Demo,
    Practice,
    Commands,
    /// The questions of an import.
    Review,
    ReviewGrid,
    ReviewChoice,
    Retyping,
}

impl Context {
    /// The bindings that work here, in the footer's order, which is most useful first.
    pub fn bindings(self) -> impl Iterator<Item = &'static Binding> {
        BINDINGS.iter().filter(move |binding| binding.applies_in(self))
    }

    /// The commands that can be chosen by name here: this context's own, and those that open other
    /// screens. A board, a demo and the review of an import list only their own. The first two are
    /// left where the public can use them.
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

    /// Whether any key is bound to this action here.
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
