//! Version 2 of the saved format: version 1, with each game wrapped in what a score sheet adds to
//! it. It is frozen in the same way.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::v1;
use crate::series::{self, BowlerId, Name, Round};

pub(super) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    details: Vec<Details>,
    card: v1::Game,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Details {
    bowler: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lane: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<String>,
}

/// Whether version 1 would lose something of this game.
pub(super) fn is_needed_for(round: &Round) -> bool {
    round.number.is_some() || round.entries().any(|entry| entry.details.is_some())
}

impl Game {
    pub fn of(round: &Round) -> serde_json::Result<Self> {
        let details = round.entries().filter_map(|entry| {
            let series::Details { opponent, lane, place } = entry.details.as_deref()?;
            let [opponent, lane, place] =
                [opponent, lane, place].map(|text| text.as_ref().map(Name::to_string));
            Some(Details { bowler: entry.id.0, opponent, lane, place })
        });
        let number = round.number.map(|number| u32::try_from(number).unwrap_or(u32::MAX));
        Ok(Self { number, details: details.collect(), card: v1::Game::of(round)? })
    }
}

impl v1::SavedGame for Game {
    fn into_round(self, names: &v1::Names) -> Result<Round, String> {
        let mut round = self.card.into_round(names)?;
        round.number = self.number.map(|number| number as usize);
        for Details { bowler, opponent, lane, place } in self.details {
            let details = series::Details {
                opponent: v1::read_name(opponent)?,
                lane: v1::read_name(lane)?,
                place: v1::read_name(place)?,
            };
            let entry = round
                .entry_mut(BowlerId(bowler))
                .map_err(|_| format!("bowler {bowler} has details but no game"))?;
            entry.details = (!details.is_empty()).then(|| Arc::new(details));
        }
        Ok(round)
    }
}
