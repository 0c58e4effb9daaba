//! Letters on a busy lane, where some are commands. A name that is typed there by mistake is known
//! at its first letter that is not a command. Whatever it has done by then can be taken back at once.

use crate::card::text;
use crate::series::UndoableSeries;
use crate::tui::lane::Lane;
use crate::tui::notice::Notice;

const LONGEST_SHOWN: usize = 16;

#[derive(Default)]
pub struct Letters {
    typed: String,
    /// The lane before the first of them.
    before: Option<UndoableSeries>,
}

impl Letters {
    /// Call it before the letter does anything. An x is a strike and an f a foul, so each usually
    /// stands alone, and what came before it is not to be taken back with a name.
    pub fn note(&mut self, letter: char, is_command: bool, lane: &Lane) {
        let starts_afresh = match (self.typed.as_str(), letter) {
            // As in Ffion.
            ("f" | "F", 'f') => false,
            ("", _) | (_, 'x' | 'f') => true,
            // A strike and then u is an undo, and not the start of Xu.
            ("x", _) if is_command => true,
            _ => letter.is_uppercase(),
        };
        if starts_afresh {
            *self = Self { typed: String::new(), before: Some(lane.undoable().clone()) };
        }
        self.typed.push(letter);
    }

    pub fn add(&mut self, letter: char) {
        self.typed.push(letter);
    }

    pub fn is_empty(&self) -> bool {
        self.typed.is_empty()
    }

    /// One small letter is more likely a slip of the finger than a name.
    pub fn is_slip(&self) -> bool {
        self.typed.len() == 1 && self.typed.starts_with(char::is_lowercase)
    }

    pub fn take_back(self, lane: &mut Lane) {
        if self.have_changed(lane)
            && let Some(before) = self.before
        {
            lane.restore(before);
        }
        lane.notice = Some(Notice::news("The lane is as it was."));
    }

    pub fn warning(&self, lane: &Lane) -> Notice {
        let advice = if self.have_changed(lane) {
            "Its first letters changed the card: Backspace takes that back, and Esc keeps it."
        } else {
            "Press Backspace. Then choose a free lane, or Enter for this one's card."
        };
        let typed = text::clip(&self.typed, LONGEST_SHOWN);
        Notice::refusal(format!("This lane is in use, so \"{typed}\" is not entered. {advice}"))
    }

    fn have_changed(&self, lane: &Lane) -> bool {
        self.before.as_ref().is_some_and(|before| before.series() != lane.series())
    }
}
