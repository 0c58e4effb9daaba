//! Starting a league's matches. The league is read before a card is first drawn, so that no
//! handicap is ever shown wrong.

use std::collections::HashMap;

use jiff::civil::Date;

use super::Storage;
use crate::card::schedule;
use crate::league::{Booking, LeagueFacts, Season, Start};
use crate::series::{Match, Name, Series};
use crate::store::{SavedLeague, Store};
use crate::tui::lane::Lane;
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::{Event, Seating};

/// Each league is read once, however many lanes it has.
pub struct Leagues {
    store: Store,
    /// By their ids, each with its series or why it cannot be read.
    read: HashMap<String, Result<SavedLeague, String>>,
}

impl Leagues {
    pub fn new(store: &Store) -> Self {
        Self { store: store.clone(), read: HashMap::new() }
    }

    pub fn give_to(&mut self, lane: &mut Lane, today: Date) {
        if lane.series().league().is_some() {
            lane.set_league(self.night_for(lane.series(), today));
        }
    }

    pub fn night_for(&mut self, series: &Series, today: Date) -> Result<LeagueFacts, String> {
        let id = series.league().ok_or("This series counts for none.")?;
        Ok(self.saved(id)?.night_for(series, today))
    }

    fn saved(&mut self, id: &Name) -> Result<&SavedLeague, String> {
        let saved = self.read.entry(id.to_string()).or_insert_with(|| {
            let saved = self.store.league(id).and_then(|league| self.store.saved_league(league));
            saved.map_err(|error| error.to_string())
        });
        saved.as_ref().map_err(String::clone)
    }
}

impl Storage {
    /// Each goes on the first lane of its pair. One that cannot is named, and the rest still start.
    pub(super) fn start_tonight(&mut self, id: &Name, model: &mut Model) -> Outcome<Event> {
        let mut leagues = Leagues::new(&self.store);
        let season = Season::of(leagues.saved(id).map_err(Notice::refusal)?.results());
        let week = season.week_on(Some(model.date.date()));
        let week = week.ok_or_else(|| Notice::refusal("The league does not bowl tonight."))?;
        let (mut lanes, mut refusals) = (Vec::new(), Vec::new());
        for booking in season.bookings(week).iter().filter(|booking| booking.lanes.is_some()) {
            let Some(wanted) = season.league.match_for(week, booking) else { continue };
            let lane = first_lane_of(booking, model);
            match lane.and_then(|lane| self.start_match(&mut leagues, lane, wanted, model)) {
                Ok((lane, _)) => lanes.push(lane),
                Err(why) => refusals.push(format!("{}: {why}", schedule::rivals(booking))),
            }
        }
        Ok(Event::NightStarted { lanes, week: week.number, refusals })
    }

    pub(super) fn start_match(
        &mut self,
        leagues: &mut Leagues,
        lane: LaneId,
        wanted: Match,
        model: &mut Model,
    ) -> Outcome<(LaneId, Seating)> {
        let saved = leagues.saved(&wanted.league).map_err(Notice::refusal)?;
        let start = Season::of(saved.results()).start(wanted, model.date.date());
        let series = match start.map_err(Notice::refusal)? {
            Start::Saved(place) => {
                return Ok((self.open(lane, saved.path(place), model)?.0, Seating::ResumedMatch));
            }
            Start::New(series) => series,
        };
        let is_waiting = |other: &Lane| {
            !other.series().has_begun() && other.series().occasion() == series.occasion()
        };
        if let Some((waiting, _)) = model.lanes().find(|(_, other)| is_waiting(other)) {
            return Ok((waiting, Seating::AlreadyThere));
        }
        model.lane(lane).map_or(Ok(()), Lane::refuse_if_taken)?;
        self.leave(lane, model)?;
        Ok((self.seat_with(leagues, lane, series, None, model), Seating::NewMatch))
    }
}

fn first_lane_of(booking: &Booking, model: &Model) -> Outcome<LaneId> {
    let first = booking.lanes.map(|pair| pair.0[0]);
    let lane = model.lanes().find(|(_, lane)| lane.number() == first);
    lane.map(|(id, _)| id).ok_or_else(|| Notice::refusal("Its lanes are not this desk's."))
}
