//! `bowling standings`

use std::io::Write;

use super::args::{ScreenArgs, StandingsArgs, StandingsFormat};
use super::input::Input;
use super::notes::{note, problem};
use super::{Failure, merge, print, screen};
use crate::clock::Moment;
use crate::formats::write::{standings, tables};
use crate::league::{League, LeagueRules, Results, Season, Setting, Span};
use crate::series::Name;
use crate::store::{SavedLeague, Store};
use crate::text;
use crate::tui::{App, LeagueScreen, Storage};
use crate::wording::{league_notes, weekly};

pub fn run(args: &StandingsArgs, options: ScreenArgs) -> Result<(), Failure> {
    if let Some(name) = &args.tournament {
        return super::tournament::standings(name, args.stage, args.format, options);
    }
    let mut league = league(args)?;
    let saved_rules = league.rules;
    league.rules = args.league_rules.over(saved_rules);
    // A rule that is given as an option holds for the whole season.
    let is_as_saved =
        |setting: Setting| setting.value_in(&league.rules) == setting.value_in(&saved_rules);
    league.rule_changes.retain(|change| is_as_saved(change.setting));
    if let Some(Span::Part(part)) = args.part
        && part > league.parts.count()
    {
        let parts = text::count(league.parts.count(), "part");
        return Err(Failure::Usage(format!(
            "There is no part {part}: the season of {} has {parts}.",
            league.name
        )));
    }
    let shows_saved_league =
        args.files.is_empty() && args.through.is_none() && league.rules == saved_rules;
    let id = league.id.clone();
    let mut results = if args.files.is_empty() {
        SavedLeague::read(&Store::locate()?, league)?.results()
    } else {
        from_sheets(args, league)?
    };
    results = match args.through {
        Some(through) => results.through(Some(through.0)),
        None => results.seen_on(Moment::now().day()),
    };
    if results.is_empty() && results.league.weeks_bowled == 0 {
        note(&format_args!(
            "No game of {} has been bowled{}.",
            results.league.name,
            if args.through.is_some() { " by then" } else { " yet" }
        ));
    }
    if let StandingsFormat::Screen = args.format {
        screen::require_terminal()?;
        let mut app = App::new(!options.no_animation, Moment::now());
        let (shown, storage): (_, fn(Store) -> Storage) = if shows_saved_league {
            (LeagueScreen::at_standings(id), Storage::new)
        } else {
            (LeagueScreen::for_reading(results), Storage::for_reading)
        };
        app.open(Box::new(shown));
        return screen::show(app, Store::locate().ok().map(storage), options);
    }
    let season = Season::of(results);
    for warning in league_notes::all(&season) {
        problem(&warning);
    }
    if let Some(name) = &args.bowler {
        let nights =
            weekly::nights_of(&season, season.league.merges.person_named(name.clone()).name());
        if nights.rows.is_empty() {
            return Err(Failure::input(format!("{name} has no game in {}.", season.league.name)));
        }
        return print(|out| {
            writeln!(out, "{}", weekly::heading(&season))
                .and_then(|()| tables::text_table(out, &nights))
        });
    }
    if args.is_final {
        return print(|out| match args.format {
            StandingsFormat::Text | StandingsFormat::Screen => {
                tables::text(out, &weekly::final_sheet(&season))
            }
            StandingsFormat::Page => {
                out.write_all(tables::page(&weekly::final_sheet(&season)).as_bytes())
            }
            StandingsFormat::Json => standings::final_json(out, &season),
            StandingsFormat::Csv => standings::final_csv(out, &season),
        });
    }
    let span = args.part.unwrap_or(Span::Part(season.current_part()));
    print(|out| match args.format {
        StandingsFormat::Text | StandingsFormat::Screen => standings::text(out, &season, span),
        StandingsFormat::Page => out.write_all(standings::page(&season, span).as_bytes()),
        StandingsFormat::Json => standings::json(out, &season, span),
        StandingsFormat::Csv => standings::csv(out, &season, span),
    })
}

fn league(args: &StandingsArgs) -> Result<League, Failure> {
    if let Some(name) = &args.league {
        return Ok(Store::locate()?.league(name)?);
    }
    if let Some(sheet) = args.files.first() {
        let name = sheet.file_stem().and_then(|stem| Name::shortened(&stem.to_string_lossy()));
        let name = name
            .ok_or_else(|| Failure::input(format!("{}: This is not a file.", sheet.display())))?;
        return Ok(League::informal(name, LeagueRules::default()).with_merges(merge::all()?));
    }
    super::league::only_league(&Store::locate()?)
}

/// Standings from some of the sheets would be wrong, so one bad sheet stops them all.
fn from_sheets(args: &StandingsArgs, league: League) -> Result<Results, Failure> {
    let has_formula = args.league.is_some()
        || args.league_rules.basis.is_some()
        || args.league_rules.percent.is_some();
    let read = |path| Input(path).read_for_league(&league, has_formula, &args.reading);
    let sheets: Vec<_> = args.files.iter().map(|path| read(path)).collect();
    let sheets = sheets.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(Results::of_sheets(league, sheets.concat()))
}
