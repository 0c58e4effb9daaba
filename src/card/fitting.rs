//! Choosing the layout that shows the most of a card, and the largest, in the room there is.

use bowling::Game;

use super::font::Lettering;
use super::layout::{Column, Layout, USUAL_BOX};
use super::scale::{LARGE_TYPES, Scale};
use super::{Card, Focus, summary, text};

const BOXES: [usize; 5] = [9, 7, 5, 4, 3];
/// Boxes grow past the usual only once names have this much room.
const ROOMY_NAME: usize = 22;
/// Room for six letters of the narrowest large type.
const LEAST_LARGE_NAME: usize = 14;
/// A card with more room than this to spare is centred in it, rather than stretched.
const MOST_STRETCH: usize = 40;
/// Boxes shrink to keep this many earlier games in view.
const RECENT_GAMES: usize = 3;

impl Layout {
    /// `heights` go from the one preferred to the most allowed. A greater is taken only for a
    /// better kind of scale.
    pub fn fitted(card: &Card<'_>, width: usize, heights: &[usize]) -> Self {
        let first_that_fits = |layouts: Vec<Self>| {
            heights.iter().find_map(|&height| {
                layouts.iter().find(|layout| layout.height(card) <= height).cloned()
            })
        };
        let ruled_or_not = |layout: Self| [layout.clone(), Self { is_ruled: false, ..layout }];
        let large = LARGE_TYPES
            .iter()
            .map(|&large| Self::new(card, Scale::Large(large), large.box_width, 0));
        // Large marks would run into the totals above them without a rule.
        let large = large
            .filter(|layout| layout.width(card) <= width)
            .flat_map(ruled_or_not)
            .filter(|layout| layout.is_ruled || layout.scale.mark_size().is_none());
        first_that_fits(large.collect())
            .or_else(|| {
                first_that_fits(ruled_or_not(Self::across(card, Scale::TwoLines, width)).into())
            })
            .unwrap_or_else(|| {
                let layout = Self { is_ruled: false, ..Self::across(card, Scale::OneLine, width) };
                layout.scrolled(card, heights.last().copied().unwrap_or(0))
            })
            .widened(card, width)
    }

    fn new(card: &Card<'_>, scale: Scale, box_width: usize, recent_games: usize) -> Self {
        let name_width = match scale {
            Scale::Large(_) => LEAST_LARGE_NAME,
            _ if box_width > USUAL_BOX => whole_names(card, scale).min(ROOMY_NAME),
            // The last column of the notes is only a margin.
            _ if box_width < USUAL_BOX && !card.has_handicaps => least_name(card, scale) - 1,
            _ => least_name(card, scale),
        };
        Self {
            scale,
            is_ruled: true,
            name_width,
            box_width,
            frames: 1..=Game::FRAMES,
            earlier: card.earlier.len() - recent_games..card.earlier.len(),
            bowlers: 0..card.round.entries().len(),
        }
    }

    /// The fullest columns in ordinary characters that fit.
    fn across(card: &Card<'_>, scale: Scale, width: usize) -> Self {
        let games = (0..=card.earlier.len().min(RECENT_GAMES)).rev();
        let mut layouts =
            games.flat_map(|games| BOXES.map(|size| Self::new(card, scale, size, games)));
        layouts
            .find(|layout| layout.width(card) <= width)
            .unwrap_or_else(|| Self::windowed(card, scale, width))
    }

    /// As many frames as fit, up to and just past the one that matters.
    fn windowed(card: &Card<'_>, scale: Scale, width: usize) -> Self {
        let latest = || card.round.last_ball().map_or(1, |(_, ball)| ball.frame());
        let current = card.frame().unwrap_or_else(latest);
        let window = |frames: usize| {
            let last = (current + usize::from(frames > 3)).clamp(frames, Game::FRAMES);
            Self { frames: last + 1 - frames..=last, ..Self::new(card, scale, 3, 0) }
        };
        let mut windows = (2..Game::FRAMES).rev().map(window);
        windows.find(|layout| layout.width(card) <= width).unwrap_or_else(|| window(1))
    }

    /// Spends spare columns on names, then on more earlier games, and then on names again.
    fn widened(mut self, card: &Card<'_>, width: usize) -> Self {
        let spare = |layout: &Self| width.saturating_sub(layout.width(card));
        let wanted = match self.scale.large() {
            Some(large) => {
                let names = card.round.entries().filter_map(|entry| Lettering::of(entry.label()));
                names.map(|name| name.width(large.total) + 2).max().unwrap_or(0)
            }
            None => whole_names(card, self.scale),
        };
        self.name_width += spare(&self).min(wanted.saturating_sub(self.name_width));
        while self.earlier.start > 0
            && spare(&self) > self.column_width(Column::Earlier(self.earlier.start - 1))
        {
            self.earlier.start -= 1;
        }
        if spare(&self) <= MOST_STRETCH {
            self.name_width += spare(&self);
        }
        self
    }

    /// As many bowlers as fit, around the one who matters.
    fn scrolled(mut self, card: &Card<'_>, height: usize) -> Self {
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

/// Room for the notes under a name, or beside it.
fn least_name(card: &Card<'_>, scale: Scale) -> usize {
    match scale {
        Scale::OneLine if card.round.entries().any(|entry| summary::status(entry).is_some()) => {
            " Chloe (away)".len()
        }
        Scale::OneLine => " max 300  ".len(),
        _ if card.has_handicaps => " +100 max 300".len(),
        _ => " max 300  ".len(),
    }
}

fn whole_names(card: &Card<'_>, scale: Scale) -> usize {
    let longest = card.round.entries().map(|entry| text::width(entry.label())).max().unwrap_or(0);
    let number = if matches!(card.focus, Focus::Move(..) | Focus::Numbered(_)) { 2 } else { 0 };
    (longest + number + 2).max(least_name(card, scale))
}
