//! The leagues' files, and the games that belong to each.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use jiff::civil::Date;

use super::{Lock, Store, StoreError, atomic};
use crate::card::text;
use crate::formats::{league_file, toml_text};
use crate::league::{League, Line, Night, Season};
use crate::series::Name;

pub(super) const LEAGUES: &str = "leagues";

impl Store {
    /// In order of their ids, each with its league or what is wrong with its file.
    pub fn leagues(&self) -> Vec<Result<League, StoreError>> {
        let files = fs::read_dir(self.folder.join(LEAGUES)).into_iter().flatten().flatten();
        let mut paths: Vec<PathBuf> =
            files.map(|file| file.path()).filter(|path| Self::is_league(path)).collect();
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

    /// The league's games, oldest first, but for those in the file `except`. Also gives the files
    /// that cannot be read, since any of them may be a night of the league.
    pub fn league_games(
        &self,
        league: &League,
        except: Option<&Path>,
    ) -> Result<(Vec<Line>, Vec<PathBuf>), StoreError> {
        let (mut lines, mut damaged) = (Vec::new(), Vec::new());
        for listed in
            self.list()?.into_iter().rev().filter(|listed| Some(listed.path.as_path()) != except)
        {
            match &listed.series {
                Ok(series) if series.league() == Some(&league.id) => {
                    lines.extend(Line::all_of(series))
                }
                Ok(_) => {}
                Err(_) => damaged.push(listed.path),
            }
        }
        Ok((lines, damaged))
    }

    /// For the card whose series is in the file `own`, if it has one yet. The games come too.
    pub fn league_night(
        &self,
        name: &Name,
        own: Option<&Path>,
        today: Date,
    ) -> Result<(Night, Vec<Line>), StoreError> {
        let league = self.league(name)?;
        let (lines, _) = self.league_games(&league, own)?;
        let season = Arc::new(Season::of(league, lines.iter().cloned()));
        Ok((Night { season, aliases: self.aliases()?, today }, lines))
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
        let league = league_file::decode(&toml_text::decode(&bytes), id);
        let mut league =
            league.map_err(|error| StoreError::Mistake { path: path.to_owned(), error })?;
        league.respell(&self.aliases()?);
        Ok(league)
    }
}
