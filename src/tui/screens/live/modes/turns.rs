//! The keys that change who bowls next.

use super::Next;
use super::whole_scores::WholeScores;
use crate::series::{BowlerId, Direction, Entry, Presence, Refusal, Round, turn};
use crate::text;
use crate::tui::live_card::LiveCard;
use crate::tui::notice::Outcome;

pub fn choose_next(direction: Direction, card: &mut LiveCard) -> Outcome<Next> {
    card.show_current_game();
    let up = turn::up(card.round()).ok_or(Refusal::NobodyElse)?.id();
    step_from(up, direction, card)
}

pub fn step_from(from: BowlerId, direction: Direction, card: &mut LiveCard) -> Outcome<Next> {
    let bowler = turn::next_to_choose(card.round(), from, direction)?;
    if card.round().entry(bowler).is_some_and(Entry::can_return) {
        return Ok(Next::offer_return(bowler));
    }
    if turn::up(card.round()).is_some_and(|up| up.id() == bowler) {
        return Ok(Next::CurrentBall);
    }
    let earlier = card.choices;
    let next = choose(bowler, card)?;
    card.choices = earlier + 1;
    Ok(next)
}

pub fn choose(bowler: BowlerId, card: &mut LiveCard) -> Outcome<Next> {
    if card.round().entry(bowler).is_some_and(|entry| entry.game().is_none()) {
        return Ok(WholeScores::open_at(bowler));
    }
    if card.shows_earlier_game() {
        return Ok(Next::Stay);
    }
    let has_left =
        card.round().entry(bowler).is_some_and(|entry| entry.presence() == Presence::Left);
    let name = card.round().label(bowler).to_owned();
    if has_left {
        change(card, |round| turn::choose(round, bowler).map(|()| format!("{name} is back")))
    } else {
        change_turn(card, |round| turn::choose(round, bowler))
    }
}

pub fn pass_over(card: &mut LiveCard) -> Outcome<Next> {
    change(card, |round| {
        let news = format!("{} is away, and is skipped until chosen with ↑↓", who_is_up(round));
        turn::pass_over(round).map(|()| news)
    })
}

pub fn go_back(card: &mut LiveCard) -> Outcome<Next> {
    change_turn(card, turn::go_back)
}

pub fn switch_team(card: &mut LiveCard) -> Outcome<Next> {
    change_turn(card, turn::switch_team)
}

/// Changes who is up, and leaves no notice, because the line under the card already says who is.
fn change_turn(
    card: &mut LiveCard,
    turn: impl FnOnce(&mut Round) -> Result<(), Refusal>,
) -> Outcome<Next> {
    let next =
        change(card, |round| turn(round).map(|()| format!("{} bowls next", who_is_up(round))))?;
    card.notice = None;
    Ok(next)
}

fn change(
    card: &mut LiveCard,
    change: impl FnOnce(&mut Round) -> Result<String, Refusal>,
) -> Outcome<Next> {
    card.show_current_game();
    card.change_round(change).map(|()| Next::CurrentBall)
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
