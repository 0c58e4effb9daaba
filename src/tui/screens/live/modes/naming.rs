//! Adding bowlers by name.

use tui_input::Input;

use super::{Mode, Next};
use crate::league::LeagueFacts;
use crate::series::{BowlerId, MOST_BOWLERS, Name, Person, Presence, fold};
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
            body: Body::Offers(Offers { names: self.offered_names(lane), advice: "" }),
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
                body: Body::Offers(Offers { names: self.offered_names(lane), advice }),
                ..self.panel_in_row(row, prompt, lane)
            },
            _ => Panel::asking(lane, Focus::Nothing, "The card is full. Press Enter to bowl."),
        }
    }

    /// A league's own bowlers come first, and no name comes twice. Earlier guests are offered only
    /// at a desk, where the clerk may know them again.
    pub fn offered<'a>(&self, lane: &'a Lane) -> Vec<&'a Person> {
        let start = self.stem.as_deref().unwrap_or(self.typed()).trim_start();
        let of_league = lane.league().into_iter().flat_map(LeagueFacts::people);
        let of_league =
            of_league.filter(|person| fold(person.name().as_str()).starts_with(&fold(start)));
        let known = lane.records().people_starting_with(start).into_iter();
        let known = known.filter(|person| person.is_known_by_name() || lane.at_desk().is_some());
        let mut offered: Vec<&Person> = Vec::new();
        for person in of_league.chain(known) {
            let here = lane.round().entries().filter_map(|entry| entry.person());
            let is_taken =
                here.chain(offered.iter().copied()).any(|other| other.answers_to(person.name()));
            if offered.len() < MOST_OFFERED && !is_taken {
                offered.push(person);
            }
        }
        offered
    }

    fn offered_names<'a>(&self, lane: &'a Lane) -> Vec<&'a Name> {
        self.offered(lane).into_iter().map(Person::name).collect()
    }

    /// The offer that was taken with Tab, or else whoever the typed name is. `None` if it is blank.
    pub fn person(&self, lane: &Lane) -> Outcome<Option<Person>> {
        let Some(name) = Name::optional(self.typed()).map_err(Notice::refusal)? else {
            return Ok(None);
        };
        let picked = self
            .offered(lane)
            .into_iter()
            .find(|person| self.stem.is_some() && *person.name() == name);
        Ok(Some(picked.cloned().unwrap_or_else(|| lane.person_called(name))))
    }

    fn take_next_offer(&mut self, lane: &Lane) {
        let offered = self.offered_names(lane);
        let taken =
            offered.iter().position(|name| self.stem.is_some() && name.as_str() == self.typed());
        if let Some(name) = offered.iter().cycle().nth(taken.map_or(0, |taken| taken + 1)) {
            let typed = std::mem::replace(&mut self.typed, name.as_str().into());
            self.stem.get_or_insert(typed.into());
        }
    }

    fn add(&mut self, person: &Person, lane: &mut Lane) -> Outcome {
        let (round, name) = (lane.round(), person.name());
        let gone = round
            .entries()
            .find(|entry| entry.is_for(person) && entry.presence() == Presence::Left);
        match gone.map(|entry| entry.id()) {
            Some(bowler) => {
                lane.change_round(|round| {
                    round.choose(bowler).map(|()| format!("{name} is back"))
                })?;
            }
            None => drop(lane.change(|series| {
                series.add_bowler(person.clone()).map(|_| format!("Added {name}"))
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
                if let Some(person) = self.offered(lane).get(item).copied().cloned() {
                    self.add(&person, lane)?;
                }
            }
            Action::Confirm => match self.person(lane)? {
                Some(person) => self.add(&person, lane)?,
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
