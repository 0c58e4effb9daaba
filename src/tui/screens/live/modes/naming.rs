//! Adding bowlers by name.

use tui_input::Input;

use super::{Mode, Next};
use crate::card::Focus;
use crate::league::Night;
use crate::series::{Name, Presence, fold};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::names::Names;
use crate::tui::screens::live::panel::Panel;
use crate::tui::typing;

const MOST_OFFERED: usize = 6;

#[derive(Default)]
pub struct Naming {
    typed: Input,
    /// What had been typed when Tab was first pressed, so that more presses go through its offers.
    stem: Option<String>,
}

impl Naming {
    pub fn open(lane: &mut Lane) -> Next {
        lane.show_current_game();
        Next::mode(Self::default())
    }

    pub fn typed(&self) -> &str {
        self.typed.value()
    }

    pub fn names<'a>(
        &'a self,
        question: &'static str,
        guidance: &str,
        lane: &'a Lane,
    ) -> Names<'a> {
        let message = lane.notice.clone().unwrap_or_else(|| Notice::news(guidance));
        Names {
            question,
            added: lane.round().entries().filter(|entry| entry.name.is_some()).collect(),
            typed: &self.typed,
            offered: self.offered(lane),
            message,
        }
    }

    /// A league's own bowlers come first.
    pub fn offered<'a>(&self, lane: &'a Lane) -> Vec<&'a Name> {
        let start = self.stem.as_deref().unwrap_or(self.typed()).trim_start();
        let of_league = lane.league().into_iter().flat_map(Night::names);
        let of_league = of_league.filter(|name| fold(name.as_str()).starts_with(&fold(start)));
        let mut offered: Vec<&Name> = Vec::new();
        for name in of_league.chain(lane.records().names_starting_with(start)) {
            let is_here = lane.round().entries().any(|entry| entry.is_named(name));
            if offered.len() < MOST_OFFERED
                && !is_here
                && !offered.iter().any(|other| other.matches(name))
            {
                offered.push(name);
            }
        }
        offered
    }

    fn take_next_offer(&mut self, lane: &Lane) {
        let offered = self.offered(lane);
        let taken =
            offered.iter().position(|name| self.stem.is_some() && name.as_str() == self.typed());
        if let Some(name) = offered.iter().cycle().nth(taken.map_or(0, |taken| taken + 1)) {
            let typed = std::mem::replace(&mut self.typed, name.as_str().into());
            self.stem.get_or_insert(typed.into());
        }
    }

    fn add(&mut self, name: Name, lane: &mut Lane) -> Outcome {
        let round = lane.round();
        let gone =
            round.entries().find(|entry| entry.is_named(&name) && entry.presence == Presence::Left);
        match gone.map(|entry| entry.id) {
            Some(bowler) => {
                lane.change_round(|round| round.choose(bowler).map(|()| format!("{name} is back")))?
            }
            None => drop(lane.change(|series| {
                series.add_bowler(name.clone()).map(|_| format!("Added {name}"))
            })?),
        }
        *self = Self::default();
        Ok(())
    }
}

impl Mode for Naming {
    fn context(&self) -> Context {
        Context::Naming
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Edit(request) => {
                self.stem = None;
                typing::edit(&mut self.typed, request)?;
            }
            Action::Complete => self.take_next_offer(lane),
            Action::Click(Target::Item(item)) => {
                if let Some(name) = self.offered(lane).get(item).copied().cloned() {
                    self.add(name, lane)?;
                }
            }
            Action::Confirm => match Name::optional(self.typed()).map_err(Notice::refusal)? {
                Some(name) => self.add(name, lane)?,
                None => return Ok(Next::Score),
            },
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        !self.typed().is_empty()
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let guidance =
            "Enter adds a name; Enter again goes back to the game. A latecomer catches up first.";
        Panel {
            names: Some(self.names("Who else is bowling?", guidance, lane)),
            ..Panel::asking(Focus::Nothing, "")
        }
    }

    fn hint(&self, mut hint: Hint, lane: &Lane) -> Option<Hint> {
        match hint.action {
            Action::Confirm if self.typed().trim().is_empty() => {
                hint.text = if lane.round().has_begun() { "done" } else { "start" }
            }
            Action::Complete if self.offered(lane).is_empty() => return None,
            _ => {}
        }
        Some(hint)
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut Lane) -> Outcome<Next> {
        self.stem = None;
        typing::paste(&mut self.typed, text).map(|()| Next::Stay)
    }
}
