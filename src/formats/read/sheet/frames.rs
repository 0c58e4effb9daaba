//! A frame to a row, or a ball. Bowlers may take turns, so the games are known only at the end.

use std::collections::HashMap;
use std::rc::Rc;

use bowling::{Game, notation};

use super::cells::Cells;
use crate::formats::question::Place;
use crate::formats::question::quote;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::{ReadError, Row};
use crate::series::{Play, fold};

#[derive(Default)]
pub(super) struct FrameRows {
    /// In the order they began.
    games: Vec<Result<Row, ReadError>>,
    /// For each bowler's game: its index in `games`, and the frame of its latest row.
    latest: HashMap<Key, (usize, usize)>,
    above: Key,
    /// Where a bowler first carried on with another's game.
    shared_at: Option<Place>,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Key {
    bowler: String,
    game: String,
    day: Option<Rc<str>>,
}

impl FrameRows {
    pub fn add(&mut self, cells: &Cells<'_>) -> Result<(), String> {
        let date_above = cells.date_above;
        let written = cells.known(Meaning::FrameNumber);
        if written.is_empty() {
            return Ok(());
        }
        let frame = written.parse().ok().filter(|frame| (1..=Game::FRAMES + 2).contains(frame));
        let frame: usize = frame.ok_or_else(|| {
            format!("The frame is {}, but it must be a number from 1 to 10.", quote(written))
        })?;
        // Only a game's first row need say which game it is.
        let or_above =
            |text: &str, above: &str| if text.is_empty() { above.to_owned() } else { fold(text) };
        let key = Key {
            bowler: fold(cells.text(Meaning::Bowler)),
            game: or_above(cells.value(Meaning::GameNumber), &self.above.game),
            // The time of day may move on from frame to frame.
            day: date_above.map(|date| match date.split_once([' ', 'T']) {
                Some((day, _)) if date.contains(':') => Rc::from(day),
                _ => Rc::clone(date),
            }),
        };
        let follows_on =
            self.latest.get(&self.above).is_some_and(|&(_, last_frame)| last_frame + 1 == frame);
        if follows_on
            && !self.latest.contains_key(&key)
            && (&key.game, &key.day) == (&self.above.game, &self.above.day)
        {
            self.shared_at.get_or_insert_with(|| cells.place.clone());
        }
        let game_index = match self.latest.get(&key) {
            Some(&(game_index, last_frame))
                if frame > 1
                    || (last_frame == 1 && self.awaits_ball_of_first_frame(game_index)) =>
            {
                game_index
            }
            _ => {
                let row = cells.row(Play::Bowled(Game::with_rules(cells.rules()?)))?;
                self.games.push(Ok(row));
                self.games.len() - 1
            }
        };
        self.latest.insert(key.clone(), (game_index, frame));
        self.above = key;
        if let Ok(row) = &mut self.games[game_index]
            && let Some(mut game) = row.entry.game().copied()
        {
            match bowl(&mut game, frame, cells) {
                Ok(()) => row.entry = row.entry.clone().with_play(Play::Bowled(game)),
                Err(why) => {
                    let name = row.entry.name().cloned();
                    self.games[game_index] =
                        Err(ReadError::of_bowler(cells.place.clone(), name, why));
                }
            }
        }
        Ok(())
    }

    pub fn take_games(&mut self) -> Vec<Result<Row, ReadError>> {
        let Self { mut games, shared_at, .. } = std::mem::take(self);
        if let Some(place) = shared_at {
            return vec![Err(ReadError::at(
                place,
                "Several bowlers share this game, as in Baker play. Such games are not read, since they are nobody's own.",
            ))];
        }
        games.retain(|row| row.as_ref().map_or(true, |row| row.entry.has_bowled()));
        games
    }

    fn awaits_ball_of_first_frame(&self, place: usize) -> bool {
        self.games[place].as_ref().map_or(true, |row| row.entry.is_mid_frame())
    }
}

/// Some files give the fill balls frames 11 and 12.
fn bowl(game: &mut Game, written_frame: usize, cells: &Cells<'_>) -> Result<(), String> {
    let frame = written_frame.min(Game::FRAMES);
    let balls = match cells.header.column(Meaning::BallOfFrame(1)) {
        Some(_) => [1, 2, 3].map(|ball| cells.known(Meaning::BallOfFrame(ball))),
        None => [cells.known(Meaning::Pins), "", ""],
    };
    for (ball, cell) in (1..).zip(balls).filter(|(_, cell)| !cell.is_empty()) {
        match game.next_ball() {
            Some(next) if next.frame() == frame => {
                let is_marks = cells.header.column(Meaning::BallOfFrame(1)).is_none()
                    && next.ball() == 1
                    && cell.len() > 1
                    && cell != "10";
                *game = if is_marks {
                    notation::parse_onto(game, &format!("{cell}|"))
                        .map_err(|error| error.to_string())?
                } else {
                    cells.throw(game, cell, frame, ball)?
                };
            }
            Some(next) if next.frame() < frame => {
                return Err(format!(
                    "Frame {} has no ball {}, but frame {written_frame} follows.",
                    next.frame(),
                    next.ball()
                ));
            }
            _ if matches!(cell, "0" | "-") => {}
            _ => {
                return Err(format!(
                    "Frame {frame} has ended, but has {} as another ball.",
                    quote(cell)
                ));
            }
        }
    }
    Ok(())
}
