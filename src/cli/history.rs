//! `bowling history`

use std::io::{self, IsTerminal, Write};

use super::args::ScreenArgs;
use super::notes::note;
use super::{Failure, print, screen};
use crate::clock::Moment;
use crate::series::{Name, Series, printable};
use crate::store::{Store, listing, tidying};
use crate::tui::{App, CardId, History, Storage};

pub fn run(tag: Option<&Name>, options: ScreenArgs) -> Result<(), Failure> {
    if io::stdout().is_terminal() {
        return browse(
            History::new(CardId::FIRST, false).seeking(tag.map_or("", Name::as_str)),
            options,
        );
    }
    let store = Store::locate()?;
    tidying::tidy(&store);
    let mut listing = listing::all(&store)?;
    if listing.is_empty() {
        note(&"Nothing is saved yet. Run bowling and key in a ball.");
    }
    if let Some(tag) = tag {
        let has_tag = |series: &Series| series.entries().any(|entry| entry.tags().contains(tag));
        listing.retain(|listed| listed.series.as_ref().is_ok_and(has_tag));
    }
    print(|out| {
        listing.iter().try_for_each(|listed| {
            let path = printable(&listed.path.to_string_lossy());
            writeln!(out, "{}\t{path}", listed.outline().join("\t"))
        })
    })
}

pub fn browse(history: History, options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let store = Store::locate()?;
    let mut app = App::new(!options.no_animation, Moment::now());
    app.open(Box::new(history));
    screen::show(app, Some(Storage::new(store)), options)
}
