//! `bowling stats`

use std::io::Write;
use std::num::NonZero;

use super::args::{StatsArgs, StatsFormat};
use super::input::Input;
use super::notes::note;
use super::{Failure, merge, print};
use crate::card::figures;
use crate::formats::write;
use crate::series::{Entry, Merges, Series, Tags, most_like};
use crate::stats::{self, Filter};
use crate::store::Store;

pub fn run(args: &StatsArgs) -> Result<(), Failure> {
    let merges = merge::all()?;
    let history =
        if args.files.is_empty() { saved(&Store::locate()?)? } else { from_files(args, &merges)? };
    let league = args.league.as_ref().map(|name| Store::locate()?.league(name)).transpose()?;
    let filter = Filter {
        bowlers: args
            .bowler
            .iter()
            .map(|name| merges.person_named(name.clone()).name().clone())
            .collect(),
        tags: Tags::union(&args.tag),
        league: league.map(|league| league.id),
        last: args.last.map(NonZero::get),
        from: args.from.map(|day| day.0),
        through: args.through.map(|day| day.0),
    };
    let all = stats::gather_with(&history, &filter);
    if all.is_empty() {
        note(&figures::none_for(&filter));
        if !filter.tags.is_empty() {
            let known = Tags::union(history.iter().flat_map(Series::entries).map(Entry::tags));
            note(&format_args!(
                "A game needs every --tag; without any, they are compared. The tags in use are: {known}"
            ));
        }
    }
    for name in filter.bowlers.iter().filter(|name| {
        history.iter().all(|series| !series.entries().any(|entry| series.is_called(entry, name)))
    }) {
        let known = history.iter().flat_map(Series::bowlers).map(Entry::label);
        let advice =
            most_like(name.as_str(), known).map(|meant| format!(" Did you mean {meant:?}?"));
        note(&format_args!("Nobody is called {name}.{}", advice.unwrap_or_default()));
    }
    print(|out| match args.format {
        StatsFormat::Text => write::stats::text(out, &all),
        StatsFormat::Json => write::stats::json(out, &all),
        StatsFormat::Page => out.write_all(write::web_page::statistics(&all, &filter).as_bytes()),
    })
}

/// The saved series, oldest first. Damaged ones are named and left out.
fn saved(store: &Store) -> Result<Vec<Series>, Failure> {
    store.tidy();
    let oldest_first = store.list()?.into_iter().rev();
    let readable = oldest_first
        .flat_map(|listed| listed.series.inspect_err(|why| Input(&listed.path).problem(why)));
    Ok(readable.collect())
}

/// Figures over part of what was asked for would be wrong, so one bad file stops them all.
fn from_files(args: &StatsArgs, merges: &Merges) -> Result<Vec<Series>, Failure> {
    let outcomes: Vec<_> =
        args.files.iter().map(|path| Input(path).read_by_day(&args.reading)).collect();
    let files = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut history: Vec<Series> = files.into_iter().flatten().collect();
    // A league's match has its people from its league already.
    for series in history.iter_mut().filter(|series| series.league().is_none()) {
        merges.apply(series);
    }
    history.sort_by_key(|series| series.date);
    Ok(history)
}
