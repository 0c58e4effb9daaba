//! The versions of files that a folder has had at a backup or a restore.
//!
//! When two folders differ over a file, this tells which of them changed it. If the other folder
//! once had our version, and we never had theirs, then only they have changed it.

use std::collections::BTreeSet;

use crate::series::Id;

/// The file that lists those versions, with the id of one on each line.
pub(super) const SWAPS: &str = "swapped";

#[derive(Clone, Default)]
pub(super) struct Swaps(BTreeSet<Id>);

impl Swaps {
    /// A line that cannot be read is passed over. At worst, a restore then keeps both copies.
    pub fn parse(bytes: Option<&Vec<u8>>) -> Self {
        let text = bytes.map(|bytes| String::from_utf8_lossy(bytes)).unwrap_or_default();
        Self(text.lines().filter_map(|line| line.parse().ok()).collect())
    }

    pub fn has_had(&self, version: &[u8]) -> bool {
        self.0.contains(&Id::of(version))
    }

    pub fn add(&mut self, version: &[u8]) {
        self.0.insert(Id::of(version));
    }

    pub fn encode(&self) -> Vec<u8> {
        self.0.iter().map(|id| format!("{id}\n")).collect::<String>().into()
    }
}
