//! The live card: the screen on which one lane's balls are keyed in and corrected.
//!
//! Read this file first. `Live` passes each key to the current mode, such as scoring or naming
//! bowlers, and the modes are in `modes`. A mode describes what to show as a `Panel`, which
//! `layout` arranges and `view` draws.

mod body;
mod layout;
mod modes;
mod offers;
mod panel;
mod panels;
mod race;
mod view;
mod winners;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::widgets::Widget;
use tui_input::InputRequest;

use super::{Effect, Event, FileWork, Job, PAGE, Replay, Screen, Sharing};
use crate::store::Document;
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::live_card::{LiveCard, SaveState};
use crate::tui::model::{CardId, Model};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::theme::Theme;
use crate::tui::widgets::{ANIMATION_STEP, Celebration, Cheer, Title, cells};
use body::Body;
use layout::Areas;
pub use layout::warning;
use modes::{Lineup, Mode, Next, Picking, Scoring};
use panel::Panel;
use winners::Winners;

/// The most rows that one bowler takes, and the rows that the screen needs around such a card.
const TALLEST_BOWLER: u16 = 6;
const AROUND_CARD: u16 = 12;

pub struct Live {
    card: CardId,
    mode: Box<dyn Mode>,
    /// The latest celebration, and the time at which it began.
    cheer: Option<(Cheer, Duration)>,
    has_asked_for_records: bool,
}

impl Live {
    pub fn new(card: CardId) -> Self {
        Self { card, mode: Box::new(Scoring), cheer: None, has_asked_for_records: false }
    }

    /// Whether the card is waiting for the next ball or showing the end of a game.
    pub fn is_at_rest(&self) -> bool {
        self.mode.context().is_at_rest()
    }

    /// Whether something has been typed that is not yet part of the series.
    pub fn holds_input(&self) -> bool {
        self.mode.holds_input()
    }

    /// Leaves the current mode and goes back to the next ball.
    pub fn rest(&mut self, model: &mut Model) -> Vec<Effect> {
        self.follow(Ok(Next::CurrentBall), model)
    }

    pub fn is_asking_for_names(&self) -> bool {
        self.mode.context() == Context::Welcome
    }

    /// Asks who is bowling, unless the card is asking already, and types `letter` into the name.
    pub fn begin_naming(&mut self, letter: Option<char>, model: &mut Model) -> Vec<Effect> {
        let mut effects = Vec::new();
        if !self.is_asking_for_names() {
            effects = self.follow(Ok(modes::open(Context::Welcome, &mut model[self.card])), model);
        }
        if let Some(letter) = letter {
            effects.extend(self.update(Action::Edit(InputRequest::InsertChar(letter)), model));
        }
        effects
    }

    /// Applies `action` at the next ball, for someone who cannot see the card. Digits are always
    /// counts of pins here, because the pins to pick would not be on the screen.
    pub fn score(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let mut effects = self.rest(model);
        let keypad = std::mem::take(&mut model[self.card].keypad);
        effects.extend(self.update(action, model));
        model[self.card].keypad = keypad;
        effects
    }

    /// Tells the mode that the desk is about to send the keys to another lane.
    pub fn set_aside(&mut self, model: &mut Model) -> Vec<Effect> {
        let next = self.mode.set_aside(&mut model[self.card]);
        self.follow(Ok(next), model)
    }

    /// Celebrates the latest ball, when that ball was not keyed on this screen.
    pub fn celebrate(&mut self, model: &mut Model) {
        self.follow(Ok(Next::Celebrate), model);
    }

    /// The cheer that is running, and how long it has been running.
    fn cheer(&self, now: Duration) -> Option<(Cheer, Duration)> {
        let (cheer, began) = self.cheer?;
        let age = now.saturating_sub(began);
        (age < cheer.length()).then_some((cheer, age))
    }

    fn follow(&mut self, outcome: Outcome<Next>, model: &mut Model) -> Vec<Effect> {
        let Model { now, animates, .. } = *model;
        let card = &mut model[self.card];
        let mut effects = Vec::new();
        self.cheer = None;
        match outcome {
            Err(refusal) => card.notice = Some(refusal),
            Ok(Next::Stay) => {}
            Ok(Next::Mode(mode)) => self.mode = mode,
            Ok(Next::Lineup(bowler)) => self.mode = Box::new(Lineup { bowler }),
            Ok(Next::Rest) => self.mode = modes::at_rest(card),
            Ok(next @ (Next::CurrentBall | Next::Celebrate)) => {
                card.show_current_game();
                card.keypad.end_ball();
                self.mode = modes::at_rest(card);
                if animates && matches!(next, Next::Celebrate) {
                    self.cheer = Cheer::of(card.round()).map(|cheer| (cheer, now));
                }
            }
            Ok(Next::Effect(effect)) => effects.push(effect),
            Ok(Next::Series(series)) => {
                self.mode = modes::at_rest(card);
                effects.push(FileWork::Start(self.card, series).into());
            }
        }
        let needs_records = self.mode.needs_records()
            || card.shows_chances
            || card.series().contest.is_some()
            || card.lone_bowler().is_some();
        if needs_records && !std::mem::replace(&mut self.has_asked_for_records, true) {
            effects.push(Effect::Job(Job::RecordsFor(self.card)));
        }
        effects
    }

    /// Handles the keys that mean the same in every mode, and passes the rest to the current mode.
    fn dispatch(&mut self, action: Action, card: &mut LiveCard) -> Outcome<Next> {
        match action {
            Action::Undo => card.undo().map(|()| Next::CurrentBall),
            Action::Redo => card.redo().map(|()| Next::CurrentBall),
            Action::PinEntry => {
                card.keypad.toggle_pin_entry();
                Ok(Next::Stay)
            }
            Action::Chances => {
                card.shows_chances = !card.shows_chances;
                card.notice = Some(Notice::news(if card.shows_chances {
                    "Showing the chances; w hides them."
                } else {
                    "The chance of winning is hidden."
                }));
                Ok(Next::Effect(FileWork::RememberChances(card.shows_chances).into()))
            }
            Action::Open(context) => Ok(modes::open(context, card)),
            Action::KindOfGame(rotation) => modes::game_kind::choose(rotation, card),
            Action::Pick(purpose) => Picking::open(purpose, card),
            Action::Export
                if !card.series().has_begun()
                    && let Some(games) =
                        card.league().and_then(|night| night.games_in(card.series())) =>
            {
                let series = card.series().clone();
                Ok(Next::Effect(Sharing::writing(Document::BlankSheet { series, games })))
            }
            Action::Replay | Action::Export if !card.series().has_begun() => {
                Err(Notice::refusal("Nothing has been bowled yet."))
            }
            Action::Replay => Ok(Next::Effect(Effect::open(Replay::over_a_card(
                card.series().clone(),
                card.game(),
            )))),
            Action::Export => Ok(Next::Effect(Sharing::offering(card.series(), card.game()))),
            Action::Back => Ok(self.mode.back(card)),
            _ => self.mode.update(action, card),
        }
    }
}

impl Screen for Live {
    fn context(&self, _: &Model) -> Context {
        self.mode.context()
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let now = model.clock.local;
        let card = &mut model[self.card];
        // An export needs the series' date. The first save sets it, but may not have happened yet.
        if action == Action::Export
            && card.save_state == SaveState::NothingYet
            && card.series().has_begun()
        {
            card.set_date(Some(now));
        }
        if action == Action::Harmless || self.mode.ignores(action, card) {
            return Vec::new();
        }
        card.notice = None;
        let winners = Winners::of(card);
        let outcome = self.dispatch(action, card);
        winners.announce_change(card);
        self.follow(outcome, model)
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        let card = &mut model[self.card];
        match event {
            Event::Pasted(text) => {
                card.notice = None;
                let outcome = self.mode.paste(&text, card);
                return self.follow(outcome, model);
            }
            Event::Opened | Event::TakenBack => return self.follow(Ok(Next::Rest), model),
            Event::Notice(notice) => card.notice = Some(notice),
            Event::RecordsFor(card, records) => model[card].set_records(records),
            _ => {}
        }
        Vec::new()
    }

    fn card_id(&self) -> Option<CardId> {
        Some(self.card)
    }

    fn title(&self, model: &Model) -> Title {
        view::title(&model[self.card], self.mode.question())
    }

    fn largest_size(&self, model: &Model) -> Size {
        let bowlers = cells(model[self.card].round().entries().len());
        let for_card = bowlers.saturating_mul(TALLEST_BOWLER).saturating_add(AROUND_CARD);
        Size::new(PAGE.width, PAGE.height.max(for_card))
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        let card = &model[self.card];
        let panel = self.mode.panel(card);
        Areas::of(area, card, &panel).action_at(&panel, position)
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let card = &model[self.card];
        let latest = self.cheer(model.now).zip(card.round().last_ball());
        let cheer = latest.map(|((cheer, age), (entry, _))| Celebration {
            bowler: entry.id(),
            cheer,
            age,
            theme,
        });
        view::View { card, panel: self.mode.panel(card), cheer, theme }.render(area, buffer);
    }

    fn hint(&self, hint: Hint, model: &Model) -> Option<Hint> {
        let card = &model[self.card];
        match hint.action {
            Action::Redo if !card.undoable().can_redo() => None,
            // A tournament's roll-off has no next game, so the footer does not offer one.
            Action::NextGame
                if card.round().roll_off().is_some()
                    && card
                        .series()
                        .occasion()
                        .tournament()
                        .is_some_and(|part| part.match_number.is_none()) =>
            {
                None
            }
            Action::Open(Context::Absent) if card.round().rotation().is_some() => {
                (!card.round().is_over()).then(|| hint.saying("sub"))
            }
            Action::Open(Context::Absent)
                if card.series().league().is_none() || card.round().is_over() =>
            {
                None
            }
            Action::League if card.series().occasion().tournament().is_some() => {
                Some(hint.saying("tournament"))
            }
            Action::League
                if card.series().league().is_none() && self.mode.context() != Context::Welcome =>
            {
                None
            }
            Action::Commands
                if matches!(self.mode.context(), Context::Options | Context::Tagging) =>
            {
                None
            }
            Action::GoToLane if card.at_desk().is_none() => None,
            Action::CloseLane if card.at_desk().is_none() || !card.round().is_over() => None,
            _ => self.mode.hint(hint, card),
        }
    }

    fn has_way_back(&self, model: &Model) -> bool {
        self.mode.has_way_back(&model[self.card])
    }

    fn in_brief(&self, model: &Model) -> String {
        let card = &model[self.card];
        view::in_brief(card, &self.mode.panel(card))
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        self.cheer(model.now).map(|_| model.now + ANIMATION_STEP)
    }
}
