//! Games that come one to a line, and how they group into series.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

use bowling::Rules;
use jiff::civil::{Date, DateTime};

use super::ReadError;
use crate::formats::csv_cell::Extras;
use crate::formats::read::question::Location;
use crate::series::{
    BowlerId, Entry, HandicapRules, Name, Note, Person, PersonId, Play, Round, Series,
};

pub type Rows = Box<dyn Iterator<Item = Result<Row, ReadError>>>;

/// One bowler's game from a game list or a spreadsheet.
#[derive(Debug)]
pub struct Row {
    pub location: Location,
    /// The game. Its bowler id means nothing until a [`Numbering`] has assigned one.
    pub entry: Entry,
    pub rules: Rules,
    pub date: Option<DateTime>,
    /// The date as it is written. Its meaning may depend on other rows, so `date` is set from it
    /// later, if at all.
    pub written_date: Option<Rc<str>>,
    /// Which game of the outing the file says it is.
    pub game: Option<usize>,
    pub note: Option<Note>,
    /// The label above its part of a sheet, which may name its team and its lane.
    pub label: Option<Rc<str>>,
    /// The optional columns that the row's file has, even if this row leaves them empty.
    pub extras: Extras,
    /// Whether the row stands for an empty score cell. Such rows come only when [`super::Options`]
    /// ask for them.
    pub is_empty_cell: bool,
    pub is_from_our_csv: bool,
}

impl Row {
    pub fn new(
        location: impl Into<Location>,
        name: Option<Name>,
        play: Play,
        rules: Rules,
    ) -> Self {
        Self {
            location: location.into(),
            entry: Entry::new(BowlerId(0), name.map(Person::named), play),
            rules,
            date: None,
            written_date: None,
            game: None,
            note: None,
            label: None,
            extras: Extras::default(),
            is_empty_cell: false,
            is_from_our_csv: false,
        }
    }
}

/// Gives the bowlers of some rows their ids, and counts each one's games.
#[derive(Default)]
pub struct Numbering {
    bowlers: HashMap<Option<PersonId>, Bowler>,
}

struct Bowler {
    id: BowlerId,
    /// The person, with their name as the file first spelled it.
    person: Option<Person>,
    latest_game: usize,
}

impl Numbering {
    /// The row's entry with its bowler's id, and a game number higher than any they have had.
    pub fn assign(&mut self, row: Row) -> (Entry, usize) {
        let id = BowlerId(self.bowlers.len() as u32 + 1);
        let bowler = self.bowlers.entry(row.entry.owner_id()).or_insert_with(|| Bowler {
            id,
            person: row.entry.person().cloned(),
            latest_game: 0,
        });
        bowler.latest_game = bowler.latest_game.saturating_add(1).max(row.game.unwrap_or(0));
        (row.entry.with_id(bowler.id).with_person(bowler.person.clone()), bowler.latest_game)
    }
}

#[derive(Default)]
struct SeriesBuilder {
    began: Option<DateTime>,
    /// The day's distinct notes. A day may have had several series, each with its own note.
    notes: Vec<Note>,
    numbering: Numbering,
    games: BTreeMap<(usize, Rules), Vec<Entry>>,
}

impl SeriesBuilder {
    fn add(&mut self, row: Row) {
        self.began = self.began.or(row.date).min(row.date);
        if let Some(note) = &row.note
            && !self.notes.contains(note)
        {
            self.notes.push(note.clone());
        }
        let rules = row.rules;
        let (entry, game) = self.numbering.assign(row);
        self.games.entry((game, rules)).or_default().push(entry);
    }

    fn into_series(self) -> Option<Series> {
        let numbers: Vec<usize> = self.games.keys().map(|&(number, _)| number).collect();
        let rounds = self
            .games
            .into_iter()
            .map(|((_, rules), entries)| Round::new(rules, HandicapRules::default(), entries));
        let mut series = Series::of_rounds(rounds)?;
        series.date = self.began;
        let notes: Vec<&str> = self.notes.iter().map(Note::as_str).collect();
        series.note = Note::optional(&notes.join(" / "));
        series.number_games(numbers);
        Some(series)
    }
}

/// Removes game numbers that mean nothing. It drops the rows of a game column in which nobody has a
/// score, and clears the running count that our own CSV gives to unnumbered games.
pub fn without_meaningless_game_numbers(mut rows: Vec<Row>) -> Vec<Row> {
    let used: HashSet<_> =
        rows.iter().filter(|row| !row.is_empty_cell).map(|row| row.game).collect();
    rows.retain(|row| used.contains(&row.game));

    let mut counts: HashMap<Option<PersonId>, usize> = HashMap::new();
    let is_running_count = rows.iter().all(|row| {
        row.is_from_our_csv && {
            let count = counts.entry(row.entry.owner_id()).or_default();
            *count += 1;
            row.game == Some(*count)
        }
    });
    let day = |row: &Row| row.date.map(|date| date.date());
    if is_running_count && rows.iter().any(|row| day(row) != day(&rows[0])) {
        for row in &mut rows {
            row.game = None;
        }
    }
    rows
}

/// Whether every row says which game of its day it is, and no bowler has one of them twice.
pub fn are_numbered(rows: &[Row]) -> bool {
    let mut seen = HashSet::new();
    rows.iter().all(|row| {
        let day = row.date.map(|date| date.date());
        row.game.is_some_and(|game| seen.insert((day, row.entry.owner_id(), game)))
    })
}

/// All of the rows as one series, whatever their dates.
pub fn one_series(rows: impl IntoIterator<Item = Row>) -> Option<Series> {
    let mut outing = SeriesBuilder::default();
    for row in rows {
        outing.add(row);
    }
    outing.into_series()
}

/// A series for each day, oldest first, with the undated rows before them. Undated scores start a
/// new series whenever their bowler's games are numbered afresh.
pub fn series_by_day(rows: impl IntoIterator<Item = Row>) -> Vec<Series> {
    #[derive(Default)]
    struct Progress {
        outing: usize,
        game: usize,
    }

    let mut series_by_day: BTreeMap<(Option<Date>, usize), SeriesBuilder> = BTreeMap::new();
    let mut undated: HashMap<Option<PersonId>, Progress> = HashMap::new();
    for row in rows {
        let mut outing = 0;
        if let (None, Some(game), None) = (row.date, row.game, row.entry.game()) {
            let progress = undated.entry(row.entry.owner_id()).or_default();
            progress.outing += usize::from(game <= progress.game);
            progress.game = game;
            outing = progress.outing;
        }
        series_by_day.entry((row.date.map(|date| date.date()), outing)).or_default().add(row);
    }
    series_by_day.into_values().filter_map(SeriesBuilder::into_series).collect()
}
