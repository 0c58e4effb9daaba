//! Tables that stand side by side, as two teams' often do.

use std::ops::Range;

use crate::formats::read::meaning::{Heading, Meaning};
use crate::formats::read::record::Record;
use crate::formats::read::written_score::is_word;

pub struct Block {
    pub columns: Range<usize>,
    /// The first block's columns of dates or names, where this one has none of its own.
    pub shared: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holds {
    Nothing,
    Names,
    /// Words, under a heading that is blank or is a team's name.
    PerhapsNames,
    Dates,
    Teams,
    /// The first, or only, of a row's games.
    FirstScore,
    LaterScore,
    Other,
}

/// There is more than one where a column of names or dates comes again after the scores.
pub fn of(headings: &Record, first_row: &Record) -> Vec<Block> {
    let holds: Vec<Holds> = (0..headings.cells.len())
        .map(|place| Holds::of(headings.cell(place), first_row.cell(place)))
        .collect();
    let mut starts = vec![0];
    for place in 1..holds.len() {
        let start = starts[starts.len() - 1];
        if starts_block(&holds[start..place], &holds[place..]) {
            let lead = since_empty_column(&holds[start..place])
                .unwrap_or_else(|| leading_columns(headings, &holds, start..place));
            starts.push(place - lead);
        }
    }
    let first = &holds[..starts.get(1).copied().unwrap_or(0)];
    let ends = starts.iter().skip(1).copied().chain([holds.len()]);
    let block = |(&start, end): (&usize, usize)| {
        let own = &holds[start..end];
        let lacks = |kind: &Holds| {
            !own.contains(kind) && (*kind != Holds::Names || !own.contains(&Holds::PerhapsNames))
        };
        let lacking = [Holds::Dates, Holds::Names].into_iter().filter(lacks);
        Block {
            columns: start..end,
            shared: lacking
                .filter_map(|kind| first.iter().position(|&other| other == kind))
                .collect(),
        }
    };
    starts.iter().zip(ends).map(block).collect()
}

/// Whether the first of the columns `after` starts a new block.
fn starts_block(before: &[Holds], after: &[Holds]) -> bool {
    if !before.contains(&Holds::FirstScore) {
        return false;
    }
    let has_names = before.contains(&Holds::Names) || before.contains(&Holds::PerhapsNames);
    let is_set_apart = since_empty_column(before).is_some();
    let next_score =
        after.iter().find(|holds| matches!(holds, Holds::FirstScore | Holds::LaterScore));
    let starts_again = next_score == Some(&Holds::FirstScore);
    let is_nearest_to_scores = || {
        after[1..]
            .iter()
            .take_while(|&&holds| holds != Holds::FirstScore)
            .all(|&holds| !matches!(holds, Holds::Names | Holds::PerhapsNames))
    };
    match after[0] {
        Holds::Names => has_names && (is_set_apart || starts_again),
        Holds::PerhapsNames => has_names && starts_again && is_nearest_to_scores(),
        Holds::Dates => before.contains(&Holds::Dates) && (is_set_apart || starts_again),
        Holds::Teams => {
            before.last() == Some(&Holds::Nothing)
                && after.get(1).is_some_and(|&next| next != Holds::Nothing)
        }
        _ => false,
    }
}

/// How many columns, such as a rank or a lane, follow the last empty one, if no more than two do.
fn since_empty_column(block: &[Holds]) -> Option<usize> {
    let mut last = block
        .iter()
        .rev()
        .take(3)
        .take_while(|holds| !matches!(holds, Holds::FirstScore | Holds::LaterScore));
    last.position(|&holds| holds == Holds::Nothing)
}

/// How many of the last columns of this block, such as a team or a lane, repeat its first ones and
/// so belong to the next.
fn leading_columns(headings: &Record, holds: &[Holds], block: Range<usize>) -> usize {
    let first_ones: Vec<usize> =
        block.clone().take_while(|&place| holds[place] != Holds::FirstScore).collect();
    let repeats = |&place: &usize| {
        holds[place] != Holds::Nothing
            && !first_ones.contains(&place)
            && first_ones.iter().any(|&first| headings.cell(first) == headings.cell(place))
    };
    block.rev().take_while(repeats).count()
}

impl Holds {
    fn of(heading: &str, first_cell: &str) -> Self {
        let heading = Heading::new(heading);
        let means_any = |meanings: &[&str]| meanings.iter().any(|meaning| heading.means(meaning));
        match heading.numbered() {
            Some(Meaning::Game(1) | Meaning::Frame(1) | Meaning::Ball { frame: 1, ball: 1 }) => {
                Self::FirstScore
            }
            Some(Meaning::Game(_) | Meaning::Frame(_)) => Self::LaterScore,
            _ if means_any(&["score", "scratch"]) => Self::FirstScore,
            _ if means_any(&["bowler", "given name"]) => Self::Names,
            _ if heading.means("date") => Self::Dates,
            _ if heading.means("team") => Self::Teams,
            _ if is_word(first_cell) && (heading.text.is_empty() || heading.may_be_name()) => {
                Self::PerhapsNames
            }
            _ if heading.text.is_empty() && first_cell.is_empty() => Self::Nothing,
            _ => Self::Other,
        }
    }
}
