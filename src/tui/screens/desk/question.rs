//! What the desk asks on its bottom line, and what the answers do.

use tui_input::Input;

use super::going::LanePrompt;
use super::{Desk, going, parties};
use crate::evening::Booking;
use crate::series::LaneNumber;
use crate::text;
use crate::tui::keys::{Action, Context, Target};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Effect, FileWork};
use crate::tui::typing;

pub enum Question {
    LanePrompt(LanePrompt),
    Moving(Choice),
    AddingLane(Choice),
    Booking(Input),
    /// Whether to close the lane. Only Enter says yes, because the `c` that asks this and a `y`
    /// after it may be the start of a name such as Cy.
    Closing,
    ClosingHouse,
}

/// A lane being chosen for a party, by its number or with the arrows. A digit may be a ball that
/// was called out meanwhile, so the choice always waits for Enter.
pub struct Choice {
    lane: CardId,
    digits: String,
}

/// Whether a key has settled a question.
enum Progress {
    Open,
    Settled(Vec<Effect>),
}

impl From<LanePrompt> for Question {
    fn from(going: LanePrompt) -> Self {
        Self::LanePrompt(going)
    }
}

impl Question {
    pub fn going() -> Self {
        Self::LanePrompt(LanePrompt::default())
    }

    pub fn context(&self, model: &Model) -> Context {
        match self {
            Self::LanePrompt(going) => going.context(model),
            Self::Moving(_) => Context::MovingParty,
            Self::AddingLane(_) => Context::AddingLane,
            Self::Booking(_) => Context::Booking,
            Self::Closing | Self::ClosingHouse => Context::ClosingLane,
        }
    }

    pub fn chosen(&self, model: &Model) -> Option<CardId> {
        match self {
            Self::LanePrompt(going) => going.chosen(model),
            Self::Moving(choice) | Self::AddingLane(choice) => Some(choice.lane),
            _ => None,
        }
    }

    /// The question as the desk shows it. `lane` is the selected lane, and `number` is its number.
    pub fn words(&self, lane: CardId, number: LaneNumber, model: &Model) -> String {
        match self {
            Self::LanePrompt(going) => going.words(model),
            Self::Moving(Choice { lane: to, digits }) if *to != lane && !model[*to].is_free() => {
                format!("Swap lane {number} with the party on lane: {digits}_  Then Enter.")
            }
            Self::Moving(Choice { digits, .. }) => {
                format!("Move lane {number} to lane: {digits}_  Then Enter.")
            }
            Self::AddingLane(Choice { digits, .. }) => {
                format!("Give the party on lane {number} this lane too: {digits}_  Then Enter.")
            }
            Self::Booking(typed) => {
                format!("Lane {number} has (such as 2 games or 60 min): {}_", typed.value())
            }
            Self::Closing => {
                let round = model[lane].series().current();
                let is_unfinished = round.has_begun() && !round.is_over();
                let warning = if is_unfinished { " Its game is not finished." } else { "" };
                format!("Close lane {number}?{warning} Press Enter to close it.")
            }
            Self::ClosingHouse => {
                let lanes = text::count(model.evening.open_visits().count(), "open lane");
                format!("Close the house? Enter closes {lanes} and clears the waiting list.")
            }
        }
    }
}

impl Choice {
    /// The choice starts at the first free lane, or at `selected` if no lane is free.
    pub fn of_free_lane(selected: CardId, model: &Model) -> Self {
        let mut lanes = model.desk_lanes().into_iter().map(|(_, id)| id);
        let free = lanes.find(|&id| model.refuse_if_taken(id).is_ok());
        Self { lane: free.unwrap_or(selected), digits: String::new() }
    }

    fn type_digit(&mut self, digit: u8, model: &Model) -> Outcome {
        let digits = format!("{}{digit}", self.digits);
        let mut lanes = model.desk_lanes().into_iter();
        let (_, lane) = lanes
            .find(|(number, _)| number.to_string().starts_with(&digits))
            .ok_or_else(|| Notice::refusal(format!("There is no lane {digits}.")))?;
        *self = Self { lane, digits };
        Ok(())
    }
}

pub(super) fn answer(
    desk: &mut Desk,
    mut question: Question,
    action: Action,
    model: &mut Model,
) -> Vec<Effect> {
    model[desk.selected].notice = None;
    let progress = match (&mut question, action) {
        (Question::LanePrompt(going), _) => {
            return going::go_to_lane(desk, std::mem::take(going), action, model);
        }
        (_, Action::Back) => return Vec::new(),
        (Question::Closing, Action::Confirm) => {
            return vec![FileWork::CloseLane(desk.selected).into()];
        }
        (Question::ClosingHouse, Action::Confirm) => return vec![FileWork::CloseHouse.into()],
        // Any other key answers no. If that key is a ball, it is still scored.
        (Question::Closing | Question::ClosingHouse, Action::Unbound) => {
            return vec![Effect::PassKeyOn(Action::is_ball)];
        }
        (Question::Closing | Question::ClosingHouse, _)
        | (_, Action::Lane(_) | Action::GoToLane) => {
            return desk.press(action, model);
        }
        (Question::Booking(typed), _) => book(desk, typed, action, model),
        (Question::Moving(choice), _) => choose(desk, choice, action, model, move_to),
        (Question::AddingLane(choice), _) => choose(desk, choice, action, model, parties::add_lane),
    };
    if let Ok(Progress::Settled(effects)) = progress {
        return effects;
    }
    let effects = desk.ask(question, model);
    model[desk.selected].notice = progress.err();
    effects
}

fn book(desk: &Desk, typed: &mut Input, action: Action, model: &mut Model) -> Outcome<Progress> {
    match action {
        Action::Edit(request) => typing::edit(typed, request).map(|()| Progress::Open),
        Action::Confirm => {
            let text = Some(typed.value().trim()).filter(|text| !text.is_empty());
            let booking = text.map(str::parse::<Booking>).transpose().map_err(Notice::refusal)?;
            let number = model[desk.selected].number();
            if let Some(visit) = number.and_then(|number| model.evening.on_lane_mut(number)) {
                visit.booking = booking;
            }
            Ok(Progress::Settled(Vec::new()))
        }
        _ => Ok(Progress::Open),
    }
}

/// Handles one key while a lane is being chosen, and calls `then` once the choice is made.
fn choose(
    desk: &mut Desk,
    choice: &mut Choice,
    action: Action,
    model: &mut Model,
    then: fn(&mut Desk, CardId, &mut Model) -> Outcome<Vec<Effect>>,
) -> Outcome<Progress> {
    let lanes = model.desk_lanes();
    let progress = match action {
        Action::Digit(digit) => choice.type_digit(digit, model).map(|()| Progress::Open),
        Action::Confirm => then(desk, choice.lane, model).map(Progress::Settled),
        Action::Click(Target::Item(index)) if let Some(&(_, lane)) = lanes.get(index) => {
            then(desk, lane, model).map(Progress::Settled)
        }
        Action::Left | Action::Right | Action::Up | Action::Down => {
            *choice = Choice { lane: desk.step(choice.lane, action, model), digits: String::new() };
            Ok(Progress::Open)
        }
        Action::Erase => {
            choice.digits.clear();
            Ok(Progress::Open)
        }
        _ => Err(Notice::refusal("Type a lane's number, or press Esc.")),
    };
    // The digits typed before a refusal may point at the wrong lane, so the choice starts
    // again.
    progress.inspect_err(|_| *choice = Choice { lane: desk.selected, digits: String::new() })
}

fn move_to(desk: &mut Desk, lane: CardId, model: &mut Model) -> Outcome<Vec<Effect>> {
    if model.is_out_of_order(lane) {
        return Err(Notice::refusal("That lane is out of order. Choose another, or press Esc."));
    }
    if ![lane, desk.selected].contains(&model.card_for(lane)) {
        return Err(Notice::refusal("A league match has that lane. Choose another, or press Esc."));
    }
    parties::move_party(desk, lane, model);
    Ok(Vec::new())
}
