//! Whose turn it is. With two teams or more, each has a turn of its own. Teams that share a game
//! take turns frame by frame, as single bowlers do.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::series::{BowlerId, Direction, Entry, Presence, Refusal, Round};

/// The bowler whom the next key scores for.
pub fn up(round: &Round) -> Option<&Entry> {
    let is_due = |up: &&Entry| holds_turn(round, up.id) || up.presence != Presence::Away;
    let on_chosen_team = round.last_chosen.and_then(|id| up_beside(round, round.entry(id)?));
    // If the chosen team is waiting only for someone who is away, the keys go to the other team.
    let due = on_chosen_team.filter(is_due).or_else(|| up_for_each_team(round).find(is_due));
    due.or(on_chosen_team).or_else(|| up_for_each_team(round).next())
}

/// Whether this bowler is up for their team whatever the order says.
pub fn holds_turn(round: &Round, id: BowlerId) -> bool {
    round.turn_holders.contains(&id)
}

pub fn set_holds_turn(round: &mut Round, id: BowlerId, holds_turn: bool) {
    if holds_turn {
        round.turn_holders.insert(id);
    } else {
        round.turn_holders.remove(&id);
    }
}

pub(in crate::series) fn hold_turn_if_mid_frame(round: &mut Round, id: BowlerId) {
    set_holds_turn(round, id, round.entry(id).is_some_and(Entry::is_mid_frame));
}

/// The bowler who is up for each team that has a ball left to bowl.
pub fn up_for_each_team(round: &Round) -> impl Iterator<Item = &Entry> {
    let by_team = takes_turns_by_team(round);
    let mut index_of_team = BTreeMap::new();
    let mut teams: Vec<Vec<&Entry>> = Vec::new();
    for entry in round.entries() {
        let team = if by_team { entry.team_id() } else { None };
        let index = *index_of_team.entry(team).or_insert_with(|| {
            teams.push(Vec::new());
            teams.len() - 1
        });
        teams[index].push(entry);
    }
    teams.into_iter().filter_map(|team| first_due(round, team))
}

/// Marks the bowler who is up as away. The next in the order is picked even if they were away
/// too, which is how someone who has come back gets their turn.
pub fn pass_over(round: &mut Round) -> Result<(), Refusal> {
    let others = others_in_order(round)?;
    let returning =
        others.first().filter(|next| next.presence == Presence::Away).map(|next| next.id);
    let id = up(round).ok_or(Refusal::NobodyElse)?.id;
    round.entry_mut(id)?.presence = Presence::Away;
    set_holds_turn(round, id, false);
    if let Some(returning) = returning {
        pick(round, returning);
    }
    Ok(())
}

/// Gives the next ball to this bowler, and marks nobody as away. A bowler who had left is back.
/// A bowler who is away stays away until they bowl, since the scorer may only be stepping past
/// them to someone else.
pub fn choose(round: &mut Round, id: BowlerId) -> Result<(), Refusal> {
    carry_on(round);
    let entry = round.entry_mut(id)?;
    if entry.is_complete() {
        return Err(Refusal::Finished(entry.label().to_owned()));
    }
    if entry.presence == Presence::Left {
        entry.presence = Presence::Here;
    }
    change_team_of(round, id, |entry| (entry.presence, entry.id == id));
    Ok(())
}

/// The nearest bowler in this direction who has a game to finish. They may be on any team, and
/// may have left.
pub fn next_to_choose(
    round: &Round,
    from: BowlerId,
    direction: Direction,
) -> Result<BowlerId, Refusal> {
    let next = round.around(from, direction).find(|entry| entry.id != from && !entry.is_complete());
    next.map(|entry| entry.id).ok_or(Refusal::NobodyElse)
}

/// Lets the game end without this bowler.
pub fn mark_as_left(round: &mut Round, id: BowlerId) -> Result<(), Refusal> {
    if round.entry(id).ok_or(Refusal::NoSuchBowler)?.next_ball().is_none() {
        return Err(Refusal::Finished(round.label(id).to_owned()));
    }
    if round.entries().all(|entry| entry.id == id || entry.presence == Presence::Left) {
        return Err(Refusal::LastToLeave);
    }
    round.entry_mut(id)?.presence = Presence::Left;
    set_holds_turn(round, id, false);
    Ok(())
}

/// Whether the bowler is two frames or more behind a teammate.
pub fn is_catching_up(round: &Round, bowler: &Entry) -> bool {
    let frame = Entry::due_in_frame;
    waiting_beside(round, bowler).any(|other| frame(other) >= frame(bowler).map(|frame| frame + 2))
}

/// Whether the game is being held up only by bowlers who are away.
pub fn waits_only_for_absentees(round: &Round) -> bool {
    let mut waited_for = round.entries().filter(|entry| entry.next_ball().is_some());
    !round.is_over() && waited_for.all(|entry| entry.presence == Presence::Away)
}

/// Picks the bowler before the one who is up.
pub fn go_back(round: &mut Round) -> Result<(), Refusal> {
    let before = others_in_order(round)?.last().ok_or(Refusal::NobodyElse)?.id;
    pick(round, before);
    Ok(())
}

pub fn switch_team(round: &mut Round) -> Result<(), Refusal> {
    let bowler = up(round).ok_or(Refusal::NoOtherTeam)?.id;
    if round.rotation().is_some() {
        return choose(round, next_to_choose(round, bowler, Direction::Down)?);
    }
    let waiting: Vec<_> = up_for_each_team(round).map(|entry| entry.id).collect();
    let later = waiting.iter().skip_while(|&&id| id != bowler);
    let &next = later.chain(&waiting).find(|&&id| id != bowler).ok_or(Refusal::NoOtherTeam)?;
    round.last_chosen = Some(next);
    if up(round).is_some_and(|up| up.id == next) { Ok(()) } else { choose(round, next) }
}

/// Makes it this bowler's turn until their frame ends.
pub(in crate::series) fn pick(round: &mut Round, id: BowlerId) {
    change_team_of(round, id, |entry| {
        if entry.id == id { (Presence::Here, true) } else { (entry.presence, false) }
    });
}

/// Makes it this bowler's turn, picking them only if the order alone would not.
pub(in crate::series) fn return_turn_to(round: &mut Round, id: BowlerId) {
    pick(round, id);
    note_ball_by(round, id);
    if up(round).is_none_or(|up| up.id != id) {
        pick(round, id);
    }
}

pub(in crate::series) fn note_ball_by(round: &mut Round, id: BowlerId) {
    let mid_frame = round.entry(id).is_some_and(Entry::is_mid_frame);
    // If only bowlers who are away have balls left and one of them bowls, all of them take
    // turns again.
    let all_return = round.entry(id).is_some_and(|bowler| {
        bowler.presence == Presence::Away
            && waiting_beside(round, bowler).all(|entry| entry.presence == Presence::Away)
    });
    change_team_of(round, id, |entry| {
        let returns = entry.presence == Presence::Away && (all_return || entry.id == id);
        (if returns { Presence::Here } else { entry.presence }, mid_frame && entry.id == id)
    });
}

/// Makes the keys score for this bowler's team. For each bowler on it, `change` gives their
/// presence and whether they hold the turn.
fn change_team_of(round: &mut Round, id: BowlerId, change: impl Fn(&Entry) -> (Presence, bool)) {
    let Some(bowler) = round.position(id).map(|position| Arc::clone(&round.entries[position]))
    else {
        return;
    };
    let by_team = takes_turns_by_team(round);
    round.last_chosen = by_team.then_some(id);
    for entry in round.entries.iter_mut().filter(|entry| !by_team || entry.is_teammate_of(&bowler))
    {
        let (presence, holds_turn) = change(entry);
        if holds_turn {
            round.turn_holders.insert(entry.id);
        } else {
            round.turn_holders.remove(&entry.id);
        }
        // Leaving an entry untouched keeps it shared with every step of the undo history.
        if presence != entry.presence {
            Arc::make_mut(entry).presence = presence;
        }
    }
}

fn takes_turns_by_team(round: &Round) -> bool {
    let mut on_teams = round.entries().filter(|entry| entry.team.is_some() && !entry.is_shared());
    on_teams.next().is_some_and(|first| on_teams.any(|other| !other.is_teammate_of(first)))
}

/// The bowler's team, or everyone if there are not two teams.
pub(in crate::series) fn taking_turns_with(
    round: &Round,
    id: BowlerId,
) -> impl Iterator<Item = &Entry> {
    let (by_team, team) = (takes_turns_by_team(round), round.entry(id).and_then(Entry::team_id));
    round.entries().filter(move |entry| !by_team || entry.team_id() == team)
}

/// The bowlers on this bowler's team who have a ball left to bowl.
fn waiting_beside<'a>(round: &'a Round, bowler: &Entry) -> impl Iterator<Item = &'a Entry> {
    taking_turns_with(round, bowler.id).filter(|entry| entry.next_ball().is_some())
}

pub(in crate::series) fn up_beside<'a>(round: &'a Round, bowler: &Entry) -> Option<&'a Entry> {
    first_due(round, waiting_beside(round, bowler))
}

/// The others waiting on the team, starting after the bowler who is up.
fn others_in_order(round: &Round) -> Result<Vec<&Entry>, Refusal> {
    let up = up(round).ok_or(Refusal::NobodyElse)?;
    let mut waiting: Vec<_> = waiting_beside(round, up).collect();
    let index = waiting.iter().position(|entry| entry.id == up.id).unwrap_or(0);
    waiting.rotate_left(index + 1);
    waiting.pop();
    if waiting.is_empty() { Err(Refusal::NobodyElse) } else { Ok(waiting) }
}

/// Whether this shared row is expected to get a total rather than balls. A coach who names only
/// their own team usually types the other's game as a total. So a team without names has no
/// turn until it is given one, or the named team has finished.
pub fn awaits_total(round: &Round, entry: &Entry) -> bool {
    let has_names = |entry: &Entry| entry.people().next().is_some();
    entry.is_shared() && !entry.has_bowled() && !has_names(entry) && round.entries().any(has_names)
}

/// The bowler who is up among these: whoever holds the turn, or else the first of those who are
/// furthest behind. A bowler who is away comes last.
fn first_due<'a>(round: &Round, bowlers: impl IntoIterator<Item = &'a Entry>) -> Option<&'a Entry> {
    bowlers.into_iter().filter(|entry| entry.next_ball().is_some()).min_by_key(|entry| {
        let is_passed_over = entry.presence == Presence::Away || awaits_total(round, entry);
        (!holds_turn(round, entry.id), is_passed_over, entry.due_in_frame())
    })
}

/// Takes back an early finish, if there was one.
pub fn carry_on(round: &mut Round) {
    let stopped = round.entries().filter(|entry| entry.presence == Presence::Stopped);
    for id in stopped.map(Entry::id).collect::<Vec<_>>() {
        if let Ok(entry) = round.entry_mut(id) {
            entry.presence = Presence::Here;
        }
        hold_turn_if_mid_frame(round, id);
    }
}
