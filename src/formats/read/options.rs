//! What a reader is told, and what it has to say besides the games.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use bowling::Rules;

use super::Place;
use super::dates::Dates;
use super::meaning::ColumnChoice;
use crate::card::text::count;

const MOST_NOTES: usize = 1000;

#[derive(Clone, Default)]
pub struct Options {
    /// For files that do not say.
    pub rules: Rules,
    pub dates: Dates,
    pub columns: Vec<ColumnChoice>,
    /// The only sheets of a workbook to read, if any are named. Their tables are all taken for games.
    pub sheets: Vec<String>,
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
    BadAverage,
    Label,
    SeriesTotal,
    PerhapsSeriesTotal,
}

/// Gathered as the rows are read. Its copies share one store.
#[derive(Clone, Default)]
pub struct Remarks(Rc<RefCell<Gathered>>);

#[derive(Default)]
struct Gathered {
    /// How each kind of table was understood, with the sheet that it was first met in.
    understood: Vec<(String, String)>,
    /// How many of those have been said.
    said: usize,
    notes: Vec<String>,
    notes_left_out: usize,
    counts: BTreeMap<Remark, Occurrences>,
}

struct Occurrences {
    first: Place,
    times: usize,
}

impl Remarks {
    pub(super) fn add(&self, remark: Remark, place: impl Into<Place>) {
        let first = || Occurrences { first: place.into(), times: 0 };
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

    /// It is said once, however many tables are alike.
    pub(super) fn understand(&self, prefix: &str, how: String) {
        let understood = &mut self.0.borrow_mut().understood;
        if understood.len() < MOST_NOTES && understood.iter().all(|(_, known)| *known != how) {
            understood.push((prefix.to_owned(), how));
        }
    }

    /// How the tables that have been met since this was last asked were understood.
    pub(super) fn take_understood(&self) -> Vec<String> {
        let Gathered { understood, said, .. } = &mut *self.0.borrow_mut();
        let new = &understood[std::mem::replace(said, understood.len())..];
        new.iter().map(|(prefix, how)| format!("{prefix}{how}")).collect()
    }

    /// All that is left to say, with a line for each kind of remark.
    pub fn lines(&self) -> Vec<String> {
        let line = |(remark, &Occurrences { ref first, times }): (&Remark, &Occurrences)| {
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
                Remark::BadAverage => format!(
                    "left out the average of {}, for not being a number from 0 to 300",
                    count(times, "game")
                ),
                Remark::Label => format!("read on past {} among the games", count(times, "label")),
                Remark::SeriesTotal => format!(
                    "took the last number of {} for the total of the others",
                    count(times, "line")
                ),
                Remark::PerhapsSeriesTotal => format!(
                    "took the last number of {} for a game, though it is the sum of the others; if it is a total, write = before it",
                    count(times, "line")
                ),
                Remark::Prose => format!("skipped {} of text", count(times, "line")),
            };
            format!("{done} ({}{first})", if times > 1 { "first at " } else { "" })
        };
        let mut lines = self.take_understood();
        let gathered = self.0.borrow();
        lines.extend(gathered.counts.iter().map(line));
        lines.extend(gathered.notes.iter().cloned());
        if gathered.notes_left_out > 0 {
            lines.push(format!("and {} like these", count(gathered.notes_left_out, "more note")));
        }
        lines
    }
}
