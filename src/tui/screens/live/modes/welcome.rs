//! The first question: who is bowling? Letters are a name, but a ball still scores at once.

use bowling::Game;
use tui_input::InputRequest;

use super::naming::Naming;
use super::{Mode, Next, Scoring, balls};
use crate::tui::keys::{Action, Context, Hint, Key};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Outcome;
use crate::tui::screens::live::Panel;

/// Ball keys that also begin names, such as Xavier, Felix and Ffion. The next key tells which.
const UNDECIDED: [&str; 3] = ["x", "f", "ff"];

#[derive(Default)]
pub struct Welcome {
    naming: Naming,
}

impl Welcome {
    /// If this key shows that the letters typed so far were balls and not a name, returns all of
    /// those balls, including this key if it is one.
    fn balls_with(&self, action: Action) -> Option<Vec<Action>> {
        let mut keys = self.naming.typed().to_lowercase();
        let is_open = keys.is_empty() || UNDECIDED.contains(&keys.as_str());
        match action {
            Action::Edit(InputRequest::InsertChar(key)) if is_open => {
                keys.push(key.to_ascii_lowercase());
                if UNDECIDED.contains(&keys.as_str()) { None } else { balls(&keys) }
            }
            Action::Confirm if UNDECIDED.contains(&keys.as_str()) => balls(&keys),
            _ => None,
        }
    }
}

/// The actions that these keys have on the card, if every one of them is a ball.
fn balls(keys: &str) -> Option<Vec<Action>> {
    keys.chars()
        .map(|key| Some(Context::Card.action(Key::Char(key))).filter(|action| action.is_ball()))
        .collect()
}

fn has_earlier_games(card: &LiveCard) -> bool {
    card.at_desk().is_none() && !card.records().is_empty()
}

impl Mode for Welcome {
    fn context(&self) -> Context {
        Context::Welcome
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        let Some(balls) = self.balls_with(action) else { return self.naming.update(action, card) };
        Ok(balls::score_on_leaving_a_mode(&balls, card))
    }

    /// A lone `x` is scored as a strike now, so that it is saved before the clerk moves on.
    fn set_aside(&mut self, card: &mut LiveCard) -> Next {
        let balls = self.balls_with(Action::Confirm);
        balls.map_or(Next::Stay, |balls| balls::score_on_leaving_a_mode(&balls, card))
    }

    fn holds_input(&self) -> bool {
        self.naming.holds_input()
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let prompt = match self.naming.typed() {
            "x" | "X" => "Keep typing for a name. For a strike, key the next ball or press Enter.",
            _ => "Type a name and Enter for each bowler. Enter again starts.",
        };
        let shortcut = if card.series().current().entries().any(|entry| entry.name().is_some()) {
            "Or just key the first ball."
        } else if has_earlier_games(card) {
            "Bowling alone? Just key the first ball. For an earlier game, press Ctrl-O."
        } else {
            "Bowling alone? Just key the first ball."
        };
        self.naming.panel_in_new_row(prompt, shortcut, card)
    }

    fn question(&self) -> Option<&'static str> {
        Some("Who's bowling?")
    }

    fn hint(&self, hint: Hint, card: &LiveCard) -> Option<Hint> {
        self.naming
            .hint(hint, card)
            .filter(|hint| hint.action != Action::History || has_earlier_games(card))
    }

    /// Esc also ends the question, but away from a desk the footer needs to mention only Enter.
    fn has_way_back(&self, card: &LiveCard) -> bool {
        card.at_desk().is_some()
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, card: &mut LiveCard) -> Outcome<Next> {
        if self.naming.typed().is_empty() && text.parse::<Game>().is_ok() {
            Scoring.paste(text, card)
        } else {
            self.naming.paste(text, card)
        }
    }
}
