use std::ops::Range;

use super::{Ball, Frame, FrameError, PINS, Rack, Roll, RollError, Rules};

/// A game has at most two balls in each of nine frames, and three in the tenth.
const MOST_BALLS: usize = 21;

/// One bowler's game, at any point from before the first ball to after the last.
///
/// A game is small, needs no heap and is `Copy`, so trying a ball out costs nothing.
///
/// ```
/// use bowling::{Game, Roll};
///
/// let mut game = Game::new();
/// for _ in 0..3 {
///     game.roll(Roll::new(10)?)?;
/// }
/// assert_eq!((game.score(), game.max_score()), (60, 300));
/// # Ok::<(), bowling::RollError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    rules: Rules,
    balls: [Ball; MOST_BALLS],
    thrown: u8,
    /// For each frame, the index in `balls` just past the frame's latest ball.
    frame_ends: [u8; Game::FRAMES],
    next: Option<NextBall>,
}

/// What a frame is worth so far, and whether that is final.
struct Worth {
    pins: u16,
    settled: bool,
}

/// Where the next ball of a game goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NextBall {
    frame: u8,
    ball: u8,
    fill: bool,
    rack: Rack,
}

impl NextBall {
    /// The frame, from 1 to 10.
    pub fn frame(self) -> usize {
        self.frame.into()
    }

    /// The ball of that frame, from 1 to 3.
    pub fn ball(self) -> usize {
        self.ball.into()
    }

    /// Whether the ball is a fill ball, earned by a strike or spare in the tenth.
    pub fn is_fill(self) -> bool {
        self.fill
    }

    /// The pins that the ball faces.
    pub fn rack(self) -> Rack {
        self.rack
    }

    const fn opening(frame: u8) -> Self {
        Self { frame, ball: 1, fill: false, rack: Rack::FRESH }
    }

    fn following(self, thrown: Ball, rules: Rules) -> Option<Self> {
        let rack = if thrown.cleared { Rack::FRESH } else { self.rack.after(thrown.roll) };
        let same_frame = Self { ball: self.ball + 1, rack, ..self };
        let rack_is_done = thrown.cleared || self.ball == 2;
        if self.frame() < Game::FRAMES {
            Some(if rack_is_done { Self::opening(self.frame + 1) } else { same_frame })
        } else if rules.has_bonus_balls() && (self.fill || thrown.cleared) {
            (self.ball < 3).then_some(Self { fill: true, ..same_frame })
        } else {
            (!rack_is_done).then_some(same_frame)
        }
    }
}

impl Game {
    /// The frames in a game.
    pub const FRAMES: usize = 10;
    /// The best score there is, under any of the rules.
    pub const PERFECT: u16 = 300;

    /// A game under the standard rules, before its first ball.
    pub fn new() -> Self {
        Self::with_rules(Rules::Standard)
    }

    /// A game under these rules, before its first ball.
    pub fn with_rules(rules: Rules) -> Self {
        Self {
            rules,
            balls: [Ball::UNTHROWN; MOST_BALLS],
            thrown: 0,
            frame_ends: [0; Self::FRAMES],
            next: Some(NextBall::opening(1)),
        }
    }

    /// Takes the next ball.
    ///
    /// # Errors
    /// If the rules refuse the ball. The game is then unchanged.
    pub fn roll(&mut self, roll: Roll) -> Result<(), RollError> {
        let next = self.next.ok_or(RollError::GameOver)?;
        next.rack.check(roll)?;
        self.record(next, roll);
        Ok(())
    }

    /// Takes the balls of the next frame. They need not finish it, but then no frame can follow.
    ///
    /// # Errors
    /// If the balls are not the beginning or the whole of one frame. The game is then unchanged.
    pub fn roll_frame(&mut self, rolls: impl IntoIterator<Item = Roll>) -> Result<(), FrameError> {
        let frame = self.frames_finished() + 1;
        if self.frames_begun() == frame {
            return Err(FrameError::Short(frame));
        }
        let mut game = *self;
        for roll in rolls {
            if game.frames_finished() == frame {
                return Err(FrameError::Long(frame));
            }
            game.roll(roll).map_err(|error| FrameError::Refused(frame, error))?;
        }
        if game.thrown == self.thrown {
            return Err(FrameError::Empty(frame));
        }
        *self = game;
        Ok(())
    }

    /// The game as it stood after its first `balls` balls.
    #[must_use]
    pub fn rewound(&self, balls: usize) -> Self {
        let mut game = Self::with_rules(self.rules);
        for ball in self.balls().iter().take(balls) {
            if let Some(next) = game.next {
                game.record(next, ball.roll);
            }
        }
        game
    }

    /// The rules that the game is scored by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Where the next ball goes, or `None` once the game is over.
    pub fn next_ball(&self) -> Option<NextBall> {
        self.next
    }

    /// Whether the tenth frame has ended.
    pub fn is_complete(&self) -> bool {
        self.next.is_none()
    }

    /// The balls thrown so far.
    pub fn balls(&self) -> &[Ball] {
        &self.balls[..self.thrown.into()]
    }

    /// How many frames have a ball in them.
    pub fn frames_begun(&self) -> usize {
        self.balls().last().map_or(0, |ball| ball.frame())
    }

    /// How many frames have ended.
    pub fn frames_finished(&self) -> usize {
        self.next.map_or(Self::FRAMES, |next| next.frame() - 1)
    }

    pub(super) fn record(&mut self, next: NextBall, roll: Roll) {
        let (fresh, standing) = (next.rack.is_fresh(), next.rack.standing());
        let cleared = roll.pins() >= if fresh { self.rules.strike_count() } else { standing };
        let credit = if cleared { standing } else { roll.pins() };
        let ball = Ball { roll, credit, frame: next.frame, fresh, cleared };
        self.balls[usize::from(self.thrown)] = ball;
        self.thrown += 1;
        self.frame_ends[next.frame() - 1] = self.thrown;
        self.next = next.following(ball, self.rules);
    }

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
            // A frame with a strike or a spare is worth three balls in a row: the strike and two
            // more, or the spare's two and one more.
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

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}
