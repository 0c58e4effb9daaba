//! The tabs that are lists: Schedule, Teams and Rules. Enter on a row opens its form.

use ratatui::prelude::*;

use super::row::Row;
use super::{Popup, Request, Tab, rules, schedule, teams};
use crate::card::Role;
use crate::league::Season;
use crate::series::printable;
use crate::text;
use crate::tui::keys::{Action, Target};
use crate::tui::screens::FileWork;
use crate::tui::theme::Theme;
use crate::tui::widgets::{PagedList, TakeStrips, within_margins};

const PAGE: usize = 10;

#[derive(Default)]
pub struct List {
    cursor: usize,
}

pub fn advice(tab: Tab) -> &'static str {
    match tab {
        Tab::Schedule => {
            "Enter changes a week's date, or a match's teams or lanes, or postpones it."
        }
        Tab::Teams => {
            "Enter changes a team or a bowler. The first on a roster bowl, in this order."
        }
        _ => "Enter changes a rule, for the whole season or from a week on.",
    }
}

impl List {
    /// The schedule opens at its next week.
    pub fn for_tab(tab: Tab, season: &Season) -> Self {
        let next = format!("Week {} ", season.latest_week() + 1);
        let is_next = |row: &Row| tab == Tab::Schedule && row.text.starts_with(&next);
        Self { cursor: rows(tab, season).iter().position(is_next).unwrap_or(0) }
    }

    pub(super) fn update(&mut self, action: Action, tab: Tab, season: &Season) -> Request {
        let mut rows = rows(tab, season);
        let last = rows.len() - 1;
        self.cursor = self.cursor.min(last);
        self.cursor = match action {
            Action::Up => self.cursor.saturating_sub(1),
            Action::Down => last.min(self.cursor + 1),
            Action::EarlierGame => self.cursor.saturating_sub(PAGE),
            Action::LaterGame => last.min(self.cursor + PAGE),
            Action::Click(Target::Item(index)) if index != self.cursor => index,
            Action::Confirm | Action::Click(Target::Item(_)) => {
                return match rows.swap_remove(self.cursor).form {
                    Some(form) => Request::Popup(Popup::Form(form)),
                    None => Request::Effect(FileWork::ListLeagues.into()),
                };
            }
            _ => self.cursor,
        };
        Request::Nothing
    }

    /// Once a bowler or a team has been added, the cursor goes to the row that adds the next bowler.
    pub fn keep_row(&mut self, rows_before: usize, tab: Tab, season: &Season) {
        let rows = rows(tab, season);
        if rows.len() > rows_before {
            self.cursor +=
                rows.iter().skip(self.cursor).position(|row| row.role == Role::Muted).unwrap_or(0);
        }
    }

    pub fn length(tab: Tab, season: &Season) -> usize {
        rows(tab, season).len()
    }

    pub fn render(&self, tab: Tab, season: &Season, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let rows = rows(tab, season);
        let list = self.list(rows.len(), area);
        let row = |index: usize| {
            theme.span(
                text::clip(&printable(&rows[index].text), list.area.width.into()),
                rows[index].role,
            )
        };
        list.render(row, buffer, theme);
        theme
            .span(list.more(), Role::Muted)
            .into_right_aligned_line()
            .render(within_margins(area), buffer);
    }

    pub fn action_at(
        &self,
        tab: Tab,
        season: &Season,
        area: Rect,
        position: Position,
    ) -> Option<Action> {
        let index = self.list(rows(tab, season).len(), area).item_at(position)?;
        Some(Action::Click(Target::Item(index)))
    }

    fn list(&self, length: usize, area: Rect) -> PagedList {
        let mut area = within_margins(area);
        area.take_top(1);
        PagedList { length, cursor: self.cursor.min(length - 1), area }
    }
}

/// The rows of a tab. There is always at least one row.
fn rows(tab: Tab, season: &Season) -> Vec<Row> {
    match tab {
        Tab::Schedule => schedule::rows(season),
        Tab::Teams => teams::rows(season),
        _ => rules::rows(season),
    }
}
