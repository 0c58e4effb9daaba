//! Ending a game before its tenth frame, as when a party's time is up.

use crate::series::{Entry, Play, Presence, Refusal, Round};

pub fn finish_early(round: &mut Round) -> Result<(), Refusal> {
    if round.last_ball().is_none() {
        return Err(Refusal::NotBegun);
    }
    round.turn_holders.clear();
    round.for_each_entry(|entry| {
        if entry.next_ball().is_some() {
            entry.presence = Presence::Stopped;
        }
    });
    Ok(())
}

pub fn was_finished_early(round: &Round) -> bool {
    round.entries().any(|entry| entry.presence == Presence::Stopped)
}

/// If the game was finished early, the last frame that counts, which is the last that everyone
/// had bowled. A bowler who was still catching up is ignored.
pub fn judged_after(round: &Round) -> Option<usize> {
    let finished = |entry: &Entry| Some(entry.game()?.frames_finished());
    let furthest = round.entries().filter_map(finished).max()?;
    let stopped = round.entries().filter(|entry| entry.presence == Presence::Stopped);
    let level = stopped.filter_map(finished).filter(|frames| frames + 1 >= furthest);
    was_finished_early(round).then(|| level.min().unwrap_or(furthest))
}

/// The game with only the balls that decide it.
pub(in crate::series) fn judged(round: &Round) -> Round {
    round.with_only(round.entries().map(|entry| as_judged(round, entry)))
}

/// The entry with only the balls that decide the game, which are all of them unless it was
/// finished early.
pub(in crate::series) fn as_judged(round: &Round, entry: &Entry) -> Entry {
    let (Some(last), Some(game)) = (judged_after(round), entry.game()) else {
        return entry.clone();
    };
    let balls = game.balls().partition_point(|ball| ball.frame() <= last);
    entry.clone().with_play(Play::Bowled(game.rewound(balls)))
}
