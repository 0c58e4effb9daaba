//! A spreadsheet's header row: which column holds what, and so what a row is.

mod meanings;

use std::collections::BTreeMap;

use bowling::Game;

use crate::formats::read::date_text::Readings;
use crate::formats::read::error::quote;
use crate::formats::read::meaning::{Heading, Meaning, NAMED};
use crate::formats::read::record::Record;
use crate::formats::read::written_score::{WrittenScore, is_word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    ByBall,
    ByFrame,
    FrameToARow,
    ScoreToARow,
    GamesAcross,
    /// Each bowler has a column.
    BowlersAcross,
}

/// Why a row of headings gives no games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unusable {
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
    pub(super) layout: Layout,
    headings: Vec<Heading>,
    places: BTreeMap<Meaning, usize>,
    /// The score's heading says only "total" or "pins".
    is_score_vague: bool,
    is_chosen: bool,
}

impl Header {
    /// Whether it can only be a header. "Scores" or "Name, Pins" may be a title over something else.
    pub fn is_certain(&self) -> bool {
        self.is_chosen || self.layout != Layout::ScoreToARow
    }

    /// Whether this could be its first row.
    pub fn fits(&self, record: &Record) -> bool {
        let cell = self.place(Meaning::Score).map_or("", |place| record.cell(place));
        let is_ball = bowling::notation::parse_ball(&Game::new(), cell).is_ok();
        match self.headings.iter().filter(|heading| !heading.text.is_empty()).count() {
            // "Scores" heads a column only if a score is below it.
            1 => WrittenScore::read(cell).is_ok() || cell.parse::<f64>().is_ok(),
            // "Name,Pins" over "Ana,7" is a roll log.
            2 if self.is_score_vague && is_ball => false,
            _ => record.cells.len() > 1 || record.texts().all(|cell| Readings::of(cell).is_date()),
        }
    }

    /// Whether its rows may be a season's totals rather than games.
    pub fn may_be_of_totals(&self) -> bool {
        self.layout == Layout::ScoreToARow && self.is_score_vague
    }

    /// How it was understood.
    pub fn notes(&self, has_name: bool) -> Vec<String> {
        let heading = |column| self.place(column).map(|place| quote(&self.headings[place].text));
        let layout = match self.layout {
            Layout::ByBall => "a game to a row, ball by ball".to_owned(),
            Layout::ByFrame => "a game to a row, frame by frame".to_owned(),
            Layout::FrameToARow => "a frame to a row".to_owned(),
            Layout::ScoreToARow => "a score to a row".to_owned(),
            Layout::BowlersAcross => {
                let names: Vec<String> =
                    self.score_columns().into_iter().filter_map(heading).collect();
                format!("a column for each bowler ({})", names.join(", "))
            }
            Layout::GamesAcross => {
                let games: Vec<String> =
                    self.games().filter_map(|game| heading(Meaning::Game(game))).collect();
                format!("games across a row ({})", games.join(", "))
            }
        };
        let used = NAMED.iter().take_while(|(column, _)| *column != Meaning::Present);
        let used = used.filter_map(|(column, meanings)| {
            Some(format!("{} in {}", meanings.last()?, heading(*column)?))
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

    pub(super) fn place(&self, column: Meaning) -> Option<usize> {
        self.places.get(&column).copied()
    }

    pub(super) fn heading(&self, place: usize) -> &str {
        &self.headings[place].text
    }

    pub(super) fn has_names(&self) -> bool {
        self.has(Meaning::Bowler) || self.layout == Layout::BowlersAcross
    }

    /// Whether it has whole scores, rather than balls or frames.
    pub(super) fn is_of_scores(&self) -> bool {
        matches!(self.layout, Layout::ScoreToARow | Layout::GamesAcross | Layout::BowlersAcross)
    }

    /// Whether a row has a score, but nothing to say which game it was. A list of prizes is like that.
    pub(super) fn is_bare(&self) -> bool {
        self.layout == Layout::ScoreToARow
            && ![Meaning::Date, Meaning::Day, Meaning::GameNumber]
                .into_iter()
                .any(|column| self.has(column))
    }

    /// The columns that hold the games themselves: their scores, frames or balls.
    pub(super) fn score_columns(&self) -> Vec<Meaning> {
        let holds_games = |column: &Meaning| match self.layout {
            Layout::ByBall => matches!(column, Meaning::Ball { .. } | Meaning::Score),
            Layout::ByFrame => matches!(column, Meaning::Frame(_) | Meaning::Score),
            Layout::FrameToARow => matches!(column, Meaning::BallOfFrame(_) | Meaning::Pins),
            Layout::ScoreToARow => *column == Meaning::Score,
            Layout::GamesAcross => matches!(column, Meaning::Game(_)),
            Layout::BowlersAcross => matches!(column, Meaning::ScoreOfNamed(_)),
        };
        self.places.keys().copied().filter(holds_games).collect()
    }

    /// The places of headings such as `Game 1` that come a second time, and so are not read.
    pub(super) fn repeated_games(&self) -> Vec<usize> {
        let is_repeat = |heading: &Heading| matches!(heading.numbered(), Some(game @ Meaning::Game(_)) if self.place(game).is_some_and(|first| self.headings[first].is(&heading.text)));
        self.unused().filter(|(_, heading)| is_repeat(heading)).map(|(place, _)| place).collect()
    }

    /// Where the heading over the names is a team's, or is missing, they are just before the scores.
    pub(super) fn look_for_names(&mut self, first_row: &Record) {
        let first_score =
            self.score_columns().into_iter().filter_map(|column| self.place(column)).min();
        let has_name = |&(place, heading): &(usize, &Heading)| {
            Some(place) < first_score
                && is_word(first_row.cell(place))
                && (heading.text.is_empty() || heading.may_be_name())
        };
        let found = self.unused().filter(has_name).last();
        if let Some((place, _)) = found
            && !self.has_names()
        {
            self.places.insert(Meaning::Bowler, place);
        }
    }

    /// Whether nothing heads the column that [`Self::look_for_names`] would take.
    pub(super) fn has_blank_heading_over_names(&self, first_row: &Record) -> bool {
        let mut with_names = self.clone();
        with_names.look_for_names(first_row);
        with_names.place(Meaning::Bowler).is_some_and(|place| self.headings[place].text.is_empty())
    }

    /// The numbers of the games across a row, in order.
    pub(super) fn games(&self) -> impl Iterator<Item = usize> {
        self.places.keys().filter_map(|column| {
            if let Meaning::Game(number) = column { Some(*number) } else { None }
        })
    }

    pub(super) fn is_repeated_in(&self, record: &Record) -> bool {
        self.places.values().all(|&place| {
            let cell = record.cell(place);
            cell.len() == self.headings[place].text.len() && self.headings[place].is(cell)
        })
    }

    fn has(&self, column: Meaning) -> bool {
        self.places.contains_key(&column)
    }

    fn unused(&self) -> impl Iterator<Item = (usize, &Heading)> {
        self.headings
            .iter()
            .enumerate()
            .filter(|(place, _)| !self.places.values().any(|used| used == place))
    }
}
