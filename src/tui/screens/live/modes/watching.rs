//! A card on the board, which no key changes.

use super::ending::Ending;
use super::{Mode, Next};
use crate::card::{Focus, summary};
use crate::tui::keys::{Action, Context};
use crate::tui::lane::Lane;
use crate::tui::notice::Outcome;
use crate::tui::screens::live::panel::{Body, Panel, Prompt};
use crate::tui::widgets::Headline;

pub struct Watching;

impl Mode for Watching {
    fn context(&self) -> Context {
        Context::Board
    }

    fn update(&mut self, _: Action, _: &mut Lane) -> Outcome<Next> {
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let Some(up) = lane.round().up() else { return Ending::panel_of(lane, 0) };
        let frame = up.next_ball().map(|next| format!("frame {}", next.frame()));
        Panel {
            guidance: summary::call(lane.round()),
            body: Body::Stage {
                rack: up.next_ball().map(|next| next.rack()),
                headline: Some(Headline::of_bowler("Up now", up)),
            },
            ..Panel::new(Focus::NextBall, Prompt::Turn(up.label(), frame.into_iter().collect()))
        }
    }
}
