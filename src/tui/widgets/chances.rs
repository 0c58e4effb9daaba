use ratatui::prelude::*;

use super::{MARGIN, Section, TakeStrips, cells};
use crate::card::Role;
use crate::odds::Odds;
use crate::text;
use crate::tui::theme::Theme;
use crate::wording::chance;

const LONGEST_NAME: usize = 12;
const PERCENT: usize = " >99%".len();
const LABEL: &str = "To win ";
const GAP: u16 = 2;
/// The narrowest column, which fits four letters of a name and a percentage.
const LEAST_COLUMN: u16 = 9;
const WIDEST_COLUMN: u16 = 60;

/// A bar for each side's chance of winning or, with nobody to beat, the score to expect.
pub struct Chances<'a> {
    now: &'a [Odds],
}

impl<'a> Chances<'a> {
    pub fn of(now: &'a [Odds]) -> Self {
        Self { now }
    }

    /// The rows needed to show every side in one column, without a heading.
    fn rows(&self) -> u16 {
        cells(self.now.len())
    }

    /// The rows needed to show every side in one column, with the heading.
    fn height(&self) -> u16 {
        if self.now.is_empty() { 0 } else { self.rows().saturating_add(Section::HEIGHT) }
    }

    /// The fewest rows that give every side a figure, in a window of this width.
    pub fn rows_in_a_strip(&self, width: u16) -> u16 {
        let room = width.saturating_sub(2 * MARGIN + cells(LABEL.len()));
        self.rows().div_ceil(most_columns(room))
    }

    pub fn render(&self, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        if let [alone] = self.now {
            let score = theme.span(format!("{:.0}", alone.projected), Role::Bowler(alone.captain));
            return Line::from(vec![theme.span("On pace for ", Role::Muted), score])
                .render(area, buffer);
        }
        if self.now.is_empty() {
            return;
        }
        if self.has_heading(area.height) {
            area = Section::named("Chance of winning").render(area, buffer, theme);
        } else {
            theme.span(LABEL, Role::Muted).render(area.take_left(cells(LABEL.len())), buffer);
        }
        self.render_columns(area, buffer, theme);
    }

    /// When rows are short, the heading is dropped to keep the sides in one column. If they need
    /// more columns anyway, the heading stays.
    fn has_heading(&self, height: u16) -> bool {
        height >= self.height() || (4..self.rows()).contains(&height)
    }

    fn render_columns(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let columns =
            cells(self.now.len()).div_ceil(area.height.max(1)).clamp(1, most_columns(area.width));
        let mut sides: Vec<usize> = (0..self.now.len()).collect();
        if cells(sides.len()) > columns * area.height {
            sides.sort_by(|&left, &right| self.now[right].chance.total_cmp(&self.now[left].chance));
        }
        let rows = cells(sides.len()).div_ceil(columns).min(area.height);
        let width = ((area.width + GAP) / columns).saturating_sub(GAP).min(WIDEST_COLUMN);
        let line_areas = (0..columns).flat_map(|column| {
            (0..rows)
                .map(move |row| Rect::new(area.x + column * (width + GAP), area.y + row, width, 1))
        });
        for (side, line_area) in sides.into_iter().zip(line_areas) {
            self.line(side, width.into(), theme).render(line_area, buffer);
        }
    }

    fn line(&self, side: usize, width: usize, theme: Theme) -> Line<'static> {
        let odds = &self.now[side];
        let role = Role::Bowler(odds.captain);
        let room = width.saturating_sub(PERCENT);
        let name_width = self.name_width().min(room).min((room / 2).max(6));
        let bar = room.saturating_sub(name_width + 1);
        let bar = if bar < 4 { 0 } else { bar };
        let filled = (odds.chance * bar as f64).round() as usize;
        Line::from(vec![
            theme.span(text::fit(&odds.name, name_width), role),
            theme.span(" ".repeat(bar.min(1)) + &"━".repeat(filled), role),
            theme.span("─".repeat(bar - filled), Role::Border),
            theme.span(format!("{:>PERCENT$}", chance::percent(odds)), Role::Strong),
        ])
    }

    fn name_width(&self) -> usize {
        self.now.iter().map(|odds| text::width(&odds.name)).max().unwrap_or(0).min(LONGEST_NAME)
    }
}

fn most_columns(width: u16) -> u16 {
    ((width + GAP) / (LEAST_COLUMN + GAP)).max(1)
}
