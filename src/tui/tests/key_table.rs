use std::collections::BTreeMap;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::tui::keys::{Action, Binding, Context, Key};

fn actions(code: KeyCode, modifiers: KeyModifiers, context: Context) -> Vec<Action> {
    Vec::from_iter(Key::of(KeyEvent::new(code, modifiers)).map(|key| context.action(key)))
}

/// Each section of the manual's page of keys. Its title completes the phrase "the keys ...".
const SECTIONS: &[(&str, Context)] = &[
    ("on the card", Context::Card),
    ("while correcting a frame", Context::Correcting),
    ("in a replay", Context::Replay),
    ("at the desk", Context::Desk),
    ("on a free lane", Context::FreeLane),
    ("in a league's scores", Context::LeagueScores),
    ("in a league's standings", Context::Weekly),
    ("in a tournament", Context::Tournament),
    ("in a tournament's scores", Context::TournamentScores),
];

/// Writes one section of the page. A key that an earlier section explains is only named.
fn section(index: usize) -> String {
    let (title, context) = SECTIONS[index];
    let (mut rows, mut shared) = (String::new(), BTreeMap::<usize, Vec<String>>::new());
    let is_listed = |binding: &&Binding| {
        !binding.name.is_empty() && !binding.label.is_empty() && binding.action() != Action::Quit
    };
    for binding in context.bindings().filter(is_listed) {
        let is_same = |other: &Binding| (other.label, other.name) == (binding.label, binding.name);
        match SECTIONS[..index].iter().position(|(_, earlier)| earlier.bindings().any(is_same)) {
            Some(earlier) => {
                shared.entry(earlier).or_default().push(format!("`{}`", binding.label));
            }
            None => rows += &format!("| `{}` | {} |\n", binding.label, binding.name),
        }
    }
    let note = |(earlier, keys): (usize, Vec<String>)| {
        format!("\nThe same as {}: {}.\n", SECTIONS[earlier].0, keys.join(", "))
    };
    let notes: String = shared.into_iter().map(note).collect();
    format!("\n## Keys {title}\n\n| Key | Does |\n|---|---|\n{rows}{notes}")
}

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let manual = include_str!("../../../docs/reference/keys.md");
    let expected: String = (0..SECTIONS.len()).map(section).collect();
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
