//! Typing and pasting into a line of text, which has a limit to its length.

use tui_input::{Input, InputRequest};

use super::notice::{Notice, Outcome};
use crate::series::{Name, NameError};

const LONGEST_SENTENCE: usize = 300;

/// What a line of text holds, which sets the limit on its length.
#[derive(Clone, Copy)]
pub enum TextLimit {
    Name,
    /// One name, or a list of them.
    Names,
    Sentence,
}

impl TextLimit {
    pub fn edit(self, input: &mut Input, request: InputRequest) -> Outcome {
        self.apply(input, [request])
    }

    pub fn paste(self, input: &mut Input, text: &str) -> Outcome {
        let text = one_line(text)?;
        self.check(text)?;
        self.apply(input, text.chars().map(InputRequest::InsertChar))
    }

    /// Applies all of the edits, or none of them if the text would become too long.
    fn apply(self, input: &mut Input, requests: impl IntoIterator<Item = InputRequest>) -> Outcome {
        let mut edited = input.clone();
        for request in requests {
            edited.handle(request);
        }
        if edited.value().len() > input.value().len() {
            self.check(edited.value())?;
        }
        *input = edited;
        Ok(())
    }

    fn check(self, text: &str) -> Outcome {
        match self {
            Self::Name if let Err(too_long @ NameError::TooLong(_)) = text.parse::<Name>() => {
                Err(Notice::refusal(too_long))
            }
            Self::Names => {
                split_names(text).into_iter().try_for_each(|name| Self::Name.check(name))?;
                Self::Sentence.check(text)
            }
            Self::Sentence if text.chars().count() > LONGEST_SENTENCE => Err(Notice::refusal(
                format!("That is too long. Keep it to {LONGEST_SENTENCE} characters."),
            )),
            _ => Ok(()),
        }
    }
}

pub fn edit(input: &mut Input, request: InputRequest) -> Outcome {
    TextLimit::Name.edit(input, request)
}

pub fn paste(input: &mut Input, text: &str) -> Outcome {
    TextLimit::Name.paste(input, text)
}

/// Splits a list such as `Mum, Dad, Lily and Max` into names.
pub fn split_names(text: &str) -> Vec<&str> {
    let mut names: Vec<&str> = text.split([',', ';', '，', '、']).collect();
    for joiner in [" and ", " And ", " AND ", " & "] {
        names = names.into_iter().flat_map(|name| name.split(joiner)).collect();
    }
    names.into_iter().map(str::trim).filter(|name| !name.is_empty()).collect()
}

/// Trims pasted text, and refuses it if it has more than one line.
pub fn one_line(text: &str) -> Outcome<&str> {
    let text = text.trim();
    if text.contains(['\n', '\r']) {
        return Err(Notice::refusal("Nothing was pasted. Paste one line at a time."));
    }
    Ok(text)
}
