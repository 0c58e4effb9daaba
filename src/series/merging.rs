//! Taking in games from elsewhere: none is doubled, and each joins its night's series.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use bowling::Rules;
use jiff::civil::Date;

use super::{Aliases, BowlerId, Entry, Round, Series, fold, label};

/// The series that are already saved. Each is known by its place, in the order it was stored.
#[derive(Default)]
pub struct Archive {
    aliases: Aliases,
    series: Vec<Series>,
    /// The series of each copy of a game, since two equal games on one night are both real.
    games: HashMap<Identity, Vec<usize>>,
    /// The series that a bowler is in on a day, oldest first.
    outings: HashMap<(Date, String), Vec<usize>>,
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
    pub replaced: Vec<Change>,
    /// Games that a league's mended sheet no longer has, each with its number.
    pub dropped: Vec<(usize, Entry)>,
    /// Games that were added although their day, bowler and number already had one.
    pub clashes: usize,
}

pub struct Change {
    pub day: Date,
    pub number: usize,
    pub old: Entry,
    pub new: Entry,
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
    number: usize,
    round: &'a Round,
    entry: &'a Entry,
    identity: Identity,
}

fn games_of<'a>(series: &'a Series, aliases: &'a Aliases) -> impl Iterator<Item = Placed<'a>> {
    series.begun_rounds().flat_map(move |(index, round)| {
        round.entries().filter(|entry| entry.has_score()).map(move |entry| {
            let identity = Identity {
                day: series.date.map(|date| date.date()),
                bowler: fold(label(entry.name.as_ref().map(|name| aliases.resolve(name)))),
                rules: round.rules(),
                kind: entry.play.kind(),
                // A league's blind changes with the average.
                score: if entry.is_blind() { 0 } else { entry.score() },
                pins: entry.pinfalls(),
            };
            Placed { index, number: series.game_number(index), round, entry, identity }
        })
    })
}

impl Archive {
    pub fn new(aliases: Aliases) -> Self {
        Self { aliases, ..Self::default() }
    }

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
            for game in games_of(&self.series[place], &self.aliases) {
                self.games.entry(game.identity).or_default().retain(|&other| other != place);
            }
            self.index(place, &series);
            self.series[place] = series;
        }
        merge.new.into_iter().for_each(|series| self.push(series));
    }

    /// With `replaces`, a game takes the place of one with its day, bowler and number.
    pub fn merge(&self, offered: &[Series], joining: Joining, replaces: bool) -> Merge {
        let mut merge = Merge::default();
        for series in offered {
            self.merge_series(series, joining, replaces, &mut merge);
        }
        merge
    }

    fn index(&mut self, place: usize, series: &Series) {
        for Placed { identity, .. } in games_of(series, &self.aliases) {
            if let Some(day) = identity.day {
                let places = self.outings.entry((day, identity.bowler.clone())).or_default();
                places.extend((!places.contains(&place)).then_some(place));
            }
            self.games.entry(identity).or_default().push(place);
        }
    }

    fn merge_series(&self, offered: &Series, joining: Joining, replaces: bool, merge: &mut Merge) {
        let games: Vec<Placed<'_>> = games_of(offered, &self.aliases).collect();
        let mut times_met: HashMap<&Identity, usize> = HashMap::new();
        let mut homes: HashMap<BowlerId, usize> = HashMap::new();
        let mut latest_home = None;
        let mut fresh = Vec::new();
        for game in &games {
            let times = times_met.entry(&game.identity).or_default();
            let home = match self.counterpart(game).filter(|_| replaces) {
                Some((place, old)) => Some(self.replace(place, &old, game, merge)),
                None => {
                    let copy = self
                        .games
                        .get(&game.identity)
                        .and_then(|copies| copies.get(*times))
                        .copied();
                    // A copy that has just been replaced is no longer there to skip.
                    let copy = copy.filter(|place| {
                        merge.joined.get(place).is_none_or(|series| {
                            games_of(series, &self.aliases).any(|own| own.identity == game.identity)
                        })
                    });
                    merge.skipped += usize::from(copy.is_some());
                    copy
                }
            };
            *times += 1;
            match home {
                Some(place) => drop(homes.insert(game.entry.id, place)),
                None => fresh.push(game),
            }
            latest_home = home.or(latest_home);
        }

        merge.added += fresh.len();
        if let Some(league) = offered.league() {
            // Games that were saved before they were known to be the league's.
            for &place in homes.values().filter(|&&place| self.series[place].league().is_none()) {
                merge
                    .joined
                    .entry(place)
                    .or_insert_with(|| self.series[place].clone())
                    .set_league(league);
            }
        }
        let mut homeless = BTreeSet::new();
        for game in fresh {
            merge.clashes += usize::from(self.counterpart(game).is_some());
            let same_day = self.outings_with(game).iter().rfind(|&&place| {
                joining == Joining::ByDay && self.series[place].league() == offered.league()
            });
            let home = homes.get(&game.entry.id).or(same_day).copied().or(latest_home);
            if !home.is_some_and(|place| self.join(place, game, merge)) {
                homeless.insert((game.index, game.entry.id));
            }
        }
        if let Some(place) =
            latest_home.filter(|_| replaces && offered.league().is_some() && homeless.is_empty())
        {
            self.follow_lineups(place, offered, merge);
        }
        merge.new.extend(offered.in_card_sized_parts(|index, id| homeless.contains(&(index, id))));
    }

    fn follow_lineups(&self, place: usize, sheet: &Series, merge: &mut Merge) {
        let saved = &self.series[place];
        let mut series = merge.joined.get(&place).unwrap_or(saved).clone();
        // Under a merged spelling, the saved games would not be known in the sheet.
        let mut respelled = saved.clone();
        self.aliases.apply(&mut respelled);
        if respelled != *saved {
            return;
        }
        for (index, round) in sheet.begun_rounds() {
            let number = sheet.game_number(index);
            let find = |series: &Series| {
                (0..series.rounds().len()).find(|&game| series.game_number(game) == number)
            };
            if let Some((game, before)) = find(&series).zip(find(saved)) {
                let dropped = series.round_mut(game).follow_lineups(round, &saved.rounds()[before]);
                merge.dropped.extend(dropped.into_iter().map(|entry| (number, entry)));
            }
        }
        if series != *saved {
            merge.joined.insert(place, series);
        }
    }

    fn outings_with(&self, game: &Placed<'_>) -> &[usize] {
        let key = game.identity.day.map(|day| (day, game.identity.bowler.clone()));
        key.and_then(|key| self.outings.get(&key)).map_or(&[], Vec::as_slice)
    }

    /// The saved game with this one's day, bowler, number and rules. Of several, an equal one.
    fn counterpart(&self, game: &Placed<'_>) -> Option<(usize, Placed<'_>)> {
        let on_the_day = self.outings_with(game).iter().flat_map(|&place| {
            games_of(&self.series[place], &self.aliases).map(move |saved| (place, saved))
        });
        let same = on_the_day.filter(|(_, saved)| {
            (saved.number, &saved.identity.bowler, saved.identity.rules)
                == (game.number, &game.identity.bowler, game.identity.rules)
        });
        same.min_by_key(|(_, saved)| saved.identity != game.identity)
    }

    /// Returns `place`.
    fn replace(
        &self,
        place: usize,
        old: &Placed<'_>,
        new: &Placed<'_>,
        merge: &mut Merge,
    ) -> usize {
        let series = merge.joined.get(&place).unwrap_or(&self.series[place]);
        let replaced = series.with_game_replaced(old.index, old.entry, new.entry);
        match (replaced.rounds()[old.index].entry(old.entry.id), old.identity.day) {
            (Some(entry), Some(day)) if entry != old.entry => {
                merge.replaced.push(Change {
                    day,
                    number: old.number,
                    old: old.entry.clone(),
                    new: entry.clone(),
                });
                merge.joined.insert(place, replaced);
            }
            _ => merge.skipped += 1,
        }
        place
    }

    /// Says whether the series had room for the game.
    fn join(&self, place: usize, game: &Placed<'_>, merge: &mut Merge) -> bool {
        let series = merge.joined.get(&place).unwrap_or(&self.series[place]);
        let Some(joined) = series.with_game(game.number, game.round, game.entry) else {
            return false;
        };
        merge.joined.insert(place, joined);
        true
    }
}
