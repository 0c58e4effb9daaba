//! Games that come one to a line, and how they group into series.

use std::collections::{BTreeMap, HashMap};

use bowling::Rules;
use jiff::civil::{Date, DateTime};

use super::ReadError;
use crate::series::{BowlerId, Entry, HandicapRules, Name, Play, Round, Series, fold};

pub type Rows = Box<dyn Iterator<Item = Result<Row, ReadError>>>;

/// One bowler's game from a game list or a spreadsheet.
#[derive(Debug)]
pub struct Row {
    pub line: u64,
    /// Its id means nothing until a [`Numbering`] has given it one.
    pub entry: Entry,
    pub rules: Rules,
    pub date: Option<DateTime>,
    /// Which game of the outing the file says it is.
    pub game: Option<usize>,
}

impl Row {
    pub fn new(line: u64, name: Option<Name>, play: Play, rules: Rules) -> Self {
        Self { line, entry: Entry::new(BowlerId(0), name, play), rules, date: None, game: None }
    }
}

/// Gives the bowlers of some rows their ids, and counts each one's games.
#[derive(Default)]
pub struct Numbering {
    bowlers: HashMap<Option<String>, Bowler>,
}

struct Bowler {
    id: BowlerId,
    /// As first spelled.
    name: Option<Name>,
    latest_game: usize,
}

impl Numbering {
    /// The row's entry with its bowler's id, and a game number higher than any they have had.
    pub fn assign(&mut self, row: Row) -> (Entry, usize) {
        let id = BowlerId(self.bowlers.len() as u32 + 1);
        let key = row.entry.name.as_ref().map(|name| fold(name.as_str()));
        let bowler = self.bowlers.entry(key).or_insert_with(|| Bowler {
            id,
            name: row.entry.name.clone(),
            latest_game: 0,
        });
        bowler.latest_game = bowler.latest_game.saturating_add(1).max(row.game.unwrap_or(0));
        (Entry { id: bowler.id, name: bowler.name.clone(), ..row.entry }, bowler.latest_game)
    }
}

#[derive(Default)]
struct Outing {
    began: Option<DateTime>,
    numbering: Numbering,
    games: BTreeMap<(usize, Rules), Vec<Entry>>,
}

/// A series for each day, oldest first, with the undated rows in one before them.
pub fn outings(rows: impl IntoIterator<Item = Row>) -> Vec<Series> {
    let mut days: BTreeMap<Option<Date>, Outing> = BTreeMap::new();
    for row in rows {
        let outing = days.entry(row.date.map(|date| date.date())).or_default();
        outing.began = outing.began.or(row.date).min(row.date);
        let rules = row.rules;
        let (entry, game) = outing.numbering.assign(row);
        outing.games.entry((game, rules)).or_default().push(entry);
    }
    let series = days.into_values().filter_map(|outing| {
        let rounds = outing
            .games
            .into_iter()
            .map(|((_, rules), entries)| Round::new(rules, HandicapRules::default(), entries));
        let mut series = Series::of_rounds(rounds)?;
        series.date = outing.began;
        Some(series)
    });
    series.collect()
}
