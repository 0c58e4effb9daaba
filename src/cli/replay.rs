//! `bowling replay`

use super::args::{ReplayArgs, ScreenArgs};
use super::input::Input;
use super::{Failure, history, screen};
use crate::clock::Moment;
use crate::store::Store;
use crate::tui::{App, CardId, History, Replay, Storage};

pub fn run(args: &ReplayArgs, options: ScreenArgs) -> Result<(), Failure> {
    let Some(path) = &args.file else {
        return history::browse(History::new(CardId::FIRST, args.paused), options);
    };
    let series = Input(path).read_as_one(&args.reading)?;
    screen::require_terminal()?;
    let mut app = App::new(!options.no_animation, Moment::now());
    app.open(Box::new(Replay::new(series, args.paused)));
    screen::show(app, Store::locate().ok().map(Storage::for_reading), options)
}
