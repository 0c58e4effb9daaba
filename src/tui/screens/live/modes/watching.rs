//! The mode of a card that is only being watched on the board. No key changes the card.

use super::ending::Ending;
use super::{Mode, Next, scoring};
use crate::series::turn;
use crate::tui::keys::{Action, Context};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;
use crate::wording::call;

pub struct Watching;

impl Mode for Watching {
    fn context(&self) -> Context {
        Context::Board
    }

    fn update(&mut self, _: Action, _: &mut LiveCard) -> Outcome<Next> {
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let Some(up) = turn::up(card.round()) else { return Ending::panel_of(card, 0) };
        let mut call = call::of_round(card.round());
        call.extend(call::next_ball(up));
        let call = Notice::news(call.join(" "));
        let sentences = [call].into_iter().chain(scoring::need(card));
        Panel { body: Body::Panels(card), ..Panel::saying(Focus::NextBall, sentences) }
    }
}
