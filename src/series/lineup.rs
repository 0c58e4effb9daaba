//! Adding bowlers to a series, and changing their names, teams, averages and handicaps.

use std::sync::Arc;

use super::{
    Average, BowlerId, Entry, HandicapRules, Name, Person, Play, Presence, Refusal, Score, Series,
    Team,
};
use crate::series::{bowling_order, turn};

/// The most bowlers on a live card.
pub const MOST_BOWLERS: usize = 12;

/// What can be set about a bowler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub person: Option<Person>,
    pub team: Option<Team>,
    pub average: Option<Score>,
    pub handicap: Option<Score>,
    pub pacer: bool,
    pub bumpers: bool,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Bowling,
    Blind,
    Left,
}

/// A direction in the lineup. `Up` is towards the first bowler.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Series {
    /// The latest game of the bowler whom a typed name means.
    pub fn bowler_named(&self, name: &Name) -> Option<&Entry> {
        self.entries().rfind(|entry| entry.answers_to(name))
    }

    pub fn latest_entry_for(&self, person: &Person) -> Option<&Entry> {
        self.entries().rfind(|entry| entry.is_for(person))
    }

    /// Adds a row with no name to the current game, for a team whose bowlers are not known.
    pub fn add_unnamed_to(&mut self, team: Team) -> Result<(), Refusal> {
        let placeholder =
            self.current().entries().find(|entry| is_placeholder(entry)).map(Entry::id);
        let id = match placeholder {
            Some(id) => id,
            None => self.append(Entry::new(self.unused_id()?, None, Play::default())),
        };
        self.current_mut().entry_mut(id)?.team = Some(team);
        Ok(())
    }

    /// Adds a bowler to the current game. The first name goes to the unnamed placeholder, and
    /// someone from an earlier game is brought back.
    pub fn add_bowler(&mut self, person: Person) -> Result<BowlerId, Refusal> {
        let round = self.current();
        bowling_order::refuse_if_bowling(round, &person)?;
        if round.rotation().is_some() {
            return Err(Refusal::SharedGame);
        }
        let has_placeholder = round.entries().any(is_placeholder);
        if !has_placeholder && round.entries().len() >= MOST_BOWLERS {
            return Err(Refusal::CardFull);
        }
        match self.latest_entry_for(&person) {
            Some(earlier) if !has_placeholder => Ok(self.append(Entry {
                presence: Presence::Here,
                blind_frames: None,
                arrival: None,
                stands_in_for: None,
                begun_by: None,
                relief: None,
                ..earlier.clone()
            })),
            _ => {
                let id = self.unnamed_row()?;
                self.set_person(id, Some(person))?;
                Ok(id)
            }
        }
    }

    /// The row of the current game that the next new name goes in, which is added if there is none.
    pub fn unnamed_row(&mut self) -> Result<BowlerId, Refusal> {
        let round = self.current();
        if let Some(placeholder) = round.entries().find(|entry| is_placeholder(entry)) {
            return Ok(placeholder.id);
        }
        // A newcomer joins whichever team is being scored.
        let team =
            if round.has_begun() { turn::up(round).and_then(|up| up.team.clone()) } else { None };
        Ok(self.append(Entry { team, ..Entry::new(self.unused_id()?, None, Play::default()) }))
    }

    /// Adds a bowler to the current game, with no balls.
    fn append(&mut self, entry: Entry) -> BowlerId {
        let (id, round) = (entry.id, self.current_mut());
        let (play, roll_off) = (Play::Bowled(round.empty_game()), round.roll_off());
        turn::carry_on(round);
        round.entries.push(Arc::new(Entry { play, roll_off, ..entry }));
        bowling_order::group_teams(round);
        id
    }

    /// Applies an edited profile. A new name applies to every game, and a new status to this game
    /// only. Any other change applies from this game on.
    pub fn set_profile(&mut self, game: usize, id: BowlerId, new: &Profile) -> Result<(), Refusal> {
        fn carry<T: PartialEq + Clone>(field: &mut T, old: &T, new: &T) {
            if old != new {
                field.clone_from(new);
            }
        }
        let old = self.rounds[game].entry(id).ok_or(Refusal::NoSuchBowler)?.profile();
        if old.person != new.person {
            self.set_person(id, new.person.clone())?;
        }
        for index in game..self.rounds.len() {
            let round = self.round_mut(index);
            let Ok(entry) = round.entry_mut(id) else { continue };
            carry(&mut entry.team, &old.team, &new.team);
            if old.average != new.average {
                entry.average = new.average.map(Average::Given);
            }
            carry(&mut entry.handicap, &old.handicap, &new.handicap);
            carry(&mut entry.pacer, &old.pacer, &new.pacer);
            carry(&mut entry.bumpers, &old.bumpers, &new.bumpers);
            let status = if index == game { new.status } else { entry.profile().status };
            if old.average != new.average || (index == game && old.status != new.status) {
                bowling_order::set_status(round, id, status)?;
            }
            if old.team != new.team {
                bowling_order::group_teams(round);
            }
        }
        Ok(())
    }

    /// Gives the bowler's earlier games the average and handicap that they have in this one.
    pub fn backdate_handicap(&mut self, game: usize, id: BowlerId) -> Result<(), Refusal> {
        let Profile { average, handicap, .. } =
            self.rounds[game].entry(id).ok_or(Refusal::NoSuchBowler)?.profile();
        for earlier in (0..game).rev() {
            if let Some(old) = self.rounds[earlier].entry(id).map(Entry::profile) {
                self.set_profile(earlier, id, &Profile { average, handicap, ..old })?;
            }
        }
        Ok(())
    }

    /// Sets how handicaps and blinds are worked out, from this game on.
    pub fn set_handicap_rules(&mut self, game: usize, rules: HandicapRules) {
        if self.rounds[game].handicap_rules == rules {
            return;
        }
        for round in self.rounds[game..].iter_mut().map(Arc::make_mut) {
            round.handicap_rules = rules;
            round.for_each_entry(|entry| *entry = entry.clone().with_blinds_by(rules));
        }
    }

    /// Gives every game the league's formula, which is then not saved with the series.
    pub fn follow_league_rules(&mut self, rules: HandicapRules) {
        for round in &mut self.rounds {
            if !round.follows_league || round.handicap_rules != rules {
                let round = Arc::make_mut(round);
                (round.follows_league, round.handicap_rules) = (true, rules);
                round.for_each_entry(|entry| *entry = entry.clone().with_blinds_by(rules));
            }
        }
    }

    pub fn name_the_unnamed(&mut self, person: Person) -> Result<(), Refusal> {
        let unnamed = self.entries().find(|entry| entry.name().is_none()).map(|entry| entry.id);
        unnamed.map_or(Ok(()), |id| self.set_person(id, Some(person)))
    }

    fn set_person(&mut self, id: BowlerId, person: Option<Person>) -> Result<(), Refusal> {
        if let Some(person) = &person
            && self.latest_entry_for(person).is_some_and(|other| other.id != id)
        {
            return Err(Refusal::NameTaken(person.name().clone()));
        }
        for round in self.rounds.iter_mut().filter(|round| round.entry(id).is_some()) {
            let round = Arc::make_mut(round);
            round.entry_mut(id)?.person.clone_from(&person);
            bowling_order::label_namesakes(round);
        }
        Ok(())
    }

    pub fn unused_id(&self) -> Result<BowlerId, Refusal> {
        let mut ids = (1..=u32::MAX).map(BowlerId);
        ids.find(|&id| self.entries().all(|entry| entry.id != id)).ok_or(Refusal::CardFull)
    }
}

/// Whether the row is waiting for the next name. An unnamed row of a team stands for that team.
fn is_placeholder(entry: &Entry) -> bool {
    entry.name().is_none() && entry.team.is_none()
}
