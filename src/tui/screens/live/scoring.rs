//! The keys at the next ball.

use std::time::Duration;

use bowling::{Roll, notation};

use super::{Form, Live, Mode, Notice, Outcome, Reply, ball, typing};
use crate::card::text;
use crate::series::{Entry, FrameRef, Refusal, Round, Series};
use crate::tui::keys::Action;
use crate::tui::screens::Errand;
use crate::tui::widgets::Cheer;

impl Live {
    pub(super) fn update_scoring(&mut self, action: Action, now: Duration) -> Outcome<Reply> {
        match action {
            Action::Erase if self.has_picked() => self.clear_picked(),
            Action::Erase if self.timeline.is_at_start_of_game() && self.timeline.can_undo() => {
                return Err(Notice::refusal(
                    "This is the start of the game. Press u to undo further.",
                ));
            }
            Action::Erase => self.undo_or_redo(Action::Undo)?,
            Action::Left | Action::Right | Action::Up | Action::Down => self.select_last_frame()?,
            Action::EarlierGame | Action::LaterGame => self.turn_page(action)?,
            Action::Split => {
                self.toggle_split(self.last_first_ball().ok_or(Refusal::NoSuchFrame)?)?
            }
            Action::PassOver => self.change_turn(Round::pass_over, "passed over")?,
            Action::GoBack => self.change_turn(Round::go_back, "set aside")?,
            Action::SwitchTeam => {
                self.change_turn(Round::switch_team, "left for the other team")?
            }
            Action::EditBowlers => self.open_lineup(),
            Action::Options => self.mode = Mode::Form(Form::options(self.series(), self.round())),
            Action::NextGame if self.is_game_over() => self.start_next_game()?,
            Action::NextGame => (self.mode, self.earlier) = (Mode::NextGame, None),
            Action::History => return Ok(Errand::OpenHistory.into()),
            _ => self.score(action, now)?,
        }
        Ok(Reply::Stay)
    }

    pub(super) fn update_next_game(&mut self, action: Action) -> Outcome<Reply> {
        let series = match action {
            Action::Confirm if self.series().current().has_balls() => {
                return self.start_next_game().map(|()| Reply::Stay);
            }
            Action::Rematch => self.series().rematch(),
            Action::BlankCard => Series::blank(),
            _ => {
                return Err(Notice::refusal(
                    "Press one of the keys below, or Esc to keep bowling.",
                ));
            }
        };
        if self.series().clone().drop_unbowled_game() {
            self.change(|series| {
                series.drop_unbowled_game();
                Ok("Dropped the empty game".to_owned())
            })?;
        }
        self.return_to_next_ball();
        Ok(Errand::Start(series).into())
    }

    /// Enters a line of rolls for the bowler who is up, as one step.
    pub(super) fn paste_rolls(&mut self, text: &str) -> Outcome {
        let up = self.series().current().up().ok_or_else(|| self.game_over())?;
        let (bowler, label, before) =
            (up.id, up.label().to_owned(), up.game().copied().unwrap_or_default());
        let after = notation::parse_onto(&before, typing::one_line(text)?)
            .map_err(|error| Notice::refusal(format!("Nothing was pasted. {error}")))?;
        let pasted = &after.balls()[before.balls().len()..];
        self.return_to_next_ball();
        self.change_round(|round| {
            pasted.iter().try_for_each(|ball| round.roll_for(bowler, ball.roll()))?;
            Ok(format!("Pasted {} for {label}", text::count(pasted.len(), "ball")))
        })
    }

    pub(super) fn is_game_over(&self) -> bool {
        let round = self.series().current();
        round.is_over() && round.has_balls()
    }

    fn score(&mut self, action: Action, now: Duration) -> Outcome {
        let rack = self.rack().ok_or_else(|| self.game_over())?;
        let meant_ten = std::mem::take(&mut self.after_one);
        let roll = self.roll_for(action, rack)?;
        // A ball always belongs to the game being bowled, whichever was on show.
        self.earlier = None;
        if let Some(roll) = roll {
            self.bowl(roll, now)?;
            self.after_one = action == Action::Digit(1) && ball::is_full(rack);
            self.notice = meant_ten.then(|| {
                Notice::news("That scored 1 and a miss; for a strike: Backspace twice, then X")
            });
        }
        Ok(())
    }

    fn bowl(&mut self, roll: Roll, now: Duration) -> Outcome {
        self.change(|series| {
            series.current_mut().roll(roll)?;
            Ok(series.current().describe_last_ball().unwrap_or_default())
        })?;
        self.cheer = Cheer::of(self.round()).filter(|_| self.animates).map(|cheer| (cheer, now));
        Ok(())
    }

    fn game_over(&self) -> Notice {
        Notice::refusal(match self.is_practice() {
            true => "The game is over. Press Backspace to undo a ball, or Esc for the demo.",
            false => "The game is over. Press n for the next game, or ← to correct a frame.",
        })
    }

    /// `done` is what happens to the bowler who is up, for when it is undone.
    fn change_turn(
        &mut self,
        change: fn(&mut Round) -> Result<(), Refusal>,
        done: &str,
    ) -> Outcome {
        self.earlier = None;
        let what = format!("{} {done}", self.round().up().map_or("", Entry::label));
        self.change(|series| change(series.current_mut()).map(|()| what)).map(drop)
    }

    fn start_next_game(&mut self) -> Outcome {
        self.return_to_next_ball();
        let game = self.change(|series| {
            series.start_next_game();
            Ok(format!("Game {}", series.rounds().len()))
        })?;
        self.notice =
            Some(Notice::news(format!("{game}. For a new series instead, press n again.")));
        Ok(())
    }

    /// The frame with the latest ball that was the first at its rack.
    fn last_first_ball(&self) -> Option<FrameRef> {
        let (bowler, ball) = self.round().balls().filter(|(_, ball)| ball.is_first()).last()?;
        Some(FrameRef { bowler, frame: ball.frame() })
    }
}
