//! `bowling stats`

use std::io::Write;
use std::num::NonZero;
use std::path::PathBuf;

use super::args::{StatsArgs, StatsFormat};
use super::input::Input;
use super::notes::note;
use super::{Failure, merge, print};
use crate::formats::write;
use crate::series::{Entry, Merges, Name, Series, Tags, most_like};
use crate::stats::{self, Filter, Meeting};
use crate::store::{Store, listing, tidying};
use crate::wording::{figures, squad};

pub fn run(args: &StatsArgs) -> Result<(), Failure> {
    let merges = merge::all()?;
    let (challenger, files) = challenger_and_files(args)?;
    let history = if files.is_empty() {
        saved(&Store::locate()?)?
    } else {
        from_files(files, args, &merges)?
    };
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
    if let Some(names) = challenger.as_ref().zip(args.versus.as_ref()) {
        let [first, second] =
            <[&Name; 2]>::from(names).map(|name| merges.person_named(name.clone()));
        let names = [first.name(), second.name()];
        note_strangers(names, &history);
        let tables = squad::versus(names, &Meeting::all(&history, names, &filter));
        return print(|out| write::tables::text(out, &tables));
    }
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
    note_strangers(&filter.bowlers, &history);
    print(|out| match args.format {
        StatsFormat::Text => write::stats::text(out, &all),
        StatsFormat::Csv => write::stats::csv(out, &all),
        StatsFormat::Json => write::stats::json(out, &all),
        StatsFormat::Page => out.write_all(write::web_page::statistics(&all, &filter).as_bytes()),
    })
}

/// With `--versus`, the other bowler is given by `--bowler`, or else comes before any files.
fn challenger_and_files(args: &StatsArgs) -> Result<(Option<Name>, &[PathBuf]), Failure> {
    match (&args.bowler[..], &args.files[..]) {
        (_, files) if args.versus.is_none() => Ok((None, files)),
        ([name], files) => Ok((Some(name.clone()), files)),
        ([], [name, files @ ..]) => Ok((Name::shortened(&name.to_string_lossy()), files)),
        _ => Err(Failure::Usage(
            "Name two bowlers, as in: bowling stats Ana --versus Ben".to_owned(),
        )),
    }
}

fn note_strangers<'a>(names: impl IntoIterator<Item = &'a Name>, history: &[Series]) {
    for name in names {
        let is_in = |series: &Series| {
            series.entries().any(|entry| {
                series.is_called(entry, name)
                    || entry.people().any(|person| person.answers_to(name))
            })
        };
        if !history.iter().any(is_in) {
            let known = history.iter().flat_map(Series::bowlers).map(Entry::label);
            let advice =
                most_like(name.as_str(), known).map(|meant| format!(" Did you mean {meant:?}?"));
            note(&format_args!("Nobody is called {name}.{}", advice.unwrap_or_default()));
        }
    }
}

/// The saved series, oldest first. A damaged file is reported and left out.
pub fn saved(store: &Store) -> Result<Vec<Series>, Failure> {
    tidying::tidy(store);
    let oldest_first = listing::all(store)?.into_iter().rev();
    let readable = oldest_first
        .flat_map(|listed| listed.series.inspect_err(|why| Input(&listed.path).problem(why)));
    Ok(readable.collect())
}

/// Reads the series in these files. One bad file fails them all, because statistics from only some
/// of the files would mislead.
fn from_files(
    files: &[PathBuf],
    args: &StatsArgs,
    merges: &Merges,
) -> Result<Vec<Series>, Failure> {
    let outcomes: Vec<_> =
        files.iter().map(|path| Input(path).read_by_day(&args.reading)).collect();
    let files = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
    let mut history: Vec<Series> = files.into_iter().flatten().collect();
    // Merges are not applied to a league's match, because its league has already named its people.
    for series in history.iter_mut().filter(|series| series.league().is_none()) {
        merges.apply(series);
    }
    history.sort_by_key(|series| series.date);
    Ok(history)
}
