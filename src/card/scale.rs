//! The sizes that a card comes in. What matters most grows first: names and totals, then running
//! totals, then marks.

use super::font::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Large(LargeType),
    /// Marks above running totals.
    TwoLines,
    /// Marks alone, but for the bowler who is pointed at.
    OneLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LargeType {
    /// Of totals, and of names as far as they fit.
    pub total: Size,
    pub running_total: Size,
    /// `None` for ordinary characters.
    pub marks: Option<Size>,
    pub box_width: usize,
}

/// Largest first.
pub(super) const LARGE_TYPES: [LargeType; 4] = [
    LargeType {
        total: Size::TALL,
        running_total: Size::SQUARE,
        marks: Some(Size::NARROW),
        box_width: 13,
    },
    LargeType { total: Size::SQUARE, running_total: Size::SQUARE, marks: None, box_width: 13 },
    LargeType {
        total: Size::SQUARE,
        running_total: Size::NARROW,
        marks: Some(Size::NARROW),
        box_width: 7,
    },
    LargeType { total: Size::SQUARE, running_total: Size::NARROW, marks: None, box_width: 7 },
];

/// The columns that a large mark is given: enough for an X, or for a digit after a split's S.
pub(super) const LARGE_MARK: usize = 3;

impl Scale {
    pub fn rows(self, is_pointed_at: bool) -> usize {
        match self {
            Self::Large(large) => large.marks.map_or(1, Size::rows) + large.running_total.rows(),
            Self::OneLine if !is_pointed_at => 1,
            Self::OneLine | Self::TwoLines => 2,
        }
    }

    pub fn large(self) -> Option<LargeType> {
        if let Self::Large(large) = self { Some(large) } else { None }
    }

    pub fn mark_size(self) -> Option<Size> {
        self.large()?.marks
    }
}
