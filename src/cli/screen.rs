//! The steps that every full-screen command takes before its screen opens and after it closes.

use std::io::{self, IsTerminal};

use super::args::ScreenArgs;
use super::{Failure, print};
use crate::formats::write::sheets;
use crate::tui::{self, App, Ending, Storage};

pub fn require_terminal() -> Result<(), Failure> {
    if io::stdout().is_terminal() {
        return Ok(());
    }
    Err(Failure::input(
        "This needs a terminal, but the output is redirected. For a report, see bowling score --help.",
    ))
}

/// Runs the screens until the user quits. Any card that was bowled on is then printed, so that it
/// stays in the terminal.
pub fn show(app: App, storage: Option<Storage>, options: ScreenArgs) -> Result<(), Failure> {
    let (app, ending) = tui::run(app, storage, !options.no_mouse)
        .map_err(|error| Failure::input(format!("The terminal cannot be used: {error}")))?;
    let width = crossterm::terminal::size().map_or(usize::MAX, |(columns, _)| columns.into());
    let printed =
        print(|out| app.cards_to_print().try_for_each(|series| sheets(out, series, width)));
    match (ending, app.save_failure()) {
        (Ending::Signal(signal), _) => Err(Failure::Signal(signal)),
        (Ending::Quit, Some(why)) => {
            Err(Failure::input(format!("Not everything is saved, so keep any card above. {why}")))
        }
        (Ending::Quit, None) => printed,
    }
}
