//! What every kind of text file asks of a line.

use bowling::Game;
use bowling::notation::{ParseError, SyntaxError};

/// The line without its comment and outer spaces. The `#` of a name such as `Team #2` stays.
pub(super) fn content(line: &str) -> &str {
    let line = line.trim();
    let opens_comment = |&at: &usize| {
        at == 0
            || line[..at].ends_with(char::is_whitespace)
                && !line[at + 1..].starts_with(|next: char| next.is_ascii_digit())
    };
    memchr::memchr_iter(b'#', line.as_bytes())
        .find(opens_comment)
        .map_or(line, |at| line[..at].trim_end())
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
