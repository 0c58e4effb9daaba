//! A frame that nobody keyed, or one keyed twice, puts every later frame on the wrong bowler. This
//! file moves those frames along the bowling order to the bowlers who threw them.

use bowling::{Game, Roll};

use super::{repair, turn};
use crate::series::{Entry, FrameRef, Presence, Refusal, Round};

/// A frame as it stands on the card.
struct Keyed {
    at: FrameRef,
    rolls: Vec<Roll>,
    /// The indices of the frame's balls in the round's `order`.
    indices: Vec<usize>,
}

/// Puts in a frame that was missed here. Returns how many frames move on.
pub fn put_in_frame(round: &mut Round, at: FrameRef, rolls: Vec<Roll>) -> Result<usize, Refusal> {
    let (moving, next_free) = frames_to_move_on(round, at)?;
    let targets = moving.iter().skip(1).map(|keyed| keyed.at).chain([next_free]);
    let moves: Vec<_> = moving.iter().zip(targets).collect();
    clear(round, &moving)?;
    let (index, balls) = (moving[0].indices[0], rolls.len());
    repair::edit_frames(round, at.bowler, |frames| frames.push(rolls))?;
    make_moves(round, &moves)?;
    round.order.splice(index..index, std::iter::repeat_n(at.bowler, balls));
    settle_turn(round, at);
    Ok(moves.len())
}

/// Says why no frame could be put in here, before one is typed.
pub fn check_frame_can_go_in(round: &Round, at: FrameRef) -> Result<(), Refusal> {
    frames_to_move_on(round, at).map(drop)
}

/// Takes out a frame that nobody bowled. Returns how many frames move back.
pub fn take_out_frame(round: &mut Round, at: FrameRef) -> Result<usize, Refusal> {
    let since = keyed_since(round, at)?;
    refuse_tenths(&since[1..])?;
    let moves: Vec<_> = since[1..].iter().zip(since.iter().map(|keyed| keyed.at)).collect();
    clear(round, &since)?;
    make_moves(round, &moves)?;
    repair::remove_from_order(round, &since[0].indices);
    settle_turn(round, at);
    Ok(moves.len())
}

/// The frames that must move on if a frame is put in here, and the empty frame that the last of
/// them would move into.
fn frames_to_move_on(round: &Round, at: FrameRef) -> Result<(Vec<Keyed>, FrameRef), Refusal> {
    let moving = keyed_since(round, at)?;
    refuse_tenths(&moving)?;
    let last = turn_of(round, moving[moving.len() - 1].at);
    let next_free = turn::taking_turns_with(round, at.bowler)
        .filter(|entry| entry.presence == Presence::Here && entry.game().is_some())
        .map(|entry| FrameRef { bowler: entry.id, frame: entry.frames().count() + 1 })
        .filter(|&free| turn_of(round, free) > last && free.frame <= Game::FRAMES)
        .min_by_key(|&free| turn_of(round, free));
    Ok((moving, next_free.ok_or(Refusal::NobodyElse)?))
}

/// This frame and the later frames of the same team, so the list is never empty. Refuses unless
/// they were keyed strictly in turn.
fn keyed_since(round: &Round, first: FrameRef) -> Result<Vec<Keyed>, Refusal> {
    let &began = repair::ball_indices(round, first).first().ok_or(Refusal::NothingKeyed)?;
    let mut since: Vec<Keyed> = turn::taking_turns_with(round, first.bowler)
        .flat_map(|entry| keyed_by(round, entry))
        .filter(|keyed| {
            keyed.indices[0] >= began || turn_of(round, keyed.at) > turn_of(round, first)
        })
        .collect();
    since.sort_by_key(|keyed| keyed.indices[0]);
    for pair in since.windows(2) {
        let (earlier, later) = (pair[0].at, pair[1].at);
        let is_left_unfinished =
            repair::frame(round, earlier).is_some_and(|frame| !frame.is_finished());
        if turn_of(round, earlier) > turn_of(round, later) || is_left_unfinished {
            return Err(Refusal::OutOfTurn(round.label(later.bowler).to_owned(), later.frame));
        }
    }
    since.iter().try_for_each(|keyed| repair::refuse_to_shift_blind_frames(round, keyed.at))?;
    Ok(since)
}

fn keyed_by(round: &Round, entry: &Entry) -> impl Iterator<Item = Keyed> {
    entry.frames().map(|frame| {
        let at = FrameRef { bowler: entry.id, frame: frame.number() };
        Keyed {
            at,
            rolls: repair::rolls_at(round, at).unwrap_or_default(),
            indices: repair::ball_indices(round, at),
        }
    })
}

/// Orders frames as they are bowled when everyone goes in turn.
fn turn_of(round: &Round, at: FrameRef) -> (usize, Option<usize>) {
    (at.frame, round.position(at.bowler))
}

fn clear(round: &mut Round, cleared: &[Keyed]) -> Result<(), Refusal> {
    for Keyed { at, .. } in cleared {
        repair::edit_frames(round, at.bowler, |frames| frames.truncate(at.frame - 1))?;
    }
    Ok(())
}

fn make_moves(round: &mut Round, moves: &[(&Keyed, FrameRef)]) -> Result<(), Refusal> {
    for (keyed, to) in moves {
        repair::edit_frames(round, to.bowler, |frames| frames.push(keyed.rolls.clone()))?;
        for &index in &keyed.indices {
            round.order[index] = to.bowler;
        }
    }
    Ok(())
}

/// Decides who is up after frames have moved. A bowler with an unfinished frame is up, and
/// otherwise the bowling order decides.
fn settle_turn(round: &mut Round, mended: FrameRef) {
    let team: Vec<_> =
        turn::taking_turns_with(round, mended.bowler).map(|entry| entry.id).collect();
    for id in team {
        turn::hold_turn_if_mid_frame(round, id);
    }
}

/// Refuses to move a tenth frame. It was keyed with the tenth's rules for fill balls, and the
/// bowler who really threw those balls may have been in another frame.
fn refuse_tenths(moving: &[Keyed]) -> Result<(), Refusal> {
    if moving.iter().any(|keyed| keyed.at.frame == Game::FRAMES) {
        return Err(Refusal::TenthFrame);
    }
    Ok(())
}
