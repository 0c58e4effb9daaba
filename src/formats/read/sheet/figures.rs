//! What a sheet's figures look like.

use crate::formats::read::grid::{Cell, Kind};
use crate::formats::read::written_score::{WrittenScore, is_likely_score};

/// Figures are taken for differences unless there are at least this many likely scores for each
/// figure with a plus or a minus sign.
const SCORES_TO_A_SIGN: usize = 4;
/// Handicaps, ages and fees are mostly below this, and games are mostly above it.
const LEAST_USUAL_SCORE: f64 = 80.0;

/// The pins that a cell adds to a sum. A blind whose score is not written has none.
pub fn pins(cell: Cell<'_>) -> Option<f64> {
    cell.number().or_else(|| match WrittenScore::read(cell.text) {
        Ok(WrittenScore::Blind(Some(score))) => Some(score.get().into()),
        _ => None,
    })
}

/// Whether the cell has a figure in it, or something that may be a mistyped one.
pub fn has_digit(cell: Cell<'_>) -> bool {
    cell.kind != Kind::NumberFromAbove && cell.text.contains(char::is_numeric) && cell.text != "0"
}

/// Whether most of the figures could be scores, unlike points, ranks, differences or totals.
pub fn could_be_scores<'a>(cells: impl Iterator<Item = Cell<'a>>) -> bool {
    let (likely, unlikely): (Vec<_>, Vec<_>) =
        cells.filter(|&cell| has_digit(cell)).partition(|cell| is_likely_score(cell.text));
    let signed = unlikely.iter().filter(|cell| cell.text.starts_with(['-', '+'])).count();
    likely.len() >= unlikely.len() && signed * SCORES_TO_A_SIGN <= likely.len()
}

/// Whether the figures are so like games that they must not be left out without asking.
pub fn look_like_games<'a>(cells: impl Iterator<Item = Cell<'a>> + Clone) -> bool {
    let figures: Vec<f64> = cells.clone().filter_map(pins).filter(|&pins| pins > 0.0).collect();
    let usual = figures.iter().filter(|&&pins| pins >= LEAST_USUAL_SCORE).count();
    usual > 0 && usual * 2 >= figures.len() && could_be_scores(cells)
}
