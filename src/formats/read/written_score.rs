//! A game's score as it is written in a cell or a notebook.

use super::error::quote;
use super::vocabulary::{self, means};
use crate::series::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WrittenScore {
    /// An empty cell, a dash, `NA` and the like.
    Nothing,
    Zero,
    Bowled(Score),
    /// With its score, unless that is left to the average.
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
            [word, digits] | [digits, word] if is_blind(word) => {
                Ok(Self::Blind(Some(pins(digits)?)))
            }
            // Full-width digits.
            [digits] if text.chars().all(char::is_numeric) && digits != text => Self::read(digits),
            _ => pins(text).map(Self::Bowled),
        }
    }
}
