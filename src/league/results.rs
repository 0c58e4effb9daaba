//! The matches of a league that count, as far as they are known.

use std::collections::HashSet;

use jiff::civil::Date;

use super::namesakes::Namesakes;
use super::rulebook::Rulebook;
use super::{Booking, Count, Fixture, League, Schedule, SheetGame, Week};
use crate::series::{Opponent, Person, Series, Team, TeamId};

#[derive(Clone, Debug)]
pub struct Results {
    pub league: League,
    /// The schedule or, without one, a week for each night.
    pub(super) calendar: Schedule,
    /// The matches, oldest first.
    pub(super) fixtures: Vec<Fixture>,
    pub(super) namesakes: Namesakes,
    pub(super) rulebook: Rulebook,
    /// The cards that are saved with a lineup and no score: each one's index, night and teams.
    pub(super) lineups_only: Vec<(usize, Option<Date>, Vec<Team>)>,
    /// Every week up to this day counts in the standings, even if all of its matches were
    /// pre-bowled.
    pub(super) come_by: Option<Date>,
    /// The names of the saved files that cannot be read. Any of them may be one of the league's
    /// matches.
    pub unread: Vec<String>,
    /// Each whole game of the league's play-offs.
    pub play_off_games: Vec<(Person, u16)>,
}

impl Results {
    pub fn of_series<'a>(
        league: League,
        series: impl IntoIterator<Item = &'a Series>,
        unread: Vec<String>,
    ) -> Self {
        let mut series: Vec<Series> = series.into_iter().cloned().collect();
        for series in &mut series {
            league.identify_all_in(series);
        }
        let calendar = league.calendar(series.iter());
        let fixtures = Fixture::all_in(series.iter().enumerate(), &calendar);
        let unbegun = series.iter().enumerate().filter(|(_, series)| !series.has_begun());
        let lineups_only = unbegun.map(|(index, series)| {
            (
                index,
                calendar.night_of(series),
                series.current().teams().into_iter().cloned().collect(),
            )
        });
        Self {
            lineups_only: lineups_only.collect(),
            ..Self::new(league, calendar, fixtures, unread)
        }
    }

    pub fn of_sheets(league: League, games: Vec<SheetGame>) -> Self {
        let calendar = if league.schedule.is_empty() {
            Schedule::of_days(games.iter().filter_map(|game| game.day), league.weeks_bowled)
        } else {
            league.schedule.clone()
        };
        let fixtures = Fixture::all_among(SheetGame::by_day(games), &calendar);
        Self::new(league, calendar, fixtures, Vec::new())
    }

    fn new(
        league: League,
        calendar: Schedule,
        mut fixtures: Vec<Fixture>,
        unread: Vec<String>,
    ) -> Self {
        for night in fixtures.chunk_by_mut(|fixture, next| fixture.date == next.date) {
            follow_schedule(night, calendar.bookings_on(night[0].date));
            give_bye_to_odd_team(night);
            align_second_matches(night);
        }
        let rulebook = Rulebook::of(&league, &calendar);
        for fixture in &mut fixtures {
            if let Some(games) = rulebook.on(fixture.date).games.map(Count::get) {
                fixture.keep_first_games(games);
            }
        }
        let namesakes = Namesakes::among(&league, &fixtures);
        for fixture in &mut fixtures {
            let night = fixture.date;
            for entry in fixture.entries_mut().filter(|_| namesakes.clashes().next().is_some()) {
                *entry = entry.identified(|person, team| namesakes.identify(person, team, night));
            }
        }
        Self {
            league,
            calendar,
            fixtures,
            namesakes,
            rulebook,
            lineups_only: Vec::new(),
            come_by: None,
            play_off_games: Vec::new(),
            unread,
        }
    }

    /// The results as they stood at the end of this day.
    pub fn through(mut self, day: Option<Date>) -> Self {
        self.fixtures
            .retain(|fixture| fixture.date <= day && fixture.date.is_some() == day.is_some());
        Self { come_by: day, ..self }
    }

    /// Lets a fully pre-bowled week count once `today` has reached its date.
    pub fn seen_on(mut self, today: Date) -> Self {
        let is_all_in = |week: &&Week| {
            let matches = self.fixtures.iter().filter(|fixture| fixture.date == Some(week.date));
            week.date <= today && matches.count() >= week.bookings.len()
        };
        self.come_by =
            self.come_by.or(self.calendar.weeks.iter().rfind(is_all_in).map(|week| week.date));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.fixtures.is_empty()
    }
}

/// Gives a team with no known opponent the one in the schedule, or its bye. The schedule is ignored
/// if that opponent already has a side that night.
fn follow_schedule(night: &mut [Fixture], bookings: &[Booking]) {
    let bowled: HashSet<TeamId> =
        night.iter().flat_map(Fixture::sides).map(|side| side.team.id().clone()).collect();
    for Fixture { home, .. } in night.iter_mut().filter(|fixture| !fixture.home.opponent.is_known())
    {
        let booked = Booking::opponent_among(bookings, &home.team);
        if booked.team().is_none_or(|team| !bowled.contains(team.id())) {
            home.opponent = booked;
        }
    }
}

/// If every other team has an opponent, the team that is left over had a bye.
fn give_bye_to_odd_team(night: &mut [Fixture]) {
    let has_others = night.len() > 1;
    let mut alone = night.iter_mut().filter(|fixture| fixture.away.is_none());
    if let (Some(odd), None) = (alone.next(), alone.next())
        && has_others
        && !odd.home.opponent.is_known()
    {
        odd.home.opponent = Opponent::Bye;
    }
}

fn align_second_matches(night: &mut [Fixture]) {
    let (mut seen, mut twice) = (HashSet::new(), HashSet::new());
    for side in night.iter().flat_map(Fixture::sides) {
        if !seen.insert(side.team.id()) {
            twice.insert(side.team.id().clone());
        }
    }
    for fixture in night {
        if fixture.sides().any(|side| twice.contains(side.team.id())) {
            fixture.align_numbers();
        }
    }
}
