//! A series played back: at each moment, the series cut off after its first N balls.

use std::time::Duration;

use bowling::Game;
use ratatui::prelude::*;

use super::{Effect, Event, Screen};
use crate::card::{Card, Focus, Role, result, summary};
use crate::series::{Entry, Round, Series};
use crate::tui::keys::{Action, Context, Target};
use crate::tui::model::Model;
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Chart, Framed, Message, Scorecard, Title, Trace};

/// Balls a second.
const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const USUAL_SPEED: usize = 2;
const CHART_HEIGHT: u16 = Chart::LEAST_HEIGHT + Framed::EDGES;

pub struct Replay {
    series: Series,
    at: Moment,
    speed: usize,
    playback: Playback,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Moment {
    game: usize,
    balls: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Playback {
    Paused,
    /// Will start playing once it is open.
    Ready,
    NextBallAt(Duration),
}

impl Replay {
    pub fn new(mut series: Series, paused: bool) -> Self {
        series.drop_unbegun_game();
        let playback = if paused { Playback::Paused } else { Playback::Ready };
        Self { series, at: Moment { game: 0, balls: 0 }, speed: USUAL_SPEED, playback }
    }

    /// Plays from the start of this game.
    pub fn of_game(series: Series, game: usize) -> Self {
        let replay = Self::new(series, false);
        Self { at: Moment { game: game.min(replay.series.last_index()), balls: 0 }, ..replay }
    }

    fn end_of(&self, game: usize) -> Moment {
        Moment { game, balls: self.series.rounds()[game].ball_count() }
    }

    fn step(&self, at: Moment, forward: bool) -> Option<Moment> {
        match forward {
            true if at != self.end_of(at.game) => Some(Moment { balls: at.balls + 1, ..at }),
            true => (at.game < self.series.last_index())
                .then_some(Moment { game: at.game + 1, balls: 0 }),
            false if at.balls > 0 => Some(Moment { balls: at.balls - 1, ..at }),
            false => Some(self.end_of(at.game.checked_sub(1)?)),
        }
    }

    /// The nearest moment at which a bowler's frame has just ended, or a game begins or ends.
    fn step_frame(&self, forward: bool) -> Option<Moment> {
        let is_between_frames = |at: &Moment| {
            let round = self.round_at(*at);
            let ended = round
                .last_ball()
                .is_none_or(|(entry, _)| entry.frames().all(|frame| frame.is_finished()));
            ended || *at == self.end_of(at.game)
        };
        std::iter::successors(self.step(self.at, forward), |&at| self.step(at, forward))
            .find(is_between_frames)
    }

    fn round_at(&self, at: Moment) -> Round {
        self.series.rounds()[at.game].cut(at.balls)
    }

    fn play(&mut self, now: Duration) {
        self.playback = match self.step(self.at, true) {
            Some(_) => {
                Playback::NextBallAt(now + Duration::from_secs_f32(1.0 / SPEEDS[self.speed]))
            }
            None => Playback::Paused,
        };
    }

    /// The timeline's label and its line, on the bottom row.
    fn timeline(mut area: Rect) -> (Rect, Rect) {
        let mut line = area.take_bottom(1);
        (line.take_left(17), Rect { width: line.width.saturating_sub(1), ..line })
    }

    fn render_timeline(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (label, line) = Self::timeline(area);
        let balls = self.end_of(self.at.game).balls;
        Span::from(format!(" ball {:>3} of {balls}", self.at.balls)).render(label, buffer);
        let last = usize::from(line.width) - 1;
        let head = last * self.at.balls / balls.max(1);
        let spans = vec![
            theme.span("━".repeat(head) + "●", Role::Accent),
            theme.span("─".repeat(last - head), Role::Border),
        ];
        Line::from(spans).render(line, buffer);
    }

    fn chart(&self, round: &Round, theme: Theme) -> Chart<'static> {
        let trace = |entry: &Entry| {
            let totals: Vec<u16> =
                [0].into_iter().chain(entry.frames().map_while(|frame| frame.total())).collect();
            let label = format!("{} {}", totals.last().unwrap_or(&0), entry.label());
            Trace {
                label,
                role: Role::Bowler(entry.id),
                values: totals.into_iter().map(f64::from).collect(),
            }
        };
        let best = self.series.rounds()[self.at.game]
            .entries()
            .map(|entry| entry.play.score())
            .max()
            .unwrap_or(0);
        Chart {
            traces: round.entries().filter(|entry| entry.game().is_some()).map(trace).collect(),
            last_step: Game::FRAMES,
            range: [0.0, best.max(1).next_multiple_of(50).into()],
            caption: "frames 1 to 10",
            theme,
        }
    }
}

impl Screen for Replay {
    fn context(&self, _: &Model) -> Context {
        Context::Replay
    }

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect> {
        let now = model.now;
        let (start, last) = (Moment { game: 0, balls: 0 }, self.series.last_index());
        let target = match action {
            Action::Back => return vec![Effect::Close],
            Action::Left | Action::Right => self.step(self.at, action == Action::Right),
            Action::Up | Action::Down => self.step_frame(action == Action::Down),
            Action::Click(Target::Moment(balls)) => Some(Moment { balls, ..self.at }),
            Action::First => Some(start),
            Action::Last => Some(self.end_of(last)),
            Action::EarlierGame => Some(Moment { game: self.at.game.saturating_sub(1), balls: 0 }),
            Action::LaterGame => {
                (self.at.game < last).then_some(Moment { game: self.at.game + 1, balls: 0 })
            }
            Action::PlayPause if self.playback == Playback::Paused => {
                self.at = if self.at == self.end_of(last) { start } else { self.at };
                self.play(now);
                return Vec::new();
            }
            Action::PlayPause => None,
            Action::Faster | Action::Slower => {
                self.speed = self
                    .speed
                    .saturating_add_signed(if action == Action::Faster { 1 } else { -1 })
                    .min(SPEEDS.len() - 1);
                if self.playback != Playback::Paused {
                    self.play(now);
                }
                return Vec::new();
            }
            _ => return Vec::new(),
        };
        self.at = target.unwrap_or(self.at);
        self.playback = Playback::Paused;
        Vec::new()
    }

    fn receive(&mut self, event: Event, model: &mut Model) -> Vec<Effect> {
        match (event, self.playback) {
            (Event::Opened, Playback::Ready) => self.play(model.now),
            (Event::TimePassed, Playback::NextBallAt(due)) if model.now >= due => {
                self.at = self.step(self.at, true).unwrap_or(self.at);
                self.play(model.now);
            }
            _ => {}
        }
        Vec::new()
    }

    fn wake_at(&self, _: &Model) -> Option<Duration> {
        if let Playback::NextBallAt(due) = self.playback { Some(due) } else { None }
    }

    fn draw(&mut self, _: &Model, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let round = self.round_at(self.at);
        let story =
            summary::narration(&round).unwrap_or_else(|| "Before the first ball".to_owned());
        let story = Notice::new(
            [Some(story), result::of_game(&round)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(". "),
            Role::Strong,
        );
        self.render_timeline(area, buffer, theme);
        area.take_bottom(1);
        let card = Card::new(&round, &self.series.rounds()[..self.at.game], Focus::NextBall);
        let room = area.height.saturating_sub(2);
        let card = Scorecard::new(card, area.width, room.saturating_sub(CHART_HEIGHT), room);
        card.render(area.take_top(card.height()), buffer, theme);
        area = card.columns(area);
        Message { notice: &story, theme }.render(area.take_top(2), buffer);
        if area.height >= CHART_HEIGHT {
            self.chart(&round, theme)
                .render(Framed::named("Running totals").render(area, buffer, theme), buffer);
        }
    }

    fn title(&self, _: &Model) -> Title {
        let game = format!("Replay · Game {} of {}", self.at.game + 1, self.series.rounds().len());
        let playing = if self.playback == Playback::Paused { "paused" } else { "playing" };
        let heading = summary::heading(
            self.series.title.as_ref(),
            &game,
            self.series.rounds()[self.at.game].rules(),
        );
        Title::new(heading, format!("{playing} {}×", SPEEDS[self.speed]), Role::Accent)
    }

    fn action_at(&self, _: &Model, area: Rect, position: Position) -> Option<Action> {
        let (_, line) = Self::timeline(area);
        let share = f64::from(position.x.checked_sub(line.x)?) / f64::from(line.width - 1);
        let balls = (share * self.end_of(self.at.game).balls as f64).round() as usize;
        line.contains(position).then_some(Action::Click(Target::Moment(balls)))
    }
}
