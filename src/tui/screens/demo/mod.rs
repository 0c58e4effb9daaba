//! The demo. It plays games by itself, and lets anyone who presses a key bowl a few frames.
//!
//! Read [`Demo`] first. `show.rs` plays the games, and `challenge.rs` is the visitor's game.

mod assets;
mod challenge;
mod programme;
mod show;
mod simulator;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::kiosk::StaffExit;
use super::{Effect, Event, Job, Screen};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::Model;
use crate::tui::theme::Theme;
use crate::tui::widgets::Title;
use challenge::Challenge;
pub use show::Show;

const PRACTICE_IDLE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct DemoOptions {
    pub seed: u64,
    /// The speed of playback, where 1 is the usual speed.
    pub speed: f64,
    pub kiosk: bool,
}

pub struct Demo {
    kiosk: bool,
    seed: u64,
    show: Show,
    practice: Option<Practice>,
    staff_exit: StaffExit,
}

struct Practice {
    challenge: Challenge,
    last_key: Duration,
}

impl Demo {
    pub fn new(DemoOptions { seed, speed, kiosk }: DemoOptions) -> Self {
        Self {
            kiosk,
            seed,
            show: Show::new(seed, speed),
            practice: None,
            staff_exit: StaffExit::default(),
        }
    }

    fn end_practice(&mut self, now: Duration) {
        if self.practice.take().is_some() {
            self.show.resume(now);
        }
    }
}

impl Screen for Demo {
    fn context(&self, _: &Model) -> Context {
        if self.practice.is_some() { Context::Practice } else { Context::Demo }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        if self.staff_exit.press(action) {
            return vec![Effect::Quit];
        }
        match (action, &mut self.practice) {
            (Action::StaffKey | Action::StaffQuit, _) => {}
            (Action::Quit | Action::Suspend, _) | (Action::Back, Some(_)) => {
                self.end_practice(model.now);
            }
            (Action::Back, None) => return vec![Effect::Close],
            (_, practice) => {
                let is_new = practice.is_none();
                let challenge =
                    || Challenge::new(self.seed.wrapping_add(model.now.as_millis() as u64));
                let practice = practice.get_or_insert_with(|| Practice {
                    challenge: challenge(),
                    last_key: model.now,
                });
                practice.last_key = model.now;
                if !is_new || action.is_ball() {
                    practice.challenge.press(action, model.now);
                }
            }
        }
        Vec::new()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        let now = model.now;
        match (event, &mut self.practice) {
            (Event::Opened, _) => {
                self.show.resume(now);
                return vec![Effect::Job(Job::HouseRecords(model.clock.day()))];
            }
            (Event::HouseRecords(house), _) => self.show.set_house(house),
            (_, Some(practice)) if now >= practice.last_key + PRACTICE_IDLE => {
                self.end_practice(now);
            }
            (_, Some(practice)) => practice.challenge.advance_to(now),
            (_, None) => return self.show.advance(model).into_iter().collect(),
        }
        Vec::new()
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        match &self.practice {
            Some(Practice { challenge, last_key }) => {
                challenge.wake_at(model).or(Some(*last_key + PRACTICE_IDLE))
            }
            None => self.show.wake_at(model),
        }
    }

    fn title(&self, _: &Model) -> Title {
        match &self.practice {
            Some(practice) => practice.challenge.title(),
            None => self.show.title(),
        }
    }

    fn action_at(&self, _: &Model, _: Rect, _: Position) -> Option<Action> {
        Some(Action::PlayPause)
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        match &mut self.practice {
            Some(practice) => practice.challenge.render(model, area, buffer, theme),
            None => self.show.render(model, area, buffer, theme),
        }
    }

    fn hint(&self, mut hint: Hint, _: &Model) -> Option<Hint> {
        match (hint.action, &self.practice) {
            (Action::Quit, _) => (!self.kiosk).then_some(hint),
            (Action::Commands, _) => None,
            (_, Some(practice)) => practice.challenge.hint(hint),
            (Action::Digit(_), None) => {
                hint.label = "Press any key".to_owned();
                hint.text = format!("to bowl {} frames against the house", challenge::FRAMES);
                Some(hint)
            }
            (Action::Back, None) => Some(hint),
            (_, None) => None,
        }
    }

    fn has_way_back(&self, _: &Model) -> bool {
        self.practice.is_some()
    }

    fn is_locked(&self) -> bool {
        self.kiosk
    }
}
