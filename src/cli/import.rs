//! `bowling import`

use std::io::{self, IsTerminal, Write};

use super::args::{ImportArgs, ScreenArgs};
use super::input::Input;
use super::notes::{note, waiting};
use super::{Failure, input, print, screen};
use crate::clock::Moment;
use crate::formats::offer::Importer;
use crate::formats::read::Options;
use crate::formats::read::question::Answer;
use crate::series::printable;
use crate::store::{Change, Import, LastImport, Listed, Store, Undone, answers, tidying};
use crate::tui::{App, Review};
use crate::wording::{import_report, league_notes};

pub fn run(args: &ImportArgs, screen: ScreenArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let outcome = match &args.tournament {
        Some(name) => super::tournament::import(name, args, &store),
        None if args.undo => undo(&store, "import", args.dry_run),
        None => import(args, &store, screen),
    };
    if !args.dry_run {
        tidying::tidy(&store);
    }
    outcome
}

/// Imports the files as one change. A file that is refused adds nothing, but the others are saved.
fn import(args: &ImportArgs, store: &Store, screen: ScreenArgs) -> Result<(), Failure> {
    let mut files = open_all(args, store)?;
    if args.review {
        screen::require_terminal()?;
    }
    if args.review || (io::stdin().is_terminal() && io::stdout().is_terminal()) {
        review(&mut files, args.review, store, screen)?;
    }

    let change = (!args.dry_run).then(|| Change::begin(store, waiting)).transpose()?;
    let mut import = Import::read(store)?;
    warn_of(&import.damaged, args.league.is_some());
    let (mut reports, mut answered) = (Vec::new(), Vec::new());
    for (input, importer) in &files {
        let trial = importer.trial(&import.archive);
        input.recall(&trial.recalled);
        if input.refuse_if_any(&trial.questions).is_err() {
            input.note(&"Nothing was added from this file.");
            continue;
        }
        import.apply(&trial.plan);
        for remark in trial.notes.iter().chain(&import_report::doubts(&trial.plan)) {
            input.problem(remark);
        }
        let report =
            import_report::lines(&trial.plan, trial.differences, args.dry_run).join("\n  ");
        reports.push(format!("{}: {report}", printable(&input.to_string())));
        let all_answers = [trial.recalled, importer.options.answers.clone()].concat();
        answered.extend(trial.reading.map(|reading| (reading.headings.clone(), all_answers)));
    }
    if let Some(change) = change {
        import
            .commit(change)
            .map_err(|error| Failure::input(format!("{error}\nNothing was added.")))?;
        for (headings, all_answers) in answered {
            answers::remember(store, &headings, &all_answers).inspect_err(note).ok();
        }
    }
    print(|out| reports.iter().try_for_each(|report| writeln!(out, "{report}")))?;
    if reports.len() == args.files.len() { Ok(()) } else { Err(Failure::Reported) }
}

/// Returns the files that can be opened, and reports the others.
fn open_all<'a>(
    args: &'a ImportArgs,
    store: &Store,
) -> Result<Vec<(Input<'a>, Importer)>, Failure> {
    let league = args.league.as_ref().map(|name| store.league(name)).transpose()?;
    let flags = [
        (args.replace, Answer::Replace),
        (args.keep_saved, Answer::KeepSaved),
        (args.all_new, Answer::AllNew),
    ];
    let mut options: Options = input::options(&args.reading, true);
    options
        .answers
        .extend(flags.into_iter().filter_map(|(is_given, answer)| is_given.then_some(answer)));
    let merges = store.merges()?;
    let open = |input: Input<'a>| {
        let bytes = input.bytes().inspect_err(|error| input.note(error)).ok()?;
        let (options, merges, league) = (options.clone(), merges.clone(), league.clone());
        Some((input, Importer { bytes, options, merges, league, week: args.week }))
    };
    Ok(args.files.iter().map(|path| Input(path)).filter_map(open).collect())
}

/// Lets the person answer each file's questions, and drops the files that they cancel. The data
/// folder is not locked meanwhile, since they may take a long time.
fn review(
    files: &mut Vec<(Input<'_>, Importer)>,
    shows_all: bool,
    store: &Store,
    options: ScreenArgs,
) -> Result<(), Failure> {
    let mut import = Import::read(store)?;
    for (input, mut importer) in std::mem::take(files) {
        let mut trial = importer.trial(&import.archive);
        // A file with no grid to show and nothing to choose is simply refused.
        let can_be_answered = trial.reading.is_some()
            || trial.questions.iter().any(|question| !question.choices.is_empty());
        if shows_all || (!trial.questions.is_empty() && can_be_answered) {
            let (review, outcome) =
                Review::new(input.to_string(), importer, import.archive.clone());
            let mut app = App::new(!options.no_animation, Moment::now());
            app.open(Box::new(review));
            screen::show(app, None, options)?;
            let Some(answered) = outcome.take() else {
                input.note(&"The import was cancelled, and nothing was added from this file.");
                continue;
            };
            importer = answered;
            trial = importer.trial(&import.archive);
        }
        if trial.questions.is_empty() {
            import.apply(&trial.plan);
        }
        files.push((input, importer));
    }
    Ok(())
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
