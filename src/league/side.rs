//! One team's games in one match.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;

use crate::series::{Entry, Opponent, Team};

/// Each game's lineup, keyed by the game's number.
pub(super) type Lineups<'a> = BTreeMap<usize, Vec<Option<&'a Entry>>>;

#[derive(Clone, Debug)]
pub struct Side {
    pub team: Team,
    pub opponent: Opponent,
    /// The day that the games were bowled. For a make-up, that is not the night that they count
    /// for.
    pub day: Option<Date>,
    /// The number of the pair: 1 for lanes 1 and 2, 2 for lanes 3 and 4, and so on.
    pub pair_of_lanes: Option<u32>,
    /// Each game's entries in lineup order, keyed by the game's number.
    pub games: BTreeMap<usize, Vec<Entry>>,
    /// The indexes of the series that this side was read from.
    pub sources: BTreeSet<usize>,
    /// False if a sheet only listed the games, and they were numbered in that order.
    pub is_numbered: bool,
}

impl Side {
    pub fn new(team: Team, day: Option<Date>) -> Self {
        Self {
            team,
            day,
            opponent: Opponent::Unknown,
            pair_of_lanes: None,
            games: BTreeMap::new(),
            sources: BTreeSet::new(),
            is_numbered: true,
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.games.values().flatten()
    }

    /// Whether this team's scores are in. A card has rows for both teams even if only one was
    /// keyed.
    pub(super) fn has_scores(&self) -> bool {
        self.entries().any(Entry::has_bowled) || self.entries().all(Entry::is_blind)
    }

    /// Whether the opponents or lanes show that two sides of one team are from different matches.
    pub fn is_other_match_than(&self, other: &Self) -> bool {
        if self.opponent.is_known() && other.opponent.is_known() {
            self.opponent.contradicts(&other.opponent)
        } else {
            self.pair_of_lanes.zip(other.pair_of_lanes).is_some_and(|(pair, other)| pair != other)
        }
    }

    pub(super) fn add(&mut self, number: usize, entry: Entry) {
        self.pair_of_lanes = self.pair_of_lanes.or_else(|| pair_of_lanes(&entry));
        self.games.entry(number).or_default().push(entry);
    }

    /// Each game's entries by position in the lineup. A substitute takes the position of a bowler
    /// who has gone, wherever their row is. A position that nobody takes is `None`.
    pub(super) fn lineups(&self) -> Lineups<'_> {
        let mut holders: Vec<&Entry> = Vec::new();
        let mut lineups = BTreeMap::new();
        for (&number, game) in &self.games {
            if game.iter().any(Entry::is_shared) {
                lineups.insert(number, game.iter().map(Some).collect());
                continue;
            }
            let is_in = |entries: &[&Entry], entry: &Entry| {
                entries.iter().any(|other| is_same_bowler(other, entry))
            };
            let present: Vec<&Entry> = game.iter().collect();
            let (staying, new): (Vec<&Entry>, Vec<&Entry>) =
                game.iter().partition(|entry| is_in(&holders, entry));
            let (mut staying, mut new) = (staying.into_iter(), new.into_iter());
            let mut lineup: Vec<Option<&Entry>> = holders
                .iter()
                .map(|holder| if is_in(&present, holder) { staying.next() } else { new.next() })
                .collect();
            lineup.extend(new.map(Some));
            holders = lineup
                .iter()
                .enumerate()
                .map(|(position, entry)| entry.unwrap_or_else(|| holders[position]))
                .collect();
            lineups.insert(number, lineup);
        }
        lineups
    }

    /// The numbers of the games that this bowler is in.
    pub(super) fn games_of(&self, bowler: &Entry) -> impl DoubleEndedIterator<Item = usize> {
        let has_bowler = |game: &[Entry]| game.iter().any(|entry| is_same_bowler(entry, bowler));
        self.games.iter().filter(move |(_, game)| has_bowler(game)).map(|(&number, _)| number)
    }
}

pub(super) fn pair_of_lanes(entry: &Entry) -> Option<u32> {
    let mut numbers = entry.lane()?.as_str().split(|mark: char| !mark.is_ascii_digit());
    Some(numbers.find_map(|digits| digits.parse::<u32>().ok())?.div_ceil(2))
}

pub(super) fn is_same_bowler(entry: &Entry, other: &Entry) -> bool {
    entry.owner_id().is_some() && entry.owner_id() == other.owner_id()
}
