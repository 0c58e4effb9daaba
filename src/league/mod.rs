//! A league and its season. Only the rules, the rosters and the schedule are stored: averages, points and
//! standings are worked out from the games each time.

mod averages;
mod changes;
mod facts;
mod fixture;
mod highs;
pub mod pairing;
mod points;
mod progress;
mod results;
mod round_robin;
mod rules;
mod schedule;
mod scheduling;
mod season;
mod sheet;
mod side;
mod starting;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use jiff::civil::Date;

use crate::series::{Aliases, Name, OutOfRange, Score, Series, Team, fold};
pub use changes::ChangeError;
pub use facts::LeagueFacts;
pub use fixture::Fixture;
pub use highs::High;
pub use points::{MatchResult, TeamNight};
pub use results::Results;
pub use rules::{Count, GameCount, LeagueRules, PointRules, TeamSize, Unopposed};
pub use schedule::{Booking, Rivals, Schedule, Week};
pub use scheduling::Outline;
pub use season::{Season, TeamRecord};
pub use sheet::{NoTeam, SheetGame, SheetReader};
pub use side::Side;
pub use starting::{NoWeek, Start};

#[derive(Clone, Debug, PartialEq)]
pub struct League {
    pub name: Name,
    /// What its series know it by, which stays if its name is changed.
    pub id: Name,
    pub rules: LeagueRules,
    /// Each team's in the order of its lineup.
    pub members: Vec<Member>,
    /// Those who have left. Their entering averages still count for the weeks that they bowled.
    pub former_members: Vec<Member>,
    /// Each name that a team once had, with that team.
    pub former_names: Vec<(Name, Team)>,
    /// It is empty for a league that has none.
    pub schedule: Schedule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub name: Name,
    /// `None` for a substitute.
    pub team: Option<Team>,
    /// Their entering average.
    pub average: Option<Score>,
}

impl League {
    /// The id that a name gives, which is safe as the name of a file on any system.
    pub fn id_for(name: &Name) -> Option<Name> {
        let folded = fold(name.as_str());
        let words: Vec<&str> = folded
            .split(|mark: char| !mark.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        words.join("-").parse().ok()
    }

    /// For score sheets that belong to no league.
    pub fn informal(name: Name, rules: LeagueRules) -> Self {
        Self {
            id: name.clone(),
            name,
            rules,
            members: Vec::new(),
            former_members: Vec::new(),
            former_names: Vec::new(),
            schedule: Schedule::default(),
        }
    }

    /// In the order of the roster, which gives them their numbers.
    pub fn teams(&self) -> Vec<&Team> {
        let mut seen = HashSet::new();
        let teams = self.members.iter().filter_map(|member| member.team.as_ref());
        teams.filter(|team| seen.insert(team.id())).collect()
    }

    /// By its name, a name that it once had, or its number.
    pub fn team(&self, name: &Name) -> Option<&Team> {
        let teams = self.teams();
        let numbered = || teams.get(name.as_str().parse::<usize>().ok()?.checked_sub(1)?);
        let named = teams.iter().find(|team| team.name().matches(name)).copied();
        named.or_else(|| self.once_called(name)).or_else(|| numbered().copied())
    }

    pub fn once_called(&self, name: &Name) -> Option<&Team> {
        self.former_names.iter().find(|(former, _)| former.matches(name)).map(|(_, team)| team)
    }

    /// Gives the teams of a saved series the names that they have now.
    pub fn rename_teams_in(&self, series: &mut Series) {
        for (former, team) in &self.former_names {
            series.rename_team(former, team);
        }
    }

    /// Its schedule or, without one, a week for each night of its series.
    pub fn calendar<'a>(&self, series: impl Iterator<Item = &'a Series> + Clone) -> Schedule {
        if self.schedule.is_empty() { Schedule::of_series(series) } else { self.schedule.clone() }
    }

    /// The week that a match of this night is saved with. Without a schedule, a number would shift
    /// when an earlier night came in, so only a match bowled on another day has one.
    pub fn week_to_record(
        &self,
        calendar: &Schedule,
        night: Date,
        day: Option<Date>,
    ) -> Option<usize> {
        if self.schedule.is_empty() && day == Some(night) {
            return None;
        }
        calendar.week_on(night).map(|week| week.number)
    }

    pub fn roster<'a>(&'a self, team: &'a Team) -> impl Iterator<Item = &'a Member> {
        self.members.iter().filter(|member| member.team.as_ref().map(Team::id) == Some(team.id()))
    }

    pub fn respell(&mut self, aliases: &Aliases) {
        for member in self.members.iter_mut().chain(&mut self.former_members) {
            member.name = aliases.resolve(&member.name).clone();
        }
    }
}

impl Member {
    /// The fraction is dropped. Nothing, a dash or a zero is no average.
    pub fn read_average(text: &str) -> Result<Option<Score>, OutOfRange> {
        let is_fraction = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_digit());
        match text
            .split_once(['.', ','])
            .filter(|(_, fraction)| is_fraction(fraction))
            .map_or(text, |(whole, _)| whole)
        {
            "" | "-" | "0" => Ok(None),
            whole => whole.parse().map(Some),
        }
    }
}
