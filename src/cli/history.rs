//! `bowling history`

use std::io::{self, IsTerminal, Write};

use super::args::ScreenArgs;
use super::notes::note;
use super::{Failure, print, screen};
use crate::series::printable;
use crate::store::Store;
use crate::tui::{App, History, LaneId, Storage, wall_clock};

pub fn run(options: ScreenArgs) -> Result<(), Failure> {
    if io::stdout().is_terminal() {
        return browse(options, false);
    }
    let store = Store::locate()?;
    store.tidy();
    let listing = store.list()?;
    if listing.is_empty() {
        note(&"Nothing is saved yet. Run bowling and key in a ball.");
    }
    print(|out| {
        listing.iter().try_for_each(|listed| {
            let path = printable(&listed.path.to_string_lossy());
            writeln!(out, "{}\t{path}", listed.outline().join("\t"))
        })
    })
}

pub fn browse(options: ScreenArgs, replays_paused: bool) -> Result<(), Failure> {
    screen::require_terminal()?;
    let store = Store::locate()?;
    let mut app = App::new(!options.no_animation, wall_clock());
    app.open(Box::new(History::new(LaneId::FIRST, replays_paused)));
    screen::show(app, Some(Storage::new(store)), options)
}
