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

pub(super) fn title_of_scores(board: &Board) -> Title {
    let text = match (&board.options.followed, board.panes.keys().next()) {
        (Followed::Today, _) => {
            let Selection { party, lanes } = &board.options.selection;
            let lanes = lanes.as_ref().map(|lanes| format!("Lanes {lanes}"));
            let parts =
                [Some("Leaderboard".to_owned()), party.as_ref().map(Name::to_string), lanes];
            parts.into_iter().flatten().collect::<Vec<_>>().join(SEPARATOR)
        }
        (Followed::AllLanes, _) => Overview::new(&board.watched, None).summary(),
        (Followed::Lanes(lanes), _) if board.panes.len() > 1 => format!("Lanes {lanes}"),
        (_, Some(&lane)) => title_of(board, lane).text,
        (_, None) => "Bowling".to_owned(),
    };
    if board.is_stale {
        Title::new(text, "stale: the folder is not answering", Role::Error)
    } else if board
        .panes
        .values()
        .any(|pane| pane.watched_card.is_missing && pane.watched_card.series.is_some())
    {
        Title::new(text, "stale: waiting for the file", Role::Error)
    } else {
        Title::new(text, board.watched.clock.time_of_day(), Role::Muted)
    }
}

pub(super) fn render_scores(board: &mut Board, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let card_ids: Vec<CardId> = board.panes.keys().copied().collect();
    // Large type needs width more than height, so two cards go side by side only in a window
    // that is very wide, or wide and short.
    let is_side_by_side = area.width >= 240 || (area.width >= 160 && area.height < 34);
    match card_ids[..] {
        _ if board.options.followed == Followed::Today => {
            render_leaderboard(board, area, buffer, theme);
        }
        [] => render_waiting(board, None, area, buffer, theme),
        _ if board.options.followed == Followed::AllLanes => {
            render_overview(board, area, buffer, theme);
        }
        [only] => render_pane(board, only, area, buffer, theme),
        [_, _] if is_side_by_side || area.height >= 2 * LEAST_PANE => {
            let direction =
                if is_side_by_side { Direction::Horizontal } else { Direction::Vertical };
            let pane_areas: [Rect; 2] =
                Layout::new(direction, [Constraint::Fill(1); 2]).areas(area);
            for (&card_id, mut pane_area) in card_ids.iter().zip(pane_areas) {
                title_of(board, card_id).render(pane_area.take_top(1), buffer, theme);
                render_pane(board, card_id, pane_area, buffer, theme);
            }
        }
        _ => render_overview(board, area, buffer, theme),
    }
}

fn title_of(board: &Board, card_id: CardId) -> Title {
    let pane = &board.panes[&card_id];
    let Title { badge, text, .. } = pane.card.title(&board.watched);
    let parts: Vec<String> =
        badge.into_iter().chain(pane.watched_card.series.is_some().then_some(text)).collect();
    Title { text: parts.join(SEPARATOR), ..Title::default() }
}

fn render_pane(
    board: &mut Board,
    card_id: CardId,
    mut area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    match board.panes.get_mut(&card_id) {
        Some(pane) if pane.watched_card.series.is_some() => {
            let round = board.watched[card_id].series().current();
            let room = area
                .height
                .saturating_sub(Scorecard::least_height(round) + UNDER_CARD)
                .min(area.height * 2 / 5);
            let height = LanePicture::HEIGHTS.into_iter().find(|&height| height <= room);
            if let Some(height) = height
                .filter(|_| board.options.shows_ball && area.width >= LanePicture::LEAST_WIDTH)
            {
                let strip = within_margins(area.take_bottom(height));
                let latest = round.last_ball().map(|(entry, _)| entry).or(turn::up(round));
                if let Some(entry) = latest
                    && let Some(shot) = Shot::of(entry, entry.balls().len().saturating_sub(1))
                {
                    let scene = shot.at(pane.time_in_shot(&board.watched).unwrap_or(Shot::AT_REST));
                    LanePicture { scene, bowler: entry.id(), cheer: None, theme }
                        .render(strip, buffer);
                }
            }
            pane.card.draw(&board.watched, area, buffer, theme);
        }
        _ => render_waiting(board, Some(card_id), area, buffer, theme),
    }
}

fn render_waiting(
    board: &Board,
    card_id: Option<CardId>,
    mut area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let number = card_id.and_then(|card_id| board.watched[card_id].number());
    let (large, small) = match (&board.options.followed, number) {
        (_, Some(number))
            if card_id.is_some_and(|card_id| board.watched.is_out_of_order(card_id)) =>
        {
            (format!("Lane {number}"), format!("Lane {number} is out of order."))
        }
        (_, Some(number)) if let Some(holder) = board.watched.evening.holder_of(number) => (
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
fn render_overview(board: &Board, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
    let overview = Overview::new(&board.watched, None);
    let grid = overview.grid(area);
    overview.render(&grid, buffer, theme);
    area.take_top(grid.area.height);
    let leaders = board.show.todays_leaders();
    if !leaders.is_empty() && area.height > Section::HEIGHT {
        let area = area.centered_horizontally(Constraint::Max(LEADERS_WIDTH));
        HighGames { name: "Today's leaders", games: leaders, date_format: None, theme }
            .render(area, buffer);
    }
}

/// Draws the tables in as many columns as they need, because nobody can scroll a board.
fn render_leaderboard(board: &Board, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let tables = evening::leaderboard(&board.leaderboard, None);
    let rows: usize = tables.tables.iter().map(|table| table.rows.len() + AROUND_TABLE).sum();
    let columns = cells(rows).saturating_add(2).div_ceil(area.height.max(1));
    let area = area.centered_horizontally(Constraint::Max(
        columns.saturating_mul(LEADERBOARD_WIDTH).saturating_add(2 * MARGIN),
    ));
    Pages::in_columns_of(LEADERBOARD_WIDTH).render_tables(&tables, area, buffer, theme);
}
