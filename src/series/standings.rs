//! Totals over games and teams, and who is ahead.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Add;

use super::{BowlerId, Entry, Round, Team, TeamId};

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
#[derive(Clone, Debug, Default)]
pub struct Tally {
    bowlers: BTreeMap<BowlerId, Totals>,
    teams: BTreeMap<TeamId, Totals>,
}

impl Tally {
    pub fn of<'a>(rounds: impl IntoIterator<Item = &'a Round>) -> Self {
        let mut tally = Self::default();
        rounds.into_iter().for_each(|round| tally.add(round));
        tally
    }

    pub fn add(&mut self, round: &Round) {
        for entry in round.entries() {
            let totals = entry.totals(round.handicap_rules());
            self.bowlers.insert(entry.id, self.bowler(entry.id) + totals);
            if let Some(team) = &entry.team
                && !entry.pacer
            {
                self.teams.insert(team.id().clone(), self.team(team) + totals);
            }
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
        tally.add(round);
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
    /// More than one in a tie.
    pub leaders: Vec<&'a str>,
    pub is_of_teams: bool,
    pub total: u32,
    /// How far behind the next best is, if there is one.
    pub margin: Option<u32>,
}

impl Round {
    /// The teams, in the order they first appear.
    pub fn teams(&self) -> Vec<&Team> {
        let mut seen = BTreeSet::new();
        let members = self.entries().filter(|entry| !entry.pacer);
        members
            .filter_map(|entry| entry.team.as_ref())
            .filter(|team| seen.insert(team.id()))
            .collect()
    }

    pub fn totals_of(&self, bowler: BowlerId) -> Option<Totals> {
        self.entry(bowler).map(|entry| entry.totals(self.handicap_rules()))
    }

    /// The leading team if there are two or more, and otherwise the leading bowler.
    pub fn lead(&self) -> Option<Lead<'_>> {
        let teams = self.teams();
        let is_of_teams = teams.len() > 1;
        let mut ranked: Vec<(&str, Totals)> = if is_of_teams {
            let tally = Tally::of([self]);
            teams.into_iter().map(|team| (team.name().as_str(), tally.team(team))).collect()
        } else {
            let competes = |entry: &&Entry| !entry.pacer && !entry.sat_out() && !entry.is_blind();
            self.entries()
                .filter(competes)
                .map(|entry| (entry.label(), entry.totals(self.handicap_rules())))
                .collect()
        };
        ranked.sort_by_key(|(_, totals)| Reverse(totals.with_handicap));
        let total = ranked.first()?.1.with_handicap;
        let (leaders, behind) =
            ranked.split_at(ranked.partition_point(|(_, totals)| totals.with_handicap == total));
        Some(Lead {
            leaders: leaders.iter().map(|(name, _)| *name).collect(),
            is_of_teams,
            total,
            margin: behind.first().map(|(_, totals)| total - totals.with_handicap),
        })
    }
}
