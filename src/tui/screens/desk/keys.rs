//! Which lane a key goes to, and what it does from the overview.

use std::mem;

use tui_input::InputRequest;

use super::parties;
use super::question::{Choice, Question};
use super::report::Report;
use super::waiting_list::WaitingList;
use super::{Desk, State};
use crate::store::Document;
use crate::tui::keys::{Action, Target};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, FileWork, Screen, Sharing};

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

    /// Selects a lane. Keys then go to its next ball, unless something is half typed on its card.
    pub(super) fn select(&mut self, lane: CardId, model: &mut Model) -> Vec<Effect> {
        let mut effects = self.card().set_aside(model);
        model.keep_record(self.selected);
        let lane = model.card_for(lane);
        self.selected = lane;
        let holds_input = self.card().holds_input();
        match self.state {
            State::Card if holds_input => {}
            State::Card if !model.is_out_of_order(lane) => {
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

    /// Returns to the overview if a card that was opened for one task has finished it, and brings
    /// the desk's record of the lane up to date with the card.
    pub(super) fn settle(&mut self, model: &mut Model) {
        if matches!(self.state, State::Visit) && self.card().is_at_rest() {
            self.state = State::default();
        }
        model.keep_record(self.selected);
    }

    pub(super) fn refuses_for_being_out_of_order(&self, model: &mut Model) -> bool {
        let refuses = model[self.selected].is_free() && model.is_out_of_order(self.selected);
        if refuses {
            model[self.selected].notice =
                Some(Notice::refusal("Nobody can start here. Choose another lane."));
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
            Action::Lane(index) => self.select_index(index, model),
            Action::GoToLane => self.ask(Question::going(), model),
            // No name starts with `#`, so the key can change lanes between two names.
            Action::Edit(InputRequest::InsertChar('#'))
                if self.card().is_asking_for_names() && !self.card().holds_input() =>
            {
                self.ask(Question::going(), model)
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

    fn select_index(&mut self, index: usize, model: &mut Model) -> Vec<Effect> {
        let lanes = model.desk_lanes();
        if let Some(&(_, lane)) = lanes.get(index) {
            return self.select(lane, model);
        }
        // The next ball must not go to whichever lane was selected before.
        let effects = self.ask(Question::going(), model);
        let refusal = format!("F{} has no lane: the last is F{}.", index + 1, lanes.len());
        model[self.selected].notice = Some(Notice::refusal(refusal));
        effects
    }

    /// Handles the keys that belong to the desk itself, and passes the rest to the selected lane.
    fn press_in_overview(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let lanes = model.desk_lanes();
        let index = lanes.iter().position(|&(_, lane)| lane == self.selected).unwrap_or(0);
        let is_free = model[self.selected].is_free();
        match action {
            Action::Left | Action::Right | Action::Up | Action::Down => {
                self.selected = self.step(self.selected, action, model);
            }
            Action::SeatNext if parties::next_for(self.selected, model).is_none() => {
                self.selected = self.step(self.selected, Action::Right, model);
            }
            Action::CloseHouse => return self.ask(Question::ClosingHouse, model),
            Action::Click(Target::Item(clicked)) if clicked != index => {
                return self.select_index(clicked, model);
            }
            Action::WaitingList => return vec![Effect::open(WaitingList::default())],
            Action::DaySheet => return vec![Effect::open(Report::day_sheet(&model.day_sheet()))],
            Action::Leaderboard => return vec![Effect::open(Report::leaderboard())],
            Action::OutOfOrder => self.toggle_out_of_order(model),
            Action::Export if is_free => {
                let slip = model.slip(self.selected).filter(|slip| !slip.series.is_empty());
                return slip
                    .map(|slip| Sharing::writing(Document::Slip(slip)))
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
            Action::Move => {
                self.ask(Question::Moving(Choice::of_free_lane(self.selected, model)), model)
            }
            Action::AnotherLane => {
                self.ask(Question::AddingLane(Choice::of_free_lane(self.selected, model)), model)
            }
            Action::Book => {
                let booking = model.visit(self.selected).and_then(|visit| visit.booking);
                let typed = booking.map(|booking| booking.to_string()).unwrap_or_default();
                self.ask(Question::Booking(typed.into()), model)
            }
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

    /// The lane that an arrow key leads to. The two lanes of a league match count as one.
    pub(super) fn step(&self, from: CardId, arrow: Action, model: &Model) -> CardId {
        let lanes = model.desk_lanes();
        let start = lanes.iter().position(|&(_, lane)| lane == from).unwrap_or(0);
        let next = self.grid.step(start, arrow);
        match model.card_for(lanes[next].1) {
            same if same == from => model.card_for(lanes[self.grid.step(next, arrow)].1),
            other => other,
        }
    }
}
