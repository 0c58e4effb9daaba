//! Which lane a key goes to, and what it does from the overview.

use std::mem;
use std::time::Duration;

use tui_input::InputRequest;

use super::question::Question;
use super::{Desk, View};
use crate::tui::keys::{Action, Context, Key, Target};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, FileWork, Screen};

/// How soon after a first X or F another letter makes it Xavier or Felix.
const TYPING_PAUSE: Duration = Duration::from_millis(1500);

impl Desk {
    pub(super) fn press(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        if let Some(question) = self.question.take() {
            return self.answer(question, action, model);
        }
        if let Some(old) = self.moved_from.take()
            && matches!(action, Action::Erase | Action::Undo)
        {
            self.move_party(old, model).ok();
            return Vec::new();
        }
        if let Some(start) = self.name_begun_by_ball(model) {
            self.card().update(Action::Undo, model);
            return self.start_party(&start, model);
        }
        let is_free = model[self.selected].is_free();
        let effects = match action {
            Action::Lane(place) => self.select_place(place, model),
            Action::GoToLane => self.ask(Question::going_from(self.selected), model),
            // No name starts with it, so it works between names too.
            Action::Edit(InputRequest::InsertChar('#'))
                if self.card().context(model) == Context::Welcome && !self.card().holds_input() =>
            {
                self.ask(Question::going_from(self.selected), model)
            }
            Action::CloseLane if !is_free => self.close(model),
            _ if self.view == View::Overview => self.press_in_overview(action, model),
            Action::Back if is_free || !self.card().has_way_back(model) => {
                self.view = View::Overview;
                self.card().rest(model)
            }
            _ => self.card().update(action, model),
        };
        self.settle();
        effects
    }

    /// Gives the keys to a lane. They go to its next ball, unless something is half typed there.
    pub(super) fn select(&mut self, lane: LaneId, model: &mut Model) -> Vec<Effect> {
        self.selected = lane;
        if self.card().holds_input() {
            self.view = if self.view == View::Card { View::Card } else { View::Visit };
            return Vec::new();
        }
        if self.view == View::Card {
            return self.turn_to_card(model);
        }
        self.view = View::Overview;
        model[lane].show_current_game();
        Vec::new()
    }

    pub(super) fn select_place(&mut self, place: usize, model: &mut Model) -> Vec<Effect> {
        let desk_lanes = model.desk_lanes();
        match desk_lanes.get(place) {
            Some(&(_, lane)) => self.select(lane, model),
            // The next ball must not go to whichever lane was selected before.
            None => {
                let effects = self.ask(Question::going_from(self.selected), model);
                let refusal =
                    format!("F{} has no lane: the last is F{}.", place + 1, desk_lanes.len());
                model[self.selected].notice = Some(Notice::refusal(refusal));
                effects
            }
        }
    }

    /// Readies the selected lane's card: at its next ball or, on a free lane, asking for names.
    pub(super) fn turn_to_card(&mut self, model: &mut Model) -> Vec<Effect> {
        match self.takes_names(model) {
            true => self.card().update(Action::Open(Context::Welcome), model),
            false => self.card().rest(model),
        }
    }

    /// A visit to a card ends when what it was for is done.
    pub(super) fn settle(&mut self) {
        if self.view == View::Visit && self.card().is_at_rest() {
            self.view = View::Overview;
        }
    }

    fn press_in_overview(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let (is_free, typed) = (model[self.selected].is_free(), model.typed);
        let desk_lanes = model.desk_lanes();
        let place = desk_lanes.iter().position(|&(_, lane)| lane == self.selected).unwrap_or(0);
        match action {
            Action::Left | Action::Right | Action::Up | Action::Down => {
                self.selected = desk_lanes[self.grid.step(place, action)].1;
                Vec::new()
            }
            Action::Click(Target::Item(clicked)) if clicked != place => {
                self.select_place(clicked, model)
            }
            Action::Confirm | Action::Click(Target::Item(_)) => {
                self.view = if self.takes_names(model) { View::Visit } else { View::Card };
                if self.card().holds_input() { Vec::new() } else { self.turn_to_card(model) }
            }
            Action::Click(Target::Bowler(_) | Target::Frame(_)) => self.pass_on(action, model),
            Action::Move => self.ask(Question::moving_from(self.selected, model), model),
            Action::Erase if is_free => vec![FileWork::ReopenLane(self.selected).into()],
            Action::Back | Action::Habit => Vec::new(),
            Action::Unbound => match typed {
                Some(letter) if self.takes_names(model) && letter.is_alphabetic() => {
                    self.start_party(&letter.to_string(), model)
                }
                _ => {
                    let advice = "That key does nothing here. Enter opens the lane's card.";
                    model[self.selected].notice = Some(Notice::refusal(advice));
                    Vec::new()
                }
            },
            _ => {
                if self.takes_names(model) && action.is_ball() {
                    self.initial =
                        typed.filter(|key| key.is_alphabetic()).map(|key| (key, model.now));
                }
                self.pass_on(action, model)
            }
        }
    }

    /// Does on the lane what the key would do at its next ball.
    fn pass_on(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let mut effects = self.card().rest(model);
        // Pin entry cannot be seen from here, so digits are counts.
        let keypad = mem::take(&mut model[self.selected].keypad);
        effects.extend(self.card().update(action, model));
        model[self.selected].keypad = keypad;
        if !self.card().is_at_rest() {
            self.view = View::Visit;
        }
        effects
    }

    fn start_party(&mut self, start_of_name: &str, model: &mut Model) -> Vec<Effect> {
        self.view = View::Visit;
        let mut effects = Vec::new();
        if self.card().context(model) != Context::Welcome {
            effects = self.card().update(Action::Open(Context::Welcome), model);
        }
        for letter in start_of_name.chars() {
            effects
                .extend(self.card().update(Action::Edit(InputRequest::InsertChar(letter)), model));
        }
        effects
    }

    /// The two letters, if this key shows that the ball before it was the start of a name.
    fn name_begun_by_ball(&mut self, model: &Model) -> Option<String> {
        let ((initial, keyed), letter) = (self.initial.take()?, model.typed?);
        let is_command =
            "cmnpqu".contains(letter) || Context::Card.action(Key::Char(letter)).is_ball();
        let is_name = letter.is_alphabetic() && !is_command && model.now < keyed + TYPING_PAUSE;
        is_name.then(|| format!("{initial}{letter}"))
    }

    fn close(&mut self, model: &mut Model) -> Vec<Effect> {
        let round = model[self.selected].series().current();
        match round.has_begun() && !round.is_over() {
            true => self.ask(Question::Closing, model),
            false => vec![FileWork::CloseLane(self.selected).into()],
        }
    }

    fn ask(&mut self, question: Question, model: &mut Model) -> Vec<Effect> {
        model[self.selected].notice = None;
        self.question = Some(question);
        Vec::new()
    }
}
