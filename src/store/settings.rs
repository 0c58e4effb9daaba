//! Choices that are remembered from one start to the next.

use serde::{Deserialize, Serialize};

use super::{PinEntryUse, Store, StoreError};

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
    /// What a later release added, which is kept as it is.
    #[serde(flatten)]
    others: toml::Table,
}

impl Store {
    /// The defaults, if the file is missing or cannot be read. Each is a key away.
    pub fn settings(&self) -> Settings {
        self.read_toml(SETTINGS).ok().flatten().unwrap_or_default()
    }

    pub fn remember(&self, change: impl FnOnce(&mut Settings)) -> Result<(), StoreError> {
        let mut settings = self.settings();
        change(&mut settings);
        self.write_small_file(SETTINGS, &toml::to_string(&settings).unwrap_or_default())
    }
}
