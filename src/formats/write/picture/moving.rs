//! A game as a GIF, in which each ball goes down the lane and then on to the card.

use std::io;

use bowling::Mark;

use super::PictureError;
use super::canvas::Canvas;
use super::drawing;
use super::palette::Palette;
use super::strip::{Strip, WIDTH};
use crate::card::Card;
use crate::odds::{Expectations, Story};
use crate::scene::Shot;
use crate::series::{MOST_BOWLERS, Round, Series, turn};
use crate::stats::Records;
use crate::wording::{call, commentary, result};

// A GIF counts time in hundredths of a second.
const TIME_ON_PREVIEW: u16 = 200;
const TIME_ON_RESULT: u16 = 600;
const TIME_IN_MOTION: u16 = 8;
/// How long a caption stays: a fixed time, and a further time for each letter.
const TIME_TO_READ: (u16, u16) = (50, 4);
/// The moments of a shot that are drawn, as the ball rolls and then as the pins fly.
const MOMENTS: [f32; 10] = [0.25, 0.5, 0.75, 1.0, 1.15, 1.3, 1.45, 1.58, 1.74, 1.95];
/// The most balls that are animated, since motion is most of a GIF's size. In a longer game, the
/// best balls are chosen.
const MOST_IN_MOTION: usize = 45;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Balls {
    All,
    Highlights,
}

/// One game of a series, ready to be drawn at any moment.
struct Film<'a> {
    series: &'a Series,
    game: usize,
    whole: &'a Round,
    story: Story,
}

pub fn gif(series: &Series, game: usize, balls: Balls) -> Result<Vec<u8>, PictureError> {
    let whole = &*series.rounds()[game];
    match drawing::bowlers(whole).count() {
        _ if whole.ball_count() == 0 => return Err(PictureError::NoBalls),
        bowlers if bowlers > MOST_BOWLERS => return Err(PictureError::TooManyBowlers(bowlers)),
        _ => {}
    }
    let story = Story::of(whole, &Expectations::before(series, game, &Records::default()));
    Ok(encode(Film { series, game, whole, story }.frames(balls))?)
}

impl Film<'_> {
    fn frames(&self, balls: Balls) -> Vec<(Vec<Strip>, u16)> {
        let (last, highlights) = (self.whole.ball_count(), self.story.highlights());
        let shown: Vec<usize> =
            if balls == Balls::All { (1..=last).collect() } else { highlights.to_vec() };
        let mut in_motion = shown.clone();
        in_motion.sort_by_cached_key(|number| {
            (!highlights.contains(number), !self.is_worth_telling(*number))
        });
        in_motion.truncate(MOST_IN_MOTION);
        let result = if self.whole.is_over() {
            result::of_last_game(&self.series.up_to(self.game))
        } else {
            "The game is not finished.".to_owned()
        };

        // A chat shows the first frame as the preview, so it has the full card and flying pins.
        let best = highlights.iter().copied().max_by_key(|&number| {
            self.shot(number).and_then(|shot| shot.roll).map(|roll| roll.pins())
        });
        let mut frames = vec![(
            self.drawing(last, best.unwrap_or(last), Shot::IMPACT + 0.2, &result),
            TIME_ON_PREVIEW,
        )];
        let mut caption = String::new();
        for number in shown {
            if number == 1 || balls == Balls::Highlights {
                caption =
                    turn::up(&self.whole.cut(number - 1)).map(call::who_is_up).unwrap_or_default();
            }
            let moments = MOMENTS.iter().filter(|_| in_motion.contains(&number));
            frames.extend(
                moments.map(|&time| {
                    (self.drawing(number - 1, number, time, &caption), TIME_IN_MOTION)
                }),
            );
            caption = self.caption(number, balls);
            let delay = TIME_TO_READ.0 + TIME_TO_READ.1 * caption.chars().count() as u16;
            frames.push((self.drawing(number, number, Shot::AT_REST, &caption), delay));
        }
        frames.push((self.drawing(last, last, Shot::AT_REST, &result), TIME_ON_RESULT));
        frames
    }

    /// Draws one moment. The card shows the first `on_card` balls, and the lane shows ball `number`
    /// at `time`.
    fn drawing(&self, on_card: usize, number: usize, time: f32, caption: &str) -> Vec<Strip> {
        let round = self.whole.cut(on_card);
        let card = Card::new(&round, &self.series.rounds()[..self.game]);
        let mut strips =
            vec![drawing::header(self.series, None), drawing::game_heading(&card, None)];
        strips.extend(drawing::rows(&card, self.whole));
        strips.push(drawing::margin());
        strips.extend(
            self.shot(number)
                .map(|shot| drawing::lane(shot.at(time), self.whole.order()[number - 1])),
        );
        strips.push(drawing::caption(caption));
        strips
    }

    /// The shot for the ball with this number, counting all of the round's balls from 1.
    fn shot(&self, number: usize) -> Option<Shot> {
        let bowler = self.whole.order()[number - 1];
        let earlier = self.whole.order()[..number - 1].iter().filter(|&&id| id == bowler).count();
        Shot::of(self.whole.entry(bowler)?, earlier)
    }

    fn is_worth_telling(&self, number: usize) -> bool {
        let ball = self.whole.balls().nth(number - 1).map(|(_, ball)| ball);
        self.story.highlights().contains(&number)
            || ball.is_some_and(|ball| {
                matches!(ball.mark(), Mark::Strike | Mark::Spare | Mark::Foul)
                    || ball.roll().is_split()
            })
    }

    /// The caption for a ball. An ordinary ball gets only a name and a count, so that it can go by
    /// quickly.
    fn caption(&self, number: usize, balls: Balls) -> String {
        let round = self.whole.cut(number);
        match round.last_ball() {
            Some((entry, ball))
                if balls == Balls::All
                    && !self.is_worth_telling(number)
                    && !entry.is_blind_in(ball.frame()) =>
            {
                format!("{}: {}", entry.label(), ball.roll().pins())
            }
            _ => {
                commentary::of(&round, &self.story, commentary::Chances::Hidden).unwrap_or_default()
            }
        }
    }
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

/// A GIF frame for the smallest rectangle that holds every changed pixel. Unchanged pixels inside
/// it are transparent.
fn changes(old: &[u8], new: &[u8]) -> gif::Frame<'static> {
    let width = usize::from(WIDTH);
    let rows = || old.chunks(width).zip(new.chunks(width));
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0) + 1;
    let rows = || rows().take(bottom).skip(top).map(|(old, new)| old.iter().zip(new));
    let left =
        rows().filter_map(|mut row| row.position(|(old, new)| old != new)).min().unwrap_or(0);
    let right =
        rows().filter_map(|mut row| row.rposition(|(old, new)| old != new)).max().unwrap_or(0) + 1;
    let pixels = rows().flat_map(|row| row.take(right).skip(left));
    gif::Frame {
        top: top as u16,
        left: left as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        transparent: Some(Palette::UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels
            .map(|(old, &new)| if *old == new { Palette::UNCHANGED } else { new })
            .collect(),
        ..gif::Frame::default()
    }
}
