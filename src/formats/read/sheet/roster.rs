//! A league's roster: a team, a bowler and an average to a row.

use super::column::Heading;
use super::record::{DELIMITERS, OPEN_QUOTE, Record};
use crate::formats::csv_cell::unguard;
use crate::formats::read::ReadError;
use crate::formats::read::error::quote;
use crate::formats::read::line_text::{content, is_blank};
use crate::formats::read::lines::{LONGEST_LINE, Lines};
use crate::formats::read::vocabulary::{key, means};
use crate::league::Member;
use crate::series::{Name, Spellings};

const NO_HEADER: &str =
    "A roster has the headings Team, Bowler and Average, and a bowler to a row.";

struct Columns {
    delimiter: u8,
    team: usize,
    bowler: usize,
    average: Option<usize>,
}

/// A row with no team belongs to the one above. Substitutes have none.
pub fn members(mut lines: Lines) -> Result<Vec<Member>, ReadError> {
    lines.check_size()?;
    let (mut columns, mut team, mut members) = (None, None, Vec::<Member>::new());
    let mut spellings = Spellings::default();
    while let Some((number, line)) = lines.next()? {
        if is_blank(content(line)) {
            continue;
        }
        let Some(Columns { delimiter, team: team_at, bowler, average }) = columns else {
            columns = DELIMITERS.into_iter().find_map(|delimiter| Columns::of(line, delimiter));
            continue;
        };
        let mut record = Record::new(delimiter);
        let mut is_whole = record.push_line(line);
        while !is_whole
            && record.size() <= LONGEST_LINE
            && let Some((_, more)) = lines.next()?
        {
            is_whole = record.push_line(more);
        }
        if !is_whole {
            return Err(ReadError::at(number, OPEN_QUOTE));
        }
        let name = |place| {
            Name::optional(unguard(record.cell(place))).map_err(|why| ReadError::at(number, why))
        };
        if let Some(name) = name(team_at)? {
            team = (!means(&key(name.as_str()), "substitutes"))
                .then(|| spellings.first_of(name.into()));
        }
        let Some(name) = name(bowler)? else { continue };
        if members.iter().any(|member| member.name.matches(&name)) {
            return Err(ReadError::of_bowler(
                number,
                Some(name),
                "This name is here twice. Add an initial to tell them apart.",
            ));
        }
        let cell = average
            .map(|place| record.cell(place))
            .filter(|cell| !means(&key(cell), "nothing"))
            .unwrap_or("");
        let average = Member::read_average(cell).map_err(|why| {
            ReadError::of_bowler(
                number,
                Some(&name),
                format!("The average is {}, but {why}.", quote(cell)),
            )
        })?;
        members.push(Member { name, team: team.clone(), average });
    }
    if members.is_empty() { Err(ReadError::at(1, NO_HEADER)) } else { Ok(members) }
}

impl Columns {
    fn of(line: &str, delimiter: u8) -> Option<Self> {
        let headings: Vec<Heading> =
            Record::of(line, delimiter).cells().map(Heading::new).collect();
        let find = |meaning: &str| {
            let ranked = headings
                .iter()
                .zip(0..)
                .filter_map(|(heading, place)| Some((heading.rank(meaning)?, place)));
            ranked
                .min()
                .map(|(_, place)| place)
                .or_else(|| headings.iter().position(|heading| heading.mentions(meaning)))
        };
        Some(Self {
            delimiter,
            team: find("team")?,
            bowler: find("bowler")?,
            average: find("average"),
        })
    }
}
