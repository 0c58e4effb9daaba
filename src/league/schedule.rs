//! The weeks of a season, and who meets whom in each.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::series::{BYE, LanePair, Opponent, Series, Team};

/// A season's weeks, sorted both by number and by date.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    pub weeks: Vec<Week>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Week {
    pub number: usize,
    pub date: Date,
    pub bookings: Vec<Booking>,
}

/// A match that is to be bowled, or a bye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booking {
    /// A bye may have no lanes.
    pub lanes: Option<LanePair>,
    pub rivals: Rivals,
    /// The match was not bowled in its week, and a make-up is owed.
    pub is_postponed: bool,
}

/// Who meets in a booking. The first team starts on the pair's first lane. With no second team, the
/// booking is a bye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rivals {
    Teams(Team, Option<Team>),
    /// A position round's match, between the teams with these ranks in the standings, from 1.
    Places(usize, Option<usize>),
}

impl Schedule {
    /// Makes a calendar for a league with no schedule: a week for each day, with nothing booked.
    /// The first week's number is `bowled + 1`.
    pub fn of_days(days: impl IntoIterator<Item = Date>, bowled: usize) -> Self {
        let days: BTreeSet<Date> = days.into_iter().collect();
        let week = |(number, date)| Week { number, date, bookings: Vec::new() };
        Self { weeks: (bowled + 1..).zip(days).map(week).collect() }
    }

    /// Calls [`Self::of_days`] with the days of these series. A make-up for one of those weeks does
    /// not add a week.
    pub fn of_series<'a>(series: impl Iterator<Item = &'a Series> + Clone, bowled: usize) -> Self {
        let series = series.filter(|series| series.has_begun());
        let ordinary = series.clone().filter(|series| series.occasion().week().is_none());
        let weeks = Self::of_days(ordinary.filter_map(Series::day), bowled);
        Self::of_days(series.filter_map(|series| weeks.night_of(series)), bowled)
    }

    /// Every pair of lanes that it uses, in order.
    pub fn pairs(&self) -> Vec<LanePair> {
        let mut pairs: Vec<LanePair> = self
            .weeks
            .iter()
            .flat_map(|week| &week.bookings)
            .filter_map(|booking| booking.lanes)
            .collect();
        pairs.sort_by_key(|pair| pair.0);
        pairs.dedup();
        pairs
    }

    pub fn is_empty(&self) -> bool {
        self.weeks.is_empty()
    }

    pub fn week(&self, number: usize) -> Option<&Week> {
        self.weeks.iter().find(|week| week.number == number)
    }

    pub fn week_on(&self, date: Date) -> Option<&Week> {
        self.weeks.iter().find(|week| week.date == date)
    }

    /// The date that a series counts for: its week's, or else its own.
    pub fn night_of(&self, series: &Series) -> Option<Date> {
        let week = series.occasion().week().and_then(|number| self.week(number));
        week.map(|week| week.date).or(series.day())
    }

    pub fn bookings_on(&self, date: Option<Date>) -> &[Booking] {
        date.and_then(|date| self.week_on(date)).map_or(&[], |week| &week.bookings)
    }

    pub fn teams(&self) -> impl Iterator<Item = &Team> {
        self.weeks.iter().flat_map(|week| &week.bookings).flat_map(Booking::teams)
    }

    pub(super) fn teams_mut(&mut self) -> impl Iterator<Item = &mut Team> {
        let bookings = self.weeks.iter_mut().flat_map(|week| &mut week.bookings);
        bookings.flat_map(|booking| match &mut booking.rivals {
            Rivals::Teams(home, away) => [Some(home), away.as_mut()].into_iter().flatten(),
            Rivals::Places(..) => [None, None].into_iter().flatten(),
        })
    }
}

impl Rivals {
    pub fn is_bye(&self) -> bool {
        matches!(self, Self::Teams(_, None) | Self::Places(_, None))
    }
}

impl Week {
    /// The first team that has two matches in this week.
    pub fn team_booked_twice(&self) -> Option<&Team> {
        let mut seen = BTreeSet::new();
        self.bookings.iter().flat_map(Booking::teams).find(|team| !seen.insert(team.id()))
    }

    pub fn is_position_round(&self) -> bool {
        self.bookings.iter().any(|booking| matches!(booking.rivals, Rivals::Places(..)))
    }
}

impl Booking {
    pub fn new(lanes: Option<LanePair>, rivals: Rivals) -> Self {
        Self { lanes, rivals, is_postponed: false }
    }

    /// Reads one match as a centre's schedule has it, with the teams' numbers: `1-2`. A number
    /// beyond the last team is the bye.
    pub fn from_numbers(
        text: &str,
        teams: &[&Team],
        lanes: Option<LanePair>,
    ) -> Result<Self, String> {
        let team = |number: &str| match number.trim().parse::<usize>() {
            Ok(number @ 1..) if number <= teams.len().next_multiple_of(2) => {
                Ok(teams.get(number - 1).copied().cloned())
            }
            _ if number.trim().eq_ignore_ascii_case(BYE) => Ok(None),
            _ => Err(format!(
                "{text} is not two of the teams' numbers, which go from 1 to {}",
                teams.len()
            )),
        };
        let (home, away) = text.split_once(['-', '–', 'v']).unwrap_or((text, ""));
        match (team(home)?, team(away)?) {
            (Some(home), away) if away.as_ref() != Some(&home) => {
                Ok(Self::new(lanes, Rivals::Teams(home, away)))
            }
            (None, Some(alone)) => Ok(Self::new(lanes, Rivals::Teams(alone, None))),
            _ => Err(format!("{text} is not two different teams")),
        }
    }

    /// The booking's teams. A position round has none until it is paired.
    pub fn teams(&self) -> Vec<&Team> {
        match &self.rivals {
            Rivals::Teams(home, away) => [home].into_iter().chain(away).collect(),
            Rivals::Places(..) => Vec::new(),
        }
    }

    pub fn is_bye(&self) -> bool {
        self.rivals.is_bye()
    }

    /// The opponent that these bookings give a team.
    pub fn opponent_among(bookings: &[Self], team: &Team) -> Opponent {
        let opponent = |booking: &Self| match &booking.rivals {
            Rivals::Teams(home, away) if home.id() == team.id() => {
                Some(away.clone().map_or(Opponent::Bye, Opponent::Team))
            }
            Rivals::Teams(home, Some(away)) if away.id() == team.id() => {
                Some(Opponent::Team(home.clone()))
            }
            _ => None,
        };
        bookings.iter().find_map(opponent).unwrap_or(Opponent::Unknown)
    }
}
