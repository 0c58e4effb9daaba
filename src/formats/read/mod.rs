//! Reads a score file of any kind, which is recognised by its content. Start at [`open`] in this
//! file.
//!
//! Spreadsheets and workbooks become a [`grid`], which [`sheet`] reads. Other text is a list of
//! games, a notebook or a roll log, and [`kind`] tells which.

mod date_text;
mod dates;
mod delimited;
mod error;
mod game_list;
mod grid;
mod kind;
mod line_text;
mod lines;
mod meaning;
mod notebook;
mod opened;
mod options;
mod own_report;
pub mod question;
mod roll_log;
mod rows;
mod sheet;
mod text;
mod vocabulary;
mod workbook;
mod written_score;

use std::collections::BTreeMap;
use std::io::{self, Read};
use std::rc::Rc;

use super::{encoding, saved};
use crate::league::{League, Member, TeamSoFar, Week};
use crate::series::{Person, Series, TeamId};
pub use date_text::{DateOrder, Day};
pub use dates::Dates;
pub use error::ReadError;
pub use grid::{Kind, Record, Sheet};
pub use line_text::reads_as_rolls;
pub use lines::LARGEST_FILE;
pub use meaning::{ColumnChoice, Meaning};
pub use opened::{Content, Opened};
pub use options::{Options, Remarks};
pub use own_report::is_own_page;
use question::Answer;
pub use rows::{
    Numbering, Row, Rows, are_numbered, one_series, series_by_day, without_meaningless_game_numbers,
};
pub use sheet::schedule::{Setup as ScheduleSetup, book as book_matches};
pub use sheet::{Check, Reading, Role, Table, Verdict};
pub use vocabulary::lanes_in;
pub use written_score::says_blind;

const SQLITE: &[u8] = b"SQLite format 3\0";
/// The most bytes of a file that are held in memory, so that it can be read again with other
/// answers. Only a list of games is ever longer, and the rest of that is read as it is scored.
pub const MOST_HELD: u64 = 128 << 20;

pub fn open(mut input: impl Read + 'static, options: &Options) -> Result<Opened, ReadError> {
    let bytes = hold(&mut input, MOST_HELD)?;
    if bytes.len() as u64 > MOST_HELD {
        return open_as_told(&bytes, input, options);
    }
    open_bytes(&bytes, options)
}

/// Reads a file with the answers that are remembered for its headings, and then those in `options`.
pub fn open_bytes(bytes: &Rc<[u8]>, options: &Options) -> Result<Opened, ReadError> {
    let opened = open_as_told(bytes, io::empty(), options)?;
    let headings = opened.reading.as_ref().map(|reading| &reading.headings);
    let Some(recalled) = headings.and_then(|headings| options.remembered.get(headings)) else {
        return Ok(opened);
    };
    drop(opened);
    let answers = [&recalled[..], &options.answers].concat();
    let opened = open_as_told(bytes, io::empty(), &Options { answers, ..options.clone() })?;
    Ok(Opened { recalled: recalled.clone(), ..opened })
}

/// Reads up to `limit` bytes and one more, so that the caller can tell if the input is too long.
pub fn hold(input: impl Read, limit: u64) -> io::Result<Rc<[u8]>> {
    let mut bytes = Vec::new();
    input.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes.into())
}

fn open_as_told(
    bytes: &Rc<[u8]>,
    rest: impl Read + 'static,
    options: &Options,
) -> Result<Opened, ReadError> {
    let mut opened = match bytes {
        _ if bytes.starts_with(SQLITE) => return Err(ReadError::Database),
        _ if workbook::starts_with(bytes) => workbook::open(bytes, options)?,
        _ => text::open(bytes, rest, options)?,
    };
    if let Content::Rows(rows) = opened.content {
        let options = options.clone();
        let rows = dates::settled(rows, &options);
        opened.content = Content::Rows(Box::new(rows.map(move |row| Ok(named(row?, &options)))));
    }
    Ok(opened)
}

/// Applies the options that fill in or correct a row's name. With `--baker`, the row also becomes a
/// team's game.
fn named(mut row: Row, options: &Options) -> Row {
    let name = match row.entry.name() {
        None => options.name.as_ref(),
        Some(name) => options.latest(|answer| match answer {
            Answer::Same(written, meant) if written.matches(name) => Some(meant),
            _ => None,
        }),
    };
    if let Some(name) = name.filter(|_| !row.entry.is_shared()) {
        row.entry = row.entry.with_person(Some(Person::named(name.clone())));
    }
    if options.is_baker { sheet::as_team_score(row) } else { row }
}

/// Reads a league's bowlers from a roster.
pub fn roster(input: impl Read, options: &Options) -> Result<Vec<Member>, ReadError> {
    one_table(input, options, sheet::is_roster_header, sheet::members)
}

/// Reads a tournament's entrants, each with the row that it starts on.
pub fn entries(
    input: impl Read,
    options: &Options,
) -> Result<Vec<(question::Location, crate::tournament::Entrant)>, ReadError> {
    one_table(input, options, sheet::is_entries_header, sheet::entrants)
}

/// Reads the standings that a league's teams had before this program took the league over.
pub fn standings_so_far(
    input: impl Read,
    options: &Options,
    league: &League,
) -> Result<BTreeMap<TeamId, TeamSoFar>, ReadError> {
    one_table(input, options, sheet::is_standings_header, |sheet| {
        sheet::teams_so_far(sheet, league)
    })
}

/// Reads the weeks of a bowling centre's schedule.
pub fn schedule(
    input: impl Read,
    options: &Options,
    setup: &ScheduleSetup<'_>,
) -> Result<Vec<Week>, ReadError> {
    one_table(input, options, sheet::schedule::starts_schedule, |sheet| {
        sheet::schedule::weeks(sheet, setup)
    })
}

/// Reads a spreadsheet, or the first sheet of a workbook that `read` accepts.
fn one_table<T>(
    input: impl Read,
    options: &Options,
    is_first_row: fn(&Record) -> bool,
    read: impl Fn(&Sheet) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let bytes = hold(input, MOST_HELD)?;
    let sheets = if workbook::starts_with(&bytes) {
        workbook::sheets(&bytes, &Remarks::default())?
    } else {
        vec![text::table(&bytes, options, is_first_row)?]
    };
    let visible = sheets.iter().filter(|sheet| !sheet.is_hidden);
    visible.map(read).min_by_key(Result::is_err).unwrap_or(Err(ReadError::Empty))
}

/// Reads input that must be a saved series.
pub fn saved_series(input: impl Read) -> Result<Series, ReadError> {
    let bytes = hold(input, LARGEST_FILE)?;
    if bytes.len() as u64 > LARGEST_FILE {
        return Err(ReadError::TooLarge);
    }
    Ok(saved::decode(&encoding::decode(&bytes))?)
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
        let options = Options { dates: Dates::Settle { this_year: 2026 }, ..Options::default() };
        let all = match open_bytes(&bytes.into(), &options).map(|opened| opened.content) {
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
