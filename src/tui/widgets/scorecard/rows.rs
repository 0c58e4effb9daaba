//! The heights of the card's rows, and which details are dropped when the window is short.

use std::ops::Range;

use crate::series::{BowlerId, Entry, Round};
use crate::wording::summary;

/// The frames' numbers are above the card's top edge.
pub const HEADING_HEIGHT: u16 = 1;

/// How much detail each bowler's row has, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Density {
    /// Running totals are in large digits.
    Tall,
    /// Each ball has its small box.
    Boxed,
    /// There is a rule between bowlers.
    Ruled,
    /// Everyone has running totals.
    Unruled,
    /// Only the bowler who is pointed at has running totals.
    OneLine,
}

/// A bowler in view.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub entry: &'a Entry,
    /// The bowler's position in the lineup, from 0.
    pub position: usize,
    /// The bowler above, if they are in view.
    pub above: Option<&'a Entry>,
    pub has_rule_above: bool,
    pub y: u16,
    /// The height of the marks and the totals.
    pub height: u16,
    /// Whether a line under the totals names each frame's bowler, as in a shared game.
    pub names_bowlers: bool,
}

pub struct Rows<'a> {
    pub density: Density,
    /// There is always at least one row in view.
    pub in_view: Vec<Row<'a>>,
}

impl Density {
    pub const ALL: [Self; 5] = [Self::Tall, Self::Boxed, Self::Ruled, Self::Unruled, Self::OneLine];

    pub fn has_boxes(self) -> bool {
        self <= Self::Boxed
    }

    pub fn has_rules(self) -> bool {
        self <= Self::Ruled
    }

    fn row_height(self, is_pointed_at: bool) -> u16 {
        match self {
            Self::Tall => 5,
            Self::Boxed => 3,
            Self::OneLine if !is_pointed_at => 1,
            Self::Ruled | Self::Unruled | Self::OneLine => 2,
        }
    }
}

impl Row<'_> {
    pub fn bottom(self) -> u16 {
        self.under_totals() + u16::from(self.names_bowlers)
    }

    pub fn under_totals(self) -> u16 {
        self.y + self.height
    }
}

impl<'a> Rows<'a> {
    /// Chooses the most detailed rows that show everyone. If none do, shows as many bowlers as fit
    /// around the one who is pointed at or who bowled last.
    pub fn fitted(
        round: &'a Round,
        pointed_at: Option<BowlerId>,
        fullest: Density,
        height: u16,
    ) -> Self {
        let count = round.entries().len();
        let latest = || round.last_ball().map(|(entry, _)| entry.id());
        let middle = pointed_at.or_else(latest).and_then(|id| round.position(id)).unwrap_or(0);
        let showing = |density, shown: usize| {
            let first = middle.saturating_sub(shown / 2).min(count - shown);
            Self::new(round, pointed_at, density, first..first + shown)
        };
        let most_shown = count.min(height.max(1).into());
        let whole =
            Density::ALL.into_iter().filter(|&density| density >= fullest && most_shown == count);
        let scrolled = (1..=most_shown).rev().map(|shown| showing(Density::OneLine, shown));
        let mut choices = whole.map(|density| showing(density, count)).chain(scrolled);
        choices.find(|rows| rows.height() <= height).unwrap_or_else(|| showing(Density::OneLine, 1))
    }

    fn new(
        round: &'a Round,
        pointed_at: Option<BowlerId>,
        density: Density,
        positions: Range<usize>,
    ) -> Self {
        let mut in_view: Vec<Row<'a>> = Vec::with_capacity(positions.len());
        for (position, entry) in
            round.entries().enumerate().skip(positions.start).take(positions.len())
        {
            let above = in_view.last().map(|row| row.entry);
            let has_rule_above =
                above.is_none() || density.has_rules() || summary::opens_team(above, entry);
            let y = in_view.last().map_or(HEADING_HEIGHT, |row| row.bottom())
                + u16::from(has_rule_above);
            let height = density.row_height(pointed_at == Some(entry.id()));
            let names_bowlers =
                density < Density::OneLine && entry.bowler_of_frame(entry.first_frame()).is_some();
            in_view.push(Row { entry, position, above, has_rule_above, y, height, names_bowlers });
        }
        Self { density, in_view }
    }

    /// The card's height, including the heading and both edges.
    pub fn height(&self) -> u16 {
        self.bottom_edge() + 1
    }

    pub fn bottom_edge(&self) -> u16 {
        self.in_view.last().map_or(HEADING_HEIGHT, |row| row.bottom())
    }

    pub fn of(&self, bowler: BowlerId) -> Option<Row<'a>> {
        self.in_view.iter().copied().find(|row| row.entry.id() == bowler)
    }
}
