//! Fitting in a bowler who arrives after the game has begun.

use bowling::Roll;

use crate::series::{Arrival, BlindFrames, BowlerId, Entry, Refusal, Round, Score};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joining {
    /// The latecomer bowls every missed frame before anyone else goes on.
    #[default]
    CatchUpNow,
    /// The latecomer bowls one missed frame with each of their turns.
    CatchUpGradually,
    /// The latecomer leaves out the missed frames.
    AtCurrentFrame,
}

impl Round {
    /// Whoever has the most frames to catch up, if anyone has more than one.
    pub fn furthest_behind(&self) -> Option<&Entry> {
        let behind = self.entries().filter(|entry| self.frames_behind(entry) > 1);
        behind.max_by_key(|entry| self.frames_behind(entry))
    }

    /// How many frames the bowler must bowl or leave out to be in the same frame as the others.
    pub fn frames_behind(&self, bowler: &Entry) -> usize {
        bowler.next_ball().map_or(0, |next| self.current_frame(bowler).saturating_sub(next.frame()))
    }

    pub fn join(&mut self, id: BowlerId, joining: Joining) -> Result<(), Refusal> {
        let bowler = self.entry(id).ok_or(Refusal::NoSuchBowler)?;
        let (current, missed) = (self.current_frame(bowler), self.frames_behind(bowler));
        let blind = self.blind_for(id).unwrap_or(Score::ZERO);
        if joining == Joining::AtCurrentFrame && bowler.is_mid_frame() {
            return Err(Refusal::MidFrame(bowler.label().to_owned()));
        }
        if bowler.blind_frames.is_some() {
            return Err(Refusal::HasBlindFrames(bowler.label().to_owned()));
        }
        let entry = self.entry_mut(id)?;
        entry.arrival = match joining {
            Joining::CatchUpNow => None,
            Joining::CatchUpGradually => Some(Arrival::CatchingUpSince(current)),
            Joining::AtCurrentFrame => Some(Arrival::JoinedAt(current)),
        };
        if joining == Joining::AtCurrentFrame {
            entry.blind_frames = BlindFrames::of(current - missed..current, blind);
            for _ in 0..2 * missed {
                self.game_mut(id)?.roll(Roll::MISS)?;
            }
            self.insert_in_order(id, current - missed..current);
        }
        Ok(())
    }

    /// Inserts left-out frames into `order` where they would have been bowled. The latest ball on
    /// the card is then still the latest that was bowled, and a turn under way is not disturbed.
    fn insert_in_order(&mut self, id: BowlerId, frames: std::ops::Range<usize>) {
        for frame in frames {
            let balls: Vec<_> = self.balls().collect();
            let last_before = balls.iter().rposition(|(_, ball)| ball.frame() <= frame);
            let index = last_before.map_or(0, |index| index + 1);
            self.order.splice(index..index, [id; 2]);
        }
    }

    /// The frame that the other bowlers are in. Anyone two frames or more behind the furthest is
    /// ignored, as another latecomer.
    fn current_frame(&self, bowler: &Entry) -> usize {
        let others = || {
            let others = self.taking_turns_with(bowler.id).filter(|other| other.id != bowler.id);
            others.filter_map(|other| Some(other.next_ball()?.frame()))
        };
        let furthest = others().max().unwrap_or(1);
        others().filter(|frame| frame + 1 >= furthest).min().unwrap_or(furthest)
    }
}
