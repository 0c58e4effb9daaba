//! A desk's one record of its evening: its lanes, who is waiting, and each party's visits.
//!
//! Tiles, slips, the day's sheet and the leaderboard are all worked out from this record. Start
//! with [`Visit`], and then read [`Evening::follow`], which keeps the record in step with a lane.

mod booking;
mod day_sheet;
mod forecast;
mod visit;
mod waiting;

use std::collections::BTreeSet;
use std::path::Path;

use jiff::civil::Date;

use crate::clock::Moment;
use crate::series::{Id, LaneNumber, Lanes, Series, SeriesId};
pub use booking::{Booking, Left};
pub use day_sheet::{DaySheet, Usage};
pub use forecast::{Finish, likely_waits};
pub use visit::{BallTimes, PartyId, Stop, Visit, VisitCard};
pub use waiting::{Request, WaitingList, WaitingParty};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Evening {
    /// The lanes that the desk was asked to run. The desk also runs any other lane that has a
    /// party.
    pub lanes: Lanes,
    pub out_of_order: BTreeSet<LaneNumber>,
    pub waiting: WaitingList,
    /// The visits are in the order that they began.
    pub visits: Vec<Visit>,
}

/// What has happened on a lane since the record was last brought up to date.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Activity {
    BallBowled,
    NoBall,
}

impl Evening {
    pub fn all_lanes(&self) -> BTreeSet<LaneNumber> {
        self.lanes.iter().chain(self.open_visits().map(Visit::lane)).collect()
    }

    pub fn open_visits(&self) -> impl Iterator<Item = &Visit> {
        self.visits.iter().filter(|visit| visit.is_open())
    }

    /// The visit whose card is on this lane.
    pub fn on_lane(&self, lane: LaneNumber) -> Option<&Visit> {
        self.open_visits().find(|visit| visit.lane() == lane)
    }

    pub fn on_lane_mut(&mut self, lane: LaneNumber) -> Option<&mut Visit> {
        self.index_on(lane).map(|index| &mut self.visits[index])
    }

    /// The league match that holds this lane as the second of its pair.
    pub fn holder_of(&self, lane: LaneNumber) -> Option<&Visit> {
        self.open_visits().find(|visit| visit.second_lane() == Some(lane))
    }

    /// Whether a party could start on this lane.
    pub fn is_available(&self, lane: LaneNumber) -> bool {
        self.on_lane(lane).or(self.holder_of(lane)).is_none() && !self.out_of_order.contains(&lane)
    }

    /// The visit that ended last on this lane, if the lane has had nobody since.
    pub fn last_closed_on(&self, lane: LaneNumber) -> Option<&Visit> {
        let on_lane = self.visits.iter().filter(|visit| visit.lane() == lane);
        on_lane.max_by_key(|visit| (visit.is_open(), visit.until)).filter(|visit| !visit.is_open())
    }

    /// The first party whose lane has broken down. That party is offered a free lane before anyone
    /// else.
    pub fn stranded(&self) -> Option<&Visit> {
        self.open_visits().find(|visit| self.out_of_order.contains(&visit.lane()))
    }

    /// Every visit that this visit's party made on the same day, including this one.
    pub fn party_of<'a>(&'a self, visit: &'a Visit) -> impl Iterator<Item = &'a Visit> {
        self.visits.iter().filter(|other| (other.party, other.day()) == (visit.party, visit.day()))
    }

    /// The lane whose series is saved in this file. The path is relative to the data folder.
    pub fn lane_with(&self, file: &Path) -> Option<LaneNumber> {
        self.open_visits().find(|visit| visit.file() == Some(file)).map(Visit::lane)
    }

    /// Gives the lane to the first party on the waiting list, or to as many of its bowlers as fit.
    pub fn seat_first(&mut self, lane: LaneNumber, now: Moment) {
        if let Some(seated) = self.waiting.take_share_of_first() {
            self.visits.push(Visit::from_waiting_list(seated, lane, now));
        }
    }

    /// Gives the party on `lane` another lane as well, on the same terms.
    pub fn add_lane(&mut self, lane: LaneNumber, another: LaneNumber, now: Moment) {
        if let Some(visit) = self.on_lane(lane) {
            self.visits.push(Visit { booking: visit.booking, ..visit.sequel(another, now) });
        }
    }

    /// Records that a series has been put on a lane. Any games that the series already has were
    /// counted where they were bowled, so they are not counted again.
    pub fn put_on(&mut self, lane: LaneNumber, series: &Series, now: Moment) {
        self.visit_for(lane, series, now).start_card(series);
    }

    /// Brings the record of a lane that is in use up to date with its series.
    pub fn follow(&mut self, lane: LaneNumber, series: &Series, activity: Activity, now: Moment) {
        if activity == Activity::BallBowled {
            self.split_if_idle(lane, now);
        }
        let same_name = self.open_visits().find(|other| {
            let names = other.name.as_ref().zip(series.title.as_ref());
            other.lane() != lane && names.is_some_and(|(name, title)| name.matches(title))
        });
        let namesake_party = same_name.filter(|_| series.is_open_play()).map(|other| other.party);
        let visit = self.visit_for(lane, series, now);
        if series.title.is_some() && visit.name != series.title {
            visit.name.clone_from(&series.title);
            visit.party = namesake_party.unwrap_or(visit.party);
        }
        if visit.cards.last().is_none_or(|card| card.series != series.id) {
            visit.cards.push(VisitCard::new(series.id, 0));
        }
        if activity == Activity::BallBowled {
            visit.note_ball(now);
        }
    }

    /// Counts the games of a series that is on a lane. If games have been undone, they come off
    /// whichever visits they were counted in.
    pub fn count_games(&mut self, series: &Series) {
        for visit in &mut self.visits {
            let is_open = visit.is_open();
            for card in visit.cards.iter_mut().filter(|card| card.series == series.id) {
                card.limit_to(series);
            }
            if let Some(card) =
                visit.cards.last_mut().filter(|card| is_open && card.series == series.id)
            {
                card.count_rest_of(series);
            }
        }
    }

    /// Records that the lane's card has been left blank. If the party bowled nothing there, its
    /// visit is forgotten, and a party that came from the waiting list goes back on it.
    pub fn vacate(&mut self, lane: LaneNumber, blank: &Series, now: Moment) {
        self.count_games(blank);
        let Some(index) = self.index_on(lane) else { return };
        if self.visits[index].games() > 0 {
            self.close(lane, now);
        } else if let Some(waited) = self.visits.remove(index).waited {
            self.waiting.put_back(waited);
        }
    }

    pub fn close(&mut self, lane: LaneNumber, now: Moment) {
        if let Some(visit) = self.on_lane_mut(lane) {
            (visit.until, visit.waited) = (Some(now), None);
        }
    }

    /// Undoes the latest closing of this lane. A match has to ask for its second lane again.
    pub fn reopen(&mut self, lane: LaneNumber, now: Moment) {
        let Some(id) = self.last_closed_on(lane).map(|visit| visit.id) else { return };
        for visit in self.visits.iter_mut().filter(|visit| visit.id == id) {
            visit.until = None;
            if visit.second_lane().is_some() {
                visit.go_to(Stop { lane, second_lane: None, since: now });
            }
        }
    }

    /// Moves whoever is on each of these lanes to the other.
    pub fn swap(&mut self, first: LaneNumber, second: LaneNumber, now: Moment) {
        for (index, lane) in [(self.index_on(first), second), (self.index_on(second), first)] {
            if let Some(index) = index {
                self.visits[index].go_to(Stop { lane, second_lane: None, since: now });
            }
        }
    }

    /// Lets the match on `lane` hold lane `second` too, if that lane is free.
    pub fn hold_pair(&mut self, lane: LaneNumber, second: LaneNumber, now: Moment) {
        let is_free =
            self.lanes.iter().any(|desk_lane| desk_lane == second) && self.is_available(second);
        if let Some(visit) = self.on_lane_mut(lane).filter(|_| is_free) {
            visit.go_to(Stop { lane, second_lane: Some(second), since: now });
        }
    }

    /// Removes and returns the visits that ended on earlier days. The last visit on each free lane
    /// stays, because it can be reopened, and so do the visits of a party that is still here.
    pub fn take_old_visits(&mut self, today: Date) -> Vec<Visit> {
        let is_old = |visit: &&Visit| {
            visit.until.is_some_and(|until| until.day() < today)
                && self.last_closed_on(visit.lane()).is_none_or(|last| last.id != visit.id)
                && !self.party_of(visit).any(Visit::is_open)
        };
        let old: Vec<Id> = self.visits.iter().filter(is_old).map(|visit| visit.id).collect();
        self.visits.extract_if(.., |visit| old.contains(&visit.id)).collect()
    }

    pub fn has_series(&self, series: SeriesId) -> bool {
        self.visits.iter().any(|visit| visit.has_series(series))
    }

    fn index_on(&self, lane: LaneNumber) -> Option<usize> {
        self.visits.iter().position(|visit| visit.is_open() && visit.lane() == lane)
    }

    /// The visit on this lane, which begins now if there is none. A series that was closed earlier
    /// and is being carried on stays with the party that it had.
    fn visit_for(&mut self, lane: LaneNumber, series: &Series, now: Moment) -> &mut Visit {
        let index = self.index_on(lane).unwrap_or_else(|| {
            let earlier = self.visits.iter().rfind(|visit| visit.has_series(series.id));
            let visit = earlier.map(|earlier| earlier.sequel(lane, now));
            self.visits.push(visit.unwrap_or_else(|| Visit::new(PartyId(Id::random()), lane, now)));
            self.visits.len() - 1
        });
        &mut self.visits[index]
    }

    /// A ball on a lane that has long been idle starts a new visit, so the gap is never billed.
    fn split_if_idle(&mut self, lane: LaneNumber, now: Moment) {
        if let Some(visit) = self.on_lane_mut(lane).filter(|visit| visit.is_idle_at(now)) {
            let rest = visit.split_at(now);
            self.visits.push(rest);
        }
    }
}
