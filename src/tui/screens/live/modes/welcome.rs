//! The first question: who is bowling? Letters are a name, but a ball still scores at once.

use bowling::Game;
use tui_input::InputRequest;

use super::naming::Naming;
use super::{Mode, Next, Scoring, scoring};
use crate::card::{Focus, Role};
use crate::tui::keys::{Action, Context, Hint, Key};
use crate::tui::lane::Lane;
use crate::tui::notice::Outcome;
use crate::tui::screens::live::panel::{Body, Panel};
use crate::tui::widgets::Headline;

/// Ball keys that also begin names, such as Xavier, Felix and Ffion. The next key tells which.
const UNDECIDED: [&str; 3] = ["x", "f", "ff"];

#[derive(Default)]
pub struct Welcome {
    naming: Naming,
}

impl Welcome {
    /// The balls that this key shows to have been meant, itself included.
    fn balls_with(&self, action: Action) -> Option<Vec<Action>> {
        let mut keys = self.naming.typed().to_lowercase();
        let is_open = keys.is_empty() || UNDECIDED.contains(&keys.as_str());
        match action {
            Action::Edit(InputRequest::InsertChar(key)) if is_open => {
                keys.push(key.to_ascii_lowercase());
                if UNDECIDED.contains(&keys.as_str()) { None } else { balls(&keys) }
            }
            Action::Confirm if UNDECIDED.contains(&keys.as_str()) => balls(&keys),
            clicked if clicked.is_ball() => {
                Some(balls(&keys).unwrap_or_default().into_iter().chain([clicked]).collect())
            }
            _ => None,
        }
    }
}

/// What the keys are on the card, if all of them are balls.
fn balls(keys: &str) -> Option<Vec<Action>> {
    keys.chars()
        .map(|key| Some(Context::Card.action(Key::Char(key))).filter(|action| action.is_ball()))
        .collect()
}

impl Mode for Welcome {
    fn context(&self) -> Context {
        Context::Welcome
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        let Some(balls) = self.balls_with(action) else { return self.naming.update(action, lane) };
        for ball in balls {
            if let Err(refusal) = scoring::score(ball, lane) {
                lane.notice = Some(refusal);
                return Ok(Next::Score);
            }
        }
        Ok(Next::Celebrate)
    }

    fn holds_input(&self) -> bool {
        self.naming.holds_input()
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let guidance = match self.naming.typed() {
            "x" | "X" => "Keep typing for a name. For a strike, key the next ball or press Enter.",
            _ => "Enter adds a name; Enter again starts. Or just key the first ball.",
        };
        let rack = Game::new().next_ball().map(|next| next.rack());
        let headline =
            Headline { name: "", words: "Who's bowling?".to_owned(), role: Role::Accent };
        let mut buttons = lane.keypad.buttons(rack);
        buttons.retain(|button| button.is_ball());
        Panel {
            names: Some(self.naming.names("Who's bowling?", guidance, lane)),
            body: Body::Stage { rack: None, headline: Some(headline) },
            buttons,
            ..Panel::asking(Focus::Nothing, "")
        }
    }

    fn hint(&self, mut hint: Hint, lane: &Lane) -> Option<Hint> {
        if hint.action == Action::Back {
            hint.text = "close";
        }
        self.naming.hint(hint, lane)
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, lane: &mut Lane) -> Outcome<Next> {
        if self.naming.typed().is_empty() && text.parse::<Game>().is_ok() {
            Scoring.paste(text, lane)
        } else {
            self.naming.paste(text, lane)
        }
    }
}
