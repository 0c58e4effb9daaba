//! What a party used and scored, on all of its lanes.

use std::collections::{BTreeMap, BTreeSet};

use super::evening;
use super::table::Tables;
use crate::clock::Moment;
use crate::evening::Visit;
use crate::series::{Entry, Name, Series, SeriesId};
use crate::stats::{Leaderboard, RankedGame};
use crate::text;

#[derive(Clone)]
pub struct Slip {
    pub party: Option<Name>,
    /// A line for the games, and then a line for the time on each lane.
    pub usage: Vec<String>,
    /// The party's series, leaving out any in which nothing was bowled.
    pub series: Vec<Series>,
    /// One ranking of the whole party, if it has more than one series.
    pub leaderboard: Option<Leaderboard>,
}

impl Slip {
    /// Makes the slip for one party's `visits`. If a series is missing from `known`, its games are
    /// still counted, but its scores are not shown.
    pub fn of(visits: &[Visit], known: &BTreeMap<SeriesId, &Series>, now: Moment) -> Self {
        let cards = || visits.iter().flat_map(|visit| &visit.cards);
        let mut seen = BTreeSet::new();
        let series = cards().filter(|card| seen.insert(card.series));
        let series = series.filter_map(|card| known.get(&card.series).copied());
        let series: Vec<Series> = series.filter(|series| series.has_begun()).cloned().collect();
        let bowled = cards().filter_map(|card| Some(card.entries(known.get(&card.series)?)));
        let games = games_bowled(visits, &bowled.flatten().collect::<Vec<_>>());
        let times = visits.iter().map(|visit| time_on_lane(visit, visits.len(), now));
        Self {
            party: visits.iter().rev().find_map(|visit| visit.name.clone()),
            usage: [games].into_iter().chain(times).collect(),
            leaderboard: (series.len() > 1)
                .then(|| Leaderboard::of(RankedGame::all_in(&series, visits))),
            series,
        }
    }

    pub fn title(&self) -> &str {
        self.party.as_ref().map_or("Bowling", Name::as_str)
    }

    pub fn ranking(&self) -> Option<Tables> {
        self.leaderboard.as_ref().map(|board| evening::leaderboard(board, None))
    }
}

/// Counts the games: "12 games bowled (4 bowlers, 3 games)". Each bowler's game counts separately,
/// because that is how a bowling centre charges.
fn games_bowled(visits: &[Visit], bowled: &[&Entry]) -> String {
    let games: usize = visits.iter().map(Visit::games).sum();
    if games == 0 {
        return "No game was bowled".to_owned();
    }
    let bowlers = bowled.iter().map(|entry| entry.person_id()).collect::<BTreeSet<_>>().len();
    let detail = match visits {
        _ if bowlers < 2 => String::new(),
        [only] => format!(" ({bowlers} bowlers, {})", text::count(only.rounds(), "game")),
        _ => format!(" ({bowlers} bowlers)"),
    };
    let unfinished = match bowled.iter().filter(|entry| !entry.is_complete()).count() {
        0 => String::new(),
        games => format!(", including {games} unfinished"),
    };
    format!("{} bowled{detail}{unfinished}", text::count(games, "game"))
}

/// "58 min on the lane, 19:05 to 20:03". The lane is named if the party made several visits.
fn time_on_lane(visit: &Visit, visits: usize, now: Moment) -> String {
    let lane = match visit.second_lane() {
        Some(second) => format!("lanes {} and {second}", visit.lane()),
        None if visits > 1 => format!("lane {}", visit.lane()),
        None => "the lane".to_owned(),
    };
    let remark = match visit.until {
        None => ", and still open",
        Some(until) if visit.is_idle_at(until) => ", billed to the last ball",
        Some(_) => "",
    };
    let (since, until) = (visit.since().time_of_day(), visit.billed_until(now).time_of_day());
    format!("{} on {lane}, {since} to {until}{remark}", text::minutes(visit.minutes(now)))
}
