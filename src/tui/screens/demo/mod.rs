//! The lane-desk demo: a series fed by a timer, and a practice card for whoever touches a key.

mod assets;
mod programme;
mod simulator;
mod view;

use std::time::Duration;

use bowling::{PinSet, Roll};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{Effect, Event, Live, Screen};
use crate::card::Role;
use crate::series::Series;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::lane::{Lane, SaveState};
use crate::tui::model::{LaneId, Model};
use crate::tui::theme::Theme;
use crate::tui::widgets::{ANIMATION_STEP, Cheer, Title};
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
        let phase_ends = self.phase_began + self.phase_length();
        match &mut self.practice {
            Some(practice) if now >= practice.last_key + PRACTICE_IDLE => self.end_practice(now),
            Some(practice) => practice.model.now = now,
            None if now >= phase_ends => {
                self.phase = self.next_phase();
                self.phase_began = now;
            }
            None => {}
        }
        Vec::new()
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        let phase_ends = self.phase_began + self.phase_length();
        Some(match (&self.practice, self.phase) {
            (Some(Practice { model, card, last_key }), _) => {
                card.wake_at(model).unwrap_or(*last_key + PRACTICE_IDLE)
            }
            (None, Phase::Rolling(_) | Phase::Cheering(..)) if self.options.animates => {
                phase_ends.min(model.now + ANIMATION_STEP)
            }
            (None, _) => phase_ends,
        })
    }

    fn title(&self, _: &Model) -> Title {
        match &self.practice {
            Some(practice) => practice.card.title(&practice.model),
            None => Title::new(self.scene.title, " DEMO, simulated ", Role::Pointer),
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
            None => self.render(model.now.saturating_sub(self.phase_began), area, buffer, theme),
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
