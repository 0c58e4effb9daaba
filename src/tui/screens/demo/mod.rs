//! The lane-desk demo: a series fed by a timer, and a practice card for whoever touches a key.

mod assets;
mod programme;
mod simulator;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::broadcast::{Broadcast, Extras};
use super::{Effect, Event, Live, Screen};
use crate::card::Role;
use crate::series::Series;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::lane::{Lane, SaveState};
use crate::tui::model::{LaneId, Model};
use crate::tui::theme::Theme;
use crate::tui::widgets::Title;
use programme::{Programme, Scene};

const PRACTICE_IDLE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct DemoOptions {
    pub seed: u64,
    /// How many times faster than usual it plays.
    pub speed: f64,
    pub kiosk: bool,
}

pub struct Demo {
    options: DemoOptions,
    programme: Programme,
    title: &'static str,
    broadcast: Broadcast,
    practice: Option<Practice>,
    /// The first half of the staff's chord has been pressed.
    armed: bool,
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
        "You".parse().ok().map(|name| series.add_bowler(name));
        let mut model = Model::new(animates);
        model.now = now;
        let lane = model.put(LaneId::FIRST, Lane::new(series, SaveState::Practice));
        Self { model, card: Live::new(lane), last_key: now }
    }

    fn press(&mut self, action: Action) {
        self.last_key = self.model.now;
        self.card.update(action, &mut self.model);
    }
}

impl Demo {
    pub fn new(options: DemoOptions) -> Self {
        let mut programme = Programme::new(options.seed);
        let Scene { title, series, averages } = programme.next_scene();
        let broadcast = Broadcast::new(series, 0, options.speed, averages);
        Self { options, programme, title, broadcast, practice: None, armed: false }
    }

    fn advance_to(&mut self, now: Duration) {
        self.broadcast.advance_to(now);
        if self.broadcast.is_playing() {
            return;
        }
        if self.broadcast.is_at_end() {
            let Scene { title, series, averages } = self.programme.next_scene();
            self.title = title;
            self.broadcast = Broadcast::new(series, 0, self.options.speed, averages);
        }
        self.broadcast.play(now);
    }

    fn end_practice(&mut self, now: Duration) {
        if self.practice.take().is_some() {
            self.broadcast.play(now);
        }
    }
}

impl Screen for Demo {
    fn context(&self, _: &Model) -> Context {
        if self.practice.is_some() { Context::Practice } else { Context::Demo }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let armed = std::mem::replace(&mut self.armed, action == Action::StaffKey);
        match (action, &mut self.practice) {
            (Action::StaffQuit, _) if armed => return vec![Effect::Quit],
            (Action::StaffKey | Action::StaffQuit, _) => {}
            (Action::Quit | Action::Suspend, _) | (Action::Back, Some(_)) => {
                self.end_practice(model.now)
            }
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

    fn receive(&mut self, _: Event, &mut Model { now, .. }: &mut Model) -> Vec<Effect> {
        match &mut self.practice {
            Some(practice) if now >= practice.last_key + PRACTICE_IDLE => self.end_practice(now),
            Some(practice) => practice.model.now = now,
            None => self.advance_to(now),
        }
        Vec::new()
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        match &self.practice {
            Some(Practice { model, card, last_key }) => {
                card.wake_at(model).or(Some(*last_key + PRACTICE_IDLE))
            }
            None => self.broadcast.wake_at(model),
        }
    }

    fn title(&self, _: &Model) -> Title {
        match &self.practice {
            Some(practice) => practice.card.title(&practice.model),
            None => Title::new(self.title, " DEMO, simulated ", Role::Pointer),
        }
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        match &self.practice {
            Some(practice) => practice.card.action_at(&practice.model, area, position),
            None => Some(Action::Habit),
        }
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        match &mut self.practice {
            Some(practice) => practice.card.draw(&practice.model, area, buffer, theme),
            None => {
                let lesson = assets::lesson(self.broadcast.round());
                let extras = Extras { state: "Frame".to_owned(), lesson: Some(lesson) };
                self.broadcast.render(extras, model, area, buffer, theme);
            }
        }
    }

    fn hint(&self, mut hint: Hint, _: &Model) -> Option<Hint> {
        match (hint.action, &self.practice) {
            (Action::Quit, _) => (!self.options.kiosk).then_some(hint),
            (_, Some(practice)) => practice.card.hint(hint, &practice.model),
            (Action::Digit(_), None) => {
                hint.label = "Press any key".to_owned();
                hint.text = "to try it";
                Some(hint)
            }
            (_, None) => None,
        }
    }

    fn has_way_back(&self, _: &Model) -> bool {
        self.practice.is_some()
    }

    fn is_locked(&self) -> bool {
        self.options.kiosk
    }
}
