//! Fitting in a bowler who arrives after the game has begun.

use bowling::Roll;

use super::{blinds, turn};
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

/// Whoever has the most frames to catch up, if anyone has more than one.
pub fn furthest_behind(round: &Round) -> Option<&Entry> {
    let behind = round.entries().filter(|entry| frames_behind(round, entry) > 1);
    behind.max_by_key(|entry| frames_behind(round, entry))
}

/// How many frames the bowler must bowl or leave out to be in the same frame as the others.
pub fn frames_behind(round: &Round, bowler: &Entry) -> usize {
    bowler.next_ball().map_or(0, |next| current_frame(round, bowler).saturating_sub(next.frame()))
}

pub fn join(round: &mut Round, id: BowlerId, joining: Joining) -> Result<(), Refusal> {
    let bowler = round.entry(id).ok_or(Refusal::NoSuchBowler)?;
    let (current, missed) = (current_frame(round, bowler), frames_behind(round, bowler));
    let blind = blinds::blind_for(round, id).unwrap_or(Score::ZERO);
    if joining == Joining::AtCurrentFrame && bowler.is_mid_frame() {
        return Err(Refusal::MidFrame(bowler.label().to_owned()));
    }
    if bowler.blind_frames.is_some() {
        return Err(Refusal::HasBlindFrames(bowler.label().to_owned()));
    }
    let entry = round.entry_mut(id)?;
    entry.arrival = match joining {
        Joining::CatchUpNow => None,
        Joining::CatchUpGradually => Some(Arrival::CatchingUpSince(current)),
        Joining::AtCurrentFrame => Some(Arrival::JoinedAt(current)),
    };
    if joining == Joining::AtCurrentFrame {
        entry.blind_frames = BlindFrames::of(current - missed..current, blind);
        for _ in 0..2 * missed {
            round.game_mut(id)?.roll(Roll::MISS)?;
        }
        insert_in_order(round, id, current - missed..current);
    }
    Ok(())
}

/// Inserts left-out frames into `order` where they would have been bowled. The latest ball on
/// the card is then still the latest that was bowled, and a turn under way is not disturbed.
fn insert_in_order(round: &mut Round, id: BowlerId, frames: std::ops::Range<usize>) {
    for frame in frames {
        let balls: Vec<_> = round.balls().collect();
        let last_before = balls.iter().rposition(|(_, ball)| ball.frame() <= frame);
        let index = last_before.map_or(0, |index| index + 1);
        round.order.splice(index..index, [id; 2]);
    }
}

/// The frame that the other bowlers are in. Anyone two frames or more behind the furthest is
/// ignored, as another latecomer.
fn current_frame(round: &Round, bowler: &Entry) -> usize {
    let others = || {
        let others =
            turn::taking_turns_with(round, bowler.id).filter(|other| other.id != bowler.id);
        others.filter_map(|other| Some(other.next_ball()?.frame()))
    };
    let furthest = others().max().unwrap_or(1);
    others().filter(|frame| frame + 1 >= furthest).min().unwrap_or(furthest)
}
