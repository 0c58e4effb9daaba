//! The `bowling` program. Each module imports only the library and those listed above it.
//!
//! - [`table`]: the tables that are built into the program
//! - [`series`]: bowlers and their games: turn order, repairs, handicaps, teams, undo
//! - [`stats`]: figures over many games
//! - [`evening`]: a desk's waiting list, and what its parties used
//! - [`league`]: averages, points and standings over a season
//! - [`import`]: what an import would add, skip, replace and remove
//! - [`odds`]: what a side needs to win, and its chance of winning
//! - [`card`]: the scorecard's layout, for the screen and for printing
//! - [`scene`]: a ball on a lane, in pixels
//! - [`formats`]: readers and writers, the saved format among them
//! - [`store`]: the data folder: atomic saves, locks, listing
//! - [`tui`]: the terminal, the key table, screens and widgets
//! - [`cli`]: arguments, and a file for each subcommand

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod card;
mod cli;
mod evening;
mod formats;
mod import;
mod league;
mod odds;
mod scene;
mod series;
mod stats;
mod store;
mod table;
mod tui;

use std::process::ExitCode;

fn main() -> color_eyre::Result<ExitCode> {
    tui::install_panic_hook()?;
    tui::own_window::notice();
    let status =
        cli::run(std::env::args_os()).map_or_else(cli::Failure::report, |()| ExitCode::SUCCESS);
    tui::own_window::hold();
    Ok(status)
}
