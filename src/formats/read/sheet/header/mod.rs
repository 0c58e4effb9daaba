//! A table's headings, which say what each column holds and so what a row stands for.
//!
//! Start with [`Header`] in this file. `guess.rs` works one out from a row of headings.

pub mod guess;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use bowling::Game;

use crate::formats::read::date_text::DateMeanings;
use crate::formats::read::grid::Record;
use crate::formats::read::meaning::{ColumnChoice, Heading, Meaning, NAMED};
use crate::formats::read::question::{Answer, column_name, quote};
use crate::formats::read::written_score::{WrittenScore, is_word};
pub use guess::Surroundings;

const MOST_LISTED: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    ByBall,
    ByFrame,
    FrameToARow,
    ScoreToARow,
    GamesAcross,
    /// Each bowler has a column.
    BowlersAcross,
    /// Each day has a column.
    DatesAcross,
    Unknown,
}

/// Why a row of headings gives no games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Unusable {
    Totals,
    DrawnCard,
    Faulty(String),
}

impl From<String> for Unusable {
    fn from(why: String) -> Self {
        Self::Faulty(why)
    }
}

#[derive(Clone)]
pub struct Header {
    /// The table's columns in its sheet.
    pub span: Range<usize>,
    pub(super) layout: Layout,
    pub(super) fault: Option<Unusable>,
    /// The headings are missing or mean nothing to us, so any meanings come from the cells.
    pub(super) is_guessed: bool,
    /// A heading for each column of the sheet, from the first column to the table's last.
    headings: Vec<Heading>,
    columns: BTreeMap<Meaning, usize>,
    /// The columns that an answer has settled.
    chosen: BTreeSet<usize>,
    /// The score's heading says only "total" or "pins".
    pub(super) is_score_vague: bool,
    expects_names: bool,
}

impl Header {
    pub fn is_headings(&self) -> bool {
        self.layout != Layout::Unknown || self.fault.is_some()
    }

    /// Whether the row can only be headings. "Scores" or "Name, Pins" may be a title over something
    /// else.
    pub fn is_certain(&self) -> bool {
        !self.chosen.is_empty() || self.layout != Layout::ScoreToARow
    }

    /// Whether the record could be the first row under these headings.
    pub fn fits(&self, record: &Record) -> bool {
        let cell = self.text(record, Meaning::Score);
        let is_ball = bowling::notation::parse_ball(&Game::new(), cell).is_ok();
        match self.texts().count() {
            // "Scores" heads a column only if a score is below it.
            1 => WrittenScore::read(cell).is_ok() || cell.parse::<f64>().is_ok(),
            // "Name,Pins" with "Ana,7" under it is a roll log, and not a table of scores.
            2 if self.is_score_vague && is_ball => false,
            _ => record.width() > 1 || DateMeanings::of(record.text(0)).is_date(),
        }
    }

    /// Notes that tell the person how the table was understood.
    pub(super) fn notes(&self, has_name: bool) -> Vec<String> {
        let name = |column| match self.heading(column) {
            "" => format!("column {}", column_name(column)),
            heading => quote(heading),
        };
        let games = self.game_columns().map(name).collect::<Vec<_>>().join(", ");
        let layout = match self.layout {
            Layout::ByBall => "a game to a row, ball by ball".to_owned(),
            Layout::ByFrame => "a game to a row, frame by frame".to_owned(),
            Layout::FrameToARow => "a frame to a row".to_owned(),
            Layout::ScoreToARow | Layout::Unknown => "a score to a row".to_owned(),
            Layout::BowlersAcross => format!("a column for each bowler ({games})"),
            Layout::DatesAcross => format!("a column for each day ({games})"),
            Layout::GamesAcross => format!("games across a row ({games})"),
        };
        let kept = NAMED
            .iter()
            .map(|&(meaning, _)| meaning)
            .take_while(|&meaning| meaning != Meaning::Present);
        let used = kept.chain([Meaning::Mean]).filter_map(|meaning| {
            Some(format!("{} in {}", meaning.name(), name(self.column(meaning)?)))
        });
        let mut notes = vec![format!(
            "read as {}",
            [layout].into_iter().chain(used).collect::<Vec<_>>().join("; ")
        )];
        if !self.has_names() && !has_name {
            notes.push("found no column of names. Give one with --column bowler=HEADING, or name the bowler with --name NAME".to_owned());
        }
        notes
    }

    /// What to say of headings that are not understood.
    pub(super) fn advice(&self) -> String {
        format!(
            "No column of scores is known by its heading. Name it with --column score=HEADING, and others \
             with --column bowler=HEADING or date=HEADING. The headings are {}.",
            self.listed()
        )
    }

    pub(super) fn listed(&self) -> String {
        let mut listed: Vec<String> = self.texts().take(MOST_LISTED).map(quote).collect();
        let more = self.texts().count() - listed.len();
        listed.extend((more > 0).then(|| format!("and {more} more")));
        listed.join(", ")
    }

    /// The answer that gives a column of this table this meaning.
    pub fn choice(&self, meaning: Meaning, column: usize) -> Answer {
        let heading = self.heading(column);
        let namesakes = self.headings.iter().filter(|other| other.is(heading)).count();
        let column = match heading {
            _ if namesakes == 1 && !["", "none"].contains(&heading) => heading.to_owned(),
            _ => format!("{0}:{0}", column_name(column)),
        };
        Answer::Column(ColumnChoice { meaning, column: Some(column) })
    }

    pub fn meaning_of(&self, column: usize) -> Option<Meaning> {
        self.columns.iter().find(|&(_, &other)| other == column).map(|(&meaning, _)| meaning)
    }

    pub(super) fn column(&self, meaning: Meaning) -> Option<usize> {
        self.columns.get(&meaning).copied()
    }

    pub(super) fn has(&self, meaning: Meaning) -> bool {
        self.columns.contains_key(&meaning)
    }

    pub(super) fn text<'a>(&self, record: &'a Record, meaning: Meaning) -> &'a str {
        self.column(meaning).map_or("", |column| record.text(column))
    }

    pub fn heading(&self, column: usize) -> &str {
        self.headings.get(column).map_or("", |heading| &heading.text)
    }

    pub(super) fn column_headed(&self, text: &str) -> Option<usize> {
        self.span
            .clone()
            .find(|&column| self.headings.get(column).is_some_and(|heading| heading.is(text)))
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.span.clone().map(|column| self.heading(column)).filter(|text| !text.is_empty())
    }

    pub(super) fn has_names(&self) -> bool {
        self.has(Meaning::Bowler) || self.layout == Layout::BowlersAcross
    }

    /// Whether the table has whole scores, rather than balls or frames.
    pub(super) fn is_of_scores(&self) -> bool {
        !matches!(self.layout, Layout::ByBall | Layout::ByFrame | Layout::FrameToARow)
    }

    /// Whether a row has a score, but nothing to say which game it was. A list of prizes is like
    /// that.
    pub(super) fn is_bare(&self) -> bool {
        self.layout == Layout::ScoreToARow
            && ![Meaning::Date, Meaning::Day, Meaning::GameNumber]
                .into_iter()
                .any(|meaning| self.has(meaning))
    }

    /// The meanings of the columns that hold the games themselves: their scores, frames or balls.
    pub(super) fn game_meanings(&self) -> impl Iterator<Item = Meaning> + Clone {
        self.columns.keys().copied().filter(|meaning| match self.layout {
            Layout::ByBall => matches!(meaning, Meaning::Ball { .. } | Meaning::Score),
            Layout::ByFrame => matches!(meaning, Meaning::Frame(_) | Meaning::Score),
            Layout::FrameToARow => matches!(meaning, Meaning::BallOfFrame(_) | Meaning::Pins),
            Layout::ScoreToARow => *meaning == Meaning::Score,
            Layout::GamesAcross => matches!(meaning, Meaning::Game(_)),
            Layout::BowlersAcross | Layout::DatesAcross => matches!(meaning, Meaning::Headed(_)),
            Layout::Unknown => false,
        })
    }

    pub(super) fn game_columns(&self) -> impl Iterator<Item = usize> + Clone {
        self.game_meanings().map(|meaning| self.columns[&meaning])
    }

    /// Whether the row's cells in the game columns are mostly scores, valid or not, rather than
    /// words or headings.
    pub(super) fn has_scores_in(&self, record: &Record) -> bool {
        let cells = self.game_columns().map(|column| record.text(column));
        let words = cells.clone().filter(|cell| is_word(cell)).count();
        let counts_up = cells.clone().take(3).eq(["1", "2", "3"]);
        cells.filter(|cell| !cell.is_empty()).count() > 2 * words
            && !counts_up
            && !self.is_repeated_in(record)
    }

    pub(super) fn is_repeated_in(&self, record: &Record) -> bool {
        self.texts().next().is_some()
            && self.span.clone().all(|column| record.text(column) == self.heading(column))
    }

    /// The columns that a table beside this one may use, if it has none of its own.
    pub(super) fn columns_to_share(&self) -> Vec<(Meaning, usize)> {
        let shared = [Meaning::Bowler, Meaning::Date].into_iter();
        shared.filter_map(|meaning| Some((meaning, self.column(meaning)?))).collect()
    }

    pub(super) fn is_chosen(&self, column: usize) -> bool {
        self.chosen.contains(&column)
    }

    /// Gives the column this meaning, in place of any other.
    pub(super) fn set(&mut self, meaning: Meaning, column: usize) {
        self.columns.retain(|_, other| *other != column);
        self.columns.insert(meaning, column);
    }

    /// Treats the column as one more column of game scores.
    pub(super) fn add_game(&mut self, column: usize) {
        match self.layout {
            Layout::BowlersAcross | Layout::DatesAcross => {
                self.set(Meaning::Headed(column), column);
            }
            Layout::Unknown => {
                self.layout = Layout::ScoreToARow;
                self.set(Meaning::Score, column);
            }
            Layout::ScoreToARow | Layout::GamesAcross => {
                self.layout = Layout::GamesAcross;
                let first = self.columns.remove(&Meaning::Score);
                self.columns.extend(first.map(|first| (Meaning::Game(1), first)));
                let free = (1..).map(Meaning::Game).find(|&game| !self.has(game));
                self.set(free.unwrap_or(Meaning::Game(1)), column);
            }
            Layout::ByBall | Layout::ByFrame | Layout::FrameToARow => {}
        }
    }

    /// The columns that have no meaning yet, and that no answer has settled.
    pub(super) fn unused(&self) -> impl Iterator<Item = (usize, &Heading)> {
        let columns = self
            .span
            .clone()
            .filter(|&column| !self.is_chosen(column) && self.meaning_of(column).is_none());
        columns.filter_map(|column| Some((column, self.headings.get(column)?)))
    }
}
