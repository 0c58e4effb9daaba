//! What the director decides: who wins a tie, and who withdraws.

use super::feed::Feed;
use super::{Pick, Popup, Request};
use crate::series::RollOff;
use crate::tournament::{CardToOpen, Progress, Stake, Tie, cards};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::{Choice, Chooser};
use crate::wording::tournament as wording;

/// Asks which entrant withdraws or comes back. The list starts at the `selected` entrant.
pub fn offer_withdrawal(progress: &Progress, selected: usize) -> Request {
    let entrants = progress.tournament.entrants.iter().enumerate();
    let choices = entrants.map(|(index, entrant)| {
        let (note, pick) = match entrant.withdrawn_in {
            None => ("", Pick::Withdraw(index)),
            Some(_) => ("has withdrawn: this puts them back", Pick::Reinstate(index)),
        };
        Choice::new(&entrant.name, note, pick)
    });
    let chooser = Chooser::new("Who withdraws?", choices.collect());
    Request::Popup(Popup::Chooser(chooser.starting_at(selected)))
}

pub fn offer_tie_breaks(progress: &Progress, tie: Option<&Tie>) -> Outcome<Request> {
    let tie = tie.ok_or_else(no_tie)?;
    let winner = |&entrant: &usize| {
        Choice::new(progress.tournament.name_of(entrant), "wins the tie", Pick::Winner(entrant))
    };
    let mut choices: Vec<_> = tie.entrants.iter().map(winner).collect();
    if let Stake::Match(number) = tie.stake {
        let bout = progress
            .stage_of(tie.entrants[0], tie.stage - 1)
            .map(|result| &result.bouts[number - 1]);
        let card = bout.and_then(|bout| bout.source).map(CardToOpen::Saved);
        choices.extend(card.map(|card| {
            Choice::new("A roll-off", "open the match's card, and press n there", Pick::Card(card))
        }));
    }
    for kind in RollOff::ALL {
        let card = cards::for_roll_off(progress, tie, kind).map(CardToOpen::New);
        choices.extend(card.map(|card| {
            Choice::new(format!("Roll off {}", kind.description()), "on a card", Pick::Card(card))
        }));
    }
    Ok(Request::Popup(Popup::Chooser(Chooser::new(
        wording::tie(&progress.tournament, tie),
        choices,
    ))))
}

pub fn follow_pick(feed: &Feed, pick: Pick) -> Outcome<Request> {
    let (progress, saved) = (&feed.progress, &feed.saved);
    let name = |entrant| progress.tournament.name_of(entrant);
    let (tournament, what) = match pick {
        Pick::Winner(entrant) => (
            progress.ruling_for(entrant).ok_or_else(no_tie)?,
            format!("{} wins the tie.", name(entrant)),
        ),
        Pick::Withdraw(entrant) => {
            (progress.with_withdrawal(entrant, true), format!("{} is withdrawn.", name(entrant)))
        }
        Pick::Reinstate(entrant) => {
            (progress.with_withdrawal(entrant, false), format!("{} is back in.", name(entrant)))
        }
        Pick::Card(card) => {
            return Ok(Request::Card { card, lane: None, revisions: Vec::new() });
        }
        Pick::Tournament(_) | Pick::NewTournament => return Ok(Request::Nothing),
    };
    Ok(Request::Revise(saved.revisions(tournament, []), what))
}

fn no_tie() -> Notice {
    Notice::refusal("No tie is waiting to be settled.")
}
