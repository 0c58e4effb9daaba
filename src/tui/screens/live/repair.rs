//! Selecting a frame, and retyping, moving or deleting it.

use bowling::{Ball, Game, NextBall};

use super::{Live, Mode, Notice, Outcome};
use crate::series::{BowlerId, Entry, FrameRef, Refusal, Round, Transfer};
use crate::tui::keys::Action;

#[derive(Clone, Copy)]
pub(super) struct Correction {
    pub at: FrameRef,
    /// The frame to return to after passing a bowler who has fewer.
    column: usize,
    /// The bowler's game up to this frame, and then what has been typed.
    draft: Game,
}

impl Correction {
    fn new(round: &Round, at: FrameRef, column: usize) -> Self {
        Self { at, column, draft: round.game_before(at).unwrap_or_default() }
    }

    pub fn typed(&self) -> &[Ball] {
        self.draft.frame(self.at.frame).map_or(&[], |frame| frame.balls())
    }

    pub fn next_ball(&self) -> Option<NextBall> {
        self.draft.next_ball().filter(|next| next.frame() == self.at.frame)
    }

    /// "Ana, frame 3: 72 → X"
    pub fn describe(&self, round: &Round) -> String {
        let typed =
            self.draft.frame(self.at.frame).map_or_else(|| "_".to_owned(), |frame| frame.marks());
        format!("{} → {typed}", describe(round, self.at))
    }

    fn moved(self, round: &Round, action: Action) -> Self {
        let FrameRef { bowler, frame } = self.at;
        let game_of =
            |bowler| round.entry(bowler).and_then(Entry::game).copied().unwrap_or_default();
        if let Action::Left | Action::Right = action {
            let furthest = (game_of(bowler).frames_finished() + 1).min(Game::FRAMES);
            let frame =
                if action == Action::Left { frame - 1 } else { frame + 1 }.clamp(1, furthest);
            return Self::new(round, FrameRef { bowler, frame }, frame);
        }
        let bowler = next_with_frames(round, bowler, action, None).unwrap_or(bowler);
        let frame = self.column.min(game_of(bowler).frames_begun()).max(1);
        Self::new(round, FrameRef { bowler, frame }, self.column)
    }
}

/// "Ana, frame 3: 72"
pub(super) fn describe(round: &Round, at: FrameRef) -> String {
    let marks = round.frame(at).map_or_else(|| "empty".to_owned(), |frame| frame.marks());
    format!("{}, frame {}: {marks}", round.entry(at.bowler).map_or("", Entry::label), at.frame)
}

/// Whether the action would drop what has been typed.
pub(super) fn leaves_frame(action: Action) -> bool {
    use Action::{Delete, Down, EarlierGame, LaterGame, Left, Move, Right, Split, Up};
    matches!(action, Left | Right | Up | Down | EarlierGame | LaterGame | Move | Delete | Split)
}

/// The nearest bowler up or down the card who is bowling frames, going round at the ends.
fn next_with_frames(
    round: &Round,
    from: BowlerId,
    action: Action,
    except: Option<BowlerId>,
) -> Option<BowlerId> {
    let direction = if action == Action::Up { -1 } else { 1 };
    let mut around = (1..=round.entries().len().cast_signed())
        .map(|step| round.neighbour(from, step * direction));
    around.find(|entry| entry.game().is_some() && Some(entry.id) != except).map(|entry| entry.id)
}

impl Live {
    pub(super) fn select_last_frame(&mut self) -> Outcome {
        let round = self.round();
        let latest = round
            .last_ball()
            .map(|(entry, ball)| FrameRef { bowler: entry.id, frame: ball.frame() });
        let at = latest.ok_or_else(|| match self.game() {
            0 => Notice::refusal("There is no frame to correct yet."),
            _ => Notice::refusal("There is no frame to correct yet. PageUp shows the game before."),
        })?;
        self.mode = Mode::Correcting(Correction::new(round, at, at.frame));
        self.clear_picked();
        Ok(())
    }

    pub(super) fn update_correction(
        &mut self,
        mut correction: Correction,
        action: Action,
    ) -> Outcome {
        let (at, typed) = (correction.at, correction.typed().len());
        match action {
            Action::Confirm if !self.has_picked() => return self.apply(correction),
            Action::Erase if self.has_picked() => self.clear_picked(),
            Action::Erase if typed == 0 => {
                return Err(Notice::refusal("Nothing is typed here. Press Esc to go back."));
            }
            Action::Erase => {
                correction.draft = correction.draft.rewound(correction.draft.balls().len() - 1)
            }
            _ if typed > 0 && leaves_frame(action) => {
                return Err(Notice::refusal(
                    "First press Enter to apply this correction, or Esc to drop it.",
                ));
            }
            Action::EarlierGame | Action::LaterGame => return self.turn_page(action),
            Action::Left | Action::Right | Action::Up | Action::Down => {
                correction = correction.moved(self.round(), action);
                self.clear_picked();
            }
            Action::Move => return self.begin_move(at),
            Action::Delete => {
                let what = format!("Deleted {}", describe(self.round(), at));
                return self.repair(|round| round.delete_frame(at).map(|()| what));
            }
            Action::Split => return self.toggle_split(at),
            _ => {
                let full = || {
                    Notice::refusal(
                        "That frame is full. Press Enter to apply it, or Backspace to erase.",
                    )
                };
                if let Some(roll) = self.roll_for(action, self.rack().ok_or_else(full)?)? {
                    correction.draft.roll(roll).map_err(Refusal::from)?;
                    self.clear_picked();
                }
            }
        }
        self.mode = Mode::Correcting(correction);
        Ok(())
    }

    pub(super) fn update_move(&mut self, from: FrameRef, to: BowlerId, action: Action) -> Outcome {
        let round = self.round();
        let chosen = match action {
            Action::Up | Action::Down => {
                self.mode = Mode::Moving(
                    from,
                    next_with_frames(round, to, action, Some(from.bowler)).unwrap_or(to),
                );
                return Ok(());
            }
            Action::Confirm => Some(to),
            Action::Digit(number @ 1..) => {
                round.entries().nth(usize::from(number) - 1).map(|entry| entry.id)
            }
            _ => None,
        };
        let to = chosen.filter(|&to| to != from.bowler);
        let to =
            to.ok_or_else(|| Notice::refusal("Press the number beside another bowler's name."))?;
        let (frame, receiver) = (describe(round, from), self.label(to).to_owned());
        self.repair(|round| {
            Ok(match round.transfer(from, to)? {
                Transfer::Swapped => format!("{frame}, swapped with {receiver}'s"),
                Transfer::Moved(number) => format!("{frame}, moved to {receiver}'s frame {number}"),
            })
        })
    }

    pub(super) fn toggle_split(&mut self, at: FrameRef) -> Outcome {
        let frame = describe(self.round(), at);
        self.repair(|round| {
            Ok(format!(
                "{frame}, {}",
                if round.toggle_split(at)? { "a split" } else { "not a split" }
            ))
        })
    }

    fn apply(&mut self, correction: Correction) -> Outcome {
        let rolls: Vec<_> = correction.typed().iter().map(|ball| ball.roll()).collect();
        if rolls.is_empty() {
            self.return_to_next_ball();
            return Ok(());
        }
        let what = correction.describe(self.round());
        self.repair(|round| round.correct(correction.at, rolls).map(|()| what))
    }

    fn begin_move(&mut self, from: FrameRef) -> Outcome {
        self.round().frame(from).ok_or(Refusal::NoSuchFrame)?;
        let to = next_with_frames(self.round(), from.bowler, Action::Down, Some(from.bowler));
        self.mode = Mode::Moving(
            from,
            to.ok_or_else(|| Notice::refusal("There is no other bowler to move it to."))?,
        );
        Ok(())
    }

    fn repair(&mut self, change: impl FnOnce(&mut Round) -> Result<String, Refusal>) -> Outcome {
        self.change_round(change)?;
        self.return_to_next_ball();
        Ok(())
    }
}
