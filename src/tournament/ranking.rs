//! Putting entrants in order, and finding the ties that someone must settle.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use super::{EntrantGame, Tournament};

/// An entrant's line in one stage.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub entrant: usize,
    /// Ranks count from 1, and tied entrants share a rank.
    pub rank: usize,
    /// The entrant's games, in a stage that counts pins. `None` is a bye.
    pub games: Vec<Option<EntrantGame>>,
    /// The pins carried over from the stage before.
    pub carried: u32,
    pub bonus: u32,
    /// The pins that decide the rank: the games with handicap, plus `carried` and `bonus`.
    pub total: u32,
    pub has_withdrawn: bool,
}

/// Entrants who are tied for something that must be decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tie {
    /// The number of the stage that the tie is in, or 0 for a tie in the seeds before the first.
    pub stage: usize,
    pub entrants: Vec<usize>,
    pub stake: Stake,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// The tie is on the cut line, so only some of the entrants can go through.
    Cut,
    /// The tie is for seeds in the next stage. The number is the best seed at stake.
    Seed(usize),
    /// The match with this number ended in a tie.
    Match(usize),
    FirstPlace,
}

/// The rulings and roll-offs that can separate two entrants who are tied in one stage.
pub(super) struct TieBreaks<'a> {
    pub tournament: &'a Tournament,
    /// The stage's number.
    pub stage: usize,
    pub roll_offs: &'a [BTreeMap<usize, u32>],
}

impl Standing {
    pub fn scored_games(&self) -> impl Iterator<Item = &EntrantGame> {
        self.games.iter().flatten().filter(|game| game.has_score())
    }

    pub fn scratch(&self) -> u32 {
        self.scored_games().map(|game| game.totals().scratch).sum()
    }

    pub fn handicap(&self) -> u32 {
        self.total - self.carried - self.bonus - self.scratch()
    }

    /// The index of the first game that the entrant has yet to finish.
    pub fn next_game(&self) -> Option<usize> {
        let is_unfinished =
            |game: &Option<EntrantGame>| game.as_ref().is_some_and(|game| !game.is_finished());
        self.games.iter().position(is_unfinished).filter(|_| !self.has_withdrawn)
    }

    pub fn games_left(&self) -> usize {
        let unfinished = self.games.iter().flatten().filter(|game| !game.is_finished());
        if self.has_withdrawn { 0 } else { unfinished.count() }
    }
}

impl TieBreaks<'_> {
    /// Returns `Greater` if `one` is ahead of `other`. The director's latest ruling overrules a
    /// roll-off.
    pub fn between(&self, one: usize, other: usize) -> Ordering {
        let names = [one, other].map(|entrant| &self.tournament.entrants[entrant].name);
        let rulings =
            self.tournament.rulings.iter().rev().filter(|ruling| ruling.stage == self.stage);
        let ruled = rulings.map(|ruling| {
            let is_ahead = |first: usize| {
                ruling.ahead.matches(names[first])
                    && ruling.behind.iter().any(|name| name.matches(names[1 - first]))
            };
            is_ahead(0).cmp(&is_ahead(1))
        });
        let rolled =
            self.roll_offs.iter().filter_map(|pins| Some(pins.get(&one)?.cmp(pins.get(&other)?)));
        ruled.chain(rolled).find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    }

    /// Sorts the standings, with the greatest merit first, and gives each a rank. Entrants whom no
    /// tie-break separates share a rank and keep their order.
    pub fn rank<Merit: Ord>(&self, standings: &mut [Standing], merit: impl Fn(&Standing) -> Merit) {
        standings.sort_by_key(|standing| Reverse(merit(standing)));
        let mut ahead = 0;
        for level in standings.chunk_by_mut(|above, below| merit(above) == merit(below)) {
            let entrants: Vec<usize> = level.iter().map(|standing| standing.entrant).collect();
            let losses = |standing: &Standing| {
                entrants
                    .iter()
                    .filter(|&&other| self.between(standing.entrant, other).is_lt())
                    .count()
            };
            level.sort_by_cached_key(losses);
            for inseparable in level.chunk_by_mut(|above, below| losses(above) == losses(below)) {
                for standing in inseparable.iter_mut() {
                    standing.rank = ahead + 1;
                }
                ahead += inseparable.len();
            }
        }
    }
}

/// Finds the ties that leave the best `places` entrants in doubt. With `seeded`, their order
/// matters too, so any tie among them counts. `stage` is the number of the stage that the standings
/// are from.
pub(super) fn ties_among(
    standings: &[&Standing],
    places: usize,
    seeded: bool,
    stage: usize,
) -> Vec<Tie> {
    let (mut ties, mut ahead) = (Vec::new(), 0);
    for level in standings.chunk_by(|above, below| above.rank == below.rank) {
        let stake = if ahead + level.len() > places {
            Some(Stake::Cut)
        } else {
            seeded.then_some(Stake::Seed(ahead + 1))
        };
        if let Some(stake) = stake.filter(|_| level.len() > 1 && ahead < places) {
            let entrants = level.iter().map(|standing| standing.entrant).collect();
            ties.push(Tie { stage, entrants, stake });
        }
        ahead += level.len();
    }
    ties
}
