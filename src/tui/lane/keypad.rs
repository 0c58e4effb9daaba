//! From a key to a roll, for the next ball and for a correction alike.

use bowling::{PinSet, Rack, Roll};

use crate::card::text;
use crate::tui::keys::{Action, Hint, Target};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::widgets::Button;

/// What the digits mean: a count of pins down or, in pin entry, the pins left standing.
#[derive(Clone, Copy, Default)]
pub struct Keypad {
    /// In pin entry, the pins picked so far.
    picked: Option<PinSet>,
    /// Pin entry began with a click on a pin, so it ends with the ball. Otherwise a stray touch
    /// would change what the digits mean for the rest of the night.
    is_for_one_ball: bool,
}

impl Keypad {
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
        let picked = if self.is_pin_entry() { None } else { Some(PinSet::EMPTY) };
        *self = Self { picked, is_for_one_ball: false };
    }

    /// Forgets the pins picked, whether or not they made a ball.
    pub fn end_ball(&mut self) {
        if self.is_for_one_ball {
            *self = Self::default();
        } else if let Some(picked) = &mut self.picked {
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
            (Action::Click(Target::Pin(pin)), picked) => {
                self.picked = Some(pick(picked.unwrap_or_default(), pin, rack)?);
                self.is_for_one_ball |= picked.is_none();
                if self.is_for_one_ball && !self.has_picked() {
                    self.end_ball();
                }
                return Ok(None);
            }
            (Action::Click(Target::Digits), _) => return Err(Notice::news(self.advice(rack))),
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
            Action::Digit(_) | Action::Strike => only_standing(rack),
            _ => "That key does nothing here.".to_owned(),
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

    /// A button for each ball. They keep their places, whichever can be thrown.
    pub fn buttons(self, rack: Option<Rack>) -> Vec<Button> {
        let can = |test: &dyn Fn(Rack) -> bool| rack.is_some_and(test);
        let mut buttons: Vec<Button> = match self.picked {
            None => (0..=9)
                .map(|pins| {
                    Button::new(pins, Action::Digit(pins), can(&|rack| pins < rack.standing()))
                })
                .collect(),
            Some(_) => {
                let may_stand =
                    |pin| can(&|rack| rack.pins().is_none_or(|pins| pins.contains(pin)));
                PinSet::ALL
                    .iter()
                    .map(|pin| {
                        Button::new(pin % 10, Action::Click(Target::Pin(pin)), may_stand(pin))
                    })
                    .collect()
            }
        };
        buttons.push(match can(&Rack::is_fresh) {
            true => Button::new('X', Action::Strike, true),
            false => Button::new('/', Action::Spare, rack.is_some()),
        });
        buttons.push(Button::new('F', Action::Foul, rack.is_some()).or_word("foul"));
        buttons.push(Button::new('⌫', Action::Erase, true).or_word("undo"));
        buttons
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
