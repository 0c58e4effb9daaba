//! Version 2 of the saved format: version 1, with each game wrapped in what a score sheet, a desk
//! or a league adds to it. It is frozen in the same way.

use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::v1;
use crate::series::{self, Average, Blind, BowlerId, Entry, Name, Occasion, Play, Round, Score};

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
    round.number.is_some() || round.occasion.league().is_some() || round.entries().any(has_details)
}

fn has_details(entry: &Entry) -> bool {
    !entry.details().is_empty()
        || entry.is_average_derived()
        || entry.stands_in_for().is_some()
        || entry.blind_frames().is_some()
}

impl Game {
    pub fn of(round: &Round) -> serde_json::Result<Self> {
        Ok(Self {
            number: round.number.map(|number| u32::try_from(number).unwrap_or(u32::MAX)),
            league: round.occasion.league().map(Name::to_string),
            details: round.entries().filter(|entry| has_details(entry)).map(Details::of).collect(),
            card: v1::Game::of(round)?,
        })
    }
}

impl v1::SavedGame for Game {
    fn into_round(self, names: &v1::Names) -> Result<Round, String> {
        let mut round = self.card.into_round(names)?;
        round.number = self.number.map(|number| number as usize);
        for details in self.details {
            let entry = round.entry(BowlerId(details.bowler)).cloned();
            let entry = entry
                .ok_or_else(|| format!("bowler {} has details but no game", details.bowler))?;
            round.replace_entry(details.add_to(entry)?).map_err(|refusal| refusal.to_string())?;
        }
        if let Some(league) = v1::read_name(self.league)? {
            round.occasion = Occasion::LeagueNight(league);
            for entry in round.entries().filter_map(as_leagues_blind).collect::<Vec<_>>() {
                round.replace_entry(entry).map_err(|refusal| refusal.to_string())?;
            }
        }
        Ok(round)
    }
}

/// This version knew a vacancy by its name, and a blind still to be worked out by a score of zero.
fn as_leagues_blind(entry: &Entry) -> Option<Entry> {
    let blind = match entry.blind()? {
        blind if entry.name().is_some_and(Name::says_vacant) => Blind::Vacancy(blind.score()),
        blind if blind.score() == Score::ZERO => Blind::PENDING,
        Blind::FromAverage(score) if entry.is_average_derived() => Blind::Presumed(score),
        blind => blind,
    };
    Some(entry.clone().with_play(Play::Blind(blind)))
}

impl Details {
    fn of(entry: &Entry) -> Self {
        let series::Details { opponent, lane, place } = entry.details().clone();
        let text = |name: Option<Name>| name.as_ref().map(Name::to_string);
        Self {
            bowler: entry.id().0,
            opponent: text(opponent),
            lane: text(lane),
            place: text(place),
            average_is_derived: entry.is_average_derived(),
            stands_in_for: text(entry.stands_in_for().cloned()),
            blind: entry.blind_frames().map(|frames| BlindFrames {
                frames: frames.numbers().collect(),
                score: frames.blind.get(),
            }),
        }
    }

    fn add_to(self, mut entry: Entry) -> Result<Entry, String> {
        let details = series::Details {
            opponent: v1::read_name(self.opponent)?,
            lane: v1::read_name(self.lane)?,
            place: v1::read_name(self.place)?,
        };
        entry = entry.with_details(details).standing_in_for(v1::read_name(self.stands_in_for)?);
        if self.average_is_derived {
            let derived = entry.average().map(Average::Derived);
            entry = entry.with_average(derived);
        }
        if let Some(BlindFrames { frames, score }) = self.blind {
            let score = v1::in_range("a blind's score", score)?;
            entry = entry.with_blind_frames(series::BlindFrames::of(frames, score));
        }
        if !entry.has_sound_blind_frames() {
            return Err(format!("{} has a blind frame that is not two misses", entry.label()));
        }
        Ok(entry)
    }
}
