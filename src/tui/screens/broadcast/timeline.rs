//! The game as a line: its frames, its turning points, and how far it has got.

use bowling::Game;
use ratatui::prelude::*;

use crate::card::Role;
use crate::odds::Story;
use crate::series::Round;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Chart, MARGIN, cells};

/// Bowlers can be a frame or two apart. A ball that is further behind than this starts a new
/// stretch of the timeline.
const MOST_DRIFT: usize = 2;
/// The columns left of the line, which show the state of playback. The chart's lines start at the
/// same column.
const STATE_WIDTH: u16 = MARGIN + Chart::SCALE_WIDTH + 2;
/// The fraction of a frame's stretch that is kept for the frame's number.
const NUMBER: f64 = 0.35;

/// A line with a stretch of equal length for each frame, in the order that the frames were keyed.
pub struct Timeline {
    /// The frame number that labels each stretch.
    frames: Vec<usize>,
    /// Positions on the line, from 0 to 1: one for the start of the game and one after each ball.
    positions: Vec<f64>,
}

impl Timeline {
    pub fn of(round: &Round) -> Self {
        let mut stretches: Vec<(usize, u32)> = Vec::new();
        for (_, ball) in round.balls() {
            match stretches.last_mut() {
                Some((frame, balls))
                    if (ball.frame()..=ball.frame() + MOST_DRIFT).contains(frame) =>
                {
                    *balls += 1;
                }
                _ => stretches.push((ball.frame(), 1)),
            }
        }
        let reached = stretches.last().map_or(0, |&(frame, _)| frame);
        stretches.extend((reached + 1..=Game::FRAMES).map(|frame| (frame, 0)));
        let mut positions = vec![NUMBER];
        for (start, &(_, balls)) in (0..).map(f64::from).zip(&stretches) {
            let share = |ball| f64::from(ball) / f64::from(balls + 1);
            positions.extend((1..=balls).map(|ball| start + NUMBER + (1.0 - NUMBER) * share(ball)));
        }
        for position in &mut positions {
            *position /= stretches.len() as f64;
        }
        Self { frames: stretches.into_iter().map(|(frame, _)| frame).collect(), positions }
    }

    /// The columns of an area that the line itself takes.
    pub fn columns(area: Rect) -> Rect {
        let columns =
            [Constraint::Length(STATE_WIDTH), Constraint::Fill(1), Constraint::Length(MARGIN)];
        let [_, line, _] = area.layout(&Layout::horizontal(columns));
        line
    }

    /// The position on the line after this many balls, from 0 to 1.
    pub fn along(&self, balls: usize) -> f64 {
        self.positions[balls]
    }

    pub fn render(
        &self,
        balls: usize,
        story: &Story,
        row: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let line = Self::columns(row);
        let head = self.column_of(balls, line);
        let mut write = |x: u16, sign: &str, role| {
            buffer.set_string(x, row.y, sign, Style::reset().patch(theme.style(role)));
        };
        write(line.x, &"─".repeat(line.width.into()), Role::Border);
        write(line.x, &"━".repeat((head - line.x).into()), Role::Plain);
        let is_roomy = usize::from(line.width) / self.frames.len() >= 6;
        let mut free_from = 0;
        for (stretch, frame) in self.frames.iter().enumerate() {
            let x = line.x + cells(usize::from(line.width) * stretch / self.frames.len());
            let (x, number) =
                if is_roomy { (x - 1, format!(" {frame} ")) } else { (x, frame.to_string()) };
            if x >= free_from {
                write(x, &number, Role::Muted);
                free_from = x + cells(number.len()) + 1;
            }
        }
        for &ball in story.highlights() {
            let sign = if story.clinched_by(ball).is_some() { "★" } else { "◆" };
            write(self.column_of(ball, line), sign, Role::Accent);
        }
        write(head, "●", Role::Strong);
    }

    /// How many balls had been bowled at the point that was clicked.
    pub fn balls_at(&self, story: &Story, row: Rect, position: Position) -> Option<usize> {
        let line = Self::columns(row);
        if !line.contains(position) {
            return None;
        }
        let distance = |&balls: &usize| self.column_of(balls, line).abs_diff(position.x);
        // If several balls share a column, prefer a turning point, because that is what was drawn.
        story.highlights().iter().copied().chain(0..self.positions.len()).min_by_key(distance)
    }

    fn column_of(&self, balls: usize, line: Rect) -> u16 {
        line.x + (self.along(balls) * f64::from(line.width)) as u16
    }
}
