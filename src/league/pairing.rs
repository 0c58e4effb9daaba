//! Working out who bowled whom on one night. This is the league's only guesswork. It is needed for
//! score sheets, and for a series that does not name its opponent. An import saves the result as a
//! match.

use std::borrow::{Borrow, BorrowMut};
use std::collections::HashMap;
use std::hash::Hash;

use super::side::{is_same_bowler, pair_of_lanes};
use super::{Booking, SheetGame, Side};
use crate::series::{Opponent, Team, TeamId, fold, label};

/// Two sides that met, or one that is left alone.
pub type Pair<T> = (T, Option<T>);

/// Gathers a night's games into a side for each team, or more for one that bowled twice.
pub fn sides(games: Vec<SheetGame>) -> Vec<Side> {
    let teams = teams_by_name(&games);
    let mut sides: Vec<Side> = Vec::new();
    let mut of_team: HashMap<TeamId, Vec<usize>> = HashMap::new();
    for game in games {
        let Some(team) = game.entry.team() else { continue };
        let mut said = Side::new(team.clone(), game.day);
        said.pair_of_lanes = pair_of_lanes(&game.entry);
        said.opponent =
            match game.opponent.team().and_then(|named| teams.get(&fold(named.name().as_str()))) {
                Some(team) => Opponent::Team(team.clone()),
                None => game.opponent.clone(),
            };
        let team_sides = of_team.entry(team.id().clone()).or_default();
        let index = team_sides.iter().copied().rfind(|&index| takes(&sides[index], &said, &game));
        let index = index.unwrap_or_else(|| {
            team_sides.push(sides.len());
            sides.push(said.clone());
            sides.len() - 1
        });
        let side = &mut sides[index];
        if !side.opponent.is_known() {
            side.opponent = said.opponent;
        }
        side.is_numbered &= game.number.is_some();
        side.sources.extend(game.source);
        let next = || side.games_of(&game.entry).next_back().unwrap_or(0) + 1;
        let number = game.number.unwrap_or_else(next);
        side.add(number, game.entry);
    }
    sides
}

/// Pairs sides as [`pair_as_written`] does, and then by the night's schedule. If just two sides are
/// left, and neither has an opponent or a lane, they are taken to have met.
pub fn pair<T: BorrowMut<Side>>(sides: Vec<T>, bookings: &[Booking]) -> Vec<Pair<T>> {
    let mut pairs = Vec::new();
    let mut left = pair_by_names_and_lanes(sides, &mut pairs);
    // Only a side with no lane takes its opponent from the schedule. Teams sometimes swap matches,
    // so a lane is better evidence.
    for side in left.iter_mut().map(T::borrow_mut).filter(|side| is_unplaced(side)) {
        side.opponent = Booking::opponent_among(bookings, &side.team);
    }
    left = pair_by_names_and_lanes(left, &mut pairs);
    if left.iter().filter(|side| (*side).borrow().opponent != Opponent::Bye).count() == 2 {
        left = pair_off(left, |side| is_unplaced(side).then_some(()), |_, _| true, &mut pairs);
    }
    pairs.extend(left.into_iter().map(|side| (side, None)));
    pairs
}

/// Pairs sides by the opponents that they name, and then by their lanes.
pub fn pair_as_written<T: Borrow<Side>>(sides: Vec<T>) -> Vec<Pair<T>> {
    let mut pairs = Vec::new();
    let left = pair_by_names_and_lanes(sides, &mut pairs);
    pairs.extend(left.into_iter().map(|side| (side, None)));
    pairs
}

fn is_unplaced(side: &Side) -> bool {
    !side.opponent.is_known() && side.pair_of_lanes.is_none()
}

/// Adds the sides that can be paired to `pairs`, and returns the rest.
fn pair_by_names_and_lanes<T: Borrow<Side>>(sides: Vec<T>, pairs: &mut Vec<Pair<T>>) -> Vec<T> {
    let both_teams = |side: &Side| {
        let (team, opponent) = (side.team.id(), side.opponent.team()?.id());
        Some((team.min(opponent).clone(), team.max(opponent).clone()))
    };
    let left = pair_off(sides, both_teams, |_, _| true, pairs);

    let team_named = |side: &Side| match &side.opponent {
        Opponent::Team(team) => Some(team.id().clone()),
        Opponent::Unknown => Some(side.team.id().clone()),
        Opponent::Bye => None,
    };
    let only_one_says =
        |side: &Side, other: &Side| side.opponent.is_known() != other.opponent.is_known();
    let left = pair_off(left, team_named, only_one_says, pairs);

    let lanes =
        |side: &Side| if side.opponent == Opponent::Bye { None } else { side.pair_of_lanes };
    pair_off(left, lanes, |_, _| true, pairs)
}

/// Pairs sides that have the same key and that `met`. Returns those that found no opponent.
fn pair_off<T: Borrow<Side>, K: Hash + Eq>(
    sides: Vec<T>,
    key: impl Fn(&Side) -> Option<K>,
    met: impl Fn(&Side, &Side) -> bool,
    pairs: &mut Vec<Pair<T>>,
) -> Vec<T> {
    let mut waiting: Vec<Option<T>> = Vec::new();
    let mut by_key: HashMap<K, Vec<usize>> = HashMap::new();
    for away in sides {
        let side: &Side = away.borrow();
        if let Some(key) = key(side) {
            let indexes = by_key.entry(key).or_default();
            let is_home = |home: &mut T| {
                let home: &Side = (*home).borrow();
                home.team.id() != side.team.id() && met(home, side)
            };
            if let Some(home) = indexes.iter().find_map(|&index| waiting[index].take_if(is_home)) {
                indexes.retain(|&index| waiting[index].is_some());
                pairs.push((home, Some(away)));
                continue;
            }
            indexes.push(waiting.len());
        }
        waiting.push(Some(away));
    }
    waiting.into_iter().flatten().collect()
}

/// Maps each team's name and each bowler's name to the team, because an opponent column may name
/// the bowler opposite.
fn teams_by_name(games: &[SheetGame]) -> HashMap<String, Team> {
    let on_teams = || games.iter().filter_map(|game| Some((&game.entry, game.entry.team()?)));
    let teams = on_teams().map(|(_, team)| (team.name().as_str(), team));
    let bowlers = on_teams().map(|(entry, team)| (label(entry.name()), team));
    let mut by_name = HashMap::new();
    for (name, team) in teams.chain(bowlers) {
        by_name.entry(fold(name)).or_insert_with(|| team.clone());
    }
    by_name
}

/// Whether `game` belongs to `side`, and not to another match of the same team. `said` is a side
/// that holds only what the game's row says.
fn takes(side: &Side, said: &Side, game: &SheetGame) -> bool {
    let names_one = side.opponent.is_known() != said.opponent.is_known();
    let lineup = game.number.and_then(|number| side.games.get(&number));
    // A team may have several positions that are all called Blind or Vacant.
    let is_repeat = !game.entry.is_blind()
        && lineup.into_iter().flatten().any(|entry| is_same_bowler(entry, &game.entry));
    (names_one || !side.is_other_match_than(said)) && !is_repeat
}
