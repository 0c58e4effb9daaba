//! Comparing a saved game with the one that a sheet has in its place.

use crate::series::{Average, Blind, Entry, Person, PersonId};

/// What an offered game and a saved one share if they are the same bowler's. A sheet has only the
/// name, so its `Mike` may be any saved Mike, a guest or a namesake included.
pub type Who = Option<PersonId>;

pub fn who(entry: &Entry) -> Who {
    entry.person().map(Person::id_by_name).or(entry.owner_id())
}

/// Whether two entries can be records of one game. A bare score agrees with the balls that make
/// it, and splits and leaves do not matter, since files keep them or lose them.
pub fn can_be_one(saved: &Entry, offered: &Entry) -> bool {
    match (saved.game(), offered.game()) {
        _ if saved.is_blind() || offered.is_blind() => saved.is_blind() && offered.is_blind(),
        (Some(kept), Some(given)) => {
            kept.rules() == given.rules() && saved.pinfalls() == offered.pinfalls()
        }
        _ => saved.is_complete() && offered.is_complete() && saved.score() == offered.score(),
    }
}

/// Like [`can_be_one`], but two blinds must also agree on their score, or on following the average.
pub fn agrees(saved: &Entry, offered: &Entry) -> bool {
    match (saved.blind(), offered.blind()) {
        (Some(kept), Some(Blind::FromAverage(_))) => matches!(kept, Blind::FromAverage(_)),
        (Some(kept), Some(given)) => kept.score() == given.score(),
        _ => can_be_one(saved, offered),
    }
}

/// The saved game, corrected to what the sheet has. Balls that make the sheet's score are kept, and
/// so are any details and tags that the sheet does not mention.
pub fn mended(saved: &Entry, offered: &Entry) -> Entry {
    let adds_balls = saved.game().is_none() && offered.game().is_some();
    let mut entry = if agrees(saved, offered) && !adds_balls {
        saved.clone()
    } else {
        saved.clone().with_game_of(offered).with_presence(offered.presence())
    };
    // This program's CSV includes the averages that a league worked out. Importing it must not turn
    // them into fixed averages.
    let repeats_average = offered.average().is_some() && offered.average() == saved.average();
    let leaves_it_to_league = offered.average().is_none() && saved.is_average_derived();
    if !repeats_average && !leaves_it_to_league {
        entry = entry.with_average(offered.average().map(Average::Given));
    }
    if !repeats_average || (saved.given_handicap().is_some() && offered.given_handicap().is_some())
    {
        entry = entry.with_handicap(offered.given_handicap());
    }
    if !offered.tags().is_empty() {
        entry = entry.with_tags(offered.tags().clone());
    }
    if offered.details().is_empty() { entry } else { entry.with_details(offered.details().clone()) }
}
