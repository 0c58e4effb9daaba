//! Adding, reordering and removing bowlers.

use tui_input::Input;

use super::{Form, Live, Mode, Notice, Outcome, typing};
use crate::series::{BowlerId, Name, Refusal};
use crate::tui::keys::Action;

impl Live {
    pub(super) fn update_naming(&mut self, action: Action) -> Outcome {
        let Mode::Naming(input) = &mut self.mode else { return Ok(()) };
        match action {
            Action::Edit(request) => typing::edit(input, request)?,
            Action::Confirm => match Name::optional(input.value()).map_err(Notice::refusal)? {
                None => self.return_to_next_ball(),
                Some(name) => {
                    self.change(|series| {
                        series.add_bowler(name.clone()).map(|_| format!("Added {name}"))
                    })?;
                    self.mode = Mode::Naming(Input::default());
                }
            },
            _ => {}
        }
        Ok(())
    }

    pub(super) fn open_lineup(&mut self) {
        let round = self.round();
        let first = round.up().or_else(|| round.entries().next()).map(|entry| entry.id);
        self.mode = first.map(Mode::Lineup).unwrap_or_default();
    }

    pub(super) fn update_lineup(&mut self, bowler: BowlerId, action: Action) -> Outcome {
        let entry = self.round().entry(bowler).ok_or(Refusal::NoSuchBowler)?;
        match action {
            Action::Up => self.mode = Mode::Lineup(self.round().neighbour(bowler, -1).id),
            Action::Down => self.mode = Mode::Lineup(self.round().neighbour(bowler, 1).id),
            Action::Confirm => self.mode = Mode::Form(Form::bowler(entry)),
            Action::Raise | Action::Lower => {
                let (step, way) = if action == Action::Raise { (-1, "up") } else { (1, "down") };
                let what = format!("Moved {} {way}", entry.label());
                self.change_round(|round| round.reorder(bowler, step).map(|()| what))?;
            }
            Action::Delete if entry.balls().is_empty() => self.remove(bowler)?,
            Action::Delete => self.mode = Mode::Removing(bowler),
            _ => {
                return Err(Notice::refusal(
                    "Press Enter to edit this bowler, or Esc to go back to scoring.",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn update_removal(&mut self, bowler: BowlerId, action: Action) -> Outcome {
        if action == Action::Confirm {
            self.remove(bowler)
        } else {
            Err(Notice::refusal("Press y or n."))
        }
    }

    fn remove(&mut self, bowler: BowlerId) -> Outcome {
        let (what, next) =
            (format!("Removed {}", self.label(bowler)), self.round().neighbour(bowler, 1).id);
        self.change_round(|round| round.remove_bowler(bowler).map(|()| what))?;
        self.mode = Mode::Lineup(next);
        Ok(())
    }
}
