//! Making a league's schedule, around the weeks that have been bowled.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;

use super::lane_plan::{self, WeekPlan};
use super::round_robin::{Meeting, Meetings};
use super::{Booking, Fixture, Rivals, Schedule, Season, Week};
use crate::series::{LanePair, Team};

/// What a league's secretary asks for in a schedule.
pub struct Outline {
    pub start: Date,
    pub weeks: usize,
    pub pairs: Vec<LanePair>,
    pub holidays: Vec<Date>,
    pub position_rounds: Vec<usize>,
}

#[derive(Debug, thiserror::Error)]
pub enum OutlineError {
    #[error("A schedule needs two teams or more.")]
    TooFewTeams,
    #[error("{teams} teams need {} lanes. Give more with --lanes.", teams / 2 * 2)]
    TooFewLanes { teams: usize },
    #[error("{0} is not one of the league's nights, so it cannot be skipped.")]
    NotANight(Date),
    #[error(
        "Week {0} cannot be a position round: it must be in the season, after the first, and not bowled."
    )]
    NoPositionRound(usize),
    #[error("Week {0} has been bowled, so the season needs at least {0} weeks.")]
    TooFewWeeks(usize),
    #[error(
        "There is no night for week {0} before the next week that has been bowled. Start earlier, or skip fewer nights."
    )]
    NoNight(usize),
    #[error("Week {0} would not come after the week before it. Check the dates of both weeks.")]
    OutOfOrder(usize),
}

/// The teams and the pairs of lanes. A draw refers to them only by their indexes here.
struct Seating<'a> {
    teams: Vec<&'a Team>,
    pairs: &'a [LanePair],
}

/// Draws up a schedule. A week that has scores is kept as it is, and so is an earlier week
/// whose matches are still owed.
pub fn draw_up(season: &Season, outline: &Outline) -> Result<Schedule, OutlineError> {
    let seating = Seating { teams: season.league.active_teams(), pairs: &outline.pairs };
    let mut weeks = outline.weeks_around(weeks_to_keep(season))?;
    seating.check()?;
    let mut met = Meetings::among(seating.teams.len());
    let booked = weeks.iter().flat_map(|week| &week.bookings);
    for meeting in booked.filter_map(|booking| seating.meeting(booking)) {
        met.add(meeting);
    }

    let is_open = |week: &&Week| week.bookings.is_empty();
    for &number in &outline.position_rounds {
        let week = weeks.iter_mut().skip(1).find(|week| week.number == number);
        match week {
            Some(week) if week.is_position_round() => {}
            Some(week) if week.bookings.is_empty() => week.bookings = seating.by_position(),
            _ => return Err(OutlineError::NoPositionRound(number)),
        }
    }
    let mut rounds = met.draw(weeks.iter().filter(is_open).count()).into_iter();
    let (mut plans, mut byes) = (Vec::new(), Vec::new());
    for week in &weeks {
        let is_fixed = !week.bookings.is_empty();
        let (on_pairs, bye) = if is_fixed {
            (seating.as_booked(&week.bookings), None)
        } else {
            seating.on_any_pairs(rounds.next().unwrap_or_default())
        };
        plans.push(WeekPlan { on_pairs, is_fixed });
        byes.push(bye);
    }
    lane_plan::balance(&mut plans, seating.teams.len());
    for ((week, plan), bye) in weeks.iter_mut().zip(plans).zip(byes) {
        if !plan.is_fixed {
            week.bookings = seating.book(&plan.on_pairs, bye);
        }
    }
    Ok(Schedule { weeks })
}

/// A schedule from elsewhere, with the weeks that have scores here left as they are.
pub fn adopt(season: &Season, mut offered: Vec<Week>) -> Result<Schedule, OutlineError> {
    for kept in
        weeks_to_keep(season).into_iter().filter(|week| !season.fixtures_on(week.date).is_empty())
    {
        offered.retain(|week| week.number != kept.number);
        offered.push(kept);
    }
    offered.sort_by_key(|week| week.number);
    match offered.windows(2).find(|weeks| weeks[0].date >= weeks[1].date) {
        Some(weeks) => Err(OutlineError::OutOfOrder(weeks[1].number)),
        None => Ok(Schedule { weeks: offered }),
    }
}

/// If the league had no schedule, each night bowled so far becomes a week of the new one.
fn weeks_to_keep(season: &Season) -> Vec<Week> {
    let is_kept = |week: &&Week| {
        Some(week.date) <= season.night() && !season.fixtures.is_empty()
            || !season.fixtures_on(week.date).is_empty()
    };
    let mut weeks: Vec<Week> = season.calendar.weeks.iter().filter(is_kept).cloned().collect();
    for week in weeks.iter_mut().filter(|week| week.bookings.is_empty()) {
        week.bookings = season.fixtures_on(week.date).iter().map(Fixture::as_booked).collect();
    }
    weeks
}

impl Outline {
    /// The whole season, with nothing booked in the weeks that are not `kept`.
    fn weeks_around(&self, kept: Vec<Week>) -> Result<Vec<Week>, OutlineError> {
        if let Some(last) = kept.last().filter(|last| last.number > self.weeks) {
            return Err(OutlineError::TooFewWeeks(last.number));
        }
        let kept = Schedule { weeks: kept };
        let mut holidays: BTreeSet<Date> = self.holidays.iter().copied().collect();
        let mut nights = self.start.series(1.week()).filter(|night| !holidays.remove(night));
        let mut weeks: Vec<Week> = Vec::new();
        for number in 1..=self.weeks {
            let before = weeks.last().map(|week| week.date);
            let week = kept.week(number).cloned().or_else(|| {
                let date = nights.find(|&night| Some(night) > before)?;
                Some(Week { number, date, bookings: Vec::new() })
            });
            let week = week.ok_or(OutlineError::NoNight(number))?;
            if Some(week.date) <= before {
                return Err(OutlineError::NoNight(number - 1));
            }
            weeks.push(week);
        }
        let is_unused = |&&day: &&Date| day.weekday() != self.start.weekday() || day < self.start;
        match holidays.iter().find(is_unused) {
            Some(&day) => Err(OutlineError::NotANight(day)),
            None => Ok(weeks),
        }
    }
}

impl Seating<'_> {
    fn check(&self) -> Result<(), OutlineError> {
        match self.teams.len() {
            0 | 1 => Err(OutlineError::TooFewTeams),
            teams if self.pairs.len() < teams / 2 => Err(OutlineError::TooFewLanes { teams }),
            _ => Ok(()),
        }
    }

    fn meeting(&self, booking: &Booking) -> Option<Meeting> {
        let seat = |team: &Team| self.teams.iter().position(|seated| seated.id() == team.id());
        match &booking.rivals {
            Rivals::Teams(home, Some(away)) => Some([seat(home)?, seat(away)?]),
            Rivals::Teams(home, None) if self.teams.len() % 2 == 1 => {
                Some([seat(home)?, self.teams.len()])
            }
            _ => None,
        }
    }

    /// The meeting that these bookings put on each pair of lanes.
    fn as_booked(&self, bookings: &[Booking]) -> Vec<Option<Meeting>> {
        let on_pair = |&pair: &LanePair| {
            self.meeting(bookings.iter().find(|booking| booking.lanes == Some(pair))?)
        };
        self.pairs.iter().map(on_pair).collect()
    }

    /// Puts a round's meetings on the pairs in any order, to be balanced later. If there is no pair
    /// to spare for the bye, the bye is returned separately.
    fn on_any_pairs(&self, mut round: Vec<Meeting>) -> (Vec<Option<Meeting>>, Option<Meeting>) {
        let bye = round.iter().position(|meeting| meeting.contains(&self.teams.len()));
        let unplaced =
            bye.filter(|_| round.len() > self.pairs.len()).map(|index| round.remove(index));
        ((0..self.pairs.len()).map(|pair| round.get(pair).copied()).collect(), unplaced)
    }

    fn book(&self, on_pairs: &[Option<Meeting>], bye: Option<Meeting>) -> Vec<Booking> {
        let placed = on_pairs.iter().zip(self.pairs);
        let placed = placed.filter_map(|(&meeting, &lanes)| Some((meeting?, Some(lanes))));
        let booking = |(meeting, lanes): (Meeting, _)| {
            let mut teams = meeting.into_iter().filter_map(|seat| self.teams.get(seat).copied());
            let rivals = Rivals::Teams(teams.next()?.clone(), teams.next().cloned());
            Some(Booking::new(lanes, rivals))
        };
        placed.chain(bye.map(|bye| (bye, None))).filter_map(booking).collect()
    }

    /// First meets second, third meets fourth, and an odd last team has the bye.
    fn by_position(&self) -> Vec<Booking> {
        let booking = |(pair, rank): (usize, usize)| {
            let rivals = Rivals::Places(rank, (rank < self.teams.len()).then_some(rank + 1));
            Booking::new(self.pairs.get(pair).copied(), rivals)
        };
        (1..=self.teams.len()).step_by(2).enumerate().map(booking).collect()
    }
}
