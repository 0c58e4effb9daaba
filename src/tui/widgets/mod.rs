//! Things that draw, and do nothing else.

mod big;
mod chart;
mod cheer;
mod chrome;
mod deck;
mod field;
mod lane;
mod pin;
mod pixels;
mod scorecard;

use std::time::Duration;

use ratatui::layout::Rect;

use super::theme::Theme;
pub use big::Big;
pub use chart::{Chart, Trace};
pub use cheer::{Celebration, Cheer};
pub use chrome::{Footer, Hint, Message, Notice, TitleBar, key_list};
pub use deck::Deck;
pub use field::field;
pub use lane::{Lane, Shot};
pub use scorecard::Scorecard;

/// The time between frames while something moves.
pub const FRAME: Duration = Duration::from_millis(50);

/// How to draw, and the moment to show.
#[derive(Clone, Copy)]
pub struct Look {
    pub theme: Theme,
    pub now: Duration,
}

/// Laying out by cutting pieces off an area. A piece is smaller if the area has run out.
pub trait Carve {
    fn take_top(&mut self, height: u16) -> Self;
    fn take_bottom(&mut self, height: u16) -> Self;
    fn take_left(&mut self, width: u16) -> Self;
}

impl Carve for Rect {
    fn take_top(&mut self, height: u16) -> Self {
        let top = Self { height: height.min(self.height), ..*self };
        *self = Self { y: top.bottom(), height: self.height - top.height, ..*self };
        top
    }

    fn take_bottom(&mut self, height: u16) -> Self {
        let mut bottom = *self;
        *self = bottom.take_top(self.height.saturating_sub(height));
        bottom
    }

    fn take_left(&mut self, width: u16) -> Self {
        let left = Self { width: width.min(self.width), ..*self };
        *self = Self { x: left.right(), width: self.width - left.width, ..*self };
        left
    }
}

/// A count of rows or columns, as ratatui takes it.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
