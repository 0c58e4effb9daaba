//! Version 1 of the desk's files, which releases up to 1.2.0 saved. These types are frozen.
//!
//! That version named a party's series and left the rest to be read from there, so migrating a
//! file reads those series too.

use std::fs;
use std::num::NonZero;
use std::path::PathBuf;

use jiff::tz::TimeZone;
use serde::Deserialize;

use super::{Store, load};
use crate::clock::Moment;
use crate::evening::{
    BallTimes, Evening, PartyId, Request, Visit, VisitCard, WaitingList, WaitingParty,
};
use crate::formats::toml_text::{self, Mistake, Written};
use crate::series::{Id, LaneNumber, Lanes, Name, SeriesId};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Desk {
    lanes: Option<Written<Lanes>>,
    out_of_order: Vec<Written<LaneNumber>>,
    party: Vec<Party>,
    /// The last party on each lane that is free.
    closed: Vec<Party>,
    waiting: Vec<Waiting>,
    /// The parties that have gone, with the games that they bowled.
    visit: Vec<Ended>,
}

#[derive(Deserialize)]
struct Party {
    lane: Written<LaneNumber>,
    file: PathBuf,
    since: Written<Moment>,
}

#[derive(Deserialize)]
struct Waiting {
    name: Written<Name>,
    size: Option<NonZero<u8>>,
    since: Written<Moment>,
}

#[derive(Deserialize)]
struct Ended {
    lane: Written<LaneNumber>,
    since: Written<Moment>,
    until: Written<Moment>,
    games: u16,
}

pub(super) fn migrate(text: &str, store: &Store) -> Result<Evening, Mistake> {
    let desk: Desk = toml_text::parse(text)?;
    let mut visits: Vec<Visit> = desk.visit.iter().map(ended_visit).collect();
    for party in &desk.closed {
        let mut closed = open_visit(party, store);
        let card = &mut closed.cards[0];
        if let Some(ended) = visits.iter_mut().rfind(|ended| ended.id == closed.id) {
            (ended.cards[0].series, ended.cards[0].file) = (card.series, card.file.take());
            ended.name = closed.name;
        } else {
            // This card counts no games, because the party bowled none or an earlier day's file has
            // them.
            card.games.start = card.games.end;
            let id = Id::of(format!("closed {}", closed.id));
            visits.push(Visit { id, until: Some(party.since.0), balls: None, ..closed });
        }
    }
    visits.extend(desk.party.iter().map(|party| open_visit(party, store)));
    let waiting = desk.waiting.into_iter().map(|Waiting { name, size, since }| WaitingParty {
        id: PartyId(Id::of(format!("{} {}", name.0, since.0.local))),
        request: Request { name: name.0, size, booking: None, phone: None },
        since: since.0,
    });
    Ok(Evening {
        lanes: desk.lanes.map(|lanes| lanes.0).unwrap_or_default(),
        out_of_order: desk.out_of_order.iter().map(|lane| lane.0).collect(),
        waiting: WaitingList(waiting.collect()),
        visits,
    })
}

/// Makes a visit whose ids come from its lane and time, so that every reading of the file gives the
/// same ids.
fn visit(lane: LaneNumber, since: Moment, last_ball: Moment) -> Visit {
    let id = Id::of(format!("{lane} {}", since.local));
    Visit {
        id,
        balls: Some(BallTimes { first: since, last: last_ball }),
        cards: vec![VisitCard::new(SeriesId(id), 0)],
        ..Visit::new(PartyId(id), lane, since)
    }
}

/// Migrates a visit that has ended, keeping the minutes that it was billed for.
fn ended_visit(ended: &Ended) -> Visit {
    let mut visit = visit(ended.lane.0, ended.since.0, ended.until.0);
    visit.until = Some(ended.until.0);
    visit.cards[0].games.end = ended.games.into();
    visit
}

/// Migrates a party on a lane. Its last ball is taken to be when its series was last saved, if that
/// was the same evening.
fn open_visit(party: &Party, store: &Store) -> Visit {
    let (path, since) = (store.path(&party.file), party.since.0);
    let modified = fs::metadata(&path).and_then(|file| file.modified()).ok();
    let saved = modified.and_then(|time| time.try_into().ok());
    let saved = saved.map(|time| Moment::in_zone(time, &TimeZone::system()));
    let last_ball = saved.filter(|saved| saved.day() == since.day()).unwrap_or(since);
    let mut visit = visit(party.lane.0, since, last_ball);
    let card = &mut visit.cards[0];
    card.file = Some(party.file.clone());
    if let Ok(series) = load(&path) {
        card.series = series.id;
        card.count_rest_of(&series);
        visit.name = series.title;
    }
    visit.balls = visit.balls.filter(|_| visit.games() > 0);
    visit
}
