//! Lays the grid out as lines. Drawing and clicks use the same layout.

use std::ops::Range;

use ratatui::prelude::*;

use super::{Block, Cursor, Panel, Row, ScoreGrid};
use crate::card::Role;
use crate::text;
use crate::tui::keys::{Action, Target};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Section, cells};

const BETWEEN_PANELS: usize = 2;
const SHORTEST_NAME: usize = 10;
const LONGEST_NAME: usize = 24;
/// The widths of a figure, a game and the total, from the roomiest to the tightest.
const SPACINGS: [[usize; 3]; 3] = [[5, 7, 8], [4, 5, 7], [4, 4, 5]];

/// A line of the grid, with the columns that each of its cells has.
#[derive(Default)]
struct GridLine {
    line: Line<'static>,
    cells: Vec<(Range<usize>, Cursor)>,
}

/// How a panel's width is shared out.
#[derive(Clone, Copy)]
struct Columns {
    name: usize,
    /// How many of the first figures are left out.
    hidden: usize,
    figure: usize,
    game: usize,
    total: usize,
}

pub fn height(grid: &ScoreGrid, blocks: &[Block], width: u16) -> u16 {
    cells(lines(grid, blocks, width, Theme::Plain).len())
}

/// Scrolls so that the cursor's whole block is in view, or at least the cursor.
pub fn render(
    grid: &mut ScoreGrid,
    blocks: &[Block],
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let (lines, height) = (lines(grid, blocks, area.width, theme), usize::from(area.height));
    let has = |line: &GridLine, test: &dyn Fn(Cursor) -> bool| {
        line.cells.iter().any(|&(_, cursor)| test(cursor))
    };
    let in_block = |line: &GridLine| has(line, &|cursor| cursor.block == grid.cursor.block);
    let first = lines.iter().position(in_block).unwrap_or(0).saturating_sub(2);
    let last = lines.iter().rposition(in_block).unwrap_or(0) + 1;
    let at = lines.iter().position(|line| has(line, &|cursor| cursor == grid.cursor)).unwrap_or(0);
    let (top, bottom) =
        if last - first < height { (first, last) } else { (at.saturating_sub(2), at + 1) };
    grid.scroll = grid
        .scroll
        .min(top)
        .max((bottom + 1).saturating_sub(height))
        .min(lines.len().saturating_sub(height))
        .min(at);
    for (line, row) in lines.into_iter().skip(grid.scroll).zip(area.rows()) {
        line.line.render(row, buffer);
    }
}

pub fn action_at(
    grid: &ScoreGrid,
    blocks: &[Block],
    area: Rect,
    position: Position,
) -> Option<Action> {
    let row = area.rows().position(|row| row.contains(position))?;
    let line = lines(grid, blocks, area.width, Theme::Plain).into_iter().nth(grid.scroll + row)?;
    let column = usize::from(position.x - area.x);
    let (_, cursor) = line.cells.into_iter().find(|(columns, _)| columns.contains(&column))?;
    Some(Action::Click(Target::Score(cursor)))
}

fn lines(grid: &ScoreGrid, blocks: &[Block], width: u16, theme: Theme) -> Vec<GridLine> {
    let mut lines = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        lines.extend((index > 0).then(GridLine::default));
        lines.push(GridLine {
            line: Section::named(&block.heading).line(width, theme),
            cells: Vec::new(),
        });
        if let Some(note) = &block.note {
            let cursor = Cursor { block: index, ..Cursor::default() };
            let role = if cursor == grid.cursor { Role::Pointer } else { Role::Muted };
            let line = Line::from_iter(["  ".into(), theme.span(note.clone(), role)]);
            lines.push(GridLine { line, cells: vec![(0..width.into(), cursor)] });
        }
        lines.extend(panel_lines(grid, index, block, width.into(), theme));
    }
    lines
}

fn panel_lines(
    grid: &ScoreGrid,
    index: usize,
    block: &Block,
    width: usize,
    theme: Theme,
) -> Vec<GridLine> {
    let half = width.saturating_sub(BETWEEN_PANELS) / 2;
    let side_by_side = block.panels.first().and_then(|panel| Columns::fitting(panel, half));
    let mut lines: Vec<GridLine> = Vec::new();
    for (number, panel) in block.panels.iter().enumerate() {
        let columns = side_by_side.or(Columns::fitting(panel, width)).unwrap_or(Columns::TIGHTEST);
        let (top, left) = match side_by_side {
            Some(_) => (0, number * (half + BETWEEN_PANELS)),
            None => (lines.len(), 0),
        };
        lines.resize_with(lines.len().max(top + 1 + panel.rows.len()), GridLine::default);
        for line in &mut lines[top..] {
            line.line.push_span(" ".repeat(left.saturating_sub(line.line.width())));
        }
        columns.write_headings(panel, &mut lines[top].line, theme);
        for (row, line) in lines[top + 1..].iter_mut().enumerate().take(panel.rows.len()) {
            let at = Cursor { block: index, panel: number, row, game: 0 };
            write_row(grid, panel, at, columns, line, theme);
        }
    }
    lines
}

fn write_row(
    grid: &ScoreGrid,
    panel: &Panel,
    at: Cursor,
    columns: Columns,
    into: &mut GridLine,
    theme: Theme,
) {
    let Row { label, figures, cells, total, is_sum } = &panel.rows[at.row];
    let figures =
        figures.iter().skip(columns.hidden).map(|figure| format!("{figure:>0$}", columns.figure));
    let figures: String = figures.collect();
    let before_games =
        columns.name + (panel.headings.len().saturating_sub(columns.hidden)) * columns.figure;
    let label =
        text::fit(&format!("  {label}"), before_games.saturating_sub(text::width(&figures)));
    into.line.push_span(theme.span(label, if *is_sum { Role::Muted } else { Role::Plain }));
    into.line.push_span(theme.span(figures, Role::Muted));
    for (game, cell) in cells.iter().enumerate() {
        let (cursor, left) = (Cursor { game, ..at }, into.line.width());
        let (words, role) = match &*grid.typed {
            _ if cursor != grid.cursor || *is_sum => (cell.text.clone(), cell.role),
            "" if !cell.text.is_empty() => (cell.text.clone(), Role::Filled(panel.colour)),
            typed => (format!("{typed}_"), Role::Filled(panel.colour)),
        };
        let inside = columns.game.min(5);
        into.line.push_span(" ".repeat(columns.game - inside));
        into.line.push_span(theme.span(format!("{words:>inside$}"), role));
        into.cells.extend((!is_sum).then_some((left..left + columns.game, cursor)));
    }
    into.line.push_span(theme.span(format!("{:>1$}", total.text, columns.total), total.role));
}

impl Columns {
    const TIGHTEST: Self = Self { name: 6, hidden: usize::MAX, figure: 0, game: 4, total: 5 };

    /// The roomiest columns that fit this width, if any do.
    fn fitting(panel: &Panel, width: usize) -> Option<Self> {
        let games = panel.rows.first().map_or(0, |row| row.cells.len());
        let mut options =
            [(0, SPACINGS[0]), (0, SPACINGS[1]), (1, SPACINGS[1]), (1, SPACINGS[2])].into_iter();
        options.find_map(|(hidden, [figure, game, total])| {
            let figures = panel.headings.len().saturating_sub(hidden);
            let name = width.checked_sub(figures * figure + games * game + total)?;
            let least = if game > SPACINGS[1][1] { LONGEST_NAME * 2 / 3 } else { SHORTEST_NAME };
            (name >= least).then_some(Self {
                name: name.min(LONGEST_NAME),
                hidden,
                figure,
                game,
                total,
            })
        })
    }

    fn write_headings(self, panel: &Panel, line: &mut Line<'static>, theme: Theme) {
        let name = text::clip(&panel.name, self.name);
        let room = self.name - text::width(&name);
        let remark = Some(format!("  {}", panel.remark))
            .filter(|remark| remark.len() <= room)
            .unwrap_or_default();
        let figures = panel
            .headings
            .iter()
            .skip(self.hidden)
            .map(|heading| format!("{heading:>0$}", self.figure));
        let games = (1..=panel.rows.first().map_or(0, |row| row.cells.len()))
            .map(|game| format!("{game:>0$}", self.game));
        let total = format!("{:>1$}", text::clip(panel.total_heading, self.total - 1), self.total);
        let headings: String = [text::fit(&remark, room)]
            .into_iter()
            .chain(figures)
            .chain(games)
            .chain([total])
            .collect();
        line.extend([
            theme.span(name, Role::Bowler(panel.colour)),
            theme.span(headings, Role::Muted),
        ]);
    }
}
