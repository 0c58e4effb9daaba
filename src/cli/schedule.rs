//! `bowling schedule`

use std::io::{self, IsTerminal, Write};

use super::args::{ScheduleArgs, ScheduleFormat};
use super::notes::{note, problem, waiting};
use super::{Failure, print};
use crate::card::league_notes;
use crate::formats::write::schedule;
use crate::league::{Outline, Season};
use crate::store::{Change, SavedLeague, Store, leagues};

pub fn run(args: &ScheduleArgs) -> Result<(), Failure> {
    let store = Store::locate()?;
    let outline = outline(args)?;
    let change = outline.is_some().then(|| Change::begin(&store, waiting)).transpose()?;
    let mut league = args.league.read(&store)?;
    let saved = SavedLeague::read(&store, league.clone())?;
    if let Some((outline, change)) = outline.zip(change) {
        let drawn = Season::of(saved.results()).draw_up(&outline);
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
        let path = store.league_path(&season.league.id);
        note(&format_args!("\nTo change a match, edit {}", path.display()));
    }
    Ok(())
}

fn outline(args: &ScheduleArgs) -> Result<Option<Outline>, Failure> {
    let (Some(start), Some(weeks), Some(lanes)) = (args.start, args.weeks, &args.lanes) else {
        return Ok(None);
    };
    Ok(Some(Outline {
        start: start.0,
        weeks: weeks.get(),
        pairs: lanes
            .in_pairs()
            .map_err(|why| Failure::Usage(format!("--lanes {lanes}: {why}.")))?,
        holidays: args.skip.iter().map(|day| day.0).collect(),
        position_rounds: args.position_round.clone(),
    }))
}
