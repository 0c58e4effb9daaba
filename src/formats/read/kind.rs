//! Telling what kind of file some lines are, and where the data starts.

use std::cmp::Reverse;

use bowling::{Rules, notation};

use super::date_text::DateMeanings;
use super::delimited::{BAR, DELIMITERS, is_remark_or_rule, split};
use super::grid::{ALL_COLUMNS, Record, figure};
use super::line_text::{content, is_blank, reads_as_rolls};
use super::lines::Lines;
use super::notebook::{Jotting, is_run_of_scores};
use super::options::Options;
use super::sheet::{Header, Surroundings, guess};
use super::written_score::is_word;
use super::{ReadError, game_list, roll_log};
use crate::formats::read::question::quote;

/// How many lines may come above a spreadsheet's header, or be titles in any file.
const LOOK_AHEAD: usize = 50;
/// How many lines below headings help to tell what they are.
const FIRST_ROWS: usize = 4;
const MOST_KEPT: usize = 1000;

pub(super) enum Kind {
    GameList {
        named: bool,
    },
    /// A game list that starts with a date or with scores.
    Notebook,
    RollLog {
        has_commas: bool,
    },
    Spreadsheet {
        delimiter: u8,
    },
}

pub(super) type Titles = Vec<(u64, String)>;

/// Works out the kind of file and its title lines, and leaves `lines` at the first line of data.
pub(super) fn detect(lines: &mut Lines, options: &Options) -> Result<(Kind, Titles), ReadError> {
    let mut opening = Titles::new();
    let is_text = |(_, line): &(u64, String)| !is_blank(content(line));
    let (mut lines_of_text, mut delimiter) = (0, None);
    while lines_of_text < LOOK_AHEAD
        && let Some((number, line)) = lines.next()?
    {
        let line = line.to_owned();
        let is_comment = is_blank(content(&line));
        // Blank lines and comments may go on for ever, so only so many are looked at.
        if is_comment && opening.len() > MOST_KEPT {
            continue;
        }
        delimiter = delimiter_of_headings(&line, lines, options)?;
        let has_found_game = is_surely_a_game(content(&line));
        lines_of_text += usize::from(!is_comment);
        opening.push((number, line));
        if has_found_game || delimiter.is_some() {
            break;
        }
    }

    let texts: Vec<(u64, &str)> = opening
        .iter()
        .filter(|line| is_text(line))
        .map(|(number, line)| (*number, content(line)))
        .collect();
    if let Some(delimiter) = delimiter.or_else(|| delimiter_of_unknown_headings(&texts)) {
        lines.put_back(opening);
        return Ok((Kind::Spreadsheet { delimiter }, Titles::new()));
    }
    let Some((start, kind)) = kind_of_all(&texts) else {
        return Err(match texts.first() {
            Some(&(number, text)) => ReadError::at(
                number,
                format!(
                    "{} is text, and no game follows it. A line is a game (Ana: X 7/ 9-), scores (Ana: 141 152) or a ball (Ana 10).",
                    quote(text)
                ),
            ),
            None => ReadError::Empty,
        });
    };
    let titles: Titles =
        texts[..start].iter().map(|&(number, text)| (number, text.to_owned())).collect();
    let last_title = titles.last().map_or(0, |&(number, _)| number);
    lines.put_back(opening.iter().filter(|(number, _)| *number > last_title).cloned().collect());
    Ok((kind, titles))
}

/// If the line is a table's headings, returns their delimiter. The delimiter that gives the most
/// cells is tried first.
fn delimiter_of_headings(
    line: &str,
    lines: &mut Lines,
    options: &Options,
) -> Result<Option<u8>, ReadError> {
    let mut splits: Vec<(u8, Record)> = DELIMITERS
        .into_iter()
        .chain([BAR])
        .filter(|delimiter| line.as_bytes().contains(delimiter))
        .map(|delimiter| (delimiter, split(line, delimiter).0))
        .collect();
    splits.retain(|(delimiter, cells)| {
        *delimiter != BAR || cells.filled(&ALL_COLUMNS).any(|(_, cell)| is_word(cell.text))
    });
    splits.sort_by_key(|(_, cells)| Reverse(cells.width()));
    if splits.is_empty() {
        splits.push((b'\t', split(line, b'\t').0));
    }
    if is_blank(line) {
        return Ok(None);
    }
    let below = lines.look_ahead(FIRST_ROWS)?;
    for (delimiter, headings) in splits {
        let rows: Vec<&String> =
            below.iter().filter(|row| !is_remark_or_rule(row, delimiter)).collect();
        let records: Vec<Record> = rows.iter().map(|row| split(row, delimiter).0).collect();
        let fits = |header: &Header| {
            rows.first().is_none_or(|next| {
                // Only a spreadsheet has a quoted cell that runs on to the next line.
                let (cells, is_whole) = split(next, delimiter);
                !is_whole || (header.fits(&cells) && !is_surely_a_game(next))
            })
        };
        let mut choices = options.columns();
        choices.retain(|choice| choice.lettered().is_none());
        let surroundings = Surroundings { choices: &choices, ..Surroundings::default() };
        let header = guess::from_row(&headings, 0..headings.width(), &records, &surroundings);
        if header.is_headings() {
            return Ok((header.is_certain() || fits(&header)).then_some(delimiter));
        }
    }
    Ok(None)
}

/// The delimiter of a table whose headings mean nothing to us.
fn delimiter_of_unknown_headings(texts: &[(u64, &str)]) -> Option<u8> {
    let is_figure = |cell: &str| figure(cell).is_some() || DateMeanings::of(cell).is_date();
    let heads = |first: &str, second: &str, delimiter| {
        let [headings, row] = [first, second].map(|line| split(line, delimiter).0);
        headings.filled(&ALL_COLUMNS).count() > 1
            && !headings.filled(&ALL_COLUMNS).any(|(_, cell)| is_figure(cell.text))
            && row.width() > 1
            && second.contains(char::is_numeric)
    };
    let is_known_line = |text: &str| {
        let has_name_and_colon = text.split_once(':').is_some_and(|(name, _)| {
            !name.contains([',', ';', '\t']) && !name.ends_with(char::is_numeric)
        });
        // A date or a score can look like mistyped rolls, so a line with a long number is not taken
        // for a mistyped game.
        let has_long_number =
            text.split(|mark: char| !mark.is_numeric()).any(|digits| digits.len() > 2);
        let is_faulty_game =
            || reads_as_rolls(text) || reads_as_rolls(game_list::split_name(text, true).1);
        has_name_and_colon || is_game(text) || (!has_long_number && is_faulty_game())
    };
    texts.windows(2).take_while(|pair| !is_surely_a_game(pair[0].1)).find_map(|pair| {
        let [(_, first), (_, second)] = [pair[0], pair[1]];
        let delimiter =
            DELIMITERS.into_iter().find(|&delimiter| heads(first, second, delimiter))?;
        (!is_known_line(first) && !is_known_line(second)).then_some(delimiter)
    })
}

/// How many of the lines are titles, and the kind of the rest.
fn kind_of_all(texts: &[(u64, &str)]) -> Option<(usize, Kind)> {
    let mut first_date = None;
    for (index, &(_, text)) in texts.iter().enumerate() {
        let is_last = index + 1 == texts.len();
        match Jotting::of(text) {
            Some(Jotting { date: Some(_), scores, .. }) if scores.is_empty() && !is_last => {
                first_date.get_or_insert(index);
            }
            Some(jotting)
                if !is_game(text)
                    && jotting.has_scores(first_date.is_some() || jotting.date.is_some()) =>
            {
                return Some((first_date.unwrap_or(index), Kind::Notebook));
            }
            Some(Jotting { scores, .. })
                if scores.is_empty() && text.ends_with(':') && !is_last && first_date.is_some() => {
            }
            _ => match (kind_of(text), first_date) {
                (None, _) => {}
                (Some(Kind::GameList { .. }), _)
                    if roll_log::has_commas(texts[index..].iter().map(|&(_, text)| text)) =>
                {
                    return Some((index, Kind::RollLog { has_commas: true }));
                }
                (Some(kind @ Kind::GameList { .. }), Some(start)) => return Some((start, kind)),
                (Some(kind), _) => return Some((index, kind)),
            },
        }
    }
    None
}

/// The kind of file that this line belongs to, or `None` if the line is a title.
fn kind_of(text: &str) -> Option<Kind> {
    let (name, rolls) = game_list::split_name(text, true);
    // A roll log's line has a name, a tab and one ball. One extra column after the ball is allowed.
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
        Some(Kind::RollLog { has_commas: false })
    } else if could_be_title(text) {
        None
    } else if named || text.contains('|') || starts_with_rolls() {
        Some(Kind::GameList { named })
    } else {
        Some(Kind::RollLog { has_commas: false })
    }
}

/// Whether the line could be a title, because nothing in it suggests a mistyped line of data.
fn could_be_title(text: &str) -> bool {
    let is_strikes =
        |word: &str| word.eq_ignore_ascii_case("x") || word.to_ascii_lowercase().starts_with("xx");
    !text.contains(|character: char| character.is_numeric() || matches!(character, ':' | '/' | '|'))
        && !text.split(|character: char| !character.is_alphanumeric()).any(is_strikes)
}

/// The most frames that the line can be read as having.
fn frames_in(text: &str) -> usize {
    let readings = [text, game_list::split_name(text, true).1]
        .into_iter()
        .filter(|rolls| !is_run_of_scores(rolls));
    let games = readings.flat_map(|rolls| notation::parse(rolls, Rules::Standard));
    games.map(|game| game.frames_begun()).max().unwrap_or(0)
}

fn is_game(text: &str) -> bool {
    frames_in(text) > 0
}

/// Whether the line is too like a game to be a spreadsheet's title. If so, the search for headings
/// can stop.
fn is_surely_a_game(text: &str) -> bool {
    let is_date = || {
        Jotting::of(text).is_some_and(|jotting| jotting.date.is_some() && jotting.scores.is_empty())
    };
    text.contains(char::is_alphanumeric) && frames_in(text) > 2 && !is_date()
}
