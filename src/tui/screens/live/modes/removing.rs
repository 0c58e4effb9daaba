//! Asking before removing a bowler who has a score in this game.

use super::{Mode, Next};
use crate::series::{BowlerId, Direction, Entry, bowling_order};
use crate::tui::keys::{Action, Context};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Removing {
    bowler: BowlerId,
}

impl Removing {
    /// A bowler with no score is removed without asking.
    pub fn open(bowler: BowlerId, lane: &mut Lane) -> Outcome<Next> {
        let removing = Self { bowler };
        if lane.round().entry(bowler).is_some_and(Entry::has_score) {
            Ok(Next::mode(removing))
        } else {
            removing.remove(lane)
        }
    }

    fn remove(&self, lane: &mut Lane) -> Outcome<Next> {
        let what = format!("Removed {}", lane.round().label(self.bowler));
        let next = lane.round().neighbour(self.bowler, Direction::Down);
        lane.change_round(|round| bowling_order::remove_bowler(round, self.bowler).map(|()| what))?;
        Ok(Next::Lineup(next))
    }
}

impl Mode for Removing {
    fn context(&self) -> Context {
        Context::Question
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Confirm => self.remove(lane),
            _ => Err(Notice::refusal("Press y or n.")),
        }
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let round = lane.round();
        let has_frames = round.entry(self.bowler).and_then(Entry::game).is_some();
        let (name, scored) = (round.label(self.bowler), if has_frames { "balls" } else { "score" });
        Panel::asking(
            lane,
            Focus::Bowler(self.bowler),
            format!("Remove {name} and their {scored} from this game?"),
        )
    }

    fn back(&mut self, _: &mut Lane) -> Next {
        Next::Lineup(self.bowler)
    }
}
