//! Every key. With NumLock off the keypad sends Delete and Insert, so nothing is bound to them.

use crossterm::event::KeyCode;
use tui_input::InputRequest;

use super::Context::{self, *};
use super::Key::{self, AnyDigit, AnyEdit, AnyFunction, AnyLetter, Char, Code, Ctrl};
use super::binding::{Binding, bind, command};
use super::{Action, Purpose, Repair};
use crate::series::{Joining, Rotation, Stint};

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

const SCORING: &[Context] = &[
    Card,
    Correcting,
    PuttingIn,
    ShiftingBalls,
    Picking,
    Returning,
    Practice,
    Demo,
    Desk,
    FreeLane,
];
const OVERVIEW: &[Context] = &[Desk, FreeLane];
const CHOOSING_LANE: &[Context] = &[GoingToLane, MovingParty, AddingLane];
const NAMING: &[Context] = &[Welcome, Naming];
const FORMS: &[Context] = &[BowlerForm, Options, Tagging, Filtering, PopupForm];
const LEAGUE_TABS: &[Context] = &[LeagueScores, Weekly, LeagueList];
const AT_REST: &[Context] = &[Card, Ending];
const EVERYWHERE: &[Context] = &[];

#[rustfmt::skip]
pub(super) const BINDINGS: &[Binding] = &[
    bind(&[Correcting, PuttingIn, TakingOut, ShiftingBalls], "Enter", "apply", "Apply the correction", &[(ENTER, Action::Confirm)]),
    bind(&[ShiftingBalls], "←→", "ball", "Go to the ball before or after", &[LEFT, RIGHT]),
    bind(&[ShiftingBalls], "t", "take it out", "Take this ball out", &[(Char('t'), Action::Delete)]),
    bind(&[Picking], "Enter", "yes", "", &[(ENTER, Action::Confirm)]),
    bind(&[Word], "Enter", "add this bowler", "", &[(ENTER, Action::Confirm)]),
    bind(&[ClosingLane], "Enter", "close", "", &[(ENTER, Action::Confirm)]),
    bind(&[FreeLane], "Tab", "next party", "Give the lane to a party whose own broke down, or else to the first that is waiting", &[(TAB, Action::SeatNext)]),
    bind(OVERVIEW, "←→↑↓", "lane", "Choose the lane that takes the next key", &[LEFT, RIGHT, UP, DOWN, (TAB, Action::Right), (SHIFT_TAB, Action::Left)]),
    bind(&[FreeLane], "A-Z", "names", "Type the first name of a party", &[(AnyLetter, Action::Letter)]),
    bind(OVERVIEW, "Ctrl-W", "waiting list", "The waiting list", &[(Ctrl('w'), Action::WaitingList)])
        .found_by("queue line phone"),
    bind(&[FreeLane], "Ctrl-T", "league", "Start a league's night, or see its standings", &[(Ctrl('t'), Action::League)])
        .found_by("match team table week"),
    bind(&[Desk], "n", "next game", "Start the next game", &[(Char('n'), Action::NextGame)])
        .found_by("another new restart"),
    bind(&[Desk], "Enter", "card", "Open the lane's card; Esc comes back", &[(ENTER, Action::Confirm)]),
    bind(&[FreeLane], "Enter", "", "Open the lane's card, and ask who is bowling", &[(ENTER, Action::Confirm)]),
    bind(&[FreeLane], "⌫", "reopen", "Bring back the party that was closed here", &[(BACKSPACE, Action::Erase)]),
    bind(&[Desk], "⌫", "undo", "Take back the last ball, which was wrong", &[(BACKSPACE, Action::Erase)])
        .found_by("undo mistake oops error delete erase remove cancel backspace").for_a_family(1),
    bind(&[Desk], "c", "close", "Close the lane: games, time and a slip to print", &[(Char('c'), Action::CloseLane)])
        .found_by("finish end done bill pay receipt"),
    bind(&[Desk], "m", "move", "Move the party to a free lane, or swap it with another", &[(Char('m'), Action::Move)]),
    bind(&[Desk], "Ctrl-B", "games or time", "Give the party a number of games or of minutes", &[(Ctrl('b'), Action::Book)])
        .found_by("book booking paid limit hour hours allowance"),
    bind(&[Desk], "Ctrl-A", "another lane", "Give the party another lane as well", &[(Ctrl('a'), Action::AnotherLane)])
        .found_by("second two extra add group large split change lanes"),
    bind(OVERVIEW, "Ctrl-X", "out of order", "Mark the lane as out of order, or as mended", &[(Ctrl('x'), Action::OutOfOrder)])
        .found_by("broken breakdown fault jam repair fixed"),
    bind(OVERVIEW, "Ctrl-R", "ranking", "Today's leaderboard, across all lanes", &[(Ctrl('r'), Action::Leaderboard)]),
    bind(OVERVIEW, "Ctrl-D", "day's sheet", "The day's parties, games and minutes", &[(Ctrl('d'), Action::DaySheet)]),
    bind(OVERVIEW, "Ctrl-E", "", "Close the house: every lane, and the waiting list", &[(Ctrl('e'), Action::CloseHouse)])
        .found_by("end night evening all closing home"),
    bind(&[Receipt], "Ctrl-F", "picture", "A picture for the party to take home", &[(Ctrl('f'), Action::Picture)]),
    bind(&[FreeLane, Receipt], "Ctrl-P", "print", "The slip of the party that was closed here", &[(Ctrl('p'), Action::Export)]),
    bind(&[WaitingList], "Enter", "add", "Add a party, as a name and how many: Okafor 5", &[(ENTER, Action::Confirm)]),
    bind(&[WaitingList], "↑↓", "choose", "Choose a party", &[UP, DOWN]),
    bind(&[WaitingList], "Ctrl-E", "edit", "Change its name, size, games or number to call", &[(Ctrl('e'), Action::Change)]),
    bind(&[WaitingList], "Tab", "put first", "Put it first, for the next free lane", &[(TAB, Action::Raise)]),
    bind(&[WaitingList], "Ctrl-X", "gone", "Take it off the list", &[(Ctrl('x'), Action::Delete)]),
    bind(&[WaitingList], "Ctrl-R", "put back", "Put back the last that was taken off", &[(Ctrl('r'), Action::Restore)]),
    bind(&[Report], "↑↓", "scroll", "", &[UP, DOWN]),
    bind(&[Report], "P", "print", "", &[(Char('p'), Action::Export)]),
    bind(&[Report], "PgUp PgDn", "", "", PAGES),
    bind(&[Practice], "Space", "bowl", "", &[(Char(' '), Action::PlayPause), (ENTER, Action::PlayPause)]),
    bind(&[Card], "Enter", "record", "In pin entry, record the ball", &[(ENTER, Action::Confirm)]),
    bind(SCORING, "0-9", "pins", "Score a ball: press the number of pins knocked down", &[(AnyDigit, Action::Digit(0))])
        .found_by("how key enter"),
    bind(SCORING, "X", "strike", "Score a strike; * and + on the keypad do the same",
        &[(Char('x'), Action::Strike), (Char('*'), Action::Strike), (Char('+'), Action::Strike)])
        .found_by("ten all"),
    bind(SCORING, "/", "spare", "Score a spare", &[(Char('/'), Action::Spare)]),
    bind(AT_REST, "n", "next game", "Start the next game; press it again for a new series", &[(Char('n'), Action::NextGame)])
        .found_by("another restart reset rematch play over").for_a_family(9),
    bind(&[Ending], "v", "replay", "Replay this game", &[(Char('v'), Action::Replay)])
        .found_by("watch again"),
    bind(&[Ending], "P", "share", "Share or print the card", &[(Char('p'), Action::Export)])
        .found_by("send picture photo image gif text message chat whatsapp copy paste export save paper").for_a_family(10),
    bind(AT_REST, "c", "close lane", "", &[(Char('c'), Action::CloseLane)]),
    bind(&[Card, Ending, Practice], "⌫", "undo", "Take back the last ball, which was wrong", &[(BACKSPACE, Action::Erase)])
        .found_by("undo mistake oops error delete erase remove cancel backspace").for_a_family(1),
    bind(&[Card], "t", "other team", "Score for the other team; so does the keypad's decimal key",
        &[(Char('t'), Action::SwitchTeam), (Char('.'), Action::SwitchTeam), (Char(','), Action::SwitchTeam)])
        .found_by("switch swap"),
    bind(AT_REST, "←", "fix a frame", "Correct a wrong frame", &[LEFT])
        .found_by("mistake error fix change edit mend score earlier").for_a_family(2),
    command(AT_REST, "← b", "Put in a ball that nobody keyed", Action::Repair(Repair::Ball))
        .found_by("mistake wrong missed missing forgot forgotten skipped insert add roll throw shifted").for_a_family(3),
    command(AT_REST, "← b", "Take out a ball that was keyed twice", Action::Repair(Repair::Ball))
        .found_by("mistake wrong extra double duplicate delete remove roll throw shifted"),
    command(AT_REST, "← m", "Move a frame that went to the wrong bowler", Action::Repair(Repair::MoveFrame))
        .found_by("mistake person player swap someone else turn").for_a_family(4),
    command(AT_REST, "← i", "Put in a frame that nobody keyed", Action::Repair(Repair::PutInFrame))
        .found_by("mistake wrong missed missing forgot forgotten skipped insert add turn"),
    command(AT_REST, "← t", "Take out a frame that was keyed twice", Action::Repair(Repair::TakeOutFrame))
        .found_by("mistake wrong extra double duplicate delete remove turn"),
    command(&[Card], "", "Finish the game early, as when time is up", Action::FinishEarly)
        .found_by("end stop over out now leave leaving home winner result done").for_a_family(8),
    command(&[Ending], "", "Carry on with a game that was finished early", Action::Resume).found_by("continue resume more time"),
    command(&[Card], "", "Let a latecomer join at the current frame", Action::Join(Joining::AtCurrentFrame))
        .found_by("late arrived skip leave out behind"),
    command(&[Card], "", "Let a latecomer catch up one frame a round", Action::Join(Joining::CatchUpGradually))
        .found_by("late arrived behind slowly"),
    command(AT_REST, "", "Mark a bowler as using bumpers, or not", Action::Pick(Purpose::Bumpers))
        .found_by("rails barriers gutter guards child children kids ramp"),
    command(AT_REST, "", "Baker: each team shares the next game, a frame each", Action::KindOfGame(Some(Rotation::Baker))).found_by("school college"),
    command(AT_REST, "", "Scotch doubles: partners share the next game, a ball each", Action::KindOfGame(Some(Rotation::Scotch))).found_by("alternate pairs"),
    command(AT_REST, "", "Go back to a game each, after Baker or Scotch doubles", Action::KindOfGame(None)).found_by("ordinary individual regular traditional"),
    bind(AT_REST, "b", "sub, blind", "Put in a substitute or a blind", &[(Char('b'), Action::Open(Absent))])
        .found_by("absent missing away replace league vacant hurt injured"),
    bind(&[Card], "↑↓", "bowler", "The wrong bowler is up: choose another", &[UP, DOWN])
        .by_name(Action::Pick(Purpose::Turn)).found_by("person player turn order next skip back return"),
    bind(&[Ending], "↑↓", "", "Scroll the table, or go up to someone who has left", &[UP, DOWN]),
    bind(OVERVIEW, "#", "go to", "Go to a lane by its number; Ctrl-G does it where text is typed", &[(Char('#'), Action::GoToLane)]),
    bind(OVERVIEW, "F1 F2", "", "Go to the first lane, the second and so on, from any screen", &[(AnyFunction, Action::Lane(0))]),
    bind(&[Desk], "t", "", "Score for the other team", &[(Char('t'), Action::SwitchTeam), (Char('.'), Action::SwitchTeam), (Char(','), Action::SwitchTeam)]),
    bind(AT_REST, "a", "add a bowler", "Add a bowler, such as someone who is late", &[(Char('a'), Action::Open(Naming))])
        .found_by("latecomer new person player join arrived arrives arrival name another").for_a_family(5),
    bind(&[Card], "l", "gone home", "Someone has gone home: go on without them", &[(Char('l'), Action::Pick(Purpose::Leaving))])
        .found_by("left leave leaving absent remove drop person player bowler tired").for_a_family(6),
    bind(AT_REST, "e", "edit bowlers", "Correct a wrong name, or change the order, teams and handicaps", &[(Char('e'), Action::Open(Lineup))])
        .found_by("rename edit remove reorder bowler spelling typo order person player delete average pacer head start").for_a_family(7),
    bind(&[Card], "Tab", "away", "Skip the bowler who is up, until they are chosen again",
        &[(TAB, Action::PassOver), (SHIFT_TAB, Action::GoBack)])
        .found_by("away absent pass miss turn toilet person player"),
    bind(&[Correcting], "←→↑↓", "select", "Select another frame or bowler", &[LEFT, RIGHT, UP, DOWN]),
    bind(&[Correcting], "m", "move", "Move the frame to another bowler, or swap it with theirs", &[(Char('m'), Action::Repair(Repair::MoveFrame))])
        .found_by("wrong person player"),
    bind(&[Correcting], "b", "one ball", "Put in or take out one ball; later ones move along", &[(Char('b'), Action::Repair(Repair::Ball))])
        .found_by("missed missing forgot extra insert"),
    bind(&[Correcting], "i", "put in", "Put in a frame that nobody keyed; later ones move on to the next bowler", &[(Char('i'), Action::Repair(Repair::PutInFrame))]),
    bind(&[Correcting], "t", "take out", "Take out a frame that was keyed twice; later ones move back", &[(Char('t'), Action::Repair(Repair::TakeOutFrame))]),
    bind(&[Correcting], "d", "delete", "Delete the frame; this bowler's later frames close up", &[(Char('d'), Action::Delete)]),
    bind(&[Correcting, PuttingIn, ShiftingBalls], "⌫", "erase", "Erase the last ball typed here", &[(BACKSPACE, Action::Erase)]),
    bind(SCORING, "F", "foul", "Score a foul, which counts zero", &[(Char('f'), Action::Foul)]),
    bind(SCORING, "-", "", "Score a miss", &[(Char('-'), Action::Miss)])
        .found_by("gutter zero nothing"),
    bind(&[Card, Ending, Correcting, Lineup, Practice, Desk], "u", "", "Undo any change, any number of steps", &[(Char('u'), Action::Undo)])
        .found_by("mistake oops back cancel"),
    bind(&[Card, Ending, Correcting, Lineup, Desk], "r", "redo", "Redo what was undone", &[(Char('r'), Action::Redo)]),
    bind(&[Card, Ending, Correcting], "PgUp PgDn", "games", "Show the other games of the series", PAGES)
        .found_by("previous earlier last"),
    bind(&[Card], "P", "share", "Share or print the card", &[(Char('P'), Action::Export)])
        .found_by("send picture photo image gif text message chat whatsapp copy paste export save paper").for_a_family(10),
    bind(&[Card, Correcting, PuttingIn], "p", "pin entry", "Pin entry on or off: digits pick the pins left standing", &[(Char('p'), Action::PinEntry)])
        .found_by("leaves practise practice"),
    bind(&[Card, Ending, Correcting], "s", "split", "Mark the last first ball as a split, or unmark it", &[(Char('s'), Action::Split)]),
    bind(AT_REST, "=", "whole score", "Enter a game as just its score, or change such a score", &[(Char('='), Action::Open(WholeScores))])
        .found_by("total whole"),
    bind(&[Card, Ending, Correcting], "g", "tags", "Tag this game with a ball or an oil pattern, or write a note", &[(Char('g'), Action::Open(Tagging))])
        .found_by("comment practise practice"),
    bind(&[Card], "w", "chances", "Show or hide each side's chance of winning", &[(Char('w'), Action::Chances)])
        .found_by("odds probability win"),
    bind(&[Card], "v", "", "Replay this game", &[(Char('v'), Action::Replay)])
        .found_by("watch again"),
    bind(AT_REST, "o", "options", "Set the title, date, rules, handicap formula or a best-of match", &[(Char('o'), Action::Open(Options))])
        .found_by("options settings no-tap notap rename game total"),
    bind(&[Desk], "P", "share", "Share or print the card", &[(Char('p'), Action::Export)])
        .found_by("send picture photo image gif text message chat whatsapp copy paste export save paper").for_a_family(10),
    bind(&[Desk, FreeLane, Welcome], "Ctrl-O", "history", "Open the history: earlier games, to replay or carry on", &[(Ctrl('o'), Action::History)])
        .found_by("yesterday saved old previous past last night week resume continue find game who won").for_a_family(11),
    bind(AT_REST, "h", "history", "Open the history: earlier games, to replay or carry on", &[(Char('h'), Action::History)])
        .found_by("yesterday saved old previous past last night week resume continue find game who won").for_a_family(11).on_any_screen(),
    command(&[Card], "", "Show the statistics", Action::AllStatistics)
        .found_by("stats average averages best records progress figures advice").on_any_screen(),
    command(&[Card], "", "Open the desk, to score several lanes", Action::Desk).found_by("centre center alley house").on_any_screen(),
    command(&[Card], "", "Watch the demo", Action::Demo).found_by("show example tour").on_any_screen(),
    command(&[Card], "", "Import scores from a spreadsheet", Action::Shell("bowling import FILE")).found_by("excel csv load file").on_any_screen(),
    command(&[Card], "", "Score a game that is written down", Action::Shell("bowling X 7/ 9-")).found_by("calculate file").on_any_screen(),
    command(&[Card], "", "Advise on a Baker team's order", Action::Shell("bowling lineup NAME NAME...")).found_by("lineup coach anchor").on_any_screen(),
    command(&[Card], "", "Back up everything that is saved", Action::Shell("bowling backup FILE.zip")).found_by("backup copy computer").on_any_screen(),
    command(&[Card], "", "Restore a backup", Action::Shell("bowling restore FILE.zip")).found_by("computer").on_any_screen(),
    command(&[Card], "", "Show the scores on a screen above the lanes", Action::Shell("bowling board")).found_by("board tv display monitor").on_any_screen(),
    bind(&[Card, Ending, Correcting, Desk, FreeLane], "Space", "", "", &[(Char(' '), Action::Harmless), (ENTER, Action::Harmless)]),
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
    bind(&[Moving, Returning, Picking, Naming], "↑↓", "choose", "", &[UP, DOWN]),
    bind(&[Moving], "Enter", "move", "", &[(ENTER, Action::Confirm)]),

    bind(&[WholeScores], "0-9", "", "", &[(AnyDigit, Action::Digit(0)), (BACKSPACE, Action::Erase)]),
    bind(&[WholeScores], "Enter", "enter it", "", &[(ENTER, Action::Confirm)]),
    bind(&[WholeScores], "↑↓", "bowler", "", &[UP, DOWN]),

    bind(NAMING, "Enter", "next", "Add the name; with none typed, go to the card", &[(ENTER, Action::Confirm)]),
    bind(NAMING, "Ctrl-G", "other lane", "", &[(Ctrl('g'), Action::GoToLane)]),
    bind(NAMING, "Tab", "", "Take a name from an earlier night", &[(TAB, Action::Complete)]),

    bind(&[PopupList], "Enter", "pick", "Pick this one", &[(ENTER, Action::Confirm)]),
    bind(&[PopupList], "Tab", "standings", "The league's weekly sheet", &[(TAB, Action::Standings)]),
    bind(&[LeagueScores], "0-9", "score", "Type a score; three digits need no Enter", &[(AnyDigit, Action::Digit(0)), (ENTER, Action::Confirm), (BACKSPACE, Action::Erase)]),
    bind(&[LeagueScores], "b", "blind", "A blind for this game", &[(Char('b'), Action::Blind)]).found_by("absent missing"),
    bind(&[LeagueScores], "s", "sub", "A substitute, from this game on", &[(Char('s'), Action::Substitute(Stint::RestOfNight))]),
    bind(&[LeagueList], "Enter", "change", "Change this row, or add what it says", &[(ENTER, Action::Confirm)]).found_by("edit rename new bowler team rule"),
    bind(LEAGUE_TABS, "Tab", "next tab", "Go to the next tab: Scores, Standings, Schedule, Teams, Rules", &[(TAB, Action::NextTab), (SHIFT_TAB, Action::PreviousTab)])
        .found_by("roster bowler average handicap half season points"),
    bind(&[LeagueScores], "PgUp PgDn", "week", "Go to the week before or after", PAGES),
    bind(LEAGUE_TABS, "P", "print", "Print the weekly sheet, and the next week's blank score sheets", &[(Char('p'), Action::Export)]),
    bind(&[LeagueScores, LeagueList], "u", "undo", "Undo the last change", &[(Char('u'), Action::Undo)]).found_by("mistake wrong"),
    bind(&[LeagueScores, LeagueList], "r", "", "Redo what was undone", &[(Char('r'), Action::Redo)]),
    bind(&[LeagueScores], "←→↑↓", "", "Move about the grid", &[LEFT, RIGHT, UP, DOWN]),
    bind(&[LeagueScores], "d", "", "Delete this score", &[(Char('d'), Action::Delete)]).found_by("clear remove erase"),
    bind(&[LeagueScores], "- +", "reorder", "Move this bowler up or down the night's lineup", &[(Char('-'), Action::Raise), (Char('+'), Action::Lower), (Char('='), Action::Lower)]),
    bind(&[LeagueScores], "m", "postpone", "Postpone this match, so that a make-up is owed", &[(Char('m'), Action::Postpone)]),
    bind(&[LeagueScores], "c", "card", "Open this match's card, to score it ball by ball", &[(Char('c'), Action::Resume)]),
    bind(&[LeagueScores], "a", "", "Add a match, in a league with no schedule", &[(Char('a'), Action::Add)]),
    bind(LEAGUE_TABS, "Ctrl-T", "", "Pick a match to bowl on a card", &[(Ctrl('t'), Action::Choose)]),
    bind(&[Tournament], "t", "settle the tie", "Settle a tie, by your word or with a roll-off", &[(Char('t'), Action::SettleTie)]).found_by("level roll-off rolloff"),
    bind(&[Tournament], "=", "type scores", "Type the scores from paper, or correct the chosen bowler's", &[(Char('='), Action::TypeScores), (AnyDigit, Action::Digit(0))]).found_by("fix mend change mistake wrong"),
    bind(&[Tournament], "Enter", "card", "Open the card, to score ball by ball", &[(ENTER, Action::Confirm)]),
    bind(&[TournamentScores], "0-9", "score", "Type a score, or type over a wrong one; three digits need no Enter", &[(AnyDigit, Action::Digit(0)), (ENTER, Action::Confirm), (BACKSPACE, Action::Erase)]).found_by("fix mend correct change"),
    bind(&[TournamentScores], "g", "go down", "After each score, go down to the next bowler, or across to the next game", &[(Char('g'), Action::TurnGrid)]),
    bind(&[Tournament, TournamentScores], "Tab", "next stage", "Go to the next stage", &[(TAB, Action::NextTab), (SHIFT_TAB, Action::PreviousTab)]),
    bind(&[Tournament], "d", "division", "Show the next division", &[(Char('d'), Action::NextPart)]),
    bind(&[Tournament], "a", "add", "Enter more bowlers, or a team", &[(Char('a'), Action::Add)]).found_by("entry entries late"),
    bind(&[Tournament], "P", "print", "Write the standings as a page, to print or share", &[(Char('p'), Action::Export)]),
    bind(&[Tournament, TournamentScores], "u", "undo", "Undo the last change", &[(Char('u'), Action::Undo)]).found_by("mistake wrong"),
    bind(&[Tournament, TournamentScores], "r", "", "Redo what was undone", &[(Char('r'), Action::Redo)]),
    bind(&[Tournament], "e", "edit", "Change this entry's name, average, division, squad or lane", &[(Char('e'), Action::Change)]).found_by("rename handicap"),
    bind(&[Tournament], "w", "withdraw", "Withdraw an entry, or put one back", &[(Char('w'), Action::Withdraw)]).found_by("remove drop leave injured"),
    bind(&[Tournament], "o", "", "Change the tournament's name, stages or lanes", &[(Char('o'), Action::Options)]).found_by("options format"),
    bind(&[Tournament], "PgUp PgDn", "", "Move ten rows", PAGES),
    bind(&[Tournament, TournamentScores], "←→↑↓", "", "Move about", &[LEFT, RIGHT, UP, DOWN]),
    bind(&[TournamentScores], "d", "delete", "Delete this score", &[(Char('d'), Action::Delete)]).found_by("clear remove erase"),
    command(&[Card], "", "Run a tournament or a play-off", Action::Tournament).found_by("qualifying stepladder knockout bracket championship").on_any_screen(),
    bind(&[LeagueList], "↑↓", "choose", "Choose a row", &[UP, DOWN]),
    bind(&[LeagueList], "PgUp PgDn", "", "Move ten rows", PAGES),
    bind(&[Weekly], "h", "half", "Show another half or third, or the whole season", &[(Char('h'), Action::NextPart)]),
    bind(&[Weekly], "↑↓", "scroll", "Scroll", &[UP, DOWN]),
    bind(&[Weekly], "←→", "week", "The week before or after", &[LEFT, RIGHT]),
    bind(&[Weekly], "f", "final", "Show the final averages and the most improved, or the weekly sheet again", &[(Char('f'), Action::FinalSheet)])
        .found_by("end season"),
    bind(&[Weekly], "PgUp PgDn", "page", "Move a page", PAGES),
    bind(&[Lineup, Browsing, Statistics, Merging, PopupList], "↑↓", "choose", "Choose one", &[UP, DOWN]),
    bind(&[Statistics], "←→", "tables", "Turn to the tables of tags, leaves and months, and back", &[LEFT, RIGHT]),
    bind(&[Statistics], "PgUp PgDn", "scroll", "Scroll the tables", PAGES),
    bind(&[Statistics], "s", "squad", "Rank everyone in one table, or go back to one bowler", &[(Char('s'), Action::Standings)]).found_by("squad team coach compare"),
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
    bind(&[SharingKind], "h", "highlights", "The same, with only the best balls", &[(Char('h'), Action::Highlights)]),
    bind(&[SharingKind], "t", "text", "A few lines of text, to paste into a chat", &[(Char('t'), Action::ChatText)]),
    bind(&[SharingKind], "p", "page", "A page, to print", &[(Char('p'), Action::Export)]),
    bind(&[Sharing], "o", "open it", "", &[(Char('o'), Action::Confirm), (Char('y'), Action::Confirm), (ENTER, Action::Confirm)]),
    bind(&[NextGame, Question, Dropping], "n", "", "", &[(Char('n'), Action::Back)]),

    bind(&[Browsing], "Enter", "open", "Replay, resume, share or delete the series", &[(ENTER, Action::Confirm)]),
    bind(&[Browsing], "Tab", "statistics", "Statistics over the series listed", &[(TAB, Action::Statistics)]),
    bind(&[Browsing], "Ctrl-R", "restore", "Bring back the series last deleted", &[(Ctrl('r'), Action::Restore)]),
    bind(&[Welcome, Card, Ending, Browsing, Desk], "Ctrl-T", "league", "Start a league's night, or see its standings", &[(Ctrl('t'), Action::League)])
        .found_by("match team table week").on_any_screen(),
    bind(&[Browsing], "PgUp PgDn", "", "Move a page", PAGES),
    bind(&[Chosen], "Enter", "replay", "Replay it ball by ball", &[(ENTER, Action::Confirm), (Char('r'), Action::Confirm)]),
    bind(&[Chosen], "c", "carry on", "Carry on, or correct it", &[(Char('c'), Action::Resume)]),
    bind(&[Chosen], "a", "again", "Same bowlers, new series", &[(Char('a'), Action::Rematch)]),
    bind(&[Chosen], "P", "share", "Share or print the card", &[(Char('p'), Action::Export)])
        .found_by("send picture photo image gif text message chat whatsapp copy paste export save paper").for_a_family(10),
    bind(&[Chosen], "d", "delete", "Delete it, after asking", &[(Char('d'), Action::Delete)]),

    bind(&[Replay], "Space", "pause", "Play or pause", &[(Char(' '), Action::PlayPause)]),
    bind(&[Replay], "←→", "ball", "Step back or on by a ball", &[LEFT, RIGHT]),
    bind(&[Replay], "w", "chances", "Show or hide the chances of winning, from now on", &[(Char('w'), Action::Chances)]),
    bind(&[Replay], "n b", "next ◆", "Go to the next highlight, or back to the one before",
        &[(Char('n'), Action::NextHighlight), (Char('b'), Action::LastHighlight), (TAB, Action::NextHighlight), (SHIFT_TAB, Action::LastHighlight)]),
    bind(&[Replay], "P", "share", "Share or print the card", &[(Char('p'), Action::Export)])
        .found_by("send picture photo image gif text message chat whatsapp copy paste export save paper").for_a_family(10),
    bind(&[Replay], "h", "highlights", "Play only the highlights, or every ball again", &[(Char('h'), Action::Highlights)]),
    bind(&[Replay], "↑↓", "frame", "Step back or on by a frame", &[UP, DOWN]),
    bind(&[Replay], "+ -", "speed", "Faster or slower",
        &[(Char('+'), Action::Faster), (Char('='), Action::Faster), (Char('-'), Action::Slower)]),
    bind(&[Replay], "PgUp PgDn", "game", "Go to the game before or after", PAGES),
    bind(&[Replay], "Home End", "start, end", "Go to the start or the end",
        &[(Code(KeyCode::Home), Action::First), (Code(KeyCode::End), Action::Last)]),

    bind(CHOOSING_LANE, "0-9", "its number", "", &[(AnyDigit, Action::Digit(0)), (BACKSPACE, Action::Erase)]),
    bind(CHOOSING_LANE, "←→↑↓", "choose", "", &[LEFT, RIGHT, UP, DOWN]),
    bind(&[GoingToLane], "Enter", "go", "", &[(ENTER, Action::Confirm)]),
    bind(&[WhichLane], "←→", "choose the lane", "", &[LEFT, RIGHT]),
    bind(&[WhichLane], "", "", "", &[(AnyDigit, Action::Digit(0)), (BACKSPACE, Action::Erase), (ENTER, Action::Confirm)]),
    bind(&[AddingLane], "Enter", "this lane too", "", &[(ENTER, Action::Confirm)]),
    bind(&[Booking], "Enter", "save", "", &[(ENTER, Action::Confirm)]),
    bind(&[MovingParty], "Enter", "move here", "", &[(ENTER, Action::Confirm)]),
    bind(&[Receipt], "Enter", "done", "", &[(ENTER, Action::Back)]),
    bind(&[Receipt], "⌫", "reopen", "", &[(BACKSPACE, Action::Erase)]),
    bind(&[Review], "1-9", "answer", "Answer the question", &[(AnyDigit, Action::Digit(0))]),
    bind(&[Review], "↑↓", "question", "Go to another question", &[UP, DOWN, LEFT, RIGHT]),
    bind(&[Review], "Enter", "import", "Save the games, once no question is open", &[(ENTER, Action::Confirm)]),
    bind(&[Review], "Tab", "change the reading", "Go into the sheet, to change what a column holds or leave out a table", &[(TAB, Action::Complete)]),
    bind(&[ReviewGrid], "←→↑↓", "cell", "Move about the sheet", &[LEFT, RIGHT, UP, DOWN, (AnyDigit, Action::Digit(0))]),
    bind(&[ReviewGrid], "Enter", "column holds", "Say what this column holds", &[(ENTER, Action::Confirm)]).found_by("meaning heading"),
    bind(&[ReviewGrid], "x", "skip/keep", "Leave out these rows, or read them; on the headings, the whole table", &[(Char('x'), Action::Delete)])
        .found_by("skip keep ignore include exclude"),
    bind(&[Review, ReviewGrid], "u", "undo", "Take back the last answer", &[(Char('u'), Action::Undo), (BACKSPACE, Action::Undo)]),
    bind(&[Review, ReviewGrid], "r", "retype", "Retype this cell; the file is not changed", &[(Char('r'), Action::Open(Retyping))])
        .found_by("edit fix correct mistake score name"),
    bind(&[Review, ReviewGrid], "PgUp PgDn", "sheet", "Show the sheet before or after", PAGES),
    bind(&[Review, ReviewGrid], "e", "encoding", "Change the encoding, if the accents are wrong", &[(Char('e'), Action::Open(ReviewChoice))]),
    bind(&[ReviewGrid], "Tab", "", "", &[(TAB, Action::Complete)]),
    bind(&[ReviewChoice, Retyping], "Enter", "use it", "", &[(ENTER, Action::Confirm)]),
    bind(&[ReviewChoice], "↑↓", "choose", "", &[UP, DOWN]),
    bind(&[Commands], "Enter", "do it", "", &[(ENTER, Action::Confirm)]),
    bind(&[Commands], "↑↓", "choose", "", &[UP, DOWN, (TAB, Action::Down), (SHIFT_TAB, Action::Up)]),
    bind(&[Commands], "PgUp PgDn", "", "", PAGES),
    bind(&[Commands], "?", "", "", &[(Char('?'), Action::Back)]),
    bind(&[Demo, Practice, Board], "Ctrl-K Ctrl-Q", "", "", &[(Ctrl('k'), Action::StaffKey), (Ctrl('q'), Action::StaffQuit)]),

    bind(EVERYWHERE, "Esc", "back", "", &[(ESC, Action::Back)]),
    bind(&[Options, Tagging], "", "", "", &[(Char('?'), Action::Edit(InputRequest::InsertChar('?')))]),
    bind(EVERYWHERE, "?", "help", "", &[(Char('?'), Action::Commands)]),
    bind(&[Card, Ending, Correcting, PuttingIn, TakingOut, Moving, Returning, WholeScores, Lineup, NextGame, Question, SharingKind, Sharing, Chosen, Statistics, Replay, Demo, Practice, Picking, ShiftingBalls, Desk, Board, LeagueScores, Weekly, LeagueList, Tournament, TournamentScores, Report], "q", "quit", "Quit; everything is saved", &[(Char('q'), Action::Quit)])
        .found_by("exit close leave stop"),
    bind(&[Welcome, Browsing, FreeLane, PopupList, WaitingList], "Ctrl-C", "quit", "Quit; everything is saved", &[(Ctrl('c'), Action::Quit)])
        .found_by("exit close leave stop"),
    bind(EVERYWHERE, "Ctrl-C", "", "", &[(Ctrl('c'), Action::Quit), (Ctrl('z'), Action::Suspend), (Ctrl('l'), Action::Repaint)]),
    bind(EVERYWHERE, "", "", "", &[(AnyFunction, Action::Lane(0)), (Ctrl('g'), Action::GoToLane)]),
    bind(&[Welcome, Naming, BowlerForm, Options, Tagging, Filtering, Browsing, PopupList, PopupForm, WaitingList, Booking, Commands, Retyping], "", "", "", &[(AnyEdit, Action::Unbound)]),
    bind(EVERYWHERE, "", "", "", &[(Char('#'), Action::GoToLane)]),
];
