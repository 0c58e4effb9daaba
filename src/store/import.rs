//! Carrying out the plans for an import's files, as one change.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use super::file::encode;
use super::file_name::FileName;
use super::{Books, Change, LastImport, Listed, Store, StoreError, desk, listing, load};
use crate::import::{Archive, Plan, Saved};
use crate::series::Series;

/// The saved series, and what the import has done to them so far. Nothing is written until it is
/// committed, so a dry run is an import that is dropped.
pub struct Import {
    pub archive: Archive,
    pub damaged: Vec<Listed>,
    /// Each saved series as its file had it, keyed by its index in the archive.
    originals: BTreeMap<usize, (PathBuf, Series)>,
    changed: BTreeSet<usize>,
    next_index: usize,
}

impl Import {
    /// Reads every saved series. Unless this is a dry run, begin the [`Change`] first, so that
    /// nothing else writes to the folder between reading and committing.
    pub fn read(store: &Store) -> Result<Self, StoreError> {
        let (on_lanes, to_resume) = (desk::files_on_lanes(store)?, store.recent());
        let (mut books, listing) = (Books::open(store)?, listing::as_saved(store)?);
        let mut import = Self {
            archive: Archive { saved: BTreeMap::new() },
            damaged: Vec::new(),
            originals: BTreeMap::new(),
            changed: BTreeSet::new(),
            next_index: listing.len(),
        };
        for (index, listed) in listing.into_iter().rev().enumerate() {
            let Ok(original) = listed.series else {
                import.damaged.push(listed);
                continue;
            };
            let mut series = original.clone();
            books.add_figures(&mut series);
            let is_mid_game =
                to_resume.as_ref() == Some(&listed.path) && !series.current().is_over();
            // A league's card that was left in mid-game is not in play, so that a sheet can mend
            // it.
            let is_in_play =
                on_lanes.contains(&listed.path) || (is_mid_game && series.league().is_none());
            import.archive.saved.insert(index, Saved { series, is_in_play });
            import.originals.insert(index, (listed.path, original));
        }
        Ok(import)
    }

    /// Applies one file's plan to the archive in memory, so that the next file's plan builds on it.
    pub fn apply(&mut self, plan: &Plan) {
        for step in &plan.steps {
            let index = step.series_index.unwrap_or(self.next_index);
            self.next_index = self.next_index.max(index + 1);
            self.changed.insert(index);
            if step.is_removed {
                self.archive.saved.remove(&index);
            } else {
                self.archive
                    .saved
                    .insert(index, Saved { series: step.series.clone(), is_in_play: false });
            }
        }
    }

    pub fn commit(&self, mut change: Change) -> Result<(), StoreError> {
        let mut last_numbers: HashMap<String, u32> = HashMap::new();
        for name in self.originals.values().filter_map(|(path, _)| FileName::parse(path)) {
            let last = last_numbers.entry(name.began).or_default();
            *last = name.number.max(*last);
        }
        for index in &self.changed {
            let original = self.originals.get(index);
            if let Some((path, original)) = original {
                change.set(path, None)?;
                if load(path).ok().as_ref() != Some(original) {
                    return Err(StoreError::Changed(path.clone()));
                }
            }
            let Some(Saved { series, .. }) = self.archive.saved.get(index) else { continue };
            let path = if let Some((path, _)) = original {
                // A series that joins or leaves a league needs a name that says so.
                FileName::parse(path)
                    .map_or_else(|| path.clone(), |name| name.holding(series).to_string().into())
            } else {
                let mut name = FileName::of(series);
                let last = last_numbers.entry(name.began.clone()).or_default();
                *last += 1;
                name.number = *last;
                name.to_string().into()
            };
            change.set(&path, Some(encode(series, &path)?))?;
        }
        LastImport::commit(change)
    }
}
