use std::ops::Range;

use super::{Frame, Game, PINS};

/// What a frame is worth so far, and whether that is final.
struct Worth {
    pins: u16,
    settled: bool,
}

impl Game {
    /// The total: what the game would score if every remaining ball missed.
    pub fn score(&self) -> u16 {
        self.frame_spans().map(|span| self.worth(span.start).pins).sum()
    }

    /// What the game would score if every remaining ball cleared the rack.
    pub fn max_score(&self) -> u16 {
        let mut best = *self;
        while let Some(next) = best.next_ball() {
            best.record(next, next.rack().clearing());
        }
        best.score()
    }

    /// The frames that have been begun.
    pub fn frames(&self) -> impl Iterator<Item = Frame<'_>> {
        self.frame_spans().zip(1..).scan(0, |total, (span, number)| {
            let worth = self.worth(span.start);
            *total += worth.pins;
            Some(Frame {
                number,
                balls: &self.balls[span],
                total: worth.settled.then_some(*total),
                finished: number <= self.frames_finished(),
            })
        })
    }

    /// The frame with this number, from 1 to 10, if it has been begun.
    pub fn frame(&self, number: usize) -> Option<Frame<'_>> {
        self.frames().nth(number.checked_sub(1)?)
    }

    fn frame_spans(&self) -> impl Iterator<Item = Range<usize>> {
        let ends = self.frame_ends[..self.frames_begun()].iter().map(|&end| usize::from(end));
        ends.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
    }

    fn worth(&self, start: usize) -> Worth {
        let (first, second, third) =
            (self.balls[start], self.balls[start + 1], self.balls[start + 2]);
        let marked = first.cleared || second.cleared;
        let (pins, balls) = if self.rules.has_bonus_balls() {
            // A strike and its two bonus balls, or a spare and its one, are three in a row.
            let third = if marked { third.credit } else { 0 };
            (first.credit + second.credit + third, 2 + usize::from(marked))
        } else if first.cleared {
            (3 * PINS, 1)
        } else if marked {
            (PINS + first.credit, 2)
        } else {
            (first.credit + second.credit, 2)
        };
        Worth { pins: pins.into(), settled: start + balls <= self.thrown.into() }
    }
}
