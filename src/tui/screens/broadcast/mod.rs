//! A series played back a ball at a time, as replay and the demo both show it.

mod chart;
mod layout;
mod timeline;
mod view;

use std::time::Duration;

use crate::odds::{Expectations, Story};
use crate::series::{BowlerId, Round, Score, Series};
use crate::stats::Records;
use crate::tui::model::Model;
use crate::tui::widgets::{ANIMATION_STEP, Cheer};
use timeline::Timeline;
pub use view::Extras;

pub struct Broadcast {
    series: Series,
    records: Records,
    /// Averages that the model is told, and that give no handicap.
    expected: Vec<(BowlerId, Score)>,
    at: Moment,
    /// The game as it stood at that moment.
    round: Round,
    story: Story,
    timeline: Timeline,
    /// When the phase began, or `None` while paused.
    began: Option<Duration>,
    /// How many times faster than the demo it plays.
    pub speed: f64,
    pub plays_only_highlights: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub game: usize,
    /// How many are on the card.
    pub balls: usize,
    pub phase: Phase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Aiming,
    Rolling,
    /// The ball is on the card, and the pins are as it left them.
    Landed,
    Ending,
}

impl Moment {
    pub fn after(game: usize, balls: usize) -> Self {
        Self { game, balls, phase: if balls == 0 { Phase::Aiming } else { Phase::Landed } }
    }
}

impl Broadcast {
    /// Paused, before the first ball of this game.
    pub fn new(series: Series, game: usize, speed: f64, expected: Vec<(BowlerId, Score)>) -> Self {
        let mut broadcast = Self {
            round: series.rounds()[game].cut(0),
            timeline: Timeline::of(&series.rounds()[game]),
            series,
            records: Records::default(),
            expected,
            at: Moment::after(game, 0),
            story: Story::default(),
            began: None,
            speed,
            plays_only_highlights: false,
        };
        broadcast.at = broadcast.start_of(game);
        broadcast.retell();
        broadcast
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn at(&self) -> Moment {
        self.at
    }

    pub fn turning_points(&self) -> &[usize] {
        self.story.turning_points()
    }

    pub fn set_records(&mut self, records: Records) {
        self.records = records;
        self.retell();
    }

    pub fn start_of(&self, game: usize) -> Moment {
        match self.end_of(game) {
            no_balls @ Moment { balls: 0, .. } => no_balls,
            _ => Moment::after(game, 0),
        }
    }

    /// The ending screen, or the last ball of a game that was not finished.
    pub fn end_of(&self, game: usize) -> Moment {
        let round = &self.series.rounds()[game];
        let last_ball = Moment::after(game, round.ball_count());
        if round.is_over() { Moment { phase: Phase::Ending, ..last_ball } } else { last_ball }
    }

    pub fn is_at_end(&self) -> bool {
        self.at == self.end_of(self.series.last_index())
    }

    pub fn is_playing(&self) -> bool {
        self.began.is_some()
    }

    pub fn play(&mut self, now: Duration) {
        self.began = Some(now);
    }

    pub fn pause_at(&mut self, moment: Moment) {
        self.began = None;
        self.show(moment);
    }

    /// Moves on if it is time to. It pauses once the end has had its time.
    pub fn advance_to(&mut self, now: Duration) {
        if self.phase_ends().is_some_and(|ends| now >= ends) {
            let next = self.next_moment();
            self.began = next.map(|_| now);
            self.show(next.unwrap_or(self.at));
        }
    }

    pub fn wake_at(&self, model: &Model) -> Option<Duration> {
        let moves = self.at.phase == Phase::Rolling || self.cheer(model).is_some();
        let ends = self.phase_ends()?;
        Some(if moves && model.animates { ends.min(model.now + ANIMATION_STEP) } else { ends })
    }

    fn whole_round(&self) -> &Round {
        &self.series.rounds()[self.at.game]
    }

    fn next_moment(&self) -> Option<Moment> {
        let Moment { game, balls, phase } = self.at;
        let end = self.end_of(game);
        if self.at == end {
            return (game < self.series.last_index()).then(|| self.start_of(game + 1));
        }
        if phase == Phase::Rolling {
            return Some(Moment::after(game, balls + 1));
        }
        let next_ball = if self.plays_only_highlights {
            self.turning_points().iter().copied().find(|&ball| ball > balls)
        } else {
            (balls < end.balls).then_some(balls + 1)
        };
        Some(match next_ball {
            Some(ball) if phase == Phase::Aiming && ball == balls + 1 => {
                Moment { phase: Phase::Rolling, ..self.at }
            }
            Some(ball) => Moment { game, balls: ball - 1, phase: Phase::Aiming },
            None => end,
        })
    }

    fn show(&mut self, moment: Moment) {
        let before = std::mem::replace(&mut self.at, moment);
        if (before.game, before.balls) != (moment.game, moment.balls) {
            self.round = self.whole_round().cut(moment.balls);
        }
        if before.game != moment.game {
            self.timeline = Timeline::of(self.whole_round());
            self.retell();
        }
    }

    fn retell(&mut self) {
        let mut expectations = Expectations::before(&self.series, self.at.game, &self.records);
        for &(bowler, average) in &self.expected {
            expectations.expect(bowler, average);
        }
        self.story = Story::of(self.whole_round(), &expectations);
    }

    fn phase_length(&self) -> Duration {
        let cheer = Cheer::of(&self.round).map_or(Duration::ZERO, Cheer::length);
        let length = match self.at.phase {
            Phase::Aiming => Duration::from_millis(500),
            Phase::Rolling => Duration::from_millis(1600),
            // A highlight comes out of nowhere, so it takes longer to read.
            Phase::Landed if self.plays_only_highlights => Duration::from_secs(5) + cheer,
            Phase::Landed => Duration::from_millis(1900) + cheer,
            Phase::Ending => Duration::from_secs(8),
        };
        length.div_f64(self.speed)
    }

    fn phase_ends(&self) -> Option<Duration> {
        Some(self.began? + self.phase_length())
    }

    /// How long the phase has run.
    fn age(&self, model: &Model) -> Option<Duration> {
        Some(model.now.saturating_sub(self.began?))
    }

    /// The cheer that is running, and for how long it has.
    fn cheer(&self, model: &Model) -> Option<(Cheer, Duration)> {
        let (cheer, age) = (Cheer::of(&self.round)?, self.age(model)?);
        let is_running = self.at.phase == Phase::Landed && age.mul_f64(self.speed) < cheer.length();
        (is_running && model.animates).then_some((cheer, age))
    }
}
