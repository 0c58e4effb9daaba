//! `bowling import`

use std::io::Write;

use super::args::ImportArgs;
use super::input::Input;
use super::{Failure, print, stats};
use crate::card::text::count;
use crate::series::{KnownGames, Series, printable};
use crate::store::Store;

pub fn run(args: &ImportArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let _only_import = store.lock_for_import()?;
    let mut known = KnownGames::default();
    stats::saved(&store)?.iter().for_each(|series| known.add(series));
    let mut outcome = Ok(());
    for path in &args.files {
        let input = Input(path);
        let Ok(offered) = input.read_whole(args.reading, true) else {
            input.note(&"Nothing was added from this file.");
            outcome = Err(Failure::Reported);
            continue;
        };
        let new = known.sift(&offered);
        let parts: Vec<Series> = new.iter().flat_map(Series::in_card_sized_parts).collect();
        store.add_all(&parts)?;
        parts.iter().for_each(|series| known.add(series));

        let games = |all: &[Series]| {
            all.iter().flat_map(Series::entries).filter(|entry| entry.has_begun()).count()
        };
        let (added, skipped) = (games(&new), games(&offered) - games(&new));
        let name = printable(&input.to_string());
        let series = if added > 0 { format!(" in {} series", parts.len()) } else { String::new() };
        print(|out| {
            writeln!(
                out,
                "{name}: added {}{series}; skipped {skipped} already saved.",
                count(added, "game")
            )
        })?;
    }
    outcome
}
