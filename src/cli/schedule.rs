//! `bowling schedule`

use std::io::{self, IsTerminal, Write};

use jiff::civil::Date;

use super::args::{ScheduleArgs, ScheduleFormat};
use super::input::Input;
use super::notes::{note, problem, waiting};
use super::{Failure, league, print};
use crate::formats::read::{self, ScheduleSetup};
use crate::formats::write::schedule;
use crate::league::{League, Outline, Season, Week, scheduling};
use crate::series::LanePair;
use crate::store::{Change, SavedLeague, Store, leagues};
use crate::wording::league_notes;

pub fn run(args: &ScheduleArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let outline = outline(args)?;
    let change = (outline.is_some() || args.from.is_some())
        .then(|| Change::begin(&store, waiting))
        .transpose()?;
    let mut league = league::chosen(&args.league, &store)?;
    let saved = SavedLeague::read(&store, league.clone())?;
    if let Some(change) = change {
        let season = Season::of(saved.results());
        let drawn = match outline {
            Some(outline) => scheduling::draw_up(&season, &outline),
            None => scheduling::adopt(&season, from_sheet(args, &league)?),
        };
        league.schedule =
            drawn.map_err(|why| Failure::Usage(format!("{why} Nothing was changed.")))?;
        leagues::save(change, &league)?;
    }
    if league.schedule.is_empty() {
        return Err(Failure::input(format!(
            "{} has no schedule. Make one with: bowling schedule --start DATE --weeks N --lanes 1-8",
            league.name
        )));
    }
    let season = Season::of(saved.results_for(league));
    for warning in league_notes::about_files(&season) {
        problem(&warning);
    }
    print(|out| match args.format {
        ScheduleFormat::Text => schedule::text(out, &season),
        ScheduleFormat::Page => out.write_all(schedule::page(&season).as_bytes()),
        ScheduleFormat::Json => schedule::json(out, &season),
    })?;
    if io::stdout().is_terminal() {
        note(&"\nTo change a match, run bowling league and go to Schedule.");
    }
    Ok(())
}

fn outline(args: &ScheduleArgs) -> Result<Option<Outline>, Failure> {
    let Some(start) = args.start.filter(|_| args.from.is_none()) else { return Ok(None) };
    let Some(weeks) = args.weeks.filter(|_| args.lanes.is_some()) else {
        return Err(Failure::Usage(
            "With --start, give --weeks and --lanes too, or --from.".to_owned(),
        ));
    };
    Ok(Some(Outline {
        start: start.0,
        weeks: weeks.get(),
        pairs: pairs(args)?,
        holidays: holidays(args),
        position_rounds: args.position_round.clone(),
    }))
}

fn from_sheet(args: &ScheduleArgs, league: &League) -> Result<Vec<Week>, Failure> {
    let Some(path) = &args.from else { return Ok(Vec::new()) };
    let (teams, start) = (league.teams(), args.start.map(|day| day.0));
    let setup = ScheduleSetup { teams, start, holidays: &holidays(args), pairs: &pairs(args)? };
    Input(path).read_table(None, |input, options| read::schedule(input, options, &setup))
}

fn pairs(args: &ScheduleArgs) -> Result<Vec<LanePair>, Failure> {
    let Some(lanes) = &args.lanes else { return Ok(Vec::new()) };
    lanes.in_pairs().map_err(|why| Failure::Usage(format!("--lanes {lanes}: {why}.")))
}

fn holidays(args: &ScheduleArgs) -> Vec<Date> {
    args.skip.iter().map(|day| day.0).collect()
}
