//! A spreadsheet's header row: which column holds what, and so what a row is.

use std::collections::BTreeMap;

use bowling::Game;

use super::column::{Column, ColumnChoice, Heading, NAMED};
use super::record::{DELIMITERS, Record};
use crate::card::boxes;
use crate::formats::csv_cell::ball_column;
use crate::formats::read::date_text::Readings;
use crate::formats::read::error::quote;
use crate::formats::read::written_score::WrittenScore;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    ByBall,
    ByFrame,
    FrameToARow,
    ScoreToARow,
    GamesAcross,
}

pub struct Header {
    pub(super) delimiter: u8,
    pub(super) shape: Shape,
    headings: Vec<Heading>,
    places: BTreeMap<Column, usize>,
    /// The score's heading says only "total" or "pins".
    is_score_vague: bool,
    is_chosen: bool,
}

impl Header {
    /// `Ok(None)` if the line is no header, and an error if it is one that cannot be used.
    pub fn read(line: &str, choices: &[ColumnChoice]) -> Result<Option<Self>, String> {
        let mut delimiters: Vec<u8> = DELIMITERS
            .into_iter()
            .filter(|delimiter| line.as_bytes().contains(delimiter))
            .collect();
        delimiters.sort_by_key(|&delimiter| {
            std::cmp::Reverse(Record::of(line, delimiter).cells().count())
        });
        if delimiters.is_empty() {
            delimiters.push(b'\t');
        }
        delimiters
            .into_iter()
            .find_map(|delimiter| Self::with_delimiter(line, delimiter, choices).transpose())
            .transpose()
    }

    /// Whether it can only be a header. "Scores" or "Name, Pins" may be a title over something else.
    pub fn is_certain(&self) -> bool {
        self.is_chosen || self.shape != Shape::ScoreToARow
    }

    /// Whether this could be its first row.
    pub fn fits(&self, line: &str) -> bool {
        let mut record = Record::new(self.delimiter);
        // Only a spreadsheet has a quoted cell that runs on to the next line.
        if !record.push_line(line) {
            return true;
        }
        let cell = self.place(Column::Score).map_or("", |place| record.cell(place));
        let is_ball = bowling::notation::parse_ball(&Game::new(), cell).is_ok();
        match self.headings.iter().filter(|heading| !heading.text.is_empty()).count() {
            1 => WrittenScore::read(cell).is_ok() || cell.parse::<f64>().is_ok(),
            2 if self.is_score_vague && is_ball => false,
            _ => {
                record.cells().count() > 1
                    || record.cells().all(|cell| Readings::of(cell).is_date())
            }
        }
    }

    /// Whether its rows may be a season's totals rather than games.
    pub fn may_be_of_totals(&self) -> bool {
        self.shape == Shape::ScoreToARow && self.is_score_vague
    }

    /// How it was understood.
    pub fn notes(&self, has_name: bool) -> Vec<String> {
        let heading = |column| self.place(column).map(|place| quote(&self.headings[place].text));
        let shape = match self.shape {
            Shape::ByBall => "a game to a row, ball by ball".to_owned(),
            Shape::ByFrame => "a game to a row, frame by frame".to_owned(),
            Shape::FrameToARow => "a frame to a row".to_owned(),
            Shape::ScoreToARow => "a score to a row".to_owned(),
            Shape::GamesAcross => {
                let games: Vec<String> =
                    self.games().filter_map(|game| heading(Column::Game(game))).collect();
                format!("games across a row ({})", games.join(", "))
            }
        };
        let used = NAMED.iter().take_while(|(column, _)| *column != Column::Present);
        let used = used.filter_map(|(column, meanings)| {
            Some(format!("{} in {}", meanings.last()?, heading(*column)?))
        });
        let mut notes = vec![format!(
            "read as {}",
            [shape].into_iter().chain(used).collect::<Vec<_>>().join("; ")
        )];
        if self.place(Column::Bowler).is_none() && !has_name {
            notes.push("found no column of names. Give one with --column bowler=HEADING, or name the bowler with --name NAME".to_owned());
        }
        notes
    }

    pub(super) fn place(&self, column: Column) -> Option<usize> {
        self.places.get(&column).copied()
    }

    /// The numbers of the games across a row, in order.
    pub(super) fn games(&self) -> impl Iterator<Item = usize> {
        self.places.keys().filter_map(|column| {
            if let Column::Game(number) = column { Some(*number) } else { None }
        })
    }

    pub(super) fn is_repeated_in(&self, record: &Record) -> bool {
        self.places.values().all(|&place| {
            let cell = record.cell(place);
            cell.len() == self.headings[place].text.len() && self.headings[place].is(cell)
        })
    }

    fn with_delimiter(
        line: &str,
        delimiter: u8,
        choices: &[ColumnChoice],
    ) -> Result<Option<Self>, String> {
        let headings: Vec<Heading> =
            Record::of(line, delimiter).cells().map(Heading::new).collect();
        let mut header = Self {
            delimiter,
            shape: Shape::ScoreToARow,
            headings,
            places: BTreeMap::new(),
            is_score_vague: false,
            is_chosen: choices.iter().any(|choice| choice.heading.is_some()),
        };
        if !header.take_choices(choices) {
            return Ok(None);
        }
        let is_free = |column| choices.iter().all(|choice| choice.column != column);
        for (column, meanings) in NAMED.into_iter().filter(|&(column, _)| is_free(column)) {
            header.find(column, meanings);
        }
        let is_score_named = header.has(Column::Score);
        if is_free(Column::Score) {
            header.find(Column::Score, &["total"]);
        }
        header.is_score_vague = !is_score_named;

        let numbered: Vec<(Column, usize)> = header
            .headings
            .iter()
            .zip(0..)
            .filter_map(|(heading, place)| Some((heading.numbered()?, place)))
            .collect();
        if header.take_balls_or_frames(&numbered)? {
            return Ok(Some(header));
        }
        for (column, meaning) in [(Column::Bowler, "bowler"), (Column::Date, "date")] {
            if is_free(column) {
                header.guess(column, meaning);
            }
        }
        Ok(header.take_scores(&numbered, is_free(Column::Score))?.then_some(header))
    }

    fn has(&self, column: Column) -> bool {
        self.places.contains_key(&column)
    }

    fn unused(&self) -> impl Iterator<Item = (usize, &Heading)> {
        self.headings
            .iter()
            .enumerate()
            .filter(|(place, _)| !self.places.values().any(|used| used == place))
    }

    /// Says whether every heading asked for is here. Several for the score are a game each.
    fn take_choices(&mut self, choices: &[ColumnChoice]) -> bool {
        let scores = choices.iter().filter(|choice| choice.column == Column::Score).count();
        let mut games = 1..;
        for ColumnChoice { column, heading } in choices {
            let Some(wanted) = heading else { continue };
            let Some(place) = self.headings.iter().position(|heading| heading.is(wanted)) else {
                return false;
            };
            let is_one_of_several = *column == Column::Score && scores > 1;
            self.places.insert(
                if is_one_of_several { Column::Game(games.next().unwrap_or(1)) } else { *column },
                place,
            );
        }
        true
    }

    fn find(&mut self, column: Column, meanings: &[&str]) {
        let best = meanings.iter().find_map(|meaning| {
            self.unused().filter_map(|(place, heading)| Some((heading.rank(meaning)?, place))).min()
        });
        if let Some((_, place)) = best {
            self.places.entry(column).or_insert(place);
        }
    }

    /// Takes the one heading that has the word in it, if only one has.
    fn guess(&mut self, column: Column, meaning: &str) {
        let places: Vec<usize> = self
            .unused()
            .filter(|(_, heading)| heading.mentions(meaning))
            .map(|(place, _)| place)
            .collect();
        if let [place] = places[..] {
            self.places.entry(column).or_insert(place);
        }
    }

    /// Says whether there is a column for each ball or each frame.
    fn take_balls_or_frames(&mut self, numbered: &[(Column, usize)]) -> Result<bool, String> {
        let balls = numbered.iter().filter(|(column, _)| matches!(column, Column::Ball { .. }));
        let frames = numbered.iter().filter(|(column, _)| matches!(column, Column::Frame(_)));
        let columns: Vec<Column> = frames.clone().map(|&(column, _)| column).collect();
        let counts_to_ten = columns
            .windows(Game::FRAMES)
            .any(|run| run.iter().copied().eq((1..=Game::FRAMES).map(Column::Frame)));
        let nearly_does =
            !self.places.is_empty() && columns.len() >= Game::FRAMES - 2 && columns.is_sorted();
        let (shape, found, needed): (_, Vec<_>, Vec<_>) = if balls.clone().count() > 1 {
            let needed = boxes::all()
                .filter(|&(_, ball)| ball < 3)
                .map(|(frame, ball)| Column::Ball { frame, ball });
            (Shape::ByBall, balls.collect(), needed.collect())
        } else if counts_to_ten || nearly_does {
            (Shape::ByFrame, frames.collect(), (1..=Game::FRAMES).map(Column::Frame).collect())
        } else {
            return Ok(false);
        };
        for &(column, place) in found {
            if let Column::Ball { frame, .. } | Column::Frame(frame) = column
                && frame > Game::FRAMES
            {
                return Err(format!(
                    "The header has a column for frame {frame}, but a game has ten. \
                     Name a column for each ball like f1_t1, f1_t2, f2_t1."
                ));
            }
            if self.places.insert(column, place).is_some() {
                return Err(format!(
                    "The header has two columns called {}.",
                    self.headings[place].text
                ));
            }
        }
        self.shape = shape;
        match needed.into_iter().find(|&column| !self.has(column)) {
            Some(Column::Ball { frame, ball }) => Err(format!(
                "The header has no column {}, for frame {frame}, ball {ball}.",
                ball_column(frame, ball)
            )),
            Some(Column::Frame(frame)) => {
                Err(format!("The header has no column for frame {frame}."))
            }
            _ => Ok(true),
        }
    }

    /// Says whether the rows are frames, or one score or several.
    fn take_scores(
        &mut self,
        numbered: &[(Column, usize)],
        may_guess: bool,
    ) -> Result<bool, String> {
        let is_labelled = self.has(Column::Bowler) || self.has(Column::Date);
        let is_figure = |heading: &Heading| {
            heading.is_bare_number() && !matches!(heading.numbered(), Some(Column::Frame(..10)))
        };
        if self.headings.iter().any(is_figure) && !self.is_chosen {
            return Ok(false);
        }
        for &(column, place) in numbered {
            let column = match column {
                // Under a name or a date, a few bare numbers are games.
                Column::Frame(game)
                    if is_labelled
                        && self.headings[place].is_bare_number()
                        && (game == 1 || self.has(Column::Game(game - 1))) =>
                {
                    Column::Game(game)
                }
                other => other,
            };
            let is_better = self.place(column).is_none_or(|first| {
                self.headings[place].is_scratch() && !self.headings[first].is_scratch()
            });
            if is_better && (may_guess || !matches!(column, Column::Game(_))) {
                self.places.insert(column, place);
            }
        }
        if self.has(Column::FrameNumber) {
            self.shape = Shape::FrameToARow;
            self.places.remove(&Column::Score);
            if !self.has(Column::BallOfFrame(1)) && !self.has(Column::Pins) && self.places.len() > 2
            {
                return Err("The rows are frames, but no column has their balls. Head those Ball 1 and Ball 2, \
                            or give --column pins=HEADING. If the rows are games, give --column frame=none."
                    .to_owned());
            }
            return Ok(self.has(Column::BallOfFrame(1)) || self.has(Column::Pins));
        }
        // One cell such as "Game 1" is a title.
        if self.games().count() > 1 || (self.games().count() == 1 && is_labelled) {
            self.shape = Shape::GamesAcross;
            self.places.retain(|column, _| !matches!(column, Column::Score | Column::GameNumber));
            return Ok(true);
        }
        if may_guess && self.is_score_vague && self.headings.len() > 1 {
            let total = self.places.remove(&Column::Score);
            self.guess(Column::Score, "score");
            self.is_score_vague = !self.has(Column::Score);
            if let Some(place) = self.place(Column::Pins).filter(|_| total.is_none()).or(total) {
                self.places.entry(Column::Score).or_insert(place);
            }
        }
        Ok(self.has(Column::Score)
            && !(self.is_score_vague && self.has(Column::GameCount) && !self.has(Column::Date)))
    }
}
