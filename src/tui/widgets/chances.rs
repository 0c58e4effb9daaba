use ratatui::prelude::*;

use super::{Big, Carve, Framed, cells};
use crate::card::{Role, chance, text};
use crate::odds::Odds;
use crate::tui::theme::Theme;

const LONGEST_NAME: usize = 12;
const PERCENT: usize = " >99%".len();
const SWING: usize = " +99".len();
const USUAL_BAR: usize = 12;
const LABEL: &str = " To win ";
const GAP: u16 = 2;
/// Four letters and a figure.
const LEAST_COLUMN: u16 = 9;

/// A bar for each side's chance of winning or, with nobody to beat, the score to expect.
pub struct Chances<'a> {
    pub now: &'a [Odds],
    /// Before the latest ball, or empty to show no swings.
    pub before: &'a [Odds],
}

impl<'a> Chances<'a> {
    pub fn of(now: &'a [Odds]) -> Self {
        Self { now, before: &[] }
    }

    pub fn is_empty(&self) -> bool {
        self.now.is_empty()
    }

    /// What shows every side in one column, without a frame.
    pub fn rows(&self) -> u16 {
        cells(self.now.len())
    }

    /// The same, with its frame.
    pub fn height(&self) -> u16 {
        match self.rows() {
            0 => 0,
            1 => Big::LEAST_HEIGHT + Framed::EDGES,
            rows => rows.saturating_add(Framed::EDGES),
        }
    }

    /// What it would like, to show every side in this many rows.
    pub fn width(&self, height: u16) -> u16 {
        let (rows, margin) = match self.is_framed(height) {
            true => (height - Framed::EDGES, 2),
            false => (height.max(1), cells(LABEL.len())),
        };
        let column = cells(self.name_width() + 1 + USUAL_BAR + PERCENT) + GAP;
        match cells(self.now.len()).div_ceil(rows) {
            0 => 0,
            columns => columns.saturating_mul(column).saturating_add(margin),
        }
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let is_framed = self.is_framed(area.height);
        if let [alone] = self.now {
            let score = format!("{:.0}", alone.projected);
            let (words, area) = match is_framed {
                true => (score, Framed::named("On course for").render(area, buffer, theme)),
                false => (format!("On course for {score}"), area),
            };
            return Big(theme.span(words, Role::Bowler(alone.captain))).render(area, buffer);
        }
        let mut inside = area;
        if is_framed {
            let note = if self.before.is_empty() { "" } else { "▲▼ that ball" };
            inside = Framed { name: "Chance of winning", note }.render(area, buffer, theme);
        } else {
            theme.span(LABEL, Role::Muted).render(inside.take_left(cells(LABEL.len())), buffer);
            inside.width = inside.width.saturating_sub(1);
        }
        self.render_columns(inside, buffer, theme);
    }

    /// The frame goes before a side's row does, unless there must be columns anyway.
    fn is_framed(&self, height: u16) -> bool {
        height > Framed::EDGES && (height >= self.height() || (5..self.rows()).contains(&height))
    }

    fn render_columns(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let most_columns = ((area.width + GAP) / (LEAST_COLUMN + GAP)).max(1);
        let columns = cells(self.now.len()).div_ceil(area.height.max(1)).clamp(1, most_columns);
        let mut sides: Vec<usize> = (0..self.now.len()).collect();
        if cells(sides.len()) > columns * area.height {
            sides.sort_by(|&left, &right| self.now[right].chance.total_cmp(&self.now[left].chance));
        }
        let rows = cells(sides.len()).div_ceil(columns).min(area.height);
        let width = ((area.width + GAP) / columns).saturating_sub(GAP);
        let places = (0..columns).flat_map(|column| {
            (0..rows)
                .map(move |row| Rect::new(area.x + column * (width + GAP), area.y + row, width, 1))
        });
        for (side, place) in sides.into_iter().zip(places) {
            self.line(side, width.into(), theme).render(place, buffer);
        }
    }

    fn line(&self, side: usize, width: usize, theme: Theme) -> Line<'static> {
        let odds = &self.now[side];
        let role = Role::Bowler(odds.captain);
        let swing_width = if width >= 18 && !self.before.is_empty() { SWING } else { 0 };
        let room = width.saturating_sub(PERCENT + swing_width);
        let name_width = self.name_width().min(room).min((room / 2).max(6));
        let bar = room.saturating_sub(name_width + 1);
        let bar = if bar < 4 { 0 } else { bar };
        let filled = (odds.chance * bar as f64).round() as usize;
        let before = self.before.get(side).unwrap_or(odds);
        let swing = match chance::points(odds) - chance::points(before) {
            0 => String::new(),
            swing => format!(" {}{}", if swing > 0 { '▲' } else { '▼' }, swing.abs().min(99)),
        };
        Line::from(vec![
            theme.span(text::fit(&odds.name, name_width), role),
            theme.span(" ".repeat(bar.min(1)) + &"▇".repeat(filled), role),
            theme.span("░".repeat(bar - filled), Role::Border),
            theme.span(format!("{:>PERCENT$}", chance::percent(odds)), Role::Strong),
            theme.span(if swing_width > 0 { swing } else { String::new() }, Role::Plain),
        ])
    }

    fn name_width(&self) -> usize {
        self.now.iter().map(|odds| text::width(&odds.name)).max().unwrap_or(0).min(LONGEST_NAME)
    }
}
