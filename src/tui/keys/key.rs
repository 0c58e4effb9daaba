use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use tui_input::InputRequest;

/// The letter keys in keyboard order, here for the Latin layout and below for Russian and Greek.
/// Windows reports the layout's own letter even with Ctrl held, so it has to be translated.
const LATIN: &str = "qwertyuiopasdfghjklzxcvbnm";
const OTHER_LAYOUTS: [&str; 2] = ["йцукенгшщзфывапролдячсмить", ";ςερτυθιοπασδφγηξκλζχψωβνμ"];

/// A key press, with the differences between terminals taken out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Code(KeyCode),
    /// In the table, any of `0` to `9`.
    AnyDigit,
    /// In the table, any of `F1`, `F2` and so on.
    AnyFunction,
    /// In the table, any key that types or edits text.
    AnyEdit,
    /// In the table, a letter of any script.
    AnyLetter,
}

impl Key {
    /// Converts a key event. Returns `None` for a key with Alt, because nothing is bound to Alt and
    /// some terminals send it for ordinary gestures: on a Mac, Option-Right is Alt and `f`.
    pub fn of(event: KeyEvent) -> Option<Self> {
        let [control, alt] =
            [KeyModifiers::CONTROL, KeyModifiers::ALT].map(|held| event.modifiers.contains(held));
        Some(match event.code {
            // Windows reports AltGr as Ctrl with Alt.
            KeyCode::Char(character) if control && alt && !character.is_ascii_alphabetic() => {
                Self::Char(character)
            }
            _ if alt => return None,
            KeyCode::Char(character) if !control => Self::Char(character),
            KeyCode::Char(character) => match latin(character) {
                'j' | 'm' => Self::Code(KeyCode::Enter),
                'h' => Self::Code(KeyCode::Backspace),
                letter => Self::Ctrl(letter),
            },
            code => Self::Code(code),
        })
    }

    /// Whether this key of the table is the one pressed. A small letter matches its capital too,
    /// so that Caps Lock makes no difference.
    pub(super) fn matches(self, pressed: Self) -> bool {
        match (self, pressed) {
            (Self::Char(bound), Self::Char(pressed)) => {
                bound == pressed || bound == pressed.to_ascii_lowercase()
            }
            (Self::AnyLetter, Self::Char(pressed)) => pressed.is_alphabetic(),
            _ => self == pressed,
        }
    }

    pub(super) fn digit(self) -> Option<u8> {
        match self {
            Self::Char(digit @ '0'..='9') => Some(digit as u8 - b'0'),
            _ => None,
        }
    }

    /// The index of a function key, where `F1` is 0.
    pub(super) fn function(self) -> Option<usize> {
        match self {
            Self::Code(KeyCode::F(number)) => usize::from(number).checked_sub(1),
            _ => None,
        }
    }

    /// The edit that this key makes to a line of text.
    pub(super) fn edit(self) -> Option<InputRequest> {
        Some(match self {
            Self::Char(character) if !character.is_control() => InputRequest::InsertChar(character),
            Self::Code(KeyCode::Backspace) => InputRequest::DeletePrevChar,
            Self::Code(KeyCode::Delete) => InputRequest::DeleteNextChar,
            Self::Code(KeyCode::Left) => InputRequest::GoToPrevChar,
            Self::Code(KeyCode::Right) => InputRequest::GoToNextChar,
            Self::Code(KeyCode::Home) | Self::Ctrl('a') => InputRequest::GoToStart,
            Self::Code(KeyCode::End) | Self::Ctrl('e') => InputRequest::GoToEnd,
            Self::Ctrl('w') => InputRequest::DeletePrevWord,
            Self::Ctrl('u') => InputRequest::DeleteLine,
            _ => return None,
        })
    }
}

/// The lower-case Latin letter that shares a key with this character.
fn latin(character: char) -> char {
    let small = character.to_lowercase().next().unwrap_or(character);
    let mut keys = OTHER_LAYOUTS.iter().flat_map(|layout| layout.chars().zip(LATIN.chars()));
    keys.find(|&(other, _)| other == small).map_or(small, |(_, latin)| latin)
}
