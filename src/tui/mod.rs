//! The full-screen program.
//!
//! ```text
//! input -> key table -> Action -> screen.update -> Effect -> event loop -> Event, to who asked
//! ```
//!
//! Screens do no I/O and read no clock. The loop takes all waiting input, saves once, and draws.
//!
//! Read `event_loop.rs` first, then `app.rs`, which sends each key to the right screen.

mod app;
mod commands;
mod console;
mod console_font;
mod event_loop;
mod fields;
mod following;
mod frame_writer;
mod input;
mod jobs;
mod keys;
mod live_card;
mod model;
mod notice;
pub mod own_window;
mod palette;
mod pixels;
mod popups;
mod score_grid;
mod screens;
mod scripts;
pub mod seating;
mod storage;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod typing;
mod widgets;
mod windows_keys;
mod words;

pub use app::App;
pub use event_loop::{Ending, run};
pub use model::CardId;
pub use notice::Notice;
pub use screens::{
    Board, BoardOptions, Demo, DemoOptions, History, LeagueScreen, Replay, Review, TournamentBoard,
    TournamentScreen,
};
pub use storage::Storage;
pub use terminal::install_panic_hook;
