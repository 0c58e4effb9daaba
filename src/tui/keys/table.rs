//! Every key. With NumLock off the keypad sends Delete and Insert, so nothing is bound to them.

use crossterm::event::KeyCode;

use super::Key::{self, AnyDigit, AnyEdit, AnyFunction, AnyLetter, Char, Code, Ctrl};
use super::{Action, Binding};
use crate::series::Stint;
use Context::*;

/// Where the keys are going.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Welcome,
    Card,
    Ending,
    Correcting,
    PuttingIn,
    TakingOut,
    Moving,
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
    Leagues,
    Weekly,
    Replay,
    Desk,
    FreeLane,
    /// A word is being typed where letters are commands.
    Word,
    ClosingLane,
    WaitingList,
    Report,
    GoingToLane,
    MovingParty,
    Receipt,
    Board,
    Demo,
    Practice,
    Help,
}

pub(super) const HELP_SECTIONS: &[(&str, Context)] = &[
    ("On the card", Card),
    ("At the end of a game", Ending),
    ("Correcting a frame", Correcting),
    ("Adding names", Naming),
    ("Editing bowlers", Lineup),
    ("For a substitute or a blind", Absent),
    ("Before the next game", NextGame),
    ("In the history", Browsing),
    ("With a series chosen", Chosen),
    ("In the statistics", Statistics),
    ("Choosing a league's night", Leagues),
    ("On the weekly sheet", Weekly),
    ("In a replay", Replay),
    ("At the desk", Desk),
    ("On a free lane", FreeLane),
    ("On the waiting list", WaitingList),
];

const ENTER: Key = Code(KeyCode::Enter);
const ESC: Key = Code(KeyCode::Esc);
const BACKSPACE: Key = Code(KeyCode::Backspace);
const TAB: Key = Code(KeyCode::Tab);
const SHIFT_TAB: Key = Code(KeyCode::BackTab);
const UP: (Key, Action) = (Code(KeyCode::Up), Action::Up);
const DOWN: (Key, Action) = (Code(KeyCode::Down), Action::Down);
const LEFT: (Key, Action) = (Code(KeyCode::Left), Action::Left);
const RIGHT: (Key, Action) = (Code(KeyCode::Right), Action::Right);
const PAGES: &[(Key, Action)] =
    &[(Code(KeyCode::PageUp), Action::EarlierGame), (Code(KeyCode::PageDown), Action::LaterGame)];

const SCORING: &[Context] =
    &[Card, Correcting, PuttingIn, Returning, Practice, Demo, Desk, FreeLane];
const OVERVIEW: &[Context] = &[Desk, FreeLane];
const CHOOSING_LANE: &[Context] = &[GoingToLane, MovingParty];
const NAMING: &[Context] = &[Welcome, Naming];
const FORMS: &[Context] = &[BowlerForm, Options, Tagging, Filtering];
const EVERYWHERE: &[Context] = &[];

const fn bind(
    contexts: &'static [Context],
    label: &'static str,
    hint: &'static str,
    help: &'static str,
    keys: &'static [(Key, Action)],
) -> Binding {
    Binding { contexts, keys, label, hint, help }
}

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding] = &[
    bind(&[Correcting, PuttingIn, TakingOut], "Enter", "apply", "Apply the correction", &[(ENTER, Action::Confirm)]),
    bind(&[Word], "Enter", "add this bowler", "", &[(ENTER, Action::Confirm)]),
    bind(&[ClosingLane], "Enter", "close the lane", "", &[(ENTER, Action::Confirm)]),
    bind(&[FreeLane], "Tab", "next party", "Give the lane to the first party on the waiting list", &[(TAB, Action::SeatNext)]),
    bind(OVERVIEW, "←→↑↓", "lane", "Choose the lane that takes the next key", &[LEFT, RIGHT, UP, DOWN, (TAB, Action::Right), (SHIFT_TAB, Action::Left)]),
    bind(&[FreeLane], "A-Z", "names", "Type the first name of a party", &[(AnyLetter, Action::Letter)]),
    bind(OVERVIEW, "Ctrl-W", "waiting list", "The waiting list", &[(Ctrl('w'), Action::WaitingList)]),
    bind(&[FreeLane], "Ctrl-T", "league", "Start a league's night here", &[(Ctrl('t'), Action::League)]),
    bind(&[Desk], "n", "next game", "Next game", &[(Char('n'), Action::NextGame)]),
    bind(&[Desk], "Enter", "card", "Open the lane's card; Esc comes back", &[(ENTER, Action::Confirm)]),
    bind(&[FreeLane], "Enter", "", "Open the lane's card, and ask who is bowling", &[(ENTER, Action::Confirm)]),
    bind(&[FreeLane], "⌫", "reopen", "Bring back the party that was closed here", &[(BACKSPACE, Action::Erase)]),
    bind(&[Desk], "⌫", "undo", "Undo on this lane", &[(BACKSPACE, Action::Erase)]),
    bind(&[Desk], "c", "close", "Close the lane: games, time and a slip to print", &[(Char('c'), Action::CloseLane)]),
    bind(&[Desk], "m", "move", "Move the party to a free lane, or swap it with another", &[(Char('m'), Action::Move)]),
    bind(OVERVIEW, "Ctrl-X", "out of order", "Mark the lane as out of order, or as mended", &[(Ctrl('x'), Action::OutOfOrder)]),
    bind(OVERVIEW, "Ctrl-R", "ranking", "Today's leaderboard, across all lanes", &[(Ctrl('r'), Action::Leaderboard)]),
    bind(OVERVIEW, "Ctrl-D", "day's sheet", "The day's parties, games and minutes", &[(Ctrl('d'), Action::DaySheet)]),
    bind(&[FreeLane, Receipt], "Ctrl-P", "print", "The slip of the party that was closed here", &[(Ctrl('p'), Action::Export)]),
    bind(&[WaitingList], "Enter", "add", "Add a party, as a name and how many: Okafor 5", &[(ENTER, Action::Confirm)]),
    bind(&[WaitingList], "↑↓", "choose", "Choose a party", &[UP, DOWN]),
    bind(&[WaitingList], "Tab", "put first", "Put it first, for the next free lane", &[(TAB, Action::Raise)]),
    bind(&[WaitingList], "Ctrl-X", "gone", "Take it off the list", &[(Ctrl('x'), Action::Delete)]),
    bind(&[WaitingList], "Ctrl-R", "put back", "Put back the last that was taken off", &[(Ctrl('r'), Action::Restore)]),
    bind(&[Report], "↑↓", "scroll", "", &[UP, DOWN]),
    bind(&[Report], "P", "print", "", &[(Char('p'), Action::Export)]),
    bind(&[Report], "PgUp PgDn", "", "", PAGES),
    bind(&[Card], "Enter", "record", "In pin entry, record the ball", &[(ENTER, Action::Confirm)]),
    bind(SCORING, "0-9", "pins", "Pins knocked down, one key to a ball", &[(AnyDigit, Action::Digit(0))]),
    bind(SCORING, "X", "strike", "All ten down; * and + on the keypad do the same",
        &[(Char('x'), Action::Strike), (Char('*'), Action::Strike), (Char('+'), Action::Strike)]),
    bind(SCORING, "/", "spare", "Spare", &[(Char('/'), Action::Spare)]),
    bind(&[Card, Ending], "n", "next game", "Next game; press it again for a new series", &[(Char('n'), Action::NextGame)]),
    bind(&[Ending], "v", "replay", "Replay this game", &[(Char('v'), Action::Replay)]),
    bind(&[Ending], "P", "share", "A picture or a moving replay to send, or a page to print", &[(Char('p'), Action::Export)]),
    bind(&[Card, Ending], "c", "close lane", "", &[(Char('c'), Action::CloseLane)]),
    bind(&[Card, Ending, Practice], "⌫", "undo", "Undo, but not past the start of this game", &[(BACKSPACE, Action::Erase)]),
    bind(&[Card], "t", "other team", "Score for the other team; so does the keypad's decimal key",
        &[(Char('t'), Action::SwitchTeam), (Char('.'), Action::SwitchTeam), (Char(','), Action::SwitchTeam)]),
    bind(&[Card, Ending], "←", "fix a frame", "Select a frame to correct or move", &[LEFT]),
    bind(&[Card, Ending], "b", "sub, blind", "Put in a substitute or a blind", &[(Char('b'), Action::Open(Absent))]),
    bind(&[Card], "↑↓", "bowler", "Choose who bowls the next ball, or go to someone who has left", &[UP, DOWN]),
    bind(&[Ending], "↑↓", "", "Scroll the table, or go up to someone who has left", &[UP, DOWN]),
    bind(OVERVIEW, "#", "go to", "Go to a lane by its number; Ctrl-G does it where text is typed", &[(Char('#'), Action::GoToLane)]),
    bind(OVERVIEW, "F1 F2", "", "Go to the first lane, the second and so on, from any screen", &[(AnyFunction, Action::Lane(0))]),
    bind(&[Desk], "t", "", "Score for the other team", &[(Char('t'), Action::SwitchTeam), (Char('.'), Action::SwitchTeam), (Char(','), Action::SwitchTeam)]),
    bind(&[Card, Ending], "a", "add a bowler", "Add bowlers to this game", &[(Char('a'), Action::Open(Naming))]),
    bind(&[Card], "l", "gone home", "The bowler who is up has left, and the game ends without them", &[(Char('l'), Action::Leave)]),
    bind(&[Card, Ending], "e", "edit bowlers", "Rename, reorder or remove bowlers; set teams and handicaps", &[(Char('e'), Action::Open(Lineup))]),
    bind(&[Card], "Tab", "away", "The bowler who is up is away, and is skipped until chosen again",
        &[(TAB, Action::PassOver), (SHIFT_TAB, Action::GoBack)]),
    bind(&[Correcting], "←→↑↓", "select", "Select another frame or bowler", &[LEFT, RIGHT, UP, DOWN]),
    bind(&[Correcting], "m", "move", "Move the frame to another bowler, or swap it with theirs", &[(Char('m'), Action::Move)]),
    bind(&[Correcting], "i", "put in", "Put in a frame that nobody keyed; later ones move on to the next bowler", &[(Char('i'), Action::PutIn)]),
    bind(&[Correcting], "t", "take out", "Take out a frame that was keyed twice; later ones move back", &[(Char('t'), Action::TakeOut)]),
    bind(&[Correcting], "d", "delete", "Delete the frame; this bowler's later frames close up", &[(Char('d'), Action::Delete)]),
    bind(&[Correcting, PuttingIn], "⌫", "erase", "Erase the last ball typed here", &[(BACKSPACE, Action::Erase)]),
    bind(SCORING, "F", "foul", "Foul, which counts zero", &[(Char('f'), Action::Foul)]),
    bind(SCORING, "-", "", "Miss", &[(Char('-'), Action::Miss)]),
    bind(&[Card, Ending, Correcting, Lineup, Practice, Desk], "u r", "undo, redo", "Undo and redo any change, any number of steps",
        &[(Char('u'), Action::Undo), (Char('r'), Action::Redo)]),
    bind(&[Card, Ending, Correcting], "PgUp PgDn", "games", "Show the other games of the series", PAGES),
    bind(&[Card], "P", "share", "With Shift: a picture or a moving replay to send, or a page to print", &[(Char('P'), Action::Export)]),
    bind(&[Card, Correcting, PuttingIn], "p", "pin entry", "Pin entry on or off: digits pick the pins left standing", &[(Char('p'), Action::PinEntry)]),
    bind(&[Card, Ending, Correcting], "s", "split", "Mark the last first ball as a split, or unmark it", &[(Char('s'), Action::Split)]),
    bind(&[Card, Ending], "=", "whole score", "Enter a game as just its score, or change such a score", &[(Char('='), Action::Open(WholeScores))]),
    bind(&[Card, Ending, Correcting], "g", "tags", "Tag this game with a ball or an oil pattern, or write a note", &[(Char('g'), Action::Open(Tagging))]),
    bind(&[Card], "w", "chances", "Show or hide each side's chance of winning", &[(Char('w'), Action::Chances)]),
    bind(&[Card], "v", "", "Replay the game on show", &[(Char('v'), Action::Replay)]),
    bind(&[Card, Ending], "o", "options", "Title, date, scoring rules and handicap formula", &[(Char('o'), Action::Open(Options))]),
    bind(&[Desk], "P", "share", "A picture or a moving replay to send, or a page to print", &[(Char('p'), Action::Export)]),
    bind(OVERVIEW, "Ctrl-O", "history", "The history; on a free lane, to carry on with a saved series", &[(Ctrl('o'), Action::History)]),
    bind(&[Card, Ending], "h", "history", "Saved series, replays and statistics", &[(Char('h'), Action::History)]),
    bind(&[Card, Ending, Correcting, Practice, Desk, FreeLane], "Space", "", "", &[(Char(' '), Action::Harmless), (ENTER, Action::Harmless)]),
    bind(&[Ending], "0-9", "", "", &[(AnyDigit, Action::Digit(0))]),

    bind(&[Absent], "s", "sub", "A substitute, for the rest of the night", &[(Char('s'), Action::Substitute(Stint::RestOfNight))]),
    bind(&[Absent], "g", "sub 1 game", "A substitute, for this game only", &[(Char('g'), Action::Substitute(Stint::OneGame))]),
    bind(&[Absent], "b", "blind", "Absent, or leaving: a blind from here on", &[(Char('b'), Action::Blind)]),
    bind(&[Absent], "f", "blind frame", "A blind for the next frame only", &[(Char('f'), Action::BlindFrame)]),
    bind(&[Absent], "a", "arrived", "Arrived late: a blind for each frame missed", &[(Char('a'), Action::Arrived)]),
    bind(&[Absent], "w", "", "The substitute bowled this whole game, so it is theirs", &[(Char('w'), Action::BowledItAll)]),
    bind(&[Absent], "↑↓", "bowler", "Choose the bowler; so does their number", &[UP, DOWN, (AnyDigit, Action::Digit(0))]),
    bind(&[Returning], "Enter", "bring back", "", &[(ENTER, Action::Confirm)]),
    bind(&[Moving], "1-9", "to that bowler", "", &[(AnyDigit, Action::Digit(0))]),
    bind(&[Moving, Returning], "↑↓", "choose", "", &[UP, DOWN]),
    bind(&[Moving], "Enter", "move", "", &[(ENTER, Action::Confirm)]),

    bind(&[WholeScores], "0-9", "", "", &[(AnyDigit, Action::Digit(0)), (BACKSPACE, Action::Erase)]),
    bind(&[WholeScores], "Enter", "enter it", "", &[(ENTER, Action::Confirm)]),
    bind(&[WholeScores], "↑↓", "bowler", "", &[UP, DOWN]),

    bind(NAMING, "Enter", "next", "Add the name; with none typed, go to the card", &[(ENTER, Action::Confirm)]),
    bind(NAMING, "Ctrl-G", "other lane", "", &[(Ctrl('g'), Action::GoToLane)]),
    bind(NAMING, "Tab", "", "Take a name from an earlier night", &[(TAB, Action::Complete)]),

    bind(&[Leagues], "Enter", "pick", "Pick the league, and then a match or two teams", &[(ENTER, Action::Confirm)]),
    bind(&[Leagues], "Tab", "standings", "The league's weekly sheet", &[(TAB, Action::Standings)]),
    bind(&[Weekly], "↑↓", "scroll", "Scroll", &[UP, DOWN]),
    bind(&[Weekly], "←→", "week", "The week before or after", &[LEFT, RIGHT]),
    bind(&[Weekly], "P", "print", "Write a page to print or share", &[(Char('p'), Action::Export)]),
    bind(&[Weekly], "PgUp PgDn", "page", "Move a page", PAGES),
    bind(&[Lineup, Browsing, Statistics, Merging, Leagues], "↑↓", "choose", "Choose one", &[UP, DOWN]),
    bind(&[Statistics], "←→", "tables", "Turn to the tables of tags, leaves and months, and back", &[LEFT, RIGHT]),
    bind(&[Statistics], "PgUp PgDn", "scroll", "Scroll the tables", PAGES),
    bind(&[Statistics], "f", "filter", "Filter by bowler, tag, league, latest games or dates", &[(Char('f'), Action::Filter)]),
    bind(&[Statistics], "m", "merge", "Count this bowler and another spelling as one", &[(Char('m'), Action::Merge)]),
    bind(&[Statistics], "u", "undo merge", "Undo the latest merge", &[(Char('u'), Action::Undo)]),
    bind(&[Merging], "Enter", "preview", "", &[(ENTER, Action::Confirm)]),
    bind(&[Lineup], "Enter", "edit", "Name, team, average, handicap, pacer, blind or left", &[(ENTER, Action::Confirm), (Char('e'), Action::Confirm)]),
    bind(&[Lineup], "- +", "reorder", "Move the bowler up or down the order",
        &[(Char('-'), Action::Raise), (Char('+'), Action::Lower), (Char('='), Action::Lower)]),
    bind(&[Lineup], "d", "remove", "Remove the bowler from this game", &[(Char('d'), Action::Delete)]),
    bind(&[Lineup], "a", "add", "Add bowlers", &[(Char('a'), Action::Open(Naming))]),

    bind(&[Tagging], "Tab", "", "", &[(TAB, Action::Complete)]),
    bind(FORMS, "Enter", "save", "", &[(ENTER, Action::Confirm)]),
    bind(FORMS, "↑↓", "field", "", &[UP, DOWN, (SHIFT_TAB, Action::Up), (TAB, Action::Down)]),

    bind(&[NextGame], "y", "next game", "Start the next game", &[(Char('y'), Action::Confirm), (ENTER, Action::Confirm)]),
    bind(&[NextGame], "s", "new series", "Start a new series with the same bowlers", &[(Char('s'), Action::Rematch)]),
    bind(&[NextGame], "b", "blank card", "Start a new series on a blank card", &[(Char('b'), Action::BlankCard)]),
    bind(&[Question], "y", "yes", "", &[(Char('y'), Action::Confirm)]),
    bind(&[Dropping], "y", "drop", "", &[(Char('y'), Action::Delete)]),
    bind(&[Dropping], "Enter", "save", "", &[(ENTER, Action::Confirm)]),
    bind(&[SharingKind], "Enter", "picture", "A picture of the card, for a chat", &[(ENTER, Action::Confirm)]),
    bind(&[SharingKind], "m", "moving replay", "A moving replay of this game, for a chat", &[(Char('m'), Action::Replay)]),
    bind(&[SharingKind], "p", "page", "A page, to print", &[(Char('p'), Action::Export)]),
    bind(&[Sharing], "o", "open it", "", &[(Char('o'), Action::Confirm), (Char('y'), Action::Confirm), (ENTER, Action::Confirm)]),
    bind(&[NextGame, Question, Dropping], "n", "", "", &[(Char('n'), Action::Back)]),

    bind(&[Browsing], "Enter", "open", "Replay, resume, share or delete the series", &[(ENTER, Action::Confirm)]),
    bind(&[Browsing], "Tab", "statistics", "Statistics over the series listed", &[(TAB, Action::Statistics)]),
    bind(&[Browsing], "Ctrl-R", "restore", "Bring back the series last deleted", &[(Ctrl('r'), Action::Restore)]),
    bind(&[Welcome, Card, Ending, Browsing, Desk], "Ctrl-T", "league", "Start a league's night, or see its standings", &[(Ctrl('t'), Action::League)]),
    bind(&[Browsing], "PgUp PgDn", "", "Move a page", PAGES),
    bind(&[Chosen], "Enter", "replay", "Replay it ball by ball", &[(ENTER, Action::Confirm), (Char('r'), Action::Confirm)]),
    bind(&[Chosen], "c", "carry on", "Carry on, or correct it", &[(Char('c'), Action::Resume)]),
    bind(&[Chosen], "a", "again", "Same bowlers, new series", &[(Char('a'), Action::Rematch)]),
    bind(&[Chosen], "P", "share", "A picture or a moving replay to send, or a page to print", &[(Char('p'), Action::Export)]),
    bind(&[Chosen], "d", "delete", "Delete it, after asking", &[(Char('d'), Action::Delete)]),

    bind(&[Replay], "Space", "pause", "Play or pause", &[(Char(' '), Action::PlayPause)]),
    bind(&[Replay], "←→", "ball", "Step back or on by a ball", &[LEFT, RIGHT]),
    bind(&[Replay], "w", "chances", "Show or hide the chances of winning, from now on", &[(Char('w'), Action::Chances)]),
    bind(&[Replay], "n b", "next ◆", "Go to the next turning point, or back to the one before",
        &[(Char('n'), Action::NextTurningPoint), (Char('b'), Action::LastTurningPoint), (TAB, Action::NextTurningPoint), (SHIFT_TAB, Action::LastTurningPoint)]),
    bind(&[Replay], "P", "share", "A picture or a moving replay to send, or a page to print", &[(Char('p'), Action::Export)]),
    bind(&[Replay], "h", "highlights", "Play only the turning points, or every ball again", &[(Char('h'), Action::Highlights)]),
    bind(&[Replay], "↑↓", "frame", "Step back or on by a frame", &[UP, DOWN]),
    bind(&[Replay], "+ -", "speed", "Faster or slower",
        &[(Char('+'), Action::Faster), (Char('='), Action::Faster), (Char('-'), Action::Slower)]),
    bind(&[Replay], "PgUp PgDn", "game", "Go to the game before or after", PAGES),
    bind(&[Replay], "Home End", "start, end", "Go to the start or the end",
        &[(Code(KeyCode::Home), Action::First), (Code(KeyCode::End), Action::Last)]),

    bind(CHOOSING_LANE, "0-9", "its number", "", &[(AnyDigit, Action::Digit(0)), (BACKSPACE, Action::Erase)]),
    bind(CHOOSING_LANE, "←→↑↓", "choose", "", &[LEFT, RIGHT, UP, DOWN]),
    bind(&[GoingToLane], "Enter", "go", "", &[(ENTER, Action::Confirm)]),
    bind(&[MovingParty], "Enter", "move here", "", &[(ENTER, Action::Confirm)]),
    bind(&[Receipt], "Enter", "done", "", &[(ENTER, Action::Back)]),
    bind(&[Receipt], "⌫", "reopen", "", &[(BACKSPACE, Action::Erase)]),
    bind(&[Help], "↑↓", "scroll", "", &[UP, DOWN]),
    bind(&[Help], "PgUp PgDn", "", "", PAGES),
    bind(&[Help], "?", "", "", &[(Char('?'), Action::Back), (ENTER, Action::Back), (Char(' '), Action::Back)]),
    bind(&[Demo, Practice, Board], "Ctrl-K Ctrl-Q", "", "", &[(Ctrl('k'), Action::StaffKey), (Ctrl('q'), Action::StaffQuit)]),

    bind(EVERYWHERE, "Esc", "back", "Go back", &[(ESC, Action::Back)]),
    bind(&[Welcome, Card, Ending, Correcting, Lineup, Browsing, Chosen, Statistics, Replay, Desk, FreeLane, Absent, Leagues, Weekly], "?", "help", "Show these keys", &[(Char('?'), Action::Help)]),
    bind(&[Card, Ending, Correcting, PuttingIn, TakingOut, Moving, Returning, WholeScores, Lineup, NextGame, Question, SharingKind, Sharing, Chosen, Statistics, Replay, Demo, Practice, Help, Desk, Board, Weekly, Report], "q", "quit", "Quit; so does Ctrl-C, anywhere", &[(Char('q'), Action::Quit)]),
    bind(&[Welcome, Browsing, FreeLane, Leagues, WaitingList], "Ctrl-C", "quit", "Quit; letters here are text", &[(Ctrl('c'), Action::Quit)]),
    bind(EVERYWHERE, "Ctrl-C", "", "", &[(Ctrl('c'), Action::Quit), (Ctrl('z'), Action::Suspend), (Ctrl('l'), Action::Repaint)]),
    bind(EVERYWHERE, "", "", "", &[(AnyFunction, Action::Lane(0)), (Ctrl('g'), Action::GoToLane)]),
    bind(&[Welcome, Naming, BowlerForm, Options, Tagging, Filtering, Browsing, Leagues, WaitingList], "", "", "", &[(AnyEdit, Action::Unbound)]),
    bind(EVERYWHERE, "", "", "", &[(Char('#'), Action::GoToLane)]),
];
