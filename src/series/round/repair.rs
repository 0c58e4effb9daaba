//! Mending frames that were keyed wrongly, while keeping the order in which balls were bowled.

use bowling::{Ball, Frame, Game, Roll, RollError};

use super::turn;
use crate::series::{BowlerId, Refusal, Round};

/// One frame of one bowler, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameRef {
    pub bowler: BowlerId,
    pub frame: usize,
}

/// What giving a frame to another bowler did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    Swapped,
    /// The frame became the other bowler's frame with this number.
    Moved(usize),
}

pub fn frame(round: &Round, at: FrameRef) -> Option<Frame<'_>> {
    round.entry(at.bowler)?.frames().find(|frame| frame.number() == at.frame)
}

/// Describes a frame, as in "Ana, frame 3: 7 2".
pub fn describe_frame(round: &Round, at: FrameRef) -> String {
    let marks = match frame(round, at) {
        _ if let Some(word) =
            round.entry(at.bowler).and_then(|entry| entry.unbowled_word(at.frame)) =>
        {
            word.to_owned()
        }
        Some(frame) => spaced_marks(frame.balls()),
        None => "empty".to_owned(),
    };
    format!("{}, frame {}: {marks}", round.label(at.bowler), at.frame)
}

/// The bowler's game as it stood before this frame.
pub fn game_before(round: &Round, at: FrameRef) -> Option<Game> {
    let game = round.entry(at.bowler)?.game()?;
    Some(game.rewound(game.balls().partition_point(|ball| ball.frame() < at.frame)))
}

/// Retypes a frame, or fills in the bowler's next one.
pub fn correct(round: &mut Round, at: FrameRef, rolls: Vec<Roll>) -> Result<(), Refusal> {
    if let Some(kind) = round.roll_off().filter(|kind| at.frame < kind.first_frame()) {
        return Err(Refusal::OutsideRollOff(kind.description()));
    }
    let indices = ball_indices(round, at);
    let balls = rolls.len();
    edit_frames(round, at.bowler, |frames| match frames.get_mut(at.frame - 1) {
        Some(frame) => *frame = rolls,
        None => frames.push(rolls),
    })?;
    round.entry_mut(at.bowler)?.forget_blind_frame(at.frame);
    let after_last = indices.last().map_or(round.order.len(), |last| last + 1);
    let added = std::iter::repeat_n(at.bowler, balls.saturating_sub(indices.len()));
    round.order.splice(after_last..after_last, added);
    remove_from_order(round, indices.get(balls..).unwrap_or_default());
    Ok(())
}

/// Takes a frame out. The bowler's later frames close up.
pub fn delete_frame(round: &mut Round, at: FrameRef) -> Result<(), Refusal> {
    refuse_to_shift_blind_frames(round, at)?;
    let indices = ball_indices(round, at);
    remove_frame(round, at)?;
    remove_from_order(round, &indices);
    Ok(())
}

/// Swaps a frame with the other bowler's, or makes it their next if they have yet to reach it.
pub fn transfer(round: &mut Round, from: FrameRef, to: BowlerId) -> Result<Transfer, Refusal> {
    let theirs = FrameRef { bowler: to, ..from };
    refuse_to_shift_blind_frames(round, from)?;
    refuse_to_shift_blind_frames(round, theirs)?;
    let (from_indices, to_indices) = (ball_indices(round, from), ball_indices(round, theirs));
    let rolls = rolls_at(round, from).ok_or(Refusal::NoSuchFrame)?;
    let transfer = if let Some(their_rolls) = rolls_at(round, theirs) {
        edit_frames(round, from.bowler, |frames| frames[from.frame - 1] = their_rolls)?;
        edit_frames(round, to, |frames| frames[from.frame - 1] = rolls)?;
        Transfer::Swapped
    } else {
        remove_frame(round, from)?;
        edit_frames(round, to, |frames| frames.push(rolls))?;
        Transfer::Moved(round.game_mut(to)?.frames_begun())
    };
    for (indices, bowler) in [(from_indices, to), (to_indices, from.bowler)] {
        for index in indices {
            round.order[index] = bowler;
        }
    }
    // Whoever was given the frame being bowled has the rest of it to bowl.
    if let Some((last, ball)) = round.last_ball()
        && last.next_ball().is_some_and(|next| next.frame() == ball.frame())
    {
        turn::pick(round, last.id);
    }
    Ok(transfer)
}

/// Marks the frame's latest first ball as a split, or unmarks it. Returns the ball as it now is.
pub fn toggle_split(round: &mut Round, at: FrameRef) -> Result<Roll, Refusal> {
    let frame = frame(round, at).ok_or(Refusal::NoSuchFrame)?;
    let first =
        frame.balls().iter().rposition(|ball| ball.is_first()).ok_or(RollError::NotASplit)?;
    let mut rolls = rolls_of(frame);
    let toggled = rolls[first].with_split(!rolls[first].is_split())?;
    rolls[first] = toggled;
    correct(round, at, rolls)?;
    Ok(toggled)
}

pub(in crate::series) fn refuse_to_shift_blind_frames(
    round: &Round,
    at: FrameRef,
) -> Result<(), Refusal> {
    match round
        .entry(at.bowler)
        .filter(|entry| (at.frame..=Game::FRAMES).any(|frame| entry.is_blind_in(frame)))
    {
        Some(entry) => Err(Refusal::HasBlindFrames(entry.label().to_owned())),
        None => Ok(()),
    }
}

pub(in crate::series) fn rolls_at(round: &Round, at: FrameRef) -> Option<Vec<Roll>> {
    frame(round, at).map(rolls_of)
}

/// The indices in `order` of the frame's balls.
pub(in crate::series) fn ball_indices(round: &Round, at: FrameRef) -> Vec<usize> {
    let balls = round.balls().enumerate();
    balls
        .filter(|(_, (id, ball))| *id == at.bowler && ball.frame() == at.frame)
        .map(|(index, _)| index)
        .collect()
}

pub(in crate::series) fn remove_from_order(round: &mut Round, indices: &[usize]) {
    for &index in indices.iter().rev() {
        round.order.remove(index);
    }
}

fn remove_frame(round: &mut Round, at: FrameRef) -> Result<(), Refusal> {
    frame(round, at).ok_or(Refusal::NoSuchFrame)?;
    edit_frames(round, at.bowler, |frames| drop(frames.remove(at.frame - 1)))
}

pub(in crate::series) fn edit_frames(
    round: &mut Round,
    id: BowlerId,
    edit: impl FnOnce(&mut Vec<Vec<Roll>>),
) -> Result<(), Refusal> {
    let old = *round.game_mut(id)?;
    let mut frames = old.frames().map(rolls_of).collect();
    edit(&mut frames);
    let mut new = Game::with_rules(old.rules());
    for rolls in frames {
        new.roll_frame(rolls)
            .map_err(|error| Refusal::Frames { bowler: round.label(id).to_owned(), error })?;
    }
    if let Some(kind) = round.roll_off().filter(|kind| !kind.allows(&new)) {
        return Err(Refusal::OutsideRollOff(kind.description()));
    }
    // A bowler who was picked out of order keeps the turn for one frame, and loses it if that frame
    // is now finished or gone.
    let progress = |game: &Game| (game.frames_begun(), game.frames_finished());
    if progress(&old) != progress(&new) && new.frames_begun() == new.frames_finished() {
        turn::set_holds_turn(round, id, false);
    }
    *round.game_mut(id)? = new;
    Ok(())
}

fn rolls_of(frame: Frame<'_>) -> Vec<Roll> {
    frame.balls().iter().map(|ball| ball.roll()).collect()
}

/// Writes the marks with spaces between them, so that 7 and 2 are not read as seventy-two.
pub fn spaced_marks(balls: &[Ball]) -> String {
    balls.iter().map(|ball| ball.mark().to_string()).collect::<Vec<_>>().join(" ")
}
