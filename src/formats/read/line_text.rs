//! Helpers for a single line, which the readers of every kind of text file share.

use bowling::Game;
use bowling::notation::{ParseError, SyntaxError};
use serde::de::IgnoredAny;

/// The line without its comment and outer spaces. The `#` of a name such as `Team #2` stays.
pub(super) fn content(line: &str) -> &str {
    let line = line.trim();
    let opens_comment = |&at: &usize| {
        at == 0
            || line[..at].ends_with(char::is_whitespace)
                && !line[at + 1..].starts_with(|next: char| next.is_ascii_digit())
    };
    let comment = line.match_indices('#').map(|(at, _)| at).find(opens_comment);
    comment.map_or(line, |at| line[..at].trim_end())
}

/// Spreadsheets save an empty row as a row of separators.
pub(super) fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b',' | b';' | b'\t' | b' ' | b'"'))
}

/// Whether the text is rolls, though perhaps not legal ones.
pub fn reads_as_rolls(text: &str) -> bool {
    match text.parse::<Game>() {
        Err(ParseError::Syntax(error)) => {
            matches!(error, SyntaxError::AmbiguousTen { .. } | SyntaxError::AmbiguousHyphens)
        }
        _ => true,
    }
}

/// Whether a file that starts like this is a JSON list, rather than rolls in brackets.
pub(super) fn is_json_list(opening: &str) -> bool {
    let first_line = opening.trim_start().lines().next().unwrap_or_default();
    let is_json = || {
        serde_json::from_str::<IgnoredAny>(opening).map_or_else(|error| error.is_eof(), |_| true)
    };
    let mut numbers = first_line.split(|character: char| !character.is_ascii_digit());
    let is_no_game = !first_line.contains(char::is_numeric)
        || first_line.contains('{')
        || numbers.any(|digits| digits.len() > 2);
    first_line.starts_with('[') && !reads_as_rolls(first_line) && is_no_game && is_json()
}
