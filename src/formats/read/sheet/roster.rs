//! A league's roster: a team, a bowler and an average to a row.

use super::cells::whole_name;
use super::so_far::Figures;
use crate::formats::csv_cell::unguard;
use crate::formats::read::ReadError;
use crate::formats::read::grid::{ALL_COLUMNS, Record, Sheet};
use crate::formats::read::meaning::Heading;
use crate::formats::read::question::{Location, quote};
use crate::formats::read::vocabulary::{key, means};
use crate::league::Member;
use crate::series::{Name, Person, Spellings};

const NO_HEADER: &str =
    "A roster has the headings Team, Bowler and Average, and a bowler to a row.";

struct Columns {
    team: usize,
    bowler: usize,
    given_name: Option<usize>,
    surname: Option<usize>,
    average: Option<usize>,
}

/// Reads a roster's bowlers. A row with no team belongs to the team above it, and bowlers under
/// "Substitutes" have no team.
pub fn members(sheet: &Sheet) -> Result<Vec<Member>, ReadError> {
    let (mut columns, mut team, mut members) = (None, None, Vec::<Member>::new());
    let (mut spellings, mut figures) = (Spellings::default(), Figures::default());
    let location = |line| Location { sheet: sheet.name.clone(), line, column: None };
    for record in sheet.records.iter().filter(|record| !record.is_empty_in(&ALL_COLUMNS)) {
        let number = record.line;
        let Some(Columns { team: team_at, bowler, given_name, surname, average }) = columns else {
            (columns, figures) = (Columns::of(record), Figures::under(record));
            continue;
        };
        if let Some(fault) =
            [team_at, bowler].into_iter().find_map(|column| record.cell(column).fault())
        {
            return Err(ReadError::at(location(number), format!("A name {fault}")));
        }
        let name = |column| {
            Name::optional(unguard(record.text(column)))
                .map_err(|why| ReadError::at(location(number), why))
        };
        if let Some(name) = name(team_at)? {
            team = (!means(&key(name.as_str()), "substitutes"))
                .then(|| spellings.first_of(name.into()));
        }
        let part = |column: Option<usize>| column.map_or("", |column| unguard(record.text(column)));
        let whole = whole_name(part(given_name), part(Some(bowler)), part(surname));
        let Some(name) =
            Name::optional(&whole).map_err(|why| ReadError::at(location(number), why))?
        else {
            continue;
        };
        let cell = average
            .map(|column| record.text(column))
            .filter(|cell| !means(&key(cell), "nothing"))
            .unwrap_or("");
        let average = Member::read_average(cell).map_err(|why| {
            ReadError::of_bowler(
                location(number),
                Some(&name),
                format!("The average is {}, but {why}.", quote(cell)),
            )
        })?;
        let in_row = |why| ReadError::of_bowler(location(number), Some(&name), why);
        let member = Member {
            division: Name::optional(unguard(figures.text("division", record)))
                .map_err(|why| in_row(why.to_string()))?,
            so_far: figures.of_bowler(record).map_err(in_row)?,
            ..Member::new(Person::named(name.clone()), team.clone(), average)
        };
        if members.iter().any(|other| other.clashes_with(&member)) {
            let why = "This name is here twice for one team. Add an initial to tell them apart.";
            return Err(ReadError::of_bowler(location(number), Some(member.name()), why));
        }
        members.push(member);
    }
    if members.is_empty() { Err(ReadError::at(location(1), NO_HEADER)) } else { Ok(members) }
}

pub fn is_roster_header(record: &Record) -> bool {
    Columns::of(record).is_some()
}

impl Columns {
    fn of(record: &Record) -> Option<Self> {
        let headings: Vec<Heading> =
            (0..record.width()).map(|column| Heading::new(record.text(column))).collect();
        let find = |meaning: &str| {
            let ranked = headings
                .iter()
                .zip(0..)
                .filter_map(|(heading, column)| Some((heading.rank(meaning)?, column)));
            ranked
                .min()
                .map(|(_, column)| column)
                .or_else(|| headings.iter().position(|heading| heading.mentions(meaning)))
        };
        let exactly =
            |meaning: &str| find(meaning).filter(|&column| headings[column].means(meaning));
        let (bowler, given_name, surname) =
            match (exactly("bowler"), exactly("given name"), exactly("surname")) {
                (Some(whole), Some(_), Some(_)) => (whole, None, None),
                (Some(name), given, surname) => (name, given, surname),
                (None, Some(given), surname) => (given, None, surname),
                (None, None, surname) => {
                    (surname.or(find("bowler")).or(find("bowler id"))?, None, None)
                }
            };
        // The entering average is preferred. A printed sheet also has the current average, but that
        // can be worked out from its games and pins.
        let entering = headings.iter().position(|heading| heading.mentions("league entering"));
        Some(Self {
            team: find("team")?,
            bowler,
            given_name,
            surname,
            average: entering.or(find("average")),
        })
    }
}
