//! One bowler taking another's place in the lineup. Each keeps their own games.

use std::sync::Arc;

use bowling::Game;

use super::{BowlerId, Entry, Name, Play, Presence, Refusal, Series};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stint {
    OneGame,
    RestOfNight,
}

impl Series {
    /// In the game being bowled. Balls already keyed in that place become the substitute's.
    pub fn substitute(&mut self, out: BowlerId, name: Name, stint: Stint) -> Result<(), Refusal> {
        if self.current().entries().any(|entry| entry.is_named(&name)) {
            return Err(Refusal::NameTaken(name));
        }
        let place = self.current().position(out).ok_or(Refusal::NoSuchBowler)?;
        let old = Arc::clone(&self.current().entries[place]);
        let own = match self.bowler_named(&name) {
            Some(earlier) => earlier.clone(),
            None => Entry::new(self.unused_id()?, Some(name), Play::default()),
        };
        let round = self.current_mut();
        let regular = old.stands_in_for.clone().or_else(|| old.name.clone());
        round.entries[place] = Arc::new(Entry {
            play: if old.is_blind() {
                Play::Bowled(Game::with_rules(round.rules()))
            } else {
                old.play
            },
            presence: Presence::Here,
            stands_in_for: regular.filter(|_| stint == Stint::OneGame),
            id: own.id,
            name: own.name,
            average: own.average,
            handicap: own.handicap,
            ..Entry::clone(&old)
        });
        for id in round.order.iter_mut().chain(&mut round.last_chosen).filter(|id| **id == out) {
            *id = own.id;
        }
        if round.turn_holders.remove(&out) {
            round.turn_holders.insert(own.id);
        }
        Ok(())
    }

    /// Gives each place back that was taken for the game before only.
    pub(super) fn bring_back_regulars(&mut self) {
        let stand_in = |entry: &Entry| Some((entry.id, entry.stands_in_for.clone()?));
        for (id, regular) in self.current().entries().filter_map(stand_in).collect::<Vec<_>>() {
            // A regular who has another place by now leaves this one to the substitute.
            if self.substitute(id, regular, Stint::RestOfNight).is_err()
                && let Ok(entry) = self.current_mut().entry_mut(id)
            {
                entry.stands_in_for = None;
            }
        }
    }
}
