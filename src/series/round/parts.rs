//! Taking a game apart and putting it together, with every ball kept in the order bowled.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::series::{BowlerId, Entry, Round};

impl Round {
    /// Replaces the entries. Balls of a bowler whose game is unchanged stay where they are in the
    /// order of balls.
    pub(in crate::series) fn set_lineup(&mut self, lineup: Vec<Entry>) {
        let has_same_balls =
            |old: &Entry, new: &Entry| old.id == new.id && old.balls() == new.balls();
        self.retain(|old| lineup.iter().any(|new| has_same_balls(old, new)));
        for entry in lineup.iter().filter(|entry| !entry.balls().is_empty()) {
            if self.entry(entry.id).is_none() {
                self.seat(entry.clone());
            }
        }
        if let Some(game) = lineup.iter().find_map(Entry::game) {
            self.rules = game.rules();
        }
        self.entries = lineup.into_iter().map(Arc::new).collect();
        self.label_namesakes();
    }

    /// Makes a round with the same rules as this one, and only these entries.
    pub(in crate::series) fn with_only(&self, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut round = Self::new(self.rules(), self.handicap_rules, entries);
        round.follows_league = self.follows_league;
        round
    }

    /// Splits the round into parts. `part_of` gives each bowler's part, or `None` to leave the
    /// bowler out.
    pub(in crate::series) fn divided(
        &self,
        mut part_of: impl FnMut(BowlerId) -> Option<usize>,
    ) -> BTreeMap<usize, Self> {
        let mut parts = BTreeMap::new();
        for entry in &self.entries {
            let Some(part) = part_of(entry.id) else { continue };
            let round = parts.entry(part).or_insert_with(|| self.with_only([]));
            round.entries.push(Arc::clone(entry));
            round.set_holds_turn(entry.id, self.holds_turn(entry.id));
            if self.last_chosen == Some(entry.id) {
                round.last_chosen = self.last_chosen;
            }
        }
        for &id in &self.order {
            if let Some(round) = part_of(id).and_then(|part| parts.get_mut(&part)) {
                round.order.push(id);
            }
        }
        parts
    }

    /// Adds an entry for a bowler who has no ball in this round, as if they had bowled last in each
    /// frame.
    pub(in crate::series) fn seat(&mut self, entry: Entry) {
        let mut order: Vec<_> = self.balls().map(|(id, ball)| (id, ball.frame())).collect();
        for ball in entry.balls() {
            let last_before = order.iter().rposition(|&(_, frame)| frame <= ball.frame());
            order.insert(last_before.map_or(0, |index| index + 1), (entry.id, ball.frame()));
        }
        self.order = order.into_iter().map(|(id, _)| id).collect();
        match self.position(entry.id) {
            Some(index) => self.entries[index] = Arc::new(entry),
            None => self.entries.push(Arc::new(entry)),
        }
        self.group_teams();
    }
}
