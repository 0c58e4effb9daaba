//! Totals, and who is ahead.

use std::collections::BTreeSet;

use crate::series::{Lead, Round, Tally, Team, Totals, totals_so_far};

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

    /// The leading team if there are two or more, and otherwise the leading bowler.
    pub fn lead(&self) -> Option<Lead<'_>> {
        let tally =
            if self.was_finished_early() { Tally::of([&self.judged()]) } else { Tally::of([self]) };
        Lead::among(self.teams(), self.entries().filter(|entry| entry.competes()), &tally)
    }

    /// The leading team, with blinds counted frame by frame. There is no leader while a team has
    /// yet to throw its first ball.
    pub fn lead_so_far(&self) -> Option<Lead<'_>> {
        let mut tally = Tally::default();
        for (team, lineup) in self.lineups() {
            let has_started = lineup.iter().any(|entry| entry.has_bowled());
            if !has_started && lineup.iter().any(|entry| entry.next_ball().is_some()) {
                return None;
            }
            let with_handicap = totals_so_far(&lineup, self.handicap_rules()).into_iter().sum();
            tally.teams.insert(team.clone(), Totals { scratch: 0, with_handicap });
        }
        Lead::among(self.teams(), std::iter::empty(), &tally)
    }

    /// The lead once the game is over, if there was anyone to beat.
    pub fn winner(&self) -> Option<Lead<'_>> {
        if self.is_over() && self.has_begun() && self.judged_after() != Some(0) {
            self.lead().filter(Lead::is_contested)
        } else {
            None
        }
    }
}
