//! Finding the card for a match, which is never started twice.

use jiff::civil::Date;

use super::{Booking, League, Rivals, Season, Week};
use crate::series::{Match, Opponent, Series, Team};

pub enum Start {
    /// The match is saved already, in the series with this index among the league's.
    Saved(usize),
    New(Series),
}

#[derive(Debug, thiserror::Error)]
pub enum NoWeek {
    #[error("The league has no week {0}. Its weeks are listed by: bowling schedule")]
    NoSuchWeek(usize),
    #[error(
        "{0} is not a night in the league's schedule. For a make-up or a pre-bowl, say which week it is for with --week."
    )]
    NotANight(Date),
}

impl League {
    /// The match for a booking. Returns `None` for a position round that is not yet paired, or if a
    /// team is not in the league.
    pub fn match_for(&self, week: &Week, booking: &Booking) -> Option<Match> {
        let Rivals::Teams(home, away) = &booking.rivals else { return None };
        let team = |team: &Team| self.team(team.name()).cloned();
        let opponent = match away {
            Some(away) => Opponent::Team(team(away)?),
            None => Opponent::Bye,
        };
        Some(Match {
            league: self.id.clone(),
            week: Some(week.number),
            home: team(home)?,
            opponent,
        })
    }
}

impl Season {
    /// Finds the match's saved card, or makes a new one. If no opponent is named, the team is alone
    /// on its card: it meets the scheduled opponent, whose scores come separately, or has a bye.
    pub fn start(&self, mut wanted: Match, day: Date) -> Result<Start, NoWeek> {
        let week = self.week_for(wanted.week, day)?;
        let night = week.map_or(day, |week| week.date);
        wanted.week = self.league.week_to_record(&self.calendar, night, Some(day));
        let mut teams = vec![wanted.home.clone()];
        teams.extend(wanted.opponent.team().cloned());
        if !wanted.opponent.is_known() {
            let bookings = week.map(|week| self.bookings(week)).unwrap_or_default();
            let booked = Booking::opponent_among(&bookings, &wanted.home);
            wanted.opponent = if booked.is_known() { booked } else { Opponent::Bye };
        }

        let saved_in = |team: &Team| self.series_with(team, &wanted, night);
        let missing: Vec<_> = teams.iter().filter(|team| saved_in(team).is_none()).collect();
        Ok(match saved_in(&teams[0]) {
            Some(index) if missing.is_empty() => Start::Saved(index),
            _ => Start::New(self.league.card_for(&wanted, &missing, self.rules_on(Some(night)))),
        })
    }

    /// The index of the saved series that has this team's part of the match, if any has.
    pub(super) fn series_with(&self, team: &Team, wanted: &Match, night: Date) -> Option<usize> {
        let opponent = if *team == wanted.home {
            wanted.opponent.clone()
        } else {
            Opponent::Team(wanted.home.clone())
        };
        let side = self.sides_on(night, team).find(|side| !side.opponent.contradicts(&opponent));
        let mut lineups = self.lineups_only.iter();
        let lineup = lineups.find(|(_, date, teams)| *date == Some(night) && teams.contains(team));
        side.and_then(|side| side.sources.first().copied()).or(lineup.map(|&(index, ..)| index))
    }

    /// Finds the week by its number, or else by `day`. Without a schedule, any day may be a new
    /// week.
    fn week_for(&self, number: Option<usize>, day: Date) -> Result<Option<&Week>, NoWeek> {
        match (number, self.calendar.week_on(day)) {
            (Some(number), _) => {
                self.calendar.week(number).map(Some).ok_or(NoWeek::NoSuchWeek(number))
            }
            (None, None) if !self.league.schedule.is_empty() => Err(NoWeek::NotANight(day)),
            (None, week) => Ok(week),
        }
    }
}
