//! What the screens share.

mod desk;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use tui_input::Input;

use super::keys::{Context, Key};
use super::lane::Lane;
use crate::clock::Moment;
use crate::evening::{Evening, PartyId};
use crate::series::{Series, SeriesId};

pub struct Model {
    /// None before a card is opened, and one in the ordinary case.
    lanes: Vec<Lane>,
    /// Since the program started.
    pub now: Duration,
    /// By the clock on the wall, as of the latest input.
    pub clock: Moment,
    /// The character that the latest key types, whatever else it does.
    pub typed: Option<char>,
    pub animates: bool,
    pub evening: Evening,
    /// The series in the desk's record that are no longer on a lane.
    pub put_away: BTreeMap<SeriesId, Series>,
    pub waiting_draft: WaitingDraft,
    /// Why the desk's own file could not be saved.
    pub desk_failure: Option<String>,
    pub shows_chances_in_replays: bool,
}

/// What has been typed for the waiting list and not yet entered. It outlasts that screen, because
/// the clerk may be called to a lane.
#[derive(Default)]
pub struct WaitingDraft {
    pub typed: Input,
    /// The party that is being changed, if it is not a new one.
    pub replaces: Option<PartyId>,
}

impl WaitingDraft {
    pub fn is_blank(&self) -> bool {
        self.typed.value().trim().is_empty()
    }
}

/// The program's model never loses a lane, so a screen's id always finds its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LaneId(usize);

impl LaneId {
    pub const FIRST: Self = Self(0);
}

impl Model {
    pub fn new(animates: bool) -> Self {
        Self {
            lanes: Vec::new(),
            now: Duration::ZERO,
            clock: Moment::default(),
            typed: None,
            evening: Evening::default(),
            put_away: BTreeMap::new(),
            waiting_draft: WaitingDraft::default(),
            desk_failure: None,
            animates,
            shows_chances_in_replays: true,
        }
    }

    pub fn without_lanes(&self) -> Self {
        let Self { now, clock, shows_chances_in_replays, .. } = *self;
        Self { now, clock, shows_chances_in_replays, ..Self::new(self.animates) }
    }

    /// Replaces the lane with this id, or else adds one. Returns the id that it has.
    pub fn put(&mut self, id: LaneId, lane: Lane) -> LaneId {
        let Some(old) = self.lanes.get_mut(id.0) else { return self.add(lane) };
        *old = lane;
        id
    }

    pub fn add(&mut self, lane: Lane) -> LaneId {
        self.lanes.push(lane);
        LaneId(self.lanes.len() - 1)
    }

    /// Only for the owner of a model, who holds every id that it has given out.
    pub fn clear(&mut self) {
        self.lanes.clear();
    }

    /// Whether the latest key would be a ball on a card.
    pub fn has_typed_a_ball(&self) -> bool {
        self.typed.is_some_and(|key| Context::Card.action(Key::Char(key)).is_ball())
    }

    /// Why something is not on the disk, if anything is not.
    pub fn save_failure(&self) -> Option<&str> {
        self.lanes.iter().find_map(Lane::save_failure).or(self.desk_failure.as_deref())
    }

    /// When the clock on the wall next shows another minute.
    pub fn next_minute(&self) -> Duration {
        self.now + Duration::from_secs((60 - self.clock.local.second()).unsigned_abs().into())
    }

    pub fn lanes(&self) -> impl Iterator<Item = (LaneId, &Lane)> {
        (0..).map(LaneId).zip(&self.lanes)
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
