//! Substitutes, who take another bowler's position in the lineup. Each bowler keeps their own
//! games, and a game that the two share counts only for their team.

use std::sync::Arc;

use bowling::Game;

use super::{Average, BowlerId, Entry, Person, Play, Presence, Refusal, Relief, Score, Series};
use crate::series::bowling_order;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stint {
    OneGame,
    RestOfNight,
}

/// Puts a substitute in for the bowler `out` in the current game. If `out` has thrown a ball,
/// the substitute takes the game over, and each has their own handicap for their frames.
pub fn put_in(
    series: &mut Series,
    out: BowlerId,
    person: Person,
    stint: Stint,
) -> Result<BowlerId, Refusal> {
    bowling_order::refuse_if_bowling(series.current(), &person)?;
    let position = series.current().position(out).ok_or(Refusal::NoSuchBowler)?;
    let (id, person) = match series.latest_entry_for(&person) {
        Some(earlier) => (earlier.id, earlier.person.clone().unwrap_or(person)),
        None => (series.unused_id()?, person),
    };
    let mut entry = Entry::clone(&series.current().entries[position]);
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
    let (average, handicap) = average_and_handicap_of(series, &person);
    if entry.begun_by.is_some() {
        let so_far = entry.game().map_or(0, Game::frames_finished);
        let after_frames = entry.relief.map_or(so_far, |earlier| earlier.after_frames);
        entry.relief = Some(Relief { after_frames, average });
    } else {
        (entry.average, entry.handicap, entry.relief) = (average, handicap, None);
    }
    entry.tags = series.latest_tags_of(id);
    let round = series.current_mut();
    if entry.is_blind() {
        (entry.play, entry.roll_off) = (Play::Bowled(round.empty_game()), round.roll_off());
    }
    round.entries[position] =
        Arc::new(Entry { id, person: Some(person), presence: Presence::Here, ..entry });
    bowling_order::label_namesakes(round);
    for bowler in
        round.order.iter_mut().chain(&mut round.last_chosen).filter(|bowler| **bowler == out)
    {
        *bowler = id;
    }
    if round.turn_holders.remove(&out) {
        round.turn_holders.insert(id);
    }
    Ok(id)
}

/// Makes a game that this substitute took over their own, with their own handicap.
pub fn give_whole_game_to(series: &mut Series, id: BowlerId) -> Result<(), Refusal> {
    let entry = series.current().entry(id).ok_or(Refusal::NoSuchBowler)?;
    let average_and_handicap = entry.person().map(|person| average_and_handicap_of(series, person));
    let entry = series.current_mut().entry_mut(id)?;
    (entry.average, entry.handicap) = average_and_handicap.unwrap_or_default();
    (entry.begun_by, entry.relief) = (None, None);
    Ok(())
}

/// Prepares substitutes for a new game. Each now has their own handicap, and a position that
/// was taken for one game goes back to its regular bowler.
pub(super) fn settle(series: &mut Series) {
    for Entry { id, begun_by, stands_in_for, .. } in
        series.current().entries().cloned().collect::<Vec<_>>()
    {
        if begun_by.is_some() {
            give_whole_game_to(series, id).ok();
        }
        // If the regular is now bowling in another position, the substitute keeps this one.
        if let Some(regular) = stands_in_for
            && put_in(series, id, regular, Stint::RestOfNight).is_err()
            && let Ok(entry) = series.current_mut().entry_mut(id)
        {
            entry.stands_in_for = None;
        }
    }
}

/// The bowler's average and handicap in the latest game that they began.
fn average_and_handicap_of(series: &Series, person: &Person) -> (Option<Average>, Option<Score>) {
    let is_theirs =
        |entry: &&Entry| entry.starter().is_some_and(|starter| starter.id() == person.id());
    series.entries().rfind(is_theirs).map_or((None, None), |entry| (entry.average, entry.handicap))
}
