//! What the last import changed, so that it can be undone. It is on the disk before any change is.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Lock, RESUME_WITHIN, Store, StoreError, atomic};

pub(super) const JOURNAL: &str = "last-import";

/// A change to one file. `None` is no file.
pub(super) struct Edit {
    pub path: PathBuf,
    /// Of its series.
    pub name: String,
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Journal {
    /// By their names within the folder.
    files: BTreeMap<PathBuf, Record>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Record {
    name: String,
    before: Option<Content>,
    /// Each state that the import put the file in, since a kill may have come between two.
    after: Vec<Option<Checksum>>,
}

/// A file that was saved again in another encoding must come back byte for byte too.
#[derive(Clone, Serialize, Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Bytes(Vec<u8>),
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
struct Checksum(usize, u32);

/// What undoing an import does to one series.
pub enum Undone {
    TakenOut(String),
    PutBack(String),
}

impl Content {
    fn of(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| Self::Bytes(error.into_bytes()), Self::Text)
    }

    fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Text(text) => text.into_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

impl Checksum {
    fn of(bytes: Option<&[u8]>) -> Option<Self> {
        bytes.map(|bytes| Self(bytes.len(), crc32fast::hash(bytes)))
    }
}

impl Journal {
    /// Adds the edits to those of this import's earlier files, and makes all of them or none.
    pub fn carry_out(&mut self, edits: &[Edit], store: &Store) -> Result<(), StoreError> {
        let path = store.folder.join(JOURNAL);
        let earlier = read(&path)?;
        let mut longer = self.clone();
        for Edit { path, name, before, after } in edits {
            let record = || Record {
                name: name.clone(),
                before: before.clone().map(Content::of),
                after: Vec::new(),
            };
            let file = path.strip_prefix(&store.folder).unwrap_or(path).to_owned();
            longer
                .files
                .entry(file)
                .or_insert_with(record)
                .after
                .push(Checksum::of(after.as_deref()));
        }
        let bytes =
            serde_json::to_vec(&longer).map_err(|error| StoreError::at(&path)(error.into()))?;
        swap(&path, earlier.as_deref(), Some(&bytes))?;
        if let Err(error) = make_all(edits) {
            swap(&path, Some(&bytes), earlier.as_deref()).ok();
            return Err(error);
        }
        *self = longer;
        Ok(())
    }
}

impl Store {
    /// With `is_dry_run`, it only says what it would do.
    pub fn undo_import(
        &self,
        is_dry_run: bool,
        on_wait: impl FnOnce(),
    ) -> Result<Vec<Undone>, StoreError> {
        let path = self.folder.join(JOURNAL);
        if !path.exists() {
            return Err(StoreError::NoImport);
        }
        let _lock = self.lock_imports(on_wait)?;
        let bytes = read(&path)?.ok_or(StoreError::NoImport)?;
        let journal: Journal = serde_json::from_slice(&bytes)
            .map_err(|error| StoreError::at(&path)(io::Error::other(error)))?;
        let (on_lanes, mut edits) = (self.files_on_lanes(), Vec::new());
        for (file, Record { name, before, after }) in journal.files {
            let path = self.folder.join(file.file_name().unwrap_or_default());
            let (now, before) = (read(&path)?, before.map(Content::into_bytes));
            if now == before {
                continue;
            }
            if !after.contains(&Checksum::of(now.as_deref())) || on_lanes.contains(&path) {
                return Err(StoreError::ChangedSinceImport { name, path });
            }
            edits.push(Edit { path, name, before: now, after: before });
        }
        if !is_dry_run {
            make_all(&edits)?;
            swap(&path, Some(&bytes), None)?;
        }
        let undone = |edit: Edit| match edit.after {
            Some(_) => Undone::PutBack(edit.name),
            None => Undone::TakenOut(edit.name),
        };
        Ok(edits.into_iter().map(undone).collect())
    }
}

/// Removals come last, so that a kill leaves a game in two series sooner than in none.
fn make_all(edits: &[Edit]) -> Result<(), StoreError> {
    let mut in_order: Vec<&Edit> = edits.iter().collect();
    in_order.sort_by_key(|edit| (edit.before.is_some(), edit.after.is_none()));
    for (done, edit) in in_order.iter().enumerate() {
        if let Err(error) = swap(&edit.path, edit.before.as_deref(), edit.after.as_deref()) {
            // What cannot be taken back is still whole, and importing again skips it.
            for edit in &in_order[..done] {
                swap(&edit.path, edit.after.as_deref(), edit.before.as_deref()).ok();
            }
            return Err(error);
        }
    }
    Ok(())
}

/// Changes a file that is still as `before`. It gets no later time, so that `bowling` does not take
/// it for tonight's series.
fn swap(path: &Path, before: Option<&[u8]>, after: Option<&[u8]>) -> Result<(), StoreError> {
    let lock = Lock::acquire(path)?;
    if read(path)?.as_deref() != before {
        return Err(StoreError::Changed(path.to_owned()));
    }
    let modified = fs::metadata(path).and_then(|file| file.modified());
    let outcome = match after {
        Some(bytes) if before.is_none() => atomic::create(&lock, bytes),
        Some(bytes) => atomic::replace(&lock, bytes),
        None => fs::remove_file(path),
    };
    outcome.map_err(StoreError::at(path))?;
    let modified = modified.unwrap_or_else(|_| SystemTime::now() - RESUME_WITHIN);
    File::options().write(true).open(path).and_then(|file| file.set_modified(modified)).ok();
    Ok(())
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, StoreError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        bytes => bytes.map(Some).map_err(StoreError::at(path)),
    }
}
