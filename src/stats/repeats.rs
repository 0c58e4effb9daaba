//! Finds a night that is on record twice, as when a bowler keeps a diary and the league keeps a
//! sheet. If one person has the same scores twice on one day, they usually count once.

use std::borrow::Cow;
use std::collections::HashMap;

use bowling::Rules;

use crate::series::{BowlerId, Entry, Id, PersonId, Series, parts};

/// Remembers the series that it has been shown, and takes the repeats out of later ones.
#[derive(Default)]
pub struct Repeats {
    /// The records seen so far, keyed by a hash of the person, the day, and the rules and score of
    /// each game. A long history has an entry for each series of each bowler, so entries are kept
    /// small.
    seen: HashMap<Id, Vec<Source>>,
}

/// What else is known about one record of those scores.
#[derive(Clone, Copy)]
struct Source {
    is_match: bool,
    is_live: bool,
    /// A fingerprint of where in a tournament the games belong, if they are a tournament's.
    slot: Option<Id>,
    /// A hash of the balls, if every game has them.
    balls: Option<Id>,
}

impl Repeats {
    /// The series without the games of any bowler who had the same series in one shown before.
    pub fn remove_repeats_from<'a>(&mut self, series: &'a Series) -> Cow<'a, Series> {
        let Some(date) = series.date else { return Cow::Borrowed(series) };
        let mut games: HashMap<(BowlerId, PersonId), Vec<(Rules, &Entry)>> = HashMap::new();
        for round in series.rounds() {
            for entry in round.entries().filter(|entry| entry.counts_for_bowler()) {
                let Some(person) = entry.person_id() else { continue };
                games.entry((entry.id(), person)).or_default().push((round.rules(), entry));
            }
        }
        let part = series.occasion().tournament();
        let slot = part.map(|part| Id::of(format!("{part:?} {}", series.game_number(0))));
        let mut repeated = Vec::new();
        for ((bowler, person), games) in games {
            let source = Source {
                is_match: !series.is_open_play(),
                is_live: series.was_keyed_live(),
                slot,
                balls: balls_of(games.iter().map(|&(_, entry)| entry)),
            };
            let scores: Vec<_> =
                games.iter().map(|(rules, entry)| (rules, entry.score())).collect();
            let outing = Id::of(format!("{} {} {scores:?}", person.0, date.date()));
            let earlier = self.seen.entry(outing).or_insert_with(|| Vec::with_capacity(1));
            if earlier.iter().any(|earlier| earlier.can_be(source)) {
                repeated.push(bowler);
            } else {
                earlier.push(source);
            }
        }
        if repeated.is_empty() {
            Cow::Borrowed(series)
        } else {
            Cow::Owned(parts::without_bowlers(series, &repeated))
        }
    }

    /// Returns the series in the order given, with repeats taken out. Of two records of one night,
    /// the one that `rank` puts first is kept.
    pub fn remove_repeats_from_all<'a, Rank: Ord>(
        all: impl IntoIterator<Item = &'a Series>,
        rank: impl Fn(&Series) -> Rank,
    ) -> Vec<Cow<'a, Series>> {
        let (mut repeats, mut all) = (Self::default(), Vec::from_iter(all.into_iter().enumerate()));
        all.sort_by_cached_key(|(_, series)| rank(series));
        let mut kept: Vec<_> = all
            .into_iter()
            .map(|(index, series)| (index, repeats.remove_repeats_from(series)))
            .collect();
        kept.sort_by_key(|&(index, _)| index);
        kept.into_iter().map(|(_, series)| series).collect()
    }
}

impl Source {
    /// Whether two records with the same scores can be the same night. They cannot if they are
    /// two matches, if both are open play that was keyed live, or if their balls differ.
    fn can_be(self, other: Self) -> bool {
        let are_separate = match (self.is_match, other.is_match) {
            (true, true) => self.slot.is_none() || self.slot != other.slot,
            (false, false) => self.is_live && other.is_live,
            _ => false,
        };
        !are_separate && self.balls.zip(other.balls).is_none_or(|(first, second)| first == second)
    }
}

fn balls_of<'a>(games: impl Iterator<Item = &'a Entry>) -> Option<Id> {
    let pinfalls: Option<Vec<_>> =
        games.map(|entry| entry.game().map(|_| entry.pinfalls())).collect();
    pinfalls.map(|pinfalls| Id::of(pinfalls.concat()))
}
