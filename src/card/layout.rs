//! How much of a card fits in the room there is, and how large.

use std::ops::{Range, RangeInclusive};

use bowling::Game;

use super::{Card, Focus, text};
use crate::series::Entry;

/// The columns, and the rows, that one large character takes.
pub const BIG_GLYPH: usize = 4;

const LARGE_BOXES: [usize; 2] = [13, 11];
const BOXES: [usize; 5] = [9, 7, 5, 4, 3];
const USUAL_BOX: usize = 5;
/// Boxes grow past the usual only once names have this much room.
const ROOMY_NAME: usize = 22;
const THIN_MARGIN: usize = 6;
/// Boxes shrink to keep this many earlier games in view.
const RECENT_GAMES: usize = 3;

#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) name_width: usize,
    /// The width of frames 1 to 9.
    pub(super) box_width: usize,
    pub(super) frames: RangeInclusive<usize>,
    /// Which earlier games have a column.
    pub(super) earlier: Range<usize>,
    pub(super) density: Density,
    pub(super) bowlers: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Density {
    /// No lines between bowlers, and the frame numbers in the top border.
    Tight,
    Ruled,
    /// Marks and totals in large characters.
    Large,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    Frame(usize),
    Total,
    Earlier(usize),
    Series,
}

impl Layout {
    /// Every bowler and frame, with whole names, in boxes as near the usual as `width` allows.
    pub fn printed(card: &Card<'_>, width: usize) -> Self {
        let sized =
            |box_width| Self { name_width: whole_names(card), ..Self::new(card, box_width, 0) };
        let mut boxes = BOXES.into_iter().filter(|&size| size <= USUAL_BOX);
        boxes.find(|&size| sized(size).width(card) <= width).map_or_else(|| sized(3), sized)
    }

    /// The large layout, if all of it fits.
    pub fn large(card: &Card<'_>, width: usize, height: usize) -> Option<Self> {
        let recent = card.earlier.len().min(RECENT_GAMES);
        let layouts = LARGE_BOXES
            .map(|size| Self { density: Density::Large, ..Self::new(card, size, recent) });
        let fitting = layouts
            .into_iter()
            .find(|layout| layout.width(card) <= width && layout.height(card) <= height);
        fitting.map(|layout| layout.widened(card, width))
    }

    /// The fullest layout in ordinary characters that fits.
    pub fn fitted(card: &Card<'_>, width: usize, height: usize) -> Self {
        let games = (0..=card.earlier.len().min(RECENT_GAMES)).rev();
        let mut layouts = games.flat_map(|games| BOXES.map(|size| Self::new(card, size, games)));
        let whole = layouts.find(|layout| layout.width(card) <= width);
        whole
            .unwrap_or_else(|| Self::windowed(card, width))
            .widened(card, width)
            .shortened(card, height)
    }

    pub fn width(&self, card: &Card<'_>) -> usize {
        1 + self.columns(card).map(|column| self.column_width(column) + 1).sum::<usize>()
    }

    pub fn height(&self, card: &Card<'_>) -> usize {
        let heading = if self.density == Density::Tight { 1 } else { 2 };
        let rules = self.bowlers(card).filter(|&(_, opens_team)| self.has_rule(opens_team)).count();
        heading + rules + self.bowlers.len() * self.rows_per_bowler() + 1
    }

    pub(super) fn columns(&self, card: &Card<'_>) -> impl Iterator<Item = Column> {
        let frames = self.frames.clone().map(Column::Frame);
        let earlier = self.earlier.clone().map(Column::Earlier);
        let series = (!card.earlier.is_empty()).then_some(Column::Series);
        [Column::Name].into_iter().chain(frames).chain([Column::Total]).chain(earlier).chain(series)
    }

    pub(super) fn column_width(&self, column: Column) -> usize {
        match column {
            Column::Name => self.name_width,
            Column::Frame(Game::FRAMES) => self.box_width + self.pitch(),
            Column::Frame(_) => self.box_width,
            Column::Total if self.density == Density::Large => 3 * BIG_GLYPH + 2,
            Column::Total => self.box_width.clamp(5, 7),
            Column::Earlier(game) if game < 99 && self.box_width < USUAL_BOX => 3,
            Column::Earlier(_) => 5,
            Column::Series => 6,
        }
    }

    /// The bowlers in view, each with whether they are the first in view of a team.
    pub(super) fn bowlers<'a>(&self, card: &Card<'a>) -> impl Iterator<Item = (&'a Entry, bool)> {
        let mut above: Option<&Entry> = None;
        card.round.entries().skip(self.bowlers.start).take(self.bowlers.len()).map(move |entry| {
            let opens_team =
                above.map_or(entry.team.is_some(), |above| !above.is_teammate_of(entry));
            above = Some(entry);
            (entry, opens_team)
        })
    }

    pub(super) fn has_rule(&self, opens_team: bool) -> bool {
        opens_team || self.density != Density::Tight
    }

    pub(super) fn rows_per_bowler(&self) -> usize {
        if self.density == Density::Large { BIG_GLYPH + 1 } else { 2 }
    }

    /// How far into its frame's box a ball is written; `slot` is from 0.
    pub(super) fn slot_offset(&self, slot: usize) -> usize {
        let glyph = if self.density == Density::Large { BIG_GLYPH } else { 1 };
        (self.box_width + 1 - self.pitch() - glyph) / 2 + slot * self.pitch()
    }

    /// The distance from one ball of a frame to the next.
    fn pitch(&self) -> usize {
        if self.box_width < 9 { 2 } else { self.box_width / 2 }
    }

    fn new(card: &Card<'_>, box_width: usize, recent_games: usize) -> Self {
        let roomy = whole_names(card).clamp(" total 300 ".len(), ROOMY_NAME);
        Self {
            name_width: if box_width > USUAL_BOX { roomy } else { least_name(card) },
            box_width,
            frames: 1..=Game::FRAMES,
            earlier: card.earlier.len() - recent_games..card.earlier.len(),
            density: Density::Ruled,
            bowlers: 0..card.round.entries().len(),
        }
    }

    /// As many frames as fit, up to and just past the one that matters.
    fn windowed(card: &Card<'_>, width: usize) -> Self {
        let latest = || card.round.last_ball().map_or(1, |(_, ball)| ball.frame());
        let current = card.frame().unwrap_or_else(latest);
        let window = |frames: usize| {
            let last = (current + usize::from(frames > 3)).clamp(frames, Game::FRAMES);
            Self { frames: last + 1 - frames..=last, ..Self::new(card, 3, 0) }
        };
        (2..Game::FRAMES)
            .rev()
            .map(window)
            .find(|layout| layout.width(card) <= width)
            .unwrap_or_else(|| window(1))
    }

    /// Spends spare columns on names, and then on more earlier games.
    fn widened(mut self, card: &Card<'_>, width: usize) -> Self {
        let spare = |layout: &Self| width.saturating_sub(layout.width(card));
        self.name_width += spare(&self).min(whole_names(card).saturating_sub(self.name_width));
        while self.earlier.start > 0
            && spare(&self) > self.column_width(Column::Earlier(self.earlier.start - 1))
        {
            self.earlier.start -= 1;
        }
        // A thin margin looks like a mistake, and would change as the frames in view do.
        if spare(&self) <= THIN_MARGIN {
            self.name_width += spare(&self);
        }
        self
    }

    /// Tightens the rows, and then scrolls them around the bowler who matters.
    fn shortened(mut self, card: &Card<'_>, height: usize) -> Self {
        if self.height(card) > height {
            self.density = Density::Tight;
        }
        let all = card.round.entries().len();
        let latest = || card.round.last_ball().map(|(entry, _)| entry.id);
        let focus =
            card.bowler().or_else(latest).and_then(|id| card.round.position(id)).unwrap_or(0);
        for shown in (1..=all.min(height.max(1))).rev() {
            let first = focus.saturating_sub(shown / 2).min(all - shown);
            self.bowlers = first..first + shown;
            if self.height(card) <= height {
                break;
            }
        }
        self
    }
}

/// Room for the line under a name.
fn least_name(card: &Card<'_>) -> usize {
    if card.has_handicaps { " +100 max 300".len() } else { " max 300  ".len() }
}

fn whole_names(card: &Card<'_>) -> usize {
    let longest = card.round.entries().map(|entry| text::width(entry.label())).max().unwrap_or(0);
    let number = if matches!(card.focus, Focus::Move(..)) { 2 } else { 0 };
    (longest + number + 2).max(least_name(card))
}
