//! `bowling replay`

use super::args::{ReplayArgs, ScreenArgs};
use super::input::Input;
use super::{Failure, history, screen};
use crate::tui::{App, Replay};

pub fn run(args: &ReplayArgs, options: ScreenArgs) -> Result<(), Failure> {
    let Some(path) = &args.file else { return history::browse(options, args.paused) };
    // Without their dates, a file's games make one series.
    let series =
        Input(path).read_whole(&args.reading, false)?.series.pop().ok_or(Failure::Reported)?;
    screen::require_terminal()?;
    let mut app = App::new(!options.no_animation);
    app.open(Box::new(Replay::new(series, args.paused)));
    screen::show(app, None, options)
}
