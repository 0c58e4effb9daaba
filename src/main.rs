//! The `bowling` program. Each module imports only the library and those listed above it.
//!
//! - [`table`]: the tables that are built into the program
//! - [`text`]: measuring, cutting and joining text
//! - [`clock`]: times at the lanes, and which evening they belong to
//! - [`series`]: bowlers and their games: turn order, repairs, handicaps, teams, undo
//! - [`evening`]: a desk's record of its lanes, its parties and who is waiting
//! - [`stats`]: figures over many games
//! - [`league`]: averages, points and standings over a season
//! - [`import`]: what an import would add, skip, replace and remove
//! - [`odds`]: what a side needs to win, and its chance of winning
//! - [`tournament`]: tournaments and play-offs: entrants, stages and who goes through
//! - [`card`]: the scorecard's layout, for the screen and for printing
//! - [`wording`]: the sentences and tables that the screens and the reports share
//! - [`scene`]: a ball on a lane, in pixels
//! - [`formats`]: readers and writers, the saved format among them
//! - [`store`]: the data folder: atomic saves, locks, listing
//! - [`tui`]: the terminal, the key table, screens and widgets
//! - [`cli`]: arguments, and a file for each subcommand

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod card;
mod cli;
mod clock;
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
mod text;
mod tournament;
mod tui;
mod wording;

use std::process::ExitCode;

fn main() -> color_eyre::Result<ExitCode> {
    tui::install_panic_hook()?;
    tui::own_window::notice();
    let status =
        cli::run(std::env::args_os()).map_or_else(cli::Failure::report, |()| ExitCode::SUCCESS);
    tui::own_window::hold();
    Ok(status)
}
