//! Where a season stands against its schedule.

use jiff::civil::Date;

use super::{Booking, Count, Fixture, Rivals, Season, Side, Span, Week, standings};
use crate::series::{Opponent, Team};

/// The week's bookings. A position round gets its teams once the week before has been bowled.
pub fn bookings(season: &Season, week: &Week) -> Vec<Booking> {
    let mut bookings = week.bookings.clone();
    if week.is_position_round() && week.date <= season.next_night() {
        let teams = in_order_of_position(season, week);
        let team = |rank: usize| teams.get(rank.checked_sub(1)?).cloned();
        for booking in &mut bookings {
            if let Rivals::Places(home, away) = booking.rivals
                && let Some(home) = team(home)
            {
                booking.rivals = Rivals::Teams(home, away.and_then(team));
            }
        }
        // If teams have withdrawn, there may be no team at the lowest ranks.
        bookings.retain(|booking| matches!(booking.rivals, Rivals::Teams(..)));
    }
    bookings
}

/// The matches of these weeks that lack a team's scores. A bye is no match, and of the weeks
/// before the league was taken over, only a postponed match is owed.
pub fn outstanding(season: &Season, is_due: impl Fn(Date) -> bool) -> Vec<(&Week, Booking)> {
    let mut outstanding = Vec::new();
    for week in season.league.schedule.weeks.iter().filter(|week| is_due(week.date)) {
        for booking in bookings(season, week) {
            let is_owed = week.number > season.league.weeks_bowled || booking.is_postponed;
            if is_owed && !booking.is_bye() && !is_bowled(season, week, &booking) {
                outstanding.push((week, booking));
            }
        }
    }
    outstanding
}

pub fn has_begun(season: &Season, week: &Week, booking: &Booking) -> bool {
    booking.teams().into_iter().any(|team| season.sides_on(week.date, team).next().is_some())
}

pub fn is_bowled(season: &Season, week: &Week, booking: &Booking) -> bool {
    let has_scores = |team: &&Team| season.sides_on(week.date, team).any(Side::has_scores);
    let teams = booking.teams();
    !teams.is_empty() && teams.iter().all(has_scores)
}

/// The matches that are on no night of the schedule, if there is one.
pub fn unscheduled(season: &Season) -> impl Iterator<Item = &Fixture> {
    let has_schedule = !season.league.schedule.is_empty();
    season
        .fixtures
        .iter()
        .filter(move |fixture| has_schedule && season.week_on(fixture.date).is_none())
}

/// The matches in which both teams have scores, but some games are missing or unfinished.
pub fn unfinished(season: &Season) -> impl Iterator<Item = &Fixture> {
    season.fixtures.iter().filter(|fixture| {
        let games = season.rules_on(fixture.date).games.map_or(0, Count::get);
        let is_short = |side: &Side| {
            side.games.len() < games || side.entries().any(|entry| entry.next_ball().is_some())
        };
        fixture.sides().all(Side::has_scores) && fixture.sides().any(is_short)
    })
}

/// The matches in a week whose totals were already entered when the league was taken over. A
/// make-up that was still owed then is not counted twice, so it is left out.
pub fn counted_twice(season: &Season) -> impl Iterator<Item = &Fixture> {
    season.fixtures.iter().filter(|fixture| {
        let is_owed = |booking: &Booking| {
            booking.is_postponed && booking.teams().contains(&&fixture.home.team)
        };
        season.week_of(fixture.date) <= season.league.weeks_bowled
            && !season.calendar.bookings_on(fixture.date).iter().any(is_owed)
    })
}

/// The week's matches as the schedule has them, and any others that were bowled in it. A
/// booking whose teams met other opponents gives way to the matches that they did bowl.
pub fn matches_of(season: &Season, week: &Week) -> Vec<Booking> {
    let (mut matches, bowled) = (bookings(season, week), season.fixtures_on(week.date));
    for fixture in bowled {
        let played = fixture.as_booked();
        if !matches
            .iter()
            .any(|booking| played.teams().iter().all(|team| booking.teams().contains(team)))
        {
            let is_displaced = |booking: &Booking| {
                booking.teams().iter().any(|team| played.teams().contains(team))
                    && !bowled.iter().any(|other| other.as_booked().teams() == booking.teams())
            };
            matches.retain(|booking| !is_displaced(booking));
            matches.push(played);
        }
    }
    matches
}

/// Orders the teams for a position round, by the standings before its night. Teams that have
/// already met that night stay paired, even if a correction has since changed the standings.
fn in_order_of_position(season: &Season, week: &Week) -> Vec<Team> {
    let (night, before) = (week.date, week.number - 1);
    let standings =
        standings::through(season, before, Span::Part(season.league.parts.containing(before)))
            .into_iter();
    let mut waiting: Vec<Team> = standings.map(|record| record.team).collect();
    let has_left = |team: &Team| {
        season.league.withdrawn.get(team.id()).is_some_and(|&from| from <= week.number)
    };
    waiting.retain(|team| season.league.team(team.name()).is_some() && !has_left(team));
    let opponent = |team: &Team| {
        season.sides_on(night, team).next().map_or(Opponent::Unknown, |side| side.opponent.clone())
    };
    waiting.sort_by_key(|team| opponent(team) == Opponent::Bye);
    let mut order = Vec::new();
    while !waiting.is_empty() {
        let team = waiting.remove(0);
        let is_rival = |other: &Team| match opponent(&team) {
            Opponent::Team(rival) => rival.id() == other.id(),
            _ => !opponent(other).is_known(),
        };
        let rival = waiting.iter().position(is_rival).map(|index| waiting.remove(index));
        order.extend([team].into_iter().chain(rival));
    }
    order
}
