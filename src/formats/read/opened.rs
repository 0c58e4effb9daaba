//! What a file turns out to hold.

use super::options::Remarks;
use super::rows::Rows;
use crate::series::Series;

pub enum Content {
    Saved(Series),
    RollLog(Series),
    /// A game list, a notebook or a spreadsheet, read as it is used.
    Rows(Rows),
}

pub struct Opened {
    pub content: Content,
    /// What was skipped above the data, and how the rest was understood.
    pub notes: Vec<String>,
    /// Complete once the rows have been read.
    pub remarks: Remarks,
}
