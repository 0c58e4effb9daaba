//! The live card: one lane, and the mode that its keys are in.

mod layout;
mod modes;
mod panel;
mod view;

use std::time::Duration;

use ratatui::{buffer::Buffer, layout::Rect};

use super::{Effect, Event, FileWork, History, Screen};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::Outcome;
use crate::tui::theme::Theme;
use crate::tui::widgets::{ANIMATION_STEP, Cheer};
use modes::{Mode, Next, Scoring};

pub struct Live {
    lane: LaneId,
    mode: Box<dyn Mode>,
    /// With when it began.
    cheer: Option<(Cheer, Duration)>,
}

impl Live {
    pub fn new(lane: LaneId) -> Self {
        Self { lane, mode: Box::new(Scoring::default()), cheer: None }
    }

    /// The cheer that is running, and for how long it has.
    fn cheer(&self, now: Duration) -> Option<(Cheer, Duration)> {
        let (cheer, began) = self.cheer?;
        let age = now.saturating_sub(began);
        (age < cheer.length()).then_some((cheer, age))
    }

    fn follow(&mut self, outcome: Outcome<Next>, model: &mut Model) -> Vec<Effect> {
        self.cheer = None;
        let lane = &mut model[self.lane];
        match outcome {
            Err(refusal) => lane.notice = Some(refusal),
            Ok(Next::Stay) => {}
            Ok(Next::Celebrate) => {
                let cheer = Cheer::of(lane.round());
                if model.animates {
                    self.cheer = cheer.map(|cheer| (cheer, model.now));
                }
            }
            Ok(Next::Mode(mode)) => self.mode = mode,
            Ok(Next::Score) => {
                lane.show_current_game();
                lane.keypad.unpick();
                self.mode = Box::new(Scoring::default());
            }
            Ok(Next::History) => return vec![Effect::open(History::new(self.lane, false))],
            Ok(Next::Series(series)) => {
                self.mode = Box::new(Scoring::default());
                return vec![FileWork::Start(self.lane, series).into()];
            }
        }
        Vec::new()
    }
}

impl Screen for Live {
    fn context(&self, model: &Model) -> Context {
        if model[self.lane].is_practice() { Context::Practice } else { self.mode.context() }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let lane = &mut model[self.lane];
        if action == Action::Habit || self.mode.ignores(action, lane) {
            return Vec::new();
        }
        lane.notice = None;
        let outcome = match action {
            Action::Undo => lane.undo().map(|()| Next::Score),
            Action::Redo => lane.redo().map(|()| Next::Score),
            Action::PinEntry => {
                lane.keypad.toggle_pin_entry();
                Ok(Next::Stay)
            }
            Action::Open(context) => Ok(modes::open(context, lane)),
            Action::Back => Ok(self.mode.back(lane)),
            _ => self.mode.update(action, lane),
        };
        self.follow(outcome, model)
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        let lane = &mut model[self.lane];
        match event {
            Event::Pasted(text) => {
                lane.notice = None;
                let outcome = self.mode.paste(&text, lane);
                return self.follow(outcome, model);
            }
            Event::Notice(notice) => lane.notice = Some(notice),
            _ => {}
        }
        Vec::new()
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let lane = &model[self.lane];
        view::View { lane, panel: self.mode.panel(lane), cheer: self.cheer(model.now), theme }
            .render(area, buffer);
    }

    fn hint(&self, hint: Hint, model: &Model) -> Option<Hint> {
        let lane = &model[self.lane];
        match hint.action {
            Action::Undo if !lane.timeline().can_redo() => None,
            _ => self.mode.hint(hint, lane),
        }
    }

    fn has_way_back(&self, model: &Model) -> bool {
        let lane = &model[self.lane];
        self.mode.context() != Context::Card
            || lane.shows_earlier_game()
            || lane.keypad.has_picked()
    }

    fn in_brief(&self, model: &Model) -> String {
        let lane = &model[self.lane];
        view::in_brief(lane, &self.mode.panel(lane))
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        self.cheer(model.now).map(|_| model.now + ANIMATION_STEP)
    }
}
