//! A bowler's figures for each of their tags, and whether one tag really scores better than
//! another.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Figures, Played};
use crate::series::{Name, fold};

const FEWEST_GAMES: usize = 3;
const MOST_GAMES_ADVISED: f64 = 100.0;
/// A bowler's scores are taken to spread by this many pins, with the weight of this many games,
/// so that a few scores that happen to be close do not make a gap look certain.
const USUAL_SPREAD: f64 = 25.0;
const WEIGHT_OF_USUAL_SPREAD: f64 = 6.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tagged {
    pub tag: Name,
    pub figures: Figures,
    /// The indices, in the bowler's list of games, of the games that have this tag.
    games: BTreeSet<usize>,
}

/// A comparison of two tags that were seldom on the same game, such as two bowling balls.
pub struct Comparison<'a> {
    pub better: &'a Tagged,
    pub worse: &'a Tagged,
    /// Whether the gap is more than luck would give.
    pub is_significant: bool,
    /// How many standard errors the gap must be to count as more than luck.
    threshold: f64,
}

impl Tagged {
    /// Groups the games by tag. The most used tag comes first, whatever its scores.
    pub(super) fn all(games: &[Played<'_>]) -> Vec<Self> {
        let mut all: BTreeMap<String, Self> = BTreeMap::new();
        for (index, game) in games.iter().enumerate() {
            for tag in game.entry.tags().iter() {
                let tagged = all.entry(fold(tag.as_str())).or_insert_with(|| Self {
                    tag: tag.clone(),
                    figures: Figures::default(),
                    games: BTreeSet::new(),
                });
                tagged.figures.add(game);
                tagged.games.insert(index);
            }
        }
        let mut all: Vec<Self> = all.into_values().collect();
        all.sort_by_key(|tagged| Reverse(tagged.games.len()));
        all
    }

    /// Whether two tags are used instead of each other. A game in which the ball was changed has
    /// both tags, so up to a quarter of the rarer tag's games may be shared.
    fn is_alternative_to(&self, other: &Self) -> bool {
        let shared = self.games.intersection(&other.games).count();
        shared * 4 <= self.games.len().min(other.games.len())
    }

    fn count(&self) -> f64 {
        self.games.len() as f64
    }

    fn mean(&self) -> f64 {
        self.figures.pins() as f64 / self.count()
    }

    fn sum_of_squares(&self) -> f64 {
        let mean = self.mean();
        self.figures.scores.iter().map(|&score| (f64::from(score) - mean).powi(2)).sum()
    }
}

impl<'a> Comparison<'a> {
    pub fn all(tags: &'a [Tagged]) -> Vec<Self> {
        let mut pairs = Vec::new();
        for (index, tagged) in tags.iter().enumerate() {
            for other in tags[index + 1..].iter().filter(|other| other.is_alternative_to(tagged)) {
                pairs.push(if tagged.mean() >= other.mean() {
                    (tagged, other)
                } else {
                    (other, tagged)
                });
            }
        }
        // One pair needs a gap of two standard errors. Many pairs need more, since each is another
        // chance for luck to look like a real gap.
        let threshold = (4.0 + 2.0 * (pairs.len() as f64).ln()).sqrt();
        let compare = |(better, worse): (&'a Tagged, &'a Tagged)| Self {
            better,
            worse,
            threshold,
            is_significant: better.games.len().min(worse.games.len()) >= FEWEST_GAMES
                && better.mean() - worse.mean() > threshold * standard_error(better, worse),
        };
        pairs.into_iter().map(compare).collect()
    }

    /// About how many games with each tag would prove the gap, if it is real.
    pub fn games_needed(&self) -> Option<usize> {
        let gap = self.better.mean() - self.worse.mean();
        let needed = 2.0 * self.threshold.powi(2) * variance(self.better, self.worse) / gap.powi(2);
        let fewer = self.better.count().min(self.worse.count());
        (fewer >= FEWEST_GAMES as f64 && needed > fewer && needed < MOST_GAMES_ADVISED)
            .then(|| needed.ceil() as usize)
    }

    /// The difference between the two averages as they are shown, with their fractions dropped.
    pub fn gap(&self) -> u64 {
        self.better.figures.average() - self.worse.figures.average()
    }
}

fn standard_error(first: &Tagged, second: &Tagged) -> f64 {
    (variance(first, second) * (1.0 / first.count() + 1.0 / second.count())).sqrt()
}

/// The variance of a single game's score, pooled over both tags and the usual spread.
fn variance(first: &Tagged, second: &Tagged) -> f64 {
    let observed = first.sum_of_squares() + second.sum_of_squares();
    let usual = WEIGHT_OF_USUAL_SPREAD * USUAL_SPREAD.powi(2);
    (observed + usual) / (first.count() + second.count() - 2.0 + WEIGHT_OF_USUAL_SPREAD)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::{BowlerId, Entry, Play};

    /// The gaps that are shown between the tags of these games.
    fn gaps(games: &[(&str, &[u16])]) -> Vec<u64> {
        let mut entries = Vec::new();
        for &(tags, scores) in games {
            let entry = |&score: &u16| {
                Entry::new(BowlerId(1), None, Play::ScoreOnly(score.try_into().unwrap()))
                    .with_tags(tags.parse().unwrap())
            };
            entries.extend(scores.iter().map(entry));
        }
        let played: Vec<_> = entries
            .iter()
            .map(|entry| Played { series: 0, date: None, entry, is_match: false })
            .collect();
        let tags = Tagged::all(&played);
        Comparison::all(&tags)
            .iter()
            .filter(|pair| pair.is_significant)
            .map(Comparison::gap)
            .collect()
    }

    #[test]
    fn a_gap_is_shown_only_when_there_are_games_enough() {
        let (high, low) = ([170, 190, 210], [150, 170, 190]);
        assert!(gaps(&[("Zen", &[290, 280]), ("Phaze", &[100, 110])]).is_empty());
        assert!(gaps(&[("Zen", &high), ("Phaze", &low)]).is_empty());
        assert_eq!(gaps(&[("Zen", &high.repeat(6)), ("Phaze", &low.repeat(6))]), [20]);
    }

    #[test]
    fn a_ball_is_not_compared_with_a_pattern_that_it_was_bowled_on() {
        assert_eq!(gaps(&[("Zen, house", &[200; 9]), ("Phaze, HOUSE", &[120; 9])]), [80]);
        assert_eq!(gaps(&[("Zen", &[200; 9]), ("Phaze", &[120; 9]), ("Zen, Phaze", &[160])]), [72]);
    }
}
