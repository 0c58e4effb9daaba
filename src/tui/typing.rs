//! Typing and pasting into a line of text, which never grows longer than a name.

use tui_input::{Input, InputRequest};

use super::notice::{Notice, Outcome};
use crate::series::{Name, NameError};

pub fn edit(input: &mut Input, request: InputRequest) -> Outcome {
    apply(input, [request])
}

pub fn paste(input: &mut Input, text: &str) -> Outcome {
    let text = one_line(text)?;
    Name::optional(text).map_err(Notice::refusal)?;
    apply(input, text.chars().map(InputRequest::InsertChar))
}

/// Pasted text without its outer spaces, if it is a single line.
pub fn one_line(text: &str) -> Outcome<&str> {
    let text = text.trim();
    if text.contains(['\n', '\r']) {
        return Err(Notice::refusal("Nothing was pasted. Paste one line at a time."));
    }
    Ok(text)
}

/// All of the edits, or none.
fn apply(input: &mut Input, requests: impl IntoIterator<Item = InputRequest>) -> Outcome {
    let mut edited = input.clone();
    for request in requests {
        edited.handle(request);
    }
    if let Err(too_long @ NameError::TooLong(_)) = edited.value().parse::<Name>() {
        return Err(Notice::refusal(too_long));
    }
    *input = edited;
    Ok(())
}
