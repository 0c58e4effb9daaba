//! `bowling tournament`, and the `--tournament` forms of `standings` and `import`.

use std::io::{self, IsTerminal, Write};
use std::num::NonZero;

use super::args::{
    ImportArgs, NewTournamentArgs, ScreenArgs, StandingsFormat, TournamentArgs, TournamentCommand,
    WhichTournament,
};
use super::ask::ask;
use super::input::Input;
use super::notes::{note, waiting};
use super::{Failure, print, screen};
use crate::clock::Moment;
use crate::formats::read;
use crate::formats::write::{tables, tournament as write};
use crate::league::{League, Member, Season};
use crate::series::{HandicapRules, Lanes, Name, Person};
use crate::store::{
    Change, Revision, SavedLeague, SavedTournament, Store, listing, revision, tournaments,
};
use crate::text;
use crate::tournament::{
    Chances, Entrant, Placement, Progress, Qualifiers, SheetScore, Tournament, WhenDifferent,
};
use crate::tui::{App, Storage, TournamentScreen};
use crate::wording::tournament as wording;

pub fn run(args: &TournamentArgs, options: ScreenArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    match (&args.command, &args.name) {
        (None, name) if io::stdout().is_terminal() => open(name.as_ref(), store, options),
        (None, Some(name)) => standings(name, None, StandingsFormat::Text, options),
        (None, None) => list(&store),
        (Some(TournamentCommand::New(args)), _) => create(args, &store),
        (
            Some(TournamentCommand::Add { name, average, handicap, division, squad, tournament }),
            _,
        ) => {
            let bowler = Entrant::bowler(Person::named(name.clone()), *average, *handicap);
            let entrant = Entrant { division: division.clone(), squad: squad.clone(), ..bowler };
            change(tournament, &store, |saved| {
                let mut tournament = saved.tournament.clone();
                tournament.enter(entrant).map(|()| (tournament, format!("{name} is entered.")))
            })
        }
        (Some(TournamentCommand::Withdraw { name, tournament }), _) => {
            change(tournament, &store, |saved| {
                let entrant = saved
                    .tournament
                    .entrant_named(name)
                    .ok_or(format!("{name} is not entered."))?;
                Ok((
                    saved.progress().with_withdrawal(entrant, true),
                    format!("{name} is withdrawn."),
                ))
            })
        }
        (Some(TournamentCommand::Settle { names, tournament }), _) => {
            change(tournament, &store, |saved| settle(saved, names))
        }
    }
}

fn open(name: Option<&Name>, store: Store, options: ScreenArgs) -> Result<(), Failure> {
    screen::require_terminal()?;
    let saved = name.map(|name| SavedTournament::read(&store, name)).transpose()?;
    let mut app = App::new(!options.no_animation, Moment::now());
    app.open(Box::new(TournamentScreen::of(saved.map(|saved| saved.tournament.id))));
    screen::show(app, Some(Storage::new(store)), options)
}

pub fn standings(
    name: &Name,
    stage: Option<NonZero<usize>>,
    format: StandingsFormat,
    options: ScreenArgs,
) -> Result<(), Failure> {
    let store = Store::locate()?;
    let progress = SavedTournament::read(&store, name)?.progress();
    let last = stage.map(|number| stage_index(number, &progress.tournament)).transpose()?;
    if let Some(last) =
        last.filter(|&last| progress.divisions.iter().all(|division| division.open_stage() < last))
    {
        return Err(Failure::input(format!("Stage {} has not been reached yet.", last + 1)));
    }
    let chances =
        Chances::of(&progress, &listing::records_outside(&store, &progress.tournament.id));
    let report = wording::report(&progress, last, &chances);
    if matches!(format, StandingsFormat::Json | StandingsFormat::Csv) {
        for line in progress
            .ties()
            .map(|tie| wording::tie(&progress.tournament, tie) + ".")
            .chain(progress.notes.clone())
        {
            note(&line);
        }
    }
    match format {
        StandingsFormat::Screen => open(Some(name), store, options),
        StandingsFormat::Text => print(|out| tables::text(out, &report)),
        StandingsFormat::Page => print(|out| out.write_all(tables::page(&report).as_bytes())),
        StandingsFormat::Json => print(|out| write::json(out, &progress, last, &chances)),
        StandingsFormat::Csv => print(|out| write::csv(out, &progress, last, &chances)),
    }
}

/// Imports the files into a tournament as one change. If any file is refused, nothing is saved.
pub fn import(name: &Name, args: &ImportArgs, store: &Store) -> Result<(), Failure> {
    let sheets: Vec<_> = args.files.iter().map(|path| read_sheet(Input(path), args)).collect();
    let sheets = sheets.into_iter().collect::<Result<Vec<_>, _>>()?;
    let change = Change::begin(store, waiting)?;
    let saved = SavedTournament::read(store, name)?;
    let when_different = match (args.replace, args.all_new) {
        (true, _) => WhenDifferent::Replace,
        (_, true) => WhenDifferent::AddAfter,
        _ => WhenDifferent::Refuse,
    };
    let (mut tournament, mut series, mut lines) =
        (saved.tournament.clone(), saved.series.clone(), Vec::new());
    let mut is_whole = true;
    for (input, sheet) in args.files.iter().map(|path| Input(path)).zip(sheets) {
        let progress = Progress::of(&tournament, &series);
        let stage = args
            .stage
            .map_or(Ok(progress.open_stage()), |number| stage_index(number, &tournament))?;
        let placement = Placement::of(
            (&tournament, &series),
            stage,
            sheet,
            when_different,
            Moment::now().day(),
        );
        let placement = placement.map_err(|problems| {
            for problem in problems.iter().chain(&what_is_waiting(&progress)) {
                input.problem(problem);
            }
            Failure::input("Nothing was added.")
        })?;
        let (did, title) =
            (if args.dry_run { "would add" } else { "added" }, tournament.stages[stage].title());
        lines.push(format!(
            "{input}: {did} {} to stage {}, {title}.",
            text::count(placement.placed, "score"),
            stage + 1
        ));
        for (name, games) in &placement.left_over {
            input.problem(&format_args!(
                "{name} has {} with no match to go in yet.",
                text::count(*games, "game")
            ));
            is_whole = false;
        }
        (tournament, series) = (placement.tournament, placement.series);
    }
    let progress = Progress::of(&tournament, &series);
    lines.extend(
        what_is_waiting(&progress)
            .into_iter()
            .chain(progress.notes.clone())
            .chain(wording::champions(&progress)),
    );
    if !args.dry_run {
        tournaments::import(change, &saved.revisions_to_all(tournament, series))?;
    }
    print(|out| writeln!(out, "{}", lines.join("\n")))?;
    if is_whole {
        Ok(())
    } else {
        Err(Failure::input(
            "The other scores are in. Import the sheet again once those matches are known.",
        ))
    }
}

fn read_sheet(input: Input<'_>, args: &ImportArgs) -> Result<Vec<SheetScore>, Failure> {
    let score = |row: read::Row| SheetScore {
        number: row.game,
        day: row.date.map(|date| date.date()),
        entry: row.entry,
    };
    Ok(input.read_rows(&args.reading)?.into_iter().map(score).collect())
}

fn what_is_waiting(progress: &Progress) -> Vec<String> {
    let line = |tie| {
        let tied = wording::tie(&progress.tournament, tie);
        format!("{tied}. Name the winner with: bowling tournament settle NAME")
    };
    progress.ties().map(line).collect()
}

fn stage_index(number: NonZero<usize>, tournament: &Tournament) -> Result<usize, Failure> {
    let stages = &tournament.stages;
    let index = Some(number.get() - 1).filter(|&index| index < stages.len());
    index.ok_or_else(|| {
        Failure::Usage(format!("There is no stage {number}. The stages are: {stages}."))
    })
}

fn list(store: &Store) -> Result<(), Failure> {
    let all = tournaments::all(store);
    print(|out| {
        all.iter()
            .flatten()
            .try_for_each(|tournament| writeln!(out, "{}\t{}", tournament.name, tournament.stages))
    })?;
    let mistakes = all.iter().filter_map(|tournament| tournament.as_ref().err());
    if mistakes.inspect(note).count() == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn change(
    which: &WhichTournament,
    store: &Store,
    change: impl FnOnce(&SavedTournament) -> Result<(Tournament, String), String>,
) -> Result<(), Failure> {
    let name = match (&which.tournament, &tournaments::all(store)[..]) {
        (Some(name), _) => name.clone(),
        (None, [Ok(only)]) => only.id.clone(),
        _ => {
            return Err(Failure::Usage("Say which tournament, with --tournament NAME.".to_owned()));
        }
    };
    let saved = SavedTournament::read(store, &name)?;
    let (tournament, done) = change(&saved).map_err(Failure::input)?;
    let progress = Progress::of(&tournament, &saved.series);
    revision::revise(store, &saved.revisions(tournament, []))?;
    let lines = [done].into_iter().chain(what_is_waiting(&progress)).chain(progress.notes);
    print(|out| writeln!(out, "{}", lines.collect::<Vec<_>>().join("\n")))
}

/// Settles ties by putting each named entrant, in order, ahead of the others in their tie. The last
/// entrant left in a tie may be named too, but needs no ruling.
fn settle(saved: &SavedTournament, names: &[Name]) -> Result<(Tournament, String), String> {
    let (mut tournament, at_first) = (saved.tournament.clone(), saved.progress());
    for name in names {
        let entrant = tournament.entrant_named(name).ok_or(format!("{name} is not entered."))?;
        if at_first.ruling_for(entrant).is_none() {
            return Err(format!("{name} is in no tie that is waiting to be settled."));
        }
        tournament =
            Progress::of(&tournament, &saved.series).ruling_for(entrant).unwrap_or(tournament);
    }
    Ok((tournament, format!("{} wins the tie.", names[0])))
}

fn create(args: &NewTournamentArgs, store: &Store) -> Result<(), Failure> {
    let id = League::id_for(&args.name).ok_or_else(|| {
        Failure::Usage("A tournament's name needs a letter or a digit.".to_owned())
    })?;
    let stages = match &args.stages {
        Some(stages) => stages.clone(),
        None => ask("Stages, such as qualifying 4, stepladder 5?")?.ok_or_else(|| {
            Failure::Usage("A tournament needs its stages. Give them with --stages.".to_owned())
        })?,
    };
    let mut tournament = Tournament::new(id, args.name.clone(), stages, Lanes::default());
    let mut percent = args.percent;
    let entrants: Vec<(String, Entrant)> = match (&args.entries, &args.league) {
        (Some(path), _) => {
            let input = Input(path);
            let entrants = input.read_table(args.encoding.as_ref(), read::entries)?.into_iter();
            entrants
                .map(|(location, entrant)| (format!("{input}: {location}: "), entrant))
                .collect()
        }
        (None, Some(league)) => {
            let season = Season::of(SavedLeague::read(store, store.league(league)?)?.results());
            let rules = HandicapRules {
                counting: None,
                ..season.rules_on(Some(season.next_night())).handicap
            };
            let rules = HandicapRules {
                blind_deduction: HandicapRules::default().blind_deduction,
                ..rules
            };
            (tournament.league, tournament.formula) =
                (Some(season.league.id.clone()), (!season.is_scratch()).then_some(rules));
            let qualifiers =
                if args.winners { Qualifiers::WinnersOfParts } else { Qualifiers::Standings };
            qualifiers
                .of(&season)
                .map_err(Failure::input)?
                .into_iter()
                .map(|team| (String::new(), team))
                .collect()
        }
        (None, None) => {
            if percent.is_none() {
                percent =
                    ask("Handicap percent, from a basis of 220? Leave it blank for scratch.")?;
            }
            ask_for_bowlers()?.into_iter().map(|bowler| (String::new(), bowler)).collect()
        }
    };
    if percent.is_some() || args.basis.is_some() {
        let usual = tournament.formula.unwrap_or_default();
        let rules = HandicapRules {
            basis: args.basis.unwrap_or(usual.basis),
            percent: percent.unwrap_or(usual.percent),
            ..usual
        };
        tournament.formula = (rules.percent.get() > 0).then_some(rules);
    }
    let in_squad =
        |squad: &Option<Name>| entrants.iter().filter(|(_, other)| other.squad == *squad).count();
    let largest_squad =
        entrants.iter().map(|(_, entrant)| in_squad(&entrant.squad)).max().unwrap_or(0);
    tournament.lanes = args.lanes.clone().unwrap_or_else(|| Lanes::enough_for(largest_squad));
    for (location, entrant) in entrants {
        tournament.enter(entrant).map_err(|why| Failure::input(format!("{location}{why}")))?;
    }
    revision::revise(store, [&Revision::of_tournament(None, tournament.clone())])?;
    print(|out| writeln!(out, "{}", summary(&tournament)))
}

fn ask_for_bowlers() -> Result<Vec<Entrant>, Failure> {
    let mut bowlers = Vec::new();
    while let Some(typed) =
        ask::<String>("Bowler and any average, such as Ana 150? Leave it blank after the last.")?
    {
        let Member { person, average, .. } = Member::from_typed(&typed).map_err(Failure::input)?;
        bowlers.push(Entrant::bowler(person, average, None));
    }
    Ok(bowlers)
}

fn summary(tournament: &Tournament) -> String {
    let Tournament { name, id, stages, lanes, .. } = tournament;
    let entries = text::count(
        tournament.entrants.len(),
        if tournament.is_of_teams() { "team" } else { "bowler" },
    );
    let has_averages = tournament
        .entrants
        .iter()
        .flat_map(|entrant| &entrant.bowlers)
        .any(|bowler| bowler.average.is_some());
    let handicaps = match tournament.formula {
        Some(rules) => format!("Handicaps are {}% of {} less the average.", rules.percent, rules.basis),
        None if tournament.has_handicaps() => "Handicaps are as entered.".to_owned(),
        None if has_averages => "There are no handicaps, so the averages only help to estimate who will make the cut. For handicaps, create the tournament with --percent.".to_owned(),
        None => "There are no handicaps.".to_owned(),
    };
    format!(
        "{name}: {entries} on lanes {lanes}, for {stages}.\n{handicaps}\nTo run it: bowling tournament {id}"
    )
}
