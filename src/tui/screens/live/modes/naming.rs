//! Adding bowlers by name.

use tui_input::Input;

use super::{Mode, Next, arrivals};
use crate::league::LeagueFacts;
use crate::series::{
    BowlerId, Entry, Joining, MOST_BOWLERS, Name, Person, Presence, fold, latecomers, lineup, turn,
};
use crate::text;
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::offers::Offers;
use crate::tui::screens::live::{Body, Panel};
use crate::tui::typing::{TextLimit, split_names};
use crate::tui::widgets::Focus;

const MOST_OFFERED: usize = 5;

#[derive(Default)]
pub struct Naming {
    typed: Input,
    /// What had been typed when Tab was first pressed. Further presses cycle through the names that
    /// start with it.
    stem: Option<String>,
    /// The bowlers just added who have frames to catch up. `way` is the index of the selected way
    /// for them to join.
    latecomers: Vec<BowlerId>,
    way: usize,
}

impl Naming {
    pub fn open(card: &mut LiveCard) -> Next {
        card.show_current_game();
        Next::mode(Self::default())
    }

    pub fn typed(&self) -> &str {
        self.typed.value()
    }

    /// The card, with the name being typed in this bowler's row.
    pub fn panel_in_row<'a>(
        &'a self,
        row: BowlerId,
        prompt: &str,
        card: &'a LiveCard,
    ) -> Panel<'a> {
        Panel {
            body: Body::Offers(Offers { names: self.offered_names(card), advice: "" }),
            ..Panel::asking(card, Focus::Name(row, &self.typed), prompt)
        }
    }

    /// The card, with a row of its own for the name being typed.
    pub fn panel_in_new_row<'a>(
        &'a self,
        prompt: &str,
        advice: &'static str,
        card: &'a LiveCard,
    ) -> Panel<'a> {
        let mut series = card.series().clone();
        let is_full = card.round().entries().len() >= MOST_BOWLERS && self.typed().is_empty();
        match lineup::unnamed_row(&mut series) {
            Ok(row) if !is_full => Panel {
                preview: Some(series.current().clone()),
                body: Body::Offers(Offers { names: self.offered_names(card), advice }),
                ..self.panel_in_row(row, prompt, card)
            },
            _ => Panel::asking(card, Focus::Nothing, "The card is full. Press Enter to bowl."),
        }
    }

    /// A league's own bowlers come first, and no name comes twice. Earlier guests are offered only
    /// at a desk, where the clerk may know them again.
    fn offered<'a>(&self, card: &'a LiveCard) -> Vec<&'a Person> {
        let start = self.stem.as_deref().unwrap_or(self.typed()).trim_start();
        let of_league = card.league().into_iter().flat_map(LeagueFacts::people);
        let of_league =
            of_league.filter(|person| fold(person.name().as_str()).starts_with(&fold(start)));
        let known = card.records().people_starting_with(start).into_iter();
        let known = known.filter(|person| person.is_known_by_name() || card.at_desk().is_some());
        let mut offered: Vec<&Person> = Vec::new();
        for person in of_league.chain(known) {
            let here = card.round().entries().flat_map(Entry::people);
            let is_taken =
                here.chain(offered.iter().copied()).any(|other| other.answers_to(person.name()));
            if offered.len() < MOST_OFFERED && !is_taken {
                offered.push(person);
            }
        }
        offered
    }

    fn offered_names<'a>(&self, card: &'a LiveCard) -> Vec<&'a Name> {
        self.offered(card).into_iter().map(Person::name).collect()
    }

    /// The person who was picked with Tab, or else the person with the typed name. `None` if
    /// nothing is typed.
    fn person(&self, card: &LiveCard) -> Outcome<Option<Person>> {
        let Some(name) = Name::optional(self.typed()).map_err(Notice::refusal)? else {
            return Ok(None);
        };
        let picked = self
            .offered(card)
            .into_iter()
            .find(|person| self.stem.is_some() && *person.name() == name);
        Ok(Some(picked.cloned().unwrap_or_else(|| card.person_called(name))))
    }

    /// Handles a key for a mode that asks for one person, and calls `then` once they are chosen.
    /// Enter with nothing typed goes back to the card.
    pub fn choose_person(
        &mut self,
        action: Action,
        card: &mut LiveCard,
        then: impl FnOnce(&Person, &mut LiveCard) -> Outcome<Next>,
    ) -> Outcome<Next> {
        let person = match action {
            Action::Confirm => self.person(card)?,
            Action::Click(Target::Item(item)) => self.offered(card).get(item).copied().cloned(),
            _ => return self.update(action, card),
        };
        person.map_or(Ok(Next::CurrentBall), |person| then(&person, card))
    }

    fn take_next_offer(&mut self, card: &LiveCard) {
        let offered = self.offered_names(card);
        let taken =
            offered.iter().position(|name| self.stem.is_some() && name.as_str() == self.typed());
        if let Some(name) = offered.iter().cycle().nth(taken.map_or(0, |taken| taken + 1)) {
            let typed = std::mem::replace(&mut self.typed, name.as_str().into());
            self.stem.get_or_insert(typed.into());
        }
    }

    /// Everyone named in the typed text. A name picked with Tab is one person, even if it looks
    /// like a list of names.
    fn people(&self, card: &LiveCard) -> Outcome<Vec<Person>> {
        let names = split_names(self.typed());
        if names.len() < 2 || self.stem.is_some() {
            return Ok(self.person(card)?.into_iter().collect());
        }
        names
            .into_iter()
            .map(|name| Ok(card.person_called(name.parse().map_err(Notice::refusal)?)))
            .collect()
    }

    /// Adds the people as one step of undo. A bowler who had left is brought back instead.
    fn add(&mut self, people: &[Person], card: &mut LiveCard) -> Outcome {
        let (mut added, mut is_back) = (Vec::new(), false);
        let names =
            text::list(&people.iter().map(|person| person.name().as_str()).collect::<Vec<_>>());
        let what = card.change(|series| {
            for person in people {
                let round = series.current();
                let gone = round
                    .entries()
                    .find(|entry| entry.is_for(person) && entry.presence() == Presence::Left);
                match gone.map(Entry::id) {
                    Some(bowler) => turn::choose(series.current_mut(), bowler)?,
                    None => added.push(lineup::add_bowler(series, person.clone())?),
                }
            }
            is_back = people.len() == 1 && added.is_empty();
            Ok(if is_back { format!("{names} is back") } else { format!("Added {names}") })
        })?;
        if is_back || people.len() > 1 {
            card.notice = Some(Notice::news(what + "."));
        }
        let round = card.round();
        let is_late = |&bowler: &BowlerId| {
            round.entry(bowler).is_some_and(|entry| latecomers::frames_behind(round, entry) > 0)
        };
        self.latecomers.extend(added.into_iter().filter(is_late));
        (self.typed, self.stem) = (Input::default(), None);
        Ok(())
    }

    fn is_choosing_a_way(&self) -> bool {
        !self.latecomers.is_empty() && self.typed().is_empty()
    }

    fn finish(&self, card: &mut LiveCard) -> Outcome<Next> {
        match arrivals::ways(card)[self.way] {
            Joining::CatchUpNow => Ok(Next::CurrentBall),
            joining => arrivals::join(&self.latecomers, joining, card),
        }
    }

    fn ways_panel<'a>(&self, card: &'a LiveCard) -> Panel<'a> {
        let (round, first) = (card.round(), self.latecomers[0]);
        let missed = round.entry(first).map_or(0, |entry| latecomers::frames_behind(round, entry));
        let names: Vec<&str> = self.latecomers.iter().map(|&bowler| round.label(bowler)).collect();
        let prompt =
            format!("How will {} join in? Press Enter, or type another name.", text::list(&names));
        let rows = arrivals::ways(card).iter().map(|&way| arrivals::describe(way, missed));
        Panel {
            body: Body::Choices { rows: rows.collect(), cursor: self.way },
            ..Panel::asking(card, Focus::Bowler(first), prompt)
        }
    }
}

impl Mode for Naming {
    fn context(&self) -> Context {
        Context::Naming
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Edit(request) => {
                self.stem = None;
                TextLimit::Names.edit(&mut self.typed, request)?;
            }
            Action::Complete => self.take_next_offer(card),
            Action::Up if self.is_choosing_a_way() => self.way = self.way.saturating_sub(1),
            Action::Down if self.is_choosing_a_way() => {
                self.way = (self.way + 1).min(arrivals::ways(card).len() - 1);
            }
            Action::Click(Target::Item(item)) if self.is_choosing_a_way() => {
                self.way = item;
                return self.finish(card);
            }
            Action::Click(Target::Item(item)) => {
                if let Some(person) = self.offered(card).get(item).copied().cloned() {
                    self.add(&[person], card)?;
                }
            }
            Action::Confirm => match &self.people(card)?[..] {
                [] => return self.finish(card),
                people => self.add(people, card)?,
            },
            _ => {}
        }
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        !self.typed().is_empty()
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        if self.is_choosing_a_way() {
            return self.ways_panel(card);
        }
        let prompt = "Type a name and Enter. Enter again goes back to the game.";
        self.panel_in_new_row(prompt, "", card)
    }

    fn question(&self) -> Option<&'static str> {
        Some("Who else is bowling?")
    }

    fn hint(&self, mut hint: Hint, card: &LiveCard) -> Option<Hint> {
        if hint.action == Action::Confirm && self.typed().trim().is_empty() {
            hint.text = if card.round().has_begun() { "done" } else { "start" }.to_owned();
        }
        (hint.action != Action::Up || self.is_choosing_a_way()).then_some(hint)
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, _: &mut LiveCard) -> Outcome<Next> {
        self.stem = None;
        TextLimit::Names.paste(&mut self.typed, text).map(|()| Next::Stay)
    }
}
