//! Saving games from elsewhere: all of a merge, or none of it.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::paths::variants;
use super::{IMPORT, Listed, Lock, RESUME_WITHIN, SeriesFile, Store, StoreError, atomic};
use crate::series::{Archive, Merge, Series};

/// The saved series, with other imports kept out so that two cannot both add the same games.
pub struct Import<'a> {
    store: &'a Store,
    archive: Archive,
    /// Of each series in the archive.
    paths: Vec<PathBuf>,
    pub damaged: Vec<Listed>,
    /// `None` in a dry run, which writes nothing.
    lock: Option<Lock>,
}

impl Store {
    /// Calls `on_wait` if another import must finish first.
    pub fn begin_import(&self, on_wait: impl FnOnce()) -> Result<Import<'_>, StoreError> {
        let guarded = self.folder.join(IMPORT);
        atomic::make_folder_of(&guarded).map_err(StoreError::at(&self.folder))?;
        let lock = match Lock::acquire(&guarded) {
            Err(StoreError::InUse(_)) => {
                on_wait();
                Lock::wait_for(&guarded)
            }
            outcome => outcome,
        };
        let lock = lock.map_err(|error| match error {
            StoreError::Io { error, .. } => StoreError::at(&self.folder)(error),
            other => other,
        })?;
        self.read_for_import(Some(lock))
    }

    pub fn begin_dry_run(&self) -> Result<Import<'_>, StoreError> {
        self.read_for_import(None)
    }

    fn read_for_import(&self, lock: Option<Lock>) -> Result<Import<'_>, StoreError> {
        let mut import = Import {
            store: self,
            archive: Archive::new(self.aliases()?),
            paths: Vec::new(),
            damaged: Vec::new(),
            lock,
        };
        for listed in self.list_as_spelled()?.into_iter().rev() {
            match listed.series {
                Ok(series) => {
                    import.archive.push(series);
                    import.paths.push(listed.path);
                }
                Err(_) => import.damaged.push(listed),
            }
        }
        Ok(import)
    }
}

impl Import<'_> {
    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    pub fn save(&mut self, merge: Merge) -> Result<(), StoreError> {
        if self.lock.is_none() {
            self.archive.apply(merge);
            return Ok(());
        }
        let mut added = Vec::new();
        let mut joined = Vec::new();
        let outcome = self.add(&merge.new, &mut added).and_then(|()| {
            merge.joined.iter().try_for_each(|(&place, series)| {
                self.rewrite(place, self.archive.series(place), series)?;
                joined.push(place);
                Ok(())
            })
        });
        if outcome.is_err() {
            // What cannot be taken back is still whole, and importing again skips it.
            added.iter().for_each(|path| drop(fs::remove_file(path)));
            for place in joined {
                self.rewrite(place, &merge.joined[&place], self.archive.series(place)).ok();
            }
            return outcome;
        }
        self.paths.extend(added);
        self.archive.apply(merge);
        Ok(())
    }

    fn add(&self, new: &[Series], added: &mut Vec<PathBuf>) -> Result<(), StoreError> {
        // Each search for a free name goes on from the last, or one date's thousands would crawl.
        let mut searches = HashMap::new();
        for series in new {
            let wanted = self.store.path_for(series);
            let names = searches.entry(wanted.clone()).or_insert_with(|| variants(&wanted));
            let mut file = SeriesFile::fresh(names.find(|path| !path.exists()).unwrap_or(wanted));
            file.save(series)?;
            // Dated back, the file cannot be taken for tonight's series and resumed.
            set_modified(file.path(), SystemTime::now() - RESUME_WITHIN);
            added.push(file.path().to_owned());
        }
        Ok(())
    }

    fn rewrite(&self, place: usize, old: &Series, new: &Series) -> Result<(), StoreError> {
        let path = &self.paths[place];
        let (mut file, found) = SeriesFile::open(path)?;
        if found.as_ref() != Some(old) {
            return Err(StoreError::Changed(path.clone()));
        }
        let modified = fs::metadata(path).and_then(|file| file.modified());
        let modified = modified.map_err(StoreError::at(path))?;
        file.save(new)?;
        set_modified(path, modified);
        Ok(())
    }
}

fn set_modified(path: &Path, time: SystemTime) {
    File::options().write(true).open(path).and_then(|file| file.set_modified(time)).ok();
}
