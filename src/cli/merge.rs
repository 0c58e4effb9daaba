//! `bowling merge`

use std::io::{self, IsTerminal, Write};

use super::args::MergeArgs;
use super::ask::ask;
use super::notes::{note, waiting};
use super::{Failure, print};
use crate::series::{Merge, Merges, Name, Series};
use crate::stats::{MergePreview, find_person};
use crate::store::{Change, Store, listing, merges, tidying};

pub fn run(args: &MergeArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let outcome = match (&args.from, &args.into) {
        (spelling, _) if args.undo => {
            let undone = merges::undo(Change::begin(&store, waiting)?, spelling.as_ref())?;
            print(|out| writeln!(out, "{undone}"))
        }
        (Some(from), Some(into)) => merge(from, into, args.yes, &store),
        (Some(_), None) => Err(Failure::Usage(
            "Give two names: the spelling to do away with, and the one to keep.".to_owned(),
        )),
        (None, _) => {
            let Merges(all) = store.merges()?;
            if all.is_empty() {
                note(&"No names are merged. To merge two: bowling merge Anna Ana");
            }
            print(|out| {
                all.iter().try_for_each(|Merge { from, into }| {
                    writeln!(out, "{}\t{}", from.name(), into.name())
                })
            })
        }
    };
    tidying::tidy(&store);
    outcome
}

/// The merges that apply to the names in any file. Without a data folder there are none.
pub fn all() -> Result<Merges, Failure> {
    Ok(Store::locate().map_or(Ok(Merges::default()), |store| store.merges())?)
}

fn merge(from: &Name, into: &Name, is_agreed: bool, store: &Store) -> Result<(), Failure> {
    let history: Vec<Series> =
        listing::all(store)?.into_iter().flat_map(|listed| listed.series).collect();
    let known = store.merges()?;
    let from = find_person(&known.person_named(from.clone()), &history).map_err(Failure::input)?;
    // A plain name always means the person known by that name, even if they have no games yet. A
    // guest or a namesake must be given by their full label.
    let named = known.person_named(into.clone());
    let labelled = find_person(&named, &history).ok().filter(|found| !found.answers_to(into));
    let preview =
        MergePreview::of(&from, &labelled.unwrap_or(named), &history).map_err(Failure::input)?;
    print(|out| writeln!(out, "{preview}"))?;
    let agrees = || {
        Ok::<_, Failure>(
            ask::<String>("Merge them? [y/N]")?
                .is_some_and(|answer| answer.starts_with(['y', 'Y'])),
        )
    };
    if !(is_agreed || (io::stdin().is_terminal() && agrees()?)) {
        return print(|out| writeln!(out, "Nothing has changed. To merge them, add --yes."));
    }
    merges::add(Change::begin(store, waiting)?, preview.into_merge())?;
    print(|out| writeln!(out, "Merged. To undo it: bowling merge --undo"))
}
