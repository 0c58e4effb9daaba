//! Filling in what a saved series leaves out.
//!
//! A file holds what was bowled and stated. Who its people are now comes from the merges, and a
//! match's averages, handicaps and blinds come from its league's other nights. Every screen and
//! report gets its series through here, which is why they all give the same figures.

use std::collections::HashMap;

use jiff::civil::Date;

use super::{SavedLeague, Store, StoreError};
use crate::league::{LeagueFacts, Season};
use crate::series::{Merges, Name, Series};

/// The folder's merges and leagues as they stood when they were first asked for. Each league is
/// read once.
pub struct Books {
    store: Store,
    pub merges: Merges,
    /// Each league with its series, or the reason that it cannot be read, keyed by the league's id.
    leagues: HashMap<String, Result<SavedLeague, String>>,
    seasons: HashMap<String, Option<Season>>,
}

impl Books {
    pub fn open(store: &Store) -> Result<Self, StoreError> {
        Ok(Self {
            store: store.clone(),
            merges: store.merges()?,
            leagues: HashMap::new(),
            seasons: HashMap::new(),
        })
    }

    pub fn league(&mut self, id: &Name) -> Result<&SavedLeague, String> {
        let saved = self.leagues.entry(id.to_string()).or_insert_with(|| {
            let saved =
                self.store.league(id).and_then(|league| SavedLeague::read(&self.store, league));
            saved.map_err(|error| error.to_string())
        });
        saved.as_ref().map_err(String::clone)
    }

    /// What a match needs to know of its league. `series` is used instead of its saved copy, which
    /// may be behind. `today` is the match's date until it has one.
    pub fn facts_for(
        &mut self,
        series: &Series,
        today: Option<Date>,
    ) -> Result<LeagueFacts, String> {
        let id = series.league().ok_or("This series is not part of a league.")?;
        Ok(self.league(id)?.facts_for(series, today))
    }

    /// Applies the merges and the league's figures to a series from any file. An error says why a
    /// match has to do without its league.
    pub fn complete(&mut self, series: &mut Series) -> Result<(), String> {
        self.merges.apply(series);
        if series.league().is_some() {
            let facts = self.facts_for(series, None)?;
            facts.bring_up_to_date(series);
            facts.tell_namesakes_apart(series);
        }
        Ok(())
    }

    /// Does what [`Self::complete`] does, for a series that is just as the folder has it. This is
    /// quicker for many series, because one season serves all of a league's matches.
    pub(super) fn complete_saved(&mut self, series: &mut Series) {
        if let Some(season) = self.add_figures(series) {
            season.tell_namesakes_apart(series);
        }
    }

    /// Applies the merges and the league's figures, but does not split namesakes. An import needs
    /// that for a series that it will compare with a sheet and save again.
    pub(super) fn add_figures(&mut self, series: &mut Series) -> Option<&Season> {
        self.merges.apply(series);
        let season = self.season(series.league()?)?;
        season.bring_up_to_date(series);
        Some(season)
    }

    pub(super) fn season(&mut self, id: &Name) -> Option<&Season> {
        if !self.seasons.contains_key(id.as_str()) {
            let season = self.league(id).ok().map(|saved| Season::of(saved.results()));
            // The season has all that is needed, so the league's series are dropped to save memory.
            self.leagues.remove(id.as_str());
            self.seasons.insert(id.to_string(), season);
        }
        self.seasons[id.as_str()].as_ref()
    }
}
