//! The game as a line: its frames, its turning points, and how far it has got.

use ratatui::prelude::*;

use super::Broadcast;
use crate::card::Role;
use crate::tui::theme::Theme;
use crate::tui::widgets::Carve;

const LEGEND: &str = " ◆ turning points";
const LEGEND_WITH_WIN: &str = " ◆ swings  ★ won";

struct Areas {
    state: Rect,
    line: Rect,
    legend: Rect,
}

impl Broadcast {
    pub(super) fn render_timeline(
        &self,
        state: &str,
        row: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let areas = self.timeline_areas(row);
        theme.span(format!(" {state}"), Role::Strong).render(areas.state, buffer);
        let winning_ball = self
            .turning_points()
            .iter()
            .copied()
            .find(|&ball| self.story.clinched_by(ball).is_some());
        theme
            .span(if winning_ball.is_some() { LEGEND_WITH_WIN } else { LEGEND }, Role::Muted)
            .render(areas.legend, buffer);
        let column = |balls| self.column_of(balls, areas.line);
        let head = column(self.at.balls);
        let mut mark = |x: u16, sign: &str, role| {
            buffer.set_string(x, row.y, sign, Style::reset().patch(theme.style(role)));
        };
        for x in areas.line.left()..areas.line.right() {
            if x < head { mark(x, "━", Role::Accent) } else { mark(x, "─", Role::Border) }
        }
        let signs: Vec<u16> = self.turning_points().iter().map(|&ball| column(ball)).collect();
        let is_free = |x: u16| x != head && !signs.contains(&x) && x < areas.line.right();
        let (mut latest_frame, mut free_from) = (0, areas.line.x);
        for (before, (_, ball)) in self.whole_round().balls().enumerate() {
            if ball.frame() > latest_frame {
                latest_frame = ball.frame();
                let number = latest_frame.to_string();
                let fits = |&x: &u16| x >= free_from && (x..x + number.len() as u16).all(is_free);
                let start = column(before + 1);
                if let Some(x) = [start, start - 1, start + 1].into_iter().find(fits) {
                    mark(x, &number, Role::Muted);
                    free_from = x + 2;
                }
            }
        }
        signs.iter().for_each(|&x| mark(x, "◆", Role::Strong));
        winning_ball.into_iter().for_each(|ball| mark(column(ball), "★", Role::Accent));
        mark(head, "●", Role::Accent);
    }

    /// How many balls had been bowled at the point that was clicked.
    pub fn balls_at(&self, area: Rect, position: Position) -> Option<usize> {
        let line = self.timeline_areas(super::layout::timeline(area)).line;
        if !line.contains(position) {
            return None;
        }
        let distance = |&balls: &usize| self.column_of(balls, line).abs_diff(position.x);
        // Among the balls that share a column, it is the turning point that was drawn.
        let all = 0..=self.whole_round().ball_count();
        self.turning_points().iter().copied().chain(all).min_by_key(distance)
    }

    fn column_of(&self, balls: usize, line: Rect) -> u16 {
        let along = usize::from(line.width - 1) * balls / self.whole_round().ball_count().max(1);
        line.x + along as u16
    }

    fn timeline_areas(&self, mut row: Rect) -> Areas {
        let has_legend = row.width >= 70 && !self.turning_points().is_empty();
        let state = row.take_left(9);
        let line = row.take_left(row.width - if has_legend { 18 } else { 1 });
        Areas { state, line, legend: row }
    }
}
