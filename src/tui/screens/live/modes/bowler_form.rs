//! A bowler's name, team, handicap and standing.

use super::Next;
use super::fields::{Choice, Field, Typed};
use super::form::{Filling, Form};
use super::lineup::Lineup;
use crate::card::Focus;
use crate::series::{BowlerId, Entry, Name, Profile, Score, Status, Team};
use crate::tui::keys::Context;
use crate::tui::lane::Lane;
use crate::tui::notice::{Notice, Outcome};

pub struct BowlerForm {
    bowler: BowlerId,
    name: Typed<Name>,
    team: Typed<Team>,
    average: Typed<Score>,
    handicap: Typed<Score>,
    pacer: Choice<bool>,
    status: Choice<Status>,
}

impl BowlerForm {
    pub fn open(entry: &Entry) -> Next {
        let Profile { name, team, average, handicap, pacer, status } = entry.profile();
        let statuses =
            vec![(Status::Bowling, "bowling"), (Status::Blind, "blind"), (Status::Left, "left")];
        Filling::open(Self {
            bowler: entry.id,
            name: Typed::new("Name", "Ctrl-U clears it.", name),
            team: Typed::new("Team", "Give teammates the same name.", team),
            average: Typed::new("Average", "Sets the handicap and the blind.", average),
            handicap: Typed::new("Handicap", "Leave blank to use the average.", handicap),
            pacer: Choice::new(
                "Pacer",
                "A pacer counts for no team.",
                vec![(false, "no"), (true, "yes")],
                pacer,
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
        let Self { bowler: _, name, team, average, handicap, pacer, status } = self;
        vec![name, team, average, handicap, pacer, status]
    }

    fn fields_mut(&mut self) -> Vec<&mut dyn Field> {
        let Self { bowler: _, name, team, average, handicap, pacer, status } = self;
        vec![name, team, average, handicap, pacer, status]
    }

    fn submit(&self, lane: &mut Lane) -> Outcome<Next> {
        let is_named = lane.round().entry(self.bowler).is_some_and(|entry| entry.name.is_some());
        let profile = Profile {
            name: if is_named { Some(self.name.required()?) } else { self.name.optional()? },
            team: self.team.optional()?,
            average: self.average.optional()?,
            handicap: self.handicap.optional()?,
            pacer: self.pacer.value(),
            status: self.status.value(),
        };
        let (game, what) = (lane.game(), format!("Edited {}", lane.round().label(self.bowler)));
        let what =
            lane.change(|series| series.set_profile(game, self.bowler, &profile).map(|()| what))?;
        lane.notice = Some(Notice::news(what));
        Ok(Next::mode(Lineup { bowler: self.bowler }))
    }

    fn focus(&self) -> Focus<'static> {
        Focus::Bowler(self.bowler)
    }
}
