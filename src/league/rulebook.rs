//! Which week a night is, and so which rules it is bowled under.

use jiff::civil::Date;

use super::{League, LeagueRules, Schedule};

#[derive(Clone, Debug)]
pub struct Rulebook {
    /// Each night of the calendar, with its week's number.
    weeks: Vec<(Date, usize)>,
    first_week: usize,
    at_start: LeagueRules,
    /// Each week in which a rule changes, with the rules from then on.
    changed: Vec<(usize, LeagueRules)>,
}

impl Rulebook {
    pub fn of(league: &League, calendar: &Schedule) -> Self {
        let changes = league.rule_changes.iter();
        Self {
            weeks: calendar.weeks.iter().map(|week| (week.date, week.number)).collect(),
            first_week: calendar.weeks.first().map_or(league.weeks_bowled + 1, |week| week.number),
            at_start: league.rules,
            changed: changes.map(|change| (change.week, league.rules_in(change.week))).collect(),
        }
    }

    /// A night that is not in the calendar counts as the week after the last one before it.
    pub fn week_of(&self, night: Option<Date>) -> usize {
        match self.weeks.iter().rfind(|&&(date, _)| Some(date) <= night) {
            Some(&(date, number)) => number + usize::from(Some(date) < night),
            None => self.first_week,
        }
    }

    pub fn on(&self, night: Option<Date>) -> &LeagueRules {
        let week = self.week_of(night);
        let latest = self.changed.iter().rfind(|&&(from, _)| from <= week);
        latest.map_or(&self.at_start, |(_, rules)| rules)
    }
}
