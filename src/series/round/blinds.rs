//! Blinds for those who are absent, or arrive late.

use bowling::{Game, Roll};

use crate::series::{Blind, BlindFrames, BowlerId, Play, Presence, Refusal, Round, Score};

impl Round {
    /// The bowler's next frames are blind, up to and including this one.
    pub fn give_blind_frames(&mut self, id: BowlerId, last: usize) -> Result<(), Refusal> {
        let blind = self.blind_for(id)?;
        let rules = self.rules();
        let entry = self.entry_mut(id)?;
        if entry.is_mid_frame() {
            return Err(Refusal::MidFrame(entry.label().to_owned()));
        }
        if entry.is_blind() {
            entry.play = Play::Bowled(Game::with_rules(rules));
        }
        entry.presence = Presence::Here;
        let first =
            entry.next_ball().ok_or_else(|| Refusal::Finished(entry.label().to_owned()))?.frame();
        entry.blind_frames = BlindFrames::of(entry.blind_numbers().chain(first..=last), blind);
        (first..=last).flat_map(|_| [Roll::MISS; 2]).try_for_each(|roll| self.roll_for(id, roll))
    }

    /// A blind for what is left of this game. The games after it are blind too.
    pub fn give_blind(&mut self, id: BowlerId) -> Result<(), Refusal> {
        let blind = self.blind_for(id)?;
        let entry = self.entry_mut(id)?;
        if entry.has_bowled() {
            return self.give_blind_frames(id, Game::FRAMES);
        }
        entry.play = Play::Blind(Blind::FromAverage(blind));
        entry.presence = Presence::Here;
        self.set_holds_turn(id, false);
        Ok(())
    }

    /// The frames that this bowler has missed if they join in now: those that all of their
    /// teammates have finished.
    pub fn frames_missed(&self, id: BowlerId) -> usize {
        let Some(bowler) = self.entry(id) else { return 0 };
        let mates = self.entries().filter(|entry| entry.id != id && entry.is_teammate_of(bowler));
        let here = mates.filter(|entry| entry.presence == Presence::Here);
        here.filter_map(|entry| Some(entry.game()?.frames_finished())).min().unwrap_or(0)
    }

    /// A league gives its own to a bowler who has no average yet.
    pub(in crate::series) fn blind_for(&self, id: BowlerId) -> Result<Score, Refusal> {
        let entry = self.entry(id).ok_or(Refusal::NoSuchBowler)?;
        if let Some(kind) = entry.roll_off {
            return Err(Refusal::OutsideRollOff(kind.description()));
        }
        let blind = entry.average().map(|average| self.handicap_rules.blind(average));
        let blind = blind.or(self.follows_league.then_some(Score::ZERO));
        blind.ok_or_else(|| Refusal::BlindWithoutAverage(entry.label().to_owned()))
    }
}
