//! `bowling import`

use std::io::Write;

use super::args::ImportArgs;
use super::input::Input;
use super::notes::{note, waiting};
use super::{Failure, print};
use crate::card::{import_report, league_notes, summary};
use crate::import::{Archive, Differences, LeagueSheet, NotImported, Plan};
use crate::league::League;
use crate::series::printable;
use crate::store::{Change, Import, LastImport, Listed, Store, Undone};

pub fn run(args: &ImportArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let outcome =
        if args.undo { undo(&store, "import", args.dry_run) } else { import(args, &store) };
    if !args.dry_run {
        store.tidy();
    }
    outcome
}

/// A file that is refused adds nothing. All of the others are saved as one change.
fn import(args: &ImportArgs, store: &Store) -> Result<(), Failure> {
    let change = (!args.dry_run).then(|| Change::begin(store, waiting)).transpose()?;
    let league = args.league.as_ref().map(|name| store.league(name)).transpose()?;
    let (merges, mut import) = (store.merges()?, Import::read(store)?);
    warn_of(&import.damaged, league.is_some());
    let differences = if args.replace { Differences::Replace } else { Differences::Keep };
    let (mut outcome, mut reports) = (Ok(()), Vec::new());
    for path in &args.files {
        let input = Input(path);
        let plan = match &league {
            Some(league) => plan_matches(input, league, &import.archive, differences, args),
            None => input.read_offer(&args.reading, args.replace).map(|mut offer| {
                for series in &mut offer.series {
                    merges.apply(series);
                }
                import.archive.plan_open_play(&offer, differences)
            }),
        };
        match plan {
            Ok(plan) => {
                import.apply(&plan);
                for doubt in &import_report::doubts(&plan) {
                    input.problem(doubt);
                }
                let report = import_report::lines(&plan, differences, args.dry_run).join("\n  ");
                reports.push(format!("{}: {report}", printable(&input.to_string())));
            }
            Err(failure) => {
                if let Failure::Input(why) = failure {
                    note(&why);
                }
                input.note(&"Nothing was added from this file.");
                outcome = Err(Failure::Reported);
            }
        }
    }
    if let Some(change) = change {
        import
            .commit(change)
            .map_err(|error| Failure::input(format!("{error}\nNothing was added.")))?;
    }
    print(|out| reports.iter().try_for_each(|report| writeln!(out, "{report}")))?;
    outcome
}

fn warn_of(damaged: &[Listed], is_for_league: bool) {
    for listed in damaged {
        if let Err(why) = &listed.series {
            Input(&listed.path).problem(&format_args!("{why} Its games may now be added again."));
        }
    }
    let names: Vec<String> = damaged.iter().map(Listed::file_name).collect();
    if is_for_league && let Some(warning) = league_notes::unread(&names) {
        note(&warning);
    }
}

fn plan_matches(
    input: Input<'_>,
    league: &League,
    archive: &Archive,
    differences: Differences,
    args: &ImportArgs,
) -> Result<Plan, Failure> {
    let sheet = input.read_for_league(league, true, &args.reading)?;
    let sheet = LeagueSheet { week: args.week, ..sheet };
    let saved = archive.saved.values().map(|saved| &saved.series);
    let saved = saved.filter(|series| series.league() == Some(&league.id));
    for (name, meant) in league.strangers(&sheet.games, saved) {
        let advice = meant
            .map(|meant| format!(" If that is {meant}, run: bowling merge {name:?} {meant:?}"));
        let advice = advice.unwrap_or_default();
        input.problem(&format_args!(
            "{name} is on no roster, and counts as a new substitute.{advice}"
        ));
    }
    archive.plan_matches(league, sheet, differences).map_err(|why| {
        let why = match why {
            NotImported::Undated => {
                "A league's games need their dates. Give the sheet a Date column, or a date above its headings.".to_owned()
            }
            NotImported::NoWeek(why) => why.to_string(),
            NotImported::TwoDays(team) => format!("--week is for one night, and this sheet has {team} on two days."),
            NotImported::InPlay(series) => {
                format!("{} is on a lane at the desk. Close that lane first.", summary::name(&series))
            }
            NotImported::MixedRules(series) => {
                format!("{} would have two kinds of scoring rules in one game.", summary::name(&series))
            }
        };
        Failure::input(format!("{input}: {why}"))
    })
}

/// `what` is "import" or "restore". Either command undoes whichever of the two came last.
pub fn undo(store: &Store, what: &str, is_dry_run: bool) -> Result<(), Failure> {
    let mut change = Change::begin(store, waiting)?;
    let undone = LastImport::undo(&mut change)?;
    let [opening, took_out, put_back] = if is_dry_run {
        ["Would undo", "would take out", "would put back"]
    } else {
        change.commit()?;
        ["Undid", "took out", "put back"]
    };
    print(|out| {
        writeln!(out, "{opening} the last {what}.")?;
        undone.iter().try_for_each(|series| match series {
            Undone::TakenOut(name) => writeln!(out, "  {took_out} {}", printable(name)),
            Undone::PutBack(name) => writeln!(out, "  {put_back} {}", printable(name)),
        })
    })
}
