//! Making the Windows console's key events mean what a terminal's do.
//!
//! The console reports a paste as ordinary key presses, and an Alt code only as a key release.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::keys::Key;

/// Events that are closer together than this count as one burst. Nobody can type three keys in one
/// burst, so such a burst is a paste.
pub const BURST_GAP: Duration = Duration::from_millis(5);

#[derive(Default)]
pub struct WindowsKeys {
    /// The characters that have been pressed and not released.
    held: Vec<char>,
}

impl WindowsKeys {
    pub fn translate(&mut self, burst: Vec<Event>) -> Vec<Event> {
        let events: Vec<Event> = burst.into_iter().map(|event| self.with_alt_code(event)).collect();
        let presses = events.iter().filter_map(Event::as_key_press_event);
        match presses.map(typed).collect::<Option<String>>().filter(|text| has_separator(text)) {
            Some(text) => {
                let others = events.into_iter().filter(|event| !event.is_key_press());
                [Event::Paste(text)].into_iter().chain(others).collect()
            }
            None => events,
        }
    }

    fn with_alt_code(&mut self, event: Event) -> Event {
        let Event::Key(KeyEvent { code: KeyCode::Char(character), kind, .. }) = event else {
            return event;
        };
        let index = self.held.iter().position(|&held| held == character);
        match (kind, index) {
            (KeyEventKind::Release, Some(index)) => drop(self.held.remove(index)),
            // If Shift or AltGr is let go first, a key is released as another character.
            (KeyEventKind::Release, None) if !self.held.is_empty() => drop(self.held.remove(0)),
            // A key that was pressed in another window is released here, and must not be a ball.
            (KeyEventKind::Release, None) if !character.is_ascii() => {
                return Event::Key(KeyEvent::new(KeyCode::Char(character), KeyModifiers::NONE));
            }
            (KeyEventKind::Release, None) | (_, Some(_)) => {}
            (_, None) => self.held.push(character),
        }
        event
    }
}

fn typed(press: KeyEvent) -> Option<char> {
    match Key::of(press)? {
        Key::Char(character) => Some(character),
        Key::Code(KeyCode::Enter) => Some('\n'),
        Key::Code(KeyCode::Tab) => Some('\t'),
        _ => None,
    }
}

/// Whether the text has a separator between two other characters. Text without one has the same
/// effect typed as pasted, so it need not be treated as a paste.
fn has_separator(text: &str) -> bool {
    let is_separator = |character: char| character.is_whitespace() || ",;|".contains(character);
    text.trim_matches(is_separator).contains(is_separator)
}
