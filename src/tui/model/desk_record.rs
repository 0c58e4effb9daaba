//! Keeps the desk's record, the `Evening`, in step with the cards, and answers what needs both.

use std::collections::BTreeMap;
use std::num::NonZero;

use super::{CardId, Model};
use crate::evening::{self, Booking, DaySheet, Evening, Finish, Visit};
use crate::series::{Entry, Occasion, Person, Presence, Series, SeriesId};
use crate::tui::live_card::{AtDesk, CardKind, LiveCard};
use crate::wording::slip::Slip;

/// If `id` is a desk's lane, gives its number to the card that is about to replace it.
pub fn hand_over(model: &mut Model, id: CardId, new: &mut LiveCard) {
    let Some(number) = model.card(id).and_then(LiveCard::number) else { return };
    if model[id].is_unread() {
        model.evening.close(number, model.clock);
    }
    let old = model[id].series().clone();
    let mut at_desk = AtDesk::new(number, new.series());
    // Mark an unnamed bowler's next series, or its blank card would make the lane look free.
    let is_unnamed = old.has_begun() && old.entries().all(|entry| entry.name().is_none());
    at_desk.is_rematch = is_unnamed && model.visit(id).is_some();
    new.kind = CardKind::Desk(at_desk);
    new.note_change();
    model.put_away.insert(old.id, old);
    if !new.is_free() {
        model.evening.put_on(number, new.series(), model.clock);
    }
}

/// Updates the desk's record from this lane's card.
pub fn update(model: &mut Model, id: CardId) {
    let (card, now) = (&mut model.cards[id.0], model.clock);
    let Some(number) = card.number() else { return };
    if card.is_free() {
        if !card.is_unread() {
            card.take_activity();
            model.evening.vacate(number, card.series(), now);
        }
    } else {
        if card.at_desk_mut().is_some_and(|at_desk| std::mem::take(&mut at_desk.is_unread)) {
            model.evening.close(number, now);
        }
        let activity = card.take_activity();
        model.evening.follow(number, card.series(), activity, now);
    }
    let party_mates = party_mates(model, id);
    if let Some(at_desk) = model[id].at_desk_mut() {
        at_desk.party_mates = party_mates;
    }
}

pub fn count_games(model: &mut Model) {
    for card in &model.cards {
        model.evening.count_games(card.series());
    }
}

/// A league match is booked for its league's games, and holds both lanes of its pair.
pub fn give_match_its_lanes(model: &mut Model, id: CardId) {
    let card = &model.cards[id.0];
    let (Some(number), Occasion::Match(fixture)) = (card.number(), card.series().occasion()) else {
        return;
    };
    let league = card.league().map(|facts| &facts.league);
    let games = card
        .league()
        .and_then(|facts| NonZero::new(facts.games_in(card.series())?.try_into().ok()?));
    if let Some(visit) = model.evening.on_lane_mut(number).filter(|visit| visit.games() == 0) {
        visit.booking = visit.booking.or(games.map(Booking::Games));
    }
    // The other team of a match may have a card of its own, on the other lane.
    if card.series().current().teams().len() > 1 || fixture.opponent.team().is_none() {
        let pairs = league.map(|league| league.schedule.pairs()).unwrap_or_default();
        let scheduled = pairs.iter().find_map(|pair| pair.other_than(number));
        model.evening.hold_pair(number, scheduled.unwrap_or(number.partner()), model.clock);
    }
}

pub fn day_sheet(model: &Model) -> DaySheet {
    DaySheet::of(model.clock.day(), &counted_evening(model).visits, model.clock)
}

/// The slip of the party that was last closed on this lane.
pub fn slip(model: &Model, id: CardId) -> Option<Slip> {
    let evening = counted_evening(model);
    let closed = evening.last_closed_on(model[id].number()?)?;
    let visits: Vec<Visit> = evening.party_of(closed).cloned().collect();
    Some(Slip::of(&visits, &known_series(model), model.clock))
}

/// When the party on this lane should finish. `None` for a free lane.
pub fn finish(model: &Model, id: CardId) -> Option<Finish> {
    let card = model.card_for(id);
    Some(Finish::of(model.visit(card)?, model[card].series(), model.clock))
}

/// The minutes that each party on the waiting list is likely to wait. Empty if no lane works.
pub fn likely_waits(model: &Model) -> Vec<u32> {
    let (mut free_in, mut stranded) = (Vec::new(), Vec::new());
    for (_, id) in model.desk_lanes() {
        let minutes = finish(model, id).map(Finish::minutes);
        if model.is_out_of_order(id) {
            stranded.extend(minutes);
        } else {
            // A lane that is in use is not free yet, even between games.
            free_in.push(minutes.map_or(0, |minutes| minutes.max(1)));
        }
    }
    evening::likely_waits(&free_in, &stranded, &model.evening.waiting.0)
}

/// A copy of the desk's record that also counts the games keyed since the last save.
fn counted_evening(model: &Model) -> Evening {
    let mut evening = model.evening.clone();
    for card in &model.cards {
        evening.count_games(card.series());
    }
    evening
}

fn known_series(model: &Model) -> BTreeMap<SeriesId, &Series> {
    let all = model.put_away.values().chain(model.cards.iter().map(LiveCard::series));
    all.map(|series| (series.id, series)).collect()
}

/// The people on the party's other cards who could move to this one. Someone who is busy on
/// another lane is left out, so that a party can have two Mikes.
fn party_mates(model: &Model, id: CardId) -> Vec<Person> {
    let party = model.visit(id).into_iter().flat_map(|visit| model.evening.party_of(visit));
    let mut cards: Vec<SeriesId> =
        party.flat_map(|visit| &visit.cards).map(|card| card.series).collect();
    cards.retain(|&card| card != model[id].series().id);
    let on_lanes =
        model.cards.iter().map(LiveCard::series).filter(|series| cards.contains(&series.id));
    let busy: Vec<&Entry> = on_lanes.clone().flat_map(busy_bowlers).collect();
    let put_away = cards.iter().filter_map(|card| model.put_away.get(card));
    let people = on_lanes.chain(put_away).flat_map(Series::entries).filter_map(Entry::person);
    people.filter(|person| !busy.iter().any(|entry| entry.is_for(person))).cloned().collect()
}

/// The bowlers who are in the middle of a game, or are about to start their first.
fn busy_bowlers(series: &Series) -> impl Iterator<Item = &Entry> {
    let round = series.current();
    let is_between_games = round.is_over() || series.has_begun() && !round.has_begun();
    round.entries().filter(move |entry| !is_between_games && entry.presence() != Presence::Left)
}
