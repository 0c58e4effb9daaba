//! `bowling import`

use std::io::Write;

use super::args::ImportArgs;
use super::input::Input;
use super::notes::note;
use super::{Failure, print};
use crate::card::text::count;
use crate::series::{Change, Entry, Merge, printable};
use crate::store::Store;

pub fn run(args: &ImportArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let mut import = match args.dry_run {
        true => store.begin_dry_run()?,
        false => store.begin_import(|| note(&"Waiting for another import to finish."))?,
    };
    for listed in &import.damaged {
        listed.series.as_ref().inspect_err(|why| Input(&listed.path).problem(why)).ok();
    }
    let mut outcome = Ok(());
    for path in &args.files {
        let input = Input(path);
        let saved = input.read_whole(&args.reading, true).ok().and_then(|offered| {
            let merge = import.archive().merge(&offered.series, offered.joining, args.replace);
            if merge.clashes > 0 {
                input.note(&format_args!(
                    "{} had the day, bowler and number of a saved game. To update that and not add another, use --replace.",
                    count(merge.clashes, "game")
                ));
            }
            let summary = summary(&merge, args);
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
    if !args.dry_run {
        store.tidy();
    }
    outcome
}

/// A line of counts, and one for each game replaced.
fn summary(merge: &Merge, args: &ImportArgs) -> String {
    let [added, replaced, skipped] = if args.dry_run {
        ["would add", "replace", "skip"]
    } else {
        ["added", "replaced", "skipped"]
    };
    let series = match merge.joined.len() + merge.new.len() {
        series if merge.added > 0 => format!(" in {series} series"),
        _ => String::new(),
    };
    let replaced =
        if args.replace { format!(" {replaced} {};", merge.replaced.len()) } else { String::new() };
    let counts = format!(
        "{added} {}{series};{replaced} {skipped} {} already saved.",
        count(merge.added, "game"),
        merge.skipped
    );
    [counts].into_iter().chain(merge.replaced.iter().map(describe)).collect::<Vec<_>>().join("\n  ")
}

/// "2026-03-14, Ana, game 2: 160 → 166"
fn describe(Change { day, number, old, new }: &Change) -> String {
    let score = |entry: &Entry| {
        format!("{}{}", entry.play.score(), if entry.is_blind() { " (blind)" } else { "" })
    };
    let others = [
        ("balls", old.pinfalls() != new.pinfalls()),
        ("team", old.team != new.team),
        ("average", old.average != new.average),
        ("handicap", old.handicap != new.handicap),
        ("opponent, lane or place", old.details != new.details),
    ];
    let mut changes: Vec<String> = others
        .iter()
        .filter(|(_, differs)| *differs)
        .map(|(what, _)| format!("new {what}"))
        .collect();
    if score(old) != score(new) {
        changes.insert(0, format!("{} → {}", score(old), score(new)));
    }
    format!("{day}, {}, game {number}: {}", old.label(), changes.join(", "))
}
