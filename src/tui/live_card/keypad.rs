//! Turns keys into rolls, both for the next ball and for corrections.

use bowling::{PinSet, Rack, Roll};

use crate::text;
use crate::tui::keys::{Action, Hint, Target};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::widgets::Button;

/// What the digits mean: a count of pins down or, in pin entry, the pins left standing.
#[derive(Clone, Copy, Default)]
pub struct Keypad {
    /// The pins picked so far, or `None` outside pin entry.
    picked: Option<PinSet>,
    /// If the last key was a 1, the pins that were picked before it. A 0 next means the 10 pin, so
    /// the 1 has to be undone.
    before_one: Option<PinSet>,
    /// Whether the mode is fixed for this series. If not, it follows the bowlers' habits.
    is_chosen: bool,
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
        self.choose(!self.is_pin_entry());
    }

    pub fn choose(&mut self, is_pin_entry: bool) {
        *self = Self {
            picked: is_pin_entry.then_some(PinSet::EMPTY),
            before_one: None,
            is_chosen: true,
        };
    }

    /// Sets the mode, unless it has been chosen.
    pub fn suggest(&mut self, is_pin_entry: bool) {
        if !self.is_chosen {
            self.picked = is_pin_entry.then_some(PinSet::EMPTY);
        }
    }

    /// Forgets the pins picked, whether or not they made a ball.
    pub fn end_ball(&mut self) {
        self.before_one = None;
        if let Some(picked) = &mut self.picked {
            *picked = PinSet::EMPTY;
        }
    }

    /// The roll that a key stands for, or `None` if it only picked a pin.
    pub fn press(&mut self, action: Action, rack: Rack) -> Outcome<Option<Roll>> {
        let before_one = self.before_one.take();
        let roll = match (action, self.picked) {
            (Action::Digit(0), Some(picked)) => {
                let others = before_one.unwrap_or(picked);
                self.picked = Some(others);
                self.picked = Some(pick(others, 10, rack)?);
                return Ok(None);
            }
            (Action::Digit(pin), Some(picked)) => {
                self.before_one = (pin == 1).then_some(picked);
                self.picked = Some(pick(picked, pin, rack)?);
                return Ok(None);
            }
            (Action::Click(Target::Pin(pin)), Some(picked)) => {
                self.picked = Some(pick(picked, pin, rack)?);
                return Ok(None);
            }
            (Action::Click(Target::Digits), _) => return Err(Notice::news(self.advice(rack))),
            (Action::Confirm, Some(PinSet::EMPTY)) => {
                return Err(Notice::refusal(format!("No pin is picked. {}", self.advice(rack))));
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
            Action::Digit(pins) => format!("{pins} is too many: only {}", standing(rack)),
            Action::Strike => format!("Only {}", standing(rack)),
            _ => "That key does nothing here.".to_owned(),
        };
        Err(Notice::refusal(format!("{why} {}", self.advice(rack))))
    }

    /// Adapts the footer's hint for a ball's key to `rack`. Returns `None` if that ball is
    /// impossible.
    pub fn hint(self, mut hint: Hint, rack: Rack) -> Option<Hint> {
        match hint.action {
            Action::Confirm if self.has_picked() => {
                let leave = self.picked?;
                hint.text = format!("{}, leaving {leave}", rack.standing() - leave.len());
            }
            Action::Confirm => return None,
            Action::Digit(_) if self.has_picked() => return None,
            Action::Digit(_) if self.is_pin_entry() => hint.text = "pins left, 0 is 10".to_owned(),
            Action::Digit(_) => hint.label = counts(rack, "-"),
            Action::Spare if rack.is_fresh() => return None,
            Action::Strike if !rack.is_fresh() => return None,
            _ => {}
        }
        Some(hint)
    }

    /// A button for each ball. Buttons for impossible balls stay, so that the others do not move.
    /// Pin entry has no buttons, because the pins themselves are clicked.
    pub fn buttons(self, rack: Option<Rack>) -> Vec<Button> {
        if self.is_pin_entry() {
            return Vec::new();
        }
        let can = |test: &dyn Fn(Rack) -> bool| rack.is_some_and(test);
        let count =
            |pins| Button::new(pins, Action::Digit(pins), can(&|rack| pins < rack.standing()));
        let mut buttons: Vec<Button> = (0..=9).map(count).collect();
        buttons.push(if can(&Rack::is_fresh) {
            Button::new('X', Action::Strike, true)
        } else {
            Button::new('/', Action::Spare, rack.is_some())
        });
        buttons.push(Button::new('F', Action::Foul, rack.is_some()).or_word("foul"));
        buttons.push(Button::new('⌫', Action::Erase, true).or_word("undo"));
        buttons
    }

    pub fn is_full(rack: Rack) -> bool {
        rack.standing() == PinSet::ALL.len()
    }

    fn advice(self, rack: Rack) -> String {
        let clearing = if rack.is_fresh() { 'X' } else { '/' };
        match self.picked {
            Some(_) => format!("Pick the pins left standing, or press {clearing} if none is."),
            None => format!("Press {}, or {clearing}.", counts(rack, " to ")),
        }
    }
}

/// The range of counts that leave a pin standing, as text such as "0-9".
fn counts(rack: Rack, to: &str) -> String {
    if rack.standing() == 1 { "0".to_owned() } else { format!("0{to}{}", rack.standing() - 1) }
}

fn standing(rack: Rack) -> String {
    let verb = if rack.standing() == 1 { "is" } else { "are" };
    format!("{} {verb} standing.", text::count(rack.standing(), "pin"))
}

fn pick(picked: PinSet, pin: u8, rack: Rack) -> Outcome<PinSet> {
    let picked = picked.toggled(pin);
    match (rack.leaving(picked), rack.pins()) {
        (Ok(_), _) => Ok(picked),
        (Err(_), Some(standing)) => {
            Err(Notice::refusal(format!("The {pin} pin is down. Pick from {standing}.")))
        }
        (Err(_), None) => {
            Err(Notice::refusal(format!("Only {} Press Enter, or unpick one.", standing(rack))))
        }
    }
}
