//! Each bowler's personal bests, recent scores and tags from other nights.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use bowling::Rules;
use jiff::civil::DateTime;

use crate::series::{Entry, Name, Person, PersonId, Series, fold};

/// How many of a bowler's latest games show their current form.
pub const RECENT_GAMES: usize = 30;

#[derive(Debug, Default)]
pub struct Records {
    has_series: bool,
    bowlers: HashMap<PersonId, Bowler>,
    /// Each tag and when it was last used, keyed by the tag in lower case.
    tags: HashMap<String, (Option<DateTime>, Name)>,
}

#[derive(Debug)]
struct Bowler {
    /// The person, with their name as it was last spelled.
    person: Person,
    last_seen: Option<DateTime>,
    bests: BTreeMap<Rules, Bests>,
    /// The bowler's latest scores under the standard rules, newest first.
    recent: Vec<(Option<DateTime>, u16)>,
}

#[derive(Debug, Default)]
pub struct Bests {
    pub game: u16,
    pub series: Option<u16>,
    pub game_by_year: BTreeMap<i16, u16>,
}

impl Records {
    pub fn is_empty(&self) -> bool {
        !self.has_series
    }

    pub fn add(&mut self, series: &Series) {
        self.has_series = true;
        for person in series.entries().flat_map(Entry::people) {
            let bowler = self.bowler(person);
            if series.date >= bowler.last_seen {
                bowler.last_seen = series.date;
                bowler.person = person.clone();
            }
        }
        for tag in series.entries().flat_map(|entry| entry.tags().iter()) {
            let used = (series.date, tag.clone());
            let latest = self.tags.entry(fold(tag.as_str())).or_insert_with(|| used.clone());
            if used.0 > latest.0 {
                *latest = used;
            }
        }
        for figures in
            super::gather([series]).into_iter().filter(|figures| !figures.scores.is_empty())
        {
            let Some(person) = &figures.person else { continue };
            let bowler = self.bowler(person);
            if figures.rules == Rules::Standard {
                bowler
                    .recent
                    .extend(figures.scores.iter().rev().map(|&score| (series.date, score)));
                bowler.recent.sort_by_key(|&(date, _)| Reverse(date));
                bowler.recent.truncate(RECENT_GAMES);
            }
            let bests = bowler.bests.entry(figures.rules).or_default();
            bests.game = bests.game.max(figures.high_game());
            bests.series = bests.series.max(figures.high_series);
            if let Some(date) = series.date {
                let best = bests.game_by_year.entry(date.year()).or_default();
                *best = figures.high_game().max(*best);
            }
        }
    }

    /// Every tag, with the latest used first.
    pub fn tags(&self) -> impl Iterator<Item = &Name> {
        let mut all: Vec<_> = self.tags.iter().collect();
        all.sort_by_key(|&(folded, (used, _))| (Reverse(used), folded));
        all.into_iter().map(|(_, (_, tag))| tag)
    }

    /// The people whose names start with this text. Guests and namesakes come after those who are
    /// known by their name, and within each the latest seen is first.
    pub fn people_starting_with(&self, text: &str) -> Vec<&Person> {
        let start = fold(text);
        let starts_so = |bowler: &&Bowler| fold(bowler.person.name().as_str()).starts_with(&start);
        let mut found: Vec<_> = self.bowlers.values().filter(starts_so).collect();
        found.sort_by_cached_key(|Bowler { person, last_seen, .. }| {
            (!person.is_known_by_name(), Reverse(*last_seen), person.sort_key())
        });
        found.into_iter().map(|bowler| &bowler.person).collect()
    }

    /// The person's latest scores under the standard rules, newest first.
    pub fn recent_scores(&self, person: &Person) -> impl Iterator<Item = u16> + use<'_> {
        let bowler = self.bowlers.get(&person.id());
        bowler.into_iter().flat_map(|bowler| bowler.recent.iter().map(|&(_, score)| score))
    }

    /// The average of the person's recent scores, with the fraction dropped.
    pub fn recent_average(&self, person: &Person) -> Option<usize> {
        let scores: Vec<usize> = self.recent_scores(person).map(usize::from).collect();
        scores.iter().sum::<usize>().checked_div(scores.len())
    }

    pub fn bests(&self, person: &Person, rules: Rules) -> Option<&Bests> {
        self.bowlers.get(&person.id())?.bests.get(&rules)
    }

    fn bowler(&mut self, person: &Person) -> &mut Bowler {
        let new = || Bowler {
            person: person.clone(),
            last_seen: None,
            bests: BTreeMap::new(),
            recent: Vec::new(),
        };
        self.bowlers.entry(person.id()).or_insert_with(new)
    }
}
