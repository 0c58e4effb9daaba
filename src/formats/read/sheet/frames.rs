//! Reads a table that has one frame or one ball in each row. Bowlers may take turns, so the games
//! are complete only at the end of the table. Where one bowler carries on from another's frame, the
//! two share a game.

use std::rc::Rc;

use bowling::{Game, notation};

use super::cells::Cells;
use super::{balls, shared};
use crate::formats::read::meaning::Meaning;
use crate::formats::read::question::{Location, quote};
use crate::formats::read::{ReadError, Row};
use crate::series::{Name, Play, fold};

#[derive(Default)]
pub(super) struct FrameRows {
    /// The games, in the order in which they began.
    games: Vec<Draft>,
    /// The group of the row above.
    above: Group,
    /// Whether the sheet is known to be of Baker games.
    is_baker: bool,
}

/// What the rows of one game have in common, whoever bowled them.
#[derive(Clone, Default, PartialEq, Eq)]
struct Group {
    game: String,
    team: String,
    day: Option<Rc<str>>,
}

/// A game, as far as its rows have been read.
struct Draft {
    group: Group,
    row: Result<Row, ReadError>,
    /// The frame in the game's latest row.
    frame: usize,
    /// The names of the bowlers who have rows in this game, folded to ignore case.
    bowlers: Vec<String>,
    /// Who threw each ball.
    throwers: Vec<Option<Name>>,
    totals: Vec<WrittenTotal>,
}

/// A figure beside a frame, which must agree with the balls.
struct WrittenTotal {
    location: Location,
    frame: usize,
    pins: u16,
}

impl FrameRows {
    pub fn add(&mut self, cells: &Cells<'_>) -> Result<(), String> {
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
        self.above = Group {
            game: or_above(cells.value(Meaning::GameNumber), &self.above.game),
            team: or_above(cells.text(Meaning::Team), &self.above.team),
            // The time of day may move on from frame to frame.
            day: cells.date_above.map(|date| match date.split_once([' ', 'T']) {
                Some((day, _)) if date.contains(':') => Rc::from(day),
                _ => Rc::clone(date),
            }),
        };
        self.is_baker = cells.options.is_baker;
        let bowler = fold(cells.text(Meaning::Bowler));
        let index = match self.game_continued_by(&bowler, frame)? {
            Some(index) => index,
            None => self.begin_game(cells)?,
        };
        self.games[index].add(bowler, frame, cells)
    }

    pub fn take_games(&mut self) -> Vec<Result<Row, ReadError>> {
        let Self { games, is_baker, .. } = std::mem::take(self);
        let rows = games.into_iter().map(|draft| draft.finish(is_baker));
        rows.filter(|row| row.as_ref().map_or(true, |row| row.entry.has_bowled())).collect()
    }

    /// The index of the game that this bowler's row for this frame belongs to, if it has begun.
    fn game_continued_by(&self, bowler: &String, frame: usize) -> Result<Option<usize>, String> {
        // A group's rows are close together, so only the latest games need be searched.
        let recent = self.games.iter().enumerate().rev().take(MOST_GAMES_AT_ONCE);
        let is_of_day = |draft: &Draft| {
            (&draft.group.game, &draft.group.day) == (&self.above.game, &self.above.day)
        };
        let bowlers_game =
            recent.clone().find(|(_, draft)| is_of_day(draft) && draft.bowlers.contains(bowler));
        if let Some((index, draft)) = bowlers_game
            && (draft.awaits(frame) || (frame > 1 && draft.bowlers.len() == 1))
        {
            return Ok(Some(index));
        }
        let mut waiting =
            recent.filter(|(_, draft)| draft.group == self.above && draft.awaits(frame));
        match (waiting.next(), waiting.next()) {
            // A new name in the first frame starts a new game, unless a Scotch doubles game is
            // waiting for a partner's second ball.
            (Some((index, draft)), _) if frame == 1 => Ok(draft.takes_partner().then_some(index)),
            (Some((index, _)), None) => Ok(Some(index)),
            (Some(_), Some(_)) => Err(format!(
                "Frame {frame} could belong to more than one game. If teams share their games, add a Team column."
            )),
            (None, _) => Ok(bowlers_game.map(|(index, _)| index).filter(|_| frame > 1)),
        }
    }

    fn begin_game(&mut self, cells: &Cells<'_>) -> Result<usize, String> {
        self.games.push(Draft {
            group: self.above.clone(),
            row: Ok(cells.row(Play::Bowled(Game::with_rules(cells.rules()?)))?),
            frame: 0,
            bowlers: Vec::new(),
            throwers: Vec::new(),
            totals: Vec::new(),
        });
        Ok(self.games.len() - 1)
    }
}

/// How many recent games are searched for a row's game. No bowling centre has so many in play at
/// once.
const MOST_GAMES_AT_ONCE: usize = 1000;

impl Draft {
    fn awaits(&self, frame: usize) -> bool {
        let Ok(row) = &self.row else { return frame > self.frame || frame == 1 && self.frame == 1 };
        row.entry.next_ball().is_some_and(|next| next.frame() == frame.min(Game::FRAMES))
    }

    /// In Scotch doubles, a partner throws the second ball of the first frame.
    fn takes_partner(&self) -> bool {
        self.row.as_ref().is_ok_and(|row| row.entry.is_mid_frame())
    }

    fn add(&mut self, bowler: String, frame: usize, cells: &Cells<'_>) -> Result<(), String> {
        self.frame = frame;
        if !self.bowlers.contains(&bowler) {
            self.bowlers.push(bowler);
        }
        let Ok(row) = &mut self.row else { return Ok(()) };
        let (mut game, name) = (row.entry.game().copied().unwrap_or_default(), cells.name()?);
        if let Err(why) = bowl(&mut game, frame, cells) {
            self.row = Err(ReadError::of_bowler(cells.location.clone(), name, why));
            return Ok(());
        }
        self.throwers.resize(game.balls().len(), name);
        row.entry = row.entry.clone().with_play(Play::Bowled(game));
        if let Ok(pins) = cells.known(Meaning::RunningTotal).parse() {
            let location =
                cells.location.in_column(cells.header.column(Meaning::RunningTotal).unwrap_or(0));
            self.totals.push(WrittenTotal { location, frame: frame.min(Game::FRAMES), pins });
        }
        Ok(())
    }

    fn finish(self, is_baker: bool) -> Result<Row, ReadError> {
        let row = self.row?;
        if self.bowlers.len() < 2 && !is_baker {
            return Ok(row);
        }
        let game = row.entry.game().copied().unwrap_or_default();
        self.totals.iter().try_for_each(|total| total.check(&game))?;
        shared::of_throwers(row, self.throwers, is_baker)
    }
}

impl WrittenTotal {
    /// Sheets differ in what they put beside a frame, so any figure that the balls give will do.
    fn check(&self, game: &Game) -> Result<(), ReadError> {
        let total_after = |frame: usize| game.frame(frame).and_then(|frame| frame.total());
        let (Some(running), Some(frame)) = (total_after(self.frame), game.frame(self.frame)) else {
            return Ok(());
        };
        let frame_score = running - total_after(self.frame - 1).unwrap_or(0);
        let fell = frame.balls().iter().map(|ball| u16::from(ball.roll().pins())).sum();
        let balls = 1..=game.balls().len();
        let in_frame = balls.filter(|&count| game.balls()[count - 1].frame() == self.frame);
        let mut so_far = in_frame.map(|count| game.rewound(count).score());
        if [running, frame_score, fell, game.score()].contains(&self.pins)
            || so_far.any(|pins| pins == self.pins)
        {
            return Ok(());
        }
        let why = format!(
            "The total after frame {} is {}, but the balls make {running}.",
            self.frame, self.pins
        );
        Err(ReadError::at(self.location.clone(), why))
    }
}

/// Adds a row's balls to the game. Some files number the fill balls as frames 11 and 12, which
/// count as the tenth.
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
                    balls::throw(cells, game, cell, frame, ball)?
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
