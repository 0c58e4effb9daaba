//! Taking out a frame that was keyed twice, with a preview of the later frames moved back.

use super::{Mode, Next};
use crate::series::{FrameRef, Refusal, Round, repair, shift};
use crate::text;
use crate::tui::keys::{Action, Context};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct TakingOut {
    at: FrameRef,
}

impl TakingOut {
    pub fn open(at: FrameRef, card: &LiveCard) -> Outcome<Next> {
        shift::take_out_frame(&mut card.round().clone(), at)?;
        Ok(Next::mode(Self { at }))
    }

    /// Takes the frame out, and returns a description of the change.
    fn take_out(&self, round: &mut Round) -> Result<String, Refusal> {
        let frame = repair::describe_frame(round, self.at);
        let moved = text::count(shift::take_out_frame(round, self.at)?, "frame");
        Ok(format!("{frame} taken out, and {moved} moved back"))
    }
}

impl Mode for TakingOut {
    fn context(&self) -> Context {
        Context::TakingOut
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        if action != Action::Confirm {
            return Err(Notice::refusal("First press Enter to take it out, or Esc to keep it."));
        }
        card.change_round(|round| self.take_out(round))?;
        Ok(Next::CurrentBall)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let mut after = card.round().clone();
        // This cannot fail, because `open` has already tried it on a copy.
        self.take_out(&mut after).ok();
        let frame = repair::describe_frame(card.round(), self.at);
        let prompt = format!("The card as it would be without {frame}. Press Enter to apply it.");
        Panel { preview: Some(after), ..Panel::asking(card, Focus::Frame(self.at, &[]), prompt) }
    }

    fn question(&self) -> Option<&'static str> {
        Some("Take out a frame")
    }
}
