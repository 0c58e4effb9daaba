//! One bowler taking another's place in the lineup. Each keeps their own games, and one that they
//! share is only their team's.

use std::sync::Arc;

use bowling::Game;

use super::{Average, BowlerId, Entry, Person, Play, Presence, Refusal, Relief, Score, Series};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stint {
    OneGame,
    RestOfNight,
}

impl Series {
    /// In the game being bowled. If it has begun, it is taken over, and each has their own
    /// handicap for their frames.
    pub fn substitute(
        &mut self,
        out: BowlerId,
        person: Person,
        stint: Stint,
    ) -> Result<BowlerId, Refusal> {
        self.current().refuse_if_bowling(&person)?;
        let place = self.current().position(out).ok_or(Refusal::NoSuchBowler)?;
        let (id, person) = match self.latest_entry_for(&person) {
            Some(earlier) => (earlier.id, earlier.person.clone().unwrap_or(person)),
            None => (self.unused_id()?, person),
        };
        let mut entry = Entry::clone(&self.current().entries[place]);
        entry.stands_in_for = match stint {
            Stint::OneGame => entry.stands_in_for.or(entry.person.clone()),
            Stint::RestOfNight => None,
        };
        entry.begun_by = match entry.starter() {
            Some(starter) if entry.has_thrown_a_ball() && starter.id() != person.id() => {
                Some(starter.clone())
            }
            _ => None,
        };
        let (average, handicap) = self.average_and_handicap_of(&person);
        if entry.begun_by.is_some() {
            let so_far = entry.game().map_or(0, Game::frames_finished);
            let after_frames = entry.relief.map_or(so_far, |earlier| earlier.after_frames);
            entry.relief = Some(Relief { after_frames, average });
        } else {
            (entry.average, entry.handicap, entry.relief) = (average, handicap, None);
        }
        entry.tags = self.latest_tags_of(id);
        let round = self.current_mut();
        if entry.is_blind() {
            (entry.play, entry.roll_off) = (Play::Bowled(round.empty_game()), round.roll_off());
        }
        round.entries[place] =
            Arc::new(Entry { id, person: Some(person), presence: Presence::Here, ..entry });
        round.label_namesakes();
        for own in round.order.iter_mut().chain(&mut round.last_chosen).filter(|own| **own == out) {
            *own = id;
        }
        if round.turn_holders.remove(&out) {
            round.turn_holders.insert(id);
        }
        Ok(id)
    }

    /// Makes a game that this substitute took over their own, with their own handicap.
    pub fn give_whole_game_to(&mut self, id: BowlerId) -> Result<(), Refusal> {
        let entry = self.current().entry(id).ok_or(Refusal::NoSuchBowler)?;
        let own = entry.person().map(|person| self.average_and_handicap_of(person));
        let entry = self.current_mut().entry_mut(id)?;
        (entry.average, entry.handicap) = own.unwrap_or_default();
        (entry.begun_by, entry.relief) = (None, None);
        Ok(())
    }

    /// In a new game, a substitute has their own handicap, and a place that was taken for one game
    /// goes back to its regular.
    pub(super) fn settle_substitutes(&mut self) {
        for Entry { id, begun_by, stands_in_for, .. } in
            self.current().entries().cloned().collect::<Vec<_>>()
        {
            if begun_by.is_some() {
                self.give_whole_game_to(id).ok();
            }
            // A regular who has another place by now leaves this one to the substitute.
            if let Some(regular) = stands_in_for
                && self.substitute(id, regular, Stint::RestOfNight).is_err()
                && let Ok(entry) = self.current_mut().entry_mut(id)
            {
                entry.stands_in_for = None;
            }
        }
    }

    /// As they were in the latest game that this bowler began.
    fn average_and_handicap_of(&self, person: &Person) -> (Option<Average>, Option<Score>) {
        let is_theirs = |entry: &&Entry| entry.starter().is_some_and(|own| own.id() == person.id());
        self.entries().rfind(is_theirs).map_or((None, None), |own| (own.average, own.handicap))
    }
}
