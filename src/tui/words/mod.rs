//! Keeping a name that is typed at the wrong moment from changing a game.
//!
//! On a card and at the desk, some letters are commands. A ball must count at once, so the program
//! cannot wait to see whether `x` is the start of `xavier`. Each letter therefore acts at once, but
//! what it changed is remembered. If the letters turn out to be a word, all of it is put back, and
//! the rest of the word is only shown.
//!
//! Read `Words::type_character` first. `run.rs` decides whether some letters are a word.

mod run;

use std::time::Duration;

use crate::text;
use crate::tui::keys::{Action, Context};
use crate::tui::notice::Notice;
use run::{Letter, Meaning, Run};

/// After a pause this long, a letter is not counted in the same word as the letter before it.
const PAUSE_BETWEEN_COMMANDS: Duration = Duration::from_secs(4);
/// Someone who is known to be typing a word gets longer to find its next letter.
const PAUSE_IN_A_WORD: Duration = Duration::from_secs(15);
const JOINERS: &str = " -'’.,";
const LONGEST_SHOWN: usize = 24;

/// Tracks the letters just keyed. `State` is a snapshot that can undo a letter and all later ones.
pub struct Words<State> {
    letters: Vec<Letter>,
    /// How things stood before each of the letters.
    states: Vec<State>,
    /// What has been typed, once it is known to be a word.
    word: Option<String>,
    last_key: Duration,
}

/// What to do with a key.
pub enum Verdict<State> {
    /// The key does what the key table says.
    Act,
    /// The key is part of a word, and does nothing.
    Word,
    /// The key shows that the latest letters are a word. Restore this state, from before them.
    TakeBack(State),
}

impl<State> Words<State> {
    pub fn new() -> Self {
        Self { letters: Vec::new(), states: Vec::new(), word: None, last_key: Duration::ZERO }
    }

    pub fn word(&self) -> Option<&str> {
        self.word.as_deref()
    }

    /// Forgets the letters so far, so that they cannot be taken back. Returns the word, if any.
    pub fn end(&mut self) -> Option<String> {
        self.letters.clear();
        self.states.clear();
        self.word.take()
    }

    /// Decides what to do with a character, which is bound to `action` in `context`. `state` takes
    /// a snapshot of how things stand now.
    pub fn type_character(
        &mut self,
        character: char,
        (context, action): (Context, Action),
        now: Duration,
        state: impl FnOnce() -> Option<State>,
    ) -> Verdict<State> {
        self.end_after_pause(
            now,
            if self.word.is_some() { PAUSE_IN_A_WORD } else { PAUSE_BETWEEN_COMMANDS },
        );
        self.last_key = now;
        let is_joiner = JOINERS.contains(character);
        if let Some(word) = &mut self.word
            && (is_letter(character) || is_joiner || is_number_in(word, character))
        {
            word.push(character);
            return Verdict::Word;
        }
        let joins_on = is_joiner && Run(&self.letters).can_be_joined();
        if !is_letter(character) && !joins_on {
            self.end();
            return Verdict::Act;
        }
        let settled = Run(&self.letters).settled_by(character);
        self.letters.drain(..settled);
        self.states.drain(..settled);

        let meaning = meaning_of(action, context);
        let is_watched = match meaning {
            _ if self.letters.is_empty() => context.is_at_rest(),
            Meaning::Text => !Run(&self.letters).asks_for_text(character),
            _ => true,
        };
        let Some(state) = is_watched.then(state).flatten() else {
            self.end();
            return Verdict::Act;
        };
        self.letters.push(Letter { character, meaning });
        self.states.push(state);
        if Run(&self.letters).is_word() { self.take_back() } else { Verdict::Act }
    }

    /// Decides what to do with Enter, which may be ending a name.
    pub fn enter(&mut self, context: Context, now: Duration) -> Verdict<State> {
        if self.word.is_some() {
            return Verdict::Word;
        }
        self.end_after_pause(now, PAUSE_BETWEEN_COMMANDS);
        if Run(&self.letters).is_whole_word(context.is_at_rest() || context == Context::FreeLane) {
            return self.take_back();
        }
        self.end();
        Verdict::Act
    }

    pub fn erase(&mut self) {
        self.word.as_mut().and_then(String::pop);
        self.word.take_if(|word| word.is_empty());
    }

    fn end_after_pause(&mut self, now: Duration, pause: Duration) {
        if now.saturating_sub(self.last_key) >= pause {
            self.end();
        }
    }

    fn take_back(&mut self) -> Verdict<State> {
        self.word = Some(self.letters.drain(..).map(|letter| letter.character).collect());
        self.states.drain(..).next().map_or(Verdict::Word, Verdict::TakeBack)
    }
}

/// The notice that tells the user that a word was ignored.
pub fn notice(word: &str, advice: &str) -> Notice {
    let word = text::clip(word, LONGEST_SHOWN);
    Notice::alert(format!("\"{word}\" looks like a name, so it changed nothing. {advice}"))
}

/// Any character beyond ASCII counts as a letter, because an accent or a vowel sign may arrive as a
/// separate character.
fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() || !character.is_ascii() && !JOINERS.contains(character)
}

/// Whether a digit continues the word. It does only after a space, as in `Team 2`. Any other digit
/// is a ball.
fn is_number_in(word: &str, character: char) -> bool {
    character.is_ascii_digit()
        && word.trim_end_matches(|digit: char| digit.is_ascii_digit()).ends_with(' ')
}

fn meaning_of(action: Action, context: Context) -> Meaning {
    match action {
        // `Action::Letter` needs a free lane. In the middle of a run, a lane is free only because
        // an earlier letter undid its last ball, so this letter is not a real command.
        Action::Unbound | Action::Letter => Meaning::Nothing,
        Action::Edit(_) => Meaning::Text,
        _ if context.is_at_rest() => Meaning::Command,
        _ => Meaning::Answer,
    }
}
