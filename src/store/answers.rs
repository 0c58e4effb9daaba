//! The answers that imports were given, which are used again for sheets with the same headings.

use super::{Change, Store, StoreError, toml_bytes};
use crate::formats::read::question::{Answer, Remembered};

pub(super) const ANSWERS: &str = "answers.toml";

pub fn read(store: &Store) -> Result<Remembered, StoreError> {
    Ok(store.read_toml(ANSWERS)?.unwrap_or_default())
}

/// Remembers the lasting answers for sheets with these headings, replacing any earlier ones.
pub fn remember(store: &Store, headings: &str, answers: &[Answer]) -> Result<(), StoreError> {
    let mut lasting: Vec<Answer> = Vec::new();
    for answer in answers.iter().filter(|answer| answer.is_lasting()) {
        lasting.retain(|earlier| earlier != answer);
        lasting.push(answer.clone());
    }
    let mut all = read(store)?;
    if headings.is_empty() || all.get(headings).map_or(&[][..], Vec::as_slice) == lasting {
        return Ok(());
    }
    all.insert(headings.to_owned(), lasting);
    all.retain(|_, answers| !answers.is_empty());
    let mut change = Change::begin(store, || {})?;
    change.set(ANSWERS, Some(toml_bytes(&all, &store.path(ANSWERS))?))?;
    change.commit()
}
