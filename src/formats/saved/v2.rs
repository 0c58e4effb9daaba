//! Version 2 of the saved format: version 1, with each game wrapped in what a score sheet, a desk
//! or a league adds to it. It is frozen in the same way.

use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::v1;
use crate::series::{self, BowlerId, Entry, Name, Round};

pub(super) const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Game {
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    league: Option<String>,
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
    #[serde(default, skip_serializing_if = "Not::not")]
    average_is_derived: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    stands_in_for: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blind: Option<BlindFrames>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BlindFrames {
    frames: Vec<usize>,
    score: u16,
}

/// Whether version 1 would lose something of this game.
pub(super) fn is_needed_for(round: &Round) -> bool {
    round.number.is_some() || round.league.is_some() || round.entries().any(has_details)
}

fn has_details(entry: &Entry) -> bool {
    entry.details.is_some()
        || entry.is_average_derived
        || entry.stands_in_for.is_some()
        || entry.blind_frames.is_some()
}

impl Game {
    pub fn of(round: &Round) -> serde_json::Result<Self> {
        Ok(Self {
            number: round.number.map(|number| u32::try_from(number).unwrap_or(u32::MAX)),
            league: round.league.as_ref().map(Name::to_string),
            details: round.entries().filter(|entry| has_details(entry)).map(Details::of).collect(),
            card: v1::Game::of(round)?,
        })
    }
}

impl v1::SavedGame for Game {
    fn into_round(self, names: &v1::Names) -> Result<Round, String> {
        let mut round = self.card.into_round(names)?;
        round.number = self.number.map(|number| number as usize);
        round.league = v1::read_name(self.league)?;
        for details in self.details {
            let entry = round.entry_mut(BowlerId(details.bowler));
            let entry =
                entry.map_err(|_| format!("bowler {} has details but no game", details.bowler))?;
            details.add_to(entry)?;
        }
        Ok(round)
    }
}

impl Details {
    fn of(entry: &Entry) -> Self {
        let series::Details { opponent, lane, place } =
            entry.details.as_deref().cloned().unwrap_or_default();
        let text = |name: Option<Name>| name.as_ref().map(Name::to_string);
        Self {
            bowler: entry.id.0,
            opponent: text(opponent),
            lane: text(lane),
            place: text(place),
            average_is_derived: entry.is_average_derived,
            stands_in_for: text(entry.stands_in_for.clone()),
            blind: entry.blind_frames.map(|frames| BlindFrames {
                frames: frames.numbers().collect(),
                score: frames.blind.get(),
            }),
        }
    }

    fn add_to(self, entry: &mut Entry) -> Result<(), String> {
        let details = series::Details {
            opponent: v1::read_name(self.opponent)?,
            lane: v1::read_name(self.lane)?,
            place: v1::read_name(self.place)?,
        };
        entry.details = (!details.is_empty()).then(|| Arc::new(details));
        entry.is_average_derived = self.average_is_derived;
        entry.stands_in_for = v1::read_name(self.stands_in_for)?;
        if let Some(BlindFrames { frames, score }) = self.blind {
            entry.blind_frames =
                series::BlindFrames::of(frames, v1::in_range("a blind's score", score)?);
        }
        match entry.has_sound_blind_frames() {
            true => Ok(()),
            false => Err(format!("{} has a blind frame that is not two misses", entry.label())),
        }
    }
}
