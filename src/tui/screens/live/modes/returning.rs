//! The mode in which the arrows have stopped on a bowler who has left. Enter or a ball brings the
//! bowler back, but moving past them does not.

use super::{Mode, Next, balls, turns};
use crate::series::{BowlerId, Direction};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::Lane;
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

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Up => turns::step_from(self.bowler, Direction::Up, lane),
            Action::Down => turns::step_from(self.bowler, Direction::Down, lane),
            Action::Click(Target::Bowler(bowler)) => turns::choose(bowler, lane),
            Action::Confirm => turns::choose(self.bowler, lane),
            ball if ball.is_ball() => {
                turns::choose(self.bowler, lane)?;
                Ok(balls::score_on_leaving_a_mode(&[ball], lane))
            }
            _ => Err(Notice::refusal("That key does nothing here.")),
        }
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let name = lane.round().label(self.bowler);
        let prompt =
            format!("{name} has left. Press Enter, or key their ball, to bring them back.");
        Panel::asking(lane, Focus::Bowler(self.bowler), prompt)
    }

    fn hint(&self, hint: Hint, _: &Lane) -> Option<Hint> {
        (!hint.action.is_ball()).then_some(hint)
    }
}
