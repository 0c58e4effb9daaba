//! A change that a screen has worked out from what it read. It is saved only if the files are
//! still as the screen read them, and it can be turned round to undo it.

use std::path::PathBuf;

use super::file::encode;
use super::file_name::FileName;
use super::{Change, Store, StoreError, leagues, load, tournaments};
use crate::formats::league_file;
use crate::league::League;
use crate::series::Series;
use crate::tournament::Tournament;

#[derive(Clone)]
pub enum Revision {
    Series(Box<SeriesRevision>),
    /// `before` is `None` for a new league.
    League {
        before: Option<Box<League>>,
        after: Box<League>,
    },
    /// `before` is `None` for a new tournament.
    Tournament {
        before: Option<Box<Tournament>>,
        after: Box<Tournament>,
    },
}

/// A series before and after a revision. `None` means that there is no file.
#[derive(Clone)]
pub struct SeriesRevision {
    /// The series' path, which may be relative to the data folder.
    pub file: PathBuf,
    pub before: Option<Series>,
    pub after: Option<Series>,
}

impl Revision {
    /// `saved` is the series' file and the series as it is there, unless it is new.
    pub fn of_series(saved: Option<(PathBuf, Series)>, after: Series) -> Self {
        let (file, before) = saved.unzip();
        let file = file.unwrap_or_else(|| FileName::of(&after).to_string().into());
        Self::Series(Box::new(SeriesRevision { file, before, after: Some(after) }))
    }

    pub fn of_league(before: Option<&League>, after: League) -> Self {
        Self::League { before: before.cloned().map(Box::new), after: Box::new(after) }
    }

    pub fn of_tournament(before: Option<&Tournament>, after: Tournament) -> Self {
        Self::Tournament { before: before.cloned().map(Box::new), after: Box::new(after) }
    }

    /// Refuses if the file is no longer as it was read.
    pub(super) fn add_to(&self, change: &mut Change) -> Result<(), StoreError> {
        let store = change.store.clone();
        match self {
            Self::Series(revised) => {
                let path = store.path(&revised.file);
                if !revised.starts_from(load(&path).ok().as_ref()) {
                    return Err(StoreError::Changed(path));
                }
                let bytes =
                    revised.after.as_ref().map(|series| encode(series, &path)).transpose()?;
                change.set(path, bytes)
            }
            Self::League { before, after } => {
                let path = store.league_path(&after.id);
                let saved = path.exists().then(|| leagues::read(&store, &path)).transpose()?;
                if saved.as_ref().map(league_file::encode)
                    != before.as_deref().map(league_file::encode)
                {
                    return Err(StoreError::Changed(path));
                }
                leagues::write(change, after)
            }
            Self::Tournament { before, after } => {
                tournaments::write(change, before.as_deref(), after)
            }
        }
    }

    /// The revision that undoes this one. Returns `None` for the making of a league or a
    /// tournament, which cannot be undone.
    pub fn reversed(&self) -> Option<Self> {
        Some(match self.clone() {
            Self::Series(revised) => {
                let SeriesRevision { file, before, after } = *revised;
                Self::Series(Box::new(SeriesRevision { file, before: after, after: before }))
            }
            Self::League { before, after } => Self::League { before: Some(after), after: before? },
            Self::Tournament { before, after } => {
                Self::Tournament { before: Some(after), after: before? }
            }
        })
    }
}

impl SeriesRevision {
    /// Makes the same change to a list of series that has been read, and to their paths.
    pub(super) fn apply_to(&self, series: &mut Vec<Series>, paths: &mut Vec<PathBuf>) {
        let index = paths.iter().position(|path| path.file_name() == self.file.file_name());
        match (index, self.after.clone()) {
            (Some(index), Some(after)) => series[index] = after,
            (Some(index), None) => drop((series.remove(index), paths.remove(index))),
            (None, Some(after)) => {
                series.push(after);
                paths.push(self.file.clone());
            }
            (None, None) => {}
        }
    }

    /// Whether `series` would be saved exactly as the series that this revision was worked out
    /// from.
    pub fn starts_from(&self, series: Option<&Series>) -> bool {
        let saved = |series: Option<&Series>| series.map(|series| encode(series, &self.file).ok());
        saved(series) == saved(self.before.as_ref())
    }
}

/// Saves all of the revisions, or none.
pub fn revise<'a>(
    store: &Store,
    revisions: impl IntoIterator<Item = &'a Revision>,
) -> Result<(), StoreError> {
    let mut change = Change::begin_without_waiting(store)?;
    revisions.into_iter().try_for_each(|revision| revision.add_to(&mut change))?;
    change.commit()
}
