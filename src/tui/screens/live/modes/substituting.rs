//! Typing the name of a substitute.

use super::naming::Naming;
use super::{Mode, Next};
use crate::series::{BowlerId, Person, Stint};
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::lane::Lane;
use crate::tui::notice::Outcome;
use crate::tui::screens::live::Panel;

pub struct Substituting {
    out: BowlerId,
    stint: Stint,
    naming: Naming,
}

impl Substituting {
    pub fn open(out: BowlerId, stint: Stint) -> Next {
        Next::mode(Self { out, stint, naming: Naming::default() })
    }

    fn put_in(&self, person: &Person, lane: &mut Lane) -> Outcome<Next> {
        let name = person.name();
        let stint = if self.stint == Stint::OneGame { "for this game" } else { "for the night" };
        let what = format!("{name} is in for {} {stint}", lane.round().label(self.out));
        let mut what = lane.change(|series| {
            series.substitute(self.out, person.clone(), self.stint).and(Ok(what))
        })?;
        if lane.series().latest_entry_for(person).is_some_and(|entry| entry.begun_by().is_some()) {
            what += &format!(". This game is only the team's. If {name} bowled it all: b, then w.");
        }
        lane.announce(&what);
        Ok(Next::Score)
    }
}

impl Mode for Substituting {
    fn context(&self) -> Context {
        Context::Naming
    }

    fn update(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        let person = match action {
            Action::Confirm => self.naming.person(lane)?,
            Action::Click(Target::Item(item)) => {
                self.naming.offered(lane).get(item).copied().cloned()
            }
            _ => return self.naming.update(action, lane),
        };
        person.map_or(Ok(Next::Score), |person| self.put_in(&person, lane))
    }

    fn panel<'a>(&'a self, lane: &'a Lane) -> Panel<'a> {
        let prompt =
            format!("Type who takes {}'s place, and press Enter.", lane.round().label(self.out));
        self.naming.panel_in_row(self.out, &prompt, lane)
    }

    fn question(&self) -> Option<&'static str> {
        Some("Who is the substitute?")
    }

    fn hint(&self, mut hint: Hint, lane: &Lane) -> Option<Hint> {
        if hint.action != Action::Confirm {
            return self.naming.hint(hint, lane);
        }
        hint.text = "put in".to_owned();
        Some(hint)
    }

    fn holds_input(&self) -> bool {
        self.naming.holds_input()
    }

    fn needs_records(&self) -> bool {
        true
    }

    fn paste(&mut self, text: &str, lane: &mut Lane) -> Outcome<Next> {
        self.naming.paste(text, lane)
    }
}
