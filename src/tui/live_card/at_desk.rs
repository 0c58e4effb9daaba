//! The extra state of a card at a desk. None of it is saved: whatever must survive a restart is in
//! the desk's record, the `Evening`.

use super::{CardKind, LiveCard};
use crate::evening::Activity;
use crate::series::{LaneNumber, Person, Series};

pub struct AtDesk {
    pub number: LaneNumber,
    /// The party's file could not be opened. The party stays on record until another takes the lane.
    pub is_unread: bool,
    /// The series is a party's second or later, so the lane is in use even if its card is blank.
    pub is_rematch: bool,
    /// The people on the party's other cards. Typing one of their names here means that person.
    pub party_mates: Vec<Person>,
    /// The most balls that the series has had, so that a redo is not mistaken for a new ball.
    most_balls: usize,
}

impl AtDesk {
    pub fn new(number: LaneNumber, series: &Series) -> Self {
        let most_balls = balls_in(series);
        Self { number, is_unread: false, is_rematch: false, party_mates: Vec::new(), most_balls }
    }
}

impl LiveCard {
    pub fn at_desk(&self) -> Option<&AtDesk> {
        match &self.kind {
            CardKind::Desk(at_desk) | CardKind::Watched(Some(at_desk)) => Some(at_desk),
            _ => None,
        }
    }

    pub fn at_desk_mut(&mut self) -> Option<&mut AtDesk> {
        if let CardKind::Desk(at_desk) = &mut self.kind { Some(at_desk) } else { None }
    }

    pub fn number(&self) -> Option<LaneNumber> {
        self.at_desk().map(|at_desk| at_desk.number)
    }

    /// The lane's label, for the title bar of any screen whose keys go to this lane.
    pub fn badge(&self) -> Option<String> {
        self.number().map(|number| format!("Lane {number}"))
    }

    /// Whether there is nothing here to keep: no name, no title and no score.
    pub fn is_free(&self) -> bool {
        let series = self.series();
        series.title.is_none()
            && series.entries().all(|entry| entry.name().is_none())
            && !series.has_begun()
            && !self.at_desk().is_some_and(|at_desk| at_desk.is_rematch)
    }

    pub fn is_unread(&self) -> bool {
        self.at_desk().is_some_and(|at_desk| at_desk.is_unread)
    }

    /// Whether a ball has been bowled since this was last asked.
    pub fn take_activity(&mut self) -> Activity {
        let balls = balls_in(self.series());
        match self.at_desk_mut() {
            Some(at_desk) if balls > at_desk.most_balls || balls == 0 => {
                at_desk.most_balls = balls;
                if balls == 0 { Activity::NoBall } else { Activity::BallBowled }
            }
            _ => Activity::NoBall,
        }
    }

    /// Moves the series and its undo history to the lane with this number.
    pub fn renumber(&mut self, number: LaneNumber) {
        if let Some(at_desk) = self.at_desk_mut() {
            at_desk.number = number;
        }
        self.note_change();
    }
}

/// Counts the series' balls. A game that was typed as a whole score counts as one ball.
fn balls_in(series: &Series) -> usize {
    let bowled = series.entries().filter(|entry| entry.has_bowled());
    bowled.map(|entry| entry.balls().len().max(1)).sum()
}
