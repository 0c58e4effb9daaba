//! Putting a substitute into a shared game, from the next ball on.

use super::naming::Naming;
use super::{Mode, Next};
use crate::series::{BowlerId, Entry, Person, Round, sharing, turn};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::LiveCard;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

pub struct CrewSubstitute {
    /// The bowlers who could come out. This list is never empty.
    replaceable: Vec<Replaceable>,
    chosen: usize,
    naming: Naming,
}

/// A bowler who is in a shared game that has balls left.
struct Replaceable {
    row: BowlerId,
    position: usize,
    name: String,
    is_up: bool,
}

impl CrewSubstitute {
    /// The choice of who comes out starts at the bowler who is up.
    pub fn open(card: &mut LiveCard) -> Next {
        let replaceable = replaceable_in(card.round());
        if replaceable.is_empty() {
            let why = "There is nobody to replace now. To change the order, press e.";
            card.notice = Some(Notice::refusal(why));
            return Next::Stay;
        }
        let chosen = replaceable.iter().position(|bowler| bowler.is_up).unwrap_or(0);
        Next::mode(Self { replaceable, chosen, naming: Naming::default() })
    }
}

impl Replaceable {
    fn replace_with(&self, person: &Person, card: &mut LiveCard) -> Outcome<Next> {
        let Self { row, position, name, .. } = self;
        let what = format!("{} is in for {name}", person.name());
        let what = card.change(|series| {
            sharing::substitute_in_crew(series, *row, *position, person).and(Ok(what))
        })?;
        card.announce(&what);
        Ok(Next::CurrentBall)
    }
}

fn replaceable_in(round: &Round) -> Vec<Replaceable> {
    let mut all = Vec::new();
    for entry in round.entries().filter(|entry| entry.next_ball().is_some()) {
        let members = entry.crew().into_iter().flat_map(|crew| crew.current());
        let up = turn::up(round).and_then(Entry::next_thrower);
        all.extend(members.enumerate().map(|(position, member)| Replaceable {
            row: entry.id(),
            position,
            name: member.person.name().to_string(),
            is_up: up == Some(&member.person),
        }));
    }
    all
}

impl Mode for CrewSubstitute {
    fn context(&self) -> Context {
        Context::Naming
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        let count = self.replaceable.len();
        if matches!(action, Action::Up | Action::Down) {
            let step = if action == Action::Up { count - 1 } else { 1 };
            self.chosen = (self.chosen + step) % count;
            return Ok(Next::Stay);
        }
        let out = &self.replaceable[self.chosen];
        self.naming.choose_person(action, card, |person, card| out.replace_with(person, card))
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let Replaceable { row, name, .. } = &self.replaceable[self.chosen];
        let prompt = format!(
            "In for {name} ({}): {}_   ↑↓ choose who comes out.",
            card.round().label(*row),
            self.naming.typed()
        );
        Panel { focus: Focus::Bowler(*row), ..self.naming.panel_in_row(*row, &prompt, card) }
    }

    fn question(&self) -> Option<&'static str> {
        Some("Who is the substitute?")
    }

    fn hint(&self, hint: Hint, _: &LiveCard) -> Option<Hint> {
        Some(if hint.action == Action::Confirm { hint.saying("put in") } else { hint })
    }

    fn holds_input(&self) -> bool {
        self.naming.holds_input()
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, card: &mut LiveCard) -> Outcome<Next> {
        self.naming.paste(text, card)
    }
}
