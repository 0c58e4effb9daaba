//! Adding bowlers by name.

use tui_input::Input;

use super::{Mode, Next};
use crate::card::Focus;
use crate::series::Name;
use crate::tui::keys::{Action, Context};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::panel::{Body, Panel, Prompt};
use crate::tui::typing;

#[derive(Default)]
pub struct Naming {
    typed: Input,
}

impl Naming {
    pub fn open(lane: &mut Lane) -> Next {
        lane.show_current_game();
        Next::mode(Self::default())
    }
}

impl Mode for Naming {
    fn context(&self) -> Context {
        Context::Naming
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Edit(request) => typing::edit(&mut self.typed, request)?,
            Action::Confirm => {
                let Some(name) = Name::optional(self.typed.value()).map_err(Notice::refusal)?
                else {
                    return Ok(Next::Score);
                };
                let what = format!("Added {name}");
                lane.change(|series| series.add_bowler(name).map(|_| what))?;
                self.typed.reset();
            }
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        Panel {
            focus: lane
                .round()
                .entries()
                .next_back()
                .map_or(Focus::Nothing, |last| Focus::Bowler(last.id)),
            prompt: Prompt::Field(" Name: ", &self.typed),
            guidance: Some("Enter adds; an empty Enter ends."),
            body: Body::Nothing,
        }
    }

    fn paste(&mut self, text: &str, _: &mut Lane) -> Outcome<Next> {
        typing::paste(&mut self.typed, text).map(|()| Next::Stay)
    }
}
