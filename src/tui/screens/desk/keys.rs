//! Which lane a key goes to, and what it does from the overview.

use std::mem;

use tui_input::InputRequest;

use super::question::Question;
use super::receipt::Receipt;
use super::report::Report;
use super::waiting_list::WaitingList;
use super::{Desk, State};
use crate::card::evening;
use crate::tui::keys::{Action, Target};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Effect, FileWork, Screen};

impl Desk {
    pub(super) fn press(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let effects = match (mem::take(&mut self.state), action) {
            (State::Asking(question, before), _) => {
                self.state = *before;
                self.answer(question, action, model)
            }
            (State::Moved(other), Action::Erase) => {
                self.move_party(other, model);
                Vec::new()
            }
            (State::Moved(_), _) => self.route(action, model),
            (state, _) => {
                self.state = state;
                self.route(action, model)
            }
        };
        self.settle(model);
        effects
    }

    /// Gives the keys to a lane. They go to its next ball, unless something is half typed there.
    pub(super) fn select(&mut self, lane: LaneId, model: &mut Model) -> Vec<Effect> {
        let mut effects = self.card().set_aside(model);
        self.selected = lane;
        let holds_input = self.card().holds_input();
        match self.state {
            State::Card if holds_input => {}
            State::Card if !model[lane].is_out_of_order() => {
                effects.extend(self.turn_to_card(model));
            }
            _ if holds_input => self.state = State::Visit,
            _ => {
                self.state = State::default();
                model[lane].show_current_game();
            }
        }
        effects
    }

    /// Readies the selected lane's card: at its next ball or, on a free lane, asking for names.
    pub(super) fn turn_to_card(&mut self, model: &mut Model) -> Vec<Effect> {
        if self.takes_names(model) {
            self.card().begin_naming(None, model)
        } else {
            self.card().rest(model)
        }
    }

    /// A visit to a card ends when what it was for is done, and a party whose seating has been
    /// undone is waiting again.
    pub(super) fn settle(&mut self, model: &mut Model) {
        if matches!(self.state, State::Visit) && self.card().is_at_rest() {
            self.state = State::default();
        }
        let lane = &mut model[self.selected];
        if lane.is_free()
            && let Some(party) = lane.at_desk_mut().and_then(|at_desk| at_desk.waited.take())
        {
            model.evening.unseat(party);
        }
    }

    pub(super) fn refuses_for_being_out_of_order(&self, model: &mut Model) -> bool {
        let lane = &mut model[self.selected];
        let refuses = lane.is_free() && lane.is_out_of_order();
        if refuses {
            lane.notice = Some(Notice::refusal("Nobody can start here. Choose another lane."));
        }
        refuses
    }

    pub(super) fn ask(&mut self, question: Question, model: &mut Model) -> Vec<Effect> {
        model[self.selected].notice = None;
        self.state = State::Asking(question, Box::new(mem::take(&mut self.state)));
        Vec::new()
    }

    pub(super) fn drop_question(&mut self) {
        self.state = match mem::take(&mut self.state) {
            State::Asking(_, before) => *before,
            state => state,
        };
    }

    fn route(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let is_free = model[self.selected].is_free();
        match action {
            Action::Lane(place) => self.select_place(place, model),
            Action::GoToLane => self.ask(Question::going_from(self.selected), model),
            // No name starts with it, so it works between names too.
            Action::Edit(InputRequest::InsertChar('#'))
                if self.card().is_asking_for_names() && !self.card().holds_input() =>
            {
                self.ask(Question::going_from(self.selected), model)
            }
            Action::CloseLane if !is_free => self.ask(Question::Closing, model),
            _ if self.open_card().is_none() => self.press_in_overview(action, model),
            Action::Back if is_free || !self.card().has_way_back(model) => {
                self.state = State::default();
                let mut effects = self.card().set_aside(model);
                effects.extend(self.card().rest(model));
                effects
            }
            Action::Back => {
                let effects = self.card().update(action, model);
                if self.card().is_at_rest() {
                    self.unseat_if_nameless(model);
                }
                effects
            }
            _ => self.card().update(action, model),
        }
    }

    fn select_place(&mut self, place: usize, model: &mut Model) -> Vec<Effect> {
        let lanes = model.desk_lanes();
        if let Some(&(_, lane)) = lanes.get(place) {
            return self.select(lane, model);
        }
        // The next ball must not go to whichever lane was selected before.
        let effects = self.ask(Question::going_from(self.selected), model);
        let refusal = format!("F{} has no lane: the last is F{}.", place + 1, lanes.len());
        model[self.selected].notice = Some(Notice::refusal(refusal));
        effects
    }

    /// The keys that are the desk's own, whatever is on the lane.
    fn press_in_overview(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let lanes = model.desk_lanes();
        let place = lanes.iter().position(|&(_, lane)| lane == self.selected).unwrap_or(0);
        let is_free = model[self.selected].is_free();
        match action {
            Action::Left | Action::Right | Action::Up | Action::Down => {
                self.selected = lanes[self.grid.step(place, action)].1;
            }
            Action::SeatNext if model.evening.waiting.is_empty() || !is_free => {
                self.selected = lanes[self.grid.step(place, Action::Right)].1;
            }
            Action::Click(Target::Item(clicked)) if clicked != place => {
                return self.select_place(clicked, model);
            }
            Action::WaitingList => return vec![Effect::open(WaitingList::default())],
            Action::DaySheet => return vec![Effect::open(Report::day_sheet(model))],
            Action::Leaderboard => return vec![Effect::open(Report::leaderboard())],
            Action::OutOfOrder => self.toggle_out_of_order(model),
            Action::Export if is_free => {
                return Receipt::of(self.selected, model)
                    .and_then(|slip| slip.print())
                    .into_iter()
                    .collect();
            }
            Action::Erase if is_free => return vec![FileWork::ReopenLane(self.selected).into()],
            Action::Back | Action::Harmless => {}
            _ if self.refuses_for_being_out_of_order(model) => {}
            _ => return self.press_on_lane(action, model),
        }
        Vec::new()
    }

    fn press_on_lane(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        match action {
            Action::Confirm | Action::Click(Target::Item(_)) => {
                self.state = if self.takes_names(model) { State::Visit } else { State::Card };
                if self.card().holds_input() { Vec::new() } else { self.turn_to_card(model) }
            }
            Action::Move => self.ask(Question::moving_from(self.selected, model), model),
            Action::SeatNext => self.seat_next(model).unwrap_or_default(),
            Action::Letter => {
                self.state = State::Visit;
                self.card().begin_naming(model.typed, model)
            }
            Action::Unbound => {
                let advice = "That key does nothing here. Enter opens the card, and Ctrl-C quits.";
                model[self.selected].notice = Some(Notice::refusal(advice));
                Vec::new()
            }
            _ => {
                let effects = self.card().score(action, model);
                if !self.card().is_at_rest() {
                    self.state = State::Visit;
                }
                effects
            }
        }
    }

    /// The party's name is the series' title, and its bowlers' are asked for.
    fn seat_next(&mut self, model: &mut Model) -> Outcome<Vec<Effect>> {
        let waiting = model.evening.waiting[0].clone();
        let lane = &mut model[self.selected];
        let what = lane.change(|series| {
            series.title = Some(waiting.party.name.clone());
            Ok(format!("This lane is for {}", evening::party(&waiting.party)))
        })?;
        let seated = model.evening.seat_first();
        if let Some(at_desk) = model[self.selected].at_desk_mut() {
            at_desk.waited = seated;
        }
        self.state = State::Visit;
        let effects = self.card().begin_naming(None, model);
        model[self.selected].notice = Some(Notice::news(what));
        Ok(effects)
    }

    /// Going back before any name is typed leaves the party waiting.
    fn unseat_if_nameless(&self, model: &mut Model) {
        let lane = &mut model[self.selected];
        let is_blank =
            lane.series().entries().all(|entry| entry.name().is_none() && !entry.has_score());
        if is_blank && lane.at_desk().is_some_and(|at_desk| at_desk.waited.is_some()) {
            lane.undo().ok();
        }
    }

    fn toggle_out_of_order(&self, model: &mut Model) {
        let lane = &mut model[self.selected];
        if let Some(at_desk) = lane.at_desk_mut() {
            at_desk.is_out_of_order ^= true;
        }
        let advice = "Marked as out of order. Press m to move this party.";
        lane.notice = (lane.is_out_of_order() && !lane.is_free()).then(|| Notice::news(advice));
    }
}
