//! From a key to a roll, for the next ball and for a correction alike.

use bowling::{PinSet, Rack, Roll};

use crate::card::text;
use crate::tui::keys::{Action, Hint};
use crate::tui::notice::{Notice, Outcome};

/// What the digits mean: a count of pins down or, in pin entry, the pins left standing.
#[derive(Clone, Copy, Default)]
pub struct Keypad {
    /// In pin entry, the pins picked so far.
    picked: Option<PinSet>,
}

impl Keypad {
    pub const PIN_ENTRY_GUIDANCE: &str = "Pick the pins left, then Enter. p: off";

    pub fn picked(self) -> Option<PinSet> {
        self.picked
    }

    pub fn is_pin_entry(self) -> bool {
        self.picked.is_some()
    }

    pub fn has_picked(self) -> bool {
        self.picked.is_some_and(|picked| !picked.is_empty())
    }

    pub fn toggle_pin_entry(&mut self) {
        self.picked = if self.is_pin_entry() { None } else { Some(PinSet::EMPTY) };
    }

    pub fn unpick(&mut self) {
        if let Some(picked) = &mut self.picked {
            *picked = PinSet::EMPTY;
        }
    }

    /// The roll that a key stands for, or `None` if it only picked a pin.
    pub fn press(&mut self, action: Action, rack: Rack) -> Outcome<Option<Roll>> {
        let roll = match (action, self.picked) {
            (Action::Digit(digit), Some(picked)) => {
                self.picked = Some(pick(picked, if digit == 0 { 10 } else { digit }, rack)?);
                return Ok(None);
            }
            (Action::Confirm, Some(picked)) => rack.leaving(picked).ok(),
            (Action::Digit(pins), None) if pins <= rack.standing() => Roll::new(pins).ok(),
            // After a miss or a foul, all ten down is the spare.
            (Action::Strike, _) if Self::is_full(rack) => rack.strike().or(rack.spare()).ok(),
            (Action::Spare, _) => rack.spare().ok(),
            (Action::Foul, _) => Some(Roll::FOUL),
            (Action::Miss, _) => Some(Roll::MISS),
            _ => None,
        };
        if roll.is_some() {
            return Ok(roll);
        }
        let why = match action {
            Action::Spare => "A spare takes two balls.".to_owned(),
            Action::Unbound => "That key does nothing here.".to_owned(),
            _ => only_standing(rack),
        };
        Err(Notice::refusal(format!("{why} {}", self.advice(rack))))
    }

    /// What the footer says of a ball's key, if that ball can be thrown at `rack`.
    pub fn hint(self, mut hint: Hint, rack: Rack) -> Option<Hint> {
        match hint.action {
            Action::Digit(_) if self.is_pin_entry() => hint.text = "pins left",
            // This and the spare keep one width, so the rest of the footer stays still.
            Action::Digit(_) => hint.label = format!("{:>3}", counts(rack)),
            Action::Spare if !rack.is_fresh() => hint.text = "spare ",
            Action::Spare => return None,
            Action::Strike if !rack.is_fresh() => return None,
            _ => {}
        }
        Some(hint)
    }

    pub fn is_full(rack: Rack) -> bool {
        rack.standing() == PinSet::ALL.len()
    }

    fn advice(self, rack: Rack) -> String {
        let clearing = if rack.is_fresh() { "X for a strike" } else { "/ for the spare" };
        match self.picked {
            Some(_) => format!("Pick the pins left standing, or press {clearing}."),
            None => format!("Press {}, or {clearing}.", counts(rack)),
        }
    }
}

/// The digits that leave some of the pins standing.
fn counts(rack: Rack) -> String {
    if rack.standing() == 1 { "0".to_owned() } else { format!("0-{}", rack.standing() - 1) }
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
