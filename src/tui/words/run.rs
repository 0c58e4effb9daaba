//! Telling a word from a few commands that were keyed in quick succession.
//!
//! The rules rely on how names are spelt. Nearly all have a vowel and a letter that is not a
//! command, and none starts with two x's. A run of letters that could be either is treated as
//! commands until Enter shows that it was a name.

use std::collections::BTreeSet;

/// What a letter did when it was keyed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// The letter was a command of the card or the desk.
    Command,
    /// The letter chose from a menu or answered a question.
    Answer,
    /// The letter went into a line of text.
    Text,
    Nothing,
}

#[derive(Clone, Copy)]
pub struct Letter {
    pub character: char,
    pub meaning: Meaning,
}

/// Letters that followed each other with no other key and no long pause between them.
#[derive(Clone, Copy)]
pub struct Run<'a>(pub &'a [Letter]);

impl Letter {
    fn is(self, letters: &str) -> bool {
        letters.contains(self.character.to_ascii_lowercase())
    }

    fn is_ball(self) -> bool {
        self.is("xf-")
    }

    /// A letter of another script is never a command, so it counts as a vowel: both suggest a name.
    fn is_vowel(self) -> bool {
        self.is("aeiou") || !self.character.is_ascii()
    }

    fn is_capital(self) -> bool {
        self.character.is_uppercase()
    }

    fn is_small(self) -> bool {
        self.character.is_lowercase()
    }
}

impl Run<'_> {
    /// How many of these letters cannot be in the same word as `next`, and so stand as commands.
    pub fn settled_by(self, next: char) -> usize {
        let is_all_balls = self.0.iter().all(|letter| letter.is_ball());
        match *self.0 {
            [.., last] if last.is("x") && next.eq_ignore_ascii_case(&'x') => self.0.len(),
            // Two f's may be the start of a name, as in Ffion, and not two fouls.
            [first] if first.is("f") && next.eq_ignore_ascii_case(&'f') => 0,
            _ if is_all_balls && "xXfF".contains(next) => self.0.len(),
            // A capital starts a name, unless it is inside one, as in DeShawn or with Caps Lock on.
            [first, ..] if next.is_uppercase() && first.is_small() => self.0.len(),
            [first, second, ..] if next.is_uppercase() && first.is("x") && second.is_small() => {
                self.0.len()
            }
            // This is a strike keyed as a capital X, followed by a name such as Ana.
            [first, second] if first.is_ball() && second.is_capital() && next.is_lowercase() => 1,
            _ => 0,
        }
    }

    /// Whether a mark such as a hyphen or a space may be joining two parts of a name.
    pub fn can_be_joined(self) -> bool {
        self.0.iter().any(|letter| !letter.is_ball())
    }

    /// Whether the text that comes next is what these letters asked for, as after `a` or `b s`.
    pub fn asks_for_text(self, next: char) -> bool {
        let opening = match self.0 {
            [strike, second, ..] if strike.is("x") && !second.is_vowel() => &self.0[1..],
            all => all,
        };
        match *opening {
            [only] => !(only.is_capital() && next.is_lowercase()),
            [_, second] => second.meaning == Meaning::Answer && !self.is_capitalised(),
            _ => false,
        }
    }

    /// Whether these letters are certainly a word, whatever follows.
    pub fn is_word(self) -> bool {
        let telling = self.letters().filter(|letter| !letter.is_ball()).count();
        let has_strike = self.letters().any(|letter| letter.is("x"));
        // Every letter of "Ruth" is a command, but nobody keys so many different commands so
        // quickly.
        let most_commands = if self.is_capitalised() { 2 } else { 3 };
        let has_answer = self.letters().any(|letter| letter.meaning == Meaning::Answer);
        if self.has_vowel()
            && !has_strike
            && !has_answer
            && self.distinct_letters().len() > most_commands
        {
            return true;
        }
        self.has_stray_letter()
            && if self.has_vowel() { telling >= 2 } else { telling >= 3 && !has_strike }
    }

    /// Whether these letters are a word, given that Enter follows them. Unless the keys are
    /// `at_rest`, Enter may instead be meant for whatever the last letter opened.
    pub fn is_whole_word(self, at_rest: bool) -> bool {
        let distinct = self.distinct_letters();
        let strikes = usize::from(distinct.contains(&'x'));
        let is_spelt_like_one = match distinct.len() {
            0 | 1 => false,
            count => count - strikes >= 3 || self.has_vowel() && (at_rest || count >= 3),
        };
        // Some people press Enter after every ball.
        let ends_with_ball =
            self.0.last().is_some_and(|last| last.is_ball() && last.meaning == Meaning::Command);
        self.has_stray_letter() && self.letters().count() >= 2
            || self.is_capitalised() && self.has_vowel()
            || is_spelt_like_one && !ends_with_ball
    }

    fn letters(self) -> impl Iterator<Item = Letter> {
        self.0.iter().copied().filter(|letter| letter.character.is_alphabetic())
    }

    fn distinct_letters(self) -> BTreeSet<char> {
        self.letters().map(|letter| letter.character.to_ascii_lowercase()).collect()
    }

    fn has_vowel(self) -> bool {
        self.letters().any(Letter::is_vowel)
    }

    fn has_stray_letter(self) -> bool {
        self.letters().any(|letter| matches!(letter.meaning, Meaning::Text | Meaning::Nothing))
    }

    /// Whether the run starts as a name does, with a capital and then a small letter. A capital X
    /// does not count, because the footer shows the strike key that way.
    fn is_capitalised(self) -> bool {
        matches!(*self.0, [first, second, ..] if first.is_capital() && !first.is("x") && second.is_small())
    }
}
