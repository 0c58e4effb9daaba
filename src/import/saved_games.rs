//! Looking up the saved games that an offered one might be.

use std::collections::{HashMap, HashSet};

use jiff::civil::Date;

use super::Archive;
use super::same_game::{Who, can_be_one, who};
use crate::series::{BowlerId, Entry, Round, Series};

/// One bowler's game in a series.
pub struct Game<'a> {
    pub day: Option<Date>,
    pub person: Who,
    /// The index of the game's round in its series.
    pub index: usize,
    pub number: usize,
    pub round: &'a Round,
    pub entry: &'a Entry,
}

pub struct SavedGame<'a> {
    /// The index of the game's series in the archive.
    pub series_index: usize,
    pub game: Game<'a>,
}

/// A day, a person, and either a score or a game's number.
type Key = (Option<Date>, Who, usize);

#[derive(Default)]
pub struct SavedGames<'a> {
    games: Vec<SavedGame<'a>>,
    by_score: HashMap<Key, Vec<usize>>,
    by_number: HashMap<Key, Vec<usize>>,
    places_of_person: HashMap<(Date, Who), Vec<usize>>,
    /// How many bowled games each series has.
    sizes: HashMap<usize, usize>,
    /// The saved games that an offered game has been matched with. Each can be matched only once.
    claimed: HashSet<GameId>,
    /// The saved series that began at a different time of day from the offered one, and so are from
    /// another session.
    apart: HashSet<usize>,
}

/// A series' index in the archive, a round's index in that series, and a bowler.
pub type GameId = (usize, usize, BowlerId);

impl<'a> Game<'a> {
    /// Every game in the series, including those that have no score.
    pub fn all_in(series: &'a Series) -> impl Iterator<Item = Self> {
        series.rounds().iter().enumerate().flat_map(move |(index, round)| {
            round.entries().map(move |entry| Self {
                day: series.day(),
                person: who(entry),
                index,
                number: series.game_number(index),
                round,
                entry,
            })
        })
    }

    pub fn is_scored(&self) -> bool {
        self.entry.has_score() && self.round.has_begun()
    }

    fn score_key(&self) -> Key {
        // Blinds and blind frames change with the average, so only the balls count.
        let score = if self.entry.is_blind() { 0 } else { self.entry.play().score() };
        (self.day, self.person, score.into())
    }

    fn number_key(&self) -> Key {
        (self.day, self.person, self.number)
    }
}

impl SavedGame<'_> {
    pub fn id(&self) -> GameId {
        (self.series_index, self.game.index, self.game.entry.id())
    }
}

impl<'a> SavedGames<'a> {
    pub fn on(days: &HashSet<Option<Date>>, archive: &'a Archive) -> Self {
        let mut all = Self::default();
        for (&series_index, saved) in
            archive.saved.iter().filter(|(_, saved)| days.contains(&saved.series.day()))
        {
            for game in Game::all_in(&saved.series).filter(Game::is_scored) {
                all.by_score.entry(game.score_key()).or_default().push(all.games.len());
                if let Some(day) = game.day {
                    all.by_number.entry(game.number_key()).or_default().push(all.games.len());
                    let places = all.places_of_person.entry((day, game.person)).or_default();
                    if places.last() != Some(&series_index) {
                        places.push(series_index);
                    }
                }
                *all.sizes.entry(series_index).or_default() += usize::from(game.entry.has_bowled());
                all.games.push(SavedGame { series_index, game });
            }
        }
        all
    }

    /// The unclaimed games that can be records of this one.
    pub fn twins(&self, offered: &Game<'_>) -> impl Iterator<Item = &SavedGame<'a>> {
        let (rules, entry) = (offered.round.rules(), offered.entry);
        let same_score = self.unclaimed(self.by_score.get(&offered.score_key()));
        same_score.filter(move |saved| {
            saved.game.round.rules() == rules && can_be_one(saved.game.entry, entry)
        })
    }

    /// The unclaimed games that have this one's day, bowler and number. An undated game has none.
    pub fn with_number_of(&self, offered: &Game<'_>) -> impl Iterator<Item = &SavedGame<'a>> {
        self.unclaimed(self.by_number.get(&offered.number_key()))
    }

    /// Whether any saved game has this one's day, bowler and number in this series.
    pub fn is_number_taken(&self, offered: &Game<'_>, index: usize) -> bool {
        let mut games = self.by_number.get(&offered.number_key()).into_iter().flatten();
        games.any(|&game| self.games[game].series_index == index)
    }

    /// The series that this game's bowler is in on its day, oldest first.
    pub fn series_indexes_of(&self, offered: &Game<'_>) -> impl Iterator<Item = usize> {
        let key = offered.day.map(|day| (day, offered.person));
        let indexes = key.and_then(|key| self.places_of_person.get(&key)).into_iter().flatten();
        indexes.copied().filter(|index| !self.apart.contains(index))
    }

    pub fn set_apart(&mut self, indexes: HashSet<usize>) {
        self.apart = indexes;
    }

    pub fn size_of(&self, index: usize) -> usize {
        self.sizes.get(&index).copied().unwrap_or(0)
    }

    pub fn claim(&mut self, game: GameId) {
        self.claimed.insert(game);
    }

    fn unclaimed<'s>(
        &'s self,
        games: Option<&'s Vec<usize>>,
    ) -> impl Iterator<Item = &'s SavedGame<'a>> {
        let games = games.into_iter().flatten().map(|&game| &self.games[game]);
        games.filter(|saved| {
            !self.claimed.contains(&saved.id()) && !self.apart.contains(&saved.series_index)
        })
    }
}
