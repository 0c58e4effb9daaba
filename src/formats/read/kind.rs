//! Telling what kind of file some lines are, and where the data starts.

use bowling::{Rules, notation};

use super::error::quote;
use super::header::Header;
use super::line_text::{content, is_blank, reads_as_rolls};
use super::lines::Lines;
use super::{ReadError, game_list, roll_log};

/// How many lines may come above a spreadsheet's header, or be titles in any file.
const LOOK_AHEAD: usize = 50;

pub(super) enum Kind {
    GameList { named: bool },
    RollLog,
    Spreadsheet(Box<Header>),
}

pub(super) type Titles = Vec<(u64, String)>;

/// Leaves `lines` at the first line of data.
pub(super) fn detect(lines: &mut Lines) -> Result<(Kind, Titles), ReadError> {
    let mut titles = Titles::new();
    let mut kind = None;
    // From the first line that looks like data; above a header, those turn out to be titles too.
    let mut data: Vec<(u64, String)> = Vec::new();
    while titles.len() + data.len() < LOOK_AHEAD
        && let Some((number, line)) = lines.next()?
    {
        if let Some(header) = Header::read(line).map_err(|why| ReadError::at(number, why))? {
            titles.extend(data.into_iter().filter(|(_, line)| !is_blank(content(line))));
            return Ok((Kind::Spreadsheet(Box::new(header)), titles));
        }
        let text = content(line);
        if kind.is_none() && !is_blank(text) {
            kind = kind_of(text);
            titles.extend(kind.is_none().then(|| (number, text.to_owned())));
        }
        if kind.is_some() {
            data.push((number, line.to_owned()));
            if is_surely_a_game(text) {
                break;
            }
        }
    }
    lines.put_back(data.into_iter().map(|(_, line)| line).collect());
    match (kind, titles.first()) {
        (Some(kind), _) => Ok((kind, titles)),
        (None, None) => Err(ReadError::Empty),
        (None, Some((number, text))) => Err(ReadError::at(
            *number,
            format!(
                "{} is text, and no game follows it. A line is a game (Ana: X 7/ 9-) or a ball (Ana 10).",
                quote(text)
            ),
        )),
    }
}

/// `None` for a title.
fn kind_of(text: &str) -> Option<Kind> {
    let (name, rolls) = game_list::split_name(text, true);
    // A name, a tab and a ball is a roll log's line, and so is one with a stray column.
    let is_logged = rolls.starts_with('\t')
        && !text.contains(':')
        && rolls.split([' ', '\t', ',', ';']).filter(|item| !item.is_empty()).count() < 3;
    let named = !is_logged
        && !reads_as_rolls(text)
        && name.is_some_and(|name| text.contains(':') || !reads_as_rolls(name));
    let starts_with_rolls = || {
        let first_word = text.split_whitespace().next().unwrap_or(text);
        reads_as_rolls(first_word)
            || !text.starts_with(char::is_alphabetic)
            || text.split_whitespace().count() == 1
    };
    if reads_as_rolls(if named { rolls } else { text }) {
        Some(Kind::GameList { named })
    } else if roll_log::fits(text) {
        Some(Kind::RollLog)
    } else if could_be_title(text) {
        None
    } else if named || text.contains('|') || starts_with_rolls() {
        Some(Kind::GameList { named })
    } else {
        Some(Kind::RollLog)
    }
}

/// A title holds nothing that would make it a mistyped line of data.
fn could_be_title(text: &str) -> bool {
    let is_strikes =
        |word: &str| word.eq_ignore_ascii_case("x") || word.to_ascii_lowercase().starts_with("xx");
    !text.contains(|character: char| character.is_numeric() || matches!(character, ':' | '/' | '|'))
        && !text.split(|character: char| !character.is_alphanumeric()).any(is_strikes)
}

/// A line that no spreadsheet's title could be, so a header cannot still be coming.
fn is_surely_a_game(text: &str) -> bool {
    let games = [text, game_list::split_name(text, true).1]
        .map(|rolls| notation::parse(rolls, Rules::Standard));
    text.contains(char::is_alphanumeric)
        && games.iter().flatten().any(|game| game.frames_begun() > 2)
}
