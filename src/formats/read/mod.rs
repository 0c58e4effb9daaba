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
mod meaning;
mod notebook;
mod opened;
mod options;
mod own_report;
mod record;
mod roll_log;
mod rows;
mod sheet;
mod text;
mod vocabulary;
mod workbook;
mod written_score;

use std::io::{Cursor, Read};

use super::saved::{self};
use crate::league::Member;
use crate::series::Series;
pub use date_text::{DateOrder, Day};
pub use dates::Dates;
use delimited::Delimited;
pub use error::{Place, ReadError};
pub use line_text::reads_as_rolls;
pub use lines::LARGEST_FILE;
use lines::Lines;
pub use meaning::ColumnChoice;
pub use opened::{Content, Opened};
pub use options::{Options, Remarks};
pub use rows::{
    Numbering, Row, Rows, are_numbered, one_series, series_by_day, without_false_numbers,
};

const SQLITE: &[u8] = b"SQLite format 3\0";

/// `size` is the input's length in bytes, when that is known ahead.
pub fn open(
    input: Box<dyn Read>,
    size: Option<u64>,
    options: &Options,
) -> Result<Opened, ReadError> {
    match Source::of(input)? {
        Source::Workbook(input) => book::open(workbook::sheets(input)?, options),
        Source::Text(input) => text::open(Lines::new(input, size)?, options),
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

    /// Whatever a reader accepts must be fit to save: it reads back with the same totals.
    fn check_what_is_read(bytes: Vec<u8>) {
        let options =
            Options { dates: Dates::Settle { order: None, this_year: 2026 }, ..Options::default() };
        let all = match open(Box::new(std::io::Cursor::new(bytes)), None, &options)
            .map(|opened| opened.content)
        {
            Ok(Content::Saved(series) | Content::RollLog(series)) => vec![series],
            Ok(Content::Rows(rows)) => series_by_day(rows.flatten()),
            Err(_) => Vec::new(),
        };
        for series in all {
            let text = String::from_utf8(saved::encode(&series).unwrap()).unwrap();
            assert_eq!(saved::decode(&text).unwrap().tally(), series.tally(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000, rng_seed: RngSeed::Fixed(300), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn arbitrary_bytes_never_panic_a_reader(bytes in any::<Vec<u8>>()) {
            check_what_is_read(bytes);
        }

        #[test]
        fn nor_do_headings_labels_and_figures_in_any_order(
            rows in prop::collection::vec(prop::collection::vec(prop::sample::select(CELLS.split('|').collect::<Vec<_>>()), 0..5), 1..14),
        ) {
            let text: String = rows.iter().map(|row| row.join(",") + "\n").collect();
            check_what_is_read(text.into());
        }

        #[test]
        fn nor_do_damaged_samples(sample in 0..SAMPLES.len(), damage in prop::collection::vec(any::<(usize, u8)>(), 1..4)) {
            let mut bytes = SAMPLES[sample].as_bytes().to_vec();
            for (at, byte) in damage {
                let at = at % bytes.len();
                bytes[at] = byte;
            }
            check_what_is_read(bytes);
        }
    }
}
