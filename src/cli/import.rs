//! `bowling import`

use std::collections::BTreeSet;
use std::io::Write;

use super::args::ImportArgs;
use super::input::{Input, Whole};
use super::notes::note;
use super::sheets::note_strangers;
use super::{Failure, print};
use crate::card::text::count;
use crate::league::{League, Line, Season};
use crate::series::{Change, Entry, Joining, Merge, printable};
use crate::store::Store;

pub fn run(args: &ImportArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let league = args.league.as_ref().map(|name| store.league(name)).transpose()?;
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
        let offered = match &league {
            Some(league) => league_nights(input, league, args, &store),
            None => input.read_whole(&args.reading, true),
        };
        let offered = offered.inspect_err(|failure| {
            if let Failure::Input(why) = failure {
                note(why)
            }
        });
        let saved = offered.ok().and_then(|offered| {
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

/// A series for each match in the file.
fn league_nights(
    input: Input<'_>,
    league: &League,
    args: &ImportArgs,
    store: &Store,
) -> Result<Whole, Failure> {
    let lines = input.read_lines(league, &store.aliases()?, true, &args.reading)?;
    if lines.iter().any(|line| line.date.is_none()) {
        return Err(Failure::input(format!(
            "{input}: A league's games need their dates. Give the sheet a Date column, or a date above its headings."
        )));
    }
    let outing = |line: &Line| (line.date, line.entry.team_id().cloned());
    let offered: BTreeSet<_> = lines.iter().map(outing).collect();
    // The earlier nights are wanted for the averages that they give.
    let (mut season, _) = store.league_games(league, None)?;
    note_strangers(input, &lines, league, &season);
    season.retain(|line| !offered.contains(&outing(line)));
    season.extend(lines);
    let series = Season::of(league.clone(), season)
        .series_of(|date, team| offered.contains(&(date, Some(team.id().clone()))));
    Ok(Whole { series, joining: Joining::ByDay })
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
    let dropped = merge.dropped.iter().map(|(number, entry)| {
        format!(
            "{}, game {number}: {} is not in the sheet, and is taken out",
            entry.label(),
            entry.score()
        )
    });
    [counts]
        .into_iter()
        .chain(merge.replaced.iter().map(describe))
        .chain(dropped)
        .collect::<Vec<_>>()
        .join("\n  ")
}

/// "2026-03-14, Ana, game 2: 160 → 166"
fn describe(Change { day, number, old, new }: &Change) -> String {
    let score = |entry: &Entry| {
        format!("{}{}", entry.score(), if entry.is_blind() { " (blind)" } else { "" })
    };
    let others = [
        ("balls", old.pinfalls() != new.pinfalls()),
        ("team", old.team() != new.team()),
        ("average", old.average() != new.average()),
        ("handicap", old.given_handicap() != new.given_handicap()),
        ("opponent, lane or place", old.details() != new.details()),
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
