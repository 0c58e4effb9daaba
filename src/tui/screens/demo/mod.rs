//! The lane-desk demo: a series fed by a timer, and a practice card for whoever touches a key.

mod assets;
mod programme;
mod show;
mod simulator;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::kiosk::StaffExit;
use super::{Effect, Event, Job, Live, Screen};
use crate::series::{Person, Series};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::lane::{Lane, LaneKind};
use crate::tui::model::{LaneId, Model};
use crate::tui::theme::Theme;
use crate::tui::widgets::Title;
pub use show::Show;

const PRACTICE_IDLE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct DemoOptions {
    pub seed: u64,
    /// How many times faster than usual it plays.
    pub speed: f64,
    pub kiosk: bool,
}

pub struct Demo {
    kiosk: bool,
    show: Show,
    practice: Option<Practice>,
    staff_exit: StaffExit,
}

/// A visitor's card. Its lane is in a model of its own, which nothing saves.
struct Practice {
    model: Model,
    card: Live,
    last_key: Duration,
}

impl Practice {
    fn new(now: Duration, animates: bool) -> Self {
        let mut series = Series::blank();
        "Guest".parse().ok().map(|name| series.add_bowler(Person::named(name)));
        let mut model = Model::new(animates);
        model.now = now;
        let lane = model.put(LaneId::FIRST, Lane::new(series, LaneKind::Practice));
        Self { model, card: Live::new(lane), last_key: now }
    }

    fn press(&mut self, action: Action) {
        self.last_key = self.model.now;
        self.card.update(action, &mut self.model);
    }
}

impl Demo {
    pub fn new(DemoOptions { seed, speed, kiosk }: DemoOptions) -> Self {
        Self {
            kiosk,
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
            (_, Some(practice)) => practice.press(action),
            (_, None) => {
                let practice = self.practice.insert(Practice::new(model.now, model.animates));
                if action.is_ball() {
                    practice.press(action);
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
                return vec![Effect::Job(Job::HouseRecords(model.date.date()))];
            }
            (Event::HouseRecords(house), _) => self.show.set_house(house, now),
            (_, Some(practice)) if now >= practice.last_key + PRACTICE_IDLE => {
                self.end_practice(now);
            }
            (_, Some(practice)) => practice.model.now = now,
            (_, None) => return self.show.advance(model).into_iter().collect(),
        }
        Vec::new()
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        match &self.practice {
            Some(Practice { model, card, last_key }) => {
                card.wake_at(model).or(Some(*last_key + PRACTICE_IDLE))
            }
            None => self.show.wake_at(model),
        }
    }

    fn title(&self, _: &Model) -> Title {
        match &self.practice {
            Some(practice) => practice.card.title(&practice.model),
            None => self.show.title(),
        }
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        match &self.practice {
            Some(practice) => practice.card.action_at(&practice.model, area, position),
            None => Some(Action::Harmless),
        }
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        match &mut self.practice {
            Some(practice) => practice.card.draw(&practice.model, area, buffer, theme),
            None => self.show.render(model, area, buffer, theme),
        }
    }

    fn hint(&self, mut hint: Hint, _: &Model) -> Option<Hint> {
        match (hint.action, &self.practice) {
            (Action::Quit, _) => (!self.kiosk).then_some(hint),
            (Action::Commands, _) => None,
            (_, Some(practice)) => practice.card.hint(hint, &practice.model),
            (Action::Digit(_), None) => {
                hint.label = "Press any key".to_owned();
                hint.text = "to try it".to_owned();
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
