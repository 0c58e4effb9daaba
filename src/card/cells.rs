//! What goes in each of one bowler's cells.

use bowling::{Ball, Frame};

use super::layout::{Column, Density};
use super::{BIG_GLYPH, Card, Focus, Layout, Role, Segment, summary, text};
use crate::series::{Entry, FrameRef, Totals};

pub(super) struct Cell {
    pub rows: Vec<Vec<Segment>>,
    /// Large text, each at its distance from the cell's left edge.
    pub large: Vec<(usize, Segment)>,
    pub selected: bool,
}

pub(super) struct Cells<'a> {
    card: &'a Card<'a>,
    layout: &'a Layout,
    /// In the lineup, from 0.
    place: usize,
    entry: &'a Entry,
    frames: Vec<Frame<'a>>,
    pointed_at: bool,
}

impl<'a> Cells<'a> {
    pub fn new(card: &'a Card<'a>, layout: &'a Layout, place: usize, entry: &'a Entry) -> Self {
        let pointed_at = card.bowler() == Some(entry.id);
        Self { card, layout, place, entry, frames: entry.frames().collect(), pointed_at }
    }

    pub fn cell(&self, column: Column, width: usize) -> Cell {
        match column {
            Column::Name => self.name(width),
            Column::Frame(number) => self.frame(number, width),
            Column::Total => self.game_total(width),
            Column::Earlier(game) => {
                let round = &self.card.earlier[game];
                let totals = if round.has_begun() { round.totals_of(self.entry.id) } else { None };
                self.totals(totals, width, Role::Plain)
            }
            Column::Series => self.totals(
                Some(self.card.series_totals.bowler(self.entry.id)),
                width,
                Role::Strong,
            ),
        }
    }

    fn is_large(&self) -> bool {
        self.layout.density == Density::Large
    }

    /// A cell whose lines of text start at the top, or one row down when rows are large.
    fn lines(&self, width: usize, lines: impl IntoIterator<Item = Segment>) -> Cell {
        let blank = || Segment::new(" ".repeat(width), Role::Plain);
        let rows = self
            .is_large()
            .then(blank)
            .into_iter()
            .chain(lines)
            .chain(std::iter::repeat_with(blank));
        let rows = rows.take(self.layout.rows_per_bowler()).map(|segment| vec![segment]).collect();
        Cell { rows, large: Vec::new(), selected: false }
    }

    fn name(&self, width: usize) -> Cell {
        let waits_for_other_team = || {
            matches!(self.card.focus, Focus::NextBall)
                && self.entry.team.is_some()
                && self.card.round.up_for_each_team().any(|up| up.id == self.entry.id)
        };
        let (pointer, role) = if self.pointed_at {
            ('▶', Role::Pointer)
        } else {
            (if waits_for_other_team() { '▷' } else { ' ' }, Role::Strong)
        };
        let name = match self.card.focus {
            Focus::Move(..) => format!("{pointer}{} {}", self.place + 1, self.entry.label()),
            _ => format!("{pointer}{}", self.entry.label()),
        };
        let mut notes = summary::notes(self.card.round, self.entry);
        let unfinished = self.entry.game().filter(|_| self.entry.next_ball().is_some());
        let max = unfinished.map(|game| format!("max {}", game.max_score()));
        let lines = if self.is_large() {
            let total = format!("total {}", self.entry.play.score());
            [Some(total), max, Some(notes.join(" "))].into_iter().flatten().collect()
        } else {
            notes.extend(max.filter(|max| {
                notes.iter().chain([max]).map(|note| note.len() + 1).sum::<usize>() <= width
            }));
            vec![notes.join(" ")]
        };
        let below = lines
            .iter()
            .map(|line| Segment::new(text::fit(&format!(" {line}"), width), Role::Muted));
        self.lines(width, [Segment::new(text::fit(&name, width), role)].into_iter().chain(below))
    }

    fn game_total(&self, width: usize) -> Cell {
        let totals = self.entry.totals(self.card.round.handicap_rules());
        if !self.is_large() {
            return self.totals(Some(totals), width, Role::Strong);
        }
        let mut cell = self.lines(width, []);
        cell.large.push((1, Segment::new(format!("{:>3}", totals.scratch), Role::Accent)));
        if self.card.has_handicaps {
            cell.rows[BIG_GLYPH] = vec![number(Some(totals.with_handicap), width, Role::Accent)];
        }
        cell
    }

    fn totals(&self, totals: Option<Totals>, width: usize, role: Role) -> Cell {
        let with_handicap =
            totals.filter(|_| self.card.has_handicaps).map(|totals| totals.with_handicap);
        let scratch = number(totals.map(|totals| totals.scratch), width, role);
        self.lines(width, [scratch, number(with_handicap, width, Role::Accent)])
    }

    fn frame(&self, number: usize, width: usize) -> Cell {
        let here = FrameRef { bowler: self.entry.id, frame: number };
        let frame = self.frames.get(number - 1);
        let bowled =
            (frame.map_or(&[][..], |frame| frame.balls()), frame.and_then(|frame| frame.total()));
        let (selected, (balls, total)) = match self.card.focus {
            Focus::Frame(at, typed) if at == here && !typed.is_empty() => (true, (typed, None)),
            Focus::Frame(at, _) | Focus::Move(at, _) => (at == here, bowled),
            _ => (false, bowled),
        };
        let next = self.entry.next_ball().filter(|next| next.frame() == number);
        let cursor = next.filter(|_| self.pointed_at && matches!(self.card.focus, Focus::NextBall));
        let cursor = cursor.map(|next| self.layout.slot_offset(next.ball() - 1));

        let mut rows = vec![vec![(' ', Role::Plain); width]; self.layout.rows_per_bowler()];
        let large = if self.is_large() {
            self.write_large(&mut rows, balls, cursor)
        } else {
            self.write_marks(&mut rows[0], balls, cursor);
            Vec::new()
        };
        if let (Some(total), Some(row)) = (total, rows.last_mut()) {
            let end =
                width - if self.layout.box_width < 5 { 0 } else { self.layout.slot_offset(0) };
            let digits = total.to_string();
            write(
                row,
                end - digits.len(),
                &digits,
                if self.is_large() { Role::Strong } else { Role::Plain },
            );
        }
        if selected && !self.is_large() {
            rows.iter_mut().flatten().for_each(|(_, role)| *role = Role::Selected);
        }
        Cell { rows: rows.iter().map(|row| segments(row)).collect(), large, selected }
    }

    /// How far into the box each ball goes. A strike that is a whole frame sits on the right.
    fn offsets(&self, balls: &[Ball]) -> impl Iterator<Item = (usize, Ball)> {
        balls.iter().enumerate().map(|(slot, &ball)| {
            (self.layout.slot_offset(slot + usize::from(ball.fills_both_boxes())), ball)
        })
    }

    fn write_marks(&self, row: &mut [(char, Role)], balls: &[Ball], cursor: Option<usize>) {
        for (offset, ball) in self.offsets(balls) {
            let (mark, role) = (ball.mark(), Role::of_ball(ball));
            match role {
                Role::Split if self.layout.box_width < 5 => {
                    write(row, offset.saturating_sub(1), &format!("S{mark}"), role)
                }
                Role::Split => write(row, offset - 1, &format!("({mark})"), role),
                _ => write(row, offset, &mark.to_string(), role),
            }
        }
        if let Some(offset) = cursor {
            write(row, offset, "_", Role::Pointer);
        }
    }

    fn write_large(
        &self,
        rows: &mut [Vec<(char, Role)>],
        balls: &[Ball],
        cursor: Option<usize>,
    ) -> Vec<(usize, Segment)> {
        if balls.iter().any(|ball| ball.roll().is_split()) {
            write(&mut rows[BIG_GLYPH], 1, "split", Role::Split);
        }
        if let Some(offset) = cursor {
            write(&mut rows[BIG_GLYPH - 1], offset, &"▀".repeat(BIG_GLYPH), Role::Accent);
        }
        let marks = self.offsets(balls);
        marks
            .map(|(offset, ball)| {
                (offset, Segment::new(ball.mark().to_string(), Role::of_ball(ball)))
            })
            .collect()
    }
}

fn number(value: Option<u32>, width: usize, role: Role) -> Segment {
    let digits = value.map(|value| value.to_string()).unwrap_or_default();
    let margin = (width.saturating_sub(3) / 2).min(width.saturating_sub(digits.len()));
    Segment::new(format!("{digits:>field$}{:margin$}", "", field = width - margin), role)
}

fn write(row: &mut [(char, Role)], offset: usize, text: &str, role: Role) {
    row.iter_mut()
        .skip(offset)
        .zip(text.chars())
        .for_each(|(cell, character)| *cell = (character, role));
}

fn segments(row: &[(char, Role)]) -> Vec<Segment> {
    let runs = row.chunk_by(|(_, left), (_, right)| left == right);
    runs.map(|run| {
        Segment::new(run.iter().map(|(character, _)| character).collect::<String>(), run[0].1)
    })
    .collect()
}
