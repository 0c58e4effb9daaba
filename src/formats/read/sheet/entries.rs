//! A tournament's entries: a bowler to a row, and perhaps their team.

use super::cells::whole_name;
use crate::formats::csv_cell::unguard;
use crate::formats::read::ReadError;
use crate::formats::read::grid::{ALL_COLUMNS, Record, Sheet};
use crate::formats::read::meaning::Heading;
use crate::formats::read::question::{Location, quote};
use crate::formats::read::vocabulary::{key, means};
use crate::league::Member;
use crate::series::{Name, Person};
use crate::tournament::Entrant;

const NO_HEADER: &str = "The entries have the heading Bowler, and a bowler to a row. They may have Team, Average, Handicap, Division and Squad too.";

/// Each entrant, with the row that it starts on. A row with no team belongs to the team above.
pub fn entrants(sheet: &Sheet) -> Result<Vec<(Location, Entrant)>, ReadError> {
    let location = |line| Location { sheet: sheet.name.clone(), line, column: None };
    let mut records = sheet.records.iter().filter(|record| !record.is_empty_in(&ALL_COLUMNS));
    let header = records.find(|record| is_entries_header(record));
    let columns = Columns::of(header.ok_or_else(|| ReadError::at(location(1), NO_HEADER))?);
    let (mut entrants, mut team) = (Vec::<(Location, Entrant)>::new(), None);
    for record in records {
        let in_row = |why: String| ReadError::at(location(record.line), why);
        let team_in_row = columns.name("team", record).map_err(in_row)?;
        team = team_in_row.clone().or(team);
        let Some(mut entrant) = columns.entrant(record, team_in_row).map_err(in_row)? else {
            continue;
        };
        if let Some(team) = &team {
            (entrant.name, entrant.is_team) = (team.clone(), true);
        }
        let is_same_team = |(_, known): &&mut (Location, Entrant)| {
            entrant.is_team && known.name.matches(&entrant.name)
        };
        match entrants.iter_mut().find(is_same_team) {
            Some((_, known)) => known.bowlers.extend(entrant.bowlers),
            None => entrants.push((location(record.line), entrant)),
        }
    }
    if entrants.is_empty() { Err(ReadError::at(location(1), NO_HEADER)) } else { Ok(entrants) }
}

pub fn is_entries_header(record: &Record) -> bool {
    let columns = Columns::of(record);
    ["bowler", "given name", "surname", "team"]
        .into_iter()
        .any(|meaning| columns.find(meaning).is_some())
}

struct Columns(Vec<Heading>);

impl Columns {
    fn of(header: &Record) -> Self {
        Self((0..header.width()).map(|column| Heading::new(header.text(column))).collect())
    }

    fn find(&self, meaning: &str) -> Option<usize> {
        // In other sheets "Squad" may head the teams, but in a tournament's entries a squad is a
        // starting time.
        let headings = self
            .0
            .iter()
            .enumerate()
            .filter(|(_, heading)| meaning == "squad" || !heading.is("squad"));
        let ranked = headings.filter_map(|(column, heading)| {
            Some((heading.rank(meaning).or(heading.is(meaning).then_some((true, 0)))?, column))
        });
        ranked.min().map(|(_, column)| column)
    }

    /// The text in the column with this meaning, or an empty string if there is no such column.
    fn text<'a>(&self, meaning: &str, record: &'a Record) -> Result<&'a str, String> {
        let Some(column) = self.find(meaning) else { return Ok("") };
        if let Some(fault) = record.cell(column).fault() {
            return Err(format!("The cell under {} {fault}", quote(&self.0[column].text)));
        }
        Ok(unguard(record.text(column)))
    }

    fn name(&self, meaning: &str, record: &Record) -> Result<Option<Name>, String> {
        Name::optional(self.text(meaning, record)?).map_err(|why| why.to_string())
    }

    fn figure<T>(
        &self,
        meaning: &str,
        record: &Record,
        read: impl Fn(&str) -> Result<Option<T>, String>,
    ) -> Result<Option<T>, String> {
        match self.text(meaning, record)? {
            cell if !cell.contains(char::is_numeric)
                && (key(cell).is_empty() || means(&key(cell), "nothing")) =>
            {
                Ok(None)
            }
            cell => read(cell.trim_end_matches(".0"))
                .map_err(|why| format!("The {meaning} is {}, but {why}.", quote(cell))),
        }
    }

    /// The row's entrant. If the sheet has teams but no bowlers, the team's name stands for the
    /// bowler's.
    fn entrant(&self, record: &Record, team: Option<Name>) -> Result<Option<Entrant>, String> {
        let [given, name, surname] =
            ["given name", "bowler", "surname"].map(|part| self.text(part, record));
        let name =
            Name::optional(&whole_name(given?, name?, surname?)).map_err(|why| why.to_string())?;
        let has_bowlers =
            ["given name", "bowler", "surname"].iter().any(|part| self.find(part).is_some());
        let Some(name) = name.or(team.filter(|_| !has_bowlers)) else { return Ok(None) };
        let average = self.figure("average", record, |cell| {
            Member::read_average(cell).map_err(|why| why.to_string())
        })?;
        let handicap = self.figure("handicap", record, parsed)?;
        let bowler = Entrant::bowler(Person::named(name), average, handicap);
        Ok(Some(Entrant {
            division: self.name("league division", record)?,
            squad: self.name("squad", record)?,
            lane: self.figure("lane", record, parsed)?,
            seed: self.figure("seed", record, parsed)?,
            ..bowler
        }))
    }
}

fn parsed<T: std::str::FromStr<Err: std::fmt::Display>>(cell: &str) -> Result<Option<T>, String> {
    cell.parse().map(Some).map_err(|why: T::Err| why.to_string())
}
