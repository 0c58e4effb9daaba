//! Taking in games from elsewhere: none is doubled, and each joins its night's series.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bowling::Rules;
use jiff::civil::Date;

use super::{BowlerId, Entry, Round, Series, fold};

/// The series that are already saved. Each is known by its place, in the order it was stored.
#[derive(Default)]
pub struct Archive {
    series: Vec<Series>,
    /// The series of each copy of a game, since two equal games on one night are both real.
    games: HashMap<Identity, Vec<usize>>,
    /// The latest series that a bowler has on a day.
    outings: HashMap<(Date, String), usize>,
}

/// What shows that new games belong to a saved series.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Joining {
    /// They come with games that it has. A series that was saved elsewhere is its own outing.
    BySharedGames,
    /// That, or their bowler is in it on the same day.
    ByDay,
}

/// What taking in some games would do.
#[derive(Default)]
pub struct Merge {
    /// Saved series that gain games, by their place.
    pub joined: BTreeMap<usize, Series>,
    pub new: Vec<Series>,
    pub added: usize,
    pub skipped: usize,
}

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

/// One bowler's game, with its place in its series.
struct Placed<'a> {
    index: usize,
    round: &'a Round,
    entry: &'a Entry,
    identity: Identity,
}

fn games_of(series: &Series) -> impl Iterator<Item = Placed<'_>> {
    series.begun_rounds().flat_map(move |(index, round)| {
        round.entries().filter(|entry| entry.has_score()).map(move |entry| {
            let identity = Identity {
                day: series.date.map(|date| date.date()),
                bowler: fold(entry.label()),
                rules: round.rules(),
                kind: entry.play.kind(),
                score: entry.play.score(),
                pins: entry.balls().iter().map(|ball| ball.roll().pins()).collect(),
            };
            Placed { index, round, entry, identity }
        })
    })
}

impl Archive {
    pub fn series(&self, place: usize) -> &Series {
        &self.series[place]
    }

    pub fn push(&mut self, series: Series) {
        self.index(self.series.len(), &series);
        self.series.push(series);
    }

    /// Takes in a merge that has been saved. Its new series get the next places.
    pub fn apply(&mut self, merge: Merge) {
        for (place, series) in merge.joined {
            for game in games_of(&self.series[place]) {
                self.games.entry(game.identity).or_default().retain(|&other| other != place);
            }
            self.index(place, &series);
            self.series[place] = series;
        }
        merge.new.into_iter().for_each(|series| self.push(series));
    }

    pub fn merge(&self, offered: &[Series], joining: Joining) -> Merge {
        let mut merge = Merge::default();
        for series in offered {
            self.merge_series(series, joining, &mut merge);
        }
        merge
    }

    fn index(&mut self, place: usize, series: &Series) {
        for Placed { identity, .. } in games_of(series) {
            self.outings.extend(identity.day.map(|day| ((day, identity.bowler.clone()), place)));
            self.games.entry(identity).or_default().push(place);
        }
    }

    fn merge_series(&self, offered: &Series, joining: Joining, merge: &mut Merge) {
        let games: Vec<Placed<'_>> = games_of(offered).collect();
        let mut times_met: HashMap<&Identity, usize> = HashMap::new();
        let mut homes: HashMap<BowlerId, usize> = HashMap::new();
        let mut latest_home = None;
        let mut fresh = Vec::new();
        for game in &games {
            let times = times_met.entry(&game.identity).or_default();
            match self.games.get(&game.identity).and_then(|copies| copies.get(*times)) {
                Some(&place) => {
                    homes.insert(game.entry.id, place);
                    latest_home = Some(place);
                    merge.skipped += 1;
                }
                None => fresh.push(game),
            }
            *times += 1;
        }

        merge.added += fresh.len();
        let mut homeless = BTreeSet::new();
        for game in fresh {
            let same_day = match (joining, game.identity.day) {
                (Joining::ByDay, Some(day)) => {
                    self.outings.get(&(day, game.identity.bowler.clone()))
                }
                _ => None,
            };
            let home = homes.get(&game.entry.id).or(same_day).copied().or(latest_home);
            if !home.is_some_and(|place| self.join(place, game, merge)) {
                homeless.insert((game.index, game.entry.id));
            }
        }
        merge.new.extend(offered.in_card_sized_parts(|index, id| homeless.contains(&(index, id))));
    }

    /// Says whether the series had room for the game.
    fn join(&self, place: usize, game: &Placed<'_>, merge: &mut Merge) -> bool {
        let series = merge.joined.get(&place).unwrap_or(&self.series[place]);
        let Some(joined) = series.with_game(game.index, game.round, game.entry) else {
            return false;
        };
        merge.joined.insert(place, joined);
        true
    }
}
