//! Starting a league's matches. The league is read before a card is first drawn, so that no
//! handicap is ever shown wrong.

use std::collections::HashMap;
use std::path::Path;

use jiff::civil::Date;

use super::Storage;
use crate::card::{schedule, text};
use crate::league::{Booking, Night, Season, Start};
use crate::series::{Match, Name, Series};
use crate::store::{SavedLeague, Store};
use crate::tui::App;
use crate::tui::lane::{Lane, SaveState};
use crate::tui::model::{LaneId, Model};
use crate::tui::notice::{Notice, Outcome};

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

    pub fn night_for(&mut self, series: &Series, today: Date) -> Result<Night, String> {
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
    pub fn reopen_match(&mut self, lane: LaneId, path: &Path, app: &mut App) -> Outcome {
        self.open(lane, path, app)?;
        app.notify(Notice::news("This match has scores already, so this is its card."));
        Ok(())
    }

    pub(super) fn start_match(&mut self, lane: LaneId, wanted: Match, app: &mut App) -> Outcome {
        self.start_from(&mut Leagues::new(&self.store), lane, wanted, app)
    }

    /// Each goes on the first lane of its pair. One that cannot is named, and the rest still start.
    pub(super) fn start_tonight(&mut self, id: &Name, app: &mut App) -> Outcome {
        let mut leagues = Leagues::new(&self.store);
        let season = Season::of(leagues.saved(id).map_err(Notice::refusal)?.results());
        let week = season.week_on(Some(app.model.date.date()));
        let week = week.ok_or_else(|| Notice::refusal("The league does not bowl tonight."))?;
        let (mut started, mut refusals) = (Vec::new(), Vec::new());
        for booking in season.bookings(week).iter().filter(|booking| booking.lanes.is_some()) {
            let Some(wanted) = season.league.match_for(week, booking) else { continue };
            let outcome = first_lane_of(booking, &app.model)
                .and_then(|lane| self.start_from(&mut leagues, lane, wanted, app).map(|()| lane));
            match outcome {
                Ok(lane) => started.push(lane),
                Err(why) => refusals.push(format!("{}: {}", schedule::rivals(booking), why.text)),
            }
        }
        started.iter().for_each(|&lane| app.model[lane].notice = None);
        if let Some(&first) = started.first() {
            app.show_card(first);
        }
        let lanes = text::count(started.len(), "card");
        app.notify(match refusals[..] {
            [] => Notice::news(format!("Week {} is on the lanes: {lanes}.", week.number)),
            _ => Notice::refusal(format!("Started {lanes}. {}", refusals.join(" "))),
        });
        Ok(())
    }

    fn start_from(
        &mut self,
        leagues: &mut Leagues,
        lane: LaneId,
        wanted: Match,
        app: &mut App,
    ) -> Outcome {
        let saved = leagues.saved(&wanted.league).map_err(Notice::refusal)?;
        let start = Season::of(saved.results()).start(wanted, app.model.date.date());
        let series = match start.map_err(Notice::refusal)? {
            Start::Saved(place) => return self.reopen_match(lane, saved.path(place), app),
            Start::New(series) => series,
        };
        let is_waiting = |other: &Lane| {
            !other.series().has_begun() && other.series().occasion() == series.occasion()
        };
        let waiting = app.model.lanes().find(|(_, other)| is_waiting(other)).map(|(id, _)| id);
        if let Some(waiting) = waiting {
            app.show_card(waiting);
            return Ok(());
        }
        app.model.lane(lane).map_or(Ok(()), Lane::refuse_if_taken)?;
        self.leave(lane, &mut app.model)?;
        let lane = self.seat_with(
            leagues,
            lane,
            Lane::new(series, SaveState::NothingYet),
            None,
            &mut app.model,
        );
        app.show_card(lane);
        app.notify(Notice::news(
            "Someone missing? Press b for a substitute or a blind. P prints a sheet.",
        ));
        Ok(())
    }
}

fn first_lane_of(booking: &Booking, model: &Model) -> Outcome<LaneId> {
    let first = booking.lanes.map(|pair| pair.0[0]);
    let lane = model.lanes().find(|(_, lane)| lane.number() == first);
    lane.map(|(id, _)| id).ok_or_else(|| Notice::refusal("Its lanes are not this desk's."))
}
