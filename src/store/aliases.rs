//! The spellings that have been merged. One small file holds them all, so a merge is one write.

use std::io;

use serde::{Deserialize, Serialize};

use super::{Store, StoreError};
use crate::formats::toml_text::Written;
use crate::series::{Aliases, Name, Series};
use crate::stats::{MergeError, NameMerge};

pub(super) const NAMES: &str = "names.toml";

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, rename = "merge")]
    merges: Vec<Merge>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Merge {
    from: Written<Name>,
    into: Written<Name>,
}

impl Store {
    pub fn aliases(&self) -> Result<Aliases, StoreError> {
        let file: File = self.read_toml(NAMES)?.unwrap_or_default();
        Ok(Aliases(file.merges.into_iter().map(|Merge { from, into }| (from.0, into.0)).collect()))
    }

    pub fn preview_merge(&self, from: &Name, into: &Name) -> Result<NameMerge, StoreError> {
        let history: Vec<Series> =
            self.list()?.into_iter().flat_map(|listed| listed.series).collect();
        Ok(NameMerge::of(from, into, &history, &self.aliases()?)?)
    }

    pub fn merge_names(&self, from: Name, into: Name) -> Result<(), StoreError> {
        let mut aliases = self.aliases()?;
        aliases.0.push((from, into));
        self.save_aliases(aliases)
    }

    /// Undoes the latest merge, or the latest of this spelling, and says so.
    pub fn unmerge_names(&self, spelling: Option<&Name>) -> Result<String, StoreError> {
        let mut aliases = self.aliases()?;
        let place = aliases
            .0
            .iter()
            .rposition(|(from, _)| spelling.is_none_or(|spelling| spelling.matches(from)));
        let (from, into) = aliases.0.remove(place.ok_or(MergeError::NothingToUndo)?);
        self.save_aliases(aliases).map(|()| format!("{from} and {into} are two bowlers again."))
    }

    fn save_aliases(&self, aliases: Aliases) -> Result<(), StoreError> {
        let merges = aliases
            .0
            .into_iter()
            .map(|(from, into)| Merge { from: Written(from), into: Written(into) });
        let text = toml::to_string(&File { merges: merges.collect() });
        self.write_small_file(
            NAMES,
            &text.map_err(|error| StoreError::at(&self.folder)(io::Error::other(error)))?,
        )
    }
}
