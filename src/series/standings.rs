//! Totals over games and teams, and who is ahead.

use std::{cmp::Reverse, iter::Sum, sync::Arc};

use super::{BowlerId, Entry, Name, Play, Round};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub scratch: u32,
    pub with_handicap: u32,
}

impl Sum for Totals {
    fn sum<I: Iterator<Item = Self>>(totals: I) -> Self {
        totals.fold(Self::default(), |sum, next| Self {
            scratch: sum.scratch + next.scratch,
            with_handicap: sum.with_handicap + next.with_handicap,
        })
    }
}

/// The sum of `totals` over the earlier games and this one.
pub fn series_totals(
    earlier: &[Arc<Round>],
    round: &Round,
    totals: impl Fn(&Round) -> Option<Totals>,
) -> Totals {
    earlier.iter().map(Arc::as_ref).chain([round]).filter_map(totals).sum()
}

/// Who is ahead, counting handicaps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lead<'a> {
    /// More than one in a tie.
    pub leaders: Vec<&'a str>,
    pub total: u32,
    /// How far behind the next best is, if there is one.
    pub margin: Option<u32>,
}

impl Round {
    /// The teams, in the order they first appear.
    pub fn teams(&self) -> Vec<&Name> {
        let mut teams: Vec<&Name> = Vec::new();
        for team in
            self.entries().filter(|entry| !entry.pacer).filter_map(|entry| entry.team.as_ref())
        {
            if !teams.iter().any(|known| known.matches(team)) {
                teams.push(team);
            }
        }
        teams
    }

    pub fn totals_of(&self, bowler: BowlerId) -> Option<Totals> {
        self.entry(bowler).map(|entry| entry.totals(self.terms()))
    }

    pub fn team_totals(&self, team: &Name) -> Totals {
        let counts = |entry: &&Entry| {
            !entry.pacer && entry.team.as_ref().is_some_and(|own| own.matches(team))
        };
        self.entries().filter(counts).map(|entry| entry.totals(self.terms())).sum()
    }

    /// The leading team if there are two or more, and otherwise the leading bowler.
    pub fn lead(&self) -> Option<Lead<'_>> {
        let teams = self.teams();
        let mut ranked: Vec<(&str, Totals)> = if teams.len() > 1 {
            teams.into_iter().map(|team| (team.as_str(), self.team_totals(team))).collect()
        } else {
            let competes = |entry: &&Entry| {
                !entry.pacer && !entry.sat_out() && !matches!(entry.play, Play::Blind(_))
            };
            self.entries()
                .filter(competes)
                .map(|entry| (entry.label(), entry.totals(self.terms())))
                .collect()
        };
        ranked.sort_by_key(|(_, totals)| Reverse(totals.with_handicap));
        let total = ranked.first()?.1.with_handicap;
        let (leaders, behind) =
            ranked.split_at(ranked.partition_point(|(_, totals)| totals.with_handicap == total));
        Some(Lead {
            leaders: leaders.iter().map(|(name, _)| *name).collect(),
            total,
            margin: behind.first().map(|(_, totals)| total - totals.with_handicap),
        })
    }
}
