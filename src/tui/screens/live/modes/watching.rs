//! The mode of a card that is only being watched on the board. No key changes the card.

use super::ending::Ending;
use super::{Mode, Next, scoring};
use crate::series::turn;
use crate::tui::keys::{Action, Context};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::{Body, Panel};
use crate::tui::widgets::Focus;
use crate::wording::call;

pub struct Watching;

impl Mode for Watching {
    fn context(&self) -> Context {
        Context::Board
    }

    fn update(&mut self, _: Action, _: &mut Lane) -> Outcome<Next> {
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let Some(up) = turn::up(lane.round()) else { return Ending::panel_of(lane, 0) };
        let mut call = call::of_round(lane.round());
        call.extend(call::next_ball(up));
        let call = Notice::news(call.join(" "));
        let sentences = [call].into_iter().chain(scoring::need(lane));
        Panel { body: Body::Panels(lane), ..Panel::saying(Focus::NextBall, sentences) }
    }
}
