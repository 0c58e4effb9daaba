//! The lanes, the screens that are open, and which of them gets the keys.

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Widget;

use super::keys::{Action, Hint, Key};
use super::lane::Lane;
use super::model::{LaneId, Model};
use super::notice::Notice;
use super::screens::{Effect, Event, Help, Live, Screen};
use super::theme::Theme;
use super::widgets::{Footer, Message};
use crate::series::Series;

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 12;

pub struct App {
    pub(super) model: Model,
    /// The last is on top.
    screens: Vec<(ScreenId, Box<dyn Screen>)>,
    screens_opened: u64,
    /// What screens have asked for, and the loop has yet to do.
    asked: VecDeque<(ScreenId, Effect)>,
    last_key: Option<Key>,
}

/// Never used twice, so an answer to a screen that has closed reaches no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ScreenId(u64);

impl App {
    pub fn new(animates: bool) -> Self {
        Self {
            model: Model::new(animates),
            screens: Vec::new(),
            screens_opened: 0,
            asked: VecDeque::new(),
            last_key: None,
        }
    }

    pub fn open(&mut self, screen: Box<dyn Screen>) {
        self.screens_opened += 1;
        let id = ScreenId(self.screens_opened);
        self.screens.push((id, screen));
        self.send(id, Event::Opened);
    }

    pub fn series(&self, lane: LaneId) -> Option<&Series> {
        self.model.lane(lane).map(Lane::series)
    }

    pub fn save_failure(&self, lane: LaneId) -> Option<&str> {
        self.model.lane(lane)?.save_failure()
    }

    pub fn notify(&mut self, notice: Notice) {
        self.send_to_top(Event::Notice(notice));
    }

    /// Leaves the lane's card as the only screen.
    pub(super) fn show_card(&mut self, lane: LaneId) {
        self.screens.clear();
        self.open(Box::new(Live::new(lane)));
    }

    /// The last screen stays, because Esc never quits.
    pub(super) fn close(&mut self, id: ScreenId) {
        if self.screens.len() > 1 {
            self.screens.retain(|(open, _)| *open != id);
        }
    }

    pub(super) fn next_effect(&mut self) -> Option<(ScreenId, Effect)> {
        self.asked.pop_front()
    }

    pub(super) fn send(&mut self, to: ScreenId, event: Event) {
        if let Some((_, screen)) = self.screens.iter_mut().find(|(id, _)| *id == to) {
            let effects = screen.receive(event, &mut self.model);
            self.asked.extend(effects.into_iter().map(|effect| (to, effect)));
        }
    }

    pub(super) fn send_to_top(&mut self, event: Event) {
        if let Some(&(top, _)) = self.screens.last() {
            self.send(top, event);
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        self.last_key = Some(key);
        if let Some(action) = self.action_of(key) {
            self.act(action);
        }
    }

    /// Presses the last key again, if it is a ball on the screen that is now on top.
    pub(super) fn repeat_ball(&mut self) {
        if let Some(action) = self.last_key.and_then(|key| self.action_of(key))
            && action.is_ball()
        {
            self.act(action);
        }
    }

    /// When the screen next changes by itself.
    pub(super) fn wake_at(&self) -> Option<Duration> {
        self.top()?.wake_at(&self.model)
    }

    pub(super) fn advance_to(&mut self, now: Duration) {
        self.model.now = now;
        self.send_to_top(Event::TimePassed);
    }

    pub(super) fn draw(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let footer = Footer { hints: self.hints(), theme };
        let Some((_, screen)) = self.screens.last_mut() else { return };
        if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
            let brief = screen.in_brief(&self.model);
            let text = format!("Needs {LEAST_WIDTH}x{LEAST_HEIGHT}. Keys still work. {brief}");
            return Message { notice: &Notice::news(text), theme }.render(area, buffer);
        }
        let [body, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
        screen.draw(&self.model, body, buffer, theme);
        footer.render(bottom, buffer);
    }

    fn act(&mut self, action: Action) {
        let Some((id, screen)) = self.screens.last_mut() else { return };
        let effects = match action {
            Action::Quit if !screen.is_locked() => vec![Effect::Quit],
            Action::Suspend if !screen.is_locked() => vec![Effect::Suspend],
            Action::Repaint => vec![Effect::Repaint],
            Action::Help => vec![Effect::open(Help::new(screen.context(&self.model)))],
            action => screen.update(action, &mut self.model),
        };
        self.asked.extend(effects.into_iter().map(|effect| (*id, effect)));
    }

    fn action_of(&self, key: Key) -> Option<Action> {
        Some(self.top()?.context(&self.model).action(key))
    }

    /// The keys that work now, for the footer.
    fn hints(&self) -> Vec<Hint> {
        let Some(screen) = self.top() else { return Vec::new() };
        let can_go_back = self.screens.len() > 1 || screen.has_way_back(&self.model);
        let hints = screen.context(&self.model).hints();
        hints
            .filter(|hint| hint.action != Action::Back || can_go_back)
            .filter_map(|hint| screen.hint(hint, &self.model))
            .collect()
    }

    fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().map(|(_, screen)| screen.as_ref())
    }
}
