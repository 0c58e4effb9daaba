//! Reads a table that has one game in each row, with a column for each ball or for each frame.

use bowling::notation::{self, ParseError};
use bowling::{Game, Roll, Rules};

use super::cells::Cells;
use super::header::Layout;
use crate::card::boxes;
use crate::formats::csv_cell;
use crate::formats::read::Row;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::Remark;
use crate::formats::read::question::quote;
use crate::formats::read::written_score::WrittenScore;
use crate::series::{Arrival, BLIND_MARK, Blind, BlindFrames, LEFT_OUT_MARK, Play, Score};

const MOST_IN_A_FRAME: u16 = 30;

impl Cells<'_> {
    pub fn game_row(&self) -> Result<Option<Row>, String> {
        let rules = self.rules()?;
        let kind = self.text(Meaning::Kind).to_ascii_lowercase();
        let has_balls = self.has_balls();
        if kind.is_empty() && !has_balls {
            return self.score_row(Meaning::Score);
        }
        if let Some(score) = self.running_total() {
            self.remark(Remark::RunningTotals);
            return self.row(Play::ScoreOnly(score)).map(Some);
        }
        let recorded = match WrittenScore::read(self.value(Meaning::Score))? {
            WrittenScore::Bowled(score) | WrittenScore::Blind(Some(score)) => Some(score),
            WrittenScore::Zero => Some(Score::ZERO),
            WrittenScore::Nothing | WrittenScore::Blind(None) => None,
        };
        let game = match self.header.layout {
            Layout::ByBall => self.balls(rules)?,
            _ => self.frames(rules, recorded)?,
        };
        self.compare_frame_scores(&game);
        if let Some(frames) = self.blind_frames(&game, recorded)? {
            let mut row = self.row(Play::Bowled(game))?;
            row.entry = row.entry.with_blind_frames(Some(frames)).with_arrival(self.arrival());
            return Ok(Some(row));
        }
        let play = match (recorded, has_balls, kind.as_str()) {
            (Some(score), false, "blind") => Play::Blind(Blind::Stated(score)),
            (_, _, "blind") => return Err("A blind needs a score, and no balls.".to_owned()),
            (Some(score), false, kind) if kind != "bowled" => Play::ScoreOnly(score),
            (None, false, kind) if kind != "bowled" => return Ok(None),
            (Some(score), ..) if score.get() != game.score() => {
                return Err(format!(
                    "The recorded score is {score}, but the balls make {}.",
                    game.score()
                ));
            }
            _ => Play::Bowled(game),
        };
        self.row(play).map(Some)
    }

    /// The game's score, if its frame columns hold running totals rather than balls. Ten figures
    /// that rise like totals are taken as totals, unless a recorded score contradicts them.
    pub fn running_total(&self) -> Option<Score> {
        let totals =
            (1..=Game::FRAMES).map(|frame| self.value(Meaning::Frame(frame)).parse::<u16>().ok());
        let totals: Vec<u16> = totals.collect::<Option<_>>()?;
        let steps: Vec<u16> =
            totals.windows(2).map(|pair| pair[1].checked_sub(pair[0])).collect::<Option<_>>()?;
        let rises = steps.iter().chain(&totals[..1]).all(|&step| step <= MOST_IN_A_FRAME)
            && steps.iter().filter(|&&step| step == 0).count() < 3;
        let last = totals[Game::FRAMES - 1];
        let is_recorded =
            self.value(Meaning::Score).parse().map_or(true, |score: u16| score == last);
        last.try_into().ok().filter(|_| rises && is_recorded)
    }

    /// Adds a note if the sheet's frame scores disagree with the balls. The columns may hold each
    /// frame's own score or the running total, so either is accepted.
    fn compare_frame_scores(&self, game: &Game) {
        let of_frame = |frame| self.value(Meaning::FrameScore(frame)).parse::<u16>().ok();
        let Some(last) = of_frame(Game::FRAMES) else { return };
        let sum: u32 = (1..=Game::FRAMES).filter_map(of_frame).map(u32::from).sum();
        if last != game.score()
            && sum != u32::from(game.score())
            && let Some(remarks) = self.remarks
        {
            remarks.note(format!(
                "{}: the balls make {}, which is kept, but the sheet has {last} by the tenth frame",
                self.location,
                game.score()
            ));
        }
    }

    /// The blind frames are worth the recorded score less what the balls make.
    fn blind_frames(
        &self,
        game: &Game,
        recorded: Option<Score>,
    ) -> Result<Option<BlindFrames>, String> {
        let (frames, left_out) =
            (self.frames_marked(BLIND_MARK), self.frames_marked(LEFT_OUT_MARK));
        if frames.is_empty() {
            return Ok(BlindFrames::of(left_out, Score::ZERO));
        }
        let pins = recorded.and_then(|score| score.get().checked_sub(game.score()));
        let blind = pins.and_then(|pins| {
            (pins * Game::FRAMES as u16).div_ceil(frames.len() as u16).try_into().ok()
        });
        let blind =
            blind.ok_or("A game with blind frames needs its score, with those frames in it.")?;
        Ok(BlindFrames::of(frames.into_iter().chain(left_out), blind))
    }

    fn arrival(&self) -> Option<Arrival> {
        self.frames_marked(LEFT_OUT_MARK).last().map(|last| Arrival::JoinedAt(last + 1))
    }

    fn frames_marked(&self, mark: &str) -> Vec<usize> {
        (1..=Game::FRAMES)
            .filter(|&frame| self.value(Meaning::Ball { frame, ball: 1 }) == mark)
            .collect()
    }

    fn has_balls(&self) -> bool {
        let frames = (1..=Game::FRAMES).map(Meaning::Frame);
        let mut columns =
            boxes::all().map(|(frame, ball)| Meaning::Ball { frame, ball }).chain(frames);
        columns.any(|column| !self.value(column).is_empty())
    }

    fn balls(&self, rules: Rules) -> Result<Game, String> {
        let mut game = Game::with_rules(rules);
        for (frame, ball) in
            (1..=Game::FRAMES).flat_map(|frame| [1, 2, 3].map(|ball| (frame, ball)))
        {
            let cell = self.value(Meaning::Ball { frame, ball });
            match game.next_ball().map(|next| (next.frame(), next.ball())) {
                _ if cell.is_empty() => {}
                Some(next)
                    if next == (frame, 1)
                        && ball == 1
                        && [BLIND_MARK, LEFT_OUT_MARK].contains(&cell) =>
                {
                    (0..2)
                        .try_for_each(|_| game.roll(Roll::MISS))
                        .map_err(|error| error.to_string())?;
                }
                Some(next) if next == (frame, ball) => {
                    game = self.throw(&game, cell, frame, ball)?;
                }
                Some((gap_frame, gap_ball)) if gap_frame <= frame => {
                    return Err(format!(
                        "Frame {gap_frame} has no ball {gap_ball}, but later balls follow."
                    ));
                }
                _ if matches!(cell, "0" | "-") => {}
                _ => {
                    return Err(format!(
                        "Frame {frame} has ended, but has {} as ball {ball}.",
                        quote(cell)
                    ));
                }
            }
        }
        Ok(game)
    }

    pub fn throw(
        &self,
        game: &Game,
        cell: &str,
        frame: usize,
        ball: usize,
    ) -> Result<Game, String> {
        let counted = notation::parse_ball(game, cell).map_err(|error| match error {
            ParseError::Syntax(error) => {
                format!("Frame {frame}, ball {ball} is {}. {error}", quote(cell))
            }
            error => error.to_string(),
        })?;
        let Some(leave) = csv_cell::find_leave(self.text(Meaning::Leaves), frame, ball) else {
            return Ok(counted);
        };
        let fallen = counted.balls().last().map(|ball| ball.roll().pins());
        let roll = csv_cell::read_leave(leave)
            .zip(game.next_ball())
            .and_then(|(leave, next)| next.rack().leaving(leave).ok());
        let mut game = *game;
        match roll.filter(|roll| Some(roll.pins()) == fallen).map(|roll| game.roll(roll)) {
            Some(Ok(())) => Ok(game),
            _ => Err(format!("Frame {frame}, ball {ball}: the leave does not match the count.")),
        }
    }

    /// Reads a game from a column for each frame. A spreadsheet turns `09` into `9`, so the miss is
    /// put back wherever the digit cannot be the last ball of a game in progress, or the recorded
    /// score calls for it.
    fn frames(&self, rules: Rules, recorded: Option<Score>) -> Result<Game, String> {
        let written: Vec<&str> =
            (1..=Game::FRAMES).map(|frame| self.value(Meaning::Frame(frame))).collect();
        let counts = without_slashes_between_counts(&written);
        let cells: Vec<&str> =
            counts.as_ref().map_or(written, |counts| counts.iter().map(String::as_str).collect());
        if let Some(at) = cells.iter().position(|cell| cell.contains(['|', '[', ']'])) {
            return Err(format!(
                "Frame {} is {}, which is not one frame's marks.",
                at + 1,
                quote(cells[at])
            ));
        }
        let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else {
            return Ok(Game::with_rules(rules));
        };
        // Under no-tap a lone nine is a whole frame.
        let is_lone = |cell: &str| {
            matches!(cell.as_bytes(), [b'0'..=b'9'])
                && notation::parse(cell, rules).is_ok_and(|game| game.frames_finished() == 0)
        };
        let read = |mends_last: bool| {
            let is_mended = |at: usize| is_lone(cells[at]) && (at < last || mends_last);
            let marks: String = (0..Game::FRAMES)
                .flat_map(|at| [if is_mended(at) { "|-" } else { "|" }, cells[at]])
                .collect();
            let mended = (0..=last).filter(|&at| is_mended(at)).count();
            notation::parse(&marks, rules)
                .map(|game| (game, mended))
                .map_err(|error| error.to_string())
        };
        let fits = |mends_last| {
            read(mends_last)
                .is_ok_and(|(game, _)| recorded.is_none_or(|score| score.get() == game.score()))
        };
        let mends_last =
            is_lone(cells[last]) && fits(true) && (last + 1 == Game::FRAMES || !fits(false));
        let (game, mended) = read(mends_last)?;
        for _ in 0..mended {
            self.remark(Remark::LostZero);
        }
        if is_lone(cells[last]) && !mends_last && fits(true) {
            self.remark(Remark::PerhapsLostZero);
        }
        Ok(game)
    }
}

/// Rewrites frames such as `7 / 3`, in which some apps use the slash only to separate the balls.
/// Returns `None` for a row of usual marks.
fn without_slashes_between_counts(frames: &[&str]) -> Option<Vec<String>> {
    let parts =
        |frame: &str| frame.split('/').map(str::trim).filter(|part| !part.is_empty()).count();
    // In the tenth, `7/3` is a spare and a fill ball.
    let (tenth, others) = frames.split_last()?;
    if others.iter().all(|frame| parts(frame) < 2) && parts(tenth) < 3 {
        return None;
    }
    let balls = |(index, frame): (usize, &&str)| {
        let mut balls: Vec<&str> =
            frame.split('/').map(str::trim).filter(|part| !part.is_empty()).collect();
        let pins = |ball: &&str| ball.parse::<u8>().unwrap_or(0);
        let thrown = match balls[..] {
            ["10" | "X" | "x", ..] if index + 1 < Game::FRAMES => 1,
            ["X" | "x", ..] => 3,
            _ if index + 1 < Game::FRAMES
                || balls.iter().take(2).map(pins).fold(0, u8::saturating_add) < 10 =>
            {
                2
            }
            _ => 3,
        };
        while balls.len() > thrown && balls.pop_if(|ball| matches!(*ball, "0" | "-")).is_some() {}
        if frame.ends_with('/') && balls.len() == 1 {
            balls.push("/");
        }
        balls.join(" ")
    };
    Some(frames.iter().enumerate().map(balls).collect())
}
