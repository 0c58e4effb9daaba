//! Taking series apart and putting them together, with every ball kept in the order bowled.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::{BowlerId, Entry, Id, MOST_BOWLERS, Person, Round, Series, SeriesId};
use crate::series::assembly;

/// The most games to put in one series, which keeps its file far below the size limit.
const MOST_GAMES: usize = 100;

/// Splits the series into parts that each have few enough bowlers and games for a live card.
/// Only the entries that `keep` accepts, by round index and bowler, are included.
pub fn card_sized(series: &Series, keep: impl Fn(usize, BowlerId) -> bool) -> Vec<Series> {
    let rounds_are_numbered = series.rounds.iter().any(|round| round.number.is_some());
    let mut all = Vec::new();
    for (run, rounds) in series.rounds.chunks(MOST_GAMES).enumerate() {
        let mut part_of: HashMap<BowlerId, usize> = HashMap::new();
        let mut parts: BTreeMap<usize, Vec<(usize, Round)>> = BTreeMap::new();
        for (index, round) in (run * MOST_GAMES..).zip(rounds) {
            let pieces = assembly::divided(round, |id| {
                let next_free = part_of.len() / MOST_BOWLERS;
                keep(index, id).then(|| *part_of.entry(id).or_insert(next_free))
            });
            for (part, piece) in pieces {
                parts.entry(part).or_default().push((series.game_number(index), piece));
            }
        }
        for numbered in parts.into_values() {
            let (numbers, rounds): (Vec<_>, _) =
                numbered.into_iter().map(|(number, round)| (number, Arc::new(round))).unzip();
            let mut part = Series { id: SeriesId(Id::random()), ..series.with_rounds(rounds) };
            // With no date, a game's position in a long list is not a game number worth
            // keeping.
            if series.date.is_some() || rounds_are_numbered {
                part.number_games(numbers);
            }
            all.push(part);
        }
    }
    all
}

/// A copy of the series with an entry from another series added. The entry goes in its bowler's
/// first free game from `number` on. Returns `None` if the card has no room.
pub fn with_game(series: &Series, number: usize, from: &Round, entry: &Entry) -> Option<Series> {
    let bowlers = series.bowlers();
    let by_name = |entry: &Entry| entry.person().map(Person::id_by_name).or(entry.owner_id());
    let bowler = bowlers.iter().find(|bowler| by_name(bowler) == by_name(entry));
    let entry = match bowler {
        Some(bowler) => Entry { id: bowler.id, person: bowler.person.clone(), ..entry.clone() },
        None if bowlers.len() < MOST_BOWLERS => {
            Entry { id: series.unused_id().ok()?, ..entry.clone() }
        }
        None => return None,
    };
    let is_free = |round: &Round| {
        round.rules() == from.rules() && !round.entry(entry.id).is_some_and(Entry::has_score)
    };
    let mut series = series.clone();
    series.drop_unbegun_game();
    let mut numbers: Vec<usize> =
        (0..series.rounds.len()).map(|index| series.game_number(index)).collect();
    let first = numbers.partition_point(|&earlier| earlier < number);
    let free_or_gap = if numbers.get(first) == Some(&number) {
        (first..numbers.len()).find(|&index| is_free(&series.rounds[index])).ok_or(numbers.len())
    } else {
        Err(first)
    };
    match free_or_gap {
        Ok(free) => assembly::seat(series.round_mut(free), entry),
        Err(gap) if numbers.len() < MOST_GAMES => {
            series.rounds.insert(gap, Arc::new(from.with_only([entry])));
            numbers.insert(gap, number);
            series.number_games(numbers);
        }
        Err(_) => return None,
    }
    Some(series)
}

/// The series with other lineups, by game number. `None` if that leaves it no game.
/// Each entry must have its id in this series, or one that is new to it.
pub fn with_lineups(series: &Series, lineups: BTreeMap<usize, Vec<Entry>>) -> Option<Series> {
    let old: BTreeMap<usize, &Round> = (0..series.rounds.len())
        .map(|game| (series.game_number(game), &*series.rounds[game]))
        .collect();
    let (mut numbers, mut rounds) = (Vec::new(), Vec::new());
    for (number, lineup) in lineups.into_iter().filter(|(_, lineup)| !lineup.is_empty()) {
        let mut round =
            old.get(&number).map_or_else(|| series.current().with_only([]), |&round| round.clone());
        assembly::set_lineup(&mut round, lineup);
        numbers.push(number);
        rounds.push(Arc::new(round));
    }
    let mut series = (!rounds.is_empty()).then(|| series.with_rounds(rounds))?;
    series.number_games(numbers);
    Some(series)
}

/// The series without the games of these bowlers. A game may be left with nobody in it.
pub fn without_bowlers(series: &Series, bowlers: &[BowlerId]) -> Series {
    let mut series = series.clone();
    for round in series.rounds.iter_mut().map(Arc::make_mut) {
        round.retain(|entry| !bowlers.contains(&entry.id));
    }
    series
}

/// Each game's entries, by its number.
pub fn lineups(series: &Series) -> BTreeMap<usize, Vec<Entry>> {
    let games = series.rounds.iter().enumerate();
    games
        .map(|(game, round)| (series.game_number(game), round.entries().cloned().collect()))
        .collect()
}
