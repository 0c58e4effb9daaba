//! The lane-desk demo: a series fed by a timer, and a practice card for whoever touches a key.

mod assets;
mod programme;
mod simulator;
mod view;

use std::time::Duration;

use bowling::{PinSet, Roll};
use ratatui::{buffer::Buffer, layout::Rect};

use super::{Live, Reply, Request, SaveState, Screen};
use crate::series::Series;
use crate::tui::keys::{Action, Binding, Context};
use crate::tui::widgets::{Cheer, FRAME, Hint, Look};
use programme::{Programme, Scene};

const PRACTICE_IDLE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct DemoOptions {
    pub seed: u64,
    /// How many times faster than usual it plays.
    pub speed: f64,
    pub kiosk: bool,
    pub animates: bool,
}

pub struct Demo {
    options: DemoOptions,
    programme: Programme,
    scene: Scene,
    phase: Phase,
    phase_began: Duration,
    /// A visitor's card, and when they last pressed a key.
    practice: Option<(Live, Duration)>,
    /// The first half of the staff's chord has been pressed.
    armed: bool,
}

#[derive(Clone, Copy)]
enum Phase {
    Aiming,
    Rolling(Roll),
    /// The ball is on the card, and these pins are left.
    Cheering(Cheer, PinSet),
    Reading(PinSet),
    GameOver,
}

impl Demo {
    pub fn new(options: DemoOptions) -> Self {
        let mut programme = Programme::new(options.seed);
        let scene = programme.next_scene();
        Self {
            options,
            programme,
            scene,
            phase: Phase::Aiming,
            phase_began: Duration::ZERO,
            practice: None,
            armed: false,
        }
    }

    fn phase_length(&self) -> Duration {
        let length = match self.phase {
            Phase::Aiming => Duration::from_millis(500),
            Phase::Rolling(_) => Duration::from_millis(1600),
            Phase::Cheering(cheer, _) => cheer.length(),
            Phase::Reading(_) => Duration::from_millis(2000),
            Phase::GameOver => Duration::from_secs(6),
        };
        length.div_f64(self.options.speed)
    }

    fn next_phase(&mut self) -> Phase {
        match self.phase {
            Phase::Aiming => {
                self.programme.next_roll(&self.scene).map_or(Phase::GameOver, Phase::Rolling)
            }
            Phase::Rolling(roll) => {
                let left = roll.leave().unwrap_or_default();
                self.scene.round.roll(roll).map_or(Phase::GameOver, |()| {
                    match Cheer::of(&self.scene.round) {
                        Some(cheer) if self.options.animates => Phase::Cheering(cheer, left),
                        _ => Phase::Reading(left),
                    }
                })
            }
            Phase::Cheering(_, left) => Phase::Reading(left),
            Phase::Reading(_) if self.scene.round.is_over() => Phase::GameOver,
            Phase::Reading(_) => Phase::Aiming,
            Phase::GameOver => {
                self.scene = self.programme.next_scene();
                Phase::Aiming
            }
        }
    }

    fn end_practice(&mut self, now: Duration) {
        if self.practice.take().is_some() {
            self.phase_began = now;
        }
    }
}

impl Screen for Demo {
    fn context(&self) -> Context {
        if self.practice.is_some() { Context::Practice } else { Context::Demo }
    }

    fn update(&mut self, action: Action, now: Duration) -> Reply {
        let armed = std::mem::replace(&mut self.armed, action == Action::StaffKey);
        match (action, &mut self.practice) {
            (Action::StaffQuit, _) if armed => return Reply::Ask(Request::Quit),
            (Action::StaffKey | Action::StaffQuit, _) => {}
            (Action::Quit | Action::Suspend, _) | (Action::Back, Some(_)) => self.end_practice(now),
            (_, Some((card, last_key))) => {
                *last_key = now;
                card.update(action, now);
            }
            (_, None) => {
                let mut series = Series::blank();
                "You".parse().ok().map(|name| series.add_bowler(name));
                let mut card = Live::new(series, SaveState::Practice, self.options.animates);
                if action.is_ball() {
                    card.update(action, now);
                }
                self.practice = Some((card, now));
            }
        }
        Reply::Stay
    }

    fn advance_to(&mut self, now: Duration) {
        let phase_ends = self.phase_began + self.phase_length();
        match &mut self.practice {
            Some((_, last_key)) if now >= *last_key + PRACTICE_IDLE => self.end_practice(now),
            Some((card, _)) => card.advance_to(now),
            None if now >= phase_ends => (self.phase, self.phase_began) = (self.next_phase(), now),
            None => {}
        }
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let phase_ends = self.phase_began + self.phase_length();
        Some(match (&self.practice, self.phase) {
            (Some((card, last_key)), _) => card.wake_at(now).unwrap_or(*last_key + PRACTICE_IDLE),
            (None, Phase::Rolling(_) | Phase::Cheering(..)) if self.options.animates => {
                phase_ends.min(now + FRAME)
            }
            (None, _) => phase_ends,
        })
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer, look: Look) {
        match &self.practice {
            Some((card, _)) => card.draw(area, buffer, look),
            None => self.render(area, buffer, look),
        }
    }

    fn hint(&self, binding: &Binding) -> Option<Hint> {
        match (binding.action(), &self.practice) {
            (Action::Quit, _) => (!self.options.kiosk).then(|| Hint::of(binding)),
            (_, Some((card, _))) => card.hint(binding),
            (Action::Digit(_), None) => Some(Hint {
                label: "Press any key".to_owned(),
                text: "to try it",
                ..Hint::of(binding)
            }),
            (_, None) => None,
        }
    }

    fn has_way_back(&self) -> bool {
        self.practice.is_some()
    }

    fn is_locked(&self) -> bool {
        self.options.kiosk
    }
}
