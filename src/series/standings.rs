//! Totals over games and teams, and who is ahead.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Add;

use super::{BowlerId, Entry, Round, Team, TeamId};
use crate::series::sides;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub scratch: u32,
    pub with_handicap: u32,
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            scratch: self.scratch + other.scratch,
            with_handicap: self.with_handicap + other.with_handicap,
        }
    }
}

/// Each bowler's and each team's totals over some games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    bowlers: BTreeMap<BowlerId, Totals>,
    pub(super) teams: BTreeMap<TeamId, Totals>,
}

impl Tally {
    pub fn of<'a>(rounds: impl IntoIterator<Item = &'a Round>) -> Self {
        let mut tally = Self::default();
        for round in rounds {
            tally.add(round);
        }
        tally
    }

    pub fn add(&mut self, round: &Round) {
        for entry in round.entries() {
            let totals = entry.totals(round.handicap_rules());
            self.bowlers.insert(entry.id, self.bowler(entry.id) + totals);
        }
        for (team, lineup) in sides::lineups(round) {
            let total = self.teams.entry(team.clone()).or_default();
            *total =
                lineup.iter().fold(*total, |sum, entry| sum + entry.totals(round.handicap_rules()));
        }
    }

    /// The totals with one more game, for that game's bowlers and teams only.
    pub fn after(&self, round: &Round) -> Self {
        let mut tally = Self::default();
        for entry in round.entries() {
            tally.bowlers.insert(entry.id, self.bowler(entry.id));
            tally
                .teams
                .extend(entry.team.as_ref().map(|team| (team.id().clone(), self.team(team))));
        }
        if round.roll_off().is_none() {
            tally.add(round);
        }
        tally
    }

    pub fn bowler(&self, id: BowlerId) -> Totals {
        self.bowlers.get(&id).copied().unwrap_or_default()
    }

    pub fn team(&self, team: &Team) -> Totals {
        self.teams.get(team.id()).copied().unwrap_or_default()
    }
}

/// Who is ahead, counting handicaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lead<'a> {
    /// The names of the leaders. There is more than one in a tie.
    pub leaders: Vec<&'a str>,
    pub is_of_teams: bool,
    pub total: u32,
    /// How far behind the next best is, if there is one.
    pub margin: Option<u32>,
}

impl<'a> Lead<'a> {
    pub(super) fn among(
        teams: Vec<&'a Team>,
        bowlers: impl Iterator<Item = &'a Entry>,
        tally: &Tally,
    ) -> Option<Self> {
        let is_of_teams = teams.len() > 1;
        let mut ranked: Vec<(&str, u32)> = if is_of_teams {
            teams
                .into_iter()
                .map(|team| (team.name().as_str(), tally.team(team).with_handicap))
                .collect()
        } else {
            bowlers.map(|entry| (entry.label(), tally.bowler(entry.id).with_handicap)).collect()
        };
        ranked.sort_by_key(|&(_, total)| Reverse(total));
        let &(_, total) = ranked.first()?;
        let (leaders, behind) =
            ranked.split_at(ranked.partition_point(|&(_, other)| other == total));
        Some(Self {
            leaders: leaders.iter().map(|&(name, _)| name).collect(),
            is_of_teams,
            total,
            margin: behind.first().map(|&(_, next_best)| total - next_best),
        })
    }

    /// Whether this bowler is a leader, or on a leading team.
    pub fn includes(&self, entry: &Entry) -> bool {
        let side = if self.is_of_teams {
            entry.team.as_ref().map(|team| team.name().as_str())
        } else {
            Some(entry.label())
        };
        side.is_some_and(|side| self.leaders.contains(&side))
    }

    pub(super) fn is_contested(&self) -> bool {
        self.leaders.len() > 1 || self.margin.is_some()
    }
}
