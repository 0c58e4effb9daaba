//! What the screens share.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use super::lane::Lane;

pub struct Model {
    /// None before a card is opened, and one in the ordinary case.
    lanes: Vec<Lane>,
    /// Since the program started.
    pub now: Duration,
    pub animates: bool,
}

/// Only [`Model::put`] makes a lane, so a screen's id always finds its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneId(usize);

impl LaneId {
    pub const FIRST: Self = Self(0);
}

impl Model {
    pub fn new(animates: bool) -> Self {
        Self { lanes: Vec::new(), now: Duration::ZERO, animates }
    }

    /// Replaces the lane with this id, or else adds one. Returns the id that it has.
    pub fn put(&mut self, id: LaneId, lane: Lane) -> LaneId {
        if let Some(old) = self.lanes.get_mut(id.0) {
            *old = lane;
            return id;
        }
        self.lanes.push(lane);
        LaneId(self.lanes.len() - 1)
    }

    pub fn lane(&self, id: LaneId) -> Option<&Lane> {
        self.lanes.get(id.0)
    }

    pub fn lanes_mut(&mut self) -> impl Iterator<Item = (LaneId, &mut Lane)> {
        (0..).map(LaneId).zip(&mut self.lanes)
    }
}

impl Index<LaneId> for Model {
    type Output = Lane;

    fn index(&self, id: LaneId) -> &Lane {
        &self.lanes[id.0]
    }
}

impl IndexMut<LaneId> for Model {
    fn index_mut(&mut self, id: LaneId) -> &mut Lane {
        &mut self.lanes[id.0]
    }
}
