use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::tui::keys::{Action, Binding, Context, Key};

fn actions(code: KeyCode, modifiers: KeyModifiers, context: Context) -> Vec<Action> {
    Vec::from_iter(Key::of(KeyEvent::new(code, modifiers)).map(|key| context.action(key)))
}

const SECTIONS: &[(&str, Context)] = &[
    ("On the card", Context::Card),
    ("At the end of a game", Context::Ending),
    ("Correcting a frame", Context::Correcting),
    ("Adding names", Context::Naming),
    ("Editing bowlers", Context::Lineup),
    ("For a substitute or a blind", Context::Absent),
    ("Before the next game", Context::NextGame),
    ("In the history", Context::Browsing),
    ("With a series chosen", Context::Chosen),
    ("In the statistics", Context::Statistics),
    ("Choosing a league's night", Context::PopupList),
    ("In a league's scores", Context::LeagueScores),
    ("In a league's standings", Context::Weekly),
    ("In a league's schedule, teams and rules", Context::LeagueList),
    ("In a replay", Context::Replay),
    ("At the desk", Context::Desk),
    ("On a free lane", Context::FreeLane),
    ("On the waiting list", Context::WaitingList),
    ("Reviewing an import", Context::Review),
    ("In the sheet of an import", Context::ReviewGrid),
];

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let manual = include_str!("../../../docs/reference/keys.md");
    let section = |&(heading, context): &(&str, Context)| {
        let is_listed = |binding: &&Binding| {
            !binding.name.is_empty()
                && !binding.label.is_empty()
                && binding.action() != Action::Quit
        };
        let rows = context.bindings().filter(is_listed);
        let rows: String =
            rows.map(|binding| format!("| `{}` | {} |\n", binding.label, binding.name)).collect();
        format!("\n## {heading}\n\n| Key | Does |\n|---|---|\n{rows}")
    };
    let expected: String = SECTIONS.iter().map(section).collect();
    assert!(manual.ends_with(&expected), "docs/reference/keys.md should end with:\n{expected}");
}

#[test]
fn terminals_quirks_are_taken_out() {
    let on_card =
        |character, modifiers| actions(KeyCode::Char(character), modifiers, Context::Card);
    assert_eq!(on_card('j', KeyModifiers::CONTROL), [Action::Confirm]);
    assert_eq!(on_card('h', KeyModifiers::CONTROL), [Action::Erase]);
    assert_eq!(on_card('4', KeyModifiers::CONTROL), [Action::Unbound]);
    assert_eq!(on_card('7', KeyModifiers::ALT), []);
    assert_eq!(on_card('X', KeyModifiers::SHIFT), [Action::Strike]);
    let alt_gr =
        actions(KeyCode::Char('ł'), KeyModifiers::CONTROL | KeyModifiers::ALT, Context::Naming);
    assert_eq!(alt_gr, [Action::Edit(tui_input::InputRequest::InsertChar('ł'))]);
}
