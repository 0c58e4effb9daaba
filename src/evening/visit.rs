//! One party's time on one card of the desk: the lanes that it was on, and the games that it bowled.

use std::ops::Range;
use std::path::{Path, PathBuf};

use jiff::civil::Date;

use super::{Booking, WaitingParty};
use crate::clock::Moment;
use crate::series::{Entry, Id, LaneNumber, Name, Series, SeriesId};

/// A lane that has had no ball for this many minutes is billed only to its last ball.
const IDLE_MINUTES: u32 = 60;

/// A party that has several lanes has a visit for each, and they share this id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PartyId(pub Id);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Visit {
    pub id: Id,
    pub party: PartyId,
    pub name: Option<Name>,
    pub booking: Option<Booking>,
    pub arrival: Stop,
    pub moves: Vec<Stop>,
    /// When the lane was closed. `None` while the party still has it.
    pub until: Option<Moment>,
    pub balls: Option<BallTimes>,
    /// Each series that the party bowled, in order.
    pub cards: Vec<VisitCard>,
    /// The party's entry on the waiting list, kept until its first ball in case seating it is
    /// undone. It is never saved, because it may have a number to call.
    pub waited: Option<WaitingParty>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub lane: LaneNumber,
    /// A league match is bowled on a pair of lanes, and this is the one that has no card.
    pub second_lane: Option<LaneNumber>,
    pub since: Moment,
}

/// When a visit's first and latest balls were bowled. The times are to the minute, so that the
/// record need not be written for every ball.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BallTimes {
    pub first: Moment,
    pub last: Moment,
}

/// The part of a series that was bowled in one visit. The count stays on record as the visit
/// ended, even if the series is later deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VisitCard {
    pub series: SeriesId,
    /// The series' file, relative to the data folder. It is `None` until the series is about to be
    /// saved.
    pub file: Option<PathBuf>,
    /// The indices of this visit's games among the series' games. Each bowler's game counts as one,
    /// in the order of the card.
    pub games: Range<usize>,
    /// The number of rounds that those games were in. A booking of games counts rounds.
    pub rounds: usize,
}

impl Visit {
    pub fn new(party: PartyId, lane: LaneNumber, since: Moment) -> Self {
        Self {
            id: Id::random(),
            party,
            name: None,
            booking: None,
            arrival: Stop { lane, second_lane: None, since },
            moves: Vec::new(),
            until: None,
            balls: None,
            cards: Vec::new(),
            waited: None,
        }
    }

    pub(super) fn from_waiting_list(seated: WaitingParty, lane: LaneNumber, now: Moment) -> Self {
        let visit = Self::new(seated.id, lane, now);
        let (name, booking) = (Some(seated.request.name.clone()), seated.request.booking);
        Self { name, booking, waited: Some(seated), ..visit }
    }

    /// A new visit by the same party.
    pub(super) fn sequel(&self, lane: LaneNumber, now: Moment) -> Self {
        Self { name: self.name.clone(), ..Self::new(self.party, lane, now) }
    }

    pub fn is_open(&self) -> bool {
        self.until.is_none()
    }

    pub fn since(&self) -> Moment {
        self.arrival.since
    }

    pub fn day(&self) -> Date {
        self.since().day()
    }

    /// The lane that the party is on, or was on last.
    pub fn lane(&self) -> LaneNumber {
        self.last_stop().lane
    }

    pub fn second_lane(&self) -> Option<LaneNumber> {
        self.last_stop().second_lane
    }

    /// How many games the party bowled. Each bowler's game counts as one, finished or not.
    pub fn games(&self) -> usize {
        self.cards.iter().map(|card| card.games.len()).sum()
    }

    pub fn rounds(&self) -> usize {
        self.cards.iter().map(|card| card.rounds).sum()
    }

    /// The file of the party's latest series.
    pub fn file(&self) -> Option<&Path> {
        self.cards.last()?.file.as_deref()
    }

    /// Whether the party has finished with one series, and gone on to another.
    pub fn is_in_later_series(&self) -> bool {
        self.cards
            .split_last()
            .is_some_and(|(_, earlier)| earlier.iter().any(|card| !card.games.is_empty()))
    }

    pub fn has_series(&self, series: SeriesId) -> bool {
        self.cards.iter().any(|card| card.series == series)
    }

    /// Whether one of the series' games, counted from 0, was bowled in this visit.
    pub fn covers(&self, series: SeriesId, game: usize) -> bool {
        self.cards.iter().any(|card| card.series == series && card.games.contains(&game))
    }

    pub fn is_idle_at(&self, time: Moment) -> bool {
        time.minutes_since(self.last_activity()) >= IDLE_MINUTES
    }

    /// The end of the time that is billed: the closing, or now, unless the lane had long been idle.
    pub fn billed_until(&self, now: Moment) -> Moment {
        let end = self.until.unwrap_or(now);
        if self.is_idle_at(end) { self.last_activity() } else { end }
    }

    pub fn minutes(&self, now: Moment) -> u32 {
        self.billed_until(now).minutes_since(self.since())
    }

    /// The minutes that are billed on each lane that the party had.
    pub fn minutes_by_lane(&self, now: Moment) -> Vec<(LaneNumber, u32)> {
        let end = self.billed_until(now);
        let stops = [&self.arrival].into_iter().chain(&self.moves);
        let departures = self.moves.iter().map(|next| next.since.min(end)).chain([end]);
        let mut minutes = Vec::new();
        for (stop, left) in stops.zip(departures) {
            let lanes = [stop.lane].into_iter().chain(stop.second_lane);
            minutes.extend(lanes.map(|lane| (lane, left.minutes_since(stop.since))));
        }
        minutes
    }

    /// Records a move to another lane. A stop of less than a minute is taken to be a mistake that
    /// was put right, so the new stop replaces it.
    pub(super) fn go_to(&mut self, stop: Stop) {
        let last = self.moves.last_mut().unwrap_or(&mut self.arrival);
        if stop.since.minutes_since(last.since) == 0 {
            *last = Stop { since: last.since, ..stop };
        } else {
            self.moves.push(stop);
        }
    }

    pub(super) fn note_ball(&mut self, now: Moment) {
        let last = now.start_of_minute().max(self.since());
        self.balls = Some(BallTimes { first: self.balls.map_or(last, |balls| balls.first), last });
        self.waited = None;
    }

    /// Makes this visit count the series' games from now on, unless it is counting them already.
    pub(super) fn start_card(&mut self, series: &Series) {
        let bowled = games_in(series);
        if self.cards.last().is_none_or(|card| (card.series, card.games.end) != (series.id, bowled))
        {
            self.cards.push(VisitCard::new(series.id, bowled));
        }
    }

    /// Ends this visit, and returns the one that goes on with its series on the same lanes. If the
    /// party had yet to bowl, it keeps its booking.
    pub(super) fn split_at(&mut self, now: Moment) -> Self {
        (self.until, self.waited) = (Some(now), None);
        let card = self.cards.last().map(|card| VisitCard {
            file: card.file.clone(),
            ..VisitCard::new(card.series, card.games.end)
        });
        Self {
            booking: self.booking.filter(|_| self.balls.is_none()),
            arrival: Stop { since: now, ..self.last_stop() },
            cards: card.into_iter().collect(),
            ..self.sequel(self.lane(), now)
        }
    }

    fn last_stop(&self) -> Stop {
        *self.moves.last().unwrap_or(&self.arrival)
    }

    fn last_activity(&self) -> Moment {
        self.balls.map_or(self.since(), |balls| balls.last)
    }
}

impl VisitCard {
    /// Starts a card for a series that already had `games_before` games when the visit began.
    pub fn new(series: SeriesId, games_before: usize) -> Self {
        Self { series, file: None, games: games_before..games_before, rounds: 0 }
    }

    /// Extends the card to cover every game that the series has had since the card began.
    pub fn count_rest_of(&mut self, series: &Series) {
        self.games.end = games_in(series).max(self.games.start);
        let mut bowled = 0;
        let running_counts = series.counted_rounds().map(|(_, round)| {
            bowled += round.entries().filter(|entry| entry.has_bowled()).count();
            bowled
        });
        self.rounds = running_counts.filter(|&bowled| bowled > self.games.start).count();
    }

    pub(super) fn limit_to(&mut self, series: &Series) {
        let bowled = games_in(series);
        self.games = self.games.start.min(bowled)..self.games.end.min(bowled);
    }

    /// The games of its series that this card counts.
    pub fn entries<'a>(&self, series: &'a Series) -> impl Iterator<Item = &'a Entry> {
        let bowled = series.entries().filter(|entry| entry.has_bowled());
        bowled.take(self.games.end).skip(self.games.start)
    }
}

fn games_in(series: &Series) -> usize {
    series.entries().filter(|entry| entry.has_bowled()).count()
}
