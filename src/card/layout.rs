//! Where everything is on a card of a chosen size.

use std::ops::{Range, RangeInclusive};

use bowling::Game;

use super::Card;
use super::font::Lettering;
use super::scale::{LARGE_MARK, Scale};
use crate::series::{BowlerId, Entry};

pub(super) const USUAL_BOX: usize = 5;

#[derive(Clone, Debug)]
pub struct Layout {
    pub(super) scale: Scale,
    /// With lines between the bowlers, and the frame numbers on a row of their own.
    pub(super) is_ruled: bool,
    pub(super) name_width: usize,
    /// The width of frames 1 to 9.
    pub(super) box_width: usize,
    pub(super) frames: RangeInclusive<usize>,
    /// Which earlier games have a column.
    pub(super) earlier: Range<usize>,
    pub(super) bowlers: Range<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Name,
    Frame(usize),
    Total,
    /// For a scale with no line for it under the total.
    WithHandicap,
    Earlier(usize),
    Series,
}

/// A bowler in view.
pub(super) struct Row<'a> {
    pub entry: &'a Entry,
    /// In the lineup, from 0.
    pub place: usize,
    /// Whether they are the first in view of a team.
    pub opens_team: bool,
    pub has_rule: bool,
    /// Without the rule.
    pub height: usize,
}

impl Layout {
    pub fn width(&self, card: &Card<'_>) -> usize {
        1 + self.columns(card).map(|column| self.column_width(column) + 1).sum::<usize>()
    }

    pub fn height(&self, card: &Card<'_>) -> usize {
        let rows = self.rows(card).map(|row| usize::from(row.has_rule) + row.height);
        self.heading_height() + rows.sum::<usize>() + 1
    }

    /// The cell at a place measured from the card's top left corner.
    pub fn cell_at(&self, card: &Card<'_>, x: usize, y: usize) -> Option<(BowlerId, Column)> {
        let mut right = 0;
        let column = self.columns(card).find(|&column| {
            right += 1 + self.column_width(column);
            x < right
        })?;
        let mut top = self.heading_height();
        let row = self.rows(card).find(|row| {
            let lines =
                top + usize::from(row.has_rule)..top + usize::from(row.has_rule) + row.height;
            top = lines.end;
            lines.contains(&y)
        })?;
        Some((row.entry.id, column))
    }

    pub(super) fn columns(&self, card: &Card<'_>) -> impl Iterator<Item = Column> {
        let frames = self.frames.clone().map(Column::Frame);
        let with_handicap = self.has_handicap_column(card).then_some(Column::WithHandicap);
        let earlier = self.earlier.clone().map(Column::Earlier);
        let series = (!card.earlier.is_empty()).then_some(Column::Series);
        let totals = [Column::Total].into_iter().chain(with_handicap).chain(earlier).chain(series);
        [Column::Name].into_iter().chain(frames).chain(totals)
    }

    pub(super) fn has_handicap_column(&self, card: &Card<'_>) -> bool {
        card.has_handicaps && self.scale == Scale::OneLine
    }

    pub(super) fn column_width(&self, column: Column) -> usize {
        match (column, self.scale.large()) {
            (Column::Name, _) => self.name_width,
            (Column::Frame(Game::FRAMES), Some(_)) => self.box_width.max(3 * self.pitch() + 1),
            (Column::Frame(Game::FRAMES), None) => self.box_width + self.pitch(),
            (Column::Frame(_), _) => self.box_width,
            (Column::Total, Some(large)) => {
                Lettering::of("300").map_or(0, |widest| widest.width(large.total)) + 2
            }
            (Column::Total, None) => self.box_width.clamp(5, 7),
            (Column::WithHandicap, _) => 4,
            (Column::Earlier(game), _) if game < 99 && self.box_width < USUAL_BOX => 3,
            (Column::Earlier(_), _) => 5,
            (Column::Series, _) => 6,
        }
    }

    pub(super) fn rows<'a>(&self, card: &Card<'a>) -> impl Iterator<Item = Row<'a>> {
        let pointed_at = card.bowler();
        let mut above: Option<&Entry> = None;
        let in_view =
            card.round.entries().enumerate().skip(self.bowlers.start).take(self.bowlers.len());
        in_view.map(move |(place, entry)| {
            let opens_team =
                above.map_or(entry.team.is_some(), |above| !above.is_teammate_of(entry));
            above = Some(entry);
            let height = self.scale.rows(pointed_at == Some(entry.id));
            Row { entry, place, opens_team, has_rule: opens_team || self.is_ruled, height }
        })
    }

    /// How far into its frame's box a ball is written; `slot` is from 0.
    pub(super) fn slot_offset(&self, frame: usize, slot: usize) -> usize {
        let mark = if self.scale.mark_size().is_some() { LARGE_MARK } else { 1 };
        let gaps = if frame == Game::FRAMES { 2 } else { 1 };
        let margins = self.column_width(Column::Frame(frame)) - gaps * self.pitch() - mark;
        margins.div_ceil(2) + slot * self.pitch()
    }

    fn heading_height(&self) -> usize {
        1 + usize::from(self.is_ruled)
    }

    /// The distance from one ball of a frame to the next.
    fn pitch(&self) -> usize {
        match (self.scale.mark_size(), self.box_width) {
            (_, 9..) => 4,
            (Some(_), _) => LARGE_MARK,
            (None, _) => 2,
        }
    }
}
