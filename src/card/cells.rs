//! What goes in each of one bowler's cells.

use bowling::{Ball, Frame};

use super::canvas::Canvas;
use super::font::{Lettering, Size};
use super::layout::{Column, Row, USUAL_BOX};
use super::scale::LARGE_MARK;
use super::{Card, Focus, Layout, Role, Segment, boxes, summary, text};
use crate::series::{BLIND_MARK, Entry, FrameRef, Totals};

pub(super) struct Cells<'a> {
    card: &'a Card<'a>,
    layout: &'a Layout,
    row: Row<'a>,
    entry: &'a Entry,
    frames: Vec<Frame<'a>>,
    is_pointed_at: bool,
}

type Cell = Vec<Vec<Segment>>;

impl<'a> Cells<'a> {
    pub fn new(card: &'a Card<'a>, layout: &'a Layout, row: Row<'a>) -> Self {
        let entry = row.entry;
        let is_pointed_at = card.bowler() == Some(entry.id);
        Self { card, layout, row, entry, frames: entry.frames().collect(), is_pointed_at }
    }

    pub fn is_selected(&self, column: Column) -> bool {
        match self.card.focus {
            Focus::Frame(at, _) | Focus::Move(at, _) => {
                at.bowler == self.entry.id && column == Column::Frame(at.frame)
            }
            _ => false,
        }
    }

    pub fn cell(&self, column: Column, width: usize) -> Cell {
        let mut canvas = Canvas::new(width, self.row.height, Role::Plain);
        let game_totals = self.card.game_totals.bowler(self.entry.id);
        match column {
            Column::Name => return self.name(width),
            Column::Frame(number) => self.frame(&mut canvas, number, width),
            // Someone who had gone home has no score, not a score of nothing.
            Column::Total | Column::WithHandicap if self.entry.sat_out() => {}
            Column::Total => self.game_total(&mut canvas, game_totals, width),
            Column::WithHandicap => {
                number(&mut canvas, 0, game_totals.with_handicap, width, Role::Accent)
            }
            Column::Earlier(game) => {
                let round = &self.card.earlier[game];
                if let Some(entry) = round.entry(self.entry.id)
                    && round.has_begun()
                    && !entry.sat_out()
                {
                    self.totals(
                        &mut canvas,
                        entry.totals(round.handicap_rules()),
                        width,
                        Role::Plain,
                    );
                }
            }
            Column::Series => {
                self.totals(
                    &mut canvas,
                    self.card.series_totals.bowler(self.entry.id),
                    width,
                    Role::Strong,
                );
            }
        }
        canvas.into_rows()
    }

    fn name(&self, width: usize) -> Cell {
        let role =
            if self.is_pointed_at { Role::Up(self.entry.id) } else { Role::Bowler(self.entry.id) };
        let line = |words: &str, role| vec![Segment::new(text::fit(words, width), role)];
        let name = self.pointed_name();
        let Some(large) = self.layout.scale.large() else {
            if self.row.height > 1 {
                return vec![
                    line(&name, role),
                    line(&format!(" {}", self.notes(width - 1)), Role::Muted),
                ];
            }
            let status =
                summary::status(self.entry).map(|word| format!(" ({word})")).unwrap_or_default();
            return vec![line(
                &(text::clip(&name, width.saturating_sub(status.len())) + &status),
                role,
            )];
        };
        // Large type has no accents and only one script, so the name is in small type too.
        let status_width = summary::status(self.entry).map_or(0, |word| word.len() + 2);
        let name = text::clip(&name, width.saturating_sub(status_width));
        let notes = self.notes(width.saturating_sub(text::width(&name) + 2));
        let large = self.large_name(large.total, width - 2);
        let gap = (self.row.height - 1).saturating_sub(large.len());
        let below = std::iter::repeat_n(String::new(), gap / 2)
            .chain(large)
            .chain(std::iter::repeat(String::new()));
        let lines =
            [format!("{name}  {notes}")].into_iter().chain(below.map(|large| format!(" {large}")));
        lines.take(self.row.height).map(|words| line(&words, role)).collect()
    }

    fn pointed_name(&self) -> String {
        let is_next_for_other_team = || {
            matches!(self.card.focus, Focus::NextBall)
                && self.entry.team.is_some()
                && self.card.round.up_for_each_team().any(|up| up.id == self.entry.id)
        };
        let pointer = match self.is_pointed_at {
            true => '▶',
            false if is_next_for_other_team() => '▷',
            false => ' ',
        };
        match self.card.focus {
            Focus::Move(..) | Focus::Numbered(_) => {
                format!("{pointer}{} {}", self.row.place + 1, self.entry.label())
            }
            _ => format!("{pointer}{}", self.entry.label()),
        }
    }

    /// The name as large as fits, or as much of it as does. Nothing if the font lacks its letters.
    fn large_name(&self, largest: Size, width: usize) -> Vec<String> {
        let name = self.entry.label();
        let words = name.rmatch_indices(' ').map(|(end, _)| end);
        let letters = name.char_indices().rev().map(|(end, _)| end);
        let ends = [name.len()].into_iter().chain(words).chain(letters);
        let lines = ends.map_while(|end| Lettering::of(&name[..end])).find_map(|name| {
            largest
                .and_smaller()
                .find(|&size| name.width(size) <= width)
                .map(|size| name.lines(size))
        });
        lines.unwrap_or_default()
    }

    /// The handicap and standing, and the best possible score if there is room.
    fn notes(&self, width: usize) -> String {
        let mut notes = summary::notes(self.card.round, self.entry);
        if self.entry.next_ball().is_some() {
            notes.push(format!("max {}", self.entry.max_score()));
            if notes.join(" ").len() > width {
                notes.pop();
            }
        }
        notes.join(" ")
    }

    fn game_total(&self, canvas: &mut Canvas, totals: Totals, width: usize) {
        let role = Role::Bowler(self.entry.id);
        let Some(large) = self.layout.scale.large() else {
            return self.totals(canvas, totals, width, role);
        };
        let spare_rows = self.row.height - large.total.rows();
        canvas.write_up_to(
            width - 1,
            spare_rows.div_ceil(2),
            &totals.scratch.to_string(),
            Some(large.total),
            role,
        );
        if self.card.has_handicaps {
            canvas.write_up_to(
                width - 1,
                0,
                &format!("{} with hcp", totals.with_handicap),
                None,
                Role::Accent,
            );
        }
    }

    fn totals(&self, canvas: &mut Canvas, totals: Totals, width: usize, role: Role) {
        let y = (self.row.height - 1) / 2;
        number(canvas, y, totals.scratch, width, role);
        if self.card.has_handicaps && !self.layout.has_handicap_column(self.card) {
            number(canvas, y + 1, totals.with_handicap, width, Role::Accent);
        }
    }

    fn frame(&self, canvas: &mut Canvas, number: usize, width: usize) {
        let here = FrameRef { bowler: self.entry.id, frame: number };
        let (balls, total) = match (self.card.focus, self.frames.get(number - 1)) {
            (Focus::Frame(at, typed), _) if at == here && !typed.is_empty() => (typed, None),
            (_, Some(&frame)) if self.entry.is_blind_in(number) => {
                canvas.write(self.layout.slot_offset(number, 1), 0, BLIND_MARK, Role::Muted);
                (&[][..], self.entry.running_total(frame))
            }
            (_, Some(&frame)) => (frame.balls(), self.entry.running_total(frame)),
            (_, None) => (&[][..], None),
        };
        for (slot, &ball) in balls.iter().enumerate() {
            self.mark(
                canvas,
                ball,
                self.layout
                    .slot_offset(number, slot + usize::from(boxes::are_both_filled_by(ball))),
            );
        }
        let mark_size = self.layout.scale.mark_size();
        if let Some(next) = self.entry.next_ball()
            && next.frame() == number
            && self.is_pointed_at
            && matches!(self.card.focus, Focus::NextBall)
        {
            let x = self.layout.slot_offset(number, next.ball() - 1);
            match mark_size {
                Some(_) => canvas.write_up_to(
                    x + LARGE_MARK,
                    0,
                    "_",
                    mark_size,
                    Role::Bowler(self.entry.id),
                ),
                None => canvas.write(x, 0, "_", Role::Up(self.entry.id)),
            }
        }
        if let Some(total) = total {
            let size = self.layout.scale.large().map(|large| large.running_total);
            let margin = match size {
                Some(_) => {
                    (width.saturating_sub(self.layout.box_width) + 2) / 2 - usize::from(width < 9)
                }
                None if self.layout.box_width < USUAL_BOX => 0,
                None => self.layout.slot_offset(1, 0),
            };
            canvas.write_up_to(
                width - margin,
                mark_size.map_or(1, Size::rows),
                &total.to_string(),
                size,
                Role::Plain,
            );
        }
        if self.is_selected(Column::Frame(number)) {
            canvas.restyle(Role::Selected);
        }
    }

    fn mark(&self, canvas: &mut Canvas, ball: Ball, x: usize) {
        let (mark, role) = (ball.mark().to_string(), Role::of_ball(ball));
        match (self.layout.scale.mark_size(), role) {
            (Some(size), _) => {
                canvas.write_up_to(x + LARGE_MARK, 0, &mark, Some(size), role);
                if role == Role::Split {
                    canvas.write(x, 1, "S", role);
                }
            }
            (None, Role::Split) if self.layout.box_width < USUAL_BOX => {
                canvas.write(x.saturating_sub(1), 0, &format!("S{mark}"), role);
            }
            (None, Role::Split) => canvas.write(x - 1, 0, &format!("({mark})"), role),
            (None, _) => canvas.write(x, 0, &mark, role),
        }
    }
}

/// A figure near the right of its cell.
fn number(canvas: &mut Canvas, y: usize, value: u32, width: usize, role: Role) {
    let digits = value.to_string();
    let margin = (width.saturating_sub(3) / 2).min(width.saturating_sub(digits.len()));
    canvas.write_up_to(width - margin, y, &digits, None, role);
}
