//! A ball that nobody keyed, or one keyed twice, puts every later ball in the wrong box. Here the
//! later balls are dealt again, in the order that they were keyed, into the same turns.

use bowling::{Ball, Roll};

use crate::series::{BowlerId, FrameRef, Refusal, Round};

impl Round {
    /// Puts in a ball before the one with this index in the order. Returns how many balls move.
    pub fn put_in_ball(&mut self, index: usize, roll: Roll) -> Result<usize, Refusal> {
        let later = self.keyed_from(index)?;
        let rolls = [roll].into_iter().chain(later.iter().map(|(_, ball)| ball.roll())).collect();
        self.order.insert(index, later[0].0);
        self.deal_again(index, &later, rolls)?;
        Ok(later.len())
    }

    /// Takes out the ball with this index in the order. Returns how many balls move.
    pub fn take_out_ball(&mut self, index: usize) -> Result<usize, Refusal> {
        let later = self.keyed_from(index)?;
        let rolls = later[1..].iter().map(|(_, ball)| ball.roll()).collect();
        self.order.remove(index);
        self.deal_again(index, &later, rolls)?;
        Ok(later.len() - 1)
    }

    /// This ball and the later balls of the same team, so the list is never empty.
    fn keyed_from(&self, index: usize) -> Result<Vec<(BowlerId, Ball)>, Refusal> {
        let team = self.team_of(*self.order.get(index).ok_or(Refusal::NothingKeyed)?);
        let later: Vec<_> = self.balls().skip(index).filter(|(id, _)| team.contains(id)).collect();
        let turns = turns_of(&later);
        for (number, &turn) in turns.iter().enumerate() {
            self.refuse_to_shift_blind_frames(turn)?;
            let is_unfinished = self.frame(turn).is_some_and(|frame| !frame.is_finished());
            if turns[number + 1..].contains(&turn) || is_unfinished && number + 1 < turns.len() {
                return Err(Refusal::OutOfTurn(self.label(turn.bowler).to_owned(), turn.frame));
            }
        }
        Ok(later)
    }

    fn team_of(&self, id: BowlerId) -> Vec<BowlerId> {
        self.taking_turns_with(id).map(|entry| entry.id).collect()
    }

    /// Replaces the `old` balls with `rolls`. From `index` on, `order` must already have one slot
    /// for a bowler of this team for each roll.
    fn deal_again(
        &mut self,
        index: usize,
        old: &[(BowlerId, Ball)],
        rolls: Vec<Roll>,
    ) -> Result<(), Refusal> {
        let team = self.team_of(old[0].0);
        for &(id, _) in old {
            let game = self.game_mut(id)?;
            *game = game.rewound(game.balls().len() - 1);
            self.set_holds_turn(id, false);
        }
        let ball_indices =
            (index..self.order.len()).filter(|&ball_index| team.contains(&self.order[ball_index]));
        let mut turns = turns_of(old).into_iter().map(|turn| turn.bowler);
        let mut in_mid_frame = None;
        for (ball_index, roll) in ball_indices.collect::<Vec<_>>().into_iter().zip(rolls) {
            let next_due = || Some(self.up_beside(self.entry(old[0].0)?)?.id);
            let id = in_mid_frame.or_else(|| turns.next()).or_else(next_due);
            let id = id.ok_or(Refusal::NobodyElse)?;
            self.roll_again(id, roll)?;
            self.order[ball_index] = id;
            let next_ball = self.game_mut(id)?.next_ball();
            in_mid_frame = next_ball.is_some_and(|next| next.ball() > 1).then_some(id);
        }
        for id in team {
            self.hold_turn_if_mid_frame(id);
        }
        Ok(())
    }

    /// A leave or a split is dropped if the ball now faces other pins than it was keyed for.
    fn roll_again(&mut self, id: BowlerId, roll: Roll) -> Result<(), Refusal> {
        let bowler = self.label(id).to_owned();
        let game = self.game_mut(id)?;
        let next = game.next_ball().ok_or_else(|| Refusal::Finished(bowler.clone()))?;
        let (frame, standing, pins) = (next.frame(), next.rack().standing(), roll.pins());
        let rolled = game.roll(roll).or_else(|_| game.roll(Roll::new(pins)?));
        rolled.map(drop).map_err(|_| Refusal::BallDoesNotFit { bowler, frame, pins, standing })
    }
}

fn turns_of(balls: &[(BowlerId, Ball)]) -> Vec<FrameRef> {
    let mut turns: Vec<_> =
        balls.iter().map(|&(bowler, ball)| FrameRef { bowler, frame: ball.frame() }).collect();
    turns.dedup();
    turns
}
