//! Which lane a key goes to, and what it does from the overview.

use tui_input::InputRequest;

use super::parties;
use super::question::{Choice, Question};
use super::report::Report;
use super::waiting_list::WaitingList;
use super::{Desk, State};
use crate::store::Document;
use crate::tui::keys::{Action, Target};
use crate::tui::model::{Model, desk_record};
use crate::tui::notice::Notice;
use crate::tui::screens::{Effect, FileWork, Screen, Sharing};

pub(super) fn route(desk: &mut Desk, action: Action, model: &mut Model) -> Vec<Effect> {
    let is_free = model[desk.selected].is_free();
    match action {
        Action::Lane(index) => select_index(desk, index, model),
        Action::GoToLane => desk.ask(Question::going(), model),
        // No name starts with `#`, so the key can change lanes between two names.
        Action::Edit(InputRequest::InsertChar('#'))
            if desk.card().is_asking_for_names() && !desk.card().holds_input() =>
        {
            desk.ask(Question::going(), model)
        }
        Action::CloseLane if !is_free => desk.ask(Question::Closing, model),
        _ if desk.open_card().is_none() => press_in_overview(desk, action, model),
        Action::Back if is_free || !desk.card().has_way_back(model) => {
            desk.state = State::default();
            let mut effects = desk.card().set_aside(model);
            effects.extend(desk.card().rest(model));
            effects
        }
        Action::Back => {
            let effects = desk.card().update(action, model);
            if desk.card().is_at_rest() {
                parties::unseat_if_nameless(desk, model);
            }
            effects
        }
        _ => desk.card().update(action, model),
    }
}

fn select_index(desk: &mut Desk, index: usize, model: &mut Model) -> Vec<Effect> {
    let lanes = model.desk_lanes();
    if let Some(&(_, lane)) = lanes.get(index) {
        return desk.select(lane, model);
    }
    // The next ball must not go to whichever lane was selected before.
    let effects = desk.ask(Question::going(), model);
    let refusal = format!("F{} has no lane: the last is F{}.", index + 1, lanes.len());
    model[desk.selected].notice = Some(Notice::refusal(refusal));
    effects
}

/// Handles the keys that belong to the desk itself, and passes the rest to the selected lane.
fn press_in_overview(desk: &mut Desk, action: Action, model: &mut Model) -> Vec<Effect> {
    let lanes = model.desk_lanes();
    let index = lanes.iter().position(|&(_, lane)| lane == desk.selected).unwrap_or(0);
    let is_free = model[desk.selected].is_free();
    match action {
        Action::Left | Action::Right | Action::Up | Action::Down => {
            desk.selected = desk.step(desk.selected, action, model);
        }
        Action::SeatNext if parties::next_for(desk.selected, model).is_none() => {
            desk.selected = desk.step(desk.selected, Action::Right, model);
        }
        Action::CloseHouse => return desk.ask(Question::ClosingHouse, model),
        Action::Click(Target::Item(clicked)) if clicked != index => {
            return select_index(desk, clicked, model);
        }
        Action::WaitingList => return vec![Effect::open(WaitingList::default())],
        Action::DaySheet => {
            return vec![Effect::open(Report::day_sheet(&desk_record::day_sheet(model)))];
        }
        Action::Leaderboard => return vec![Effect::open(Report::leaderboard())],
        Action::OutOfOrder => parties::toggle_out_of_order(desk, model),
        Action::Export if is_free => {
            let slip =
                desk_record::slip(model, desk.selected).filter(|slip| !slip.series.is_empty());
            return slip.map(|slip| Sharing::writing(Document::Slip(slip))).into_iter().collect();
        }
        Action::Erase if is_free => return vec![FileWork::ReopenLane(desk.selected).into()],
        Action::Back | Action::Harmless => {}
        _ if desk.refuses_for_being_out_of_order(model) => {}
        _ => return press_on_lane(desk, action, model),
    }
    Vec::new()
}

fn press_on_lane(desk: &mut Desk, action: Action, model: &mut Model) -> Vec<Effect> {
    match action {
        Action::Confirm | Action::Click(Target::Item(_)) => {
            desk.state = if desk.takes_names(model) { State::Visit } else { State::Card };
            if desk.card().holds_input() { Vec::new() } else { desk.turn_to_card(model) }
        }
        Action::Move => {
            desk.ask(Question::Moving(Choice::of_free_lane(desk.selected, model)), model)
        }
        Action::AnotherLane => {
            desk.ask(Question::AddingLane(Choice::of_free_lane(desk.selected, model)), model)
        }
        Action::Book => {
            let booking = model.visit(desk.selected).and_then(|visit| visit.booking);
            let typed = booking.map(|booking| booking.to_string()).unwrap_or_default();
            desk.ask(Question::Booking(typed.into()), model)
        }
        Action::SeatNext => parties::seat_next(desk, model).unwrap_or_default(),
        Action::Letter => {
            desk.state = State::Visit;
            desk.card().begin_naming(model.typed, model)
        }
        Action::Unbound => {
            let advice = "That key does nothing here. Enter opens the card, and Ctrl-C quits.";
            model[desk.selected].notice = Some(Notice::refusal(advice));
            Vec::new()
        }
        _ => {
            let effects = desk.card().score(action, model);
            if !desk.card().is_at_rest() {
                desk.state = State::Visit;
            }
            effects
        }
    }
}
