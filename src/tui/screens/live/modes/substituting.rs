//! Typing the name of a substitute.

use super::naming::Naming;
use super::{Mode, Next};
use crate::series::{BowlerId, Person, Stint, substitutes};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::LiveCard;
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
}

fn put_in(out: BowlerId, stint: Stint, person: &Person, card: &mut LiveCard) -> Outcome<Next> {
    let name = person.name();
    let how_long = if stint == Stint::OneGame { "for this game" } else { "for the night" };
    let what = format!("{name} is in for {} {how_long}", card.round().label(out));
    let mut what = card
        .change(|series| substitutes::put_in(series, out, person.clone(), stint).and(Ok(what)))?;
    if card.series().latest_entry_for(person).is_some_and(|entry| entry.begun_by().is_some()) {
        what +=
            &format!(". This game is in no average. If {name} bowled all of it, press b, then w.");
    }
    card.announce(&what);
    Ok(Next::CurrentBall)
}

impl Mode for Substituting {
    fn context(&self) -> Context {
        Context::Naming
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        self.naming
            .choose_person(action, card, |person, card| put_in(self.out, self.stint, person, card))
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let prompt =
            format!("Type who takes {}'s place, and press Enter.", card.round().label(self.out));
        self.naming.panel_in_row(self.out, &prompt, card)
    }

    fn question(&self) -> Option<&'static str> {
        Some("Who is the substitute?")
    }

    fn hint(&self, mut hint: Hint, card: &LiveCard) -> Option<Hint> {
        if hint.action != Action::Confirm {
            return self.naming.hint(hint, card);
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

    fn paste(&mut self, text: &str, card: &mut LiveCard) -> Outcome<Next> {
        self.naming.paste(text, card)
    }
}
