//! What is worth remembering of each bowler from other nights.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use bowling::Rules;
use jiff::civil::DateTime;

use crate::series::{Name, Series, fold};

/// How many of a bowler's latest games tell their form.
pub const RECENT_GAMES: usize = 30;

#[derive(Debug, Default)]
pub struct Records {
    /// By folded name.
    bowlers: HashMap<String, Bowler>,
    /// By folded tag, with when it was last used.
    tags: HashMap<String, (Option<DateTime>, Name)>,
}

#[derive(Debug)]
struct Bowler {
    /// As last spelled.
    name: Name,
    last_seen: Option<DateTime>,
    bests: BTreeMap<Rules, Bests>,
    /// Under the standard rules, latest first.
    recent: Vec<(Option<DateTime>, u16)>,
}

#[derive(Debug, Default)]
pub struct Bests {
    pub game: u16,
    pub series: Option<u16>,
    pub game_by_year: BTreeMap<i16, u16>,
}

impl Records {
    pub fn add(&mut self, series: &Series) {
        for name in series.bowlers().into_iter().filter_map(|entry| entry.name()) {
            let bowler = self.bowler(name);
            if series.date >= bowler.last_seen {
                bowler.last_seen = series.date;
                bowler.name = name.clone();
            }
        }
        for tag in series.entries().flat_map(|entry| entry.tags().iter()) {
            let used = (series.date, tag.clone());
            let latest = self.tags.entry(fold(tag.as_str())).or_insert_with(|| used.clone());
            if used.0 > latest.0 {
                *latest = used;
            }
        }
        for figures in super::gather([series]) {
            let Some(name) = &figures.bowler else { continue };
            let bowler = self.bowler(name);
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

    /// The names that start with this text, latest seen first.
    pub fn names_starting_with(&self, text: &str) -> Vec<&Name> {
        let start = fold(text);
        let mut found: Vec<_> =
            self.bowlers.iter().filter(|(folded, _)| folded.starts_with(&start)).collect();
        found.sort_by_key(|&(folded, bowler)| (Reverse(bowler.last_seen), folded));
        found.into_iter().map(|(_, bowler)| &bowler.name).collect()
    }

    /// Under the standard rules, latest first.
    pub fn recent_scores(&self, name: &Name) -> impl Iterator<Item = u16> + use<'_> {
        let bowler = self.bowlers.get(&fold(name.as_str()));
        bowler.into_iter().flat_map(|bowler| bowler.recent.iter().map(|&(_, score)| score))
    }

    /// Over those same games, with the fraction dropped.
    pub fn recent_average(&self, name: &Name) -> Option<usize> {
        let scores: Vec<usize> = self.recent_scores(name).map(usize::from).collect();
        scores.iter().sum::<usize>().checked_div(scores.len())
    }

    pub fn bests(&self, name: &Name, rules: Rules) -> Option<&Bests> {
        self.bowlers.get(&fold(name.as_str()))?.bests.get(&rules)
    }

    fn bowler(&mut self, name: &Name) -> &mut Bowler {
        let new = || Bowler {
            name: name.clone(),
            last_seen: None,
            bests: BTreeMap::new(),
            recent: Vec::new(),
        };
        self.bowlers.entry(fold(name.as_str())).or_insert_with(new)
    }
}
