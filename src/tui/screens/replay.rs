//! A broadcast of a saved series, with keys to move about in it.

use ratatui::prelude::*;

use super::broadcast::{Broadcast, Extras, Moment, Phase};
use super::{Effect, Event, FileWork, Job, PAGE, Screen, Sharing};
use crate::card::{self, Role};
use crate::series::Series;
use crate::text;
use crate::tui::keys::{Action, Context, Hint, Target};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::screens::broadcast::view;
use crate::tui::theme::Theme;
use crate::tui::widgets::Title;
use crate::wording::schedule;

/// A replay plays faster than the demo, because its viewer is following the game and not passing
/// by.
const USUAL_SPEED: f64 = 2.0;
const SLOWEST: f64 = USUAL_SPEED / 4.0;
const FASTEST: f64 = USUAL_SPEED * 8.0;

pub struct Replay {
    broadcast: Broadcast,
    starts_paused: bool,
    /// Whether the replay was opened from a card. If so, a ball's key closes it and is scored.
    is_over_a_card: bool,
    notice: Option<Notice>,
}

impl Replay {
    pub fn new(series: Series, starts_paused: bool) -> Self {
        Self { starts_paused, ..Self::of_game(series, 0) }
    }

    pub fn over_a_card(series: Series, game: usize) -> Self {
        Self { is_over_a_card: true, ..Self::of_game(series, game) }
    }

    /// Plays from the start of this game.
    fn of_game(mut series: Series, game: usize) -> Self {
        series.drop_unbegun_game();
        let game = game.min(series.last_index());
        Self {
            broadcast: Broadcast::new(series, game, USUAL_SPEED, Vec::new()),
            starts_paused: false,
            is_over_a_card: false,
            notice: None,
        }
    }

    fn last_game(&self) -> usize {
        self.broadcast.series().last_index()
    }

    /// The moment that the replay would show if it were paused now.
    fn resting(&self) -> Moment {
        match self.broadcast.at() {
            ending @ Moment { phase: Phase::Ending, .. } => ending,
            Moment { game, balls, .. } => Moment::after(game, balls),
        }
    }

    fn after(&self, at: Moment) -> Option<Moment> {
        match self.broadcast.end_of(at.game) {
            end if at.balls < end.balls => Some(Moment::after(at.game, at.balls + 1)),
            end if at != end => Some(end),
            _ => (at.game < self.last_game()).then(|| self.broadcast.start_of(at.game + 1)),
        }
    }

    fn before(&self, at: Moment) -> Option<Moment> {
        match at {
            Moment { balls: 0, game, .. } => Some(self.broadcast.end_of(game.checked_sub(1)?)),
            Moment { phase: Phase::Ending, game, balls } => Some(Moment::after(game, balls)),
            Moment { game, balls, .. } => Some(Moment::after(game, balls - 1)),
        }
    }

    /// The nearest moment at which a bowler's frame has just ended, or a game begins or ends.
    fn between_frames(&self, step: fn(&Self, Moment) -> Option<Moment>) -> Option<Moment> {
        let is_between_frames = |at: &Moment| {
            let round = self.broadcast.series().rounds()[at.game].cut(at.balls);
            let has_ended = round.last_ball().is_none_or(|(entry, _)| !entry.is_mid_frame());
            has_ended || *at == self.broadcast.end_of(at.game)
        };
        std::iter::successors(step(self, self.resting()), |&at| step(self, at))
            .find(is_between_frames)
    }

    /// The moment that a key moves to, which is the current one if it can go no further. Returns
    /// `None` for a key that neither moves nor pauses.
    fn destination(&self, action: Action) -> Option<Moment> {
        let (broadcast, at) = (&self.broadcast, self.resting());
        let mut highlights =
            broadcast.highlights().iter().map(|&balls| Moment::after(at.game, balls));
        let moved = match action {
            Action::Left => self.before(at),
            Action::Right => self.after(at),
            Action::Up => self.between_frames(Self::before),
            Action::Down => self.between_frames(Self::after),
            Action::NextHighlight if at == broadcast.end_of(at.game) => self.after(at),
            Action::NextHighlight => {
                highlights.find(|point| point.balls > at.balls).or(Some(broadcast.end_of(at.game)))
            }
            Action::LastHighlight => highlights
                .rfind(|point| point.balls <= at.balls && *point != at)
                .or(Some(broadcast.start_of(at.game))),
            Action::Click(Target::Moment(balls)) if broadcast.end_of(at.game).balls > 0 => {
                Some(Moment::after(at.game, balls))
            }
            Action::First => Some(broadcast.start_of(0)),
            Action::Last => Some(broadcast.end_of(self.last_game())),
            Action::EarlierGame => Some(broadcast.start_of(at.game.saturating_sub(1))),
            Action::LaterGame => {
                (at.game < self.last_game()).then(|| broadcast.start_of(at.game + 1))
            }
            Action::PlayPause => None,
            _ => return None,
        };
        Some(moved.unwrap_or(at))
    }

    fn play(&mut self, model: &Model) {
        if self.broadcast.is_at_end() {
            self.broadcast.pause_at(self.broadcast.start_of(0));
        }
        self.broadcast.play(model.now);
    }

    fn is_playing(&self) -> bool {
        self.broadcast.is_playing() && !self.broadcast.is_at_end()
    }
}

impl Screen for Replay {
    fn context(&self, _: &Model) -> Context {
        Context::Replay
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        self.notice = None;
        match action {
            Action::Back => return vec![Effect::Close],
            Action::Unbound if self.is_over_a_card && model.has_typed_a_ball() => {
                return vec![Effect::Close, Effect::PassKeyOn(Action::is_ball)];
            }
            Action::Export => {
                self.broadcast.pause_at(self.resting());
                return vec![Sharing::offering(self.broadcast.series(), self.broadcast.at().game)];
            }
            Action::Chances => {
                model.shows_chances_in_replays ^= true;
                return vec![
                    FileWork::RememberChancesInReplays(model.shows_chances_in_replays).into(),
                ];
            }
            Action::PlayPause if !self.is_playing() => self.play(model),
            Action::Highlights => {
                self.broadcast.plays_only_highlights ^= true;
                self.play(model);
            }
            Action::Faster => self.broadcast.speed = (self.broadcast.speed * 2.0).min(FASTEST),
            Action::Slower => self.broadcast.speed = (self.broadcast.speed / 2.0).max(SLOWEST),
            _ => {
                if let Some(moment) = self.destination(action) {
                    self.broadcast.pause_at(moment);
                }
            }
        }
        Vec::new()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match event {
            Event::Opened => {
                if !self.starts_paused {
                    self.broadcast.play(model.now);
                }
                return vec![Effect::Job(Job::RecordsBefore(self.broadcast.series().clone()))];
            }
            Event::Records(records) => self.broadcast.set_records(records),
            Event::Notice(notice) => self.notice = Some(notice),
            Event::TimePassed => self.broadcast.advance_to(model.now),
            _ => {}
        }
        Vec::new()
    }

    fn wake_at(&self, model: &Model) -> Option<std::time::Duration> {
        self.broadcast.wake_at(model)
    }

    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let sign = if self.is_playing() { '▶' } else { '■' };
        let extras = Extras {
            state: format!("{sign} {}×", self.broadcast.speed / USUAL_SPEED),
            lesson: None,
            notice: self.notice.clone(),
        };
        view::render(&self.broadcast, extras, model, area, buffer, theme);
    }

    fn title(&self, _: &Model) -> Title {
        let (series, at) = (self.broadcast.series(), self.broadcast.at());
        let name = if self.broadcast.plays_only_highlights { "Highlights" } else { "Replay" };
        let game = series.game_name_of_all(at.game);
        let heading = card::heading(series.title.as_ref(), &game, Some(self.broadcast.round()));
        let ball = format!("ball {} of {}", at.balls, self.broadcast.end_of(at.game).balls);
        let state = match series.day() {
            _ if !self.is_playing() => format!("paused, {ball}"),
            Some(day) => schedule::long_date(day),
            None => ball,
        };
        Title::new(format!("{name}{}{heading}", text::SEPARATOR), state, Role::Muted)
    }

    fn largest_size(&self, _: &Model) -> Size {
        PAGE
    }

    fn action_at(&self, model: &Model, area: Rect, position: Position) -> Option<Action> {
        view::balls_at(&self.broadcast, model, area, position)
            .map(|balls| Action::Click(Target::Moment(balls)))
    }

    fn hint(&self, mut hint: Hint, model: &Model) -> Option<Hint> {
        match hint.action {
            Action::Chances if model.shows_chances_in_replays => {
                hint.text = "hide chances".to_owned();
            }
            Action::PlayPause if !self.is_playing() => hint.text = "play ".to_owned(),
            Action::Highlights if self.broadcast.plays_only_highlights => {
                hint.text = "every ball".to_owned();
            }
            Action::NextHighlight if self.broadcast.highlights().is_empty() => return None,
            Action::EarlierGame if self.last_game() == 0 => return None,
            _ => {}
        }
        Some(hint)
    }
}
