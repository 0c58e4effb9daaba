//! The widths of the card's columns. Names get their room first, and frames take what is left.

use std::ops::Range;

use bowling::Game;

use crate::series::{Entry, Round};

/// The greatest width of the names' column, which it reaches only for a name that needs it.
const LONGEST_NAME: u16 = 32;
/// Spare room widens the names' column up to this width. After that, the card is centred.
const AMPLE_NAME: u16 = 26;
/// The greatest width of the names' column in a window too narrow for ten frames.
const CRAMPED_NAME: u16 = 13;
const HANDICAP_WIDTH: u16 = 5;
const ALL_FRAMES: Range<usize> = 1..Game::FRAMES + 1;

/// One set of column widths that suit each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Gauge {
    first_box: u16,
    other_box: u16,
    total: u16,
    least_name: u16,
}

/// The gauges to try, widest first.
const GAUGES: [Gauge; 6] = [
    Gauge { first_box: 5, other_box: 5, total: 11, least_name: 12 },
    Gauge { first_box: 3, other_box: 3, total: 11, least_name: 12 },
    Gauge { first_box: 3, other_box: 3, total: 7, least_name: 12 },
    Gauge { first_box: 2, other_box: 2, total: 5, least_name: 9 },
    Gauge { first_box: 1, other_box: 2, total: 5, least_name: 9 },
    NARROWEST,
];
const NARROWEST: Gauge = Gauge { first_box: 1, other_box: 1, total: 5, least_name: 7 };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    Frame(usize),
    Total,
    WithHandicap,
}

/// A column or a ball's box, without the lines at its sides.
#[derive(Clone, Copy)]
pub struct Extent {
    pub x: u16,
    pub width: u16,
}

pub struct Columns {
    pub gauge: Gauge,
    name: u16,
    /// The frames in view. The range is empty on a card that has scores but no balls.
    frames: Range<usize>,
    has_handicaps: bool,
}

impl Extent {
    pub fn right(self) -> u16 {
        self.x + self.width
    }
}

impl Gauge {
    /// Whether there is room to fill in strikes and to write notes under every name.
    pub fn is_roomy(self) -> bool {
        self.first_box >= 3
    }

    /// The columns before a name, which hold the pointer.
    pub fn name_margin(self) -> u16 {
        if self.is_roomy() { 3 } else { 1 }
    }

    /// The boxes of the frame whose column starts at `x`.
    pub fn boxes(self, frame: usize, x: u16) -> impl Iterator<Item = Extent> {
        let first = Extent { x, width: self.first_box };
        let next =
            move |before: &Extent| Some(Extent { x: before.right() + 1, width: self.other_box });
        std::iter::successors(Some(first), next).take(if frame == Game::FRAMES { 3 } else { 2 })
    }

    pub fn frame_width(self, frame: usize) -> u16 {
        self.boxes(frame, 0).last().map_or(0, Extent::right)
    }

    fn name_width(self, longest_name: u16) -> u16 {
        (self.name_margin() + longest_name).clamp(self.least_name, LONGEST_NAME)
    }
}

impl Columns {
    /// Chooses the widest frames that leave names whole. If ten frames cannot fit, only those
    /// around `current` are shown.
    pub fn fitted(round: &Round, longest_name: u16, current: usize, width: u16) -> Self {
        let has_frames = round.entries().find_map(Entry::game).is_some();
        let has_handicaps = round.has_handicaps();
        let frames = if has_frames { ALL_FRAMES } else { 0..0 };
        let whole = GAUGES.into_iter().map(|gauge| Self {
            gauge,
            name: gauge.name_width(longest_name),
            frames: frames.clone(),
            has_handicaps,
        });
        let cramped = |frames| Self {
            gauge: NARROWEST,
            name: NARROWEST.name_width(longest_name).min(CRAMPED_NAME),
            frames,
            has_handicaps,
        };
        let windows = (1..=frames.len()).rev().map(|count| cramped(frames_around(current, count)));
        let fitting = whole.chain(windows).find(|columns| columns.width() <= width);
        let mut columns = fitting.unwrap_or_else(|| cramped(0..0));
        let ample = columns.gauge.name_width(longest_name).max(AMPLE_NAME);
        columns.name = ample.min(columns.name + width.saturating_sub(columns.width()));
        columns
    }

    pub fn width(&self) -> u16 {
        self.all().last().map_or(0, |(_, extent)| extent.right() + 1)
    }

    pub fn all(&self) -> impl Iterator<Item = (Column, Extent)> {
        let frames = self.frames.clone();
        let widths = [(Column::Name, self.name)]
            .into_iter()
            .chain(frames.map(|frame| (Column::Frame(frame), self.gauge.frame_width(frame))))
            .chain([(Column::Total, self.gauge.total)])
            .chain(self.has_handicaps.then_some((Column::WithHandicap, HANDICAP_WIDTH)));
        widths.scan(0, |line, (column, width)| {
            let extent = Extent { x: *line + 1, width };
            *line = extent.right();
            Some((column, extent))
        })
    }

    /// Where a column is. Returns `None` for a frame that is out of view.
    pub fn find(&self, wanted: Column) -> Option<Extent> {
        self.all().find(|&(column, _)| column == wanted).map(|(_, extent)| extent)
    }
}

/// A range of `count` frames that includes the current frame and, if there is room, the next.
fn frames_around(current: usize, count: usize) -> Range<usize> {
    let ahead = usize::from(count > 3);
    let last = (current + ahead).clamp(count, Game::FRAMES);
    last + 1 - count..last + 1
}
