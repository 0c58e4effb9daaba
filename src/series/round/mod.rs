//! One game for all of the bowlers on a card.
//!
//! Read this file first, for [`Round`] itself, and then `turn.rs`, which decides who is up. Each of
//! the other files has the functions for one job on a round, such as repairing it.

pub mod assembly;
pub mod blinds;
pub mod bowling_order;
pub mod early_finish;
pub mod latecomers;
pub mod repair;
pub mod shift;
pub mod shift_balls;
pub mod sides;
pub mod turn;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bowling::{Ball, Game, Roll, RollError, Rules};

use crate::series::{
    Blind, BowlerId, Direction, Entry, HandicapRules, Lead, Play, Presence, Refusal, RollOff,
    Rotation, Score, Tally, Team, Totals, totals_so_far,
};
pub use latecomers::Joining;
pub use repair::{FrameRef, Transfer, spaced_marks};

/// One game of a series, for all of its bowlers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// The game's number in a score sheet, if that differs from its position in the series.
    pub number: Option<usize>,
    /// Whether a league gives the game its handicap rules, and any average that was not stated.
    pub follows_league: bool,
    pub(in crate::series) rules: Rules,
    pub(in crate::series) handicap_rules: HandicapRules,
    pub(in crate::series) entries: Vec<Arc<Entry>>,
    /// Who threw each ball. The nth time that a bowler appears here is the nth ball of their game.
    pub(in crate::series) order: Vec<BowlerId>,
    /// The bowlers who are up whatever the bowling order says, because they are in the middle of a
    /// frame or were picked by hand.
    pub(in crate::series) turn_holders: BTreeSet<BowlerId>,
    /// With two teams or more, the bowler who last bowled or was picked. The keys score for that
    /// bowler's team.
    pub last_chosen: Option<BowlerId>,
}

impl Round {
    /// A round whose balls, if it has any, were bowled a frame at a time down the lineup.
    pub fn new(
        rules: Rules,
        handicap_rules: HandicapRules,
        entries: impl IntoIterator<Item = Entry>,
    ) -> Self {
        let entries: Vec<_> = entries.into_iter().collect();
        let mut balls: Vec<(usize, BowlerId)> = entries
            .iter()
            .flat_map(|entry| entry.balls().iter().map(|ball| (ball.frame(), entry.id)))
            .collect();
        balls.sort_by_key(|&(frame, _)| frame);
        Self::with_order(
            rules,
            handicap_rules,
            entries,
            balls.into_iter().map(|(_, id)| id).collect(),
        )
    }

    /// `order` must name each bowler once for each of their balls.
    pub fn with_order(
        rules: Rules,
        handicap_rules: HandicapRules,
        entries: Vec<Entry>,
        order: Vec<BowlerId>,
    ) -> Self {
        debug_assert_eq!(
            order.len(),
            entries.iter().map(|entry| entry.balls().len()).sum::<usize>()
        );
        let mut round = Self {
            rules,
            handicap_rules,
            entries: entries.into_iter().map(Arc::new).collect(),
            order,
            number: None,
            follows_league: false,
            turn_holders: BTreeSet::new(),
            last_chosen: None,
        };
        bowling_order::label_namesakes(&mut round);
        round
    }

    /// Makes a round with the same rules as this one, and only these entries.
    pub(in crate::series) fn with_only(&self, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut round = Self::new(self.rules(), self.handicap_rules, entries);
        round.follows_league = self.follows_league;
        round
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// How the bowlers take turns, if this is a shared game.
    pub fn rotation(&self) -> Option<Rotation> {
        self.entries().find_map(|entry| Some(entry.crew()?.rotation))
    }

    pub fn roll_off(&self) -> Option<RollOff> {
        self.entries().find_map(Entry::roll_off)
    }

    /// Turns a game that has not begun into a roll-off.
    pub fn make_roll_off(&mut self, kind: RollOff) {
        self.for_each_entry(|entry| {
            if let Play::Bowled(game) = &mut entry.play {
                (*game, entry.roll_off) = (kind.empty_game(game.rules()), Some(kind));
            }
        });
    }

    /// The game's name on screen, such as "Game 4" or "Roll-off".
    pub fn name(&self, number: usize) -> String {
        self.roll_off().map_or_else(|| format!("Game {number}"), |_| "Roll-off".to_owned())
    }

    pub(in crate::series) fn empty_game(&self) -> Game {
        self.roll_off().map_or(Game::with_rules(self.rules), |kind| kind.empty_game(self.rules))
    }

    pub fn handicap_rules(&self) -> HandicapRules {
        self.handicap_rules
    }

    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator + Clone {
        self.entries.iter().map(Arc::as_ref)
    }

    pub fn entry(&self, id: BowlerId) -> Option<&Entry> {
        self.entries().find(|entry| entry.id == id)
    }

    /// The bowler's position in the lineup, from 0.
    pub fn position(&self, id: BowlerId) -> Option<usize> {
        self.entries().position(|entry| entry.id == id)
    }

    /// Goes through every bowler once, starting with this bowler's neighbour and wrapping round at
    /// the end of the lineup.
    pub fn around(&self, id: BowlerId, direction: Direction) -> impl Iterator<Item = &Entry> {
        let (start, count) = (self.position(id).unwrap_or(0), self.entries.len());
        (1..=count).map(move |step| {
            let position = match direction {
                Direction::Up => start + count - step,
                Direction::Down => start + step,
            };
            &*self.entries[position % count]
        })
    }

    pub fn neighbour(&self, id: BowlerId, direction: Direction) -> BowlerId {
        self.around(id, direction).next().map_or(id, |entry| entry.id)
    }

    /// The bowler's name, or nothing if they are not in this game.
    pub fn label(&self, id: BowlerId) -> &str {
        self.entry(id).map_or("", Entry::label)
    }

    /// The bowler of each ball, in the order bowled.
    pub fn order(&self) -> &[BowlerId] {
        &self.order
    }

    pub fn ball_count(&self) -> usize {
        self.order.len()
    }

    /// Whether the game has anything to save or count. A blind does not begin a game that others
    /// are yet to bowl, but a game with only blinds counts as begun.
    pub fn has_begun(&self) -> bool {
        self.entries().any(Entry::has_bowled) || self.entries().all(Entry::is_blind)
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

    /// Describes the latest ball, as in "Ana, frame 3: X".
    pub fn describe_last_ball(&self) -> Option<String> {
        let (entry, ball) = self.last_ball()?;
        let mark = entry
            .unbowled_word(ball.frame())
            .map_or_else(|| ball.mark().to_string(), str::to_owned);
        Some(format!("{}, frame {}: {mark}", entry.last_thrower_label(), ball.frame()))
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
        let id = turn::up(self).ok_or(RollError::GameOver)?.id;
        self.roll_for(id, roll)
    }

    pub fn roll_for(&mut self, id: BowlerId, roll: Roll) -> Result<(), Refusal> {
        if self.entry(id).is_some_and(|entry| entry.game().is_some() && entry.is_complete()) {
            return Err(RollError::GameOver.into());
        }
        self.game_mut(id)?.roll(roll)?;
        self.order.push(id);
        turn::note_ball_by(self, id);
        Ok(())
    }

    /// Takes back the latest ball, and makes it that bowler's turn again.
    pub fn take_back(&mut self) -> bool {
        let Some((entry, ball)) = self.last_ball() else { return false };
        let id = entry.id;
        // A blind frame is stored as two misses, and both are taken back together.
        let kept = entry.balls().len() - if entry.is_blind_in(ball.frame()) { 2 } else { 1 };
        let mut balls_seen = 0;
        self.order.retain(|&thrower| {
            balls_seen += usize::from(thrower == id);
            thrower != id || balls_seen <= kept
        });
        if let Ok(entry) = self.entry_mut(id)
            && let Some(game) = entry.game_after(kept)
        {
            entry.play = Play::Bowled(game);
            entry.forget_blind_frame(ball.frame());
        }
        turn::return_turn_to(self, id);
        true
    }

    /// The round as it stood after its first `balls` balls.
    pub fn cut(&self, balls: usize) -> Self {
        let mut cut = self.clone();
        let later = cut.order.split_off(balls.min(self.order.len()));
        let mut taken_back: BTreeMap<BowlerId, usize> = BTreeMap::new();
        for &id in &later {
            *taken_back.entry(id).or_default() += 1;
        }
        for entry in &mut cut.entries {
            let Some(taken_back) = taken_back.get(&entry.id) else { continue };
            let entry = Arc::make_mut(entry);
            if let Play::Bowled(game) = &mut entry.play {
                *game = game.rewound(game.balls().len() - taken_back);
            }
            entry.presence = Presence::Here;
            if entry.is_mid_frame() {
                cut.turn_holders.insert(entry.id);
            } else {
                cut.turn_holders.remove(&entry.id);
            }
        }
        if let Some(&next) = later.first() {
            turn::carry_on(&mut cut);
            turn::return_turn_to(&mut cut, next);
        }
        cut
    }

    /// Gives a bowler a whole game's score in place of its balls, or with `None` takes it away.
    pub fn set_score(&mut self, id: BowlerId, score: Option<Score>) -> Result<(), Refusal> {
        let empty = self.empty_game();
        let entry = self.entry_mut(id)?;
        if !entry.balls().is_empty() {
            return Err(Refusal::HasBalls(entry.label().to_owned()));
        }
        entry.play = match score {
            Some(score) if entry.is_vacancy() => Play::Blind(Blind::Vacancy(score)),
            Some(score) if entry.is_blind() => Play::Blind(Blind::Stated(score)),
            Some(score) => Play::ScoreOnly(score),
            None => Play::Bowled(empty),
        };
        entry.presence = Presence::Here;
        turn::set_holds_turn(self, id, false);
        Ok(())
    }

    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Refusal> {
        if rules != self.rules {
            if self.has_begun() || self.roll_off().is_some() {
                return Err(Refusal::RulesFixed);
            }
            self.restart(rules);
        }
        Ok(())
    }

    /// Makes the next game, with the same lineup, no balls and nobody away. A bowler whose tenth
    /// frame was blind is a blind in the next game.
    pub fn successor(&self) -> Self {
        let mut next = Self { number: self.number.map(|number| number + 1), ..self.clone() };
        next.for_each_entry(|entry| {
            if let Some(frames) = entry.blind_frames
                && entry.is_blind_in(Game::FRAMES)
            {
                entry.play = Play::Blind(Blind::FromAverage(frames.blind));
            }
            entry.crew = entry.crew().map(|crew| Arc::new(crew.for_next_game()));
            if entry.presence != Presence::Left {
                entry.presence = Presence::Here;
            }
        });
        next.turn_holders.clear();
        next.restart(self.rules);
        next
    }

    pub(in crate::series) fn restart(&mut self, rules: Rules) {
        self.rules = rules;
        self.order.clear();
        self.last_chosen = None;
        self.for_each_entry(|entry| {
            (entry.blind_frames, entry.arrival, entry.roll_off) = (None, None, None);
            if !entry.is_blind() {
                entry.play = Play::Bowled(Game::with_rules(rules));
            }
        });
    }

    pub(in crate::series) fn retain(&mut self, mut keep: impl FnMut(&Entry) -> bool) {
        self.entries.retain(|entry| keep(entry));
        let kept: BTreeSet<_> = self.entries().map(|entry| entry.id).collect();
        self.order.retain(|id| kept.contains(id));
        self.turn_holders.retain(|id| kept.contains(id));
        self.last_chosen = self.last_chosen.filter(|id| kept.contains(id));
    }

    pub(in crate::series) fn for_each_entry(&mut self, change: impl FnMut(&mut Entry)) {
        self.entries.iter_mut().map(Arc::make_mut).for_each(change);
    }

    /// Replaces the entry that has the same id. The new entry must have as many balls as the old,
    /// so that `order` stays right.
    pub fn replace_entry(&mut self, entry: Entry) -> Result<(), Refusal> {
        let existing = self.entry_mut(entry.id)?;
        debug_assert_eq!(existing.balls().len(), entry.balls().len());
        *existing = entry;
        Ok(())
    }

    pub(in crate::series) fn entry_mut(&mut self, id: BowlerId) -> Result<&mut Entry, Refusal> {
        self.entries
            .iter_mut()
            .find(|entry| entry.id == id)
            .map(Arc::make_mut)
            .ok_or(Refusal::NoSuchBowler)
    }

    pub(in crate::series) fn game_mut(&mut self, id: BowlerId) -> Result<&mut Game, Refusal> {
        let entry = self.entry_mut(id)?;
        match entry.play {
            Play::Bowled(ref mut game) => Ok(game),
            _ => Err(Refusal::NoFrames(entry.label().to_owned())),
        }
    }

    /// The teams, in the order they first appear.
    pub fn teams(&self) -> Vec<&Team> {
        let mut seen = BTreeSet::new();
        let members = self.entries().filter(|entry| !entry.pacer);
        members
            .filter_map(|entry| entry.team.as_ref())
            .filter(|team| seen.insert(team.id()))
            .collect()
    }

    /// The leading team if there are two or more, and otherwise the leading bowler.
    pub fn lead(&self) -> Option<Lead<'_>> {
        let tally = if early_finish::was_finished_early(self) {
            Tally::of([&early_finish::judged(self)])
        } else {
            Tally::of([self])
        };
        Lead::among(self.teams(), self.entries().filter(|entry| entry.competes()), &tally)
    }

    /// The leading team, with blinds counted frame by frame. There is no leader while a team has
    /// yet to throw its first ball.
    pub fn lead_so_far(&self) -> Option<Lead<'_>> {
        let mut tally = Tally::default();
        for (team, lineup) in sides::lineups(self) {
            let has_started = lineup.iter().any(|entry| entry.has_bowled());
            if !has_started && lineup.iter().any(|entry| entry.next_ball().is_some()) {
                return None;
            }
            let with_handicap = totals_so_far(&lineup, self.handicap_rules()).into_iter().sum();
            tally.teams.insert(team.clone(), Totals { scratch: 0, with_handicap });
        }
        Lead::among(self.teams(), std::iter::empty(), &tally)
    }

    /// The lead once the game is over, if there was anyone to beat.
    pub fn winner(&self) -> Option<Lead<'_>> {
        if self.is_over() && self.has_begun() && early_finish::judged_after(self) != Some(0) {
            self.lead().filter(Lead::is_contested)
        } else {
            None
        }
    }
}
