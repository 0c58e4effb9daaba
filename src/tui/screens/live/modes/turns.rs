//! The keys that change who bowls next.

use super::Next;
use super::whole_scores::WholeScores;
use crate::series::{BowlerId, Direction, Entry, Presence, Refusal, Round, turn};
use crate::text;
use crate::tui::lane::Lane;
use crate::tui::notice::Outcome;

pub fn choose_next(direction: Direction, lane: &mut Lane) -> Outcome<Next> {
    lane.show_current_game();
    let up = turn::up(lane.round()).ok_or(Refusal::NobodyElse)?.id();
    step_from(up, direction, lane)
}

pub fn step_from(from: BowlerId, direction: Direction, lane: &mut Lane) -> Outcome<Next> {
    let bowler = turn::next_to_choose(lane.round(), from, direction)?;
    if lane.round().entry(bowler).is_some_and(Entry::can_return) {
        return Ok(Next::offer_return(bowler));
    }
    if turn::up(lane.round()).is_some_and(|up| up.id() == bowler) {
        return Ok(Next::Score);
    }
    let earlier = lane.choices;
    let next = choose(bowler, lane)?;
    lane.choices = earlier + 1;
    Ok(next)
}

pub fn choose(bowler: BowlerId, lane: &mut Lane) -> Outcome<Next> {
    if lane.round().entry(bowler).is_some_and(|entry| entry.game().is_none()) {
        return Ok(WholeScores::open_at(bowler));
    }
    if lane.shows_earlier_game() {
        return Ok(Next::Stay);
    }
    let has_left =
        lane.round().entry(bowler).is_some_and(|entry| entry.presence() == Presence::Left);
    let name = lane.round().label(bowler).to_owned();
    if has_left {
        change(lane, |round| turn::choose(round, bowler).map(|()| format!("{name} is back")))
    } else {
        change_turn(lane, |round| turn::choose(round, bowler))
    }
}

pub fn pass_over(lane: &mut Lane) -> Outcome<Next> {
    change(lane, |round| {
        let news = format!("{} is away, and is skipped until chosen with ↑↓", who_is_up(round));
        turn::pass_over(round).map(|()| news)
    })
}

pub fn go_back(lane: &mut Lane) -> Outcome<Next> {
    change_turn(lane, turn::go_back)
}

pub fn switch_team(lane: &mut Lane) -> Outcome<Next> {
    change_turn(lane, turn::switch_team)
}

/// Changes who is up, and leaves no notice, because the line under the card already says who is.
fn change_turn(
    lane: &mut Lane,
    turn: impl FnOnce(&mut Round) -> Result<(), Refusal>,
) -> Outcome<Next> {
    let next =
        change(lane, |round| turn(round).map(|()| format!("{} bowls next", who_is_up(round))))?;
    lane.notice = None;
    Ok(next)
}

fn change(
    lane: &mut Lane,
    change: impl FnOnce(&mut Round) -> Result<String, Refusal>,
) -> Outcome<Next> {
    lane.show_current_game();
    lane.change_round(change).map(|()| Next::Score)
}

fn who_is_up(round: &Round) -> &str {
    turn::up(round).map_or("", Entry::label)
}

/// A footnote that says which `keys` bring back the bowlers who have left, if any have.
pub fn who_can_return(round: &Round, keys: &str) -> Option<String> {
    let gone: Vec<&str> =
        round.entries().filter(|entry| entry.can_return()).map(Entry::label).collect();
    (!gone.is_empty()).then(|| format!("{keys} and Enter bring back {}", text::list(&gone)))
}
