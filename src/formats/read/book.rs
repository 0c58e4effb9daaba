//! The games of a whole workbook.

use std::io::Cursor;
use std::mem;
use std::sync::Arc;

use super::error::quote;
use super::lines::Lines;
use super::opened::{Content, Opened};
use super::options::{Options, Remarks};
use super::sheet::{Finder, Findings, OtherTables, Piece, TableReader};
use super::workbook::{MOST_COLUMNS, Sheet};
use super::{ReadError, Row, dates, text};
use crate::series::fold;

pub(super) fn open(sheets: Vec<Sheet>, options: &Options) -> Result<Opened, ReadError> {
    let remarks = Remarks::default();
    let sheets = wanted(sheets, options, &remarks)?;
    let mut other_tables = OtherTables::default();
    let mut found = Vec::new();
    for sheet in &sheets {
        let finder =
            Finder::new(Box::new(sheet.records.clone().into_iter().map(Ok)), Vec::new(), options);
        let pieces: Vec<Piece> = finder.collect::<Result<_, _>>()?;
        for piece in &pieces {
            other_tables.include(&sheet.name, piece);
        }
        found.push(pieces);
    }
    let (mut rows, mut all_findings) = (Vec::new(), Vec::new());
    for (sheet, pieces) in sheets.iter().zip(found) {
        let name = Some(Arc::clone(&sheet.name));
        let mut reader = TableReader::new(
            pieces.into_iter().map(Ok),
            name,
            mem::take(&mut other_tables),
            options,
            &remarks,
        );
        rows.extend(reader.by_ref());
        other_tables = reader.other_tables;
        all_findings.push(reader.findings);
    }
    if rows.is_empty() {
        return open_without_tables(&sheets, &all_findings, options);
    }
    for (sheet, findings) in sheets.iter().zip(&all_findings) {
        if let Some(note) = note_on(sheet, findings) {
            remarks.note(note);
        }
    }
    let rows = dates::settled(Box::new(rows.into_iter()), options.dates);
    Ok(Opened { content: Content::Rows(rows), notes: remarks.take_understood(), remarks })
}

/// Those that are asked for, or else all but the hidden ones.
fn wanted(
    mut sheets: Vec<Sheet>,
    options: &Options,
    remarks: &Remarks,
) -> Result<Vec<Sheet>, ReadError> {
    let is_called = |sheet: &Sheet, name: &String| fold(sheet.name.trim()) == fold(name.trim());
    if let Some(missing) =
        options.sheets.iter().find(|name| !sheets.iter().any(|sheet| is_called(sheet, name)))
    {
        return Err(ReadError::NoSuchSheet { wanted: quote(missing), sheets: names(&sheets) });
    }
    if options.sheets.is_empty() {
        let hidden: Vec<Sheet> = sheets.extract_if(.., |sheet| sheet.is_hidden).collect();
        if sheets.is_empty() && !hidden.is_empty() {
            return Err(ReadError::OnlyHiddenSheets(names(&hidden)));
        }
        if !hidden.is_empty() {
            remarks.note(format!(
                "passed over hidden sheet {}; --sheet NAME reads one",
                names(&hidden)
            ));
        }
    } else {
        sheets.retain(|sheet| options.sheets.iter().any(|name| is_called(sheet, name)));
    }
    for sheet in sheets.iter().filter(|sheet| sheet.is_too_wide) {
        remarks.note(format!(
            "sheet {}: passed over the cells beyond column {MOST_COLUMNS}",
            quote(&sheet.name)
        ));
    }
    Ok(sheets)
}

fn note_on(sheet: &Sheet, findings: &Findings) -> Option<String> {
    let (name, passed_over) = (quote(&sheet.name), findings.passed_over.join("; "));
    match (findings.has_games, passed_over.is_empty()) {
        (true, true) => None,
        (true, false) => Some(format!("sheet {name}: passed over {passed_over}")),
        (false, true) => Some(format!("found no games in sheet {name}")),
        (false, false) if !findings.has_doubtful_table => {
            Some(format!("found no games in sheet {name}: passed over {passed_over}"))
        }
        (false, false) => Some(format!(
            "found no games in sheet {name}: passed over {passed_over}; --sheet NAME reads its tables as games"
        )),
    }
}

/// The fullest sheet may be a list of games without headings. If not, it says what is wrong.
fn open_without_tables(
    sheets: &[Sheet],
    all_findings: &[Findings],
    options: &Options,
) -> Result<Opened, ReadError> {
    let of_totals = sheets.iter().zip(all_findings).filter(|(_, findings)| findings.has_totals);
    let of_totals = names(of_totals.map(|(sheet, _)| sheet));
    if !of_totals.is_empty() {
        return Err(ReadError::OnlyTotals(format!("sheet {of_totals}")));
    }
    let cells =
        |sheet: &&Sheet| sheet.records.iter().map(|record| record.filled().count()).sum::<usize>();
    let fullest = sheets.iter().max_by_key(cells).ok_or(ReadError::Empty)?;
    let name = Arc::clone(&fullest.name);
    let opened = Lines::new(Box::new(Cursor::new(as_lines(fullest))), None)
        .and_then(|lines| text::open(lines, options));
    let Opened { content, mut notes, remarks } = opened.map_err(|error| error.in_sheet(&name))?;
    for note in &mut notes {
        *note = format!("sheet {}: {note}", quote(&name));
    }
    let others = names(sheets.iter().filter(|sheet| sheet.name != name));
    if !others.is_empty() {
        remarks.note(format!("found no games in sheet {others}"));
    }
    let in_sheet = move |row: Result<Row, ReadError>| {
        let mut row = row.map_err(|error| error.in_sheet(&name))?;
        row.place.sheet = Some(Arc::clone(&name));
        Ok(row)
    };
    let content = match content {
        Content::Rows(rows) => Content::Rows(Box::new(rows.map(in_sheet))),
        whole => whole,
    };
    Ok(Opened { content, notes, remarks })
}

/// Each row is on the line of its own number, with commas between its cells.
fn as_lines(sheet: &Sheet) -> String {
    let quoted = |cell: &str| {
        if cell.contains([',', '"']) || cell.starts_with('#') {
            format!("\"{}\"", cell.replace('"', "\"\""))
        } else {
            cell.to_owned()
        }
    };
    let (mut text, mut line) = (String::new(), 1);
    for record in &sheet.records {
        text += &"\n".repeat((record.line - line) as usize);
        text += &record.texts().map(quoted).collect::<Vec<_>>().join(",");
        line = record.line;
    }
    text
}

fn names<'a>(sheets: impl IntoIterator<Item = &'a Sheet>) -> String {
    sheets.into_iter().map(|sheet| quote(&sheet.name)).collect::<Vec<_>>().join(", ")
}
