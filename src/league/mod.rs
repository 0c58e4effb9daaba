//! A league and its season. Only the rules, the rosters and the schedule are stored: averages,
//! points and standings are worked out from the games each time.
//!
//! Start with [`League`] in this file, which is what is stored. Then read `results.rs`, which
//! gathers the games into matches, and `season.rs`, which works out everything else.

mod averages;
pub mod changes;
mod facts;
mod fixture;
pub mod highs;
mod lane_plan;
mod namesakes;
pub mod next_season;
pub mod pairing;
pub mod paper;
mod parts;
mod points;
pub mod progress;
mod results;
mod round_robin;
mod rulebook;
mod rules;
mod schedule;
pub mod scheduling;
mod season;
mod settings;
mod sheet;
mod side;
mod so_far;
pub mod standings;
pub mod starting;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};

use jiff::civil::Date;

use crate::series::{
    Match, Merges, Name, Opponent, OutOfRange, Person, PersonId, Score, Series, Team, TeamId, fold,
};
pub use averages::Bowler;
pub use changes::ChangeError;
pub use facts::LeagueFacts;
pub use fixture::Fixture;
pub use highs::High;
pub use paper::{PaperError, PaperSheet};
pub use parts::{Parts, Span};
pub use points::{MatchResult, TeamNight};
pub use results::Results;
pub use round_robin::Meetings;
pub use rules::{
    BakerPoints, Count, GameCount, GameRange, LeagueRules, PointRules, TeamSize, Unopposed,
};
pub use schedule::{Booking, Rivals, Schedule, Week};
pub use scheduling::Outline;
pub use season::Season;
pub use settings::{RuleChange, Setting};
pub use sheet::{NoTeam, SheetGame, SheetReader};
pub use side::Side;
pub use so_far::{BowlerSoFar, Highs, PartSoFar, TeamSoFar};
pub use standings::{Adjustment, TeamRecord};
pub use starting::{NoWeek, Start};

#[derive(Clone, Debug, PartialEq)]
pub struct League {
    pub name: Name,
    /// Saved series refer to the league by this id, which stays the same if the league is renamed.
    pub id: Name,
    /// The rules at the start of the season, before any of `rule_changes`.
    pub rules: LeagueRules,
    /// The changes to the rules, sorted by week.
    pub rule_changes: Vec<RuleChange>,
    pub parts: Parts,
    /// How many weeks were bowled before this program took the league over.
    pub weeks_bowled: usize,
    /// What the teams did in those weeks.
    pub teams_so_far: BTreeMap<TeamId, TeamSoFar>,
    /// Each team that has left, with the first week that it missed.
    pub withdrawn: BTreeMap<TeamId, usize>,
    pub adjustments: Vec<Adjustment>,
    /// The bowlers and substitutes. Each team's members are in the order of its lineup.
    pub members: Vec<Member>,
    /// The bowlers who have left. Their entering averages still count for the weeks that they
    /// bowled.
    pub former_members: Vec<Member>,
    /// Each name that a team once had, with that team.
    pub former_names: Vec<(Name, Team)>,
    /// The schedule has no weeks if the league has not made one.
    pub schedule: Schedule,
    /// The data folder's merges, which apply to the league's bowlers as to anyone.
    pub merges: Merges,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    pub person: Person,
    /// `None` for a substitute.
    pub team: Option<Team>,
    /// The average that the bowler entered the season with.
    pub average: Option<Score>,
    /// The bowler's division, such as men or women. Each division has its own lists of highs.
    pub division: Option<Name>,
    pub so_far: BowlerSoFar,
}

/// The members who cannot be identified by name alone, keyed by team and by the name's id.
type ListedNamesakes<'a> = HashMap<(&'a TeamId, PersonId), &'a Person>;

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

    /// Makes a league with no rosters or schedule, for score sheets that belong to no league.
    pub fn informal(name: Name, rules: LeagueRules) -> Self {
        Self {
            id: name.clone(),
            name,
            rules,
            rule_changes: Vec::new(),
            parts: Parts::default(),
            weeks_bowled: 0,
            teams_so_far: BTreeMap::new(),
            withdrawn: BTreeMap::new(),
            adjustments: Vec::new(),
            members: Vec::new(),
            former_members: Vec::new(),
            former_names: Vec::new(),
            schedule: Schedule::default(),
            merges: Merges::default(),
        }
    }

    /// The teams in the order of the roster, which gives them their numbers.
    pub fn teams(&self) -> Vec<&Team> {
        let mut seen = HashSet::new();
        let teams = self.members.iter().filter_map(|member| member.team.as_ref());
        teams.filter(|team| seen.insert(team.id())).collect()
    }

    /// The teams that have not withdrawn.
    pub fn active_teams(&self) -> Vec<&Team> {
        self.teams().into_iter().filter(|team| !self.withdrawn.contains_key(team.id())).collect()
    }

    /// Finds a team by its name, a name that it once had, or its number.
    pub fn team(&self, name: &Name) -> Option<&Team> {
        let teams = self.teams();
        let numbered = || teams.get(name.as_str().parse::<usize>().ok()?.checked_sub(1)?);
        let named = teams.iter().find(|team| team.name().matches(name)).copied();
        let first_named = || teams.iter().find(|team| *team.id() == TeamId::from(name));
        named
            .or_else(|| self.once_called(name))
            .or_else(|| first_named().or_else(numbered).copied())
    }

    pub fn once_called(&self, name: &Name) -> Option<&Team> {
        self.former_names.iter().find(|(former, _)| former.matches(name)).map(|(_, team)| team)
    }

    /// Gives a saved series the league's teams as they are called now, and its people as the
    /// rosters and the merges have them.
    pub fn identify_all_in(&self, series: &mut Series) {
        let current = |team: &Team| {
            let mut listed = self.members.iter().filter_map(|member| member.team.as_ref());
            let found = listed.find(|listed| listed.id() == team.id());
            found.or_else(|| self.once_called(team.name())).unwrap_or(team).clone()
        };
        series.identify_teams(current);
        let namesakes = self.listed_namesakes();
        if !namesakes.is_empty() || !self.merges.0.is_empty() {
            series.identify_people(|person, team| self.identify(person, team, &namesakes));
        }
    }

    fn identify(
        &self,
        person: &Person,
        team: Option<&Team>,
        namesakes: &ListedNamesakes<'_>,
    ) -> Person {
        let resolved = self.merges.resolve(person);
        let listed = |id| namesakes.get(&(team?.id(), id)).copied();
        let listed = listed(person.as_recorded().id()).or_else(|| listed(resolved.id()));
        listed.cloned().unwrap_or(resolved)
    }

    /// Gives a team's bowler a separate id if another member has the same name. Neither keeps the
    /// name's usual id, because nothing says which of them it belongs to.
    pub fn tell_members_apart(&mut self) {
        let mut counts: HashMap<PersonId, usize> = HashMap::new();
        for member in &self.members {
            *counts.entry(member.person.id_by_name()).or_default() += 1;
        }
        for member in &mut self.members {
            if let Some(team) = &member.team
                && counts.get(&member.person.id()).is_some_and(|&count| count > 1)
            {
                member.person = member.person.namesake_on(&self.id, team);
            }
        }
    }

    fn listed_namesakes(&self) -> ListedNamesakes<'_> {
        let on_teams =
            self.members.iter().filter_map(|member| Some((member.team.as_ref()?, &member.person)));
        on_teams
            .filter(|(_, person)| !person.as_recorded().is_known_by_name())
            .map(|(team, person)| ((team.id(), person.as_recorded().id_by_name()), person))
            .collect()
    }

    /// The league's schedule or, if it has none, a week for each night on which a series was
    /// bowled.
    pub fn calendar<'a>(&self, series: impl Iterator<Item = &'a Series> + Clone) -> Schedule {
        if self.schedule.is_empty() {
            Schedule::of_series(series, self.weeks_bowled)
        } else {
            self.schedule.clone()
        }
    }

    /// The week number to save with a match that counts for `night` and was bowled on `day`.
    /// Without a schedule, week numbers shift when an earlier night is added, so a number is saved
    /// only for a make-up or a pre-bowl.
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

    pub fn with_merges(mut self, merges: Merges) -> Self {
        for member in self.members.iter_mut().chain(&mut self.former_members) {
            member.person = merges.resolve(&member.person);
        }
        Self { merges, ..self }
    }

    /// The part that contains the last week bowled before the league was taken over.
    pub fn part_so_far(&self) -> usize {
        self.parts.containing(self.weeks_bowled)
    }

    /// How many games of this part were bowled before the league was taken over.
    fn games_so_far(&self, part: usize) -> usize {
        let weeks = (1..=self.weeks_bowled).filter(|&week| self.parts.containing(week) == part);
        weeks.filter_map(|week| self.rules_in(week).games).map(Count::get).sum()
    }

    pub fn rules_in(&self, week: usize) -> LeagueRules {
        let mut rules = self.rules;
        for change in self.rule_changes.iter().filter(|change| change.week <= week) {
            // `set` cannot fail here, because each change was checked when it was made.
            change.setting.set(&mut rules, &change.value).ok();
        }
        rules
    }

    /// Gives a setting this value from this week to the end of the season.
    pub fn change_rule(
        &mut self,
        setting: Setting,
        value: &str,
        week: usize,
    ) -> Result<(), String> {
        self.rule_changes.retain(|change| change.setting != setting || change.week < week);
        if week <= 1 {
            setting.set(&mut self.rules, value)?;
        }
        let (before, mut rules) = (self.rules_in(week), self.rules_in(week));
        setting.set(&mut rules, value)?;
        if rules != before {
            self.rule_changes.push(RuleChange { week, setting, value: setting.value_in(&rules) });
            self.rule_changes.sort_by_key(|change| change.week);
        }
        let mut weeks = self.rule_changes.iter().map(|change| change.week).chain([1]);
        weeks.try_for_each(|week| self.rules_in(week).check())
    }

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

impl Member {
    pub fn new(person: Person, team: Option<Team>, average: Option<Score>) -> Self {
        Self { person, team, average, division: None, so_far: BowlerSoFar::default() }
    }

    /// Reads `Ana 150`, or just `Ana`, as a substitute.
    pub fn from_typed(text: &str) -> Result<Self, String> {
        let split = text
            .rsplit_once([' ', '\t', '='])
            .filter(|(_, last)| last.starts_with(|first: char| first.is_ascii_digit()));
        let (name, average) = split.unwrap_or((text, ""));
        let name =
            name.trim_end_matches([',', ' ']).parse::<Name>().map_err(|why| why.to_string())?;
        let average =
            Self::read_average(average).map_err(|why| format!("The average is wrong: {why}."))?;
        Ok(Self::new(Person::named(name), None, average))
    }

    pub fn name(&self) -> &Name {
        self.person.name()
    }

    /// Whether the two members have the same name and team. Two people may share a name only if
    /// their teams differ.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.team == other.team && self.person.id_by_name() == other.person.id_by_name()
    }

    /// Reads an average and drops its fraction. Empty text, a dash or a zero means no average.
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
