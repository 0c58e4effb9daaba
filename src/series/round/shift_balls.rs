//! A ball that nobody keyed, or one keyed twice, puts every later ball in the wrong box. Here the
//! later balls are dealt again, in the order that they were keyed, into the same turns.

use bowling::{Ball, Roll};

use super::{repair, turn};
use crate::series::{BowlerId, FrameRef, Refusal, Round};

/// Puts in a ball before the one with this index in the order. Returns how many balls move.
pub fn put_in_ball(round: &mut Round, index: usize, roll: Roll) -> Result<usize, Refusal> {
    let later = keyed_from(round, index)?;
    let rolls = [roll].into_iter().chain(later.iter().map(|(_, ball)| ball.roll())).collect();
    round.order.insert(index, later[0].0);
    deal_again(round, index, &later, rolls)?;
    Ok(later.len())
}

/// Takes out the ball with this index in the order. Returns how many balls move.
pub fn take_out_ball(round: &mut Round, index: usize) -> Result<usize, Refusal> {
    let later = keyed_from(round, index)?;
    let rolls = later[1..].iter().map(|(_, ball)| ball.roll()).collect();
    round.order.remove(index);
    deal_again(round, index, &later, rolls)?;
    Ok(later.len() - 1)
}

/// This ball and the later balls of the same team, so the list is never empty.
fn keyed_from(round: &Round, index: usize) -> Result<Vec<(BowlerId, Ball)>, Refusal> {
    let team = team_of(round, *round.order.get(index).ok_or(Refusal::NothingKeyed)?);
    let later: Vec<_> = round.balls().skip(index).filter(|(id, _)| team.contains(id)).collect();
    let turns = turns_of(&later);
    for (number, &turn) in turns.iter().enumerate() {
        repair::refuse_to_shift_blind_frames(round, turn)?;
        let is_unfinished = repair::frame(round, turn).is_some_and(|frame| !frame.is_finished());
        if turns[number + 1..].contains(&turn) || is_unfinished && number + 1 < turns.len() {
            return Err(Refusal::OutOfTurn(round.label(turn.bowler).to_owned(), turn.frame));
        }
    }
    Ok(later)
}

fn team_of(round: &Round, id: BowlerId) -> Vec<BowlerId> {
    turn::taking_turns_with(round, id).map(|entry| entry.id).collect()
}

/// Replaces the `old` balls with `rolls`. From `index` on, `order` must already have one slot
/// for a bowler of this team for each roll.
fn deal_again(
    round: &mut Round,
    index: usize,
    old: &[(BowlerId, Ball)],
    rolls: Vec<Roll>,
) -> Result<(), Refusal> {
    let team = team_of(round, old[0].0);
    for &(id, _) in old {
        let game = round.game_mut(id)?;
        *game = game.rewound(game.balls().len() - 1);
        turn::set_holds_turn(round, id, false);
    }
    let ball_indices =
        (index..round.order.len()).filter(|&ball_index| team.contains(&round.order[ball_index]));
    let mut turns = turns_of(old).into_iter().map(|turn| turn.bowler);
    let mut in_mid_frame = None;
    for (ball_index, roll) in ball_indices.collect::<Vec<_>>().into_iter().zip(rolls) {
        let next_due = || Some(turn::up_beside(round, round.entry(old[0].0)?)?.id);
        let id = in_mid_frame.or_else(|| turns.next()).or_else(next_due);
        let id = id.ok_or(Refusal::NobodyElse)?;
        roll_again(round, id, roll)?;
        round.order[ball_index] = id;
        let next_ball = round.game_mut(id)?.next_ball();
        in_mid_frame = next_ball.is_some_and(|next| next.ball() > 1).then_some(id);
    }
    for id in team {
        turn::hold_turn_if_mid_frame(round, id);
    }
    Ok(())
}

/// A leave or a split is dropped if the ball now faces other pins than it was keyed for.
fn roll_again(round: &mut Round, id: BowlerId, roll: Roll) -> Result<(), Refusal> {
    let bowler = round.label(id).to_owned();
    let game = round.game_mut(id)?;
    let next = game.next_ball().ok_or_else(|| Refusal::Finished(bowler.clone()))?;
    let (frame, standing, pins) = (next.frame(), next.rack().standing(), roll.pins());
    let rolled = game.roll(roll).or_else(|_| game.roll(Roll::new(pins)?));
    rolled.map(drop).map_err(|_| Refusal::BallDoesNotFit { bowler, frame, pins, standing })
}

fn turns_of(balls: &[(BowlerId, Ball)]) -> Vec<FrameRef> {
    let mut turns: Vec<_> =
        balls.iter().map(|&(bowler, ball)| FrameRef { bowler, frame: ball.frame() }).collect();
    turns.dedup();
    turns
}
