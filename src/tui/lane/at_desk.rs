//! What a lane has when it is one of a desk's.

use std::path::PathBuf;

use jiff::civil::DateTime;

use super::{Lane, LaneKind};
use crate::evening::{Visit, WaitingParty};
use crate::series::{LaneNumber, Series};
use crate::store::Party;
use crate::tui::notice::{Notice, Outcome};

pub struct AtDesk {
    pub number: LaneNumber,
    /// When the party came. `None` while the lane is free.
    pub since: Option<DateTime>,
    /// The party that was here before, so that closing can be undone.
    pub closed: Option<Box<Closed>>,
    /// A party whose file could not be opened. It is remembered until another takes the lane.
    pub unread: Option<Party>,
    pub is_out_of_order: bool,
    /// Its place on the waiting list, in case seating it is undone.
    pub waited: Option<WaitingParty>,
}

pub struct Closed {
    pub series: Series,
    pub since: Option<DateTime>,
    pub file: Option<PathBuf>,
}

impl AtDesk {
    pub fn new(number: LaneNumber) -> Self {
        Self {
            number,
            since: None,
            closed: None,
            unread: None,
            is_out_of_order: false,
            waited: None,
        }
    }
}

impl Lane {
    pub fn at_desk(&self) -> Option<&AtDesk> {
        match &self.kind {
            LaneKind::Desk(at_desk) | LaneKind::Watched(Some(at_desk)) => Some(at_desk),
            _ => None,
        }
    }

    pub fn at_desk_mut(&mut self) -> Option<&mut AtDesk> {
        if let LaneKind::Desk(at_desk) = &mut self.kind { Some(at_desk) } else { None }
    }

    pub fn number(&self) -> Option<LaneNumber> {
        self.at_desk().map(|at_desk| at_desk.number)
    }

    /// For the title bar of any screen whose keys go to this lane.
    pub fn badge(&self) -> Option<String> {
        self.number().map(|number| format!("Lane {number}"))
    }

    /// Whether there is nothing here to keep: no name, no title and no score.
    pub fn is_free(&self) -> bool {
        let series = self.series();
        series.title.is_none()
            && series.entries().all(|entry| entry.name().is_none())
            && !series.has_begun()
    }

    /// A party at a desk leaves only by being closed or moved.
    pub fn refuse_if_taken(&self) -> Outcome {
        match self.number() {
            Some(number) if !self.is_free() => Err(Notice::refusal(format!(
                "Lane {number} is in use. Go to a free lane, and do this there."
            ))),
            Some(number) if self.is_out_of_order() => {
                Err(Notice::refusal(format!("Lane {number} is out of order.")))
            }
            _ => Ok(()),
        }
    }

    pub fn is_out_of_order(&self) -> bool {
        self.at_desk().is_some_and(|at_desk| at_desk.is_out_of_order)
    }

    /// What its party has used so far.
    pub fn visit(&self) -> Option<Visit> {
        let at_desk = self.at_desk()?;
        Visit::of(at_desk.number, at_desk.since?, self.series())
    }

    /// Takes the series, with its undo and its time, to the lane with this number.
    pub fn renumber(&mut self, number: LaneNumber, is_out_of_order: bool) {
        if let Some(at_desk) = self.at_desk_mut() {
            at_desk.is_out_of_order = is_out_of_order;
            (at_desk.number, at_desk.closed, at_desk.unread) = (number, None, None);
        }
        self.undoable.amend(|series| series.put_on_lane(number));
        self.has_changed = true;
    }
}
