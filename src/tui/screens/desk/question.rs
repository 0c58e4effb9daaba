//! What the desk asks: which lane to go to, where to move a party, and whether to close a lane.

use super::{Desk, State};
use crate::series::LaneNumber;
use crate::tui::keys::{Action, Context, Target};
use crate::tui::lane::Lane;
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Effect, FileWork};

pub enum Question {
    Going(Choice),
    Moving(Choice),
    /// Only Enter says yes, since any letter may be the second of a name such as Cy.
    Closing,
}

/// A lane being chosen, by its number or with the arrows.
pub struct Choice {
    lane: LaneId,
    digits: String,
}

impl Question {
    pub fn going_from(lane: LaneId) -> Self {
        Self::Going(Choice { lane, digits: String::new() })
    }

    /// It starts at the first free lane.
    pub fn moving_from(lane: LaneId, model: &Model) -> Self {
        let free = model
            .desk_lanes()
            .into_iter()
            .map(|(_, id)| id)
            .find(|&id| model[id].refuse_if_taken().is_ok());
        Self::Moving(Choice { lane: free.unwrap_or(lane), digits: String::new() })
    }

    pub fn context(&self) -> Context {
        match self {
            Self::Going(_) => Context::GoingToLane,
            Self::Moving(_) => Context::MovingParty,
            Self::Closing => Context::ClosingLane,
        }
    }

    pub fn chosen(&self) -> Option<LaneId> {
        match self {
            Self::Going(choice) | Self::Moving(choice) => Some(choice.lane),
            Self::Closing => None,
        }
    }

    /// Asked about this lane.
    pub fn words(&self, lane: &Lane, number: LaneNumber, model: &Model) -> String {
        match self {
            Self::Going(choice) => format!("Go to lane: {}_", choice.digits),
            Self::Moving(choice)
                if !model[choice.lane].is_free() && model[choice.lane].number() != Some(number) =>
            {
                format!(
                    "Swap lane {number} with the party on lane: {}_  Then Enter.",
                    choice.digits
                )
            }
            Self::Moving(choice) => {
                format!("Move lane {number} to lane: {}_  Then Enter.", choice.digits)
            }
            Self::Closing => {
                let round = lane.series().current();
                let is_unfinished = round.has_begun() && !round.is_over();
                let warning = if is_unfinished { " Its game is not finished." } else { "" };
                format!("Close lane {number}?{warning} Press Enter to close it.")
            }
        }
    }
}

/// How far a choice has got.
#[derive(PartialEq, Eq)]
enum Progress {
    Open,
    /// No other lane's number begins with the digits typed.
    NumberIsWhole,
    Confirmed,
}

impl Choice {
    fn type_digit(&mut self, digit: u8, model: &Model) -> Outcome<Progress> {
        let digits = format!("{}{digit}", self.digits);
        let mut desk_lanes = model.desk_lanes();
        desk_lanes.retain(|(number, _)| number.to_string().starts_with(&digits));
        let &(_, lane) = desk_lanes
            .first()
            .ok_or_else(|| Notice::refusal(format!("There is no lane {digits}.")))?;
        let is_whole = matches!(desk_lanes[..], [(only, _)] if only.to_string() == digits);
        *self = Self { lane, digits };
        Ok(if is_whole { Progress::NumberIsWhole } else { Progress::Open })
    }
}

impl Desk {
    pub(super) fn answer(
        &mut self,
        mut question: Question,
        action: Action,
        model: &mut Model,
    ) -> Vec<Effect> {
        model[self.selected].notice = None;
        let is_moving = matches!(question, Question::Moving(_));
        let is_ball = model.has_typed_a_ball();
        let choice = match (&mut question, action) {
            (_, Action::Back) => return Vec::new(),
            (Question::Closing, Action::Confirm) => {
                return vec![FileWork::CloseLane(self.selected).into()];
            }
            // Any other key is a no, and a ball is still scored.
            (Question::Closing, Action::Unbound) => {
                return vec![Effect::PassKeyOn(Action::is_ball)];
            }
            (Question::Closing, _) | (_, Action::Lane(_)) => return self.press(action, model),
            (Question::Moving(_), Action::GoToLane) => return self.press(action, model),
            (Question::Going(choice) | Question::Moving(choice), _) => choice,
        };
        // A strike straight after a lane's number is for that lane.
        if action == Action::Unbound && is_ball && !is_moving && !choice.digits.is_empty() {
            let mut effects = self.select(choice.lane, model);
            effects.push(Effect::PassKeyOn(Action::is_ball));
            return effects;
        }
        let refusal = match self.choose(choice, action, model) {
            Ok(Progress::Confirmed) if is_moving && model[choice.lane].is_out_of_order() => {
                Some(Notice::refusal("That lane is out of order. Choose another, or press Esc."))
            }
            // A digit may be a ball that was called out meanwhile, so a move waits for Enter.
            Ok(Progress::Confirmed) if is_moving => {
                self.move_party(choice.lane, model);
                return Vec::new();
            }
            Ok(Progress::Confirmed | Progress::NumberIsWhole) if !is_moving => {
                return self.select(choice.lane, model);
            }
            outcome => outcome.err(),
        };
        if refusal.is_some() {
            // The lane that a part of the number chose is not the one that was meant.
            *choice = Choice { lane: self.selected, digits: String::new() };
        }
        let effects = self.ask(question, model);
        model[self.selected].notice = refusal;
        effects
    }

    fn choose(&self, choice: &mut Choice, action: Action, model: &Model) -> Outcome<Progress> {
        let desk_lanes = model.desk_lanes();
        match action {
            Action::Digit(digit) => return choice.type_digit(digit, model),
            Action::Confirm => return Ok(Progress::Confirmed),
            Action::Click(Target::Item(place)) if let Some(&(_, lane)) = desk_lanes.get(place) => {
                choice.lane = lane;
                return Ok(Progress::Confirmed);
            }
            Action::Left | Action::Right | Action::Up | Action::Down => {
                let place =
                    desk_lanes.iter().position(|&(_, lane)| lane == choice.lane).unwrap_or(0);
                choice.lane = desk_lanes[self.grid.step(place, action)].1;
            }
            Action::Erase | Action::GoToLane => {}
            _ => return Err(Notice::refusal("Type a lane's number, or press Esc.")),
        }
        choice.digits.clear();
        Ok(Progress::Open)
    }

    /// Each party keeps its place in the model, and so its card, undo and file. Only numbers change.
    pub(super) fn move_party(&mut self, to: LaneId, model: &mut Model) {
        let (Some(old), Some(new)) = (model[self.selected].number(), model[to].number()) else {
            return;
        };
        if old == new {
            return;
        }
        let [old_is_broken, new_is_broken] =
            [self.selected, to].map(|lane| model[lane].is_out_of_order());
        model[to].renumber(old, old_is_broken);
        model[to].notice = None;
        model[self.selected].renumber(new, new_is_broken);
        let what = if model[to].is_free() { "Moved from" } else { "Swapped with" };
        model[self.selected].notice = Some(Notice::news(format!(
            "{what} lane {old}, with its scores. Backspace moves it back."
        )));
        self.state = State::Moved(to);
    }
}
