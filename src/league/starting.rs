//! Finding the card for a match, which is never started twice.

use jiff::civil::Date;

use super::{Booking, Season, Week, facts, progress};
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

/// Finds the match's saved card, or makes a new one. If no opponent is named, the team is alone
/// on its card: it meets the scheduled opponent, whose scores come separately, or has a bye.
pub fn start(season: &Season, mut wanted: Match, day: Date) -> Result<Start, NoWeek> {
    let week = week_for(season, wanted.week, day)?;
    let night = week.map_or(day, |week| week.date);
    wanted.week = season.league.week_to_record(&season.calendar, night, Some(day));
    let mut teams = vec![wanted.home.clone()];
    teams.extend(wanted.opponent.team().cloned());
    if !wanted.opponent.is_known() {
        let bookings = week.map(|week| progress::bookings(season, week)).unwrap_or_default();
        let booked = Booking::opponent_among(&bookings, &wanted.home);
        wanted.opponent = if booked.is_known() { booked } else { Opponent::Bye };
    }

    let saved_in = |team: &Team| series_with(season, team, &wanted, night);
    let missing: Vec<_> = teams.iter().filter(|team| saved_in(team).is_none()).collect();
    Ok(match saved_in(&teams[0]) {
        Some(index) if missing.is_empty() => Start::Saved(index),
        _ => Start::New(facts::card_for(
            &season.league,
            &wanted,
            &missing,
            season.rules_on(Some(night)),
        )),
    })
}

/// The index of the saved series that has this team's part of the match, if any has.
pub(super) fn series_with(
    season: &Season,
    team: &Team,
    wanted: &Match,
    night: Date,
) -> Option<usize> {
    let opponent = if *team == wanted.home {
        wanted.opponent.clone()
    } else {
        Opponent::Team(wanted.home.clone())
    };
    let side = season.sides_on(night, team).find(|side| !side.opponent.contradicts(&opponent));
    let mut lineups = season.lineups_only.iter();
    let lineup = lineups.find(|(_, date, teams)| *date == Some(night) && teams.contains(team));
    side.and_then(|side| side.sources.first().copied()).or(lineup.map(|&(index, ..)| index))
}

/// Finds the week by its number, or else by `day`. Without a schedule, any day may be a new
/// week.
fn week_for(season: &Season, number: Option<usize>, day: Date) -> Result<Option<&Week>, NoWeek> {
    match (number, season.calendar.week_on(day)) {
        (Some(number), _) => {
            season.calendar.week(number).map(Some).ok_or(NoWeek::NoSuchWeek(number))
        }
        (None, None) if !season.league.schedule.is_empty() => Err(NoWeek::NotANight(day)),
        (None, week) => Ok(week),
    }
}
