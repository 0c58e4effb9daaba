//! Asking before removing a bowler who has a score in this game.

use super::{Mode, Next};
use crate::series::{BowlerId, Direction, Entry, bowling_order};
use crate::tui::keys::{Action, Context};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct Removing {
    bowler: BowlerId,
}

impl Removing {
    /// A bowler with no score is removed without asking.
    pub fn open(bowler: BowlerId, card: &mut LiveCard) -> Outcome<Next> {
        let removing = Self { bowler };
        if card.round().entry(bowler).is_some_and(Entry::has_score) {
            Ok(Next::mode(removing))
        } else {
            removing.remove(card)
        }
    }

    fn remove(&self, card: &mut LiveCard) -> Outcome<Next> {
        let what = format!("Removed {}", card.round().label(self.bowler));
        let next = card.round().neighbour(self.bowler, Direction::Down);
        card.change_round(|round| bowling_order::remove_bowler(round, self.bowler).map(|()| what))?;
        Ok(Next::Lineup(next))
    }
}

impl Mode for Removing {
    fn context(&self) -> Context {
        Context::Question
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Confirm => self.remove(card),
            _ => Err(Notice::refusal("Press y or n.")),
        }
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let round = card.round();
        let has_frames = round.entry(self.bowler).and_then(Entry::game).is_some();
        let (name, scored) = (round.label(self.bowler), if has_frames { "balls" } else { "score" });
        Panel::asking(
            card,
            Focus::Bowler(self.bowler),
            format!("Remove {name} and their {scored} from this game?"),
        )
    }

    fn back(&mut self, _: &mut LiveCard) -> Next {
        Next::Lineup(self.bowler)
    }
}
