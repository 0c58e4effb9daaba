//! Each screen's state, how keys change it, and how it is laid out.

mod demo;
mod help;
mod history;
mod live;
mod replay;
mod statistics;
mod typing;

use std::path::PathBuf;
use std::time::Duration;

use ratatui::{buffer::Buffer, layout::Rect};

use super::keys::{Action, Binding, Context};
pub use super::widgets::Notice;
use super::widgets::{Hint, Look};
use crate::series::Series;
use crate::store::Listed;
pub use demo::{Demo, DemoOptions};
pub use help::Help;
pub use history::History;
pub use live::{Live, SaveState};
pub use replay::Replay;

/// Times are measured from the start of the program.
pub trait Screen {
    fn context(&self) -> Context;

    fn update(&mut self, action: Action, now: Duration) -> Reply;

    fn draw(&self, area: Rect, buffer: &mut Buffer, look: Look);

    /// What the footer says of a key, if it works now.
    fn hint(&self, binding: &Binding) -> Option<Hint> {
        Some(Hint::of(binding))
    }

    /// Whether Esc has something to go back to within this screen.
    fn has_way_back(&self) -> bool {
        false
    }

    /// Whether the keys that quit and suspend come here instead.
    fn is_locked(&self) -> bool {
        false
    }

    /// What matters most, for a window too small to draw in.
    fn in_brief(&self) -> String {
        String::new()
    }

    fn paste(&mut self, _text: &str) {}

    fn report(&mut self, _report: Report) {}

    fn advance_to(&mut self, _now: Duration) {}

    /// When it next changes by itself.
    fn wake_at(&self, _now: Duration) -> Option<Duration> {
        None
    }
}

/// What should happen after an update.
pub enum Reply {
    Stay,
    Open(Box<dyn Screen>),
    Close,
    /// Close, and give the key to the screen beneath if it is a ball there.
    CloseAndPassOn,
    Ask(Request),
}

/// What only the event loop can do.
pub enum Request {
    Quit,
    Suspend,
    Repaint,
    Errand(Errand),
}

pub enum Errand {
    OpenHistory,
    Start(Series),
    Resume(PathBuf),
    Delete(PathBuf),
    Restore(PathBuf),
    Export(Series),
}

/// How an errand went.
pub enum Report {
    Notice(Notice),
    Deleted { trashed: PathBuf, listing: Vec<Listed> },
    Restored { listing: Vec<Listed> },
}

impl From<Errand> for Reply {
    fn from(errand: Errand) -> Self {
        Self::Ask(Request::Errand(errand))
    }
}
