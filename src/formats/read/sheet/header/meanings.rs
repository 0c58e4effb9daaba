//! Working out what each heading means, with the help of the row below it.

use std::collections::BTreeMap;

use bowling::Game;

use super::{Header, Layout, Unusable};
use crate::card::boxes;
use crate::formats::csv_cell::ball_column;
use crate::formats::read::meaning::{ColumnChoice, Heading, Meaning, NAMED};
use crate::formats::read::options::Options;
use crate::formats::read::record::{Record, figure};
use crate::formats::read::written_score::{WrittenScore, is_likely_score, is_word};

const MOST_IN_A_FRAME: f64 = 30.0;

impl Header {
    /// `Ok(None)` if the row is no header. The row below settles what some headings mean.
    pub fn read(
        record: &Record,
        first_row: &Record,
        options: &Options,
    ) -> Result<Option<Self>, Unusable> {
        let choices = &options.columns[..];
        let headings: Vec<Heading> = record.texts().map(Heading::new).collect();
        let mut header = Self {
            layout: Layout::ScoreToARow,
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
        if is_free(Meaning::Bowler) {
            header.settle_names(first_row);
        } else {
            header
                .places
                .retain(|column, _| !matches!(column, Meaning::GivenName | Meaning::Surname));
        }
        let is_score_named = header.has(Meaning::Score);
        if is_free(Meaning::Score) {
            header.find(Meaning::Score, &["total"]);
        }
        header.is_score_vague = !is_score_named;

        let numbered: Vec<(Meaning, usize)> = header
            .headings
            .iter()
            .zip(0..)
            .filter_map(|(heading, place)| Some((heading.numbered()?, place)))
            .collect();
        let are_numbers_games = header.counts_games(first_row);
        if !are_numbers_games && header.take_balls_or_frames(&numbered)? {
            return Ok(Some(header));
        }
        for (column, meaning) in [(Meaning::Bowler, "bowler"), (Meaning::Date, "date")] {
            if is_free(column) {
                header.guess(column, meaning);
            }
        }
        let may_guess = is_free(Meaning::Score);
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
            !matches!(column, Meaning::GivenName | Meaning::Surname)
                || figure(first_row.cell(*place)).is_none()
        });
        if !self.has(Meaning::Bowler)
            && let Some(place) = self
                .places
                .remove(&Meaning::GivenName)
                .or_else(|| self.places.remove(&Meaning::Surname))
        {
            self.places.insert(Meaning::Bowler, place);
        } else if self.has(Meaning::GivenName) && self.has(Meaning::Surname) {
            self.places
                .retain(|column, _| !matches!(column, Meaning::GivenName | Meaning::Surname));
        }
        self.find(Meaning::Bowler, &["bowler id"]);
    }

    /// Whether headings 1, 2, 3 and so on have scores below them, rather than frames or running totals.
    fn counts_games(&self, first_row: &Record) -> bool {
        let places: Vec<usize> = self
            .unused()
            .filter(|(_, heading)| heading.is_bare_number())
            .map(|(place, _)| place)
            .collect();
        let is_counted = places.iter().zip(1..).all(|(&place, number)| {
            self.headings[place].numbered() == Some(Meaning::Frame(number))
        });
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
        let is_labelled = self.has(Meaning::Bowler) || self.has(Meaning::Date);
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
            && !self.has(Meaning::Bowler)
            && (self.has(Meaning::Date) || self.has(Meaning::GameNumber));
        if is_so {
            self.layout = Layout::BowlersAcross;
            self.places.retain(|column, _| {
                !matches!(column, Meaning::Score | Meaning::Average | Meaning::Handicap)
            });
            self.places
                .extend(named.into_iter().map(|place| (Meaning::ScoreOfNamed(place), place)));
        }
        is_so
    }

    /// Whether each row adds up several games, as a count of them beside the pins shows.
    fn is_of_totals(&self, first_row: &Record) -> bool {
        let Some(count) = self.place(Meaning::GameCount) else { return false };
        if self.layout != Layout::ScoreToARow || self.is_chosen {
            return false;
        }
        let are_several = figure(first_row.cell(count)).is_some_and(|games| games > 1.0);
        let is_too_high = self
            .place(Meaning::Score)
            .and_then(|score| figure(first_row.cell(score)))
            .is_some_and(|pins| pins > f64::from(Game::PERFECT));
        if self.is_score_vague {
            are_several || !self.has(Meaning::Date)
        } else {
            are_several && (is_too_high || !self.has(Meaning::Date))
        }
    }

    /// Says whether every heading asked for is here. Several for the score are a game each.
    fn take_choices(&mut self, choices: &[ColumnChoice]) -> bool {
        let scores = choices.iter().filter(|choice| choice.column == Meaning::Score).count();
        let mut games = 1..;
        for ColumnChoice { column, heading } in choices {
            let Some(wanted) = heading else { continue };
            let Some(place) = self.headings.iter().position(|heading| heading.is(wanted)) else {
                return false;
            };
            let is_one_of_several = *column == Meaning::Score && scores > 1;
            self.places.insert(
                if is_one_of_several { Meaning::Game(games.next().unwrap_or(1)) } else { *column },
                place,
            );
        }
        true
    }

    fn find(&mut self, column: Meaning, meanings: &[&str]) {
        let best = meanings.iter().find_map(|meaning| {
            self.unused().filter_map(|(place, heading)| Some((heading.rank(meaning)?, place))).min()
        });
        if let Some((_, place)) = best {
            self.places.entry(column).or_insert(place);
        }
    }

    /// Takes the one heading that has the word in it, if only one has.
    fn guess(&mut self, column: Meaning, meaning: &str) {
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
    fn take_balls_or_frames(&mut self, numbered: &[(Meaning, usize)]) -> Result<bool, Unusable> {
        let balls = numbered.iter().filter(|(column, _)| matches!(column, Meaning::Ball { .. }));
        let frames = numbered.iter().filter(|(column, _)| matches!(column, Meaning::Frame(_)));
        let columns: Vec<Meaning> = frames.clone().map(|&(column, _)| column).collect();
        let counts_to_ten = columns
            .windows(Game::FRAMES)
            .any(|run| run.iter().copied().eq((1..=Game::FRAMES).map(Meaning::Frame)));
        let nearly_does =
            !self.places.is_empty() && columns.len() >= Game::FRAMES - 2 && columns.is_sorted();
        let (layout, found, needed): (_, Vec<_>, Vec<_>) = if balls.clone().count() > 1 {
            let needed = boxes::all()
                .filter(|&(_, ball)| ball < 3)
                .map(|(frame, ball)| Meaning::Ball { frame, ball });
            (Layout::ByBall, balls.collect(), needed.collect())
        } else if counts_to_ten || nearly_does {
            (Layout::ByFrame, frames.collect(), (1..=Game::FRAMES).map(Meaning::Frame).collect())
        } else {
            return Ok(false);
        };
        // A drawn card has two boxes under each frame's number.
        let is_spaced = |&&(_, place): &&(Meaning, usize)| {
            self.headings.get(place + 1).is_some_and(|next| next.text.is_empty())
        };
        if layout == Layout::ByFrame && found.iter().take(Game::FRAMES - 1).all(is_spaced) {
            return Err(Unusable::DrawnCard);
        }
        let totals = numbered.iter().filter(|(column, _)| matches!(column, Meaning::FrameScore(_)));
        self.places.extend(totals.copied());
        for &(column, place) in found {
            if let Meaning::Ball { frame, .. } | Meaning::Frame(frame) = column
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
        self.layout = layout;
        match needed.into_iter().find(|&column| !self.has(column)) {
            Some(Meaning::Ball { frame, ball }) => Err(format!(
                "The header has no column {}, for frame {frame}, ball {ball}.",
                ball_column(frame, ball)
            )
            .into()),
            Some(Meaning::Frame(frame)) => {
                Err(format!("The header has no column for frame {frame}.").into())
            }
            _ => Ok(true),
        }
    }

    /// Says whether rows that number their frames have balls too.
    fn take_frame_rows(&mut self) -> Result<bool, String> {
        self.layout = Layout::FrameToARow;
        self.places.remove(&Meaning::Score);
        let has_balls = self.has(Meaning::BallOfFrame(1)) || self.has(Meaning::Pins);
        let is_telling = |column: &&Meaning| {
            !matches!(column, Meaning::Equipment | Meaning::Pattern | Meaning::Tags | Meaning::Note)
        };
        // Two known words may be chance in a title, but more are surely headings.
        if !has_balls && self.places.keys().filter(is_telling).count() > 2 {
            return Err("The rows are frames, but no column has their balls. Head those Ball 1 and Ball 2, \
                        or give --column pins=HEADING. If the rows are games, give --column frame=none.".to_owned());
        }
        Ok(has_balls)
    }

    /// Settles the layout of a table that has no column for each ball or frame. Says whether it has
    /// the columns that its layout needs.
    fn take_scores(
        &mut self,
        numbered: &[(Meaning, usize)],
        may_guess: bool,
        are_numbers_games: bool,
    ) -> Result<bool, String> {
        let is_labelled = self.has(Meaning::Bowler) || self.has(Meaning::Date);
        // A number from 10 up is a figure, so its row is data.
        let is_figure = |heading: &Heading| {
            heading.is_bare_number() && !matches!(heading.numbered(), Some(Meaning::Frame(..10)))
        };
        if self.headings.iter().any(is_figure) && !self.is_chosen && !are_numbers_games {
            return Ok(false);
        }
        for &(column, place) in numbered {
            let column = match column {
                // Under a name or a date, a few bare numbers are games.
                Meaning::Frame(game)
                    if is_labelled
                        && self.headings[place].is_bare_number()
                        && (game == 1 || self.has(Meaning::Game(game - 1))) =>
                {
                    Meaning::Game(game)
                }
                other => other,
            };
            let is_better = self.place(column).is_none_or(|first| {
                self.headings[place].is_scratch() && !self.headings[first].is_scratch()
            });
            if is_better && (may_guess || !matches!(column, Meaning::Game(_))) {
                self.places.insert(column, place);
            }
        }
        if self.has(Meaning::FrameNumber) {
            return self.take_frame_rows();
        }
        // One cell such as "Game 1" is a title.
        if self.games().count() > 1 || (self.games().count() == 1 && is_labelled) {
            self.layout = Layout::GamesAcross;
            self.places.retain(|column, _| !matches!(column, Meaning::Score | Meaning::GameNumber));
            return Ok(true);
        }
        if may_guess && self.is_score_vague && self.headings.len() > 1 {
            let total = self.places.remove(&Meaning::Score);
            self.guess(Meaning::Score, "score");
            self.is_score_vague = !self.has(Meaning::Score);
            if let Some(place) = total.or(self.place(Meaning::Pins)) {
                self.places.entry(Meaning::Score).or_insert(place);
            }
        }
        Ok(self.has(Meaning::Score))
    }
}
