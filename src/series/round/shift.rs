//! A frame that nobody keyed, or one keyed twice, puts every later frame on the wrong bowler. This
//! file moves those frames along the bowling order to the bowlers who threw them.

use bowling::{Game, Roll};

use crate::series::{Entry, FrameRef, Presence, Refusal, Round};

/// A frame as it stands on the card.
struct Keyed {
    at: FrameRef,
    rolls: Vec<Roll>,
    /// The indices of the frame's balls in the round's `order`.
    indices: Vec<usize>,
}

impl Round {
    /// Puts in a frame that was missed here. Returns how many frames move on.
    pub fn put_in_frame(&mut self, at: FrameRef, rolls: Vec<Roll>) -> Result<usize, Refusal> {
        let (moving, next_free) = self.frames_to_move_on(at)?;
        let targets = moving.iter().skip(1).map(|keyed| keyed.at).chain([next_free]);
        let moves: Vec<_> = moving.iter().zip(targets).collect();
        self.clear(&moving)?;
        let (index, balls) = (moving[0].indices[0], rolls.len());
        self.edit_frames(at.bowler, |frames| frames.push(rolls))?;
        self.make_moves(&moves)?;
        self.order.splice(index..index, std::iter::repeat_n(at.bowler, balls));
        self.settle_turn(at);
        Ok(moves.len())
    }

    /// Says why no frame could be put in here, before one is typed.
    pub fn check_frame_can_go_in(&self, at: FrameRef) -> Result<(), Refusal> {
        self.frames_to_move_on(at).map(drop)
    }

    /// Takes out a frame that nobody bowled. Returns how many frames move back.
    pub fn take_out_frame(&mut self, at: FrameRef) -> Result<usize, Refusal> {
        let since = self.keyed_since(at)?;
        refuse_tenths(&since[1..])?;
        let moves: Vec<_> = since[1..].iter().zip(since.iter().map(|keyed| keyed.at)).collect();
        self.clear(&since)?;
        self.make_moves(&moves)?;
        self.give_up(&since[0].indices);
        self.settle_turn(at);
        Ok(moves.len())
    }

    /// The frames that must move on if a frame is put in here, and the empty frame that the last of
    /// them would move into.
    fn frames_to_move_on(&self, at: FrameRef) -> Result<(Vec<Keyed>, FrameRef), Refusal> {
        let moving = self.keyed_since(at)?;
        refuse_tenths(&moving)?;
        let last = self.turn_of(moving[moving.len() - 1].at);
        let next_free = self
            .taking_turns_with(at.bowler)
            .filter(|entry| entry.presence == Presence::Here && entry.game().is_some())
            .map(|entry| FrameRef { bowler: entry.id, frame: entry.frames().count() + 1 })
            .filter(|&free| self.turn_of(free) > last && free.frame <= Game::FRAMES)
            .min_by_key(|&free| self.turn_of(free));
        Ok((moving, next_free.ok_or(Refusal::NobodyElse)?))
    }

    /// This frame and the later frames of the same team, so the list is never empty. Refuses unless
    /// they were keyed strictly in turn.
    fn keyed_since(&self, first: FrameRef) -> Result<Vec<Keyed>, Refusal> {
        let &began = self.places(first).first().ok_or(Refusal::NothingKeyed)?;
        let mut since: Vec<Keyed> = self
            .taking_turns_with(first.bowler)
            .flat_map(|entry| self.keyed_by(entry))
            .filter(|keyed| {
                keyed.indices[0] >= began || self.turn_of(keyed.at) > self.turn_of(first)
            })
            .collect();
        since.sort_by_key(|keyed| keyed.indices[0]);
        for pair in since.windows(2) {
            let (earlier, later) = (pair[0].at, pair[1].at);
            let is_left_unfinished = self.frame(earlier).is_some_and(|frame| !frame.is_finished());
            if self.turn_of(earlier) > self.turn_of(later) || is_left_unfinished {
                return Err(Refusal::OutOfTurn(self.label(later.bowler).to_owned(), later.frame));
            }
        }
        since.iter().try_for_each(|keyed| self.refuse_to_shift_blind_frames(keyed.at))?;
        Ok(since)
    }

    fn keyed_by(&self, entry: &Entry) -> impl Iterator<Item = Keyed> {
        entry.frames().map(|frame| {
            let at = FrameRef { bowler: entry.id, frame: frame.number() };
            Keyed { at, rolls: self.rolls(at).unwrap_or_default(), indices: self.places(at) }
        })
    }

    /// Orders frames as they are bowled when everyone goes in turn.
    fn turn_of(&self, at: FrameRef) -> (usize, Option<usize>) {
        (at.frame, self.position(at.bowler))
    }

    fn clear(&mut self, cleared: &[Keyed]) -> Result<(), Refusal> {
        for Keyed { at, .. } in cleared {
            self.edit_frames(at.bowler, |frames| frames.truncate(at.frame - 1))?;
        }
        Ok(())
    }

    fn make_moves(&mut self, moves: &[(&Keyed, FrameRef)]) -> Result<(), Refusal> {
        for (keyed, to) in moves {
            self.edit_frames(to.bowler, |frames| frames.push(keyed.rolls.clone()))?;
            for &index in &keyed.indices {
                self.order[index] = to.bowler;
            }
        }
        Ok(())
    }

    /// Whoever now has the frame being bowled is up, and otherwise the order decides.
    fn settle_turn(&mut self, mended: FrameRef) {
        let team: Vec<_> = self.taking_turns_with(mended.bowler).map(|entry| entry.id).collect();
        for id in team {
            self.hold_turn_if_mid_frame(id);
        }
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
