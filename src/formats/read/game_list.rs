//! Reads text that has a game or some scores on each line, perhaps after a name. A date applies to
//! the lines below it.

use std::collections::VecDeque;
use std::rc::Rc;

use bowling::{Game, Rules, notation};

use super::line_text::{content, is_blank};
use super::lines::Lines;
use super::notebook::{Jotting, is_run_of_scores};
use super::options::{Options, Remark, Remarks};
use super::written_score::WrittenScore;
use super::{ReadError, Row};
use crate::formats::read::question::{Answer, Question};
use crate::series::{Blind, Name, Play};

/// A date such as `3/4/26` reads as a game too, but never as one of more frames than this.
const FRAMES_IN_A_DATE: usize = 5;
/// How many one-ball games in a row are enough to refuse the list without reading on.
const MOST_HELD: usize = 10_000;
const LINES_OF_EVIDENCE: usize = 20;

pub(super) struct GameList {
    lines: Lines,
    rules: Rules,
    /// Whether lines without a colon start with a name.
    named: bool,
    /// Rows that are read and not yet asked for: the rest of a line of scores, or those held while
    /// checking that the list is not one game written a ball to a line.
    held: VecDeque<Result<Row, ReadError>>,
    state: State,
    date: Option<Rc<str>>,
    /// A date found in a comment. It applies only to lines of scores, because the comments in a
    /// list of games may be about anything.
    heading_date: Option<Rc<str>>,
    /// The bowler named by an earlier line such as `Ines:`.
    bowler: Option<Name>,
    has_met_scores: bool,
    /// Whether the notebook ends each line with its total, or `None` while that is unknown.
    writes_totals: Option<bool>,
    remarks: Remarks,
}

#[derive(PartialEq, Eq)]
enum State {
    Unchecked,
    Streaming,
    Refused,
}

impl GameList {
    pub fn new(lines: Lines, options: &Options, named: bool, remarks: Remarks) -> Self {
        Self {
            lines,
            rules: options.rules,
            named,
            held: VecDeque::new(),
            state: State::Unchecked,
            date: None,
            heading_date: None,
            bowler: None,
            has_met_scores: false,
            writes_totals: options.latest(|answer| match answer {
                Answer::LastIsTotal(is_total) => Some(*is_total),
                _ => None,
            }),
            remarks,
        }
    }

    /// Reads the next row. If its line gives several rows, the rest go into `held`.
    fn read_row(&mut self) -> Option<Result<Row, ReadError>> {
        loop {
            let (line, whole) = match self.lines.next().transpose()? {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let text = content(whole);
            if is_blank(text) {
                if let Some(Jotting { date: Some(date), .. }) =
                    whole.contains(char::is_numeric).then(|| Jotting::of(whole)).flatten()
                {
                    self.heading_date = Some(date.into());
                }
                continue;
            }
            let mut game = row(line, text, self.rules, self.named);
            let mut is_game = false;
            if let Ok(row) = &mut game {
                row.written_date.clone_from(&self.date);
                let is_long = row.entry.game().map_or(0, Game::frames_begun) > FRAMES_IN_A_DATE;
                // Among scores, a few zeros are games not bowled rather than gutter balls.
                is_game = is_long
                    || !self.has_met_scores
                    || row.entry.game().is_some_and(|game| game.score() > 0);
                if is_long || (is_game && row.entry.name().is_some()) {
                    return Some(game);
                }
            }
            let text = text.to_owned();
            match self.jotted(line, &text, is_game) {
                None => return Some(game),
                Some(mut rows) if !rows.is_empty() => {
                    self.held.extend(rows.drain(1..));
                    return rows.pop();
                }
                Some(_) => {}
            }
        }
    }

    /// Reads the line as a notebook's date or scores. Returns `None` if it is neither, and so may
    /// be a game.
    fn jotted(
        &mut self,
        line: u64,
        text: &str,
        is_game: bool,
    ) -> Option<Vec<Result<Row, ReadError>>> {
        let mut jotting = Jotting::of(text)?;
        let is_in_notebook = self.has_met_scores || self.date.is_some() || jotting.date.is_some();
        let has_scores = !is_game && jotting.has_scores(is_in_notebook);
        let is_prose = jotting.scores.is_empty()
            && !is_game
            && (self.has_met_scores || (is_in_notebook && text.ends_with(':')));
        if !has_scores && !is_prose && (jotting.date.is_none() || !jotting.scores.is_empty()) {
            return None;
        }
        if let Some(date) = jotting.date {
            self.date = Some(date.into());
            self.heading_date = None;
        }
        let name = match jotting.name.as_deref().map(str::parse::<Name>).transpose() {
            Err(error) if has_scores => return Some(vec![Err(ReadError::at(line, error))]),
            name => name.unwrap_or_default(),
        };
        if !has_scores {
            match jotting.date {
                None if text.ends_with(':') => self.bowler = name,
                None => self.remarks.add(Remark::Prose, line),
                Some(_) => {}
            }
            return Some(Vec::new());
        }
        if jotting.is_sum() {
            self.remarks.add(Remark::RowOfTotals, line);
            return Some(Vec::new());
        }
        self.has_met_scores = true;
        if let Some((sum, total)) = jotting.wrong_total() {
            let why = format!("The games add up to {sum}, but the line says {total}.");
            return Some(vec![Err(ReadError::of_bowler(line, name, why))]);
        } else if jotting.total.is_some() {
            self.writes_totals.get_or_insert(true);
        } else if jotting.ends_with_sum() {
            let Some(is_total) = self.writes_totals() else {
                let question = Question::new(line, "The last number is the sum of the others.")
                    .or("it is their total", Answer::LastIsTotal(true))
                    .or("it is another game", Answer::LastIsTotal(false));
                return Some(vec![Err(question.about(name).into())]);
            };
            if is_total {
                self.remarks.add(Remark::SeriesTotal, line);
                jotting.scores.pop();
            }
        }
        let name = name.or_else(|| self.bowler.clone());
        Some(
            jotting
                .scores
                .iter()
                .filter_map(|score| self.score_row(line, name.clone(), score))
                .collect(),
        )
    }

    /// Whether the notebook ends its lines with totals. One line that ends with its sum may be
    /// chance, so this looks ahead for a second.
    fn writes_totals(&mut self) -> Option<bool> {
        let has_total = |line: &String| {
            Jotting::of(content(line))
                .is_some_and(|jotting| jotting.total.is_some() || jotting.ends_with_sum())
        };
        if self.writes_totals.is_none()
            && self.lines.look_ahead(LINES_OF_EVIDENCE).ok()?.iter().any(has_total)
        {
            self.writes_totals = Some(true);
        }
        self.writes_totals
    }

    fn score_row(
        &self,
        line: u64,
        name: Option<Name>,
        score: &str,
    ) -> Option<Result<Row, ReadError>> {
        let play = match WrittenScore::read(score) {
            Ok(WrittenScore::Bowled(score)) => Play::ScoreOnly(score),
            Ok(WrittenScore::Blind(Some(score))) => Play::Blind(Blind::Stated(score)),
            Ok(_) => {
                self.remarks.add(Remark::Zero, line);
                return None;
            }
            Err(why) => return Some(Err(ReadError::of_bowler(line, name, why))),
        };
        let written_date = self.heading_date.clone().or_else(|| self.date.clone());
        Some(Ok(Row { written_date, ..Row::new(line, name, play, self.rules) }))
    }

    fn check_opening(&mut self) {
        self.state = State::Streaming;
        while self.held.len() < MOST_HELD {
            let index = self.held.len();
            let Some(row) = self.read_row() else { break };
            let is_one_ball = row.as_ref().map_or(true, |row| row.entry.balls().len() == 1);
            self.held.insert(index, row);
            if !is_one_ball {
                return;
            }
        }
        let mut one_ball_games = self.held.iter().flatten().map(|row| row.location.clone());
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
        Ok(game) if !game.is_complete() && is_run_of_scores(rolls) => Err(ReadError::of_bowler(
            line,
            name,
            "These could be scores or balls. Put spaces between them.",
        )),
        Ok(game) => Ok(Row::new(line, name, Play::Bowled(game), rules)),
        Err(error) => Err(ReadError::of_bowler(line, name, error)),
    }
}

/// Splits a line into a name and the rest. The name is whatever comes before a colon or, if lines
/// are `named`, a word in the first cell.
pub(super) fn split_name(text: &str, named: bool) -> (Option<&str>, &str) {
    // The separator stays with the rolls, so that an empty cell after it is a missing roll.
    let first_cell = || {
        let quoted = text.strip_prefix('"');
        let starts_with_letter = quoted.unwrap_or(text).starts_with(char::is_alphabetic);
        let after_quotes = quoted.and_then(|rest| rest.find('"')).map_or(0, |end| end + 1);
        let end = after_quotes + text[after_quotes..].find([',', ';', '\t'])?;
        starts_with_letter.then(|| text.split_at(end))
    };
    match text.rsplit_once(':').or_else(|| named.then(first_cell)?) {
        Some((name, rolls)) => (Some(name.trim()), rolls),
        None => (None, text),
    }
}
