//! Reading a file of any kind, told from its content.

mod book;
mod date_text;
mod dates;
mod delimited;
mod error;
mod game_list;
mod kind;
mod line_text;
mod lines;
mod notebook;
mod options;
mod own_report;
mod record;
mod roll_log;
mod rows;
mod sheet;
mod vocabulary;
mod workbook;
mod written_score;

use std::io::{Cursor, Read};
use std::iter;

use super::saved::{self, DecodeError};
use crate::league::Member;
use crate::series::Series;
use date_text::Readings;
pub use date_text::{DateOrder, Day};
pub use dates::Dates;
use delimited::Delimited;
pub use error::{Place, ReadError};
use game_list::GameList;
use kind::Kind;
pub use line_text::reads_as_rolls;
pub use lines::LARGEST_FILE;
use lines::Lines;
use notebook::Jotting;
pub use options::{Options, Remarks};
use record::Record;
pub use rows::{
    Numbering, Row, Rows, are_numbered, one_series, series_by_day, without_false_numbers,
};
pub use sheet::ColumnChoice;
use sheet::{Finder, Findings, OtherTables, TableReader};

const SQLITE: &[u8] = b"SQLite format 3\0";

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
        Source::Workbook(input) => book::open(workbook::sheets(input)?, options),
        Source::Text(input) => open_text(Lines::new(input, size)?, options),
    }
}

/// A league's bowlers, from a spreadsheet or the first sheet of a workbook that has some.
pub fn roster(input: Box<dyn Read>, size: Option<u64>) -> Result<Vec<Member>, ReadError> {
    let input = match Source::of(input)? {
        Source::Text(input) => return roster_in_text(Lines::new(input, size)?),
        Source::Workbook(input) => input,
    };
    let members = |sheet: workbook::Sheet| {
        sheet::members(Box::new(sheet.records.into_iter().map(Ok)))
            .map_err(|error| error.in_sheet(&sheet.name))
    };
    let visible = workbook::sheets(input)?.into_iter().filter(|sheet| !sheet.is_hidden);
    visible.map(members).min_by_key(Result::is_err).unwrap_or(Err(ReadError::Empty))
}

fn roster_in_text(mut lines: Lines) -> Result<Vec<Member>, ReadError> {
    lines.check_size()?;
    let mut delimiter = b',';
    while let Some((number, line)) = lines.next()? {
        if let Some(found) = sheet::roster_delimiter(line) {
            let headings = (number, line.to_owned());
            lines.put_back(vec![headings]);
            delimiter = found;
            break;
        }
    }
    sheet::members(Box::new(Delimited::new(lines, delimiter)))
}

enum Source {
    Text(Box<dyn Read>),
    Workbook(Box<dyn Read>),
}

impl Source {
    fn of(mut input: Box<dyn Read>) -> Result<Self, ReadError> {
        let mut start = Vec::new();
        input.by_ref().take(SQLITE.len() as u64).read_to_end(&mut start)?;
        if start == SQLITE {
            return Err(ReadError::Database);
        }
        let kind = if workbook::starts_with(&start) { Self::Workbook } else { Self::Text };
        Ok(kind(Box::new(Cursor::new(start).chain(input))))
    }
}

fn open_text(mut lines: Lines, options: &Options) -> Result<Opened, ReadError> {
    let remarks = Remarks::default();
    if let Some(report) = own_report::recognise(lines.opening()) {
        return Err(ReadError::OwnReport(report));
    }
    if own_report::is_drawn_card(lines.opening()) {
        return Err(ReadError::DrawnCard);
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
    let (kind, titles) = kind::detect(&mut lines, options)?;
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
        Kind::Spreadsheet { delimiter } => {
            let rows = sheet_rows(lines, delimiter, &titles, options, &remarks)?;
            notes.extend(remarks.take_understood());
            Content::Rows(rows)
        }
    };
    Ok(Opened { content, notes, remarks })
}

fn sheet_rows(
    lines: Lines,
    delimiter: u8,
    titles: &[(u64, String)],
    options: &Options,
    remarks: &Remarks,
) -> Result<Rows, ReadError> {
    let title = |(line, text): &(u64, String)| Record {
        line: *line,
        ..delimited::split(text, delimiter).0
    };
    let finder = Finder::new(
        Box::new(Delimited::new(lines, delimiter)),
        titles.iter().map(title).collect(),
        options,
    );
    let mut reader = TableReader::new(finder, None, OtherTables::default(), options, remarks);
    let Some(first) = reader.next() else {
        let Findings { refusal, passed_over, .. } = reader.findings;
        let found_none = if passed_over.is_empty() {
            ReadError::Empty
        } else {
            ReadError::AllPassedOver(passed_over.join("; "))
        };
        return Err(refusal.unwrap_or(found_none));
    };
    let remarks = remarks.clone();
    let rest = iter::from_fn(move || {
        let row = reader.next();
        for rows in reader.findings.passed_over.drain(..) {
            remarks.note(format!("passed over {rows}"));
        }
        row
    });
    Ok(dates::settled(Box::new([first].into_iter().chain(rest)), options.dates))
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

    const CELLS: &str = "|||Name,Game 1,Game 2|Name,Game 1,Game 2|Ana,141,152|Ben,166,171|Name|Date|Score|Total|Team|Gms|Game|Frame|Ball 1|1,2,3|Ana|Owls|141|0|-5|900|7 / 3|X|#REF!|2026-03-02|High game|Week 2|\"";

    /// The best score read, or 0.
    fn best_score(bytes: Vec<u8>) -> u16 {
        let options =
            Options { dates: Dates::Settle { order: None, this_year: 2026 }, ..Options::default() };
        let all = match open(Box::new(std::io::Cursor::new(bytes)), None, &options)
            .map(|opened| opened.content)
        {
            Ok(Content::Saved(series) | Content::RollLog(series)) => vec![series],
            Ok(Content::Rows(rows)) => series_by_day(rows.flatten()),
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
        fn nor_do_headings_labels_and_figures_in_any_order(
            rows in prop::collection::vec(prop::collection::vec(prop::sample::select(CELLS.split('|').collect::<Vec<_>>()), 0..5), 1..14),
        ) {
            let text: String = rows.iter().map(|row| row.join(",") + "\n").collect();
            prop_assert!(best_score(text.into()) <= 300);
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
