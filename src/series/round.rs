use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bowling::{Ball, Game, Roll, RollError, Rules};

use super::entry::label;
use super::{BowlerId, Entry, Play, Presence, Refusal, Terms};

/// One game of a series, for all of its bowlers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    rules: Rules,
    pub(super) terms: Terms,
    pub(super) entries: Vec<Arc<Entry>>,
    /// Who threw each ball. A bowler's nth place here is the nth ball of their game.
    pub(super) order: Vec<BowlerId>,
    /// A bowler on the team that the keys are scoring for.
    pub lane: Option<BowlerId>,
}

impl Round {
    /// A round whose balls, if it has any, were bowled a frame at a time down the lineup.
    pub fn new(rules: Rules, terms: Terms, entries: impl IntoIterator<Item = Entry>) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let mut balls: Vec<(usize, BowlerId)> = entries
            .iter()
            .flat_map(|entry| entry.balls().iter().map(|ball| (ball.frame(), entry.id)))
            .collect();
        balls.sort_by_key(|&(frame, _)| frame);
        Self::with_order(rules, terms, entries, balls.into_iter().map(|(_, id)| id).collect())
    }

    /// `order` must name each bowler once for each of their balls.
    pub fn with_order(
        rules: Rules,
        terms: Terms,
        entries: Vec<Entry>,
        order: Vec<BowlerId>,
    ) -> Self {
        debug_assert_eq!(
            order.len(),
            entries.iter().map(|entry| entry.balls().len()).sum::<usize>()
        );
        Self {
            rules,
            terms,
            entries: entries.into_iter().map(Arc::new).collect(),
            order,
            lane: None,
        }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn terms(&self) -> Terms {
        self.terms
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator + Clone {
        self.entries.iter().map(Arc::as_ref)
    }

    pub fn entry(&self, id: BowlerId) -> Option<&Entry> {
        self.entries().find(|entry| entry.id == id)
    }

    /// The bowler's place in the lineup, from 0.
    pub fn position(&self, id: BowlerId) -> Option<usize> {
        self.entries().position(|entry| entry.id == id)
    }

    /// The bowler `step` places down the lineup from this one, going round at the ends.
    pub fn neighbour(&self, id: BowlerId, step: isize) -> &Entry {
        let position = self.position(id).unwrap_or(0).cast_signed() + step;
        &self.entries[position.rem_euclid(self.entries.len().cast_signed()).cast_unsigned()]
    }

    pub fn ball_count(&self) -> usize {
        self.order.len()
    }

    pub fn has_balls(&self) -> bool {
        !self.order.is_empty()
    }

    /// Every ball, in the order bowled.
    pub fn balls(&self) -> impl Iterator<Item = (BowlerId, Ball)> {
        let mut unthrown: BTreeMap<_, _> =
            self.entries().map(|entry| (entry.id, entry.balls().iter())).collect();
        self.order.iter().filter_map(move |id| Some((*id, *unthrown.get_mut(id)?.next()?)))
    }

    pub fn last_ball(&self) -> Option<(&Entry, Ball)> {
        let entry = self.entry(*self.order.last()?)?;
        Some((entry, *entry.balls().last()?))
    }

    /// "Ana, frame 3: X"
    pub fn describe_last_ball(&self) -> Option<String> {
        let (entry, ball) = self.last_ball()?;
        Some(format!("{}, frame {}: {}", entry.label(), ball.frame(), ball.mark()))
    }

    /// Whether no ball is left to bowl.
    pub fn is_over(&self) -> bool {
        self.entries().all(|entry| entry.next_ball().is_none())
    }

    pub fn has_handicaps(&self) -> bool {
        self.entries().any(Entry::has_handicap)
    }

    /// Scores a ball for the bowler who is up.
    pub fn roll(&mut self, roll: Roll) -> Result<(), Refusal> {
        let id = self.up().ok_or(RollError::GameOver)?.id;
        self.roll_for(id, roll)
    }

    pub fn roll_for(&mut self, id: BowlerId, roll: Roll) -> Result<(), Refusal> {
        self.game_mut(id)?.roll(roll)?;
        self.order.push(id);
        self.note_ball_by(id);
        Ok(())
    }

    /// Takes back the latest ball, and makes it that bowler's turn again.
    pub fn take_back(&mut self) -> bool {
        let Some(id) = self.order.pop() else { return false };
        if let Ok(game) = self.game_mut(id) {
            *game = game.rewound(game.balls().len() - 1);
        }
        self.return_turn_to(id);
        true
    }

    /// The round as it stood after its first `balls` balls.
    pub fn cut(&self, balls: usize) -> Self {
        let mut cut = self.clone();
        while cut.ball_count() > balls {
            cut.take_back();
        }
        cut
    }

    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Refusal> {
        if rules != self.rules {
            if self.has_balls() {
                return Err(Refusal::RulesFixed);
            }
            self.restart(rules);
        }
        Ok(())
    }

    /// The next game: the same lineup, with no balls and nobody away.
    pub(super) fn successor(&self) -> Self {
        let mut next = self.clone();
        next.for_each_entry(|entry| {
            entry.holds_turn = false;
            if entry.presence == Presence::Away {
                entry.presence = Presence::Here;
            }
        });
        next.restart(self.rules);
        next
    }

    pub(super) fn restart(&mut self, rules: Rules) {
        (self.rules, self.order, self.lane) = (rules, Vec::new(), None);
        self.for_each_entry(|entry| {
            if !matches!(entry.play, Play::Blind(_)) {
                entry.play = Play::Bowled(Game::with_rules(rules));
            }
        });
    }

    pub(super) fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(|entry| keep(entry));
        let kept: BTreeSet<_> = self.entries().map(|entry| entry.id).collect();
        self.order.retain(|id| kept.contains(id));
        self.lane = self.lane.filter(|id| kept.contains(id));
    }

    pub(super) fn for_each_entry(&mut self, change: impl FnMut(&mut Entry)) {
        self.entries.iter_mut().map(Arc::make_mut).for_each(change);
    }

    pub(super) fn entry_mut(&mut self, id: BowlerId) -> Result<&mut Entry, Refusal> {
        self.entries
            .iter_mut()
            .find(|entry| entry.id == id)
            .map(Arc::make_mut)
            .ok_or(Refusal::NoSuchBowler)
    }

    pub(super) fn game_mut(&mut self, id: BowlerId) -> Result<&mut Game, Refusal> {
        match self.entry_mut(id)? {
            Entry { play: Play::Bowled(game), .. } => Ok(game),
            Entry { name, .. } => Err(Refusal::NoFrames(label(name.as_ref()).to_owned())),
        }
    }
}
