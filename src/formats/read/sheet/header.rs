//! A spreadsheet's header row: which column holds what, and so what a row is.

use std::collections::BTreeMap;

use bowling::Game;

use crate::card::boxes;
use crate::formats::csv_cell::ball_column;
use crate::formats::read::column::{Column, ColumnChoice, Heading, NAMED};
use crate::formats::read::date_text::Readings;
use crate::formats::read::error::quote;
use crate::formats::read::options::Options;
use crate::formats::read::record::{Record, figure};
use crate::formats::read::written_score::{WrittenScore, is_likely_score, is_word};

const MOST_IN_A_FRAME: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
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
    pub(super) shape: Shape,
    headings: Vec<Heading>,
    places: BTreeMap<Column, usize>,
    /// The score's heading says only "total" or "pins".
    is_score_vague: bool,
    is_chosen: bool,
}

impl Header {
    /// Whether it can only be a header. "Scores" or "Name, Pins" may be a title over something else.
    pub fn is_certain(&self) -> bool {
        self.is_chosen || self.shape != Shape::ScoreToARow
    }

    /// Whether this could be its first row.
    pub fn fits(&self, record: &Record) -> bool {
        let cell = self.place(Column::Score).map_or("", |place| record.cell(place));
        let is_ball = bowling::notation::parse_ball(&Game::new(), cell).is_ok();
        match self.headings.iter().filter(|heading| !heading.text.is_empty()).count() {
            1 => WrittenScore::read(cell).is_ok() || cell.parse::<f64>().is_ok(),
            2 if self.is_score_vague && is_ball => false,
            _ => record.cells.len() > 1 || record.texts().all(|cell| Readings::of(cell).is_date()),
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
            Shape::BowlersAcross => {
                let names: Vec<String> =
                    self.score_columns().into_iter().filter_map(heading).collect();
                format!("a column for each bowler ({})", names.join(", "))
            }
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
        if !self.has_names() && !has_name {
            notes.push("found no column of names. Give one with --column bowler=HEADING, or name the bowler with --name NAME".to_owned());
        }
        notes
    }

    pub(super) fn place(&self, column: Column) -> Option<usize> {
        self.places.get(&column).copied()
    }

    pub(super) fn heading(&self, place: usize) -> &str {
        &self.headings[place].text
    }

    pub(super) fn has_names(&self) -> bool {
        self.has(Column::Bowler) || self.shape == Shape::BowlersAcross
    }

    /// Whether it has whole scores, rather than balls or frames.
    pub(super) fn is_of_scores(&self) -> bool {
        matches!(self.shape, Shape::ScoreToARow | Shape::GamesAcross | Shape::BowlersAcross)
    }

    /// Whether a row has a score, but nothing to say which game it was. A list of prizes is like that.
    pub(super) fn is_bare(&self) -> bool {
        self.shape == Shape::ScoreToARow
            && ![Column::Date, Column::Day, Column::GameNumber]
                .into_iter()
                .any(|column| self.has(column))
    }

    /// The columns that hold the games themselves: their scores, frames or balls.
    pub(super) fn score_columns(&self) -> Vec<Column> {
        let holds_games = |column: &Column| match self.shape {
            Shape::ByBall => matches!(column, Column::Ball { .. } | Column::Score),
            Shape::ByFrame => matches!(column, Column::Frame(_) | Column::Score),
            Shape::FrameToARow => matches!(column, Column::BallOfFrame(_) | Column::Pins),
            Shape::ScoreToARow => *column == Column::Score,
            Shape::GamesAcross => matches!(column, Column::Game(_)),
            Shape::BowlersAcross => matches!(column, Column::ScoreOfNamed(_)),
        };
        self.places.keys().copied().filter(holds_games).collect()
    }

    /// The places of headings such as `Game 1` that come a second time, and so are not read.
    pub(super) fn repeated_games(&self) -> Vec<usize> {
        let is_repeat = |heading: &Heading| matches!(heading.numbered(), Some(game @ Column::Game(_)) if self.place(game).is_some_and(|first| self.headings[first].is(&heading.text)));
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
            self.places.insert(Column::Bowler, place);
        }
    }

    /// Whether nothing heads the column that [`Self::look_for_names`] would take.
    pub(super) fn has_blank_heading_over_names(&self, first_row: &Record) -> bool {
        let mut with_names = self.clone();
        with_names.look_for_names(first_row);
        with_names.place(Column::Bowler).is_some_and(|place| self.headings[place].text.is_empty())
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

    /// `Ok(None)` if the row is no header. The row below settles what some headings mean.
    pub fn read(
        record: &Record,
        first_row: &Record,
        options: &Options,
    ) -> Result<Option<Self>, Unusable> {
        let choices = &options.columns[..];
        let headings: Vec<Heading> = record.texts().map(Heading::new).collect();
        let mut header = Self {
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
        if is_free(Column::Bowler) {
            header.settle_names(first_row);
        } else {
            header
                .places
                .retain(|column, _| !matches!(column, Column::GivenName | Column::Surname));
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
        let are_numbers_games = header.counts_games(first_row);
        if !are_numbers_games && header.take_balls_or_frames(&numbered)? {
            return Ok(Some(header));
        }
        for (column, meaning) in [(Column::Bowler, "bowler"), (Column::Date, "date")] {
            if is_free(column) {
                header.guess(column, meaning);
            }
        }
        let may_guess = is_free(Column::Score);
        let has_scores = header.take_scores(&numbered, may_guess, are_numbers_games)?;
        if may_guess && (!has_scores || header.may_be_of_totals()) && header.take_bowlers(first_row)
        {
            return Ok(Some(header));
        }
        if has_scores && header.is_of_totals(first_row) {
            return Err(Unusable::Totals);
        }
        Ok(has_scores.then_some(header))
    }

    /// A first name and a last go together, and an id serves only where there is no name.
    fn settle_names(&mut self, first_row: &Record) {
        // "First" and "Last" may also head figures.
        self.places.retain(|column, place| {
            !matches!(column, Column::GivenName | Column::Surname)
                || figure(first_row.cell(*place)).is_none()
        });
        if !self.has(Column::Bowler)
            && let Some(place) = self
                .places
                .remove(&Column::GivenName)
                .or_else(|| self.places.remove(&Column::Surname))
        {
            self.places.insert(Column::Bowler, place);
        } else if self.has(Column::GivenName) && self.has(Column::Surname) {
            self.places.retain(|column, _| !matches!(column, Column::GivenName | Column::Surname));
        }
        self.find(Column::Bowler, &["bowler id"]);
    }

    /// Whether headings 1, 2, 3 and so on have scores below them, rather than frames or running totals.
    fn counts_games(&self, first_row: &Record) -> bool {
        let places: Vec<usize> = self
            .unused()
            .filter(|(_, heading)| heading.is_bare_number())
            .map(|(place, _)| place)
            .collect();
        let is_counted = places
            .iter()
            .zip(1..)
            .all(|(&place, number)| self.headings[place].numbered() == Some(Column::Frame(number)));
        let figures: Vec<f64> = places
            .iter()
            .take(Game::FRAMES - 1)
            .filter_map(|&place| figure(first_row.cell(place)))
            .collect();
        let is_running_total = figures.is_sorted()
            && figures.first().is_some_and(|&first| first > 0.0 && first <= MOST_IN_A_FRAME)
            && figures.len() > 2;
        let has_score =
            figures.iter().any(|&figure| figure >= 100.0 && figure <= f64::from(Game::PERFECT));
        let is_labelled = self.has(Column::Bowler) || self.has(Column::Date);
        is_counted
            && is_labelled
            && !is_running_total
            && (has_score || places.len() > Game::FRAMES + 2)
    }

    /// Says whether, beside a date or a game's number, the headings are names with scores below them.
    fn take_bowlers(&mut self, first_row: &Record) -> bool {
        let named: Vec<usize> = self
            .unused()
            .filter(|&(place, heading)| heading.may_be_name() && !is_word(first_row.cell(place)))
            .map(|(place, _)| place)
            .collect();
        let cells = || named.iter().map(|&place| first_row.cell(place));
        let are_scores = cells().any(is_likely_score)
            && cells().all(|cell| {
                is_likely_score(cell)
                    || matches!(
                        WrittenScore::read(cell),
                        Ok(WrittenScore::Nothing | WrittenScore::Zero)
                    )
            });
        let is_so = named.len() > 1
            && are_scores
            && !self.has(Column::Bowler)
            && (self.has(Column::Date) || self.has(Column::GameNumber));
        if is_so {
            self.shape = Shape::BowlersAcross;
            self.places.retain(|column, _| {
                !matches!(column, Column::Score | Column::Average | Column::Handicap)
            });
            self.places.extend(named.into_iter().map(|place| (Column::ScoreOfNamed(place), place)));
        }
        is_so
    }

    /// Whether each row adds up several games, as a count of them beside the pins shows.
    fn is_of_totals(&self, first_row: &Record) -> bool {
        let Some(count) = self.place(Column::GameCount) else { return false };
        if self.shape != Shape::ScoreToARow || self.is_chosen {
            return false;
        }
        let are_several = figure(first_row.cell(count)).is_some_and(|games| games > 1.0);
        let is_too_high = self
            .place(Column::Score)
            .and_then(|score| figure(first_row.cell(score)))
            .is_some_and(|pins| pins > f64::from(Game::PERFECT));
        if self.is_score_vague {
            are_several || !self.has(Column::Date)
        } else {
            are_several && (is_too_high || !self.has(Column::Date))
        }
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
    fn take_balls_or_frames(&mut self, numbered: &[(Column, usize)]) -> Result<bool, Unusable> {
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
        // A drawn card has two boxes under each frame's number.
        let is_spaced = |&&(_, place): &&(Column, usize)| {
            self.headings.get(place + 1).is_some_and(|next| next.text.is_empty())
        };
        if shape == Shape::ByFrame && found.iter().take(Game::FRAMES - 1).all(is_spaced) {
            return Err(Unusable::DrawnCard);
        }
        let totals = numbered.iter().filter(|(column, _)| matches!(column, Column::FrameScore(_)));
        self.places.extend(totals.copied());
        for &(column, place) in found {
            if let Column::Ball { frame, .. } | Column::Frame(frame) = column
                && frame > Game::FRAMES
            {
                return Err(format!(
                    "The header has a column for frame {frame}, but a game has ten. \
                     Name a column for each ball like f1_t1, f1_t2, f2_t1."
                )
                .into());
            }
            if self.places.insert(column, place).is_some() {
                return Err(format!(
                    "The header has two columns called {}.",
                    self.headings[place].text
                )
                .into());
            }
        }
        self.shape = shape;
        match needed.into_iter().find(|&column| !self.has(column)) {
            Some(Column::Ball { frame, ball }) => Err(format!(
                "The header has no column {}, for frame {frame}, ball {ball}.",
                ball_column(frame, ball)
            )
            .into()),
            Some(Column::Frame(frame)) => {
                Err(format!("The header has no column for frame {frame}.").into())
            }
            _ => Ok(true),
        }
    }

    /// Says whether the rows are frames, or one score or several.
    fn take_scores(
        &mut self,
        numbered: &[(Column, usize)],
        may_guess: bool,
        are_numbers_games: bool,
    ) -> Result<bool, String> {
        let is_labelled = self.has(Column::Bowler) || self.has(Column::Date);
        let is_figure = |heading: &Heading| {
            heading.is_bare_number() && !matches!(heading.numbered(), Some(Column::Frame(..10)))
        };
        if self.headings.iter().any(is_figure) && !self.is_chosen && !are_numbers_games {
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
            if !self.has(Column::BallOfFrame(1))
                && !self.has(Column::Pins)
                && self
                    .places
                    .keys()
                    .filter(|column| {
                        !matches!(
                            column,
                            Column::Equipment | Column::Pattern | Column::Tags | Column::Note
                        )
                    })
                    .count()
                    > 2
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
            if let Some(place) = total.or(self.place(Column::Pins)) {
                self.places.entry(Column::Score).or_insert(place);
            }
        }
        Ok(self.has(Column::Score))
    }
}
