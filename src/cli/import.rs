//! `bowling import`

use std::io::Write;

use super::args::ImportArgs;
use super::failure::note;
use super::input::Input;
use super::{Failure, print};
use crate::card::text::count;
use crate::series::{Merge, printable};
use crate::store::Store;

pub fn run(args: &ImportArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let mut import = store.begin_import(|| note(&"Waiting for another import to finish."))?;
    for listed in &import.damaged {
        listed.series.as_ref().inspect_err(|why| Input(&listed.path).note(why)).ok();
    }
    let mut outcome = Ok(());
    for path in &args.files {
        let input = Input(path);
        let saved = input.read_whole(args.reading, true).ok().and_then(|offered| {
            let merge = import.archive().merge(&offered.series, offered.joining);
            let summary = summary(&merge);
            import.save(merge).inspect_err(|error| input.note(error)).ok()?;
            Some(summary)
        });
        match saved {
            Some(summary) => {
                print(|out| writeln!(out, "{}: {summary}", printable(&input.to_string())))?
            }
            None => {
                input.note(&"Nothing was added from this file.");
                outcome = Err(Failure::Reported);
            }
        }
    }
    drop(import);
    store.tidy();
    outcome
}

fn summary(merge: &Merge) -> String {
    let series = match merge.joined.len() + merge.new.len() {
        0 => String::new(),
        series => format!(" in {series} series"),
    };
    format!(
        "added {}{series}; skipped {} already saved.",
        count(merge.added, "game"),
        merge.skipped
    )
}
