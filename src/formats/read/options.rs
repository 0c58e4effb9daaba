//! What a reader is told, and what it has to say besides the games.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use bowling::Rules;

use super::dates::Dates;
use super::sheet::ColumnChoice;
use crate::card::text::count;

#[derive(Clone, Default)]
pub struct Options {
    /// For files that do not say.
    pub rules: Rules,
    pub dates: Dates,
    pub columns: Vec<ColumnChoice>,
    /// Whether the games that have no name will be given one.
    pub has_name: bool,
    /// Whether a blind that has no score is left at zero, for a league to work out.
    pub is_for_league: bool,
    /// Whether a game's empty cell gives a row too, for an import that may take that game out.
    pub reports_empty_cells: bool,
}

/// Something that was done to a file's cells or lines, which its owner should know of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    Zero,
    RowOfTotals,
    LostZero,
    PerhapsLostZero,
    BadHandicap,
    Prose,
}

/// Counted as the rows are read. Its copies share one count.
#[derive(Clone, Default)]
pub struct Remarks(Rc<RefCell<BTreeMap<Remark, Occurrences>>>);

struct Occurrences {
    first_line: u64,
    times: usize,
}

impl Remarks {
    pub(super) fn add(&self, remark: Remark, line: u64) {
        self.0
            .borrow_mut()
            .entry(remark)
            .or_insert(Occurrences { first_line: line, times: 0 })
            .times += 1;
    }

    /// A line for each kind.
    pub fn lines(&self) -> Vec<String> {
        let line = |(remark, &Occurrences { first_line, times }): (&Remark, &Occurrences)| {
            let done = match remark {
                Remark::Zero => {
                    format!("took {} as not bowled, for a score of zero", count(times, "game"))
                }
                Remark::RowOfTotals => format!("skipped {} of totals", count(times, "row")),
                Remark::LostZero => format!(
                    "read a lone digit in {} as a miss and a count, since a spreadsheet drops the zero of 09",
                    count(times, "frame")
                ),
                Remark::PerhapsLostZero => format!(
                    "took a lone digit for a first ball at the end of {}; if a spreadsheet dropped the zero of 09, write -9",
                    count(times, "unfinished game")
                ),
                Remark::BadHandicap => format!(
                    "left out {}, for not being a whole number from 0 to 300",
                    count(times, "handicap")
                ),
                Remark::Prose => format!("skipped {} of text", count(times, "line")),
            };
            format!("{done} ({}line {first_line})", if times > 1 { "first at " } else { "" })
        };
        self.0.borrow().iter().map(line).collect()
    }
}
