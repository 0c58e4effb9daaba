//! Which keys the footer offers, as things stand.

use super::{Live, Mode, ball, repair};
use crate::tui::keys::{Action, Binding};
use crate::tui::widgets::Hint;

impl Live {
    pub(super) fn offer(&self, binding: &Binding) -> Option<Hint> {
        let mut hint = Hint::of(binding);
        let (round, rack) = (self.series().current(), self.rack());
        let typed =
            matches!(&self.mode, Mode::Correcting(correction) if !correction.typed().is_empty());
        let works = match (hint.action, &self.mode) {
            (Action::Digit(_), Mode::Moving(..)) => true,
            (Action::Digit(_), _) => {
                match self.picked {
                    Some(_) => hint.text = "pins left",
                    // This and the spare keep one width, so the rest of the footer stays still.
                    None => hint.label = format!("{:>3}", ball::counts(rack?)),
                }
                rack.is_some()
            }
            (Action::Strike, _) => rack?.is_fresh(),
            (Action::Spare, _) => {
                hint.text = "spare ";
                !rack?.is_fresh()
            }
            (Action::Foul, _) => rack.is_some(),
            (Action::Confirm, Mode::Scoring) => self.has_picked(),
            (Action::Confirm | Action::Erase, Mode::Correcting(_)) => typed || self.has_picked(),
            (action, _) if typed && repair::leaves_frame(action) => false,
            (Action::Confirm, Mode::NextGame) => round.has_balls(),
            (Action::NextGame, _) => round.is_over(),
            (Action::Erase, _) => self.timeline.can_undo() && !self.timeline.is_at_start_of_game(),
            (Action::Undo, _) => self.timeline.can_redo(),
            (Action::Left | Action::Split, _) => self.round().has_balls(),
            (Action::SwitchTeam, _) => round.up_on_each_lane().count() > 1,
            (Action::PassOver, _) => {
                round.entries().filter(|entry| entry.next_ball().is_some()).count() > 1
            }
            (Action::AddBowlers, Mode::Scoring) => !round.has_balls() || self.is_unnamed(),
            (Action::EarlierGame, _) => self.series().last_index() > 0,
            _ => true,
        };
        works.then_some(hint)
    }

    pub(super) fn is_unnamed(&self) -> bool {
        self.round().entries().all(|entry| entry.name.is_none())
    }
}
