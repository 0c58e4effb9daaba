//! Remembers who keys individual pins instead of counts, so that their next card starts in pin
//! entry and does not misread their keys.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::series::{Entry, Round, fold};

/// How many series are remembered, which is enough for every lane of a desk.
const MOST_SERIES: usize = 48;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PinEntryUse {
    /// The folded names of the bowlers whose latest game was keyed in pin entry. Guests are not
    /// kept.
    bowlers: BTreeSet<String>,
    /// The names of the series' files that were left in pin entry, oldest first.
    series: Vec<PathBuf>,
}

impl PinEntryUse {
    pub fn is_empty(&self) -> bool {
        self.bowlers.is_empty() && self.series.is_empty()
    }

    pub fn was_left_on_in(&self, file: &Path) -> bool {
        self.series.iter().any(|name| file.ends_with(name))
    }

    /// Whether every bowler in the round uses pin entry. A bowler with no name may be anyone, so
    /// they never count as using it.
    pub fn is_used_by_all(&self, round: &Round) -> bool {
        round.entries().all(|entry| key(entry).is_some_and(|key| self.bowlers.contains(&key)))
    }

    /// Takes note of how this game, which is saved in `file`, is being keyed.
    pub fn note(&mut self, file: &Path, round: &Round, is_on: bool) {
        if !is_on {
            self.series.retain(|name| !file.ends_with(name));
        } else if !self.was_left_on_in(file) {
            self.series.extend(file.file_name().map(PathBuf::from));
            self.series.drain(..self.series.len().saturating_sub(MOST_SERIES));
        }
        let is_alone = round.entries().len() == 1;
        for entry in round.entries().filter(|entry| entry.has_bowled()) {
            let Some(key) = key(entry) else { continue };
            // One stray key must not put a whole family into pin entry the next time.
            let has_left_pins = entry.balls().iter().any(|ball| ball.leave().is_some());
            if !is_on {
                self.bowlers.remove(&key);
            } else if is_alone || has_left_pins {
                self.bowlers.insert(key);
            }
        }
    }
}

fn key(entry: &Entry) -> Option<String> {
    let person = entry.person().filter(|person| person.is_known_by_name())?;
    Some(fold(person.as_recorded().name().as_str()))
}
