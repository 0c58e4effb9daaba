//! A change that a screen has worked out from what it read. It is saved only if the files are
//! still as the screen read them, and it can be turned round to undo it.

use std::path::PathBuf;

use super::file::encode;
use super::file_name::FileName;
use super::{Change, Store, StoreError, leagues, load};
use crate::formats::league_file;
use crate::league::League;
use crate::series::Series;

#[derive(Clone)]
pub enum Revision {
    Series(SeriesRevision),
    /// `before` is `None` for a new league.
    League {
        before: Option<Box<League>>,
        after: Box<League>,
    },
}

/// `None` is no file.
#[derive(Clone)]
pub struct SeriesRevision {
    /// Its path, which may be from the data folder.
    pub file: PathBuf,
    pub before: Option<Series>,
    pub after: Option<Series>,
}

impl Revision {
    /// `saved` is the series' file and the series as it is there, unless it is new.
    pub fn of_series(saved: Option<(PathBuf, Series)>, after: Series) -> Self {
        let (file, before) = saved.unzip();
        let file = file.unwrap_or_else(|| FileName::of(&after).to_string().into());
        Self::Series(SeriesRevision { file, before, after: Some(after) })
    }

    pub fn of_league(before: Option<&League>, after: League) -> Self {
        Self::League { before: before.cloned().map(Box::new), after: Box::new(after) }
    }

    /// `None` for the making of a league, which is not undone.
    pub fn reversed(&self) -> Option<Self> {
        Some(match self.clone() {
            Self::Series(SeriesRevision { file, before, after }) => {
                Self::Series(SeriesRevision { file, before: after, after: before })
            }
            Self::League { before, after } => Self::League { before: Some(after), after: before? },
        })
    }
}

impl SeriesRevision {
    /// Whether this is the series that the revision was worked out from, in all that is saved.
    pub fn starts_from(&self, series: Option<&Series>) -> bool {
        let saved = |series: Option<&Series>| series.map(|series| encode(series, &self.file).ok());
        saved(series) == saved(self.before.as_ref())
    }
}

impl Store {
    /// Saves all of the revisions, or none.
    pub fn revise<'a>(
        &self,
        revisions: impl IntoIterator<Item = &'a Revision>,
    ) -> Result<(), StoreError> {
        let mut change = Change::begin_without_waiting(self)?;
        for revision in revisions {
            match revision {
                Revision::Series(revised) => {
                    let path = self.path(&revised.file);
                    if !revised.starts_from(load(&path).ok().as_ref()) {
                        return Err(StoreError::Changed(path));
                    }
                    let bytes =
                        revised.after.as_ref().map(|series| encode(series, &path)).transpose()?;
                    change.set(path, bytes)?;
                }
                Revision::League { before, after } => {
                    let path = self.league_path(&after.id);
                    let saved = path.exists().then(|| leagues::read(self, &path)).transpose()?;
                    if saved.as_ref().map(league_file::encode)
                        != before.as_deref().map(league_file::encode)
                    {
                        return Err(StoreError::Changed(path));
                    }
                    leagues::write(&mut change, after)?;
                }
            }
        }
        change.commit()
    }
}
