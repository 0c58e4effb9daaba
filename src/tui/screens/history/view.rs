//! The history's layout: the filter, the list, and a preview or a menu below.

use ratatui::prelude::*;

use super::{History, Mode, Notice};
use crate::card::{Card, Focus, Role, text};
use crate::store::Listed;
use crate::tui::keys::Context;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Carve, Message, Scorecard, TitleBar, cells, field, key_list};

const WIDEST: u16 = 140;

impl History {
    pub(super) fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut area = area.centered_horizontally(Constraint::Max(WIDEST));
        let count = format!("{} of {}", self.matches.len(), self.listing.len());
        TitleBar { title: "History", state: (&count, Role::Muted), theme }
            .render(area.take_top(1), buffer);
        field(" Type a name: ", &self.filter, area.width, theme).render(area.take_top(1), buffer);
        let question = (self.mode == Mode::Deleting)
            .then(|| Notice::new("Delete this series? It goes to the trash folder.", Role::Error));
        if let Some(notice) = self.notice.as_ref().or(question.as_ref()) {
            Message { notice, theme }
                .render(area.take_bottom(notice.height(area.width, 3)), buffer);
        }
        area.take_top(u16::from(area.height > 12));

        let Some(selected) = self.selected() else {
            let text = match self.listing.is_empty() {
                true => {
                    "Nothing is saved yet. Run bowling and key in a ball: every series is saved by itself, and shows here."
                }
                false => "No series has that name. Esc clears the filter.",
            };
            return Message { notice: &Notice::news(text), theme }.render(area, buffer);
        };
        let menu = key_list(Context::Chosen, area.width, theme);
        let list_height = match self.mode {
            Mode::Chosen => {
                area.height.saturating_sub(cells(menu.len())).clamp(1, (area.height / 3).max(1))
            }
            _ if area.height < 10 => area.height.saturating_sub(5).max(1),
            _ => area.height * 2 / 5,
        };
        self.render_list(area.take_top(list_height.min(cells(self.matches.len()))), buffer, theme);
        area.take_top(u16::from(area.height > 8));
        match &selected.series {
            _ if self.mode == Mode::Chosen => Text::from(menu).render(area, buffer),
            Ok(series) => {
                let last_bowled = series.begun_rounds().next_back().map_or(0, |(game, _)| game);
                Scorecard::new(
                    Card::of(series, last_bowled, Focus::Nothing),
                    area.width,
                    area.height,
                )
                .render(area, buffer, theme);
            }
            Err(why) => Message {
                notice: &Notice::refusal(format!("{}: {why}", selected.path.display())),
                theme,
            }
            .render(area, buffer),
        }
    }

    fn render_list(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let page = usize::from(area.height).max(1);
        let rows = self.listed().enumerate().skip(self.cursor / page * page).zip(area.rows());
        for ((index, listed), row) in rows {
            let (pointer, role) = match listed.series {
                _ if index == self.cursor => ('▶', Role::Pointer),
                Ok(_) => (' ', Role::Plain),
                Err(_) => (' ', Role::Error),
            };
            let line = format!("{pointer}{}", describe(listed, area.width < 60));
            theme.span(text::fit(&line, area.width.into()), role).render(row, buffer);
        }
    }
}

fn describe(listed: &Listed, is_narrow: bool) -> String {
    let [date, title, scores] = listed.outline();
    let date = text::fit(
        date.get(..if is_narrow { 10 } else { 16 }).unwrap_or(&date),
        if is_narrow { 10 } else { 16 },
    );
    if title.is_empty() {
        format!("{date}  {scores}")
    } else {
        format!("{date}  {title}: {scores}")
    }
}
