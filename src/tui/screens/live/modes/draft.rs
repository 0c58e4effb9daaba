//! A frame that is being typed, and is not yet part of the game.

use bowling::{Ball, Game, Rack, Roll};

use crate::series::{FrameRef, Refusal, Round, repair};
use crate::tui::keys::{Action, Hint};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::{Button, Focus};

pub struct Draft {
    pub at: FrameRef,
    /// The bowler's game before this frame, followed by the balls that have been typed.
    game: Game,
}

impl Draft {
    pub fn new(at: FrameRef, round: &Round) -> Self {
        Self { at, game: repair::game_before(round, at).unwrap_or_default() }
    }

    pub fn balls(&self) -> &[Ball] {
        self.game.frame(self.at.frame).map_or(&[], |frame| frame.balls())
    }

    pub fn rolls(&self) -> Vec<Roll> {
        self.balls().iter().map(|ball| ball.roll()).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.balls().is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.rack().is_none()
    }

    pub fn type_ball(&mut self, action: Action, card: &mut LiveCard) -> Outcome {
        let rack = self.rack().ok_or_else(|| {
            Notice::refusal("That frame is full. Press Enter to apply it, or Backspace to erase.")
        })?;
        if let Some(roll) = card.keypad.press(action, rack)? {
            self.game.roll(roll).map_err(Refusal::from)?;
            card.keypad.end_ball();
        }
        Ok(())
    }

    pub fn erase(&mut self, card: &mut LiveCard) -> Outcome {
        if card.keypad.has_picked() {
            card.keypad.end_ball();
        } else if self.is_empty() {
            return Err(Notice::refusal("Nothing is typed here. Press Esc to go back."));
        } else {
            self.game = self.game.rewound(self.game.balls().len() - 1);
        }
        Ok(())
    }

    /// What to do next, or `None` if nothing is typed and the caller's own prompt should be used.
    pub fn guidance(&self, card: &LiveCard) -> Option<&'static str> {
        if self.is_full() {
            Some("Press Enter to apply it.")
        } else if card.keypad.is_pin_entry() {
            Some("Pick the pins left, then Enter.")
        } else if self.is_empty() {
            None
        } else {
            Some("Type the next ball, then Enter.")
        }
    }

    /// The card with what has been typed in its frame, and the pins or buttons for the next ball.
    pub fn panel<'a>(&'a self, prompt: String, card: &'a LiveCard) -> Panel<'a> {
        let mut buttons = card.keypad.buttons(self.rack());
        if !buttons.is_empty() {
            buttons.push(Button::new("OK", Action::Confirm, !self.is_empty()));
        }
        Panel {
            body: Body::for_ball(self.at.bowler, self.rack(), card),
            buttons,
            ..Panel::asking(card, Focus::Frame(self.at, self.balls()), prompt)
        }
    }

    /// Like `panel`, but shows the game as it would be once the frame is applied.
    pub fn preview<'a>(&'a self, after: Round, prompt: String, card: &'a LiveCard) -> Panel<'a> {
        Panel {
            preview: Some(after),
            focus: Focus::Frame(self.at, &[]),
            ..self.panel(prompt, card)
        }
    }

    /// What the footer says of the keys that type, erase and apply.
    pub fn hint(&self, hint: Hint, card: &LiveCard) -> Option<Hint> {
        let has_picked = card.keypad.has_picked();
        match hint.action {
            Action::Confirm if has_picked => card.keypad.hint(hint, self.rack()?),
            ball if ball.is_ball() => card.keypad.hint(hint, self.rack()?),
            Action::Confirm | Action::Erase if self.is_empty() && !has_picked => None,
            _ => Some(hint),
        }
    }

    /// The pins that the next ball typed would face, unless the frame is full.
    fn rack(&self) -> Option<Rack> {
        self.game.next_ball().filter(|next| next.frame() == self.at.frame).map(|next| next.rack())
    }
}
