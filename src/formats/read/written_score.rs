//! A game's score as it is written in a cell or a notebook.

use super::date_text::DateMeanings;
use super::vocabulary::{self, means};
use crate::formats::read::question::quote;
use crate::series::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WrittenScore {
    /// An empty cell, a dash, `NA` and the like.
    Nothing,
    Zero,
    Bowled(Score),
    /// A blind, with its score unless that is to come from the average.
    Blind(Option<Score>),
}

impl WrittenScore {
    pub fn read(text: &str) -> Result<Self, String> {
        let refusal =
            |why: &dyn std::fmt::Display| format!("The score is {}, but {why}.", quote(text));
        let pins = |digits: &str| digits.parse::<Score>().map_err(|error| refusal(&error));
        let text = text.trim_end_matches('*');
        if let Ok(score) = pins(text) {
            return Ok(if score.get() == 0 { Self::Zero } else { Self::Bowled(score) });
        }
        let is_blind = |word: &str| word == "b" || means(word, "blind");
        let words = vocabulary::words(text);
        match &words[..] {
            [] => Ok(Self::Nothing),
            _ if means(&words.concat(), "nothing") => Ok(Self::Nothing),
            [word] if is_blind(word) => Ok(Self::Blind(None)),
            [word, digits] | [digits, word] if is_blind(word) || word == "a" => {
                Ok(Self::Blind(Some(pins(digits)?)))
            }
            // Full-width digits are read again as ordinary digits.
            [digits] if text.chars().all(char::is_numeric) && digits != text => Self::read(digits),
            _ => pins(text).map(Self::Bowled),
        }
    }
}

/// Nearly every game scores at least this, and few points, places or differences do.
const LEAST_LIKELY_SCORE: u16 = 30;

pub(super) fn is_likely_score(text: &str) -> bool {
    let text = text.trim_start_matches('\'').trim_end_matches(".0");
    match WrittenScore::read(text) {
        Ok(WrittenScore::Bowled(score)) => score.get() >= LEAST_LIKELY_SCORE,
        Ok(WrittenScore::Blind(_)) => true,
        _ => false,
    }
}

/// Whether the text is a name or a label, and cannot be a score, a frame or a date.
pub(super) fn is_word(text: &str) -> bool {
    let is_marks = || text.chars().all(|mark| "XxFfSs/- ".contains(mark) || mark.is_ascii_digit());
    text.starts_with(char::is_alphabetic)
        && !is_marks()
        && WrittenScore::read(text).is_err()
        && !DateMeanings::of(text).is_date()
}

/// Whether a name is just a word for an absent bowler, such as "Blind".
pub fn says_blind(name: &str) -> bool {
    means(&vocabulary::key(name), "blind") && vocabulary::key(name) != "vacant"
}
