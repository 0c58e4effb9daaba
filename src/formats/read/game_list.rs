//! A game to a line, perhaps after a name.

use std::collections::VecDeque;

use bowling::{Rules, notation};

use super::line_text::{content, is_blank};
use super::lines::Lines;
use super::{ReadError, Row};
use crate::series::{Name, Play};

/// How many one-ball games in a row are enough to refuse the list without reading on.
const MOST_HELD: usize = 10_000;

pub(super) struct GameList {
    lines: Lines,
    rules: Rules,
    /// Whether lines without a colon start with a name.
    named: bool,
    /// Lines read while checking that the list is not one game written a ball to a line.
    held: VecDeque<Result<Row, ReadError>>,
    state: State,
}

#[derive(PartialEq, Eq)]
enum State {
    Unchecked,
    Streaming,
    Refused,
}

impl GameList {
    pub fn new(lines: Lines, rules: Rules, named: bool) -> Self {
        Self { lines, rules, named, held: VecDeque::new(), state: State::Unchecked }
    }

    fn read_row(&mut self) -> Option<Result<Row, ReadError>> {
        loop {
            let (line, text) = match self.lines.next().transpose()? {
                Ok((line, text)) => (line, content(text)),
                Err(error) => return Some(Err(error)),
            };
            if !is_blank(text) {
                return Some(row(line, text, self.rules, self.named));
            }
        }
    }

    fn check_opening(&mut self) {
        self.state = State::Streaming;
        while self.held.len() < MOST_HELD
            && let Some(row) = self.read_row()
        {
            let is_longer = row.as_ref().is_ok_and(|row| row.entry.balls().len() > 1);
            self.held.push_back(row);
            if is_longer {
                return;
            }
        }
        let mut one_ball_games = self.held.iter().flatten().map(|row| row.line);
        if let (Some(first), Some(_)) = (one_ball_games.next(), one_ball_games.next()) {
            let why = "Every game in this list is one ball long, which is ambiguous. Put each game on one line, \
                       or write a roll log with a name, a space and a ball on each (Ana 10).";
            self.held = [Err(ReadError::at(first, why))].into();
            self.state = State::Refused;
        }
    }
}

impl Iterator for GameList {
    type Item = Result<Row, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Unchecked {
            self.check_opening();
        }
        if self.held.is_empty() && self.state == State::Streaming {
            self.read_row()
        } else {
            self.held.pop_front()
        }
    }
}

fn row(line: u64, text: &str, rules: Rules, named: bool) -> Result<Row, ReadError> {
    let (name, rolls) = split_name(text, named);
    let name = name.map(|name| name.trim_matches('"').parse::<Name>());
    let name = name.transpose().map_err(|error| ReadError::at(line, error))?;
    if named && name.is_none() {
        return Err(ReadError::at(
            line,
            "The first game has a name, but this one does not. Start it with one (Ana: X 7/).",
        ));
    }
    match notation::parse(rolls, rules) {
        Ok(game) => Ok(Row::new(line, name, Play::Bowled(game), rules)),
        Err(error) => Err(ReadError::of_bowler(line, name, error)),
    }
}

/// A name is whatever comes before a colon or, if lines are `named`, a word in the first cell.
pub(super) fn split_name(text: &str, named: bool) -> (Option<&str>, &str) {
    // The separator stays with the rolls, so that an empty cell after it is a missing roll.
    let first_cell = || {
        let quoted = text.strip_prefix('"');
        let starts_with_letter = quoted.unwrap_or(text).starts_with(char::is_alphabetic);
        let after_quotes = quoted.and_then(|rest| rest.find('"')).map_or(0, |end| end + 1);
        let end = after_quotes + text[after_quotes..].find([',', ';', '\t'])?;
        starts_with_letter.then(|| text.split_at(end))
    };
    let before_colon =
        memchr::memrchr(b':', text.as_bytes()).map(|at| (&text[..at], &text[at + 1..]));
    match before_colon.or_else(|| named.then(first_cell)?) {
        Some((name, rolls)) => (Some(name.trim()), rolls),
        None => (None, text),
    }
}
