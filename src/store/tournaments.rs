//! The tournaments' files, and the series that belong to each.

use std::io;
use std::path::{Path, PathBuf};

use super::{Change, LastImport, Revision, Store, StoreError, listing, paths};
use crate::formats::{encoding, tournament_file};
use crate::league::League;
use crate::series::{Name, Series};
use crate::text;
use crate::tournament::{Progress, Tournament};

pub(super) const TOURNAMENTS: &str = "tournaments";

/// A tournament with its series as they are saved, oldest first.
#[derive(Clone, PartialEq)]
pub struct SavedTournament {
    pub tournament: Tournament,
    pub series: Vec<Series>,
    /// The file of each series, in the same order.
    paths: Vec<PathBuf>,
    /// The names of the files that cannot be read, and that may be among its series.
    unread: Vec<String>,
}

impl SavedTournament {
    /// Finds a tournament by its id or its name, and reads its series.
    pub fn read(store: &Store, name: &Name) -> Result<Self, StoreError> {
        let tournament = named(store, name)?;
        let listing = listing::of_tournament(store, &tournament.id)?;
        let (series, paths, unread) = listing::oldest_first(listing);
        Ok(Self { tournament, series, paths, unread })
    }

    pub fn progress(&self) -> Progress {
        let mut progress = Progress::of(&self.tournament, &self.series);
        let unread = self
            .unread
            .iter()
            .map(|file| format!("{file} cannot be read, so scores may be missing."));
        progress.notes.extend(unread);
        progress
    }

    pub fn path(&self, source: usize) -> &Path {
        &self.paths[source]
    }

    /// The revisions that replace the saved tournament and series with these. Each series comes
    /// with its index, unless it is new.
    pub fn revisions(
        &self,
        tournament: Tournament,
        series: impl IntoIterator<Item = (Option<usize>, Series)>,
    ) -> Vec<Revision> {
        let changed = series
            .into_iter()
            .filter(|(source, new)| source.is_none_or(|source| self.series[source] != *new));
        let revise = |(source, new): (Option<usize>, Series)| {
            Revision::of_series(
                source.map(|source| (self.paths[source].clone(), self.series[source].clone())),
                new,
            )
        };
        let of_file = (tournament != self.tournament)
            .then(|| Revision::of_tournament(Some(&self.tournament), tournament));
        changed.map(revise).chain(of_file).collect()
    }

    /// Calls [`Self::revisions`] with `all`, which has every saved series in order, then any new
    /// ones.
    pub fn revisions_to_all(&self, tournament: Tournament, all: Vec<Series>) -> Vec<Revision> {
        let sources = (0..self.series.len()).map(Some).chain(std::iter::repeat(None));
        self.revisions(tournament, sources.zip(all))
    }

    /// Updates this copy to match a revision that has been saved.
    pub fn follow(&mut self, revision: &Revision) {
        match revision {
            Revision::Tournament { after, .. } => self.tournament = Tournament::clone(after),
            Revision::Series(revised) => revised.apply_to(&mut self.series, &mut self.paths),
            Revision::League { .. } => {}
        }
    }
}

/// Saves the revisions as an import, which can be undone.
pub fn import(mut change: Change, revisions: &[Revision]) -> Result<(), StoreError> {
    revisions.iter().try_for_each(|revision| revision.add_to(&mut change))?;
    LastImport::commit(change)
}

/// Every tournament, sorted by id, with an error for each file that cannot be read.
pub fn all(store: &Store) -> Vec<Result<Tournament, StoreError>> {
    let mut paths = paths::files_in(&store.path(TOURNAMENTS)).unwrap_or_default();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "toml"));
    paths.sort_unstable();
    paths.iter().filter_map(|path| read(path).transpose()).collect()
}

fn named(store: &Store, name: &Name) -> Result<Tournament, StoreError> {
    if let Some(id) = League::id_for(name)
        && let Some(tournament) = read(&path_of(store, &id))?
    {
        return Ok(tournament);
    }
    let all: Vec<Tournament> = all(store).into_iter().flatten().collect();
    let names: Vec<&str> = all.iter().map(|tournament| tournament.name.as_str()).collect();
    let known = match names[..] {
        [] => "Make one with: bowling tournament new NAME".to_owned(),
        _ => format!("There is {}.", text::list(&names)),
    };
    let found =
        all.iter().find(|tournament| tournament.name.matches(name) || tournament.id == *name);
    found.cloned().ok_or_else(|| StoreError::NoTournament { name: name.clone(), known })
}

pub fn path_of(store: &Store, id: &Name) -> PathBuf {
    store.path(TOURNAMENTS).join(format!("{id}.toml"))
}

/// Adds the writing of `after` to a change, if the file still has `before`.
pub(super) fn write(
    change: &mut Change,
    before: Option<&Tournament>,
    after: &Tournament,
) -> Result<(), StoreError> {
    let path = path_of(&change.store, &after.id);
    let text = match (super::change::read(&path)?, before) {
        (None, None) => tournament_file::encode(after),
        (Some(_), None) => return Err(StoreError::TournamentExists(after.name.clone())),
        (Some(bytes), Some(before)) if read(&path)?.as_ref() == Some(before) => {
            tournament_file::rewrite(&encoding::decode(&bytes), before, after)
                .map_err(|error| StoreError::Mistake { path: path.clone(), error })?
        }
        _ => return Err(StoreError::Changed(path)),
    };
    change.set(path, Some(text.into()))
}

/// Returns `None` if there is no such file. A tournament's id is the name of its file.
fn read(path: &Path) -> Result<Option<Tournament>, StoreError> {
    let Some(bytes) = super::change::read(path)? else { return Ok(None) };
    let id = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
    let id = id.ok_or_else(|| {
        StoreError::at(path)(io::Error::other(
            "This tournament's file needs a shorter, plainer name",
        ))
    })?;
    let tournament = tournament_file::decode(&encoding::decode(&bytes), id);
    tournament.map(Some).map_err(|error| StoreError::Mistake { path: path.to_owned(), error })
}
