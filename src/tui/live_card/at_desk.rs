//! The extra state of a card at a desk. None of it is saved: whatever must survive a restart is in
//! the desk's record, the `Evening`.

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

    /// Whether a ball has been bowled in the series since this was last asked.
    pub fn take_activity(&mut self, series: &Series) -> Activity {
        let balls = balls_in(series);
        let is_new_ball = balls > self.most_balls;
        if is_new_ball || balls == 0 {
            self.most_balls = balls;
        }
        if is_new_ball { Activity::BallBowled } else { Activity::NoBall }
    }
}

/// Counts the series' balls. A game that was typed as a whole score counts as one ball.
fn balls_in(series: &Series) -> usize {
    let bowled = series.entries().filter(|entry| entry.has_bowled());
    bowled.map(|entry| entry.balls().len().max(1)).sum()
}
