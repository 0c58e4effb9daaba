//! Reading a file of any kind, told from its content.

mod dates;
mod error;
mod game_list;
mod header;
mod kind;
mod line_text;
mod lines;
mod own_report;
mod record;
mod roll_log;
mod rows;
mod spreadsheet;

use std::io::Read;

use bowling::Rules;

use super::saved;
use crate::series::Series;
pub use dates::{DateOrder, Dates};
pub use error::ReadError;
use kind::Kind;
pub use line_text::reads_as_rolls;
pub use lines::LARGEST_FILE;
use lines::Lines;
pub use rows::{Numbering, Row, Rows, outings};

#[derive(Clone, Copy, Default)]
pub struct Options {
    /// For files that do not say.
    pub rules: Rules,
    pub dates: Dates,
}

pub enum Content {
    Saved(Series),
    RollLog(Series),
    /// A game list or a spreadsheet, read as it is used.
    Rows(Rows),
}

pub struct Opened {
    pub content: Content,
    /// Lines above the data that were skipped, with their numbers.
    pub titles: Vec<(u64, String)>,
}

/// `size` is the input's length in bytes, when that is known ahead.
pub fn open(
    input: Box<dyn Read>,
    size: Option<u64>,
    options: Options,
) -> Result<Opened, ReadError> {
    let mut lines = Lines::new(input, size)?;
    if let Some(report) = own_report::recognise(lines.opening()) {
        return Err(ReadError::OwnReport(report));
    }
    if lines.opening().trim_start().starts_with('{') {
        return Ok(Opened {
            content: Content::Saved(saved::decode(&lines.rest()?)?),
            titles: Vec::new(),
        });
    }
    let (kind, titles) = kind::detect(&mut lines)?;
    let content = match kind {
        Kind::RollLog => Content::RollLog(roll_log::read(lines, options.rules, &titles)?),
        Kind::GameList { named } => {
            Content::Rows(Box::new(game_list::GameList::new(lines, options.rules, named)))
        }
        Kind::Spreadsheet(header) => {
            let sheet = spreadsheet::Spreadsheet::new(lines, *header, options.rules);
            let mut rows = dates::settled(sheet, options.dates).peekable();
            rows.peek().ok_or(ReadError::Empty)?;
            Content::Rows(Box::new(rows))
        }
    };
    Ok(Opened { content, titles })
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

    const SAMPLES: [&str; 5] = [
        include_str!("../../../tests/cases/by-ball.csv"),
        include_str!("../../../tests/cases/by-frame.csv"),
        include_str!("../../../tests/cases/roll-log.txt"),
        include_str!("../../../tests/cases/series-v1.json"),
        "Scores\nAna: X 7/ 9-\nBen,10,7,3 # late\n",
    ];

    /// The best score read, or 0.
    fn best_score(bytes: Vec<u8>) -> u16 {
        let options = Options { dates: Dates::Settle(None), ..Options::default() };
        let all = match open(Box::new(std::io::Cursor::new(bytes)), None, options)
            .map(|opened| opened.content)
        {
            Ok(Content::Saved(series) | Content::RollLog(series)) => vec![series],
            Ok(Content::Rows(rows)) => outings(rows.flatten()),
            Err(_) => Vec::new(),
        };
        all.iter().flat_map(Series::entries).map(|entry| entry.play.score()).max().unwrap_or(0)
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
