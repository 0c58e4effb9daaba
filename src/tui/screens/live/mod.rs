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
use crate::tui::lane::{Lane, SaveState};
use crate::tui::model::{LaneId, Model};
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
    lane: LaneId,
    mode: Box<dyn Mode>,
    /// The latest celebration, and the time at which it began.
    cheer: Option<(Cheer, Duration)>,
    has_asked_for_records: bool,
}

impl Live {
    pub fn new(lane: LaneId) -> Self {
        Self { lane, mode: Box::new(Scoring), cheer: None, has_asked_for_records: false }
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
        self.follow(Ok(Next::Score), model)
    }

    pub fn is_asking_for_names(&self) -> bool {
        self.mode.context() == Context::Welcome
    }

    /// Asks who is bowling, unless the card is asking already, and types `letter` into the name.
    pub fn begin_naming(&mut self, letter: Option<char>, model: &mut Model) -> Vec<Effect> {
        let mut effects = Vec::new();
        if !self.is_asking_for_names() {
            effects = self.follow(Ok(modes::open(Context::Welcome, &mut model[self.lane])), model);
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
        let keypad = std::mem::take(&mut model[self.lane].keypad);
        effects.extend(self.update(action, model));
        model[self.lane].keypad = keypad;
        effects
    }

    /// Tells the mode that the desk is about to send the keys to another lane.
    pub fn set_aside(&mut self, model: &mut Model) -> Vec<Effect> {
        let next = self.mode.set_aside(&mut model[self.lane]);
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
        let lane = &mut model[self.lane];
        let mut effects = Vec::new();
        self.cheer = None;
        match outcome {
            Err(refusal) => lane.notice = Some(refusal),
            Ok(Next::Stay) => {}
            Ok(Next::Mode(mode)) => self.mode = mode,
            Ok(Next::Lineup(bowler)) => self.mode = Box::new(Lineup { bowler }),
            Ok(Next::Rest) => self.mode = modes::at_rest(lane),
            Ok(next @ (Next::Score | Next::Celebrate)) => {
                lane.show_current_game();
                lane.keypad.end_ball();
                self.mode = modes::at_rest(lane);
                if animates && matches!(next, Next::Celebrate) {
                    self.cheer = Cheer::of(lane.round()).map(|cheer| (cheer, now));
                }
            }
            Ok(Next::Ask(effect)) => effects.push(effect),
            Ok(Next::Series(series)) => {
                self.mode = modes::at_rest(lane);
                effects.push(FileWork::Start(self.lane, series).into());
            }
        }
        let needs_records = self.mode.needs_records()
            || lane.shows_chances
            || lane.series().contest.is_some()
            || lane.lone_bowler().is_some();
        if needs_records && !std::mem::replace(&mut self.has_asked_for_records, true) {
            effects.push(Effect::Job(Job::RecordsFor(self.lane)));
        }
        effects
    }

    /// Handles the keys that mean the same in every mode, and passes the rest to the current mode.
    fn dispatch(&mut self, action: Action, lane: &mut Lane) -> Outcome<Next> {
        match action {
            Action::Undo => lane.undo().map(|()| Next::Score),
            Action::Redo => lane.redo().map(|()| Next::Score),
            Action::PinEntry => {
                lane.keypad.toggle_pin_entry();
                Ok(Next::Stay)
            }
            Action::Chances => {
                lane.shows_chances = !lane.shows_chances;
                lane.notice = Some(Notice::news(if lane.shows_chances {
                    "Showing the chances; w hides them."
                } else {
                    "The chance of winning is hidden."
                }));
                Ok(Next::Ask(FileWork::RememberChances(lane.shows_chances).into()))
            }
            Action::Open(context) => Ok(modes::open(context, lane)),
            Action::KindOfGame(rotation) => modes::game_kind::choose(rotation, lane),
            Action::Pick(purpose) => Picking::open(purpose, lane),
            Action::Export
                if !lane.series().has_begun()
                    && let Some(games) =
                        lane.league().and_then(|night| night.games_in(lane.series())) =>
            {
                let series = lane.series().clone();
                Ok(Next::Ask(Sharing::writing(Document::BlankSheet { series, games })))
            }
            Action::Replay | Action::Export if !lane.series().has_begun() => {
                Err(Notice::refusal("Nothing has been bowled yet."))
            }
            Action::Replay => {
                Ok(Next::Ask(Effect::open(Replay::over_a_card(lane.series().clone(), lane.game()))))
            }
            Action::Export => Ok(Next::Ask(Sharing::offering(lane.series(), lane.game()))),
            Action::Back => Ok(self.mode.back(lane)),
            _ => self.mode.update(action, lane),
        }
    }
}

impl Screen for Live {
    fn context(&self, _: &Model) -> Context {
        self.mode.context()
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let now = model.clock.local;
        let lane = &mut model[self.lane];
        // An export needs the series' date. The first save sets it, but may not have happened yet.
        if action == Action::Export
            && lane.save_state == SaveState::NothingYet
            && lane.series().has_begun()
        {
            lane.set_date(Some(now));
        }
        if action == Action::Harmless || self.mode.ignores(action, lane) {
            return Vec::new();
        }
        lane.notice = None;
        let winners = Winners::of(lane);
        let outcome = self.dispatch(action, lane);
        winners.announce_change(lane);
        self.follow(outcome, model)
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        let lane = &mut model[self.lane];
        match event {
            Event::Pasted(text) => {
                lane.notice = None;
                let outcome = self.mode.paste(&text, lane);
                return self.follow(outcome, model);
            }
            Event::Opened | Event::TakenBack => return self.follow(Ok(Next::Rest), model),
            Event::Notice(notice) => lane.notice = Some(notice),
            Event::RecordsFor(lane, records) => model[lane].set_records(records),
            _ => {}
        }
        Vec::new()
    }

    fn lane(&self) -> Option<LaneId> {
        Some(self.lane)
    }

    fn title(&self, model: &Model) -> Title {
        view::title(&model[self.lane], self.mode.question())
    }

    fn largest_size(&self, model: &Model) -> Size {
        let bowlers = cells(model[self.lane].round().entries().len());
        let for_card = bowlers.saturating_mul(TALLEST_BOWLER).saturating_add(AROUND_CARD);
        Size::new(PAGE.width, PAGE.height.max(for_card))
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        let lane = &model[self.lane];
        let panel = self.mode.panel(lane);
        Areas::of(area, lane, &panel).action_at(&panel, position)
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let lane = &model[self.lane];
        let latest = self.cheer(model.now).zip(lane.round().last_ball());
        let cheer = latest.map(|((cheer, age), (entry, _))| Celebration {
            bowler: entry.id(),
            cheer,
            age,
            theme,
        });
        view::View { lane, panel: self.mode.panel(lane), cheer, theme }.render(area, buffer);
    }

    fn hint(&self, hint: Hint, model: &Model) -> Option<Hint> {
        let lane = &model[self.lane];
        match hint.action {
            Action::Redo if !lane.undoable().can_redo() => None,
            // No game follows a roll-off for a place in a tournament.
            Action::NextGame
                if lane.round().roll_off().is_some()
                    && lane
                        .series()
                        .occasion()
                        .tournament()
                        .is_some_and(|part| part.match_number.is_none()) =>
            {
                None
            }
            Action::Open(Context::Absent) if lane.round().rotation().is_some() => {
                (!lane.round().is_over()).then(|| hint.saying("sub"))
            }
            Action::Open(Context::Absent)
                if lane.series().league().is_none() || lane.round().is_over() =>
            {
                None
            }
            Action::League if lane.series().occasion().tournament().is_some() => {
                Some(hint.saying("tournament"))
            }
            Action::League
                if lane.series().league().is_none() && self.mode.context() != Context::Welcome =>
            {
                None
            }
            Action::Commands
                if matches!(self.mode.context(), Context::Options | Context::Tagging) =>
            {
                None
            }
            Action::GoToLane if lane.at_desk().is_none() => None,
            Action::CloseLane if lane.at_desk().is_none() || !lane.round().is_over() => None,
            _ => self.mode.hint(hint, lane),
        }
    }

    fn has_way_back(&self, model: &Model) -> bool {
        self.mode.has_way_back(&model[self.lane])
    }

    fn in_brief(&self, model: &Model) -> String {
        let lane = &model[self.lane];
        view::in_brief(lane, &self.mode.panel(lane))
    }

    fn wake_at(&self, model: &Model) -> Option<Duration> {
        self.cheer(model.now).map(|_| model.now + ANIMATION_STEP)
    }
}
