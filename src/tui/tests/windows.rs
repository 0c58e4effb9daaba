//! Tests with the key events that the Windows console sends, which include key releases.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::*;
use crate::tui::windows_keys::WindowsKeys;
use crate::tui::{Demo, DemoOptions};

fn event(character: char, held: KeyModifiers, kind: KeyEventKind) -> Event {
    let code = if character == '\r' { KeyCode::Enter } else { KeyCode::Char(character) };
    Event::Key(KeyEvent::new_with_kind(code, held, kind))
}

fn press(character: char) -> Event {
    event(character, KeyModifiers::NONE, KeyEventKind::Press)
}

fn release(character: char) -> Event {
    event(character, KeyModifiers::NONE, KeyEventKind::Release)
}

fn strokes(text: &str) -> Vec<Event> {
    text.chars().flat_map(|character| [press(character), release(character)]).collect()
}

fn after(mut program: Program, bursts: impl IntoIterator<Item = Vec<Event>>) -> Program {
    let mut keys = WindowsKeys::default();
    for burst in bursts {
        program.send(keys.translate(burst));
    }
    program
}

fn games(bursts: &[&str]) -> Vec<String> {
    after(Program::playing(&["Ana", "Ben"]), bursts.iter().map(|text| strokes(text))).games()
}

#[test]
fn a_burst_with_separators_is_a_paste() {
    for text in ["10 7 3 9 0", "10,7,3,9,0\r", "X|7/|9-", "10\t7\t3\t9\t0"] {
        assert_eq!(games(&[text]), ["Ana X|7/|9-", "Ben"], "{text:?}");
    }
    assert_eq!(games(&["7\r2\r"]), ["Ana", "Ben"]);
    assert_eq!(games(&["quit now", "7"]), ["Ana 7", "Ben"]);
}

#[test]
fn fast_typing_and_a_burst_of_ball_keys_are_keys() {
    for bursts in [&["x7/9-"][..], &["x ", "7", " /", "9-\r"], &["x", " ", "7", " ", "/9", "-"]] {
        assert_eq!(games(bursts), ["Ana X|9-", "Ben 7/"], "{bursts:?}");
    }
}

#[test]
fn an_alt_code_types_its_character_and_no_other_release_does() {
    let mut bursts = vec![
        release('x'),
        press('Z'),
        release('z'),
        press('o'),
        press('o'),
        release('o'),
        release('ë'),
    ];
    // Two keys are held down at once, and Shift is released before the letter that it changed.
    bursts.extend([press('é'), press('Ö'), release('é'), release('ö'), press('\r')]);
    let program = after(Program::welcoming(&[]), bursts.into_iter().map(|event| vec![event]));
    assert_eq!(program.games(), ["ZooëéÖ"]);
}

#[test]
fn a_digit_typed_with_alt_gr_is_a_ball() {
    let seven = event('7', KeyModifiers::CONTROL | KeyModifiers::ALT, KeyEventKind::Press);
    assert_eq!(after(Program::playing(&["Ana"]), [vec![seven]]).games(), ["Ana 7"]);
}

#[test]
fn the_ways_out_work_on_cyrillic_and_greek_layouts() {
    let chord = |letters: &str| {
        letters
            .chars()
            .map(|letter| event(letter, KeyModifiers::CONTROL, KeyEventKind::Press))
            .collect()
    };
    for (quit, staff) in [("с", "лй"), ("С", "ЛЙ"), ("ψ", "κ;")] {
        assert!(after(Program::playing(&[]), [chord(quit)]).has_quit);
        let kiosk =
            || Program::showing(Demo::new(DemoOptions { seed: 1, speed: 1.0, kiosk: true }));
        assert!(!after(kiosk(), [chord(quit)]).has_quit);
        assert!(after(kiosk(), [chord(staff)]).has_quit);
    }
}
