//! Tables that stand side by side, as two teams' often do.

use std::ops::Range;

use crate::formats::read::grid::{Kind, Record};
use crate::formats::read::meaning::Heading;
use crate::formats::read::written_score::is_word;

/// Divides some columns of a row of headings into a range for each table. `below` is the next few
/// rows.
pub fn of(headings: &Record, columns: &Range<usize>, below: &[Record]) -> Vec<Range<usize>> {
    let rows = || below.iter().chain([headings]);
    let end = columns.end.min(rows().map(Record::width).max().unwrap_or(0));
    let is_gap = |&column: &usize| rows().all(|row| row.text(column).is_empty());
    let has_figures = |column| below.iter().any(|row| row.cell(column).kind == Kind::Number);
    let has_words = |column| below.iter().any(|row| is_word(row.text(column)));
    let has_names = |column| {
        let heading = Heading::new(headings.text(column));
        let is_of_names =
            heading.text.is_empty() || heading.may_be_name() || heading.means("bowler");
        has_words(column) && (is_of_names || heading.explains_figures())
    };

    let mut blocks: Vec<Range<usize>> = Vec::new();
    for column in (columns.start..end).filter(|column| !is_gap(column)) {
        let starts_afresh = |block: &Range<usize>| {
            let repeats = |at: usize| {
                let text = headings.text(at);
                !text.is_empty() && block.clone().any(|earlier| headings.text(earlier) == text)
            };
            if block.end < column {
                let mut run = (column..end).take_while(|at| !is_gap(at));
                run.any(|at| repeats(at) || (has_names(at) && block.clone().any(has_words)))
            } else {
                let is_label = !has_figures(column) && (repeats(column) || has_names(column));
                is_label && (column..end).find(|&at| has_figures(at)).is_some_and(repeats)
            }
        };
        match blocks.last_mut() {
            Some(block) if !block.clone().any(has_figures) || !starts_afresh(block) => {
                block.end = column + 1;
            }
            _ => blocks.push(column..column + 1),
        }
    }
    blocks
}
