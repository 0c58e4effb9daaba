//! The season's best games and series.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::civil::Date;

use super::Season;
use crate::series::{Person, PersonId, Totals};

const PLACES: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct High<'a> {
    /// A bowler or a team.
    pub name: Cow<'a, str>,
    pub pins: u32,
    pub date: Option<Date>,
}

/// A bowler's or a team's games in one match.
type Set<'a> = (Cow<'a, str>, Option<Date>, Vec<Totals>);

impl Season {
    /// Each list with its title, best first. Nobody is in one list twice.
    pub fn highs(&self) -> Vec<(String, Vec<High<'_>>)> {
        let teams = self.outcomes.iter().flat_map(|outcome| {
            outcome.teams.iter().map(|night| {
                let bowled = night.games.iter().flatten().copied().collect();
                (night.team.name().as_str().into(), outcome.date, bowled)
            })
        });
        let games_in_series = self
            .outcomes
            .iter()
            .flat_map(|outcome| &outcome.teams)
            .map(|night| night.games.len())
            .max()
            .unwrap_or(0);
        let kinds: &[_] = if self.is_scratch() {
            &[("scratch", false)]
        } else {
            &[("scratch", false), ("handicap", true)]
        };
        let mut lists = Vec::new();
        for (whose, sets) in [("", self.bowlers_sets()), ("Team ", teams.collect())] {
            for &(kind, has_handicap) in kinds {
                let pins = |totals: Totals| {
                    if has_handicap { totals.with_handicap } else { totals.scratch }
                };
                let game = |games: &[Totals]| games.iter().copied().map(pins).max();
                let series = |games: &[Totals]| {
                    (games.len() == games_in_series.max(2))
                        .then(|| games.iter().copied().map(pins).sum())
                };
                let title = |what: &str| capitalised(&format!("{whose}{what}, {kind}"));
                lists.extend([
                    (title("game"), best(&sets, game)),
                    (title("series"), best(&sets, series)),
                ]);
            }
        }
        lists.retain(|(_, highs)| !highs.is_empty());
        lists
    }

    /// The bowlers who have games enough. Until anyone has, it is those who have the most.
    fn qualified_for_highs(&self) -> Vec<&Person> {
        let bowlers = self.bowlers();
        let most = bowlers.iter().map(|(bowler, _)| bowler.scores().len()).max().unwrap_or(0);
        let least = most.min(self.league.rules.games_for_highs.get().into());
        let qualified = bowlers.into_iter().filter(|(bowler, _)| bowler.scores().len() >= least);
        qualified.map(|(bowler, _)| &bowler.person).collect()
    }

    fn bowlers_sets(&self) -> Vec<Set<'_>> {
        let qualified = self.qualified_for_highs().into_iter();
        let qualified: HashMap<PersonId, &Person> =
            qualified.map(|person| (person.id(), person)).collect();
        let (mut sets, mut labels) = (Vec::new(), HashMap::new());
        for fixture in &self.fixtures {
            for side in fixture.sides() {
                let counted = || side.entries().filter(|entry| entry.counts_for_bowler());
                let mut people: Vec<&Person> = counted()
                    .filter_map(|entry| qualified.get(&entry.person_id()?).copied())
                    .collect();
                people.sort_by_cached_key(|person| person.sort_key());
                people.dedup();
                for person in people {
                    let games = counted().filter(|entry| entry.is_for(person));
                    let totals = games.map(|entry| entry.totals(self.league.rules.handicap));
                    let label = labels.entry(person.id()).or_insert_with(|| {
                        if person.is_known_by_name() {
                            Cow::from(person.name().as_str())
                        } else {
                            format!("{} ({})", person.name(), side.team).into()
                        }
                    });
                    sets.push((label.clone(), fixture.date, totals.collect()));
                }
            }
        }
        sets
    }
}

fn best<'a>(sets: &[Set<'a>], pins: impl Fn(&[Totals]) -> Option<u32>) -> Vec<High<'a>> {
    let mut all: Vec<High<'a>> = sets
        .iter()
        .filter_map(|(name, date, games)| {
            Some(High { name: name.clone(), pins: pins(games)?, date: *date })
        })
        .collect();
    all.sort_by_key(|high| Reverse(high.pins));
    let mut best: Vec<High<'a>> = Vec::new();
    for high in all {
        if best.len() < PLACES && best.iter().all(|better| better.name != high.name) {
            best.push(high);
        }
    }
    best
}

fn capitalised(title: &str) -> String {
    title[..1].to_uppercase() + &title[1..]
}
