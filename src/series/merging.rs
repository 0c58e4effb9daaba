//! Taking in games from elsewhere without doubling the ones already here.

use std::collections::HashMap;

use bowling::Rules;
use jiff::civil::Date;

use super::{Entry, MOST_BOWLERS, Round, Series, fold};

/// Keeps a series' file far below the size limit.
const MOST_GAMES: usize = 100;

/// How many times each game is known, since two equal games on one night are both real.
#[derive(Default)]
pub struct KnownGames(HashMap<Identity, usize>);

/// What makes two games the same. Splits and leaves do not: files keep them or lose them.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    day: Option<Date>,
    bowler: String,
    rules: Rules,
    kind: &'static str,
    score: u16,
    pins: Vec<u8>,
}

impl Identity {
    fn of(series: &Series, round: &Round, entry: &Entry) -> Self {
        Self {
            day: series.date.map(|date| date.date()),
            bowler: fold(entry.label()),
            rules: round.rules(),
            kind: entry.play.kind(),
            score: entry.play.score(),
            pins: entry.balls().iter().map(|ball| ball.roll().pins()).collect(),
        }
    }
}

impl KnownGames {
    pub fn add(&mut self, series: &Series) {
        for round in series.rounds() {
            for entry in round.entries() {
                *self.0.entry(Identity::of(series, round, entry)).or_default() += 1;
            }
        }
    }

    /// The offered series, with only the games that are begun and beyond those known.
    pub fn sift(&self, offered: &[Series]) -> Vec<Series> {
        let mut met: HashMap<Identity, usize> = HashMap::new();
        let sifted = offered.iter().filter_map(|series| {
            series.filtered(|round, entry| {
                let identity = Identity::of(series, round, entry);
                let known = self.0.get(&identity).copied().unwrap_or(0);
                let times = met.entry(identity).or_default();
                *times += 1;
                entry.has_begun() && *times > known
            })
        });
        sifted.collect()
    }
}

impl Series {
    /// The series, divided if it has more bowlers or games than suit a live card.
    pub fn in_card_sized_parts(&self) -> Vec<Self> {
        let runs = self.rounds.chunks(MOST_GAMES).map(|rounds| Self {
            title: self.title.clone(),
            date: self.date,
            rounds: rounds.to_vec(),
        });
        let by_bowlers = |run: Self| {
            let groups = run.bowlers();
            let groups = groups.chunks(MOST_BOWLERS);
            groups
                .filter_map(|group| {
                    run.filtered(|_, entry| group.iter().any(|member| member.id == entry.id))
                })
                .collect::<Vec<_>>()
        };
        runs.flat_map(by_bowlers).collect()
    }
}
