//! The options that a reader is given, and the remarks that it makes about a file.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use bowling::Rules;

use super::dates::Dates;
use super::meaning::ColumnChoice;
use crate::formats::read::question::{Answer, Location, Remembered};
use crate::series::Name;
use crate::text::count;

const MOST_NOTES: usize = 1000;

#[derive(Clone, Default)]
pub struct Options {
    /// The scoring rules to use when the file does not name any.
    pub rules: Rules,
    pub dates: Dates,
    pub answers: Vec<Answer>,
    pub remembered: Remembered,
    /// The bowler of the games that have no name.
    pub name: Option<Name>,
    /// Whether each game was shared by a team.
    pub is_baker: bool,
    /// Whether a blind that has no score is left at zero, for a league to work out.
    pub is_for_league: bool,
    /// Whether a game's empty cell gives a row too, for an import that may take that game out.
    pub reports_empty_cells: bool,
}

impl Options {
    /// Tries `pick` on each answer, latest first, and returns the first thing that it finds.
    pub fn latest<'a, T>(&'a self, pick: impl FnMut(&'a Answer) -> Option<T>) -> Option<T> {
        self.answers.iter().rev().find_map(pick)
    }

    pub(super) fn columns(&self) -> Vec<ColumnChoice> {
        let choice = |answer: &Answer| match answer {
            Answer::Column(choice) => Some(choice.clone()),
            _ => None,
        };
        self.answers.iter().filter_map(choice).collect()
    }
}

/// Something that was done to a file's cells or lines, which its owner should know of.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Remark {
    Zero,
    Word,
    RowOfTotals,
    RunningTotals,
    LostZero,
    PerhapsLostZero,
    BadHandicap,
    Prose,
    BadAverage,
    SeriesTotal,
}

/// The remarks and notes that are gathered as the rows are read. Clones share the same lists.
#[derive(Clone, Default)]
pub struct Remarks(Rc<RefCell<Gathered>>);

#[derive(Default)]
struct Gathered {
    notes: Vec<String>,
    notes_left_out: usize,
    counts: BTreeMap<Remark, Occurrences>,
}

struct Occurrences {
    first: Location,
    times: usize,
}

impl Remarks {
    pub(super) fn add(&self, remark: Remark, location: impl Into<Location>) {
        let first = || Occurrences { first: location.into(), times: 0 };
        self.0.borrow_mut().counts.entry(remark).or_insert_with(first).times += 1;
    }

    pub(super) fn note(&self, note: String) {
        let mut gathered = self.0.borrow_mut();
        if gathered.notes.len() < MOST_NOTES {
            gathered.notes.push(note);
        } else {
            gathered.notes_left_out += 1;
        }
    }

    /// The notes, and a line for each kind of remark.
    pub fn lines(&self) -> Vec<String> {
        let line = |(remark, &Occurrences { ref first, times }): (&Remark, &Occurrences)| {
            let done = match remark {
                Remark::Zero => {
                    format!("took {} as not bowled, for a score of zero", count(times, "game"))
                }
                Remark::Word => {
                    format!(
                        "took {} as not bowled, for a word in place of a score",
                        count(times, "game")
                    )
                }
                Remark::RunningTotals => format!(
                    "read the frames of {} as running totals, and kept the last",
                    count(times, "game")
                ),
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
                Remark::BadAverage => format!(
                    "left out the average of {}, for not being a number from 0 to 300",
                    count(times, "game")
                ),
                Remark::SeriesTotal => format!(
                    "took the last number of {} for the total of the others",
                    count(times, "line")
                ),
                Remark::Prose => format!("skipped {} of text", count(times, "line")),
            };
            format!("{done} ({}{first})", if times > 1 { "first at " } else { "" })
        };
        let gathered = self.0.borrow();
        let mut lines: Vec<String> = gathered.counts.iter().map(line).collect();
        lines.extend(gathered.notes.iter().cloned());
        if gathered.notes_left_out > 0 {
            lines.push(format!("and {} like these", count(gathered.notes_left_out, "more note")));
        }
        lines
    }
}
