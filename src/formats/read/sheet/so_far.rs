//! What a league's last printed sheet says of its bowlers and teams, for taking the league over.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::formats::csv_cell::unguard;
use crate::formats::read::ReadError;
use crate::formats::read::grid::{ALL_COLUMNS, Record, Sheet};
use crate::formats::read::question::{Location, quote};
use crate::formats::read::vocabulary::{key, means, words};
use crate::league::{BowlerSoFar, Highs, League, PartSoFar, TeamSoFar};
use crate::series::{Name, TeamId, Totals};

const NO_HEADER: &str = "The standings so far have the headings Team, Won, Lost and Pins.";

/// Where a table has each figure, going by its headings.
#[derive(Default)]
pub(super) struct Figures {
    /// For each column: the earlier part of the season that it is about, if any, and the rest of
    /// its heading.
    headings: Vec<(Option<usize>, String)>,
    /// The part whose columns are being read. `None` is the columns that name no part.
    part: Option<usize>,
}

impl Figures {
    pub fn under(header: &Record) -> Self {
        Self {
            headings: (0..header.width())
                .map(|column| split_off_part(header.text(column)))
                .collect(),
            part: None,
        }
    }

    /// The text in the column with this meaning, or an empty string if there is no such column.
    pub fn text<'a>(&self, meaning: &str, record: &'a Record) -> &'a str {
        self.column(meaning).map_or("", |column| record.text(column))
    }

    pub fn of_bowler(&self, record: &Record) -> Result<BowlerSoFar, String> {
        let games = self.number("games", record)?.unwrap_or(0);
        let so_far = BowlerSoFar {
            games,
            pins: self.pins(record)?.unwrap_or(0),
            highs: self.highs(record)?,
        };
        so_far
            .check()
            .map(|()| so_far)
            .map_err(|why| format!("Check this bowler's games, pins and high game: {why}."))
    }

    fn of_team(&self, record: &Record) -> Result<TeamSoFar, String> {
        let mut earlier = BTreeMap::new();
        for part in self.headings.iter().filter_map(|&(part, _)| part) {
            earlier.insert(
                part,
                Self { headings: self.headings.clone(), part: Some(part) }.of_part(record)?,
            );
        }
        Ok(TeamSoFar { latest: self.of_part(record)?, earlier, highs: self.highs(record)? })
    }

    fn of_part(&self, record: &Record) -> Result<PartSoFar, String> {
        Ok(PartSoFar {
            won: self.points("won", record)?,
            lost: self.points("lost", record)?,
            games: self.number("games", record)?,
            pins: self.pins(record)?.unwrap_or(0),
            with_handicap: self.number("handicap pins", record)?,
        })
    }

    fn pins(&self, record: &Record) -> Result<Option<u32>, String> {
        Ok(self.number("scratch pins", record)?.or(self.number("pins so far", record)?))
    }

    fn highs(&self, record: &Record) -> Result<Highs, String> {
        let high = |meaning| self.number(meaning, record).map(Option::unwrap_or_default);
        Ok(Highs {
            game: Totals {
                scratch: high("high game")?,
                with_handicap: high("high handicap game")?,
            },
            series: Totals {
                scratch: high("high series")?,
                with_handicap: high("high handicap series")?,
            },
        })
    }

    /// A whole number, in which any comma, stop or space is between thousands.
    fn number<T: FromStr>(&self, meaning: &str, record: &Record) -> Result<Option<T>, String> {
        let text = self.text(meaning, record);
        let groups: Vec<&str> = text.split([',', '.', ' ', '\u{a0}', '\'']).collect();
        let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
        match groups.concat().parse() {
            _ if key(text).is_empty() => Ok(None),
            Ok(number) if is_grouped => Ok(Some(number)),
            _ => Err(format!("{} is not a whole number, and it is under {meaning}.", quote(text))),
        }
    }

    fn points(&self, meaning: &str, record: &Record) -> Result<f64, String> {
        let text = self.text(meaning, record);
        if text.is_empty() && self.part.is_none() && self.column(meaning).is_some() {
            return Err(format!("The cell under {meaning} is empty. Write 0 if that is meant."));
        }
        let points =
            format!("0{}", text.replace(',', ".").replace(" ½", ".5").replace('½', ".5")).parse();
        points.map_err(|_| {
            format!("{} is not a number of points, and it is under {meaning}.", quote(text))
        })
    }

    fn column(&self, meaning: &str) -> Option<usize> {
        let meanings = [meaning, &format!("league {meaning}")];
        let has_meaning = |heading: &str| meanings.iter().any(|meaning| means(heading, meaning));
        self.headings.iter().position(|(part, rest)| *part == self.part && has_meaning(rest))
    }
}

/// Each team's figures. Every team of the league must have one row.
pub fn teams_so_far(
    sheet: &Sheet,
    league: &League,
) -> Result<BTreeMap<TeamId, TeamSoFar>, ReadError> {
    let location = |line| Location { sheet: sheet.name.clone(), line, column: None };
    let mut records = sheet.records.iter().filter(|record| !record.is_empty_in(&ALL_COLUMNS));
    let header = records
        .find(|record| is_standings_header(record))
        .ok_or_else(|| ReadError::at(location(1), NO_HEADER))?;
    let (figures, mut teams) = (Figures::under(header), BTreeMap::new());
    for record in records {
        let in_row = |why: String| ReadError::at(location(record.line), why);
        let Ok(name) = unguard(figures.text("team", record)).parse::<Name>() else { continue };
        let Some(team) = league.team(&name) else {
            if means(&key(name.as_str()), "sum") {
                continue;
            }
            return Err(in_row(format!(
                "The roster has no team called {name}. Spell it as the roster does."
            )));
        };
        let so_far = figures.of_team(record).map_err(in_row)?;
        if let Some(part) = so_far.earlier.keys().find(|&&part| part >= league.part_so_far()) {
            let why = format!(
                "There are figures for part {part}, which has not ended. Give --parts-end, or take them out."
            );
            return Err(ReadError::at(location(header.line), why));
        }
        if teams.insert(team.id().clone(), so_far).is_some() {
            return Err(in_row(format!("{team} is here twice.")));
        }
    }
    match league.teams().into_iter().find(|team| !teams.contains_key(team.id())) {
        Some(team) => Err(ReadError::at(
            location(header.line),
            format!("There is no row for {team}. Add one, with its points and pins."),
        )),
        None => Ok(teams),
    }
}

pub fn is_standings_header(record: &Record) -> bool {
    let figures = Figures::under(record);
    figures.column("team").and(figures.column("won")).is_some()
}

/// Splits a heading into its part of the season and the rest. "First half won" gives part 1 and
/// "won". A heading that names only a part means the points won in it.
fn split_off_part(heading: &str) -> (Option<usize>, String) {
    let mut words = words(heading);
    words.retain(|word| !["st", "nd", "rd"].contains(&word.as_str()));
    let number = |word: &str| {
        ["first", "second", "third"]
            .iter()
            .position(|&ordinal| ordinal == word)
            .map(|index| index + 1)
            .or(word.parse().ok())
    };
    let part_in = |pair: &[String]| match (pair[0].as_str(), pair[1].as_str()) {
        (ordinal, "half" | "third") | ("part" | "half", ordinal) => number(ordinal),
        _ => None,
    };
    let Some((index, part)) =
        words.windows(2).enumerate().find_map(|(index, pair)| Some((index, part_in(pair)?)))
    else {
        return (None, key(heading));
    };
    words.drain(index..index + 2);
    (Some(part), if words.is_empty() { "won".to_owned() } else { words.concat() })
}
