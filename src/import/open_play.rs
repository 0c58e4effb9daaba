//! Importing games that belong to no league. No game is saved twice, and each new game joins its
//! day's series.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use super::same_game::mended;
use super::saved_games::{Game, GameId, SavedGame, SavedGames};
use super::{Archive, Change, Differences, Doubt, Plan, Step};
use crate::series::{BowlerId, Entry, Name, Series, parts};

/// Everything in one file.
pub struct Offer {
    pub series: Vec<Series>,
    /// Whether the file gives each game's number. If it does not, only the games' order is known.
    pub is_numbered: bool,
    /// Whether the file is a series that was saved elsewhere. Such a series joins only a series
    /// that it shares a game with.
    pub is_saved_series: bool,
    pub overlap: Overlap,
}

/// How to take a file that has some of a saved series' scores, but not all: as the same games, or
/// as a coincidence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlap {
    SameGames,
    Chance,
}

/// Series of one day that began this far apart are different sessions.
const BETWEEN_SESSIONS: SignedDuration = SignedDuration::from_hours(3);

struct Planner<'a> {
    archive: &'a Archive,
    offer: &'a Offer,
    differences: Differences,
    saved: SavedGames<'a>,
    /// The steps so far, keyed by the index of the series that each changes.
    steps: BTreeMap<usize, Step>,
    plan: Plan,
}

/// How one offered series relates to the saved ones, which are given by their indexes.
struct Kinship {
    /// The series that each bowler's games belong in, if there is one.
    homes: HashMap<BowlerId, usize>,
    /// The series that shares most games with the offered one. It takes any bowler who has no home.
    shared_home: Option<usize>,
    /// The saved series whose games are all among the offered games.
    held: HashSet<usize>,
}

pub fn plan(archive: &Archive, offer: &Offer, differences: Differences) -> Plan {
    let days = offer.series.iter().map(Series::day).collect();
    let saved = SavedGames::on(&days, archive);
    let mut planner = Planner {
        archive,
        offer,
        differences,
        saved,
        steps: BTreeMap::new(),
        plan: Plan::default(),
    };
    for series in &offer.series {
        planner.take(series);
    }
    let Planner { mut plan, steps, .. } = planner;
    plan.steps.extend(steps.into_values());
    plan
}

impl<'a> Planner<'a> {
    fn take(&mut self, offered: &'a Series) {
        let (mut games, empty_cells): (Vec<_>, Vec<_>) =
            Game::all_in(offered).partition(Game::is_scored);
        self.saved.set_apart(HashSet::new());
        self.set_apart_other_sessions(offered, &games);
        let kinship = self.kinship(offered, &games);
        let home_of = |game: &Game<'_>| kinship.homes.get(&game.entry.id()).copied();
        let is_numbered = self.offer.is_numbered;

        self.set_aside_league_games(&mut games, &kinship.held);
        self.settle(&mut games, |saved, game| {
            let is_in_place = |twin: &&SavedGame<'_>| {
                Some(twin.series_index) == home_of(game) && twin.game.number == game.number
            };
            saved.twins(game).find(is_in_place).map(SavedGame::id)
        });
        if !is_numbered {
            // Without game numbers, one bowler's games may span two saved series of one day, so
            // games that are saved in either are skipped.
            self.skip(&mut games, |twin, game| {
                Some(twin.series_index) != home_of(game)
                    && kinship.held.contains(&twin.series_index)
            });
        }
        if self.differences == Differences::Replace {
            let counterpart = |saved: &SavedGames<'_>, game: &Game<'_>| {
                let is_counterpart = |old: &&SavedGame<'_>| {
                    Some(old.series_index) == home_of(game)
                        && old.game.round.rules() == game.round.rules()
                };
                saved.with_number_of(game).find(is_counterpart).map(SavedGame::id)
            };
            self.settle(&mut games, counterpart);
            for cell in &empty_cells {
                if let Some(old) = counterpart(&self.saved, cell) {
                    self.take_out(old);
                }
            }
        }
        self.skip(&mut games, |twin, game| twin.game.number == game.number);
        // If the bowler has no saved game with this number, the game is new, even if another saved
        // game has the same score.
        let (mut unplaced, new): (Vec<_>, Vec<_>) = games.into_iter().partition(|game| {
            !is_numbered
                || game.day.is_none()
                || home_of(game).is_some_and(|home| self.saved.is_number_taken(game, home))
        });
        self.skip(&mut unplaced, |_, _| true);
        unplaced.extend(new);
        unplaced.sort_by_key(|game| game.index);
        self.add(offered, unplaced, &kinship);
    }

    /// Hides the saved series whose scores match the offered ones only by chance. A match of
    /// several games is not chance if either series has all of the other's games.
    fn set_apart_other_sessions(&mut self, offered: &Series, games: &[Game<'_>]) {
        let held = self.kinship(offered, games).held;
        let matching = games.iter().filter(|game| self.saved.twins(game).next().is_some()).count();
        if matching == games.len()
            && (matching > 1 || self.offer.overlap == Overlap::SameGames && offered.date.is_none())
        {
            return;
        }
        let is_held = |index: usize| held.contains(&index) && self.saved.size_of(index) > 1;
        let time = |date: Option<DateTime>| date.filter(|date| date.time() != Time::MIN);
        let is_apart = |&index: &usize| {
            let times = time(self.archive.saved[&index].series.date).zip(time(offered.date));
            let is_later = times.is_some_and(|(saved, offered)| {
                saved.duration_until(offered).abs() >= BETWEEN_SESSIONS
            });
            !is_held(index) && (is_later || self.offer.overlap == Overlap::Chance)
        };
        let of_twins =
            games.iter().flat_map(|game| self.saved.twins(game)).map(|twin| twin.series_index);
        let of_bowlers = games.iter().flat_map(|game| self.saved.series_indexes_of(game));
        let apart = of_twins.chain(of_bowlers).filter(is_apart).collect();
        // The same score can come again by chance but the same balls do not, so only bare scores
        // are in doubt.
        if offered.date.is_none()
            && held.is_empty()
            && games.iter().all(|game| game.entry.balls().is_empty())
        {
            self.plan.undated_matches += matching;
        }
        self.saved.set_apart(apart);
    }

    fn kinship(&self, offered: &Series, games: &[Game<'_>]) -> Kinship {
        let mut shared: HashMap<usize, HashSet<GameId>> = HashMap::new();
        for game in games {
            let twins = self.saved.twins(game).filter(|twin| twin.game.entry.has_bowled());
            for twin in
                twins.filter(|twin| !self.offer.is_numbered || twin.game.number == game.number)
            {
                shared.entry(twin.series_index).or_default().insert(twin.id());
            }
        }
        let in_common = |index: usize| shared.get(&index).map_or(0, HashSet::len);
        // If no series has games in common, the games join a series that came from a sheet before
        // one that was keyed live.
        let likeness = |&index: &usize| {
            let date = self.archive.saved[&index].series.date;
            (
                in_common(index),
                date == offered.date,
                date.is_some_and(|date| date.time() == Time::MIN),
                index,
            )
        };
        let can_be_home = |index: &usize| {
            self.can_change(*index) && (!self.offer.is_saved_series || in_common(*index) > 0)
        };
        let mut homes = HashMap::new();
        for game in games {
            let of_twins = self.saved.twins(game).take(1).map(|twin| twin.series_index);
            let indexes = self.saved.series_indexes_of(game).chain(of_twins);
            let earlier = homes.get(&game.entry.id()).copied();
            homes.extend(
                indexes
                    .filter(can_be_home)
                    .chain(earlier)
                    .max_by_key(likeness)
                    .map(|home| (game.entry.id(), home)),
            );
        }
        Kinship {
            homes,
            shared_home: shared.keys().copied().filter(can_be_home).max_by_key(likeness),
            held: shared
                .keys()
                .copied()
                .filter(|&index| in_common(index) >= self.saved.size_of(index))
                .collect(),
        }
    }

    /// Drops the offered games that a league already has, since open play never changes a match. If
    /// the league has a different score for one, the plan gets a doubt.
    fn set_aside_league_games(&mut self, games: &mut Vec<Game<'_>>, held: &HashSet<usize>) {
        let archive = self.archive;
        let is_league =
            |saved: &SavedGame<'_>| !archive.saved[&saved.series_index].series.is_open_play();
        let has_same_team = |saved: &SavedGame<'_>, game: &Game<'_>| {
            game.entry.team().is_some() && saved.game.entry.is_teammate_of(game.entry)
        };
        let offered = games.len();
        games.retain(|game| {
            let is_same_game = |twin: &&SavedGame<'_>| {
                let has_same_balls =
                    !game.entry.balls().is_empty() && !twin.game.entry.balls().is_empty();
                is_league(twin)
                    && (held.contains(&twin.series_index)
                        || has_same_team(twin, game)
                        || has_same_balls)
            };
            let twin = self.saved.twins(game).find(is_same_game).map(SavedGame::id);
            if let Some(twin) = twin {
                self.saved.claim(twin);
            }
            twin.is_none()
        });
        if games.len() < offered {
            games.retain(|game| !game.entry.name().is_some_and(Name::says_vacant));
        }
        self.plan.skipped += offered - games.len();

        let mut differing = BTreeSet::new();
        games.retain(|game| {
            let old = self
                .saved
                .with_number_of(game)
                .find(|old| is_league(old) && has_same_team(old, game));
            differing.extend(old.map(|old| old.series_index));
            old.is_none()
        });
        let doubt = |index| Doubt::IsLeagueGame(archive.saved[&index].series.clone());
        self.plan.doubts.extend(differing.into_iter().map(doubt));
    }

    /// Skips or replaces each game for which `find` gives a saved one, and leaves the rest in
    /// `games`.
    fn settle(
        &mut self,
        games: &mut Vec<Game<'_>>,
        find: impl Fn(&SavedGames<'_>, &Game<'_>) -> Option<GameId>,
    ) {
        games.retain(|game| {
            let Some(old) = find(&self.saved, game) else { return true };
            self.saved.claim(old);
            if self.differences == Differences::Keep || !self.replace(old, game.entry) {
                self.plan.skipped += 1;
            }
            false
        });
    }

    /// Skips each game that has a twin in open play for which `is_same_game` is true.
    fn skip(
        &mut self,
        games: &mut Vec<Game<'_>>,
        is_same_game: impl Fn(&SavedGame<'_>, &Game<'_>) -> bool,
    ) {
        let is_open_play =
            |twin: &SavedGame<'_>| self.archive.saved[&twin.series_index].series.is_open_play();
        games.retain(|game| {
            let twin =
                self.saved.twins(game).find(|twin| is_open_play(twin) && is_same_game(twin, game));
            let Some(twin) = twin.map(SavedGame::id) else { return true };
            self.saved.claim(twin);
            self.plan.skipped += 1;
            false
        });
    }

    /// Replaces a saved game with the offered one, and returns whether that changed anything.
    fn replace(&mut self, id: GameId, offered: &Entry) -> bool {
        let Some((number, old)) = self.saved_entry(id) else { return false };
        let new = mended(old, offered).with_team(offered.team().or(old.team()).cloned());
        if new == *old {
            return false;
        }
        let step = self.step(id.0);
        let mut lineups = parts::lineups(&step.series);
        let lineup = lineups.entry(number).or_default();
        for entry in lineup.iter_mut().filter(|entry| entry.id() == old.id()) {
            *entry = new.clone();
        }
        step.series =
            parts::with_lineups(&step.series, lineups).unwrap_or_else(|| step.series.clone());
        step.changes.push(Change::replaced(number, old, &new));
        true
    }

    fn take_out(&mut self, id: GameId) {
        let Some((number, old)) = self.saved_entry(id) else { return };
        self.saved.claim(id);
        let step = self.step(id.0);
        let mut lineups = parts::lineups(&step.series);
        lineups.entry(number).or_default().retain(|entry| entry.id() != old.id());
        if let Some(series) = parts::with_lineups(&step.series, lineups) {
            step.series = series;
            step.changes.push(Change::taken_out(number, old));
        }
    }

    fn add(&mut self, offered: &Series, games: Vec<Game<'_>>, kinship: &Kinship) {
        let mut homeless = HashSet::new();
        for game in games {
            let home = kinship.homes.get(&game.entry.id()).copied().or(kinship.shared_home);
            let is_beside = self
                .saved
                .series_indexes_of(&game)
                .any(|index| self.can_change(index) && self.saved.is_number_taken(&game, index));
            self.plan.added_beside += usize::from(is_beside);
            let joined = home.and_then(|home| {
                let series = self
                    .steps
                    .get(&home)
                    .map_or(&self.archive.saved[&home].series, |step| &step.series);
                Some((home, parts::with_game(series, game.number, game.round, game.entry)?))
            });
            match joined {
                Some((home, series)) => {
                    let step = self.step(home);
                    step.series = series;
                    step.added += 1;
                }
                None => drop(homeless.insert((game.index, game.entry.id()))),
            }
        }
        for series in parts::card_sized(offered, |index, id| homeless.contains(&(index, id))) {
            self.plan
                .steps
                .push(Step { added: series.entries().count(), ..Step::new(None, series) });
        }
    }

    fn can_change(&self, index: usize) -> bool {
        let saved = &self.archive.saved[&index];
        saved.series.is_open_play() && !saved.is_in_play
    }

    /// A saved game's number and its entry.
    fn saved_entry(&self, (series_index, index, bowler): GameId) -> Option<(usize, &'a Entry)> {
        let series = &self.archive.saved[&series_index].series;
        Some((series.game_number(index), series.rounds()[index].entry(bowler)?))
    }

    fn step(&mut self, index: usize) -> &mut Step {
        let saved = &self.archive.saved[&index].series;
        self.steps.entry(index).or_insert_with(|| Step::new(Some(index), saved.clone()))
    }
}
