//! From a key to a roll, for the next ball and for a correction alike.

use bowling::{PinSet, Rack, Roll};

use super::{Live, Mode, Notice, Outcome};
use crate::card::text;
use crate::tui::keys::Action;

impl Live {
    /// The pins that the next ball typed would face.
    pub(super) fn rack(&self) -> Option<Rack> {
        let next = match &self.mode {
            Mode::Correcting(correction) => correction.next_ball(),
            _ => self.series().current().up()?.next_ball(),
        };
        next.map(|next| next.rack())
    }

    pub(super) fn has_picked(&self) -> bool {
        self.picked.is_some_and(|picked| !picked.is_empty())
    }

    /// The roll that a key stands for, or `None` if it only picked a pin.
    pub(super) fn roll_for(&mut self, action: Action, rack: Rack) -> Outcome<Option<Roll>> {
        let roll = match (action, self.picked) {
            (Action::Digit(digit), Some(picked)) => {
                self.picked = Some(pick(picked, if digit == 0 { 10 } else { digit }, rack)?);
                return Ok(None);
            }
            (Action::Confirm, Some(picked)) => rack.leaving(picked).ok(),
            (Action::Digit(pins), None) => Roll::new(pins).ok().filter(|_| pins <= rack.standing()),
            // After a miss or a foul, all ten down is the spare.
            (Action::Strike, _) => {
                rack.strike().or_else(|_| rack.spare()).ok().filter(|_| is_full(rack))
            }
            (Action::Spare, _) => rack.spare().ok(),
            (Action::Foul, _) => Some(Roll::FOUL),
            (Action::Miss, _) => Some(Roll::MISS),
            _ => None,
        };
        let why = match action {
            Action::Spare => "A spare takes two balls.".to_owned(),
            Action::Unbound => "That key does nothing here.".to_owned(),
            _ => only_standing(rack),
        };
        roll.map(Some).ok_or_else(|| Notice::refusal(format!("{why} {}", self.advice(rack))))
    }

    fn advice(&self, rack: Rack) -> String {
        let clearing = if rack.is_fresh() { "X for a strike" } else { "/ for the spare" };
        match self.picked {
            Some(_) => format!("Pick the pins left standing, or press {clearing}."),
            None => format!("Press {}, or {clearing}.", counts(rack)),
        }
    }
}

/// The digits that leave some of the pins standing.
pub(super) fn counts(rack: Rack) -> String {
    if rack.standing() == 1 { "0".to_owned() } else { format!("0-{}", rack.standing() - 1) }
}

pub(super) fn is_full(rack: Rack) -> bool {
    rack.standing() == PinSet::ALL.len()
}

fn only_standing(rack: Rack) -> String {
    let verb = if rack.standing() == 1 { "is" } else { "are" };
    format!("Only {} {verb} standing.", text::count(rack.standing(), "pin"))
}

fn pick(picked: PinSet, pin: u8, rack: Rack) -> Outcome<PinSet> {
    let picked = picked.toggled(pin);
    match (rack.leaving(picked), rack.pins()) {
        (Ok(_), _) => Ok(picked),
        (Err(_), Some(standing)) => {
            Err(Notice::refusal(format!("The {pin} pin is down. Pick from {standing}.")))
        }
        (Err(_), None) => {
            Err(Notice::refusal(format!("{} Press Enter, or unpick one.", only_standing(rack))))
        }
    }
}
