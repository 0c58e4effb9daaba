//! Mending frames that were keyed wrongly, while keeping the order in which balls were bowled.

use bowling::{Ball, Frame, Game, Roll, RollError};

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

impl Round {
    pub fn frame(&self, at: FrameRef) -> Option<Frame<'_>> {
        self.entry(at.bowler)?.frames().find(|frame| frame.number() == at.frame)
    }

    /// Describes a frame, as in "Ana, frame 3: 7 2".
    pub fn describe_frame(&self, at: FrameRef) -> String {
        let marks = match self.frame(at) {
            _ if let Some(word) =
                self.entry(at.bowler).and_then(|entry| entry.unbowled_word(at.frame)) =>
            {
                word.to_owned()
            }
            Some(frame) => spaced_marks(frame.balls()),
            None => "empty".to_owned(),
        };
        format!("{}, frame {}: {marks}", self.label(at.bowler), at.frame)
    }

    /// The bowler's game as it stood before this frame.
    pub fn game_before(&self, at: FrameRef) -> Option<Game> {
        let game = self.entry(at.bowler)?.game()?;
        Some(game.rewound(game.balls().partition_point(|ball| ball.frame() < at.frame)))
    }

    /// Retypes a frame, or fills in the bowler's next one.
    pub fn correct(&mut self, at: FrameRef, rolls: Vec<Roll>) -> Result<(), Refusal> {
        if let Some(kind) = self.roll_off().filter(|kind| at.frame < kind.first_frame()) {
            return Err(Refusal::OutsideRollOff(kind.description()));
        }
        let indices = self.places(at);
        let balls = rolls.len();
        self.edit_frames(at.bowler, |frames| match frames.get_mut(at.frame - 1) {
            Some(frame) => *frame = rolls,
            None => frames.push(rolls),
        })?;
        self.entry_mut(at.bowler)?.forget_blind_frame(at.frame);
        let after_last = indices.last().map_or(self.order.len(), |last| last + 1);
        let added = std::iter::repeat_n(at.bowler, balls.saturating_sub(indices.len()));
        self.order.splice(after_last..after_last, added);
        self.give_up(indices.get(balls..).unwrap_or_default());
        Ok(())
    }

    /// Takes a frame out. The bowler's later frames close up.
    pub fn delete_frame(&mut self, at: FrameRef) -> Result<(), Refusal> {
        self.refuse_to_shift_blind_frames(at)?;
        let indices = self.places(at);
        self.remove_frame(at)?;
        self.give_up(&indices);
        Ok(())
    }

    /// Swaps a frame with the other bowler's, or makes it their next if they have yet to reach it.
    pub fn transfer(&mut self, from: FrameRef, to: BowlerId) -> Result<Transfer, Refusal> {
        let theirs = FrameRef { bowler: to, ..from };
        self.refuse_to_shift_blind_frames(from)?;
        self.refuse_to_shift_blind_frames(theirs)?;
        let (from_indices, to_indices) = (self.places(from), self.places(theirs));
        let rolls = self.rolls(from).ok_or(Refusal::NoSuchFrame)?;
        let transfer = if let Some(their_rolls) = self.rolls(theirs) {
            self.edit_frames(from.bowler, |frames| frames[from.frame - 1] = their_rolls)?;
            self.edit_frames(to, |frames| frames[from.frame - 1] = rolls)?;
            Transfer::Swapped
        } else {
            self.remove_frame(from)?;
            self.edit_frames(to, |frames| frames.push(rolls))?;
            Transfer::Moved(self.game_mut(to)?.frames_begun())
        };
        for (indices, bowler) in [(from_indices, to), (to_indices, from.bowler)] {
            for index in indices {
                self.order[index] = bowler;
            }
        }
        // Whoever was given the frame being bowled has the rest of it to bowl.
        if let Some((last, ball)) = self.last_ball()
            && last.next_ball().is_some_and(|next| next.frame() == ball.frame())
        {
            self.pick(last.id);
        }
        Ok(transfer)
    }

    /// Marks the frame's latest first ball as a split, or unmarks it. Returns whether it is now a
    /// split.
    pub fn toggle_split(&mut self, at: FrameRef) -> Result<bool, Refusal> {
        let frame = self.frame(at).ok_or(Refusal::NoSuchFrame)?;
        let first =
            frame.balls().iter().rposition(|ball| ball.is_first()).ok_or(RollError::NotASplit)?;
        let mut rolls = rolls_of(frame);
        let split = !rolls[first].is_split();
        rolls[first] = rolls[first].with_split(split)?;
        self.correct(at, rolls)?;
        Ok(split)
    }

    pub(in crate::series) fn refuse_to_shift_blind_frames(
        &self,
        at: FrameRef,
    ) -> Result<(), Refusal> {
        match self
            .entry(at.bowler)
            .filter(|entry| (at.frame..=Game::FRAMES).any(|frame| entry.is_blind_in(frame)))
        {
            Some(entry) => Err(Refusal::HasBlindFrames(entry.label().to_owned())),
            None => Ok(()),
        }
    }

    pub(in crate::series) fn rolls(&self, at: FrameRef) -> Option<Vec<Roll>> {
        self.frame(at).map(rolls_of)
    }

    /// The indices in `order` of the frame's balls.
    pub(in crate::series) fn places(&self, at: FrameRef) -> Vec<usize> {
        let balls = self.balls().enumerate();
        balls
            .filter(|(_, (id, ball))| *id == at.bowler && ball.frame() == at.frame)
            .map(|(index, _)| index)
            .collect()
    }

    pub(in crate::series) fn give_up(&mut self, indices: &[usize]) {
        for &index in indices.iter().rev() {
            self.order.remove(index);
        }
    }

    fn remove_frame(&mut self, at: FrameRef) -> Result<(), Refusal> {
        self.frame(at).ok_or(Refusal::NoSuchFrame)?;
        self.edit_frames(at.bowler, |frames| drop(frames.remove(at.frame - 1)))
    }

    pub(in crate::series) fn edit_frames(
        &mut self,
        id: BowlerId,
        edit: impl FnOnce(&mut Vec<Vec<Roll>>),
    ) -> Result<(), Refusal> {
        let old = *self.game_mut(id)?;
        let mut frames = old.frames().map(rolls_of).collect();
        edit(&mut frames);
        let mut new = Game::with_rules(old.rules());
        for rolls in frames {
            new.roll_frame(rolls)
                .map_err(|error| Refusal::Frames { bowler: self.label(id).to_owned(), error })?;
        }
        if let Some(kind) = self.roll_off().filter(|kind| !kind.allows(&new)) {
            return Err(Refusal::OutsideRollOff(kind.description()));
        }
        // A turn is held for one frame, so it lapses if that frame is now finished or gone.
        let progress = |game: &Game| (game.frames_begun(), game.frames_finished());
        if progress(&old) != progress(&new) && new.frames_begun() == new.frames_finished() {
            self.set_holds_turn(id, false);
        }
        *self.game_mut(id)? = new;
        Ok(())
    }
}

fn rolls_of(frame: Frame<'_>) -> Vec<Roll> {
    frame.balls().iter().map(|ball| ball.roll()).collect()
}

/// Writes the marks with spaces between them, so that 7 and 2 are not read as seventy-two.
pub fn spaced_marks(balls: &[Ball]) -> String {
    balls.iter().map(|ball| ball.mark().to_string()).collect::<Vec<_>>().join(" ")
}
