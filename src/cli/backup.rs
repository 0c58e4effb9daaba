//! `bowling backup` and `bowling restore`

use std::io::Write;
use std::path::Path;

use super::args::RestoreArgs;
use super::notes::waiting;
use super::{Failure, import, print};
use crate::series::{Name, printable};
use crate::store::backup::{self, Snapshot};
use crate::store::restore::{Finding, Restore, Verdict, What};
use crate::store::{Change, Store, tidying};
use crate::text::{self, count};

const LONGEST_LIST: usize = 300;

pub fn back_up(path: &Path) -> Result<(), Failure> {
    let saved = backup::write(&Store::locate()?, path, waiting)?;
    let others = [(saved.league_count(), "league"), (saved.tournament_count(), "tournament")];
    let others = others.into_iter().filter(|&(how_many, _)| how_many > 0);
    let mut contents = vec![format!("{} series", saved.series().count())];
    contents.extend(others.map(|(how_many, kind)| count(how_many, kind)));
    let contents = text::list(&contents.iter().map(String::as_str).collect::<Vec<_>>());
    let path = printable(&path.to_string_lossy());
    print(|out| writeln!(out, "Backed up {contents} to {path}."))
}

pub fn restore(args: &RestoreArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let Some(path) = &args.file else { return import::undo(&store, "restore", args.dry_run) };
    let backup = Snapshot::unzip(path)?;
    let change = (!args.dry_run).then(|| Change::begin(&store, waiting)).transpose()?;
    let restore = Restore::plan(&store, &backup, args.take.clone())?;
    if let Some(file) =
        args.take.iter().find(|file| restore.findings.iter().all(|found| found.file != **file))
    {
        return Err(Failure::Usage(format!(
            "The backup has no series, league or tournament in {file}. Nothing was changed."
        )));
    }
    if let Some(change) = change {
        restore.commit(change)?;
        tidying::tidy(&store);
    }
    let mut lines = vec![summary(&restore, args.dry_run)];
    lines.extend(restore.findings.iter().filter_map(|finding| describe(finding, path)));
    if !restore.joined_people.is_empty() {
        let names: Vec<&str> = restore.joined_people.iter().map(Name::as_str).collect();
        let names = text::clip(&text::list(&names), LONGEST_LIST);
        lines.push(format!("joined the people whom both sides had under one name: {names}"));
    }
    let lines: Vec<String> = lines.iter().map(|line| printable(line)).collect();
    print(|out| writeln!(out, "{}: {}", printable(&path.to_string_lossy()), lines.join("\n  ")))
}

fn summary(restore: &Restore, is_dry_run: bool) -> String {
    let tally = |is_counted: fn(&What, &Verdict) -> bool| {
        restore.findings.iter().filter(|found| is_counted(&found.what, &found.verdict)).count()
    };
    let series =
        tally(|what, verdict| matches!((what, verdict), (What::Series(_), Verdict::Added)));
    let leagues =
        tally(|what, verdict| matches!((what, verdict), (What::League(_), Verdict::Added)));
    let known =
        tally(|what, verdict| matches!((what, verdict), (What::Series(_), Verdict::AlreadyHere)));
    let (added, ending) = if is_dry_run {
        ("would add", " This is a dry run, so nothing has changed.")
    } else {
        ("added", "")
    };
    format!(
        "{added} {series} series and {}; {known} series already here.{ending}",
        count(leagues, "league")
    )
}

/// The report's line for one finding, or `None` if the summary line already counts it.
fn describe(Finding { what, file, verdict }: &Finding, backup: &Path) -> Option<String> {
    let name = match what {
        What::Series(name) => name.clone(),
        What::League(name) => format!("the league {name}"),
        What::Tournament(id) if *verdict == Verdict::Added => {
            return Some(format!("added the tournament {id}"));
        }
        What::Tournament(id) => format!("the tournament {id}"),
        What::Merge { from, into } => {
            return Some(format!("{from} is now {into}, as in the backup"));
        }
        What::Visits(visits) => return Some(format!("{file}: {} added", count(*visits, "visit"))),
        What::OtherFile => file.clone(),
    };
    let how_to_take = format!("bowling restore {:?} --take {file:?}", backup.to_string_lossy());
    Some(match verdict {
        Verdict::AlreadyHere | Verdict::Added => return None,
        Verdict::Joined => format!("joined {name}, which both sides had"),
        Verdict::Updated => format!("updated {name}, which only the backup had changed"),
        Verdict::NewerHere => {
            format!("kept {name}, which has changed here since. To go back: {how_to_take}")
        }
        Verdict::KeptOurs(copy) if *what == What::OtherFile => {
            format!("the backup's {name} is not used, and is kept in {}", copy.display())
        }
        Verdict::KeptOurs(copy) => format!(
            "both sides changed {name}. This folder's copy counts, and the backup's is kept in {}. To take that instead: {how_to_take}",
            copy.display()
        ),
        Verdict::TookTheirs(copy) => {
            format!("took the backup's copy of {name}. This folder's is kept in {}", copy.display())
        }
    })
}
