//! Opening text, as whichever kind of file it is.

use std::iter;

use super::date_text::Readings;
use super::delimited::{self, Delimited};
use super::error::{self, ReadError};
use super::game_list::GameList;
use super::kind::{self, Kind};
use super::lines::Lines;
use super::notebook::Jotting;
use super::opened::{Content, Opened};
use super::options::{Options, Remarks};
use super::record::Record;
use super::rows::Rows;
use super::sheet::{Finder, Findings, OtherTables, TableReader};
use super::{dates, line_text, own_report, roll_log};
use crate::formats::saved::{self, DecodeError};

pub(super) fn open(mut lines: Lines, options: &Options) -> Result<Opened, ReadError> {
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
