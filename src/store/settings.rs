//! Choices that are remembered from one start to the next.

use serde::{Deserialize, Serialize};

use super::{Change, PinEntryUse, Store, StoreError, toml_bytes};

pub(super) const SETTINGS: &str = "settings.toml";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether the live card shows the chance of winning.
    pub chances: bool,
    #[serde(rename = "hide-chances-in-replays", skip_serializing_if = "std::ops::Not::not")]
    pub hides_chances_in_replays: bool,
    #[serde(rename = "pin-entry", skip_serializing_if = "PinEntryUse::is_empty")]
    pub pin_entry: PinEntryUse,
    /// The settings that a later release added, which are written back unchanged.
    #[serde(flatten)]
    others: toml::Table,
}

/// Reads the settings, or returns the defaults if the file is missing.
pub fn read(store: &Store) -> Result<Settings, StoreError> {
    Ok(store.read_toml(SETTINGS)?.unwrap_or_default())
}

/// Edits and saves the settings. A file that cannot be read is left as it is.
pub fn remember(store: &Store, edit: impl FnOnce(&mut Settings)) -> Result<(), StoreError> {
    let mut change = Change::begin_without_waiting(store)?;
    let mut settings = read(store)?;
    edit(&mut settings);
    change.set(SETTINGS, Some(toml_bytes(&settings, &store.path(SETTINGS))?))?;
    change.commit()
}
