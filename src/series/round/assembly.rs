//! Taking a game apart and putting it together, with every ball kept in the order bowled.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{bowling_order, turn};
use crate::series::{BowlerId, Entry, Round};

/// Replaces the entries. Balls of a bowler whose game is unchanged stay where they are in the
/// order of balls.
pub(in crate::series) fn set_lineup(round: &mut Round, lineup: Vec<Entry>) {
    let has_same_balls = |old: &Entry, new: &Entry| old.id == new.id && old.balls() == new.balls();
    round.retain(|old| lineup.iter().any(|new| has_same_balls(old, new)));
    for entry in lineup.iter().filter(|entry| !entry.balls().is_empty()) {
        if round.entry(entry.id).is_none() {
            seat(round, entry.clone());
        }
    }
    if let Some(game) = lineup.iter().find_map(Entry::game) {
        round.rules = game.rules();
    }
    round.entries = lineup.into_iter().map(Arc::new).collect();
    bowling_order::label_namesakes(round);
}

/// Splits the round into parts. `part_of` gives each bowler's part, or `None` to leave the
/// bowler out.
pub(in crate::series) fn divided(
    round: &Round,
    mut part_of: impl FnMut(BowlerId) -> Option<usize>,
) -> BTreeMap<usize, Round> {
    let mut parts = BTreeMap::new();
    for entry in &round.entries {
        let Some(part) = part_of(entry.id) else { continue };
        let piece = parts.entry(part).or_insert_with(|| round.with_only([]));
        piece.entries.push(Arc::clone(entry));
        turn::set_holds_turn(piece, entry.id, turn::holds_turn(round, entry.id));
        if round.last_chosen == Some(entry.id) {
            piece.last_chosen = round.last_chosen;
        }
    }
    for &id in &round.order {
        if let Some(piece) = part_of(id).and_then(|part| parts.get_mut(&part)) {
            piece.order.push(id);
        }
    }
    parts
}

/// Adds an entry for a bowler who has no ball in this round, as if they had bowled last in each
/// frame.
pub(in crate::series) fn seat(round: &mut Round, entry: Entry) {
    let mut order: Vec<_> = round.balls().map(|(id, ball)| (id, ball.frame())).collect();
    for ball in entry.balls() {
        let last_before = order.iter().rposition(|&(_, frame)| frame <= ball.frame());
        order.insert(last_before.map_or(0, |index| index + 1), (entry.id, ball.frame()));
    }
    round.order = order.into_iter().map(|(id, _)| id).collect();
    match round.position(entry.id) {
        Some(index) => round.entries[index] = Arc::new(entry),
        None => round.entries.push(Arc::new(entry)),
    }
    bowling_order::group_teams(round);
}
