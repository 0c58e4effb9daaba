//! Turns a grid of cells into games, by way of a [`Reading`]. Start with [`open`] in this file,
//! which takes these steps:
//!
//! 1. [`find`] marks out the tables, and [`header`] guesses what their columns hold.
//! 2. [`roles`] tells rows of games from labels and sums.
//! 3. [`judge`] says which parts of which tables are games.
//! 4. [`sums`] checks those against the sheet's own arithmetic.
//! 5. [`games`] turns their rows into games.

mod balls;
mod blocks;
mod cells;
mod entries;
mod figures;
mod find;
mod frames;
mod games;
mod header;
mod judge;
mod reading;
mod roles;
mod roster;
pub mod schedule;
mod scores;
mod shared;
mod so_far;
mod sums;

use std::rc::Rc;

use super::grid::{ALL_COLUMNS, Cell, Record, Sheet};
use super::{Content, Opened, Options, ReadError, Remarks};
use crate::formats::read::question::{Answer, Area, quote};
use crate::series::fold;
pub(super) use entries::{entrants, is_entries_header};
pub(super) use header::{Header, Surroundings, guess};
pub use reading::{Check, Reading, Role, Table, Verdict};
pub(super) use roster::{is_roster_header, members};
pub(super) use shared::as_team_score;
pub(super) use so_far::{is_standings_header, teams_so_far};

pub(super) fn open(
    mut sheets: Vec<Sheet>,
    options: &Options,
    remarks: Remarks,
) -> Result<Opened, ReadError> {
    let unanswered = find::tables(&sheets, &Options { answers: Vec::new(), ..options.clone() });
    let headings = Reading::headings_of(&unanswered);
    let tables = if options.answers.is_empty() {
        unanswered
    } else {
        narrow(&mut sheets, &options.answers)?;
        find::tables(&sheets, options)
    };
    let mut reading = Reading { sheets, tables, headings };
    roles::assign(&mut reading, options);
    let mut questions = judge::parts(&mut reading, options);
    questions.extend(sums::check(&mut reading, options));
    if let Some(refusal) = reading.refusal(options, &questions) {
        questions = vec![refusal];
    }

    let notes = if questions.is_empty() { reading.notes(options) } else { Vec::new() };
    let reading = Rc::new(reading);
    let content = Content::Rows(games::of(&reading, options, &remarks));
    Ok(Opened { questions, reading: Some(reading), ..Opened::new(content, notes, remarks) })
}

/// Carries out the answers that choose sheets and cells, or that say what a cell should hold.
fn narrow(sheets: &mut Vec<Sheet>, answers: &[Answer]) -> Result<(), ReadError> {
    let name_of = |sheet: &Sheet| fold(sheet.name.as_deref().unwrap_or_default().trim());
    let (mut wanted, mut ranges) = (Vec::new(), Vec::<&Area>::new());
    for answer in answers {
        match answer {
            Answer::Sheet(name) if sheets.iter().any(|sheet| sheet.name.is_some()) => {
                if sheets.iter().all(|sheet| name_of(sheet) != fold(name.trim())) {
                    let all = sheets.iter().filter_map(|sheet| sheet.name.as_deref().map(quote));
                    let sheets = all.collect::<Vec<_>>().join(", ");
                    return Err(ReadError::NoSuchSheet { wanted: quote(name), sheets });
                }
                wanted.push(fold(name.trim()));
            }
            Answer::Range(area) => ranges.push(area),
            Answer::Cell(area, text) => {
                let right = area.columns.as_ref().map_or(0, |columns| columns.end() + 1);
                for sheet in sheets.iter_mut().filter(|sheet| area.is_on(sheet.name.as_deref())) {
                    for record in
                        sheet.records.iter_mut().filter(|record| area.lines.contains(&record.line))
                    {
                        *record = record.changed(record.width().max(right), |column, cell| {
                            if area.has(record.line, column) { Cell::of(text) } else { cell }
                        });
                    }
                }
            }
            _ => {}
        }
    }
    sheets.retain(|sheet| wanted.is_empty() || wanted.contains(&name_of(sheet)));
    for sheet in sheets {
        if !wanted.is_empty() {
            (sheet.is_hidden, sheet.is_locked_away) = (false, false);
        }
        let is_in = |line, column| {
            ranges.iter().any(|area| area.is_on(sheet.name.as_deref()) && area.has(line, column))
        };
        let crop = |record: &Record| {
            record.changed(record.width(), |column, cell| {
                if is_in(record.line, column) { cell } else { Cell::default() }
            })
        };
        if !ranges.is_empty() {
            let cropped = sheet.records.iter().map(crop);
            sheet.records = cropped.filter(|record| !record.is_empty_in(&ALL_COLUMNS)).collect();
        }
    }
    Ok(())
}
