//! What the desk asks: which lane to go to, where to move a party, and whether to close a lane.

use super::{Desk, View};
use crate::series::LaneNumber;
use crate::tui::keys::{Action, Context, Key, Target};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Effect, FileWork};

pub enum Question {
    Going(Choice),
    Moving(Choice),
    /// In the middle of a game.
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
        let free = model.desk_lanes().into_iter().map(|(_, id)| id).find(|&id| model[id].is_free());
        Self::Moving(Choice { lane: free.unwrap_or(lane), digits: String::new() })
    }

    pub fn context(&self) -> Context {
        match self {
            Self::Going(_) => Context::GoingToLane,
            Self::Moving(_) => Context::MovingParty,
            Self::Closing => Context::Question,
        }
    }

    pub fn chosen(&self) -> Option<LaneId> {
        match self {
            Self::Going(choice) | Self::Moving(choice) => Some(choice.lane),
            Self::Closing => None,
        }
    }

    /// Asked about this lane.
    pub fn words(&self, number: LaneNumber) -> String {
        match self {
            Self::Going(choice) => format!("Go to lane: {}_", choice.digits),
            Self::Moving(choice) => {
                format!("Move lane {number} to lane: {}_  Then Enter.", choice.digits)
            }
            Self::Closing => {
                format!("The game on lane {number} is not finished. Close the lane anyway?")
            }
        }
    }
}

impl Choice {
    /// Says whether the number is whole, because no other lane's begins with it.
    fn type_digit(&mut self, digit: u8, model: &Model) -> Outcome<bool> {
        let digits = format!("{}{digit}", self.digits);
        let mut desk_lanes = model.desk_lanes();
        desk_lanes.retain(|(number, _)| number.to_string().starts_with(&digits));
        let &(_, lane) = desk_lanes
            .first()
            .ok_or_else(|| Notice::refusal(format!("There is no lane {digits}.")))?;
        let is_whole = matches!(desk_lanes[..], [(only, _)] if only.to_string() == digits);
        *self = Self { lane, digits };
        Ok(is_whole)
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
        let is_ball = model.typed.is_some_and(|key| Context::Card.action(Key::Char(key)).is_ball());
        if action == Action::Unbound && is_ball && !is_moving && !choice.digits.is_empty() {
            let mut effects = self.select(choice.lane, model);
            effects.push(Effect::PassKeyOn(Action::is_ball));
            return effects;
        }
        let outcome = match self.choose(choice, action, model) {
            // A digit may be a ball that was called out meanwhile, so a move waits for Enter.
            Ok(true) if is_moving && matches!(action, Action::Digit(_)) => Ok(None),
            Ok(true) if is_moving => self.move_party(choice.lane, model).map(|()| Some(Vec::new())),
            Ok(true) => Ok(Some(self.select(choice.lane, model))),
            other => other.map(|_| None),
        };
        match outcome {
            Ok(Some(effects)) => return effects,
            Ok(None) => {}
            Err(refusal) => {
                choice.digits.clear();
                model[self.selected].notice = Some(refusal);
            }
        }
        self.question = Some(question);
        Vec::new()
    }

    /// Says whether the choice is made.
    fn choose(&self, choice: &mut Choice, action: Action, model: &Model) -> Outcome<bool> {
        let desk_lanes = model.desk_lanes();
        let lane_in = |place: usize| {
            desk_lanes
                .get(place)
                .map(|&(_, lane)| lane)
                .ok_or_else(|| Notice::refusal("That key has no lane."))
        };
        match action {
            Action::Digit(digit) => return choice.type_digit(digit, model),
            Action::Confirm => return Ok(true),
            Action::Click(Target::Item(place)) => {
                choice.lane = lane_in(place)?;
                return Ok(true);
            }
            Action::Left | Action::Right | Action::Up | Action::Down => {
                let place =
                    desk_lanes.iter().position(|&(_, lane)| lane == choice.lane).unwrap_or(0);
                choice.lane = lane_in(self.grid.step(place, action))?;
            }
            Action::Erase | Action::GoToLane => {}
            _ => return Err(Notice::refusal("Type a lane's number, or press Esc.")),
        }
        choice.digits.clear();
        Ok(false)
    }

    /// The party keeps its place in the model, and so its card, undo and file. Only numbers change.
    pub(super) fn move_party(&mut self, to: LaneId, model: &mut Model) -> Outcome {
        let Some((old, new)) = model[self.selected].number().zip(model[to].number()) else {
            return Ok(());
        };
        if !model[to].is_free() {
            return Err(Notice::refusal(format!(
                "Lane {new} is in use. Choose a free lane, or press Esc."
            )));
        }
        model[to].renumber(old);
        model[to].notice = None;
        model[self.selected].renumber(new);
        model[self.selected].notice = Some(Notice::news(format!(
            "Moved from lane {old}, with its scores. Backspace moves it back."
        )));
        self.moved_from = Some(to);
        self.view = View::Overview;
        Ok(())
    }
}
