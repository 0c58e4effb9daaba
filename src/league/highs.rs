//! The season's best games and series.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use jiff::civil::Date;

use super::{Bowler, Highs, Season};
use crate::series::{Name, PersonId, Team, Totals, fold};

const HIGHS_IN_A_LIST: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct High<'a> {
    /// The name of a bowler or a team.
    pub name: Cow<'a, str>,
    pub pins: u32,
    pub date: Option<Date>,
}

/// A bowler's or a team's best game and their series in one match, or in the weeks before the
/// league was taken over.
struct Set<'a> {
    name: Cow<'a, str>,
    division: Option<&'a Name>,
    date: Option<Date>,
    highs: Highs,
}

/// Each list of highs with its title, best score first. Nobody is in one list twice.
pub fn of(season: &Season) -> Vec<(String, Vec<High<'_>>)> {
    let mut groups: BTreeMap<String, Vec<Set<'_>>> = BTreeMap::new();
    let mut spellings = HashMap::new();
    for set in bowlers_sets(season) {
        let division =
            set.division.map(|name| *spellings.entry(fold(name.as_str())).or_insert(name));
        groups
            .entry(division.map(|name| format!("{name}: ")).unwrap_or_default())
            .or_default()
            .push(set);
    }
    let mut lists = Vec::new();
    for (whose, sets) in groups.into_iter().chain([("Team ".to_owned(), teams_sets(season))]) {
        let mut add = |title: &str, pins: fn(Highs) -> u32| {
            lists.push((capitalised(&format!("{whose}{title}")), best(&sets, pins)));
        };
        add("game, scratch", |highs| highs.game.scratch);
        add("series, scratch", |highs| highs.series.scratch);
        if !season.is_scratch() {
            add("game, handicap", |highs| highs.game.with_handicap);
            add("series, handicap", |highs| highs.series.with_handicap);
        }
    }
    lists.retain(|(_, highs)| !highs.is_empty());
    lists
}

/// The bowlers who have enough games to be in the highs. Until anyone has enough, the bowlers
/// with the most games qualify.
pub(super) fn qualified(season: &Season) -> Vec<&Bowler> {
    let bowlers = season.bowlers().into_iter().map(|(bowler, _)| bowler);
    let most = bowlers.clone().map(Bowler::games).max().unwrap_or(0);
    let least = most.min(season.rules_on(season.night()).games_for_highs.get().into());
    bowlers.filter(|bowler| bowler.games() >= least).collect()
}

fn teams_sets(season: &Season) -> Vec<Set<'_>> {
    let set = |team: &'_ Team, date, highs| Set {
        name: team.to_string().into(),
        division: None,
        date,
        highs,
    };
    let so_far =
        season.league.teams().into_iter().filter_map(|team| {
            Some(set(team, None, season.league.teams_so_far.get(team.id())?.highs))
        });
    let mut sets: Vec<Set<'_>> = so_far.collect();
    let games_in_series = games_in_series(season);
    for outcome in season.outcomes() {
        for night in &outcome.teams {
            let games: Vec<Totals> = night.games.iter().flatten().copied().collect();
            sets.push(set(&night.team, outcome.date, highs_of(&games, games_in_series)));
        }
    }
    sets
}

fn bowlers_sets(season: &Season) -> Vec<Set<'_>> {
    let qualified = qualified(season);
    let mut sets: Vec<Set<'_>> =
        qualified.iter().map(|bowler| Set::of(bowler, None, bowler.so_far.highs)).collect();
    let by_id: HashMap<PersonId, &Bowler> =
        qualified.iter().map(|&bowler| (bowler.person.id(), bowler)).collect();
    let games_in_series = games_in_series(season);
    for fixture in season.counted_fixtures() {
        let rules = season.rules_on(fixture.date).handicap;
        for side in fixture.sides() {
            let counted = || side.entries().filter(|entry| entry.counts_for_bowler());
            let mut bowlers: Vec<&Bowler> =
                counted().filter_map(|entry| by_id.get(&entry.person_id()?).copied()).collect();
            bowlers.sort_by_cached_key(|bowler| bowler.person.sort_key());
            bowlers.dedup_by_key(|bowler| bowler.person.id());
            for bowler in bowlers {
                let games = counted().filter(|entry| entry.is_for(&bowler.person));
                let games: Vec<Totals> = games.map(|entry| entry.totals(rules)).collect();
                sets.push(Set::of(bowler, fixture.date, highs_of(&games, games_in_series)));
            }
        }
    }
    sets
}

/// A series is as many games as the longest night had, and at least two.
fn games_in_series(season: &Season) -> usize {
    let nights = season.outcomes().iter().flat_map(|outcome| &outcome.teams);
    nights.map(|night| night.games.len()).fold(2, usize::max)
}

impl<'a> Set<'a> {
    fn of(bowler: &'a Bowler, date: Option<Date>, highs: Highs) -> Self {
        let name = match &bowler.team {
            Some(team) if !bowler.person.is_known_by_name() => {
                format!("{} ({team})", bowler.person.name()).into()
            }
            _ => bowler.person.name().as_str().into(),
        };
        Self { name, division: bowler.division.as_ref(), date, highs }
    }
}

fn highs_of(games: &[Totals], games_in_series: usize) -> Highs {
    let best = |pins: fn(&Totals) -> u32| games.iter().map(pins).max().unwrap_or(0);
    let whole = if games.len() == games_in_series { games } else { &[] };
    Highs {
        game: Totals {
            scratch: best(|game| game.scratch),
            with_handicap: best(|game| game.with_handicap),
        },
        series: whole.iter().fold(Totals::default(), |sum, &game| sum + game),
    }
}

fn best<'a>(sets: &[Set<'a>], pins: fn(Highs) -> u32) -> Vec<High<'a>> {
    let mut all: Vec<&Set<'a>> = sets.iter().filter(|set| pins(set.highs) > 0).collect();
    all.sort_by_key(|set| Reverse(pins(set.highs)));
    let mut best: Vec<High<'a>> = Vec::new();
    for set in all {
        if best.len() < HIGHS_IN_A_LIST && best.iter().all(|better| better.name != set.name) {
            best.push(High { name: set.name.clone(), pins: pins(set.highs), date: set.date });
        }
    }
    best
}

fn capitalised(title: &str) -> String {
    let mut letters = title.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
