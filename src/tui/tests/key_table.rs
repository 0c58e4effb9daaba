use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::tui::keys::{Action, Context, Key};

fn actions(code: KeyCode, modifiers: KeyModifiers, context: Context) -> Vec<Action> {
    Vec::from_iter(Key::of(KeyEvent::new(code, modifiers)).map(|key| context.action(key)))
}

#[test]
fn the_manual_lists_the_keys_of_the_table() {
    let manual = include_str!("../../../docs/keys.md");
    let section = |&(heading, context): &(&str, Context)| {
        let rows = context.bindings().filter(|binding| !binding.help.is_empty());
        let rows: String =
            rows.map(|binding| format!("| `{}` | {} |\n", binding.label, binding.help)).collect();
        format!("\n## {heading}\n\n| Key | Does |\n|---|---|\n{rows}")
    };
    let expected: String = Context::Card.help_sections().iter().map(section).collect();
    assert!(manual.ends_with(&expected), "docs/keys.md should end with:\n{expected}");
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
