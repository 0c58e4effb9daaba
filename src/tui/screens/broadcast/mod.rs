//! Plays a series back a ball at a time. Both the replay and the demo use it.
//!
//! Read [`Broadcast`] and [`Moment`] first. `view.rs` draws them, in the areas from `layout.rs`.

mod chart;
mod layout;
mod timeline;
pub mod view;

use std::time::Duration;

use bowling::Ball;

use crate::odds::{Expectations, Story};
use crate::scene::Shot;
use crate::series::{BowlerId, Round, Score, Series};
use crate::stats::Records;
use crate::tui::model::Model;
use crate::tui::widgets::{ANIMATION_STEP, Cheer, LanePicture};
use timeline::Timeline;
pub use view::Extras;

/// How long the sweep takes to clear the pins, at the end of a ball's `Landed` phase.
const SWEEP: Duration = Duration::from_millis(600);

pub struct Broadcast {
    series: Series,
    records: Records,
    /// Averages to use for the chances of winning. They give no handicap.
    expected: Vec<(BowlerId, Score)>,
    at: Moment,
    /// The game as it stood at the moment `at`.
    round: Round,
    story: Story,
    timeline: Timeline,
    /// When the phase began, or `None` while paused.
    began: Option<Duration>,
    /// The speed of playback, where 1 is the demo's usual speed.
    pub speed: f64,
    pub plays_only_highlights: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    pub game: usize,
    /// How many of the game's balls are on the card.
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
    /// Makes a broadcast that is paused before the first ball of this game.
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

    pub fn highlights(&self) -> &[usize] {
        self.story.highlights()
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

    /// Moves to the next moment if it is due. Playback pauses after the last moment.
    pub fn advance_to(&mut self, now: Duration) {
        if self.phase_ends().is_some_and(|ends| now >= ends) {
            let next = self.next_moment();
            self.began = next.map(|_| now);
            self.show(next.unwrap_or(self.at));
        }
    }

    pub fn wake_at(&self, model: &Model) -> Option<Duration> {
        let ends = self.phase_ends()?;
        let sweep_starts = ends.saturating_sub(self.sweep_length());
        let next = match self.at.phase {
            _ if !model.animates => ends,
            Phase::Rolling => model.now + LanePicture::FRAME,
            Phase::Landed if model.now >= sweep_starts => model.now + LanePicture::FRAME,
            Phase::Landed if self.cheer(model).is_some() => {
                sweep_starts.min(model.now + 3 * ANIMATION_STEP)
            }
            Phase::Landed => sweep_starts,
            Phase::Aiming | Phase::Ending => ends,
        };
        Some(ends.min(next))
    }

    /// Switches to a longer version of the game, and plays from the ball after the first `balls`.
    pub fn follow(&mut self, series: Series, balls: usize, now: Duration) {
        *self = Self::new(series, self.at.game, self.speed, std::mem::take(&mut self.expected));
        self.show(Moment { game: self.at.game, balls, phase: Phase::Rolling });
        self.play(now);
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
            self.highlights().iter().copied().find(|&ball| ball > balls)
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
            Phase::Aiming => Duration::from_millis(500).mul_f32(self.pace().powi(2)),
            Phase::Rolling => Duration::from_secs_f32(Shot::AT_REST * self.pace()),
            // A highlight is shown without the balls before it, so the viewer needs longer.
            Phase::Landed if self.plays_only_highlights => Duration::from_secs(4) + cheer + SWEEP,
            Phase::Landed => Duration::from_millis(1300).mul_f32(self.pace()) + cheer + SWEEP,
            Phase::Ending => Duration::from_secs(8),
        };
        length.div_f64(self.speed)
    }

    /// A multiplier for how long the ball in view takes. Open frames go by quickly, and the ball
    /// that decides the game is drawn out.
    fn pace(&self) -> f32 {
        let number = self.at.balls + usize::from(self.at.phase != Phase::Landed);
        let is_in_open_frame = |(id, ball): (BowlerId, Ball)| {
            self.whole_round().entry(id)?.game()?.frame(ball.frame()).map(|frame| frame.is_open())
        };
        match self.whole_round().balls().nth(number.saturating_sub(1)).and_then(is_in_open_frame) {
            _ if self.story.clinched_by(number).is_some() => 1.8,
            _ if self.highlights().contains(&number) => 1.15,
            Some(true) => 0.65,
            _ => 0.9,
        }
    }

    /// The time within the shot's animation, or `None` if no ball has been released.
    fn time_in_shot(&self, model: &Model) -> Option<f32> {
        let age = self.age(model).filter(|_| model.animates);
        match self.at.phase {
            Phase::Rolling => {
                Some(Shot::AT_REST * age?.div_duration_f32(self.phase_length()).min(1.0))
            }
            Phase::Landed => {
                let sweeping = (age.unwrap_or_default() + self.sweep_length())
                    .saturating_sub(self.phase_length());
                Some(
                    Shot::AT_REST
                        + (Shot::CLEARED - Shot::AT_REST)
                            * sweeping.div_duration_f32(self.sweep_length()),
                )
            }
            Phase::Aiming | Phase::Ending => None,
        }
    }

    fn sweep_length(&self) -> Duration {
        SWEEP.div_f64(self.speed)
    }

    fn phase_ends(&self) -> Option<Duration> {
        Some(self.began? + self.phase_length())
    }

    /// How long the phase has run.
    fn age(&self, model: &Model) -> Option<Duration> {
        Some(model.now.saturating_sub(self.began?))
    }

    /// The cheer that is on show, and how long it has been running.
    fn cheer(&self, model: &Model) -> Option<(Cheer, Duration)> {
        let (cheer, age) = (Cheer::of(&self.round)?, self.age(model)?);
        let is_running = self.at.phase == Phase::Landed && age.mul_f64(self.speed) < cheer.length();
        (is_running && model.animates).then_some((cheer, age))
    }
}
