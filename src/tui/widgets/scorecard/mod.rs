//! The ten-frame grid, drawn like a paper score sheet in whatever room there is.
//!
//! Read [`Scorecard`] first. `columns.rs` and `rows.rs` fit it to the window, `grid.rs` draws the
//! lines, and `writing.rs` fills in each bowler's row.

mod columns;
mod focus;
mod grid;
mod pen;
mod rows;
mod writing;

use ratatui::prelude::*;

use super::{cells, digits};
use crate::card::{Card, Role};
use crate::odds::Odds;
use crate::series::{BowlerId, FrameRef, Lead, Round, turn};
use crate::text;
use crate::tui::keys::Target;
use crate::tui::theme::Theme;
use columns::{Column, Columns, Extent};
pub use focus::Focus;
use pen::Pen;
use rows::{Density, Rows};
use writing::{SplitSign, Writing};

/// The panels that line up with the card get at least this width, even if the card is narrower.
const USUAL_WIDTH: u16 = 80;

pub struct Scorecard<'a> {
    card: Card<'a>,
    focus: Focus<'a>,
    columns: Columns,
    rows: Rows<'a>,
    pointed_at: Option<BowlerId>,
    outlined: Option<FrameRef>,
    next_for_teams: Vec<BowlerId>,
    winner: Option<Lead<'a>>,
    chances: &'a [Odds],
    /// Whether the last key was refused, which turns the outline red.
    pub is_refused: bool,
    /// A note to write on the card's bottom edge.
    pub footnote: Option<String>,
}

impl<'a> Scorecard<'a> {
    /// The fullest card that fits in `room`.
    pub fn new(card: Card<'a>, focus: Focus<'a>, room: Size) -> Self {
        Self::with_chances(card, focus, room, &[])
    }

    /// Like [`Self::new`], with each side's chance of winning beside its name.
    pub fn with_chances(card: Card<'a>, focus: Focus<'a>, room: Size, chances: &'a [Odds]) -> Self {
        let round = card.round;
        let (pointed_at, outlined) = (focus.bowler(round), focus.frame(round));
        let latest_frame = || round.last_ball().map_or(1, |(_, ball)| ball.frame());
        let current_frame = outlined.map_or_else(latest_frame, |at| at.frame);
        let mut rows = Rows::fitted(round, pointed_at, Density::Tall, room.height);
        let longest_name = longest_name(round, focus, rows.density, chances);
        let columns = Columns::fitted(round, longest_name, current_frame, room.width);
        let holds_large_digits =
            columns.find(Column::Frame(1)).is_some_and(|frame| frame.width > digits::width(300));
        if rows.density == Density::Tall && !holds_large_digits {
            rows = Rows::fitted(round, pointed_at, Density::Boxed, room.height);
        }
        let next_for_teams = match focus {
            Focus::NextBall => turn::up_for_each_team(round).map(|entry| entry.id()).collect(),
            _ => Vec::new(),
        };
        let winner = if matches!(focus, Focus::Winners) { round.winner() } else { None };
        Self {
            card,
            focus,
            columns,
            rows,
            pointed_at,
            outlined,
            next_for_teams,
            winner,
            chances,
            is_refused: false,
            footnote: None,
        }
    }

    /// The fewest rows that show every bowler.
    pub fn least_height(round: &Round) -> u16 {
        let rules = round.teams().len().max(1) + 1;
        cells(round.entries().len() + rules).saturating_add(rows::HEADING_HEIGHT + 1)
    }

    /// Whether there was room for a rule between bowlers.
    pub fn has_rules(&self) -> bool {
        self.rows.density.has_rules()
    }

    pub fn has_boxes(&self) -> bool {
        self.rows.density.has_boxes()
    }

    pub fn height(&self) -> u16 {
        self.rows.height()
    }

    /// The middle columns of `area`, which hold the card and whatever is lined up with it.
    pub fn columns(&self, area: Rect) -> Rect {
        let width = self.width().max(USUAL_WIDTH).min(area.width);
        Rect { x: area.x + (area.width - width) / 2, width, ..area }
    }

    pub fn target_at(&self, area: Rect, position: Position) -> Option<Target> {
        let area = self.columns(area);
        if !area.contains(position) {
            return None;
        }
        let (x, y) = (position.x - area.x, position.y - area.y);
        let row = self.rows.in_view.iter().find(|row| (row.y..row.bottom()).contains(&y))?;
        let (column, _) = self.columns.all().find(|(_, extent)| x < extent.right())?;
        Some(match column {
            Column::Frame(frame) => Target::Frame(FrameRef { bowler: row.entry.id(), frame }),
            _ => Target::Bowler(row.entry.id()),
        })
    }

    pub fn render(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut pen = Pen { area: self.columns(area).intersection(buffer.area), buffer, theme };
        grid::draw(self, &mut pen);
        for &row in &self.rows.in_view {
            Writing { scorecard: self, row }.draw(&mut pen);
        }
    }

    /// Writes what the first bowler left under each frame, in a row below the card.
    pub fn render_leaves(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut pen = Pen { area: self.columns(area).intersection(buffer.area), buffer, theme };
        let balls = self.rows.in_view[0].entry.balls();
        let mut free_from = 0;
        for (frame, extent) in self.frames() {
            let mut first_balls =
                balls.iter().filter(|ball| ball.frame() == frame && ball.is_first());
            let Some(leave) = first_balls.find_map(|ball| ball.leave()) else { continue };
            let leave = leave.to_string();
            let middle = extent.x + extent.width / 2;
            let x = middle.saturating_sub(cells(leave.len() / 2)).max(free_from);
            let leave = text::clip(&leave, (extent.right() + 1).saturating_sub(x).into());
            pen.write(x, 0, &leave, Role::Muted);
            free_from = x + cells(text::width(&leave)) + 1;
        }
    }

    fn width(&self) -> u16 {
        self.columns.width()
    }

    fn frames(&self) -> impl Iterator<Item = (usize, Extent)> {
        self.columns.all().filter_map(|(column, extent)| match column {
            Column::Frame(number) => Some((number, extent)),
            _ => None,
        })
    }

    fn split_sign(&self) -> SplitSign {
        match self.columns.gauge.boxes(1, 0).next().map(|first| first.width) {
            Some(3..) => SplitSign::Brackets,
            Some(2) => SplitSign::Letter,
            _ => SplitSign::Underline,
        }
    }
}

fn longest_name(round: &Round, focus: Focus<'_>, density: Density, chances: &[Odds]) -> u16 {
    let widths = round.entries().enumerate().map(|(position, entry)| match focus {
        Focus::Name(bowler, typed) if bowler == entry.id() => {
            text::width(typed.value()) + "_ ".len()
        }
        _ => {
            let name = text::width(&writing::numbered_name(focus, position, entry));
            let is_one_line = density == Density::OneLine;
            // A chance has the same room whatever its figure, so that the card keeps its shape.
            let chance = writing::chance_of(round, entry, chances).map(|_| writing::CHANCE_WIDTH);
            name + if is_one_line {
                chance.unwrap_or(writing::status_beside_name(entry).len())
            } else {
                0
            }
        }
    });
    cells(widths.max().unwrap_or(0))
}
