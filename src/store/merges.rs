//! The people who have been merged or renamed. One small file holds them all.

use serde::{Deserialize, Serialize};

use super::{Change, Store, StoreError, toml_bytes};
use crate::formats::toml_text::{self, Mistake, Written};
use crate::series::{Id, Merge, Merges, Name, Person, PersonId};
use crate::stats::MergeError;

pub(super) const NAMES: &str = "names.toml";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "merge")]
    merges: Vec<SavedMerge>,
}

/// A merge as it is saved. A person's id is written only if it cannot be made from their name.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct SavedMerge {
    from: Written<Name>,
    from_id: Option<Written<Id>>,
    into: Written<Name>,
    into_id: Option<Written<Id>>,
}

pub(super) fn parse(text: &str) -> Result<Merges, Mistake> {
    let person = |Written(name), id: Option<Written<Id>>| match id {
        Some(Written(id)) => Person::with_id(PersonId(id), name),
        None => Person::named(name),
    };
    let merge = |saved: SavedMerge| Merge {
        from: person(saved.from, saved.from_id),
        into: person(saved.into, saved.into_id),
    };
    Ok(Merges(toml_text::parse::<File>(text)?.merges.into_iter().map(merge).collect()))
}

pub(super) fn encode(merges: &Merges, store: &Store) -> Result<Vec<u8>, StoreError> {
    let name = |person: &Person| Written(person.name().clone());
    let id = |person: &Person| (!person.is_known_by_name()).then(|| Written(person.id().0));
    let saved = |Merge { from, into }: &Merge| SavedMerge {
        from: name(from),
        from_id: id(from),
        into: name(into),
        into_id: id(into),
    };
    toml_bytes(&File { merges: merges.0.iter().map(saved).collect() }, &store.path(NAMES))
}

/// Saves a merge. Refuses if another merge has meanwhile made the two people one.
pub fn add(mut change: Change, merge: Merge) -> Result<(), StoreError> {
    let mut merges = change.store.merges()?;
    if merges.has(&merge) {
        return Err(MergeError::Same(merge.from.name().clone(), merge.into.name().clone()).into());
    }
    merges.add(&merge);
    change.set(NAMES, Some(encode(&merges, &change.store)?))?;
    change.commit()
}

/// Undoes the latest merge, or the latest of this spelling, and returns a message that says so.
pub fn undo(mut change: Change, spelling: Option<&Name>) -> Result<String, StoreError> {
    let mut merges = change.store.merges()?;
    let is_meant = |merge: &Merge| spelling.is_none_or(|spelling| merge.from.answers_to(spelling));
    let index = merges.0.iter().rposition(is_meant).ok_or(MergeError::NothingToUndo)?;
    let Merge { from, into } = merges.0.remove(index);
    change.set(NAMES, Some(encode(&merges, &change.store)?))?;
    change.commit()?;
    Ok(format!("{} and {} are two bowlers again.", from.name(), into.name()))
}
