//! Where a season stands against its schedule.

use jiff::civil::Date;

use super::{Booking, Fixture, Rivals, Season, Side, Week};
use crate::series::{Opponent, Team};

impl Season {
    /// The latest night that has been bowled. A pre-bowl does not bring its week forward.
    pub fn night(&self) -> Option<Date> {
        let latest = self.fixtures.iter().rfind(|fixture| !fixture.is_pre_bowled());
        latest.or(self.fixtures.first())?.date
    }

    /// The nights that have scores, up to that one, oldest first.
    pub fn nights(&self) -> Vec<Option<Date>> {
        let mut nights: Vec<_> = self.fixtures.iter().map(|fixture| fixture.date).collect();
        nights.dedup();
        nights.retain(|&night| night <= self.night());
        nights
    }

    pub fn week_on(&self, night: Option<Date>) -> Option<&Week> {
        self.calendar.week_on(night?)
    }

    /// The first week of the schedule after this night.
    pub fn week_after(&self, night: Option<Date>) -> Option<&Week> {
        self.league.schedule.weeks.iter().find(|week| Some(week.date) > night)
    }

    /// A position round has its teams once the week before it has been bowled.
    pub fn bookings(&self, week: &Week) -> Vec<Booking> {
        let mut bookings = week.bookings.clone();
        let last_open = self.week_after(self.night()).map_or(Date::MAX, |next| next.date);
        if week.is_position_round() && week.date <= last_open {
            let teams = self.in_order_of_position(week.date);
            let team = |place: usize| teams.get(place.checked_sub(1)?).cloned();
            for booking in &mut bookings {
                if let Rivals::Places(home, away) = booking.rivals
                    && let Some(home) = team(home)
                {
                    booking.rivals = Rivals::Teams(home, away.and_then(team));
                }
            }
        }
        bookings
    }

    /// The matches of these weeks that lack a team's scores. A bye is no match.
    pub fn outstanding(&self, is_due: impl Fn(Date) -> bool) -> Vec<(&Week, Booking)> {
        let mut outstanding = Vec::new();
        for week in self.league.schedule.weeks.iter().filter(|week| is_due(week.date)) {
            for booking in self.bookings(week) {
                if !booking.is_bye() && !self.is_bowled(week, &booking) {
                    outstanding.push((week, booking));
                }
            }
        }
        outstanding
    }

    pub fn has_begun(&self, week: &Week, booking: &Booking) -> bool {
        booking.teams().into_iter().any(|team| self.sides_on(week.date, team).next().is_some())
    }

    fn is_bowled(&self, week: &Week, booking: &Booking) -> bool {
        let has_scores = |team: &&Team| self.sides_on(week.date, team).any(Side::has_scores);
        let teams = booking.teams();
        !teams.is_empty() && teams.iter().all(has_scores)
    }

    /// The matches that are on no night of the schedule, if there is one.
    pub fn unscheduled(&self) -> impl Iterator<Item = &Fixture> {
        let has_schedule = !self.league.schedule.is_empty();
        self.fixtures
            .iter()
            .filter(move |fixture| has_schedule && self.week_on(fixture.date).is_none())
    }

    pub(super) fn fixtures_on(&self, night: Date) -> &[Fixture] {
        let start = self.fixtures.partition_point(|fixture| fixture.date < Some(night));
        let end = self.fixtures.partition_point(|fixture| fixture.date <= Some(night));
        &self.fixtures[start..end]
    }

    pub(super) fn sides_on(&self, night: Date, team: &Team) -> impl Iterator<Item = &Side> {
        let sides = self.fixtures_on(night).iter().flat_map(Fixture::sides);
        sides.filter(|side| side.team.id() == team.id())
    }

    /// By the standings before this night. Teams that have already met on it stay together, since
    /// a correction may have moved them since.
    fn in_order_of_position(&self, night: Date) -> Vec<Team> {
        let standings = self.standings_before(night).into_iter();
        let mut waiting: Vec<Team> = standings.map(|record| record.team).collect();
        waiting.retain(|team| self.league.team(team.name()).is_some());
        let opponent = |team: &Team| {
            self.sides_on(night, team).next().map_or(Opponent::Unknown, |own| own.opponent.clone())
        };
        waiting.sort_by_key(|team| opponent(team) == Opponent::Bye);
        let mut order = Vec::new();
        while !waiting.is_empty() {
            let team = waiting.remove(0);
            let is_rival = |other: &Team| match opponent(&team) {
                Opponent::Team(own) => own.id() == other.id(),
                _ => !opponent(other).is_known(),
            };
            let rival = waiting.iter().position(is_rival).map(|place| waiting.remove(place));
            order.extend([team].into_iter().chain(rival));
        }
        order
    }
}
