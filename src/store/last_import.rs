//! What the last import or restore changed, so that it can be undone.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::change::{Checksum, read};
use super::desk::DESK;
use super::swaps::SWAPS;
use super::{Change, Store, StoreError, desk, paths};
use crate::formats::toml_text::Mistake;
use crate::formats::{encoding, saved};
use crate::wording::summary;

pub(super) const LAST_IMPORT: &str = "last-import";

#[derive(Default, Serialize, Deserialize)]
pub struct LastImport {
    /// A record of each changed file, keyed by its path within the folder.
    files: BTreeMap<PathBuf, Record>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// What to call the file in a message.
    name: String,
    before: Option<Content>,
    /// The file can be put back only while it has one of these checksums. `None` means no file.
    after: Vec<Option<Checksum>>,
}

/// A file's contents. `Bytes` is for a file that is not UTF-8, which must also come back exactly.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Content {
    Text(String),
    Bytes(Vec<u8>),
}

/// What undoing does to one file.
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

impl LastImport {
    /// Commits a change in a way that can be undone. If the change alters nothing, the import
    /// before it is still the one to undo.
    pub(super) fn commit(mut change: Change) -> Result<(), StoreError> {
        change.edits.retain(|_, edit| edit.before != edit.after);
        if change.edits.keys().any(|file| file != Path::new(SWAPS)) {
            // A record that cannot be read is reported, and not overwritten.
            Self::read(&change.store)?;
            let files = change.edits.iter().map(|(file, edit)| {
                let record = Record {
                    name: name_of(file, edit.after.as_ref().or(edit.before.as_ref())),
                    before: edit.before.clone().map(Content::of),
                    after: vec![Checksum::of(edit.after.as_deref())],
                };
                (file.clone(), record)
            });
            Self { files: files.collect() }.write(&mut change)?;
        }
        change.commit()
    }

    /// Adds the undoing to a change, which the caller commits unless it is a dry run.
    pub fn undo(change: &mut Change) -> Result<Vec<Undone>, StoreError> {
        let store = change.store.clone();
        let last = Self::read(&store)?.ok_or(StoreError::NoImport)?;
        // If the restore changed the desk's file, undoing it may also take back the series on that
        // desk's lanes.
        let takes_desk_out = last.files.contains_key(Path::new(DESK));
        let (on_lanes, mut undone) = (desk::files_on_lanes(&store)?, Vec::new());
        for (file, Record { name, before, after }) in last.files {
            let path = store.path(&file);
            if !paths::stays_inside(&file) {
                continue;
            }
            let (now, before) = (read(&path)?, before.map(Content::into_bytes));
            let is_as_left = after.contains(&Checksum::of(now.as_deref()));
            // A later backup changes the list of swapped versions, and that must not stop the undo.
            if file == Path::new(SWAPS) {
                if is_as_left {
                    change.set(file, before)?;
                }
            } else if now != before {
                if !is_as_left || (on_lanes.contains(&path) && !takes_desk_out) {
                    return Err(StoreError::ChangedSinceImport { name, path });
                }
                undone.push(if before.is_some() {
                    Undone::PutBack(name)
                } else {
                    Undone::TakenOut(name)
                });
                change.set(file, before)?;
            }
        }
        change.set(LAST_IMPORT, None)?;
        Ok(undone)
    }

    /// Keeps the import undoable through a change that rewrites or renames its files. `moves` has
    /// each such file's old path and its new one.
    pub(super) fn follow(
        change: &mut Change,
        moves: &[(PathBuf, PathBuf)],
    ) -> Result<(), StoreError> {
        let Ok(Some(mut last)) = Self::read(&change.store) else { return Ok(()) };
        for (from, to) in moves {
            let before = Checksum::of(change.edits[from].before.as_deref());
            let after = vec![Checksum::of(change.edits[to].after.as_deref())];
            let Some(record) =
                last.files.get_mut(from).filter(|record| record.after.contains(&before))
            else {
                continue;
            };
            if from == to {
                record.after = after;
            } else {
                record.after = vec![None];
                let name = record.name.clone();
                last.files.insert(to.clone(), Record { name, before: None, after });
            }
        }
        last.write(change)
    }

    fn read(store: &Store) -> Result<Option<Self>, StoreError> {
        let path = store.path(LAST_IMPORT);
        let Some(bytes) = read(&path)? else { return Ok(None) };
        let mistake = |error: serde_json::Error| {
            Mistake::on_line(error.line(), "this file is damaged. Move it away, and try again")
        };
        serde_json::from_slice(&bytes)
            .map_err(|error| StoreError::Mistake { path, error: mistake(error) })
    }

    fn write(&self, change: &mut Change) -> Result<(), StoreError> {
        let bytes = serde_json::to_vec(self)
            .map_err(|error| StoreError::at(&change.store.folder)(error.into()));
        change.set(LAST_IMPORT, Some(bytes?))
    }
}

fn name_of(file: &Path, bytes: Option<&Vec<u8>>) -> String {
    let series = bytes.and_then(|bytes| saved::decode(&encoding::decode(bytes)).ok());
    let is_in_history = file.parent() == Some(Path::new(""));
    series
        .filter(|_| is_in_history)
        .map_or_else(|| file.display().to_string(), |series| summary::name(&series))
}
