//! The live card.

mod ball;
mod form;
mod hints;
mod lineup;
mod repair;
mod scoring;
mod view;

use std::mem;
use std::time::Duration;

use bowling::PinSet;
use jiff::civil::DateTime;
use ratatui::{buffer::Buffer, layout::Rect};
use tui_input::Input;

use super::{Notice, Reply, Report, Screen, typing};
use crate::series::{BowlerId, FrameRef, Refusal, Round, Series, Timeline};
use crate::tui::keys::{Action, Binding, Context};
use crate::tui::widgets::{Cheer, FRAME, Hint, Look};
use form::Form;
use repair::Correction;

pub struct Live {
    timeline: Timeline,
    mode: Mode,
    /// The game on show, when it is an earlier one.
    earlier: Option<usize>,
    /// While pin entry is on, the pins picked as left standing.
    picked: Option<PinSet>,
    notice: Option<Notice>,
    /// The last key scored a 1 at ten pins, so a 0 next was probably meant to make ten.
    after_one: bool,
    cheer: Option<(Cheer, Duration)>,
    animates: bool,
    save_state: SaveState,
    changed: bool,
}

#[derive(Default)]
enum Mode {
    #[default]
    Scoring,
    Correcting(Correction),
    Moving(FrameRef, BowlerId),
    Naming(Input),
    Lineup(BowlerId),
    Removing(BowlerId),
    Form(Form),
    NextGame,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// There has been no ball, so there is no file.
    NothingYet,
    Saved,
    Failed(String),
    /// A visitor's card, which is never saved and only scores.
    Practice,
}

/// A refusal is shown, and changes nothing.
type Outcome<T = ()> = Result<T, Notice>;

impl From<Refusal> for Notice {
    fn from(refusal: Refusal) -> Self {
        Self::refusal(refusal)
    }
}

impl Live {
    pub fn new(series: Series, save_state: SaveState, animates: bool) -> Self {
        Self {
            timeline: Timeline::new(series),
            mode: Mode::Scoring,
            earlier: None,
            picked: None,
            notice: None,
            after_one: false,
            cheer: None,
            animates,
            save_state,
            changed: false,
        }
    }

    pub fn series(&self) -> &Series {
        self.timeline.series()
    }

    /// Whether the series has changed since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        mem::take(&mut self.changed)
    }

    pub fn begin_at(&mut self, date: DateTime) {
        self.timeline.begin_at(date);
    }

    pub fn set_save_state(&mut self, state: SaveState) {
        self.save_state = state;
    }

    pub fn save_failure(&self) -> Option<&str> {
        match &self.save_state {
            SaveState::Failed(why) => Some(why),
            _ => None,
        }
    }

    pub fn retry_failed_save(&mut self) {
        self.changed |= self.save_failure().is_some();
    }

    fn is_practice(&self) -> bool {
        self.save_state == SaveState::Practice
    }

    /// The index of the game on show.
    fn game(&self) -> usize {
        self.earlier.unwrap_or(self.series().last_index())
    }

    fn round(&self) -> &Round {
        &self.series().rounds()[self.game()]
    }

    fn label(&self, bowler: BowlerId) -> &str {
        self.round().entry(bowler).map_or("", |entry| entry.label())
    }

    /// Changes the series as one undo step. `change` returns what it did, and so does this.
    fn change(
        &mut self,
        change: impl FnOnce(&mut Series) -> Result<String, Refusal>,
    ) -> Outcome<String> {
        let what = self.timeline.change(change)?;
        self.note_change();
        Ok(what)
    }

    /// Changes the game on show, and says what was done.
    fn change_round(
        &mut self,
        change: impl FnOnce(&mut Round) -> Result<String, Refusal>,
    ) -> Outcome {
        let game = self.game();
        let place = self.earlier.map(|game| format!("Game {}: ", game + 1)).unwrap_or_default();
        let what = self.change(|series| Ok(place + &change(series.round_mut(game))?))?;
        self.notice = Some(Notice::news(what));
        Ok(())
    }

    fn note_change(&mut self) {
        (self.changed, self.cheer) = (true, None);
        self.clear_picked();
    }

    fn clear_picked(&mut self) {
        self.picked = self.picked.map(|_| PinSet::EMPTY);
    }

    fn return_to_next_ball(&mut self) {
        (self.mode, self.earlier) = (Mode::Scoring, None);
        self.clear_picked();
    }

    fn undo_or_redo(&mut self, action: Action) -> Outcome {
        let (step, done, nothing) = match action {
            Action::Redo => (self.timeline.redo(), "Redone", "There is nothing to redo."),
            _ => (self.timeline.undo(), "Undone", "There is nothing to undo."),
        };
        self.notice = Some(Notice::news(format!(
            "{done}: {}",
            step.ok_or_else(|| Notice::refusal(nothing))?
        )));
        self.note_change();
        self.return_to_next_ball();
        Ok(())
    }

    fn turn_page(&mut self, action: Action) -> Outcome {
        let last = self.series().last_index();
        let game =
            self.game().checked_add_signed(if action == Action::EarlierGame { -1 } else { 1 });
        let game = game
            .filter(|&game| game <= last)
            .ok_or_else(|| Notice::refusal("There is no other game that way."))?;
        self.return_to_next_ball();
        self.earlier = (game < last).then_some(game);
        Ok(())
    }

    fn dispatch(&mut self, action: Action, now: Duration) -> Outcome<Reply> {
        match (action, &self.mode) {
            (Action::Undo | Action::Redo, _) => self.undo_or_redo(action)?,

            (Action::PinEntry, _) => self.picked = self.picked.xor(Some(PinSet::EMPTY)),
            (Action::AddBowlers, _) => {
                (self.mode, self.earlier) = (Mode::Naming(Input::default()), None)
            }
            (Action::Back, &Mode::Removing(bowler)) => self.mode = Mode::Lineup(bowler),
            (Action::Back, _) => self.return_to_next_ball(),
            (_, Mode::Scoring) => return self.update_scoring(action, now),
            (_, Mode::NextGame) => return self.update_next_game(action),
            (_, &Mode::Correcting(correction)) => self.update_correction(correction, action)?,
            (_, &Mode::Moving(from, to)) => self.update_move(from, to, action)?,
            (_, Mode::Naming(_)) => self.update_naming(action)?,
            (_, &Mode::Lineup(bowler)) => self.update_lineup(bowler, action)?,
            (_, &Mode::Removing(bowler)) => self.update_removal(bowler, action)?,
            (_, Mode::Form(_)) => self.update_form(action)?,
        }
        Ok(Reply::Stay)
    }
}

impl Screen for Live {
    fn context(&self) -> Context {
        match self.mode {
            Mode::Scoring if self.is_practice() => Context::Practice,
            Mode::Scoring => Context::Card,
            Mode::Correcting(_) => Context::Correcting,
            Mode::Moving(..) => Context::Moving,
            Mode::Naming(_) => Context::Naming,
            Mode::Lineup(_) => Context::Lineup,
            Mode::Removing(_) => Context::Question,
            Mode::Form(_) => Context::Form,
            Mode::NextGame => Context::NextGame,
        }
    }

    fn update(&mut self, action: Action, now: Duration) -> Reply {
        let is_idle_enter =
            action == Action::Confirm && matches!(self.mode, Mode::Scoring) && !self.has_picked();
        if action == Action::Habit || is_idle_enter {
            return Reply::Stay;
        }
        self.notice = None;
        self.after_one &= action == Action::Digit(0);
        self.dispatch(action, now).unwrap_or_else(|refusal| {
            self.notice = Some(refusal);
            Reply::Stay
        })
    }

    fn paste(&mut self, text: &str) {
        (self.notice, self.after_one) = (None, false);
        let outcome = match &mut self.mode {
            Mode::Scoring => self.paste_rolls(text),
            Mode::Naming(input) => typing::paste(input, text),
            Mode::Form(form) => form.paste(text),
            _ => Err(Notice::refusal("Nothing was pasted. Press Esc, and paste at the next ball.")),
        };
        if let Err(refusal) = outcome {
            self.notice = Some(refusal);
        }
    }

    fn report(&mut self, report: Report) {
        if let Report::Notice(notice) = report {
            self.notice = Some(notice);
        }
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer, look: Look) {
        self.render(area, buffer, look);
    }

    fn hint(&self, binding: &Binding) -> Option<Hint> {
        self.offer(binding)
    }

    fn has_way_back(&self) -> bool {
        !matches!(self.mode, Mode::Scoring) || self.earlier.is_some() || self.has_picked()
    }

    fn in_brief(&self) -> String {
        self.brief()
    }

    fn advance_to(&mut self, now: Duration) {
        self.cheer = self.cheer.filter(|&(cheer, began)| now < began + cheer.length());
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        self.cheer.map(|_| now + FRAME)
    }
}
