//! Reading a file of any kind, told from its content.

mod date_text;
mod dates;
mod error;
mod game_list;
mod kind;
mod line_text;
mod lines;
mod notebook;
mod options;
mod own_report;
mod roll_log;
mod rows;
mod sheet;
mod vocabulary;
mod workbook;
mod written_score;

use std::io::{Cursor, Read};

use super::saved::{self, DecodeError};
use crate::league::Member;
use crate::series::Series;
use date_text::Readings;
pub use date_text::{DateOrder, Day};
pub use dates::Dates;
pub use error::ReadError;
use game_list::GameList;
use kind::Kind;
pub use line_text::reads_as_rolls;
pub use lines::LARGEST_FILE;
use lines::Lines;
use notebook::Jotting;
pub use options::{Options, Remarks};
pub use rows::{Numbering, Row, Rows, are_numbered, one_series, outings, without_false_numbers};
pub use sheet::ColumnChoice;
use sheet::{Header, Sheet};

pub enum Content {
    Saved(Series),
    RollLog(Series),
    /// A game list, a notebook or a spreadsheet, read as it is used.
    Rows(Rows),
}

pub struct Opened {
    pub content: Content,
    /// What was skipped above the data, and how the rest was understood.
    pub notes: Vec<String>,
    /// Complete once the rows have been read.
    pub remarks: Remarks,
}

/// `size` is the input's length in bytes, when that is known ahead.
pub fn open(
    input: Box<dyn Read>,
    size: Option<u64>,
    options: &Options,
) -> Result<Opened, ReadError> {
    match Source::of(input)? {
        Source::Workbook(input) => open_workbook(input, options),
        Source::Text(input) => open_text(Lines::new(input, size)?, options),
    }
}

/// A league's bowlers, from a spreadsheet or the first sheet of a workbook that has some.
pub fn roster(input: Box<dyn Read>, size: Option<u64>) -> Result<Vec<Member>, ReadError> {
    let tabs = match Source::of(input)? {
        Source::Text(input) => return sheet::members(Lines::new(input, size)?),
        Source::Workbook(input) => workbook::tabs(input)?,
    };
    let members =
        |tab: workbook::Tab| sheet::members(Lines::new(Box::new(Cursor::new(tab.text)), None)?);
    tabs.into_iter().map(members).min_by_key(Result::is_err).unwrap_or(Err(ReadError::Empty))
}

enum Source {
    Text(Box<dyn Read>),
    Workbook(Box<dyn Read>),
}

impl Source {
    fn of(mut input: Box<dyn Read>) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(4).read_to_end(&mut start)?;
        let kind = if workbook::starts_with(&start) { Self::Workbook } else { Self::Text };
        Ok(kind(Box::new(Cursor::new(start).chain(input))))
    }
}

fn open_text(mut lines: Lines, options: &Options) -> Result<Opened, ReadError> {
    let remarks = Remarks::default();
    if let Some(report) = own_report::recognise(lines.opening()) {
        return Err(ReadError::OwnReport(report));
    }
    if line_text::is_json_list(lines.opening()) {
        return Err(ReadError::OtherJson);
    }
    if lines.opening().trim_start().starts_with('{') {
        return match saved::decode(&lines.rest()?) {
            Err(DecodeError::OtherKind) => Err(ReadError::OtherJson),
            series => Ok(Opened { content: Content::Saved(series?), notes: Vec::new(), remarks }),
        };
    }
    let (kind, titles) = kind::detect(&mut lines, &options.columns)?;
    let skipped = |(line, title): &(u64, String)| {
        format!(
            "line {line}: skipped the title {}",
            error::quote(title.trim_end_matches([',', ';', '\t']))
        )
    };
    let mut notes: Vec<String> = titles.iter().map(skipped).collect();
    let list = |lines, named| {
        dates::settled(
            Box::new(GameList::new(lines, options.rules, named, remarks.clone())),
            options.dates,
        )
    };
    let content = match kind {
        Kind::RollLog { has_commas } => {
            notes.extend(
                has_commas.then(|| "read as a roll log: a name and a ball to a line".to_owned()),
            );
            let mut series = roll_log::read(lines, options.rules, has_commas, &titles)?;
            series.date = date_among(&titles).and_then(|date| Readings::of(date).only());
            Content::RollLog(series)
        }
        Kind::GameList { named } => Content::Rows(list(lines, named)),
        Kind::Notebook => {
            notes
                .push("read as a notebook: scores to a line, under the date above them".to_owned());
            Content::Rows(list(lines, false))
        }
        Kind::Spreadsheet(header) => {
            notes.extend(header.notes(options.has_name));
            let mut rows = sheet_rows(lines, *header, &titles, options, &remarks).peekable();
            rows.peek().ok_or(ReadError::Empty)?;
            Content::Rows(Box::new(rows))
        }
    };
    Ok(Opened { content, notes, remarks })
}

/// The games of every sheet that has any. If none has, the fullest says why.
fn open_workbook(input: Box<dyn Read>, options: &Options) -> Result<Opened, ReadError> {
    let remarks = Remarks::default();
    let (mut all, mut notes, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());
    for workbook::Tab { name, text } in workbook::tabs(input)? {
        let lines = || Lines::new(Box::new(Cursor::new(text.clone())), None);
        let in_sheet =
            |error| ReadError::InSheet { sheet: error::quote(&name), error: Box::new(error) };
        let mut data = lines()?;
        let rows = match kind::detect(&mut data, &options.columns) {
            Ok((Kind::Spreadsheet(header), titles)) => {
                let (understood, is_doubtful) =
                    (header.notes(options.has_name), header.may_be_of_totals());
                let rows: Vec<_> = sheet_rows(data, *header, &titles, options, &remarks).collect();
                let games = rows.iter().flatten().count();
                (!rows.is_empty() && (!is_doubtful || games * 2 > rows.len()))
                    .then_some((rows, understood))
            }
            _ => None,
        };
        match rows {
            Some((rows, understood)) => {
                all.extend(rows.into_iter().map(|row| row.map_err(in_sheet)));
                notes.extend(
                    understood
                        .into_iter()
                        .map(|note| format!("sheet {}: {note}", error::quote(&name))),
                );
            }
            None => passed_over.push((error::quote(&name), text.len(), lines()?)),
        }
    }
    if all.is_empty() {
        let (sheet, _, lines) =
            passed_over.into_iter().max_by_key(|&(_, size, _)| size).ok_or(ReadError::Empty)?;
        return open_text(lines, options)
            .map_err(|error| ReadError::InSheet { sheet, error: Box::new(error) });
    }
    if !passed_over.is_empty() {
        let names: Vec<String> = passed_over.into_iter().map(|(name, ..)| name).collect();
        notes.push(format!("found no games in sheet {}", names.join(", ")));
    }
    Ok(Opened { content: Content::Rows(Box::new(all.into_iter())), notes, remarks })
}

fn sheet_rows(
    lines: Lines,
    header: Header,
    titles: &[(u64, String)],
    options: &Options,
    remarks: &Remarks,
) -> Rows {
    let sheet = Sheet::new(lines, header, options, date_among(titles), remarks.clone());
    dates::settled(Box::new(sheet), options.dates)
}

fn date_among(titles: &[(u64, String)]) -> Option<&str> {
    titles.iter().rev().find_map(|(_, title)| Jotting::of(title)?.date)
}

/// Reads input that must be a saved series.
pub fn saved_series(input: Box<dyn Read>, size: Option<u64>) -> Result<Series, ReadError> {
    Ok(saved::decode(&Lines::new(input, size)?.rest()?)?)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SAMPLES: [&str; 9] = [
        include_str!("../../../tests/cases/files/blind.csv"),
        include_str!("../../../tests/cases/files/frame-rows.csv"),
        include_str!("../../../tests/cases/files/notebook.txt"),
        include_str!("../../../tests/cases/files/spanish.csv"),
        include_str!("../../../tests/cases/by-ball.csv"),
        include_str!("../../../tests/cases/by-frame.csv"),
        include_str!("../../../tests/cases/roll-log.txt"),
        include_str!("../../../tests/cases/series-v1.json"),
        "Scores\nAna: X 7/ 9-\nBen,10,7,3 # late\n",
    ];

    /// The best score read, or 0.
    fn best_score(bytes: Vec<u8>) -> u16 {
        let options =
            Options { dates: Dates::Settle { order: None, this_year: 2026 }, ..Options::default() };
        let all = match open(Box::new(std::io::Cursor::new(bytes)), None, &options)
            .map(|opened| opened.content)
        {
            Ok(Content::Saved(series) | Content::RollLog(series)) => vec![series],
            Ok(Content::Rows(rows)) => outings(rows.flatten()),
            Err(_) => Vec::new(),
        };
        all.iter().flat_map(Series::entries).map(|entry| entry.score()).max().unwrap_or(0)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn arbitrary_bytes_never_panic_a_reader(bytes in any::<Vec<u8>>()) {
            prop_assert!(best_score(bytes) <= 300);
        }

        #[test]
        fn nor_do_damaged_samples(sample in 0..SAMPLES.len(), damage in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
            let mut bytes = SAMPLES[sample].as_bytes().to_vec();
            for (at, byte) in damage {
                let at = at % bytes.len();
                bytes[at] = byte;
            }
            prop_assert!(best_score(bytes) <= 300);
        }
    }
}
