//! The full-screen program.
//!
//! A key becomes an [`keys::Action`], a screen updates itself and may ask for something, and the
//! event loop saves, runs the errand and draws. Screens do no I/O and read no clock.

mod app;
mod errands;
mod event_loop;
mod events;
mod keys;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

pub use app::App;
pub use errands::Errands;
pub use event_loop::{Ending, run};
pub use screens::{Demo, DemoOptions, History, Notice, Replay};
pub use terminal::install_panic_hook;
