//! The form for a bowler's name, team, handicap and status.

use super::Next;
use super::form::{Filling, Form};
use crate::series::{BowlerId, Entry, Name, Person, Profile, Score, Status, Team, lineup};
use crate::tui::fields::{Choice, Field, Typed};
use crate::tui::keys::Context;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Outcome;
use crate::tui::widgets::Focus;

pub struct BowlerForm {
    bowler: BowlerId,
    name: Typed<Name>,
    team: Typed<Team>,
    average: Typed<Score>,
    handicap: Typed<Score>,
    pacer: Choice<bool>,
    bumpers: Choice<bool>,
    status: Choice<Status>,
    /// Whether a new average or handicap applies to earlier games too. `None` in the first game.
    is_for_whole_night: Option<Choice<bool>>,
}

impl BowlerForm {
    pub fn open(entry: &Entry, card: &LiveCard) -> Next {
        let Profile { team, average, handicap, pacer, bumpers, status, .. } = entry.profile();
        let statuses =
            vec![(Status::Bowling, "bowling"), (Status::Blind, "blind"), (Status::Left, "left")];
        Filling::open(Self {
            bowler: entry.id(),
            is_for_whole_night: (card.game() > 0).then(|| {
                let spans = vec![(false, "this game on"), (true, "the whole night")];
                Choice::new(
                    "Applies to",
                    "When a new average or handicap starts.",
                    spans,
                    card.series().league().is_some(),
                )
            }),
            name: Typed::new(
                "Name",
                "For every game. For a substitute: Esc, then b.",
                entry.name().cloned(),
            ),
            team: Typed::new("Team", "Give teammates the same name.", team),
            average: Typed::new("Average", "Sets the handicap and the blind.", average),
            handicap: Typed::new("Handicap", "Leave blank to use the average.", handicap),
            pacer: Choice::new(
                "Pacer",
                "A pacer counts for no team.",
                vec![(false, "no"), (true, "yes")],
                pacer,
            ),
            bumpers: Choice::new(
                "Bumpers",
                "Games with bumpers are in no average or record.",
                vec![(false, "no"), (true, "yes")],
                bumpers,
            ),
            status: Choice::new(
                "This game",
                "A blind stands in for an absentee.",
                statuses,
                status,
            ),
        })
    }
}

impl Form for BowlerForm {
    const CONTEXT: Context = Context::BowlerForm;
    const NAME: &str = "Bowler";

    fn fields(&self) -> Vec<&dyn Field> {
        let Self {
            bowler: _,
            name,
            team,
            average,
            handicap,
            is_for_whole_night,
            pacer,
            bumpers,
            status,
        } = self;
        let mut fields: Vec<&dyn Field> =
            vec![name, team, average, handicap, pacer, bumpers, status];
        fields.splice(4..4, is_for_whole_night.iter().map(|field| field as _));
        fields
    }

    fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
        let Self {
            bowler: _,
            name,
            team,
            average,
            handicap,
            is_for_whole_night,
            pacer,
            bumpers,
            status,
        } = self;
        let mut fields: Vec<&mut dyn Field> =
            vec![name, team, average, handicap, pacer, bumpers, status];
        fields.splice(4..4, is_for_whole_night.iter_mut().map(|field| field as _));
        fields
    }

    fn submit(&self, card: &mut LiveCard) -> Outcome<Next> {
        let old = card.round().entry(self.bowler);
        let name = if old.is_some_and(|old| old.name().is_some()) {
            Some(self.name.required()?)
        } else {
            self.name.optional()?
        };
        let person = match (old.and_then(Entry::person), name) {
            (Some(old), Some(name)) if *old.name() == name => Some(old.clone()),
            // Only the case has changed, so it is the same person.
            (Some(old), Some(name)) if old.name().matches(&name) => {
                Some(Person::with_id(old.id(), name))
            }
            (_, name) => name.map(|name| card.person_called(name)),
        };
        // Reuse the team on the card, because a league team's id may not follow from its name.
        let on_card = |typed: Team| {
            let known = card.round().teams().into_iter().find(|team| team.name() == typed.name());
            known.cloned().unwrap_or(typed)
        };
        let profile = Profile {
            person,
            team: self.team.optional()?.map(on_card),
            average: self.average.optional()?,
            handicap: self.handicap.optional()?,
            pacer: self.pacer.value(),
            bumpers: self.bumpers.value(),
            status: self.status.value(),
        };
        let is_changed = card.round().entry(self.bowler).is_some_and(|old| {
            (old.average(), old.given_handicap()) != (profile.average, profile.handicap)
        });
        let is_backdated =
            is_changed && self.is_for_whole_night.as_ref().is_some_and(Choice::value);
        let (game, what) = (card.game(), format!("Edited {}", card.round().label(self.bowler)));
        let what = card.change(|series| {
            lineup::set_profile(series, game, self.bowler, &profile)?;
            if is_backdated {
                lineup::backdate_handicap(series, game, self.bowler)?;
            }
            Ok(what)
        })?;
        card.announce(&what);
        Ok(Next::Lineup(self.bowler))
    }

    fn focus(&self) -> Focus<'static> {
        Focus::Bowler(self.bowler)
    }
}
