//! Reading a league before its card is first drawn, so that no handicap is ever shown wrong.

use std::collections::HashMap;

use jiff::civil::Date;

use crate::league::Night;
use crate::series::Series;
use crate::store::{SavedLeague, Store};
use crate::tui::lane::Lane;

/// Each league is read once, however many lanes it has.
pub struct Leagues<'a> {
    store: &'a Store,
    /// By their ids, each with its series or why it cannot be read.
    read: HashMap<String, Result<SavedLeague, String>>,
}

impl<'a> Leagues<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self { store, read: HashMap::new() }
    }

    pub fn give_to(&mut self, lane: &mut Lane, today: Date) {
        if lane.series().league().is_some() {
            lane.set_league(self.night_for(lane.series(), today));
        }
    }

    pub fn night_for(&mut self, series: &Series, today: Date) -> Result<Night, String> {
        let id = series.league().ok_or("This series counts for none.")?;
        let saved = self.read.entry(id.to_string()).or_insert_with(|| {
            let saved = self.store.league(id).and_then(|league| self.store.saved_league(league));
            saved.map_err(|error| error.to_string())
        });
        saved.as_ref().map(|saved| saved.night_for(series, today)).map_err(String::clone)
    }
}
