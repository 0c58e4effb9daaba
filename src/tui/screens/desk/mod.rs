//! The lane desk, where one clerk runs many lanes: an overview of them all, and a card for each.
//!
//! Read this file first for the desk's state, and then `keys`, which decides where each key goes.
//! `question` has the prompts on the bottom line, and `parties` seats and moves parties.

mod going;
mod keys;
mod parties;
mod question;
mod receipt;
mod report;
mod view;
mod waiting_list;

use std::collections::BTreeMap;
use std::time::Duration;

use ratatui::prelude::*;

use super::overview::{Grid, Overview};
use super::{Effect, Event, Live, Screen};
use crate::card::Role;
use crate::tui::Notice;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::model::{CardId, Model, desk_record};
use crate::tui::theme::Theme;
use crate::tui::widgets::Title;
use question::Question;
use receipt::Receipt;
use report::Report;
use std::mem;

pub struct Desk {
    /// Each lane has its own card, so that half-typed input waits while another lane is scored.
    cards: BTreeMap<CardId, Live>,
    selected: CardId,
    state: State,
    /// The layout of the tiles as last drawn. The arrow keys move through this layout.
    grid: Grid,
}

#[derive(Default)]
enum State {
    #[default]
    Overview,
    /// The overview, just after the selected party has moved. Backspace swaps it with this lane
    /// again.
    Moved(CardId),
    /// A question on the bottom line, and the state to go back to afterwards.
    Asking(Question, Box<State>),
    Card,
    /// The lane's card is open only while something is typed or chosen on it, and then the overview
    /// returns.
    Visit,
}

impl Desk {
    pub fn new(model: &Model) -> Self {
        let card = |(id, _)| (id, Live::new(id));
        Self {
            cards: model.cards().map(card).collect(),
            selected: CardId::FIRST,
            state: State::default(),
            grid: Grid::default(),
        }
    }

    fn card(&mut self) -> &mut Live {
        self.cards.entry(self.selected).or_insert_with(|| Live::new(self.selected))
    }

    /// The selected lane's card, if that is what is on the screen.
    fn open_card(&self) -> Option<&Live> {
        if matches!(self.state, State::Card | State::Visit) {
            self.cards.get(&self.selected)
        } else {
            None
        }
    }

    fn question(&self) -> Option<&Question> {
        if let State::Asking(question, _) = &self.state { Some(question) } else { None }
    }

    /// Whether letters typed in the overview are a name, rather than commands.
    fn takes_names(&self, model: &Model) -> bool {
        model[self.selected].is_free()
            || self.cards.get(&self.selected).is_some_and(Live::is_asking_for_names)
    }

    /// Asks for more names on each lane whose party has yet to bowl, because the desk may have
    /// stopped while their names were being typed.
    fn go_on_with_names(&mut self, model: &mut Model) -> Vec<Effect> {
        let mut effects = Vec::new();
        for (&lane, card) in &mut self.cards {
            let series = model[lane].series();
            if !model[lane].is_free() && !series.has_begun() && series.is_open_play() {
                effects.extend(card.begin_naming(None, model));
            }
        }
        effects
    }

    fn overview<'a>(&self, model: &'a Model) -> Overview<'a> {
        let chosen = self.question().and_then(|question| question.chosen(model));
        Overview::new(model, chosen.or(Some(self.selected)))
    }

    /// Selects a lane. Keys then go to its next ball, unless something is half typed on its card.
    fn select(&mut self, lane: CardId, model: &mut Model) -> Vec<Effect> {
        let mut effects = self.card().set_aside(model);
        desk_record::update(model, self.selected);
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
    fn turn_to_card(&mut self, model: &mut Model) -> Vec<Effect> {
        if self.takes_names(model) {
            self.card().begin_naming(None, model)
        } else {
            self.card().rest(model)
        }
    }

    /// Returns to the overview if a card that was opened for one task has finished it, and brings
    /// the desk's record of the lane up to date with the card.
    fn settle(&mut self, model: &mut Model) {
        if matches!(self.state, State::Visit) && self.card().is_at_rest() {
            self.state = State::default();
        }
        desk_record::update(model, self.selected);
    }

    fn refuses_for_being_out_of_order(&self, model: &mut Model) -> bool {
        let refuses = model[self.selected].is_free() && model.is_out_of_order(self.selected);
        if refuses {
            model[self.selected].notice =
                Some(Notice::refusal("Nobody can start here. Choose another lane."));
        }
        refuses
    }

    fn ask(&mut self, question: Question, model: &mut Model) -> Vec<Effect> {
        model[self.selected].notice = None;
        self.state = State::Asking(question, Box::new(mem::take(&mut self.state)));
        Vec::new()
    }

    fn drop_question(&mut self) {
        self.state = match mem::take(&mut self.state) {
            State::Asking(_, before) => *before,
            state => state,
        };
    }

    /// The lane that an arrow key leads to. The two lanes of a league match count as one.
    fn step(&self, from: CardId, arrow: Action, model: &Model) -> CardId {
        let lanes = model.desk_lanes();
        let start = lanes.iter().position(|&(_, lane)| lane == from).unwrap_or(0);
        let next = self.grid.step(start, arrow);
        match model.card_for(lanes[next].1) {
            same if same == from => model.card_for(lanes[self.grid.step(next, arrow)].1),
            other => other,
        }
    }

    fn press(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let effects = match (mem::take(&mut self.state), action) {
            (State::Asking(question, before), _) => {
                self.state = *before;
                question::answer(self, question, action, model)
            }
            (State::Moved(other), Action::Erase) => {
                parties::move_party(self, other, model);
                Vec::new()
            }
            (State::Moved(_), _) => keys::route(self, action, model),
            (state, _) => {
                self.state = state;
                keys::route(self, action, model)
            }
        };
        self.settle(model);
        effects
    }
}

impl Screen for Desk {
    fn context(&self, model: &Model) -> Context {
        match (&self.state, self.open_card()) {
            (_, Some(card)) => card.context(model),
            (State::Asking(question, _), _) => question.context(model),
            _ if self.takes_names(model) => Context::FreeLane,
            _ => Context::Desk,
        }
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        self.press(action, model)
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match event {
            Event::Opened => self.go_on_with_names(model),
            Event::TimePassed | Event::Uncovered => Vec::new(),
            Event::Seated(lane, _) => {
                self.cards.remove(&lane);
                self.drop_question();
                self.select(lane, model)
            }
            Event::TakenBack => {
                self.drop_question();
                let effects = self.card().receive(event, model);
                self.settle(model);
                effects
            }
            Event::LaneClosed(lane) => {
                self.cards.remove(&lane);
                self.state = State::default();
                let receipt = Receipt::of(lane, model);
                model[lane].notice = receipt.as_ref().map(Receipt::in_short);
                receipt.map(Effect::open).into_iter().collect()
            }
            Event::HouseClosed(sheet) => {
                self.cards.clear();
                self.state = State::default();
                vec![Effect::open(Report::day_sheet(&sheet))]
            }
            Event::Pasted(_) if self.open_card().is_none() => {
                if self.refuses_for_being_out_of_order(model) {
                    return Vec::new();
                }
                self.state = State::Visit;
                let mut effects = self.turn_to_card(model);
                effects.extend(self.card().receive(event, model));
                self.settle(model);
                effects
            }
            event => self.card().receive(event, model),
        }
    }

    fn card_id(&self) -> Option<CardId> {
        Some(self.selected)
    }

    fn title(&self, model: &Model) -> Title {
        if let Some(card) = self.open_card() {
            return card.title(model);
        }
        let overview = self.overview(model);
        let text = format!("Desk · {}", overview.summary());
        match model.save_failure() {
            Some(_) => Title::new(text, "NOT SAVED", Role::Error),
            None => Title::new(text, model.clock.time_of_day(), Role::Muted),
        }
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        match self.open_card() {
            Some(_) => self.card().draw(model, area, buffer, theme),
            None => self.grid = view::render_overview(self, model, area, buffer, theme),
        }
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        match self.open_card() {
            Some(card) => card.action_at(model, area, position),
            None => view::action_in_overview(self, model, area, position),
        }
    }

    fn hint(&self, mut hint: Hint, model: &Model) -> Option<Hint> {
        let lane = &model[self.selected];
        if let Some(card) = self.open_card() {
            if hint.action == Action::Back && (lane.is_free() || !card.has_way_back(model)) {
                hint.text = "all lanes".to_owned();
                return Some(hint);
            }
            return card.hint(hint, model);
        }
        let works = match hint.action {
            _ if self.question().is_some() => true,
            ball if ball.is_ball() && lane.is_free() => false,
            ball if ball.is_ball() => return view::ball_hint(hint, lane),
            Action::Letter | Action::League => model.refuse_if_taken(self.selected).is_ok(),
            Action::SeatNext => parties::next_for(self.selected, model).is_some(),
            Action::WaitingList => {
                lane.is_free() || model.cards().all(|(id, _)| model.refuse_if_taken(id).is_err())
            }
            Action::NextGame => lane.round().is_over(),
            Action::Erase | Action::Export if lane.is_free() => {
                lane.number().is_some_and(|number| model.evening.last_closed_on(number).is_some())
            }
            Action::Redo => lane.undoable().can_redo(),
            _ => true,
        };
        works.then_some(hint)
    }

    fn has_way_back(&self, _: &Model) -> bool {
        !matches!(self.state, State::Overview | State::Moved(_))
    }

    fn in_brief(&self, model: &Model) -> String {
        let card = self.cards.get(&self.selected).map(|card| card.in_brief(model));
        format!(
            "{}. {}",
            model[self.selected].badge().unwrap_or_default(),
            card.unwrap_or_default()
        )
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        self.open_card().map_or(Some(model.next_minute()), |card| card.wake_at(model))
    }
}
