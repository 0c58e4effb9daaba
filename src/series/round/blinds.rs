//! Blinds for those who are absent, or arrive late.

use bowling::{Game, Roll};

use super::turn;
use crate::series::{Blind, BlindFrames, BowlerId, Play, Presence, Refusal, Round, Score};

/// Makes the bowler's frames blind, from their next frame up to and including frame `last`.
pub fn give_blind_frames(round: &mut Round, id: BowlerId, last: usize) -> Result<(), Refusal> {
    let blind = blind_for(round, id)?;
    let rules = round.rules();
    let entry = round.entry_mut(id)?;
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
    (first..=last).flat_map(|_| [Roll::MISS; 2]).try_for_each(|roll| round.roll_for(id, roll))
}

/// Gives the bowler a blind for the rest of this game. Their later games are blind too.
pub fn give_blind(round: &mut Round, id: BowlerId) -> Result<(), Refusal> {
    let blind = blind_for(round, id)?;
    let entry = round.entry_mut(id)?;
    if entry.has_bowled() {
        return give_blind_frames(round, id, Game::FRAMES);
    }
    entry.play = Play::Blind(Blind::FromAverage(blind));
    entry.presence = Presence::Here;
    turn::set_holds_turn(round, id, false);
    Ok(())
}

/// How many frames this bowler has missed if they join in now. A frame is missed once all of
/// their teammates have finished it.
pub fn frames_missed(round: &Round, id: BowlerId) -> usize {
    let Some(bowler) = round.entry(id) else { return 0 };
    let mates = round.entries().filter(|entry| entry.id != id && entry.is_teammate_of(bowler));
    let here = mates.filter(|entry| entry.presence == Presence::Here);
    here.filter_map(|entry| Some(entry.game()?.frames_finished())).min().unwrap_or(0)
}

/// The blind score from the bowler's average. In a league, a bowler with no average yet gets
/// zero here, and the league fills in the score later.
pub(in crate::series) fn blind_for(round: &Round, id: BowlerId) -> Result<Score, Refusal> {
    let entry = round.entry(id).ok_or(Refusal::NoSuchBowler)?;
    if let Some(kind) = entry.roll_off {
        return Err(Refusal::OutsideRollOff(kind.description()));
    }
    let blind = entry.average().map(|average| round.handicap_rules.blind(average));
    let blind = blind.or(round.follows_league.then_some(Score::ZERO));
    blind.ok_or_else(|| Refusal::BlindWithoutAverage(entry.label().to_owned()))
}
