//! The model's methods for a desk. They keep the cards in step with the desk's record, the
//! `Evening`.

use std::collections::BTreeMap;
use std::num::NonZero;

use super::{CardId, Model};
use crate::evening::{self, Booking, DaySheet, Evening, Finish, Visit};
use crate::series::{Entry, LaneNumber, Occasion, Person, Presence, Series, SeriesId};
use crate::tui::live_card::{AtDesk, CardKind, LiveCard};
use crate::tui::notice::{Notice, Outcome};
use crate::wording::slip::Slip;

impl Model {
    pub fn is_desk(&self) -> bool {
        self.cards.first().is_some_and(|lane| lane.at_desk().is_some())
    }

    /// The desk's lanes, sorted by number.
    pub fn desk_lanes(&self) -> Vec<(LaneNumber, CardId)> {
        let mut all: Vec<_> =
            self.cards().filter_map(|(id, lane)| Some((lane.number()?, id))).collect();
        all.sort_unstable();
        all
    }

    pub fn lane_numbered(&self, number: LaneNumber) -> Option<CardId> {
        self.cards().find(|(_, lane)| lane.number() == Some(number)).map(|(id, _)| id)
    }

    pub fn visit(&self, id: CardId) -> Option<&Visit> {
        self.evening.on_lane(self[id].number()?)
    }

    /// The card that scores the balls bowled on this lane. A league match has one card for both
    /// lanes of its pair.
    pub fn card_for(&self, id: CardId) -> CardId {
        let holder = self[id].number().and_then(|number| self.evening.holder_of(number));
        holder.and_then(|visit| self.lane_numbered(visit.lane())).unwrap_or(id)
    }

    pub fn is_out_of_order(&self, id: CardId) -> bool {
        self[id].number().is_some_and(|number| self.evening.out_of_order.contains(&number))
    }

    pub fn is_in_use(&self, id: CardId) -> bool {
        !self[id].is_free() || self.card_for(id) != id
    }

    /// Refuses a desk's lane that is in use or out of order. A party must be closed or moved before
    /// another series can take its lane.
    pub fn refuse_if_taken(&self, id: CardId) -> Outcome {
        match self.card(id).and_then(LiveCard::number) {
            Some(number) if self.is_in_use(id) => Err(Notice::refusal(format!(
                "Lane {number} is in use. Go to a free lane, and do this there."
            ))),
            Some(number) if self.is_out_of_order(id) => {
                Err(Notice::refusal(format!("Lane {number} is out of order. Choose another lane.")))
            }
            _ => Ok(()),
        }
    }

    /// If `id` is a desk's lane, gives its number to the card that is about to replace it.
    pub fn hand_over(&mut self, id: CardId, new: &mut LiveCard) {
        let Some(number) = self.card(id).and_then(LiveCard::number) else { return };
        if self[id].is_unread() {
            self.evening.close(number, self.clock);
        }
        let old = self[id].series().clone();
        let mut at_desk = AtDesk::new(number, new.series());
        // Mark an unnamed bowler's next series, or its blank card would make the lane look free.
        let is_unnamed = old.has_begun() && old.entries().all(|entry| entry.name().is_none());
        at_desk.is_rematch = is_unnamed && self.visit(id).is_some();
        new.kind = CardKind::Desk(at_desk);
        new.note_change();
        self.put_away.insert(old.id, old);
        if !new.is_free() {
            self.evening.put_on(number, new.series(), self.clock);
        }
    }

    /// Updates the desk's record from this lane's card.
    pub fn keep_record(&mut self, id: CardId) {
        let (lane, now) = (&mut self.cards[id.0], self.clock);
        let Some(number) = lane.number() else { return };
        if lane.is_free() {
            if !lane.is_unread() {
                lane.take_activity();
                self.evening.vacate(number, lane.series(), now);
            }
        } else {
            if lane.at_desk_mut().is_some_and(|at_desk| std::mem::take(&mut at_desk.is_unread)) {
                self.evening.close(number, now);
            }
            let activity = lane.take_activity();
            self.evening.follow(number, lane.series(), activity, now);
        }
        let party_mates = self.party_mates(id);
        if let Some(at_desk) = self[id].at_desk_mut() {
            at_desk.party_mates = party_mates;
        }
    }

    pub fn count_games(&mut self) {
        for lane in &self.cards {
            self.evening.count_games(lane.series());
        }
    }

    /// A league match is booked for its league's games, and holds both lanes of its pair.
    pub fn give_match_its_lanes(&mut self, id: CardId) {
        let lane = &self.cards[id.0];
        let (Some(number), Occasion::Match(fixture)) = (lane.number(), lane.series().occasion())
        else {
            return;
        };
        let league = lane.league().map(|facts| &facts.league);
        let games = lane
            .league()
            .and_then(|facts| NonZero::new(facts.games_in(lane.series())?.try_into().ok()?));
        if let Some(visit) = self.evening.on_lane_mut(number).filter(|visit| visit.games() == 0) {
            visit.booking = visit.booking.or(games.map(Booking::Games));
        }
        // The other team of a match may have a card of its own, on the other lane.
        if lane.series().current().teams().len() > 1 || fixture.opponent.team().is_none() {
            let pairs = league.map(|league| league.schedule.pairs()).unwrap_or_default();
            let scheduled = pairs.iter().find_map(|pair| pair.other_than(number));
            self.evening.hold_pair(number, scheduled.unwrap_or(number.partner()), self.clock);
        }
    }

    pub fn day_sheet(&self) -> DaySheet {
        DaySheet::of(self.clock.day(), &self.counted_evening().visits, self.clock)
    }

    /// The slip of the party that was last closed on this lane.
    pub fn slip(&self, id: CardId) -> Option<Slip> {
        let evening = self.counted_evening();
        let closed = evening.last_closed_on(self[id].number()?)?;
        let visits: Vec<Visit> = evening.party_of(closed).cloned().collect();
        Some(Slip::of(&visits, &self.known_series(), self.clock))
    }

    /// When the party on this lane should finish. `None` for a free lane.
    pub fn finish(&self, id: CardId) -> Option<Finish> {
        let card = self.card_for(id);
        Some(Finish::of(self.visit(card)?, self[card].series(), self.clock))
    }

    /// The minutes that each party on the waiting list is likely to wait. Empty if no lane works.
    pub fn likely_waits(&self) -> Vec<u32> {
        let (mut free_in, mut stranded) = (Vec::new(), Vec::new());
        for (_, id) in self.desk_lanes() {
            let minutes = self.finish(id).map(Finish::minutes);
            if self.is_out_of_order(id) {
                stranded.extend(minutes);
            } else {
                // A lane that is in use is not free yet, even between games.
                free_in.push(minutes.map_or(0, |minutes| minutes.max(1)));
            }
        }
        evening::likely_waits(&free_in, &stranded, &self.evening.waiting.0)
    }

    /// A copy of the desk's record that also counts the games keyed since the last save.
    fn counted_evening(&self) -> Evening {
        let mut evening = self.evening.clone();
        for lane in &self.cards {
            evening.count_games(lane.series());
        }
        evening
    }

    fn known_series(&self) -> BTreeMap<SeriesId, &Series> {
        let all = self.put_away.values().chain(self.cards.iter().map(LiveCard::series));
        all.map(|series| (series.id, series)).collect()
    }

    /// The people on the party's other cards who could move to this one. Someone who is busy on
    /// another lane is left out, so that a party can have two Mikes.
    fn party_mates(&self, id: CardId) -> Vec<Person> {
        let party = self.visit(id).into_iter().flat_map(|visit| self.evening.party_of(visit));
        let mut cards: Vec<SeriesId> =
            party.flat_map(|visit| &visit.cards).map(|card| card.series).collect();
        cards.retain(|&card| card != self[id].series().id);
        let on_lanes =
            self.cards.iter().map(LiveCard::series).filter(|series| cards.contains(&series.id));
        let busy: Vec<&Entry> = on_lanes.clone().flat_map(busy_bowlers).collect();
        let put_away = cards.iter().filter_map(|card| self.put_away.get(card));
        let people = on_lanes.chain(put_away).flat_map(Series::entries).filter_map(Entry::person);
        people.filter(|person| !busy.iter().any(|entry| entry.is_for(person))).cloned().collect()
    }
}

/// The bowlers who are in the middle of a game, or are about to start their first.
fn busy_bowlers(series: &Series) -> impl Iterator<Item = &Entry> {
    let round = series.current();
    let is_between_games = round.is_over() || series.has_begun() && !round.has_begun();
    round.entries().filter(move |entry| !is_between_games && entry.presence() != Presence::Left)
}
