//! The weeks of a season, and who meets whom in each.

use std::collections::BTreeSet;

use jiff::civil::Date;

use crate::series::{LanePair, Opponent, Series, Team};

/// Its weeks are in order, by number and by date alike.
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
    /// A bye may have none.
    pub lanes: Option<LanePair>,
    pub rivals: Rivals,
}

/// The first has the first lane of the pair. Without a second, it is a bye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rivals {
    Teams(Team, Option<Team>),
    /// In a position round: whoever has these places in the standings, from 1.
    Places(usize, Option<usize>),
}

impl Schedule {
    /// For a league that has none: a week for each of these days, with nothing booked.
    pub fn of_days(days: impl IntoIterator<Item = Date>) -> Self {
        let days: BTreeSet<Date> = days.into_iter().collect();
        let week = |(number, date)| Week { number, date, bookings: Vec::new() };
        Self { weeks: (1..).zip(days).map(week).collect() }
    }

    /// The same for the days of these series. A make-up for one of those weeks adds none.
    pub fn of_series<'a>(series: impl Iterator<Item = &'a Series> + Clone) -> Self {
        let ordinary = series.clone().filter(|series| series.occasion().week().is_none());
        let weeks = Self::of_days(ordinary.filter_map(Series::day));
        Self::of_days(series.filter_map(|series| weeks.night_of(series)))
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

impl Week {
    pub fn is_position_round(&self) -> bool {
        self.bookings.iter().any(|booking| matches!(booking.rivals, Rivals::Places(..)))
    }
}

impl Booking {
    /// There are none until a position round is paired.
    pub fn teams(&self) -> Vec<&Team> {
        match &self.rivals {
            Rivals::Teams(home, away) => [home].into_iter().chain(away).collect(),
            Rivals::Places(..) => Vec::new(),
        }
    }

    pub fn is_bye(&self) -> bool {
        matches!(self.rivals, Rivals::Teams(_, None) | Rivals::Places(_, None))
    }

    /// Whom these bookings give a team.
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
