//! A game as a GIF, in which the card fills ball by ball.

use std::io;

use super::PictureError;
use super::canvas::Canvas;
use super::drawing;
use super::palette::Palette;
use super::strip::{Strip, WIDTH};
use crate::card::{Card, call, commentary, result};
use crate::odds::{Expectations, Story};
use crate::series::{MOST_BOWLERS, Round, Series};
use crate::stats::Records;

/// A GIF counts time in hundredths of a second.
const TIME_FOR_BALLS: usize = 2500;
const TIME_AT_START: u16 = 100;
const TIME_ON_RESULT: u16 = 600;
/// Viewers slow down a frame that is any shorter.
const SHORTEST_FRAME: usize = 2;
const LONGEST_FRAME: usize = 250;

pub fn gif(series: &Series, game: usize) -> Result<Vec<u8>, PictureError> {
    let whole = &series.rounds()[game];
    match drawing::bowlers(whole).count() {
        _ if whole.ball_count() == 0 => return Err(PictureError::NoBalls),
        bowlers if bowlers > MOST_BOWLERS => return Err(PictureError::TooManyBowlers(bowlers)),
        _ => {}
    }
    let story = Story::of(whole, &Expectations::before(series, game, &Records::default()));
    let drawing = |round: &Round, sentence: Option<String>| {
        let card = Card::new(round, &series.rounds()[..game]);
        let mut strips = vec![drawing::header(series, None), drawing::game_heading(&card, None)];
        strips.extend(drawing::rows(&card, whole));
        strips.push(drawing::caption(&sentence.unwrap_or_default()));
        strips
    };
    let start = whole.cut(0);
    let mut frames = vec![(drawing(&start, start.up().map(call::who_is_up)), TIME_AT_START)];
    for (balls, delay) in (1..).zip(delays(whole, &story)) {
        let round = whole.cut(balls);
        frames.push((
            drawing(&round, commentary::of(&round, &story, commentary::Chances::Hidden)),
            delay,
        ));
    }
    let result = if whole.is_over() {
        result::of_last_game(&series.up_to(game))
    } else {
        "The game is not finished.".to_owned()
    };
    frames.push((drawing(whole, Some(result)), TIME_ON_RESULT));
    Ok(encode(frames)?)
}

/// The time is shared out so that what is worth reading stays longest.
fn delays(round: &Round, story: &Story) -> Vec<u16> {
    let weight = |(number, (_, ball)): (usize, (_, bowling::Ball))| match ball.mark() {
        _ if story.turning_points().contains(&number) => 8,
        bowling::Mark::Strike | bowling::Mark::Spare => 3,
        _ if ball.is_first() => 1,
        _ => 2,
    };
    let weights: Vec<usize> = (1..).zip(round.balls()).map(weight).collect();
    let total: usize = weights.iter().sum();
    let delay = |weight: usize| {
        (TIME_FOR_BALLS * weight / total).clamp(SHORTEST_FRAME, LONGEST_FRAME) as u16
    };
    weights.into_iter().map(delay).collect()
}

fn encode(frames: Vec<(Vec<Strip>, u16)>) -> io::Result<Vec<u8>> {
    let mut canvas = Canvas::for_strips(&frames[0].0);
    let mut encoder = gif::Encoder::new(Vec::new(), WIDTH, canvas.height(), &canvas.palette())
        .map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = vec![Palette::UNCHANGED; canvas.pixels().len()];
    for (strips, delay) in frames {
        canvas.draw(strips)?;
        let frame = gif::Frame { delay, ..changes(&shown, canvas.pixels()) };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
        shown.copy_from_slice(canvas.pixels());
    }
    encoder.into_inner().map_err(io::Error::other)
}

/// The rows from the first to the last that differ, in which the rest shows through.
fn changes(old: &[u8], new: &[u8]) -> gif::Frame<'static> {
    let width = usize::from(WIDTH);
    let differences = || old.chunks(width).zip(new.chunks(width)).map(|(old, new)| old != new);
    let top = differences().position(|differs| differs).unwrap_or(0);
    let bottom = differences().rposition(|differs| differs).unwrap_or(0) + 1;
    let pixels = old[top * width..bottom * width].iter().zip(&new[top * width..]);
    gif::Frame {
        top: top as u16,
        width: WIDTH,
        height: (bottom - top) as u16,
        transparent: Some(Palette::UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels
            .map(|(old, &new)| if *old == new { Palette::UNCHANGED } else { new })
            .collect(),
        ..gif::Frame::default()
    }
}
