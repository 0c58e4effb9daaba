//! Reads a table that has one game in each row, with a column for each ball or for each frame.

use bowling::notation::{self, ParseError};
use bowling::{Game, Roll, Rules};

use super::cells::Cells;
use super::header::Layout;
use super::scores;
use crate::card::boxes;
use crate::formats::csv_cell;
use crate::formats::read::Row;
use crate::formats::read::meaning::Meaning;
use crate::formats::read::options::Remark;
use crate::formats::read::question::quote;
use crate::formats::read::written_score::WrittenScore;
use crate::series::{Arrival, BLIND_MARK, Blind, BlindFrames, LEFT_OUT_MARK, Play, Score};

const MOST_IN_A_FRAME: u16 = 30;

pub fn game_row(cells: &Cells<'_>) -> Result<Option<Row>, String> {
    let rules = cells.rules()?;
    let kind = cells.text(Meaning::Kind).to_ascii_lowercase();
    let has_balls = has_balls(cells);
    if kind.is_empty() && !has_balls {
        return scores::score_row(cells, Meaning::Score);
    }
    if let Some(score) = running_total(cells) {
        cells.remark(Remark::RunningTotals);
        return cells.row(Play::ScoreOnly(score)).map(Some);
    }
    let recorded = match WrittenScore::read(cells.value(Meaning::Score))? {
        WrittenScore::Bowled(score) | WrittenScore::Blind(Some(score)) => Some(score),
        WrittenScore::Zero => Some(Score::ZERO),
        WrittenScore::Nothing | WrittenScore::Blind(None) => None,
    };
    let game = match cells.header.layout {
        Layout::ByBall => balls(cells, rules)?,
        _ => frames(cells, rules, recorded)?,
    };
    compare_frame_scores(cells, &game);
    if let Some(frames) = blind_frames(cells, &game, recorded)? {
        let mut row = cells.row(Play::Bowled(game))?;
        row.entry = row.entry.with_blind_frames(Some(frames)).with_arrival(arrival(cells));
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
    cells.row(play).map(Some)
}

/// The game's score, if its frame columns hold running totals rather than balls. Ten figures
/// that rise like totals are taken as totals, unless a recorded score contradicts them.
pub fn running_total(cells: &Cells<'_>) -> Option<Score> {
    let totals =
        (1..=Game::FRAMES).map(|frame| cells.value(Meaning::Frame(frame)).parse::<u16>().ok());
    let totals: Vec<u16> = totals.collect::<Option<_>>()?;
    let steps: Vec<u16> =
        totals.windows(2).map(|pair| pair[1].checked_sub(pair[0])).collect::<Option<_>>()?;
    let rises = steps.iter().chain(&totals[..1]).all(|&step| step <= MOST_IN_A_FRAME)
        && steps.iter().filter(|&&step| step == 0).count() < 3;
    let last = totals[Game::FRAMES - 1];
    let is_recorded = cells.value(Meaning::Score).parse().map_or(true, |score: u16| score == last);
    last.try_into().ok().filter(|_| rises && is_recorded)
}

/// Adds a note if the sheet's frame scores disagree with the balls. The columns may hold each
/// frame's own score or the running total, so either is accepted.
fn compare_frame_scores(cells: &Cells<'_>, game: &Game) {
    let of_frame = |frame| cells.value(Meaning::FrameScore(frame)).parse::<u16>().ok();
    let Some(last) = of_frame(Game::FRAMES) else { return };
    let sum: u32 = (1..=Game::FRAMES).filter_map(of_frame).map(u32::from).sum();
    if last != game.score()
        && sum != u32::from(game.score())
        && let Some(remarks) = cells.remarks
    {
        remarks.note(format!(
            "{}: the balls make {}, which is kept, but the sheet has {last} by the tenth frame",
            cells.location,
            game.score()
        ));
    }
}

/// The blind frames are worth the recorded score less what the balls make.
fn blind_frames(
    cells: &Cells<'_>,
    game: &Game,
    recorded: Option<Score>,
) -> Result<Option<BlindFrames>, String> {
    let (frames, left_out) =
        (frames_marked(cells, BLIND_MARK), frames_marked(cells, LEFT_OUT_MARK));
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

fn arrival(cells: &Cells<'_>) -> Option<Arrival> {
    frames_marked(cells, LEFT_OUT_MARK).last().map(|last| Arrival::JoinedAt(last + 1))
}

fn frames_marked(cells: &Cells<'_>, mark: &str) -> Vec<usize> {
    (1..=Game::FRAMES)
        .filter(|&frame| cells.value(Meaning::Ball { frame, ball: 1 }) == mark)
        .collect()
}

fn has_balls(cells: &Cells<'_>) -> bool {
    let frames = (1..=Game::FRAMES).map(Meaning::Frame);
    let mut columns = boxes::all().map(|(frame, ball)| Meaning::Ball { frame, ball }).chain(frames);
    columns.any(|column| !cells.value(column).is_empty())
}

fn balls(cells: &Cells<'_>, rules: Rules) -> Result<Game, String> {
    let mut game = Game::with_rules(rules);
    for (frame, ball) in (1..=Game::FRAMES).flat_map(|frame| [1, 2, 3].map(|ball| (frame, ball))) {
        let cell = cells.value(Meaning::Ball { frame, ball });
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
                game = throw(cells, &game, cell, frame, ball)?;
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
    cells: &Cells<'_>,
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
    let Some(leave) = csv_cell::find_leave(cells.text(Meaning::Leaves), frame, ball) else {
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
fn frames(cells: &Cells<'_>, rules: Rules, recorded: Option<Score>) -> Result<Game, String> {
    let written: Vec<&str> =
        (1..=Game::FRAMES).map(|frame| cells.value(Meaning::Frame(frame))).collect();
    let counts = without_slashes_between_counts(&written);
    let frames: Vec<&str> =
        counts.as_ref().map_or(written, |counts| counts.iter().map(String::as_str).collect());
    if let Some(at) = frames.iter().position(|cell| cell.contains(['|', '[', ']'])) {
        return Err(format!(
            "Frame {} is {}, which is not one frame's marks.",
            at + 1,
            quote(frames[at])
        ));
    }
    let Some(last) = frames.iter().rposition(|cell| !cell.is_empty()) else {
        return Ok(Game::with_rules(rules));
    };
    // Under no-tap a lone nine is a whole frame.
    let is_lone = |cell: &str| {
        matches!(cell.as_bytes(), [b'0'..=b'9'])
            && notation::parse(cell, rules).is_ok_and(|game| game.frames_finished() == 0)
    };
    let read = |mends_last: bool| {
        let is_mended = |at: usize| is_lone(frames[at]) && (at < last || mends_last);
        let marks: String = (0..Game::FRAMES)
            .flat_map(|at| [if is_mended(at) { "|-" } else { "|" }, frames[at]])
            .collect();
        let mended = (0..=last).filter(|&at| is_mended(at)).count();
        notation::parse(&marks, rules).map(|game| (game, mended)).map_err(|error| error.to_string())
    };
    let fits = |mends_last| {
        read(mends_last)
            .is_ok_and(|(game, _)| recorded.is_none_or(|score| score.get() == game.score()))
    };
    let mends_last =
        is_lone(frames[last]) && fits(true) && (last + 1 == Game::FRAMES || !fits(false));
    let (game, mended) = read(mends_last)?;
    for _ in 0..mended {
        cells.remark(Remark::LostZero);
    }
    if is_lone(frames[last]) && !mends_last && fits(true) {
        cells.remark(Remark::PerhapsLostZero);
    }
    Ok(game)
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
