//! Draws one stage of one division: its table or bracket, a message, and a preview of the next
//! stage.

use ratatui::prelude::*;

use super::bracket::BracketView;
use super::feed::Feed;
use super::table::{StageTable, TableLine};
use crate::tournament::{Division, StageResult, State};
use crate::tui::notice::Notice;
use crate::tui::theme::Theme;
use crate::tui::widgets::{Message, Section, TakeStrips, cells, within_margins};

pub const MESSAGE_ROWS: u16 = 2;
/// A bracket is drawn under the table only if at least this many rows are free.
const LEAST_BRACKET: u16 = 6;

pub struct StageView<'a> {
    pub feed: &'a Feed,
    pub division: &'a Division,
    pub stage: usize,
    /// The index of the selected entrant in a table, or of the selected match in a bracket.
    pub selected: Option<usize>,
    pub theme: Theme,
}

impl StageView<'_> {
    pub fn result(&self) -> &StageResult {
        &self.division.stages[self.stage]
    }

    pub fn is_bracket(&self) -> bool {
        !self.feed.progress.tournament.stages[self.stage].counts_pins()
    }

    pub fn table_lines(&self, width: u16) -> Vec<TableLine> {
        let (progress, result) = (&self.feed.progress, self.result());
        let has_chances = self.stage == self.division.open_stage()
            && result.field.iter().any(|&one| self.feed.chances.get(one).is_some());
        let chances = has_chances.then_some(&self.feed.chances);
        StageTable {
            progress,
            stage: self.stage,
            result,
            chances,
            selected: self.selected,
            theme: self.theme,
        }
        .lines(width.into())
    }

    pub fn bracket(&self, stage: usize) -> BracketView<'_> {
        let selected = self.selected.filter(|_| stage == self.stage);
        BracketView {
            progress: &self.feed.progress,
            stage,
            result: &self.division.stages[stage],
            selected,
            theme: self.theme,
        }
    }

    pub fn render(&self, message: &Notice, area: Rect, buffer: &mut Buffer) {
        let [main, words, mut rest] = self.areas(area);
        if self.is_bracket() {
            self.bracket(self.stage).render(self.selected.unwrap_or(0), main, buffer);
        } else {
            for ((_, line), row) in self.lines_in(main).into_iter().zip(main.rows()) {
                line.render(row, buffer);
            }
        }
        Message::new(message, self.theme).render(words, buffer);
        let (stages, next) = (&self.feed.progress.tournament.stages, self.stage + 1);
        if let Some(stage) =
            stages.get(next).filter(|stage| !stage.counts_pins() && rest.height >= LEAST_BRACKET)
        {
            let is_waiting = self.division.stages[next].state == State::Waiting;
            let name = format!(
                "The {}{}",
                stage.title().to_lowercase(),
                if is_waiting { ", as it stands" } else { "" }
            );
            rest = Section::named(&name).render(rest, buffer, self.theme);
            rest.take_top(1);
            self.bracket(next).render(0, rest, buffer);
        }
    }

    /// The entrant or the match that is drawn at this position.
    pub fn item_at(&self, area: Rect, position: Position) -> Option<usize> {
        let [main, ..] = self.areas(area);
        let row = main.rows().position(|row| row.contains(position))?;
        if self.is_bracket() {
            self.bracket(self.stage).bout_at(self.selected.unwrap_or(0), main, position)
        } else {
            self.lines_in(main).get(row)?.0
        }
    }

    /// Returns the table's headings and as many rows around the selected row as fit.
    fn lines_in(&self, area: Rect) -> Vec<TableLine> {
        let mut lines = self.table_lines(area.width);
        let (rows, room) = (lines.len() - 1, usize::from(area.height.saturating_sub(1)));
        let selected =
            lines.iter().position(|(entrant, _)| entrant.is_some() && *entrant == self.selected);
        let hidden =
            selected.unwrap_or(0).saturating_sub(room * 2 / 3).min(rows.saturating_sub(room));
        lines.drain(1..=hidden);
        lines
    }

    /// Splits the area into three: the table or bracket, the message, and the rows left below them.
    fn areas(&self, mut area: Rect) -> [Rect; 3] {
        area.take_top(u16::from(area.height > 2 * LEAST_BRACKET));
        let room =
            Size::new(within_margins(area).width, area.height.saturating_sub(MESSAGE_ROWS + 1));
        let result = self.result();
        let wanted = if self.is_bracket() {
            self.bracket(self.stage).height(room)
        } else {
            cells(1 + result.standings.len() + usize::from(result.last_above_cut().is_some()))
        };
        let main = within_margins(area.take_top(wanted.min(room.height)));
        area.take_top(1);
        [main, area.take_top(MESSAGE_ROWS), within_margins(area)]
    }
}
