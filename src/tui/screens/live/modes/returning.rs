//! The mode in which the arrows have stopped on a bowler who has left. Enter or a ball brings the
//! bowler back, but moving past them does not.

use super::{Mode, Next, balls, turns};
use crate::series::{BowlerId, Direction};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Returning {
    pub bowler: BowlerId,
}

impl Mode for Returning {
    fn context(&self) -> Context {
        Context::Returning
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Up => turns::step_from(self.bowler, Direction::Up, card),
            Action::Down => turns::step_from(self.bowler, Direction::Down, card),
            Action::Click(Target::Bowler(bowler)) => turns::choose(bowler, card),
            Action::Confirm => turns::choose(self.bowler, card),
            ball if ball.is_ball() => {
                turns::choose(self.bowler, card)?;
                Ok(balls::score_on_leaving_a_mode(&[ball], card))
            }
            _ => Err(Notice::refusal(
                "That key does nothing here. Enter brings the bowler back, and Esc does not.",
            )),
        }
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let name = card.round().label(self.bowler);
        let prompt =
            format!("{name} has left. Press Enter, or key their ball, to bring them back.");
        Panel::asking(card, Focus::Bowler(self.bowler), prompt)
    }

    fn hint(&self, hint: Hint, _: &LiveCard) -> Option<Hint> {
        (!hint.action.is_ball()).then_some(hint)
    }
}
