//! The leagues' files, and the games that belong to each.

use std::path::{Path, PathBuf};
use std::{fs, io};

use jiff::civil::Date;

use super::listing::files_in;
use super::{Lock, Store, StoreError, atomic};
use crate::card::text;
use crate::formats::encoding;
use crate::formats::league_file;
use crate::league::{League, LeagueFacts, Results};
use crate::series::{Aliases, Name, Series};

pub(super) const LEAGUES: &str = "leagues";

/// A league with its series, oldest first.
pub struct SavedLeague {
    league: League,
    series: Vec<Series>,
    /// One for each series.
    paths: Vec<PathBuf>,
    unread: Vec<String>,
    aliases: Aliases,
}

impl SavedLeague {
    pub fn results(&self) -> Results {
        self.results_for(self.league.clone())
    }

    /// The file of the series that has this place in the results.
    pub fn path(&self, place: usize) -> &Path {
        &self.paths[place]
    }

    /// As they would be if the league were like this.
    pub fn results_for(&self, league: League) -> Results {
        Results::of_series(league, &self.series, self.unread.clone())
    }

    /// For the card of this series, which may have changed since it was saved.
    pub fn night_for(&self, own: &Series, today: Date) -> LeagueFacts {
        let mut own = own.clone();
        self.aliases.apply(&mut own);
        let is_own = |saved: &Series| saved.date == own.date && saved.occasion() == own.occasion();
        let exact = self.series.iter().position(|saved| *saved == own);
        let place = exact.or_else(|| self.series.iter().rposition(is_own));
        let others = self.series.iter().enumerate().filter(|(other, _)| Some(*other) != place);
        let results = Results::of_series(
            self.league.clone(),
            others.map(|(_, series)| series),
            self.unread.clone(),
        );
        LeagueFacts::new(results, self.aliases.clone(), today)
    }
}

impl Store {
    /// In order of their ids, each with its league or what is wrong with its file.
    pub fn leagues(&self) -> Vec<Result<League, StoreError>> {
        let mut paths = files_in(&self.folder.join(LEAGUES)).unwrap_or_default();
        paths.retain(|path| Self::is_league(path));
        paths.sort_unstable();
        paths.iter().map(|path| self.read_league(path)).collect()
    }

    /// By its id or its name.
    pub fn league(&self, name: &Name) -> Result<League, StoreError> {
        let path =
            League::id_for(name).map(|id| self.league_path(&id)).filter(|path| path.exists());
        if let Some(path) = path {
            return self.read_league(&path);
        }
        let all: Vec<League> = self.leagues().into_iter().flatten().collect();
        let names: Vec<&str> = all.iter().map(|league| league.name.as_str()).collect();
        let known = match names[..] {
            [] => "Make one with: bowling league new NAME".to_owned(),
            _ => format!("There is {}.", text::list(&names)),
        };
        let named = all.iter().find(|league| league.name.matches(name) || league.id == *name);
        named.cloned().ok_or_else(|| StoreError::NoLeague { name: name.clone(), known })
    }

    pub fn league_path(&self, id: &Name) -> PathBuf {
        self.folder.join(LEAGUES).join(format!("{id}.toml"))
    }

    /// Never replaces one.
    pub fn create_league(&self, league: &League) -> Result<(), StoreError> {
        let path = self.league_path(&league.id);
        atomic::make_folder_of(&path).map_err(StoreError::at(&path))?;
        atomic::create(&Lock::acquire(&path)?, league_file::encode(league).as_bytes())
            .map_err(StoreError::at(&path))
    }

    /// Writes what differs into the league's file, and leaves the rest of it as a person had it.
    pub fn change_league(&self, new: &League) -> Result<(), StoreError> {
        let path = self.league_path(&new.id);
        let lock = Lock::acquire(&path)?;
        let (old, bytes) =
            (self.read_league(&path)?, fs::read(&path).map_err(StoreError::at(&path))?);
        let text = league_file::rewrite(&encoding::decode(&bytes), &old, new)
            .map_err(|error| StoreError::Mistake { path: path.clone(), error })?;
        atomic::replace(&lock, text.as_bytes()).map_err(StoreError::at(&path))
    }

    pub fn saved_league(&self, league: League) -> Result<SavedLeague, StoreError> {
        let aliases = self.aliases()?;
        let (mut series, mut paths, mut unread) = (Vec::new(), Vec::new(), Vec::new());
        for listed in self
            .list_where(|label| label.league.as_deref() == Some(league.id.as_str()))?
            .into_iter()
            .rev()
        {
            match listed.series {
                Ok(own) => {
                    series.push(own);
                    paths.push(listed.path);
                }
                Err(_) => unread.push(listed.file_name()),
            }
        }
        Ok(SavedLeague { league, series, paths, unread, aliases })
    }

    pub(super) fn is_league(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension == "toml")
    }

    fn read_league(&self, path: &Path) -> Result<League, StoreError> {
        let bytes = fs::read(path).map_err(StoreError::at(path))?;
        let id = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        let id = id.ok_or_else(|| {
            StoreError::at(path)(io::Error::other("A league's file needs a shorter, plainer name"))
        })?;
        let league = league_file::decode(&encoding::decode(&bytes), id);
        let mut league =
            league.map_err(|error| StoreError::Mistake { path: path.to_owned(), error })?;
        league.respell(&self.aliases()?);
        Ok(league)
    }
}
