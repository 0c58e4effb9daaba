//! Where a season stands against its schedule.

use jiff::civil::Date;

use super::{Booking, Count, Fixture, MatchResult, Rivals, Season, Side, Span, Week};
use crate::series::{Opponent, Team};

impl Season {
    /// The latest night that has been bowled. A pre-bowl does not bring its week forward.
    pub fn night(&self) -> Option<Date> {
        let taken_over = self.league.schedule.week(self.league.weeks_bowled).map(|week| week.date);
        self.counted_fixtures().last().and_then(|fixture| fixture.date).max(taken_over)
    }

    /// The number of the latest week that has been bowled, or 0 before the first.
    pub fn latest_week(&self) -> usize {
        let keyed = self.counted_fixtures().last().map_or(0, |fixture| self.week_of(fixture.date));
        keyed.max(self.league.weeks_bowled)
    }

    /// The next night of the schedule, or else a date after every other.
    pub fn next_night(&self) -> Date {
        self.week_after(self.night()).map_or(Date::MAX, |week| week.date)
    }

    /// The nights that have scores, up to the latest, oldest first.
    pub fn nights(&self) -> Vec<Option<Date>> {
        let mut nights: Vec<_> =
            self.counted_fixtures().iter().map(|fixture| fixture.date).collect();
        nights.dedup();
        nights
    }

    /// The schedule's weeks or, without one, a week for each night that has been bowled.
    pub fn weeks(&self) -> &[Week] {
        &self.calendar.weeks
    }

    pub fn week_of(&self, night: Option<Date>) -> usize {
        self.rulebook.week_of(night)
    }

    pub fn week_on(&self, night: Option<Date>) -> Option<&Week> {
        self.calendar.week_on(night?)
    }

    /// The first week of the schedule after this night.
    pub fn week_after(&self, night: Option<Date>) -> Option<&Week> {
        self.league.schedule.weeks.iter().find(|week| Some(week.date) > night)
    }

    /// The week's bookings. A position round gets its teams once the week before has been bowled.
    pub fn bookings(&self, week: &Week) -> Vec<Booking> {
        let mut bookings = week.bookings.clone();
        if week.is_position_round() && week.date <= self.next_night() {
            let teams = self.in_order_of_position(week);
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
    pub fn outstanding(&self, is_due: impl Fn(Date) -> bool) -> Vec<(&Week, Booking)> {
        let mut outstanding = Vec::new();
        for week in self.league.schedule.weeks.iter().filter(|week| is_due(week.date)) {
            for booking in self.bookings(week) {
                let is_owed = week.number > self.league.weeks_bowled || booking.is_postponed;
                if is_owed && !booking.is_bye() && !self.is_bowled(week, &booking) {
                    outstanding.push((week, booking));
                }
            }
        }
        outstanding
    }

    pub fn has_begun(&self, week: &Week, booking: &Booking) -> bool {
        booking.teams().into_iter().any(|team| self.sides_on(week.date, team).next().is_some())
    }

    pub fn is_bowled(&self, week: &Week, booking: &Booking) -> bool {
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

    /// The matches in which both teams have scores, but some games are missing or unfinished.
    pub fn unfinished(&self) -> impl Iterator<Item = &Fixture> {
        self.fixtures.iter().filter(|fixture| {
            let games = self.rules_on(fixture.date).games.map_or(0, Count::get);
            let is_short = |side: &Side| {
                side.games.len() < games || side.entries().any(|entry| entry.next_ball().is_some())
            };
            fixture.sides().all(Side::has_scores) && fixture.sides().any(is_short)
        })
    }

    /// The matches in a week whose totals were already entered when the league was taken over. A
    /// make-up that was still owed then is not counted twice, so it is left out.
    pub fn counted_twice(&self) -> impl Iterator<Item = &Fixture> {
        self.fixtures.iter().filter(|fixture| {
            let is_owed = |booking: &Booking| {
                booking.is_postponed && booking.teams().contains(&&fixture.home.team)
            };
            self.week_of(fixture.date) <= self.league.weeks_bowled
                && !self.calendar.bookings_on(fixture.date).iter().any(is_owed)
        })
    }

    /// The week's matches as the schedule has them, and any others that were bowled in it. A
    /// booking whose teams met other opponents gives way to the matches that they did bowl.
    pub fn matches_of(&self, week: &Week) -> Vec<Booking> {
        let (mut matches, bowled) = (self.bookings(week), self.fixtures_on(week.date));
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

    /// The result of this team's match against this opponent, whether or not its week has come.
    pub fn outcome_of(&self, night: Date, teams: &[&Team]) -> Option<&MatchResult> {
        let all = self.outcomes().iter().chain(self.pre_bowls());
        all.filter(|outcome| outcome.date == Some(night))
            .find(|outcome| outcome.teams.iter().all(|side| teams.contains(&&side.team)))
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

    /// Orders the teams for a position round, by the standings before its night. Teams that have
    /// already met that night stay paired, even if a correction has since changed the standings.
    fn in_order_of_position(&self, week: &Week) -> Vec<Team> {
        let (night, before) = (week.date, week.number - 1);
        let standings = self
            .standings_through(before, Span::Part(self.league.parts.containing(before)))
            .into_iter();
        let mut waiting: Vec<Team> = standings.map(|record| record.team).collect();
        let has_left = |team: &Team| {
            self.league.withdrawn.get(team.id()).is_some_and(|&from| from <= week.number)
        };
        waiting.retain(|team| self.league.team(team.name()).is_some() && !has_left(team));
        let opponent = |team: &Team| {
            self.sides_on(night, team)
                .next()
                .map_or(Opponent::Unknown, |side| side.opponent.clone())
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
}
