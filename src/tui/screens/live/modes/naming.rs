//! Adding bowlers by name.

use tui_input::Input;

use super::{Mode, Next};
use crate::league::LeagueFacts;
use crate::series::{BowlerId, MOST_BOWLERS, Name, Presence, fold};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::offers::Offers;
use crate::tui::screens::live::{Body, Panel};
use crate::tui::typing;
use crate::tui::widgets::Focus;

const MOST_OFFERED: usize = 5;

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

    /// The card, with the name being typed in this bowler's row.
    pub fn panel_in_row<'a>(&'a self, row: BowlerId, prompt: &str, lane: &'a Lane) -> Panel<'a> {
        Panel {
            body: Body::Offers(Offers { names: self.offered(lane), advice: "" }),
            ..Panel::asking(lane, Focus::Name(row, &self.typed), prompt)
        }
    }

    /// The card, with a row of its own for the name being typed.
    pub fn panel_in_new_row<'a>(
        &'a self,
        prompt: &str,
        advice: &'static str,
        lane: &'a Lane,
    ) -> Panel<'a> {
        let mut series = lane.series().clone();
        let is_full = lane.round().entries().len() >= MOST_BOWLERS && self.typed().is_empty();
        match series.unnamed_row() {
            Ok(row) if !is_full => Panel {
                preview: Some(series.current().clone()),
                body: Body::Offers(Offers { names: self.offered(lane), advice }),
                ..self.panel_in_row(row, prompt, lane)
            },
            _ => Panel::asking(lane, Focus::Nothing, "The card is full. Press Enter to bowl."),
        }
    }

    /// A league's own bowlers come first.
    pub fn offered<'a>(&self, lane: &'a Lane) -> Vec<&'a Name> {
        let start = self.stem.as_deref().unwrap_or(self.typed()).trim_start();
        let of_league = lane.league().into_iter().flat_map(LeagueFacts::names);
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
        let gone = round
            .entries()
            .find(|entry| entry.is_named(&name) && entry.presence() == Presence::Left);
        match gone.map(|entry| entry.id()) {
            Some(bowler) => {
                lane.change_round(|round| {
                    round.choose(bowler).map(|()| format!("{name} is back"))
                })?;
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
        let prompt = "Type a name and Enter. Enter again goes back to the game.";
        self.panel_in_new_row(prompt, "A latecomer catches up first.", lane)
    }

    fn question(&self) -> Option<&'static str> {
        Some("Who else is bowling?")
    }

    fn hint(&self, mut hint: Hint, lane: &Lane) -> Option<Hint> {
        if hint.action == Action::Confirm && self.typed().trim().is_empty() {
            hint.text = if lane.round().has_begun() { "done" } else { "start" }.to_owned();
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
