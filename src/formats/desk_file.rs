//! The desk's record as TOML: `desk.toml`, and a file of visits for each earlier day.

use std::num::NonZero;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::toml_text::{self, Mistake, Written};
use crate::clock::Moment;
use crate::evening::{
    BallTimes, Booking, Evening, PartyId, Request, Stop, Visit, VisitCard, WaitingList,
    WaitingParty,
};
use crate::series::{Id, LaneNumber, Lanes, Name, SeriesId};

const VERSION: u32 = 2;

/// The contents of `desk.toml`. An earlier day's file has the same form, but holds only visits.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct SavedEvening {
    version: u32,
    lanes: Option<Written<Lanes>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    out_of_order: Vec<Written<LaneNumber>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    waiting: Vec<SavedWaiting>,
    #[serde(rename = "visit", skip_serializing_if = "Vec::is_empty")]
    visits: Vec<SavedVisit>,
}

#[derive(Serialize, Deserialize)]
struct SavedWaiting {
    party: Written<Id>,
    name: Written<Name>,
    size: Option<NonZero<u8>>,
    booking: Option<Written<Booking>>,
    phone: Option<Written<Name>>,
    since: Written<Moment>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct SavedVisit {
    id: Written<Id>,
    party: Written<Id>,
    name: Option<Written<Name>>,
    booking: Option<Written<Booking>>,
    lane: Written<LaneNumber>,
    second_lane: Option<Written<LaneNumber>>,
    since: Written<Moment>,
    first_ball: Option<Written<Moment>>,
    last_ball: Option<Written<Moment>>,
    until: Option<Written<Moment>>,
    #[serde(default, rename = "move", skip_serializing_if = "Vec::is_empty")]
    moves: Vec<SavedMove>,
    #[serde(default, rename = "card", skip_serializing_if = "Vec::is_empty")]
    cards: Vec<SavedCard>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct SavedMove {
    lane: Written<LaneNumber>,
    second_lane: Option<Written<LaneNumber>>,
    since: Written<Moment>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct SavedCard {
    series: Written<Id>,
    file: Option<PathBuf>,
    games_before: u16,
    games: u16,
    rounds: u16,
}

/// Reads a desk's file. Returns `None` for a file of version 1, which has no `version` key.
pub fn decode(text: &str) -> Result<Option<Evening>, Mistake> {
    #[derive(Deserialize)]
    struct Heading {
        version: Option<u32>,
    }
    match toml_text::parse::<Heading>(text)?.version {
        None => Ok(None),
        Some(VERSION) => Ok(Some(toml_text::parse::<SavedEvening>(text)?.into())),
        Some(_) => Err(Mistake::on_line(
            1,
            "a later version of bowling saved this file. Update bowling to open it",
        )),
    }
}

impl SavedEvening {
    pub fn of(evening: &Evening) -> Self {
        Self {
            lanes: Some(Written(evening.lanes.clone())),
            out_of_order: evening.out_of_order.iter().copied().map(Written).collect(),
            waiting: evening.waiting.0.iter().map(Into::into).collect(),
            ..Self::of_visits(&evening.visits)
        }
    }

    pub fn of_visits(visits: &[Visit]) -> Self {
        Self {
            version: VERSION,
            visits: visits.iter().map(Into::into).collect(),
            ..Self::default()
        }
    }
}

impl From<SavedEvening> for Evening {
    fn from(saved: SavedEvening) -> Self {
        Self {
            lanes: read(saved.lanes).unwrap_or_default(),
            out_of_order: saved.out_of_order.into_iter().map(|lane| lane.0).collect(),
            waiting: WaitingList(saved.waiting.into_iter().map(Into::into).collect()),
            visits: saved.visits.into_iter().map(Into::into).collect(),
        }
    }
}

impl From<&WaitingParty> for SavedWaiting {
    fn from(WaitingParty { id, request, since }: &WaitingParty) -> Self {
        Self {
            party: Written(id.0),
            name: Written(request.name.clone()),
            size: request.size,
            booking: request.booking.map(Written),
            phone: request.phone.clone().map(Written),
            since: Written(*since),
        }
    }
}

impl From<SavedWaiting> for WaitingParty {
    fn from(SavedWaiting { party, name, size, booking, phone, since }: SavedWaiting) -> Self {
        let request = Request { name: name.0, size, booking: read(booking), phone: read(phone) };
        Self { id: PartyId(party.0), request, since: since.0 }
    }
}

impl From<&Visit> for SavedVisit {
    fn from(visit: &Visit) -> Self {
        let count = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        let card = |card: &VisitCard| SavedCard {
            series: Written(card.series.0),
            file: card.file.clone(),
            games_before: count(card.games.start),
            games: count(card.games.len()),
            rounds: count(card.rounds),
        };
        let stop = |stop: &Stop| SavedMove {
            lane: Written(stop.lane),
            second_lane: stop.second_lane.map(Written),
            since: Written(stop.since),
        };
        let SavedMove { lane, second_lane, since } = stop(&visit.arrival);
        Self {
            id: Written(visit.id),
            party: Written(visit.party.0),
            name: visit.name.clone().map(Written),
            booking: visit.booking.map(Written),
            lane,
            second_lane,
            since,
            first_ball: visit.balls.map(|balls| Written(balls.first)),
            last_ball: visit.balls.map(|balls| Written(balls.last)),
            until: visit.until.map(Written),
            moves: visit.moves.iter().map(stop).collect(),
            cards: visit.cards.iter().map(card).collect(),
        }
    }
}

impl From<SavedVisit> for Visit {
    fn from(saved: SavedVisit) -> Self {
        let card = |card: SavedCard| {
            let before = usize::from(card.games_before);
            VisitCard {
                series: SeriesId(card.series.0),
                file: card.file,
                games: before..before + usize::from(card.games),
                rounds: card.rounds.into(),
            }
        };
        let stop = |SavedMove { lane, second_lane, since }| Stop {
            lane: lane.0,
            second_lane: read(second_lane),
            since: since.0,
        };
        let SavedVisit { lane, second_lane, since, .. } = saved;
        let balls = read(saved.first_ball).zip(read(saved.last_ball));
        Self {
            id: saved.id.0,
            party: PartyId(saved.party.0),
            name: read(saved.name),
            booking: read(saved.booking),
            arrival: stop(SavedMove { lane, second_lane, since }),
            moves: saved.moves.into_iter().map(stop).collect(),
            until: read(saved.until),
            balls: balls.map(|(first, last)| BallTimes { first, last }),
            cards: saved.cards.into_iter().map(card).collect(),
            waited: None,
        }
    }
}

fn read<T>(value: Option<Written<T>>) -> Option<T> {
    value.map(|written| written.0)
}
