//! Starting a league's matches. The league is read before a card is first drawn, so that no
//! handicap is ever shown wrong.

use jiff::civil::Date;

use super::{Storage, saving};
use crate::league::{Booking, Season, Start, progress, starting};
use crate::series::{Match, Name, Series};
use crate::store::{Books, Revision, SeriesRevision, StoreError, revision};
use crate::tui::live_card::LiveCard;
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Event, Seating};
use crate::wording::schedule;

/// Starts each of tonight's matches on the first lane of its pair. A match that cannot start is
/// reported, and the rest still start.
pub(super) fn start_tonight(storage: &mut Storage, id: &Name, model: &mut Model) -> Outcome<Event> {
    let mut books = Books::open(&storage.store)?;
    let season = Season::of(books.league(id).map_err(Notice::refusal)?.results());
    let week = season.week_on(Some(model.clock.day()));
    let week = week.ok_or_else(|| Notice::refusal("The league does not bowl tonight."))?;
    let (mut card_ids, mut refusals) = (Vec::new(), Vec::new());
    for booking in
        progress::bookings(&season, week).iter().filter(|booking| booking.lanes.is_some())
    {
        let Some(wanted) = season.league.match_for(week, booking) else { continue };
        let card_id = first_lane_of(booking, model);
        match card_id.and_then(|card_id| start_match(storage, &mut books, card_id, wanted, model)) {
            Ok((card_id, _)) => card_ids.push(card_id),
            Err(why) => refusals.push(format!("{}: {why}", schedule::rivals(booking))),
        }
    }
    Ok(Event::NightStarted { card_ids, week: week.number, refusals })
}

/// Saves the revisions. A series that is open on a card is changed through that card, because
/// the card holds its file.
pub(super) fn revise(storage: &mut Storage, revisions: &[Revision], model: &mut Model) -> Outcome {
    let (mut on_cards, mut in_files) = (Vec::new(), Vec::new());
    for revision in revisions {
        match revision {
            Revision::Series(revised) if let Some(id) = card_with(revised, model) => {
                let is_current = revised.starts_from(Some(model[id].series()));
                let refusal = || Notice::refusal("This match is open on a card. Change it there.");
                on_cards
                    .push((id, revised.after.clone().filter(|_| is_current).ok_or_else(refusal)?));
            }
            _ => in_files.push(revision),
        }
    }
    revision::revise(&storage.store, in_files)?;
    for (id, after) in on_cards {
        model[id].change(|series| {
            *series = after;
            Ok("A change in the grid of scores".to_owned())
        })?;
    }
    saving::save_changes(storage, model);
    storage.give_books_to_all(model);
    Ok(())
}

pub(super) fn start_match(
    storage: &mut Storage,
    books: &mut Books,
    card_id: CardId,
    wanted: Match,
    model: &mut Model,
) -> Outcome<(CardId, Seating)> {
    let saved = books.league(&wanted.league).map_err(Notice::refusal)?;
    let start = starting::start(&Season::of(saved.results()), wanted, model.clock.day());
    let series = match start.map_err(Notice::refusal)? {
        Start::Saved(index) => {
            return Ok((storage.open(card_id, saved.path(index), model)?.0, Seating::ResumedMatch));
        }
        Start::New(series) => series,
    };
    let is_waiting = |other: &LiveCard| {
        !other.series().has_begun() && other.series().occasion() == series.occasion()
    };
    if let Some((waiting, _)) = model.cards().find(|(_, other)| is_waiting(other)) {
        return Ok((waiting, Seating::AlreadyThere));
    }
    model.refuse_if_taken(card_id)?;
    saving::leave(storage, card_id, model)?;
    Ok((storage.seat_with(Ok(books), card_id, series, None, model), Seating::NewMatch))
}

/// The card that has the revised series, or that has been started for the same match.
fn card_with(revised: &SeriesRevision, model: &Model) -> Option<CardId> {
    let series = revised.before.as_ref().or(revised.after.as_ref())?;
    let is_same = |card: &Series| {
        card.id == series.id
            || revised.before.is_none()
                && series.league().is_some()
                && !card.has_begun()
                && card.occasion() == series.occasion()
    };
    model.cards().find(|(_, card)| is_same(card.series())).map(|(id, _)| id)
}

fn first_lane_of(booking: &Booking, model: &Model) -> Outcome<CardId> {
    let first = booking.lanes.map(|pair| pair.0[0]);
    let card = model.cards().find(|(_, card)| card.number() == first);
    card.map(|(id, _)| id)
        .ok_or_else(|| Notice::refusal("This match is on lanes that this desk does not run."))
}

/// Gives a card the list of merged people and, for a league match, its league. If they cannot be
/// read, scoring goes on without them.
pub(super) fn give_books_to(
    card: &mut LiveCard,
    books: Result<&mut Books, &StoreError>,
    today: Date,
) {
    let is_match = card.series().league().is_some();
    match books {
        Ok(books) => {
            card.set_merges(books.merges.clone());
            if is_match {
                card.set_league(books.facts_for(card.series(), Some(today)));
            }
        }
        Err(error) if is_match => card.set_league(Err(error.to_string())),
        Err(_) => {}
    }
}
