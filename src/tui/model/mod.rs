//! The state that all screens share: the cards, the time and the desk's record.
//!
//! Read [`Model`] first. `desk.rs` adds the methods that only a desk needs.

pub mod desk_record;

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use tui_input::Input;

use super::keys::{Context, Key};
use super::live_card::LiveCard;
use crate::clock::Moment;
use crate::evening::{Evening, PartyId, Visit};
use crate::series::{LaneNumber, Series, SeriesId};
use crate::tui::Notice;
use crate::tui::notice::Outcome;

pub struct Model {
    /// This is empty until a card is opened. Scoring away from a desk uses one card.
    cards: Vec<LiveCard>,
    /// The time since the program started.
    pub now: Duration,
    /// The date and time of day when the latest input arrived.
    pub clock: Moment,
    /// The character of the latest key, whichever action that key is bound to.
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

/// Text that has been typed for the waiting list but not yet entered. It is kept when that screen
/// closes, because the clerk may be called away to a lane.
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

/// An index into the model's cards. The program's model never removes a card, so a screen's id
/// stays valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CardId(usize);

impl CardId {
    pub const FIRST: Self = Self(0);
}

impl Model {
    pub fn new(animates: bool) -> Self {
        Self {
            cards: Vec::new(),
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

    pub fn without_cards(&self) -> Self {
        let Self { now, clock, shows_chances_in_replays, .. } = *self;
        Self { now, clock, shows_chances_in_replays, ..Self::new(self.animates) }
    }

    /// Replaces the card with this id, or adds the card if there is none. Returns the card's id.
    pub fn put(&mut self, id: CardId, card: LiveCard) -> CardId {
        let Some(old) = self.cards.get_mut(id.0) else { return self.add(card) };
        *old = card;
        id
    }

    pub fn add(&mut self, card: LiveCard) -> CardId {
        self.cards.push(card);
        CardId(self.cards.len() - 1)
    }

    /// Removes every card, which makes every `CardId` invalid. Call this only on a private model,
    /// such as a board's.
    pub fn clear(&mut self) {
        self.cards.clear();
    }

    /// Whether the latest key would be a ball on a card.
    pub fn has_typed_a_ball(&self) -> bool {
        self.typed.is_some_and(|key| Context::Card.action(Key::Char(key)).is_ball())
    }

    /// The reason that a card or the desk's record could not be saved, if any could not.
    pub fn save_failure(&self) -> Option<&str> {
        self.cards.iter().find_map(LiveCard::save_failure).or(self.desk_failure.as_deref())
    }

    /// The value of `now` at which the time of day reaches the next minute.
    pub fn next_minute(&self) -> Duration {
        self.now + Duration::from_secs((60 - self.clock.local.second()).unsigned_abs().into())
    }

    pub fn cards(&self) -> impl Iterator<Item = (CardId, &LiveCard)> {
        (0..).map(CardId).zip(&self.cards)
    }

    pub fn card(&self, id: CardId) -> Option<&LiveCard> {
        self.cards.get(id.0)
    }

    pub fn cards_mut(&mut self) -> impl Iterator<Item = (CardId, &mut LiveCard)> {
        (0..).map(CardId).zip(&mut self.cards)
    }

    pub fn is_desk(&self) -> bool {
        self.cards.first().is_some_and(|card| card.at_desk().is_some())
    }

    /// The desk's lanes, sorted by number.
    pub fn desk_lanes(&self) -> Vec<(LaneNumber, CardId)> {
        let mut all: Vec<_> =
            self.cards().filter_map(|(id, card)| Some((card.number()?, id))).collect();
        all.sort_unstable();
        all
    }

    pub fn lane_numbered(&self, number: LaneNumber) -> Option<CardId> {
        self.cards().find(|(_, card)| card.number() == Some(number)).map(|(id, _)| id)
    }

    pub fn visit(&self, id: CardId) -> Option<&Visit> {
        self.evening.on_lane(self[id].number()?)
    }

    /// The card that scores the balls bowled on this lane. A league match has one card for both
    /// lanes of its pair.
    pub fn card_for(&self, id: CardId) -> CardId {
        let holder = self[id].number().and_then(|number| self.evening.holder_of(number));
        holder.and_then(|visit| self.lane_numbered(visit.lane())).unwrap_or(id)
    }

    pub fn is_out_of_order(&self, id: CardId) -> bool {
        self[id].number().is_some_and(|number| self.evening.out_of_order.contains(&number))
    }

    pub fn is_in_use(&self, id: CardId) -> bool {
        !self[id].is_free() || self.card_for(id) != id
    }

    /// Refuses a desk's lane that is in use or out of order. A party must be closed or moved before
    /// another series can take its lane.
    pub fn refuse_if_taken(&self, id: CardId) -> Outcome {
        match self.card(id).and_then(LiveCard::number) {
            Some(number) if self.is_in_use(id) => Err(Notice::refusal(format!(
                "Lane {number} is in use. Go to a free lane, and do this there."
            ))),
            Some(number) if self.is_out_of_order(id) => {
                Err(Notice::refusal(format!("Lane {number} is out of order. Choose another lane.")))
            }
            _ => Ok(()),
        }
    }
}

impl Index<CardId> for Model {
    type Output = LiveCard;

    fn index(&self, id: CardId) -> &LiveCard {
        &self.cards[id.0]
    }
}

impl IndexMut<CardId> for Model {
    fn index_mut(&mut self, id: CardId) -> &mut LiveCard {
        &mut self.cards[id.0]
    }
}
