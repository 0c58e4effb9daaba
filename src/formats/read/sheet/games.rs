//! Turns the rows that were judged to be games into [`Row`]s.

use std::rc::Rc;

use super::cells::Cells;
use super::frames::FrameRows;
use super::header::Layout;
use super::reading::{Reading, Role, Table};
use super::{balls, scores};
use crate::formats::read::options::Remark;
use crate::formats::read::{Meaning, Options, ReadError, Remarks, Row, Rows};

/// How many rows are turned into games at a time. A game takes far more memory than its row.
const BATCH: usize = 1000;

pub(super) fn of(reading: &Rc<Reading>, options: &Options, remarks: &Remarks) -> Rows {
    let mut batches = Vec::new();
    for (index, table) in reading.tables.iter().enumerate() {
        let rows: Vec<usize> = table.rows_read().map(|(index, _)| index).collect();
        let numbers = table.header.column(Meaning::GameNumber);
        let is_zero =
            |row| numbers.is_some_and(|column| reading.record(table, row).text(column) == "0");
        let counts_from_zero = table.rows.iter().any(is_zero);
        // A table with a frame in each row is one batch, because bowlers take turns and no game is
        // surely complete until the table ends.
        let size = if table.header.layout == Layout::FrameToARow { usize::MAX } else { BATCH };
        batches.extend(rows.chunks(size).map(|rows| (index, rows.to_vec(), counts_from_zero)));
    }
    let (reading, options, remarks) = (Rc::clone(reading), options.clone(), remarks.clone());
    Box::new(batches.into_iter().flat_map(move |(table, rows, counts_from_zero)| {
        read(&reading, &reading.tables[table], &rows, counts_from_zero, &options, &remarks)
    }))
}

fn read(
    reading: &Reading,
    table: &Table,
    rows: &[usize],
    counts_games_from_zero: bool,
    options: &Options,
    remarks: &Remarks,
) -> Vec<Result<Row, ReadError>> {
    let (header, records) = (&table.header, &reading.sheets[table.sheet].records);
    let (mut games, mut frame_rows) = (Vec::new(), FrameRows::default());
    for &index in rows {
        let row = &table.rows[index];
        let mut location = reading.location(table, row.record);
        location.column = header.column(Meaning::Bowler);
        let cells = Cells {
            named_in: &records[row.named_in],
            date_above: row.date.as_ref(),
            location,
            label: table.part_of(index).label.as_deref(),
            counts_games_from_zero,
            remarks: Some(remarks),
            ..Cells::new(header, &records[row.record], options)
        };
        // A name with no scores beside it may be a bowler whose games have been rubbed out.
        let is_lone_name = cells.record.filled(&header.span).count() == 1
            && !cells.text(Meaning::Bowler).is_empty();
        match (row.role, cells.check_for_faults(), header.layout) {
            (Role::Sums, ..) => cells.remark(Remark::RowOfTotals),
            (Role::Label, ..) if !is_lone_name => {}
            (_, Err(fault), _) => games.push(Err(fault)),
            (_, _, Layout::ByBall | Layout::ByFrame) => {
                games.extend(
                    balls::game_row(&cells)
                        .map_err(|why| cells.refuse(Meaning::Score, why).into())
                        .transpose(),
                );
            }
            (_, _, Layout::FrameToARow) => {
                games.extend(
                    frame_rows
                        .add(&cells)
                        .err()
                        .map(|why| Err(cells.refuse(Meaning::FrameNumber, why).into())),
                );
            }
            _ => games.extend(
                header
                    .game_meanings()
                    .filter_map(|meaning| scores::score_in(&cells, meaning).transpose()),
            ),
        }
    }
    games.extend(frame_rows.take_games());
    games
}
