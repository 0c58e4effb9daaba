//! What a file turns out to hold.

use std::rc::Rc;

use encoding_rs::Encoding;

use super::options::Remarks;
use super::rows::Rows;
use super::sheet::Reading;
use crate::formats::read::question::{Answer, Question};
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
    /// The remarks are complete only after all of the rows have been read.
    pub remarks: Remarks,
    /// The content must not be used until all of these questions are answered.
    pub questions: Vec<Question>,
    /// How a spreadsheet was read.
    pub reading: Option<Rc<Reading>>,
    /// The encoding of text that is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The remembered answers that were used.
    pub recalled: Vec<Answer>,
}

impl Opened {
    pub(super) fn new(content: Content, notes: Vec<String>, remarks: Remarks) -> Self {
        Self {
            content,
            notes,
            remarks,
            questions: Vec::new(),
            reading: None,
            encoding: None,
            recalled: Vec::new(),
        }
    }
}
