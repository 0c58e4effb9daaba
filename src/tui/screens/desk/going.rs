//! Going to a lane by typing `#` and its number. Balls may be typed straight after the number.
//!
//! On a desk of twelve lanes, `#127` is either a 7 on lane 12, or a 2 and a 7 on lane 1. The keys
//! are kept until only one reading is possible or the clerk has chosen, so none is ever misread.

use super::Desk;
use crate::series::LaneNumber;
use crate::tui::keys::{Action, Context, Key, Target};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::Notice;
use crate::tui::screens::Effect;

#[derive(Default)]
pub struct LanePrompt {
    /// The digits and the balls that have been typed.
    keys: String,
    /// The lane that the arrows have reached, while nothing is typed.
    pointed: Option<CardId>,
}

/// A way to read the typed keys: as a lane's number, followed by balls for that lane.
struct Reading<'a> {
    number: LaneNumber,
    lane: CardId,
    balls: &'a str,
}

impl LanePrompt {
    pub fn context(&self, model: &Model) -> Context {
        if self.readings(model).len() > 1 { Context::WhichLane } else { Context::GoingToLane }
    }

    pub fn chosen(&self, model: &Model) -> Option<CardId> {
        self.readings(model).last().map(|reading| reading.lane).or(self.pointed)
    }

    pub fn words(&self, model: &Model) -> String {
        match &self.readings(model)[..] {
            [.., shorter, longer] => {
                format!("Which lane? Press ← for {}, or → for {}.", shorter.words(), longer.words())
            }
            _ => format!("Go to lane: {}_", self.keys),
        }
    }

    /// Every way to read the keys, with the shortest lane number first. A leading zero is part of
    /// the number, so `01` can only mean lane 1.
    fn readings(&self, model: &Model) -> Vec<Reading<'_>> {
        let reading = |(number, lane): (LaneNumber, CardId)| {
            Some(Reading { number, lane, balls: self.keys.strip_prefix(&self.spelling(number))? })
        };
        model.desk_lanes().into_iter().filter_map(reading).collect()
    }

    fn spelling(&self, number: LaneNumber) -> String {
        if self.keys.starts_with('0') { format!("0{number}") } else { number.to_string() }
    }

    /// Whether another digit could still make a longer lane number.
    fn may_go_on(&self, model: &Model) -> bool {
        let is_longer =
            |spelling: String| spelling != self.keys && spelling.starts_with(&self.keys);
        let is_padded = self.keys.starts_with('0') && self.keys.len() > 1;
        !is_padded
            && model.desk_lanes().into_iter().any(|(number, _)| is_longer(self.spelling(number)))
    }
}

impl Reading<'_> {
    /// The reading in words, such as "lane 12" or "2 7 on lane 1".
    fn words(&self) -> String {
        let balls: Vec<String> =
            self.balls.chars().map(|ball| ball.to_uppercase().to_string()).collect();
        match balls.join(" ") {
            none if none.is_empty() => format!("lane {}", self.number),
            balls => format!("{balls} on lane {}", self.number),
        }
    }
}

pub(super) fn go_to_lane(
    desk: &mut Desk,
    mut going: LanePrompt,
    action: Action,
    model: &mut Model,
) -> Vec<Effect> {
    let readings = going.readings(model);
    let refusal = match (action, &readings[..]) {
        (Action::Back | Action::Lane(_) | Action::GoToLane, _) => {
            let effects =
                if action == Action::Back { Vec::new() } else { desk.press(action, model) };
            report_unscored(&readings, desk.selected, model);
            return effects;
        }
        (Action::Left, [.., chosen, _]) | (Action::Right, [.., _, chosen]) => {
            return follow_reading(desk, chosen, model);
        }
        (Action::Confirm, [.., whole]) if whole.balls.is_empty() => {
            return desk.select(whole.lane, model);
        }
        (Action::Confirm, []) if going.keys.is_empty() => {
            return desk.select(going.pointed.unwrap_or(desk.selected), model);
        }
        (Action::Click(Target::Item(index)), [] | [_])
            if let Some(&(_, lane)) = model.desk_lanes().get(index) =>
        {
            return desk.select(lane, model);
        }
        (Action::Left | Action::Right | Action::Up | Action::Down, [] | [_]) => {
            let from = going.chosen(model).unwrap_or(desk.selected);
            going =
                LanePrompt { keys: String::new(), pointed: Some(desk.step(from, action, model)) };
            None
        }
        (Action::Erase, _) => {
            going.keys.pop();
            None
        }
        // The key may be the first letter of a name, such as Xavier, so the lane's card decides
        // what it means.
        (Action::Unbound, [only]) if model.has_typed_a_ball() => {
            let mut effects = desk.select(only.lane, model);
            effects.push(Effect::PassKeyOn(Action::is_ball));
            return effects;
        }
        (Action::Digit(_), _) | (Action::Unbound, [_, _, ..]) if model.has_typed_a_ball() => {
            going.keys.extend(model.typed);
            match &going.readings(model)[..] {
                _ if going.may_go_on(model) => None,
                [] => Some(format!("There is no lane {}.", std::mem::take(&mut going.keys))),
                [only] => return follow_reading(desk, only, model),
                _ => None,
            }
        }
        (_, [_, _, ..]) => Some("Nothing is scored until you press ← or →.".to_owned()),
        _ => Some("Type a lane's number, or press Esc.".to_owned()),
    };
    let effects = desk.ask(going.into(), model);
    model[desk.selected].notice = refusal.map(Notice::refusal);
    effects
}

fn follow_reading(desk: &mut Desk, reading: &Reading<'_>, model: &mut Model) -> Vec<Effect> {
    let mut effects = desk.select(reading.lane, model);
    let mut refusal = None;
    for ball in reading.balls.chars() {
        effects.extend(desk.press(Context::Card.action(Key::Char(ball)), model));
        refusal = refusal.or(model[desk.selected].notice.clone().filter(Notice::is_refusal));
    }
    let notice = &mut model[desk.selected].notice;
    *notice = refusal.or(notice.take());
    effects
}

/// Says which keys were left unscored, on every lane where the clerk may look for them.
fn report_unscored(readings: &[Reading<'_>], selected: CardId, model: &mut Model) {
    if let [.., shorter, longer] = readings {
        let words = format!("Nothing was scored for {}, or {}.", shorter.words(), longer.words());
        for lane in [shorter.lane, longer.lane, selected] {
            model[lane].notice = Some(Notice::refusal(&words));
        }
    }
}
