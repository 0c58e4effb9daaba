//! One card, a pair of them, or every lane with the day's leaders.

use ratatui::prelude::*;

use super::Board;
use crate::card::Role;
use crate::store::Followed;
use crate::tui::model::LaneId;
use crate::tui::notice::Notice;
use crate::tui::screens::Screen;
use crate::tui::screens::overview::Overview;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Big, Carve, Framed, HighGames, Message, Title, cells};

/// A heading, a card for one bowler and its two lines.
const LEAST_PANE: u16 = 8;
const LEADERS_WIDTH: u16 = 32;

impl Board {
    pub(super) fn title_of_scores(&self) -> Title {
        let clock = self.watched.date.strftime("%R").to_string();
        match (&self.options.followed, self.panes.keys().next()) {
            (Followed::AllLanes, _) => {
                Title::new(Overview::new(&self.watched, None).summary(), clock, Role::Muted)
            }
            (Followed::Lanes(lanes), _) if self.panes.len() > 1 => {
                Title::new(format!("Lanes {lanes}"), clock, Role::Muted)
            }
            (_, Some(&lane)) => self.title_of(lane),
            (_, None) => Title::new("Bowling", clock, Role::Muted),
        }
    }

    pub(super) fn render_scores(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let lanes: Vec<LaneId> = self.panes.keys().copied().collect();
        // Large type needs width more than height, so a pair is side by side only if it is short of rows.
        let is_side_by_side = area.width >= 240 || (area.width >= 160 && area.height < 34);
        match lanes[..] {
            [] => self.render_waiting(None, area, buffer, theme),
            _ if self.options.followed == Followed::AllLanes => {
                self.render_overview(area, buffer, theme)
            }
            [only] => self.render_pane(only, area, buffer, theme),
            [_, _] if is_side_by_side || area.height >= 2 * LEAST_PANE => {
                let direction =
                    if is_side_by_side { Direction::Horizontal } else { Direction::Vertical };
                let places: [Rect; 2] =
                    Layout::new(direction, [Constraint::Fill(1); 2]).areas(area);
                for (&lane, mut place) in lanes.iter().zip(places) {
                    self.title_of(lane).render(place.take_top(1), buffer, theme);
                    self.render_pane(lane, place, buffer, theme);
                }
            }
            _ => self.render_overview(area, buffer, theme),
        }
    }

    fn title_of(&self, lane: LaneId) -> Title {
        let pane = &self.panes[&lane];
        let mut title = pane.card.title(&self.watched);
        if pane.sighting.series.is_none() {
            title.text.clear();
        } else if pane.sighting.is_missing {
            title.state = Some(("waiting for the file".to_owned(), Role::Error));
        }
        title
    }

    fn render_pane(&mut self, lane: LaneId, area: Rect, buffer: &mut Buffer, theme: Theme) {
        match self.panes.get_mut(&lane) {
            Some(pane) if pane.sighting.series.is_some() => {
                pane.card.draw(&self.watched, area, buffer, theme)
            }
            _ => self.render_waiting(Some(lane), area, buffer, theme),
        }
    }

    fn render_waiting(
        &self,
        lane: Option<LaneId>,
        mut area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let number = lane.and_then(|lane| self.watched[lane].number());
        let (large, small) = match (&self.options.followed, number) {
            (_, Some(number)) => (
                format!("Lane {number}"),
                format!("Lane {number} is free. Its scores will appear here."),
            ),
            (Followed::File(path), _) => {
                ("Ready".to_owned(), format!("Waiting for a series in {}", path.display()))
            }
            (Followed::AllLanes, _) => {
                ("Ready".to_owned(), "Waiting for a desk. Start one with: bowling desk".to_owned())
            }
            _ => (
                "Ready".to_owned(),
                "Nothing is being scored. The next ball will appear here.".to_owned(),
            ),
        };
        let notice = Notice::news(small);
        Message::new(&notice, theme)
            .render(area.take_bottom(Message::height(&notice, area.width, 3)), buffer);
        Big(theme.span(large, Role::Accent)).render(area, buffer);
    }

    fn render_overview(&self, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let overview = Overview::new(&self.watched, None);
        let wanted = if self.leaders.is_empty() {
            0
        } else {
            cells(self.leaders.len().min(3)) + Framed::EDGES
        };
        let mut for_tiles = area;
        let mut leaders = Rect::ZERO;
        if wanted > 0 && area.width >= 4 * LEADERS_WIDTH {
            for_tiles = area.take_left(area.width - LEADERS_WIDTH);
            leaders = area.take_top(cells(self.leaders.len()) + 8);
        } else {
            for_tiles.take_bottom(wanted.min(area.height / 3));
        }
        let grid = overview.grid(for_tiles);
        overview.render(&grid, buffer, theme);
        if wanted > 0 && leaders.is_empty() {
            area.take_top(grid.area.height);
            leaders = area.take_top(cells(self.leaders.len()) + 8);
        }
        HighGames { name: "Today's leaders", games: &self.leaders, date_format: None, theme }
            .render(leaders, buffer);
    }
}
