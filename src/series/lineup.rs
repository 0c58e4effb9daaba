//! Who is bowling, in what order and on what footing.

use std::sync::Arc;

use bowling::Game;

use super::{
    Average, BowlerId, Entry, HandicapRules, Name, Play, Presence, Refusal, Score, Series, Team,
};

/// The most bowlers on a live card.
pub const MOST_BOWLERS: usize = 12;

/// What can be set about a bowler.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    pub name: Option<Name>,
    pub team: Option<Team>,
    pub average: Option<Score>,
    pub handicap: Option<Score>,
    pub pacer: bool,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Bowling,
    Blind,
    Left,
}

/// A way along the lineup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Series {
    pub fn bowler_named(&self, name: &Name) -> Option<&Entry> {
        self.entries().rfind(|entry| entry.is_named(name))
    }

    /// Adds a bowler to the current game. The first name goes to the unnamed placeholder, and a
    /// name from an earlier game brings that bowler back.
    pub fn add_bowler(&mut self, name: Name) -> Result<BowlerId, Refusal> {
        let round = self.current();
        if round.entries().any(|entry| entry.is_named(&name)) {
            return Err(Refusal::NameTaken(name));
        }
        let has_placeholder = round.entries().any(|entry| entry.name.is_none());
        if !has_placeholder && round.entries().len() >= MOST_BOWLERS {
            return Err(Refusal::CardFull);
        }
        match self.bowler_named(&name) {
            Some(earlier) if !has_placeholder => Ok(self.append(Entry {
                presence: Presence::Here,
                blind_frames: None,
                stands_in_for: None,
                begun_by: None,
                ..earlier.clone()
            })),
            _ => {
                let id = self.unnamed_row()?;
                self.rename(id, Some(name))?;
                Ok(id)
            }
        }
    }

    /// The row of the current game that the next new name goes in, which is added if there is none.
    pub fn unnamed_row(&mut self) -> Result<BowlerId, Refusal> {
        let round = self.current();
        if let Some(placeholder) = round.entries().find(|entry| entry.name.is_none()) {
            return Ok(placeholder.id);
        }
        // A newcomer joins whichever team is being scored.
        let team = if round.has_begun() { round.up().and_then(|up| up.team.clone()) } else { None };
        Ok(self.append(Entry { team, ..Entry::new(self.unused_id()?, None, Play::default()) }))
    }

    /// Adds a bowler to the current game, with no balls.
    fn append(&mut self, entry: Entry) -> BowlerId {
        let (id, round) = (entry.id, self.current_mut());
        let play = Play::Bowled(Game::with_rules(round.rules()));
        round.entries.push(Arc::new(Entry { play, ..entry }));
        round.group_teams();
        id
    }

    /// Changes a bowler's name in every game, their status in this one, and whatever else was
    /// changed from this game on.
    pub fn set_profile(&mut self, game: usize, id: BowlerId, new: &Profile) -> Result<(), Refusal> {
        fn carry<T: PartialEq + Clone>(field: &mut T, old: &T, new: &T) {
            if old != new {
                field.clone_from(new);
            }
        }
        let old = self.rounds[game].entry(id).ok_or(Refusal::NoSuchBowler)?.profile();
        self.rename(id, new.name.clone())?;
        for index in game..self.rounds.len() {
            let round = self.round_mut(index);
            let Ok(entry) = round.entry_mut(id) else { continue };
            carry(&mut entry.team, &old.team, &new.team);
            if old.average != new.average {
                entry.average = new.average.map(Average::Given);
            }
            carry(&mut entry.handicap, &old.handicap, &new.handicap);
            carry(&mut entry.pacer, &old.pacer, &new.pacer);
            let status = if index == game { new.status } else { entry.profile().status };
            if old.average != new.average || (index == game && old.status != new.status) {
                round.set_status(id, status)?;
            }
            if old.team != new.team {
                round.group_teams();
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

    pub fn name_the_unnamed(&mut self, name: Name) -> Result<(), Refusal> {
        let unnamed = self.entries().find(|entry| entry.name.is_none()).map(|entry| entry.id);
        unnamed.map_or(Ok(()), |id| self.rename(id, Some(name)))
    }

    fn rename(&mut self, id: BowlerId, name: Option<Name>) -> Result<(), Refusal> {
        if let Some(name) = &name
            && self.bowler_named(name).is_some_and(|other| other.id != id)
        {
            return Err(Refusal::NameTaken(name.clone()));
        }
        for round in &mut self.rounds {
            if round.entry(id).is_some_and(|entry| entry.name != name) {
                Arc::make_mut(round).entry_mut(id)?.name.clone_from(&name);
            }
        }
        Ok(())
    }

    pub(super) fn unused_id(&self) -> Result<BowlerId, Refusal> {
        let mut ids = (1..=u32::MAX).map(BowlerId);
        ids.find(|&id| self.entries().all(|entry| entry.id != id)).ok_or(Refusal::CardFull)
    }
}
