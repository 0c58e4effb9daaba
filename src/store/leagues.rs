//! The leagues' files, and the games that belong to each.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::civil::Date;

use super::{Change, Revision, Store, StoreError, listing, tournaments};
use crate::formats::{encoding, league_file};
use crate::league::{League, LeagueFacts, Results};
use crate::series::{Person, Series};

pub(super) const LEAGUES: &str = "leagues";

/// A league with its series, oldest first.
#[derive(Clone)]
pub struct SavedLeague {
    pub league: League,
    series: Vec<Series>,
    /// The file of each series, in the same order.
    paths: Vec<PathBuf>,
    unread: Vec<String>,
    play_off_games: Vec<(Person, u16)>,
}

impl SavedLeague {
    pub fn read(store: &Store, league: League) -> Result<Self, StoreError> {
        let (series, paths, unread) = listing::oldest_first(listing::of_league(store, &league.id)?);
        let mut play_off_games = Vec::new();
        let play_offs = tournaments::all(store).into_iter().flatten();
        for play_off in play_offs.filter(|play_off| play_off.league.as_ref() == Some(&league.id)) {
            let (series, ..) = listing::oldest_first(listing::of_tournament(store, &play_off.id)?);
            let whole =
                series.iter().flat_map(Series::entries).filter(|entry| entry.counts_for_bowler());
            play_off_games
                .extend(whole.filter_map(|entry| Some((entry.person()?.clone(), entry.score()))));
        }
        Ok(Self { league, series, paths, unread, play_off_games })
    }

    pub fn results(&self) -> Results {
        self.results_for(self.league.clone())
    }

    /// The league's series as they are saved, without the league's figures.
    pub fn series(&self) -> &[Series] {
        &self.series
    }

    /// Updates this copy to match a revision that has been saved.
    pub fn follow(&mut self, revision: &Revision) {
        match revision {
            Revision::League { after, .. } => self.league = League::clone(after),
            Revision::Series(revised) => revised.apply_to(&mut self.series, &mut self.paths),
            Revision::Tournament { .. } => {}
        }
    }

    /// The file of the series that has this index in the results.
    pub fn path(&self, index: usize) -> &Path {
        &self.paths[index]
    }

    /// The results that these series would give under `league`, which may differ from the saved
    /// one.
    pub fn results_for(&self, league: League) -> Results {
        let mut results = Results::of_series(league, &self.series, self.unread.clone());
        results.play_off_games.clone_from(&self.play_off_games);
        results
    }

    /// The league's facts for `series`, which is used instead of its saved copy.
    pub(super) fn facts_for(&self, series: &Series, today: Option<Date>) -> LeagueFacts {
        let mut all: Vec<&Series> =
            self.series.iter().filter(|saved| saved.id != series.id).collect();
        let index = self.series.iter().position(|saved| saved.id == series.id).unwrap_or(all.len());
        all.insert(index, series);
        LeagueFacts::new(
            Results::of_series(self.league.clone(), all, self.unread.clone()),
            index,
            today,
        )
    }
}

/// Saves a league. If it has a file already, only what differs is rewritten, so that anything typed
/// there by hand is kept.
pub fn save(mut change: Change, league: &League) -> Result<(), StoreError> {
    write(&mut change, league)?;
    change.commit()
}

pub(super) fn write(change: &mut Change, league: &League) -> Result<(), StoreError> {
    let path = change.store.league_path(&league.id);
    let text = match super::change::read(&path)? {
        None => league_file::encode(league),
        Some(bytes) => {
            league_file::rewrite(&encoding::decode(&bytes), &decode(&path, &bytes)?, league)
                .map_err(|error| StoreError::Mistake { path: path.clone(), error })?
        }
    };
    change.set(path, Some(text.into()))
}

pub(super) fn is_league(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "toml")
        && path.parent().is_some_and(|folder| folder.ends_with(LEAGUES))
}

pub(super) fn read(store: &Store, path: &Path) -> Result<League, StoreError> {
    let bytes = fs::read(path).map_err(StoreError::at(path))?;
    Ok(decode(path, &bytes)?.with_merges(store.merges()?))
}

/// A league's id is the name of its file.
pub(super) fn decode(path: &Path, bytes: &[u8]) -> Result<League, StoreError> {
    let id = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
    let id = id.ok_or_else(|| {
        StoreError::at(path)(io::Error::other("A league's file needs a shorter, plainer name"))
    })?;
    league_file::decode(&encoding::decode(bytes), id)
        .map_err(|error| StoreError::Mistake { path: path.to_owned(), error })
}
