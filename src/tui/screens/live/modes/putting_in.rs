//! Typing a frame that was bowled but not keyed, with a preview of the later frames moved along.

use super::draft::Draft;
use super::{Mode, Next};
use crate::series::{FrameRef, Refusal, Round, shift, spaced_marks};
use crate::text;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;

pub struct PuttingIn {
    draft: Draft,
}

impl PuttingIn {
    pub fn open(at: FrameRef, card: &mut LiveCard) -> Outcome<Next> {
        shift::check_frame_can_go_in(card.round(), at)?;
        card.keypad.end_ball();
        Ok(Next::mode(Self { draft: Draft::new(at, card.round()) }))
    }

    /// Puts the frame in, and returns a description of the change.
    fn put_in(&self, round: &mut Round) -> Result<String, Refusal> {
        let moved = shift::put_in_frame(round, self.draft.at, self.draft.rolls())?;
        let (marks, moved) = (spaced_marks(self.draft.balls()), text::count(moved, "frame"));
        Ok(format!("{}: {marks} put in, and {moved} moved on", self.location(round)))
    }

    fn location(&self, round: &Round) -> String {
        format!("{}, frame {}", round.label(self.draft.at.bowler), self.draft.at.frame)
    }
}

impl Mode for PuttingIn {
    fn context(&self) -> Context {
        Context::PuttingIn
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Confirm if self.draft.is_full() => {
                card.change_round(|round| self.put_in(round))?;
                return Ok(Next::CurrentBall);
            }
            Action::Confirm if !card.keypad.has_picked() => {
                return Err(Notice::refusal("Type the whole frame first, or press Esc."));
            }
            Action::Erase => self.draft.erase(card)?,
            _ => self.draft.type_ball(action, card)?,
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        !self.draft.is_empty()
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let mut after = card.round().clone();
        if self.draft.is_full()
            && let Ok(moved) = shift::put_in_frame(&mut after, self.draft.at, self.draft.rolls())
        {
            let moved = text::count(moved, "frame");
            let prompt = format!("{moved} would move on, as shown. Press Enter to apply it.");
            return self.draft.preview(after, prompt, card);
        }
        let guidance = self.draft.guidance(card).unwrap_or("Type the frame that nobody keyed.");
        self.draft.panel(format!("{}. {guidance}", self.location(card.round())), card)
    }

    fn question(&self) -> Option<&'static str> {
        Some("Put in a missed frame")
    }

    fn hint(&self, hint: Hint, card: &LiveCard) -> Option<Hint> {
        self.draft.hint(hint, card)
    }
}
