//! Putting in one ball that nobody keyed, or taking out one that nobody bowled, and seeing the
//! later balls move before the change is kept.

use bowling::{Game, Roll};

use super::{Mode, Next};
use crate::series::{FrameRef, Refusal, Round, shift_balls};
use crate::text;
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::live_card::{Keypad, LiveCard};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::screens::live::Panel;
use crate::tui::widgets::Focus;

/// How many balls are listed on each side of the one that is pointed at.
const BALLS_AROUND: usize = 8;

pub struct ShiftingBalls {
    /// The index of the selected ball, among all the game's balls in the order they were keyed.
    index: usize,
    change: Option<Change>,
}

#[derive(Clone, Copy)]
enum Change {
    PutIn(Roll),
    TakeOut,
}

impl ShiftingBalls {
    /// Starts at this frame's first ball, or else at the latest ball.
    pub fn open(at: Option<FrameRef>, card: &LiveCard) -> Outcome<Next> {
        let last = card.round().ball_count().checked_sub(1).ok_or(Refusal::NotBegun)?;
        let index = at.and_then(|at| first_ball_of(at, card.round())).unwrap_or(last);
        Ok(Next::mode(Self { index, change: None }))
    }

    fn frame(&self, round: &Round) -> Option<FrameRef> {
        let (bowler, ball) = round.balls().nth(self.index)?;
        Some(FrameRef { bowler, frame: ball.frame() })
    }

    /// The roll that a key stands for, given the pins that were standing for the selected ball.
    fn roll_of(&self, action: Action, round: &Round) -> Outcome<Option<Roll>> {
        let rack = self
            .game_before(round)
            .and_then(|game| game.next_ball())
            .ok_or(Refusal::NothingKeyed)?
            .rack();
        Keypad::default().press(action, rack)
    }

    fn game_before(&self, round: &Round) -> Option<Game> {
        round.cut(self.index).entry(self.frame(round)?.bowler)?.game().copied()
    }

    /// Makes the change, and returns a description of it.
    fn apply(&self, change: Change, round: &mut Round) -> Result<String, Refusal> {
        let at = self.frame(round).ok_or(Refusal::NothingKeyed)?;
        let location = format!("{}, frame {}", round.label(at.bowler), at.frame);
        let (deed, moved) = match change {
            Change::PutIn(roll) => ("put in", shift_balls::put_in_ball(round, self.index, roll)?),
            Change::TakeOut => ("taken out", shift_balls::take_out_ball(round, self.index)?),
        };
        Ok(format!("{location}: a ball {deed}, and {} moved", text::count(moved, "ball")))
    }

    fn propose(&mut self, change: Change, round: &Round) -> Outcome {
        self.change = None;
        self.apply(change, &mut round.clone())?;
        self.change = Some(change);
        Ok(())
    }

    /// The balls around the selected one, as in "7 2  3 [5]  1 6". Frames have a wider gap.
    fn as_keyed(&self, round: &Round) -> String {
        let first = self.index.saturating_sub(BALLS_AROUND);
        let mut line = String::new();
        for (index, (_, ball)) in round.balls().enumerate().skip(first).take(2 * BALLS_AROUND + 1) {
            line += if ball.is_first() { "  " } else { " " };
            line += &if index == self.index {
                format!("[{}]", ball.mark())
            } else {
                ball.mark().to_string()
            };
        }
        line
    }
}

fn first_ball_of(at: FrameRef, round: &Round) -> Option<usize> {
    round.balls().position(|(bowler, ball)| FrameRef { bowler, frame: ball.frame() } == at)
}

impl Mode for ShiftingBalls {
    fn context(&self) -> Context {
        Context::ShiftingBalls
    }

    fn update(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        let round = card.round();
        let moved_to = match (action, self.change) {
            (Action::Confirm, Some(change)) => {
                card.change_round(|round| self.apply(change, round))?;
                return Ok(Next::CurrentBall);
            }
            (Action::Confirm, None) => {
                return Err(Notice::refusal(
                    "Nothing is changed yet. Key the missed ball, or press t to take one out.",
                ));
            }
            (Action::Left, _) => self.index.saturating_sub(1),
            (Action::Right, _) => (self.index + 1).min(round.ball_count() - 1),
            (Action::Click(Target::Frame(at)), _) => first_ball_of(at, round).unwrap_or(self.index),
            (Action::Erase, _) => self.index,
            (Action::Delete, _) => {
                return self.propose(Change::TakeOut, round).map(|()| Next::Stay);
            }
            _ => {
                if let Some(roll) = self.roll_of(action, round)? {
                    self.propose(Change::PutIn(roll), round)?;
                }
                return Ok(Next::Stay);
            }
        };
        *self = Self { index: moved_to, change: None };
        Ok(Next::Stay)
    }

    fn holds_input(&self) -> bool {
        self.change.is_some()
    }

    fn panel<'a>(&'a self, card: &'a LiveCard) -> Panel<'a> {
        let focus = self.frame(card.round()).map_or(Focus::Nothing, |at| Focus::Frame(at, &[]));
        let mut after = card.round().clone();
        if self.change.is_some_and(|change| self.apply(change, &mut after).is_ok()) {
            let prompt = "This is the card as it would be. Press Enter to keep it.";
            return Panel { preview: Some(after), ..Panel::asking(card, focus, prompt) };
        }
        let advice = "Go to the first wrong ball with ←→. Then key the ball that was missed before it, or press t to take it out.";
        let keyed = Notice::alert(format!("As keyed:{}", self.as_keyed(card.round())));
        Panel::saying(focus, [keyed, card.notice.clone().unwrap_or_else(|| Notice::news(advice))])
    }

    fn question(&self) -> Option<&'static str> {
        Some("Put in or take out one ball")
    }

    fn hint(&self, hint: Hint, _: &LiveCard) -> Option<Hint> {
        let is_for_a_change = matches!(hint.action, Action::Confirm | Action::Erase);
        (is_for_a_change == self.change.is_some() || hint.action == Action::Back).then_some(hint)
    }
}
