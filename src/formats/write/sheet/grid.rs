//! The grid of the `sheet` report. Each bowler has two lines of text, with a border above and
//! below.

use bowling::Game;

use crate::card::Card;
use crate::card::frame_cell::{FrameCell, Sign, SignKind};
use crate::series::{Entry, Totals};
use crate::text;
use crate::wording::summary;

const USUAL_FRAME: usize = 5;
const NARROWEST_FRAME: usize = 3;
/// The distance from one ball of a frame to the next.
const PITCH: usize = 2;
const TOTAL_WIDTH: usize = 5;
const SERIES_WIDTH: usize = 6;

/// A cell's upper and lower lines of text.
type Cell = [String; 2];

pub struct Grid<'a> {
    card: &'a Card<'a>,
    name_width: usize,
    /// The width of frames 1 to 9.
    frame_width: usize,
}

impl<'a> Grid<'a> {
    /// Fits the grid to `width`, first by narrowing the frames and then by cutting names short.
    pub fn new(card: &'a Card<'a>, width: usize) -> Self {
        let for_notes = if card.has_handicaps { " +100 max 300" } else { " max 300  " }.len();
        let names = card.round.entries().map(|entry| text::width(entry.label()));
        let name_width = for_notes.max(names.max().unwrap_or(0) + 2);
        let mut grid = Self { card, name_width, frame_width: USUAL_FRAME };
        while grid.width() > width && grid.frame_width > NARROWEST_FRAME {
            grid.frame_width -= 1;
        }
        let excess = grid.width().saturating_sub(width);
        grid.name_width = name_width.saturating_sub(excess).max(for_notes);
        grid
    }

    pub fn cuts_short(&self, name: &str) -> bool {
        text::width(name) >= self.name_width
    }

    pub fn lines(&self) -> Vec<String> {
        let headings = self.columns().into_iter().map(|(name, width)| format!("{name:^width$}"));
        let mut lines = vec![self.rule(['╭', '┬', '╮'], &[]), between_bars(headings)];
        let lead = self.card.round.lead_so_far();
        let mut above = None;
        for entry in self.card.round.entries() {
            let team = summary::team_above(self.card, lead.as_ref(), above, entry);
            lines.push(self.rule(['├', '┼', '┤'], &team));
            let cells = self.cells(entry);
            lines.extend([0, 1].map(|line| between_bars(cells.iter().map(|cell| &cell[line]))));
            above = Some(entry);
        }
        lines.push(self.rule(['╰', '┴', '╯'], &self.footnotes()));
        lines
    }

    /// Each column's heading and width.
    fn columns(&self) -> Vec<(String, usize)> {
        let mut columns = vec![(String::new(), self.name_width)];
        columns.extend((1..=Game::FRAMES).map(|frame| (frame.to_string(), self.width_of(frame))));
        columns.push(("Total".to_owned(), TOTAL_WIDTH));
        if !self.card.earlier.is_empty() {
            columns.push(("Series".to_owned(), SERIES_WIDTH));
        }
        columns
    }

    fn width(&self) -> usize {
        1 + self.columns().iter().map(|(_, width)| width + 1).sum::<usize>()
    }

    fn width_of(&self, frame: usize) -> usize {
        if frame == Game::FRAMES { self.frame_width + PITCH } else { self.frame_width }
    }

    /// A line across the card, with as many of `parts` as fit written over it.
    fn rule(&self, [left, cross, right]: [char; 3], parts: &[String]) -> String {
        let dashes: Vec<_> = self.columns().iter().map(|&(_, width)| "─".repeat(width)).collect();
        let line = format!("{left}{}{right}", dashes.join(&cross.to_string()));
        if parts.is_empty() {
            return line;
        }
        let room = self.width() - text::width("├─  ┤");
        let start = format!("{left}─ {} ", summary::as_many_as_fit(parts, room));
        start.chars().chain(line.chars().skip(text::width(&start))).collect()
    }

    fn footnotes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.card.has_handicaps {
            notes.push("lower totals include handicap".to_owned());
        }
        notes.extend(summary::unbowled_marks(self.card.round));
        notes
    }

    fn cells(&self, entry: &Entry) -> Vec<Cell> {
        let mut cells = vec![self.name(entry)];
        cells.extend((1..=Game::FRAMES).map(|frame| self.frame(entry, frame)));
        if entry.sat_out() {
            // A bowler who sat this game out gets a blank total, not a zero.
            cells.push([" ".repeat(TOTAL_WIDTH), " ".repeat(TOTAL_WIDTH)]);
        } else {
            cells.push(self.totals(self.card.game_totals.bowler(entry.id()), TOTAL_WIDTH));
        }
        if !self.card.earlier.is_empty() {
            cells.push(self.totals(self.card.series_totals.bowler(entry.id()), SERIES_WIDTH));
        }
        cells
    }

    fn name(&self, entry: &Entry) -> Cell {
        let notes = summary::notes_with_max(self.card.round, entry, self.name_width - 1);
        [entry.label(), &notes].map(|words| text::fit(&format!(" {words}"), self.name_width))
    }

    fn frame(&self, entry: &Entry, number: usize) -> Cell {
        let width = self.width_of(number);
        let cell = FrameCell::of(entry, number);
        let is_usual = self.frame_width == USUAL_FRAME;
        let mut marks = " ".repeat(width);
        let mut write = |at: usize, mark: &str| marks.replace_range(at..at + mark.len(), mark);
        let column_of = |slot| usize::from(self.frame_width > NARROWEST_FRAME) + slot * PITCH;
        for Sign { slot, text, kind, .. } in cell.signs {
            match kind {
                SignKind::Split if is_usual => write(column_of(slot) - 1, &format!("({text})")),
                SignKind::Split => write(column_of(slot).saturating_sub(1), &format!("S{text}")),
                _ => write(column_of(slot), &text),
            }
        }
        let margin = if is_usual { " " } else { "" };
        let total = cell.total.map(|total| format!("{total}{margin}")).unwrap_or_default();
        [marks, format!("{total:>width$}")]
    }

    fn totals(&self, totals: Totals, width: usize) -> Cell {
        let figure = |pins: u32| {
            let margin = if pins.to_string().len() < width { " " } else { "" };
            format!("{:>width$}", format!("{pins}{margin}"))
        };
        let lower =
            if self.card.has_handicaps { figure(totals.with_handicap) } else { " ".repeat(width) };
        [figure(totals.scratch), lower]
    }
}

fn between_bars(cells: impl Iterator<Item = impl AsRef<str>>) -> String {
    cells.fold("│".to_owned(), |line, cell| line + cell.as_ref() + "│")
}
