//! A stepladder or a knockout, drawn as boxes that lead to the champion.

use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType};

use crate::card::Role;
use crate::text;
use crate::tournament::{Bout, Format, Progress, Seat, StageResult, State, lanes};
use crate::tui::theme::Theme;
use crate::tui::widgets::cells;
use crate::wording::tournament as wording;

const BOX_HEIGHT: u16 = 4;
const BOX_WIDTHS: [u16; 2] = [15, 26];
const BETWEEN_BOXES: u16 = 3;
/// The room at the right for the champion's name.
const CHAMPION_WIDTH: u16 = 12;
/// How many rows higher each match of a stepladder is drawn than the match before, if there is
/// room.
const RISE: u16 = 3;

pub struct BracketView<'a> {
    pub progress: &'a Progress,
    pub stage: usize,
    pub result: &'a StageResult,
    /// The index of the selected match.
    pub selected: Option<usize>,
    pub theme: Theme,
}

impl BracketView<'_> {
    /// Works out where each match's box is in the whole drawing, which may be larger than `room`.
    fn boxes(&self, room: Size) -> Vec<Rect> {
        let bouts = &self.result.bouts;
        let rounds = cells(bouts.last().map_or(1, |last| last.round + 1));
        let share = room.width.saturating_sub(CHAMPION_WIDTH) / rounds;
        let width = share.saturating_sub(BETWEEN_BOXES).clamp(BOX_WIDTHS[0], BOX_WIDTHS[1]);
        let mut tops = vec![0; bouts.len()];
        if matches!(self.progress.tournament.stages[self.stage].format, Format::Stepladder(_)) {
            let rise = (room.height.saturating_sub(BOX_HEIGHT) / (rounds - 1).max(1)).min(RISE);
            for (top, steps_left) in tops.iter_mut().rev().zip(0..) {
                *top = rise * steps_left;
            }
        } else if let Some(last) = bouts.last() {
            position_knockout(last, bouts, &mut 0, &mut tops);
        }
        let position = |(bout, top): (&Bout, u16)| {
            Rect::new(cells(bout.round) * (width + BETWEEN_BOXES), top, width, BOX_HEIGHT)
        };
        bouts.iter().zip(tops).map(position).collect()
    }

    pub fn height(&self, room: Size) -> u16 {
        self.boxes(room).iter().map(|position| position.bottom()).max().unwrap_or(0)
    }

    /// If the drawing is larger than `area`, this shows the part around the match with index
    /// `focus`.
    pub fn render(&self, focus: usize, area: Rect, buffer: &mut Buffer) {
        let boxes = self.boxes(area.as_size());
        let Some(last) = boxes.last() else { return };
        let size = Size::new(
            last.right() + CHAMPION_WIDTH.max(area.width.saturating_sub(last.right())),
            self.height(area.as_size()),
        );
        let mut whole = Buffer::empty(Rect::from((Position::ORIGIN, size)));
        for (bout, &position) in self.result.bouts.iter().zip(&boxes) {
            self.draw_box(bout, position, &mut whole);
            for (row, seat) in (position.y + 1..).zip(&bout.seats) {
                if let Some(from) = seat.after {
                    self.connect(boxes[from], Position::new(position.x, row), &mut whole);
                }
            }
        }
        self.draw_champion(*last, &mut whole);
        let origin = self.origin(&boxes, focus, size, area);
        for position in area.positions() {
            let from =
                Position::new(position.x - area.x + origin.x, position.y - area.y + origin.y);
            if let Some(cell) = whole.cell(from) {
                buffer[position] = cell.clone();
            }
        }
    }

    /// The index of the match that is drawn at this position.
    pub fn bout_at(&self, focus: usize, area: Rect, position: Position) -> Option<usize> {
        let boxes = self.boxes(area.as_size());
        let size = Size::new(boxes.last()?.right() + CHAMPION_WIDTH, self.height(area.as_size()));
        let origin = self.origin(&boxes, focus, size, area);
        let at = Position::new(
            position.x.checked_sub(area.x)? + origin.x,
            position.y.checked_sub(area.y)? + origin.y,
        );
        boxes.iter().position(|position| position.contains(at))
    }

    /// Returns the top left corner of the part of the drawing that is in view.
    fn origin(&self, boxes: &[Rect], focus: usize, whole: Size, area: Rect) -> Position {
        let position = boxes[focus.min(boxes.len() - 1)];
        let x = position.x.min(whole.width.saturating_sub(area.width));
        let y = (position.y + BOX_HEIGHT / 2).saturating_sub(area.height / 2);
        Position::new(x, y.min(whole.height.saturating_sub(area.height)))
    }

    fn draw_box(&self, bout: &Bout, position: Rect, buffer: &mut Buffer) {
        let (theme, name) = (self.theme, wording::match_name(bout, &self.result.bouts));
        let lanes = lanes::of_match(self.progress, self.stage, self.result, bout)
            .filter(|_| bout.is_open());
        let title = lanes
            .map(|lanes| format!(" {name} · lanes {lanes} "))
            .filter(|title| cells(text::width(title)) + 2 <= position.width);
        let is_selected = self.selected == Some(bout.number - 1);
        let title = theme.span(
            title.unwrap_or(format!(" {name} ")),
            if is_selected { Role::Pointer } else { Role::Muted },
        );
        let border = theme.style(if is_selected { Role::Strong } else { Role::Border });
        let block =
            Block::bordered().border_type(BorderType::Rounded).border_style(border).title(title);
        for ((index, seat), row) in bout.seats.iter().enumerate().zip(block.inner(position).rows())
        {
            self.seat_line(bout, seat, bout.winner.map(|winner| winner == index), row.width.into())
                .render(row, buffer);
        }
        block.render(position, buffer);
    }

    fn seat_line(
        &self,
        bout: &Bout,
        seat: &Seat,
        has_won: Option<bool>,
        width: usize,
    ) -> Line<'static> {
        let theme = self.theme;
        let Some(entrant) = seat.entrant else {
            return theme.span("   the winner", Role::Muted).into();
        };
        let figure = wording::match_figure(bout, seat);
        let name = text::fit(
            self.progress.tournament.name_of(entrant),
            width.saturating_sub(4 + text::width(&figure)),
        );
        let role = if has_won == Some(false) { Role::Muted } else { Role::Strong };
        Line::from_iter([
            theme.span(format!("{:>2} ", self.result.seed_of(entrant).unwrap_or(0)), Role::Muted),
            theme.span(name, role),
            theme.span(
                format!(" {figure}"),
                if has_won == Some(true) { Role::Accent } else { role },
            ),
        ])
    }

    /// Draws a line from a match's box to the seat that its winner takes.
    fn connect(&self, from: Rect, to: Position, buffer: &mut Buffer) {
        let style = self.theme.style(Role::Border);
        let (start, bend) = (from.y + if to.y > from.y + 1 { 2 } else { 1 }, from.right() + 1);
        let corners = match start.cmp(&to.y) {
            std::cmp::Ordering::Less => ["╮", "╰"],
            std::cmp::Ordering::Equal => ["─", "─"],
            std::cmp::Ordering::Greater => ["╯", "╭"],
        };
        for y in start.min(to.y)..start.max(to.y) {
            buffer.set_string(bend, y, "│", style);
        }
        buffer.set_string(from.right() - 1, start, format!("├─{}", corners[0]), style);
        buffer.set_string(
            bend,
            to.y,
            format!("{}{}┤", corners[1], "─".repeat((to.x - bend - 1).into())),
            style,
        );
    }

    fn draw_champion(&self, last: Rect, buffer: &mut Buffer) {
        let winner = self
            .result
            .bouts
            .last()
            .and_then(Bout::winning_entrant)
            .filter(|_| self.result.state == State::Bowled);
        let is_last_stage = self.stage + 1 == self.progress.tournament.stages.len();
        let name = winner.map_or(if is_last_stage { "Champion" } else { "Winner" }, |winner| {
            self.progress.tournament.name_of(winner)
        });
        let words =
            text::clip(&format!(" ★ {name}"), (buffer.area.width - last.right() - 1).into());
        let line = Line::from_iter([
            self.theme.span("├─", Role::Border),
            self.theme.span(words, Role::Accent),
        ]);
        buffer.set_line(last.right() - 1, last.y + 1, &line, buffer.area.width);
    }
}

/// Puts a match half way between the two that lead to it. `next_free` is the first row that no
/// box has taken.
fn position_knockout(bout: &Bout, all: &[Bout], next_free: &mut u16, tops: &mut [u16]) -> u16 {
    let feeders = bout.seats.iter().filter_map(|seat| seat.after);
    let earlier: Vec<u16> =
        feeders.map(|index| position_knockout(&all[index], all, next_free, tops)).collect();
    tops[bout.number - 1] =
        earlier.iter().sum::<u16>().checked_div(cells(earlier.len())).unwrap_or_else(|| {
            *next_free += BOX_HEIGHT;
            *next_free - BOX_HEIGHT
        });
    tops[bout.number - 1]
}
