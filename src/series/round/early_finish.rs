//! Ending a game before its tenth frame, as when a party's time is up.

use crate::series::{Entry, Play, Presence, Refusal, Round};

impl Round {
    pub fn finish_early(&mut self) -> Result<(), Refusal> {
        if self.last_ball().is_none() {
            return Err(Refusal::NotBegun);
        }
        self.turn_holders.clear();
        self.for_each_entry(|entry| {
            if entry.next_ball().is_some() {
                entry.presence = Presence::Stopped;
            }
        });
        Ok(())
    }

    pub fn was_finished_early(&self) -> bool {
        self.entries().any(|entry| entry.presence == Presence::Stopped)
    }

    /// Takes back an early finish, if there was one.
    pub fn carry_on(&mut self) {
        let stopped = self.entries().filter(|entry| entry.presence == Presence::Stopped);
        for id in stopped.map(Entry::id).collect::<Vec<_>>() {
            if let Ok(entry) = self.entry_mut(id) {
                entry.presence = Presence::Here;
            }
            self.hold_turn_if_mid_frame(id);
        }
    }

    /// If the game was finished early, the last frame that counts, which is the last that everyone
    /// had bowled. A bowler who was still catching up is ignored.
    pub fn judged_after(&self) -> Option<usize> {
        let finished = |entry: &Entry| Some(entry.game()?.frames_finished());
        let furthest = self.entries().filter_map(finished).max()?;
        let stopped = self.entries().filter(|entry| entry.presence == Presence::Stopped);
        let level = stopped.filter_map(finished).filter(|frames| frames + 1 >= furthest);
        self.was_finished_early().then(|| level.min().unwrap_or(furthest))
    }

    /// The game with only the balls that decide it.
    pub(in crate::series) fn judged(&self) -> Self {
        self.with_only(self.entries().map(|entry| self.as_judged(entry)))
    }

    /// The entry with only the balls that decide the game, which are all of them unless it was
    /// finished early.
    pub(in crate::series) fn as_judged(&self, entry: &Entry) -> Entry {
        let (Some(last), Some(game)) = (self.judged_after(), entry.game()) else {
            return entry.clone();
        };
        let balls = game.balls().partition_point(|ball| ball.frame() <= last);
        entry.clone().with_play(Play::Bowled(game.rewound(balls)))
    }
}
