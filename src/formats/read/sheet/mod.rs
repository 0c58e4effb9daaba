//! From rows of cells to games. [`finder`] marks where tables begin and end, [`header`] says what
//! their columns hold, [`reader`] judges which of them are games, and [`table`] reads those.

mod advice;
mod balls;
mod blocks;
mod cells;
mod finder;
mod frames;
mod header;
mod reader;
mod roster;
mod scores;
mod table;

pub(super) use advice::{advice, headings_over};
pub(super) use finder::{Finder, Piece};
pub(super) use header::Header;
pub(super) use reader::{Findings, OtherTables, TableReader};
pub(super) use roster::{members, roster_delimiter};
