//! `bowling merge`

use std::io::{self, IsTerminal, Write};

use super::args::MergeArgs;
use super::ask::ask;
use super::notes::note;
use super::{Failure, print};
use crate::series::Name;
use crate::store::Store;

pub fn run(args: &MergeArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let outcome = match (&args.from, &args.into) {
        (spelling, _) if args.undo => {
            let undone = store.unmerge_names(spelling.as_ref())?;
            print(|out| writeln!(out, "{undone}"))
        }
        (Some(from), Some(into)) => merge(from, into, args.yes, &store),
        (Some(_), None) => Err(Failure::Usage(
            "Give two names: the spelling to do away with, and the one to keep.".to_owned(),
        )),
        (None, _) => {
            let aliases = store.aliases()?;
            if aliases.0.is_empty() {
                note(&"No names are merged. To merge two: bowling merge Anna Ana");
            }
            print(|out| {
                aliases.0.iter().try_for_each(|(from, into)| writeln!(out, "{from}\t{into}"))
            })
        }
    };
    store.tidy();
    outcome
}

fn merge(from: &Name, into: &Name, is_agreed: bool, store: &Store) -> Result<(), Failure> {
    let merge = store.preview_merge(from, into)?;
    print(|out| writeln!(out, "{merge}"))?;
    let agrees = || {
        Ok::<_, Failure>(
            ask::<String>("Merge them? [y/N]")?
                .is_some_and(|answer| answer.starts_with(['y', 'Y'])),
        )
    };
    if !(is_agreed || (io::stdin().is_terminal() && agrees()?)) {
        return print(|out| writeln!(out, "Nothing has changed. To merge them, add --yes."));
    }
    store.merge_names(merge.from.name, merge.into.name)?;
    print(|out| writeln!(out, "Merged. To undo it: bowling merge --undo"))
}
