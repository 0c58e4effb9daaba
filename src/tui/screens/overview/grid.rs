//! Where each lane is drawn: as a tile if all the tiles fit, and otherwise as one line.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use crate::tui::keys::Action;
use crate::tui::widgets::{Framed, TakeStrips, cells};

/// The widths that a desk's tile can have. The first has room for spaces between the frames, the
/// second for the frames alone, and the third for no frames.
pub const DESK_TILES: &[u16] = &[40, 26, 20];
/// A board has a wider tile too, with room for the lane's number in large type.
pub const BOARD_TILES: &[u16] = &[50, 40, 26, 20];
const WIDEST: u16 = 53;
const WIDEST_LINE: u16 = 80;
const NARROWEST_LINE: u16 = 19;
/// Tiles have room for this many bowlers from the start, so that a new party seldom resizes them.
const USUAL_PARTY: usize = 4;

#[derive(Clone, Default)]
pub struct Grid {
    /// The part of the screen that the lanes take up.
    pub area: Rect,
    count: usize,
    columns: u16,
    rows: u16,
    /// The height of each lane's tile. It is 1 when lanes are drawn as lines.
    height: u16,
    widest: u16,
    shown: Range<usize>,
}

impl Grid {
    /// Lays out `count` lanes so that the lane at index `selected` is in view.
    pub fn new(
        area: Rect,
        tile_widths: &[u16],
        count: usize,
        largest_party: usize,
        selected: usize,
    ) -> Self {
        let tallest = cells(largest_party.max(USUAL_PARTY)) + Framed::EDGES;
        let tiles = |&width: &u16| {
            let rows = cells(count).div_ceil((area.width / width).max(1)).max(1);
            let height = (area.height / rows).min(tallest);
            Self::sized(area, count, cells(count).div_ceil(rows), rows, height)
        };
        // Choose the tiles that show the most bowlers, and the widest tiles if there is a tie.
        let best = tile_widths.iter().map(tiles).rev().max_by_key(|grid| grid.height);
        match best {
            Some(grid) if grid.height > Framed::EDGES + 1 => grid,
            _ => Self::lines(area, count, selected),
        }
    }

    fn lines(area: Rect, count: usize, selected: usize) -> Self {
        let (most_columns, most_rows) = ((area.width / NARROWEST_LINE).max(1), area.height.max(2));
        let columns = cells(count).div_ceil(most_rows).max(1);
        if columns <= most_columns {
            return Self::sized(area, count, columns, cells(count).div_ceil(columns), 1);
        }
        // The lanes do not all fit, so the last row is kept to say how many more there are.
        let mut grid = Self::sized(area, count, most_columns, most_rows - 1, 1);
        let page = usize::from(grid.columns * grid.rows);
        grid.shown = selected / page * page..count.min(selected / page * page + page);
        grid.area = area;
        grid
    }

    fn sized(mut area: Rect, count: usize, columns: u16, rows: u16, height: u16) -> Self {
        Self {
            area: area.take_top(rows * height),
            count,
            columns: columns.max(1),
            rows: rows.max(1),
            height,
            widest: if height > 1 { WIDEST } else { WIDEST_LINE },
            shown: 0..count,
        }
    }

    /// The index and the area of each lane in view. Tiles run across, like the lanes themselves,
    /// and lines run down, like a list.
    pub fn lane_areas(&self) -> impl Iterator<Item = (usize, Rect)> {
        let width = (self.area.width / self.columns.max(1)).min(self.widest);
        let left = self.area.x + (self.area.width - width * self.columns) / 2;
        self.shown.clone().zip(0..).map(move |(index, slot)| {
            let (column, row) = match self.height {
                1 => (slot / self.rows, slot % self.rows),
                _ => (slot % self.columns, slot / self.columns),
            };
            let area = Rect::new(
                left + column * width,
                self.area.y + row * self.height,
                width,
                self.height,
            );
            (index, area.intersection(self.area))
        })
    }

    pub fn index_at(&self, position: Position) -> Option<usize> {
        let on_more = self.more().filter(|(_, row)| row.contains(position));
        let in_view =
            self.lane_areas().find(|(_, area)| area.contains(position)).map(|(index, _)| index);
        in_view.or(on_more.map(|_| self.shown.end % self.count))
    }

    /// The index of the lane that an arrow key leads to.
    pub fn step(&self, from: usize, arrow: Action) -> usize {
        let (across, down) = if self.height == 1 { (self.rows, 1) } else { (1, self.columns) };
        let step =
            usize::from(if matches!(arrow, Action::Left | Action::Right) { across } else { down });
        let (count, is_forward) =
            (self.count.max(1), matches!(arrow, Action::Right | Action::Down));
        match (step, is_forward) {
            (..=1, true) => (from + 1) % count,
            (..=1, false) => (from + count - 1) % count,
            (_, true) if from / step < (count - 1) / step => (from + step).min(count - 1),
            (_, true) => from,
            (_, false) => from.checked_sub(step).unwrap_or(from),
        }
    }

    pub fn more(&self) -> Option<(String, Rect)> {
        let (hidden, mut area) = (self.count - self.shown.len(), self.area);
        (hidden > 0).then(|| (format!(" ←→ {hidden} more lanes"), area.take_bottom(1)))
    }
}
