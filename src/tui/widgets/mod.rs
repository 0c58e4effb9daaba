//! The widgets that screens are drawn with. A widget draws and says what was clicked, but never
//! changes the model.
//!
//! Read `chrome.rs` first, for the parts that every screen has, and then `scorecard/`.

mod big;
mod buttons;
mod chances;
mod chart;
mod cheer;
mod chrome;
mod deck;
pub mod digits;
mod field;
mod footer;
mod form;
mod high_games;
mod lane_picture;
mod list;
mod match_table;
mod menu;
mod message;
mod pages;
mod scorecard;
mod standings;

use std::time::Duration;

use ratatui::layout::Rect;

pub use big::Big;
pub use buttons::{Button, Buttons};
pub use chances::Chances;
pub use chart::{Chart, Trace};
pub use cheer::{Celebration, Cheer};
pub use chrome::{Framed, MARGIN, Section, Title, within_margins};
pub use deck::Deck;
pub use field::field;
pub use footer::Footer;
pub use form::{FormRow, FormValue, form_lines};
pub use high_games::HighGames;
pub use lane_picture::LanePicture;
pub use list::PagedList;
pub use match_table::MatchTable;
pub use menu::Menu;
pub use message::Message;
pub use pages::Pages;
pub use scorecard::{Focus, Scorecard};
pub use standings::Standings;

/// The time between frames while something moves.
pub const ANIMATION_STEP: Duration = Duration::from_millis(50);

/// Lays out an area by cutting strips off it. A strip is smaller than asked if too little is left.
pub trait TakeStrips {
    fn take_top(&mut self, height: u16) -> Self;
    fn take_bottom(&mut self, height: u16) -> Self;
    fn take_left(&mut self, width: u16) -> Self;
}

impl TakeStrips for Rect {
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

/// Converts a count of rows or columns to ratatui's `u16`, saturating if it is too large.
pub fn cells(count: usize) -> u16 {
    u16::try_from(count).unwrap_or(u16::MAX)
}
