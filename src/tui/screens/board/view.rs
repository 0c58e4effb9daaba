//! Draws the board: one card, a pair of cards, or every lane with the day's leaders.

use ratatui::prelude::*;

use super::Board;
use crate::card::Role;
use crate::scene::Shot;
use crate::series::{Name, turn};
use crate::stats::Selection;
use crate::store::Followed;
use crate::text::SEPARATOR;
use crate::tui::model::CardId;
use crate::tui::notice::Notice;
use crate::tui::screens::Screen;
use crate::tui::screens::overview::Overview;
use crate::tui::theme::Theme;
use crate::tui::widgets::{
    Big, HighGames, LanePicture, MARGIN, Message, Pages, Scorecard, Section, TakeStrips, Title,
    cells, within_margins,
};
use crate::wording::evening;

/// The least height of a pane: a heading, a card for one bowler and two lines under it.
const LEAST_PANE: u16 = 8;
/// The rows kept for commentary under a card.
const UNDER_CARD: u16 = 3;
const LEADERS_WIDTH: u16 = 44;
const LEADERBOARD_WIDTH: u16 = 56;
/// The extra rows that a table takes: its title, its headings and a blank row above them.
const AROUND_TABLE: usize = 3;

impl Board {
    pub(super) fn title_of_scores(&self) -> Title {
        let text = match (&self.options.followed, self.panes.keys().next()) {
            (Followed::Today, _) => {
                let Selection { party, lanes } = &self.options.selection;
                let lanes = lanes.as_ref().map(|lanes| format!("Lanes {lanes}"));
                let parts =
                    [Some("Leaderboard".to_owned()), party.as_ref().map(Name::to_string), lanes];
                parts.into_iter().flatten().collect::<Vec<_>>().join(SEPARATOR)
            }
            (Followed::AllLanes, _) => Overview::new(&self.watched, None).summary(),
            (Followed::Lanes(lanes), _) if self.panes.len() > 1 => format!("Lanes {lanes}"),
            (_, Some(&lane)) => self.title_of(lane).text,
            (_, None) => "Bowling".to_owned(),
        };
        if self.is_stale {
            Title::new(text, "stale: the folder is not answering", Role::Error)
        } else if self
            .panes
            .values()
            .any(|pane| pane.watched_card.is_missing && pane.watched_card.series.is_some())
        {
            Title::new(text, "stale: waiting for the file", Role::Error)
        } else {
            Title::new(text, self.watched.clock.time_of_day(), Role::Muted)
        }
    }

    pub(super) fn render_scores(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let lanes: Vec<CardId> = self.panes.keys().copied().collect();
        // Large type needs width more than height, so two cards go side by side only in a window
        // that is very wide, or wide and short.
        let is_side_by_side = area.width >= 240 || (area.width >= 160 && area.height < 34);
        match lanes[..] {
            _ if self.options.followed == Followed::Today => {
                self.render_leaderboard(area, buffer, theme);
            }
            [] => self.render_waiting(None, area, buffer, theme),
            _ if self.options.followed == Followed::AllLanes => {
                self.render_overview(area, buffer, theme);
            }
            [only] => self.render_pane(only, area, buffer, theme),
            [_, _] if is_side_by_side || area.height >= 2 * LEAST_PANE => {
                let direction =
                    if is_side_by_side { Direction::Horizontal } else { Direction::Vertical };
                let pane_areas: [Rect; 2] =
                    Layout::new(direction, [Constraint::Fill(1); 2]).areas(area);
                for (&lane, mut pane_area) in lanes.iter().zip(pane_areas) {
                    self.title_of(lane).render(pane_area.take_top(1), buffer, theme);
                    self.render_pane(lane, pane_area, buffer, theme);
                }
            }
            _ => self.render_overview(area, buffer, theme),
        }
    }

    fn title_of(&self, lane: CardId) -> Title {
        let pane = &self.panes[&lane];
        let Title { badge, text, .. } = pane.card.title(&self.watched);
        let parts: Vec<String> =
            badge.into_iter().chain(pane.watched_card.series.is_some().then_some(text)).collect();
        Title { text: parts.join(SEPARATOR), ..Title::default() }
    }

    fn render_pane(&mut self, lane: CardId, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        match self.panes.get_mut(&lane) {
            Some(pane) if pane.watched_card.series.is_some() => {
                let round = self.watched[lane].series().current();
                let room = area
                    .height
                    .saturating_sub(Scorecard::least_height(round) + UNDER_CARD)
                    .min(area.height * 2 / 5);
                let height = LanePicture::HEIGHTS.into_iter().find(|&height| height <= room);
                if let Some(height) = height
                    .filter(|_| self.options.shows_ball && area.width >= LanePicture::LEAST_WIDTH)
                {
                    let strip = within_margins(area.take_bottom(height));
                    let latest = round.last_ball().map(|(entry, _)| entry).or(turn::up(round));
                    if let Some(entry) = latest
                        && let Some(shot) = Shot::of(entry, entry.balls().len().saturating_sub(1))
                    {
                        let scene =
                            shot.at(pane.time_in_shot(&self.watched).unwrap_or(Shot::AT_REST));
                        LanePicture { scene, bowler: entry.id(), cheer: None, theme }
                            .render(strip, buffer);
                    }
                }
                pane.card.draw(&self.watched, area, buffer, theme);
            }
            _ => self.render_waiting(Some(lane), area, buffer, theme),
        }
    }

    fn render_waiting(
        &self,
        lane: Option<CardId>,
        mut area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let number = lane.and_then(|lane| self.watched[lane].number());
        let (large, small) = match (&self.options.followed, number) {
            (_, Some(number)) if lane.is_some_and(|lane| self.watched.is_out_of_order(lane)) => {
                (format!("Lane {number}"), format!("Lane {number} is out of order."))
            }
            (_, Some(number)) if let Some(holder) = self.watched.evening.holder_of(number) => (
                format!("Lane {number}"),
                format!("This lane's match is scored on lane {}.", holder.lane()),
            ),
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

    /// The tiles get their room first, and the day's best games have what is left.
    fn render_overview(&self, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
        let overview = Overview::new(&self.watched, None);
        let grid = overview.grid(area);
        overview.render(&grid, buffer, theme);
        area.take_top(grid.area.height);
        let leaders = self.show.todays_leaders();
        if !leaders.is_empty() && area.height > Section::HEIGHT {
            let area = area.centered_horizontally(Constraint::Max(LEADERS_WIDTH));
            HighGames { name: "Today's leaders", games: leaders, date_format: None, theme }
                .render(area, buffer);
        }
    }

    /// Draws the tables in as many columns as they need, because nobody can scroll a board.
    fn render_leaderboard(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let tables = evening::leaderboard(&self.leaderboard, None);
        let rows: usize = tables.tables.iter().map(|table| table.rows.len() + AROUND_TABLE).sum();
        let columns = cells(rows).saturating_add(2).div_ceil(area.height.max(1));
        let area = area.centered_horizontally(Constraint::Max(
            columns.saturating_mul(LEADERBOARD_WIDTH).saturating_add(2 * MARGIN),
        ));
        Pages::in_columns_of(LEADERBOARD_WIDTH).render_tables(&tables, area, buffer, theme);
    }
}
