//! Keeping a series to the size of a card: dividing one that is too large, and adding to one with room.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{BowlerId, Entry, MOST_BOWLERS, Round, Series};

/// Keeps a series' file far below the size limit.
const MOST_GAMES: usize = 100;

impl Series {
    /// The games that `keep` accepts by their round and bowler, in series that suit a live card.
    pub(super) fn in_card_sized_parts(&self, keep: impl Fn(usize, BowlerId) -> bool) -> Vec<Self> {
        let rounds_are_numbered = self.rounds.iter().any(|round| round.number.is_some());
        let mut all = Vec::new();
        for (run, rounds) in self.rounds.chunks(MOST_GAMES).enumerate() {
            let mut part_of: HashMap<BowlerId, usize> = HashMap::new();
            let mut parts: BTreeMap<usize, Vec<(usize, Round)>> = BTreeMap::new();
            for (index, round) in (run * MOST_GAMES..).zip(rounds) {
                let pieces = round.divided(|id| {
                    let next_free = part_of.len() / MOST_BOWLERS;
                    keep(index, id).then(|| *part_of.entry(id).or_insert(next_free))
                });
                for (part, piece) in pieces {
                    parts.entry(part).or_default().push((self.game_number(index), piece));
                }
            }
            for numbered in parts.into_values() {
                let (numbers, rounds): (Vec<_>, _) =
                    numbered.into_iter().map(|(number, round)| (number, Arc::new(round))).unzip();
                let mut part = Self { title: self.title.clone(), date: self.date, rounds };
                // Without a day, a game's place in a long list is no number worth keeping.
                if self.date.is_some() || rounds_are_numbered {
                    part.number_games(numbers);
                }
                all.push(part);
            }
        }
        all
    }

    /// The series with another's entry in its bowler's first free game from `number` on, if there
    /// is room on the card.
    pub(super) fn with_game(&self, number: usize, from: &Round, entry: &Entry) -> Option<Self> {
        let bowlers = self.bowlers();
        let own = bowlers.iter().find(|own| match &entry.name {
            Some(name) => own.is_named(name),
            None => own.name.is_none(),
        });
        let entry = match own {
            Some(own) => Entry { id: own.id, name: own.name.clone(), ..entry.clone() },
            None if bowlers.len() < MOST_BOWLERS => {
                Entry { id: self.unused_id().ok()?, ..entry.clone() }
            }
            None => return None,
        };
        let is_free = |round: &Round| {
            round.rules() == from.rules() && !round.entry(entry.id).is_some_and(Entry::has_score)
        };
        let mut series = self.clone();
        series.drop_unbegun_game();
        let mut numbers: Vec<usize> =
            (0..series.rounds.len()).map(|index| series.game_number(index)).collect();
        let first = numbers.partition_point(|&earlier| earlier < number);
        let place = match numbers.get(first) == Some(&number) {
            true => (first..numbers.len())
                .find(|&index| is_free(&series.rounds[index]))
                .ok_or(numbers.len()),
            false => Err(first),
        };
        match place {
            Ok(free) => series.round_mut(free).seat(entry),
            Err(gap) if numbers.len() < MOST_GAMES => {
                series.rounds.insert(gap, Arc::new(from.with_only([entry])));
                numbers.insert(gap, number);
                series.number_games(numbers);
            }
            Err(_) => return None,
        }
        Some(series)
    }

    /// The series with a bowler's game replaced by another under the same rules. What the new one
    /// does not say is kept, and so are balls that it agrees with.
    pub(super) fn with_game_replaced(&self, index: usize, old: &Entry, new: &Entry) -> Self {
        let agrees = new.game().is_none()
            && old.is_complete()
            && old.score() == new.score()
            && old.is_blind() == new.is_blind();
        let given = new.given_average().map(super::Average::Given);
        let has_same_pins = !new.balls().is_empty() && old.pinfalls() == new.pinfalls();
        let entry = Entry {
            play: if agrees || has_same_pins { old.play } else { new.play },
            team: new.team.clone().or_else(|| old.team.clone()),
            blind_frames: if agrees || has_same_pins { old.blind_frames } else { new.blind_frames },
            average: given.or(old.average),
            handicap: new.handicap.or(old.handicap),
            details: new.details.clone().or_else(|| old.details.clone()),
            ..old.clone()
        };
        let mut series = self.clone();
        let round = series.round_mut(index);
        if entry.play == old.play {
            round.entry_mut(old.id).map(|own| *own = entry).ok();
        } else {
            round.order.retain(|&id| id != old.id);
            round.set_holds_turn(old.id, false);
            round.seat(entry);
        }
        series
    }
}

impl Round {
    /// Gives each team the lineup that it has in a mended sheet, and returns those who lose their
    /// place. A sheet with fewer bowlers than there were `before` mends only its own rows.
    pub(super) fn follow_lineups(&mut self, sheet: &Self, before: &Self) -> Vec<Entry> {
        let size = |round: &Self, entry: &Entry| {
            round.entries().filter(|other| other.is_teammate_of(entry)).count()
        };
        let is_whole = |entry: &Entry| size(sheet, entry) >= size(before, entry).max(1);
        let row = |entry: &Entry| {
            sheet.entries().position(|own| {
                own.is_teammate_of(entry)
                    && entry.name.as_ref().is_some_and(|name| own.is_named(name))
            })
        };
        let dropped: Vec<Entry> = self
            .entries()
            .filter(|entry| is_whole(entry) && row(entry).is_none())
            .cloned()
            .collect();
        self.retain(|entry| dropped.iter().all(|gone| gone.id != entry.id));
        for team in self.entries.chunk_by_mut(|above, below| above.is_teammate_of(below)) {
            if is_whole(&team[0]) {
                team.sort_by_key(|entry| row(entry));
            }
        }
        dropped
    }

    /// A game under the same rules and in the same league.
    fn with_only(&self, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut round = Self::new(self.rules(), self.handicap_rules, entries);
        round.league.clone_from(&self.league);
        round
    }

    /// A round for each part that `part_of` gives a bowler. Those given none are left out.
    fn divided(&self, mut part_of: impl FnMut(BowlerId) -> Option<usize>) -> BTreeMap<usize, Self> {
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

    /// Puts in a bowler who has no ball here, as if they had bowled last in each frame.
    fn seat(&mut self, entry: Entry) {
        let mut order: Vec<_> = self.balls().map(|(id, ball)| (id, ball.frame())).collect();
        for ball in entry.balls() {
            let last_before = order.iter().rposition(|&(_, frame)| frame <= ball.frame());
            order.insert(last_before.map_or(0, |place| place + 1), (entry.id, ball.frame()));
        }
        self.order = order.into_iter().map(|(id, _)| id).collect();
        match self.position(entry.id) {
            Some(place) => self.entries[place] = Arc::new(entry),
            None => self.entries.push(Arc::new(entry)),
        }
        self.group_teams();
    }
}
