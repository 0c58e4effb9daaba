//! The screens. Each has its own state, and says how keys change it and how it is drawn.
//!
//! Read the [`Screen`] trait first, then `effect.rs`. `live/` is the screen that scores a game.

mod board;
mod broadcast;
mod demo;
mod desk;
mod effect;
mod history;
mod kiosk;
mod league;
mod live;
mod overview;
mod replay;
mod review;
mod revisions;
mod sharing;
mod statistics;
mod tournament;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::keys::{Action, Context, Hint};
use super::model::{CardId, Model};
use super::theme::Theme;
use super::widgets::Title;
pub use board::{Board, BoardOptions};
pub use demo::{Demo, DemoOptions};
pub use desk::Desk;
pub use effect::{Effect, Event, FileWork, Job, Seating};
pub use history::History;
pub use league::LeagueScreen;
pub use live::Live;
pub use replay::Replay;
#[cfg(test)]
pub use review::Outcome;
pub use review::Review;
pub use sharing::Sharing;
pub use statistics::Statistics;
pub use tournament::{TournamentBoard, TournamentScreen};

/// As much of a very large window as is comfortable to read.
const PAGE: Size = Size::new(160, 45);

pub trait Screen {
    /// Which rows of the key table apply.
    fn context(&self, model: &Model) -> Context;

    fn update(&mut self, action: Action, model: &mut Model) -> Vec<Effect>;

    fn receive(&mut self, _event: Event, _model: &mut Model) -> Vec<Effect> {
        Vec::new()
    }

    /// The card that this screen's keys score on, if any.
    fn card_id(&self) -> Option<CardId> {
        None
    }

    fn title(&self, model: &Model) -> Title;

    /// The most room that the screen uses. In a larger window, the screen is centred.
    fn largest_size(&self, _model: &Model) -> Size {
        Size::MAX
    }

    /// Draws the screen. This must change nothing except the scroll position.
    fn draw(&mut self, model: &Model, area: Rect, buffer: &mut Buffer, theme: Theme);

    /// What a click means, when the screen is drawn in `area`.
    fn action_at(&self, _model: &Model, _area: Rect, _position: Position) -> Option<Action> {
        None
    }

    /// Whether the screen beneath shows around this one.
    fn is_popup(&self) -> bool {
        false
    }

    /// Adapts a key's hint for the footer. Returns `None` if the key does nothing now.
    fn hint(&self, hint: Hint, _model: &Model) -> Option<Hint> {
        Some(hint)
    }

    /// Whether Esc has something to go back to within this screen.
    fn has_way_back(&self, _model: &Model) -> bool {
        false
    }

    /// Whether the keys that quit and suspend are sent to this screen instead, as in a kiosk.
    fn is_locked(&self) -> bool {
        false
    }

    /// A short summary to show when the window is too small for the screen.
    fn in_brief(&self, _model: &Model) -> String {
        String::new()
    }

    /// When the screen next needs drawing without any input, as it does in an animation.
    fn wake_at(&self, _model: &Model) -> Option<Duration> {
        None
    }
}
