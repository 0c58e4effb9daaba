//! Reading score sheets as a league's games.

use std::collections::HashSet;

use super::Failure;
use super::args::ReadArgs;
use super::input::Input;
use crate::card::text;
use crate::formats::read::{self, Content, Options, Row};
use crate::import::LeagueSheet;
use crate::league::{League, NoTeam, SheetGame, SheetReader};
use crate::series::Name;

impl Input<'_> {
    /// With `has_formula`, a row's average gives its handicap, whatever its handicap column says.
    pub fn read_for_league(
        self,
        league: &League,
        has_formula: bool,
        args: &ReadArgs,
    ) -> Result<LeagueSheet, Failure> {
        let options =
            Options { is_for_league: true, reports_empty_cells: true, ..args.options(true) };
        let mut sheet = LeagueSheet { games: Vec::new(), empty_cells: Vec::new(), week: None };
        let rows = match self.open_with(args, &options).ok_or(Failure::Reported)? {
            (Content::Saved(mut series) | Content::RollLog(mut series), _) => {
                if series.entries().all(|entry| entry.team().is_none()) {
                    return Err(Failure::input(format!("{self}: This series has no teams.")));
                }
                league.identify_all_in(&mut series);
                sheet.games.extend(SheetGame::all_of(&series, None));
                return Ok(sheet);
            }
            (Content::Rows(rows), remarks) => {
                self.sound_rows(rows, &remarks, |rows| rows.collect())?
            }
        };
        let (mut reader, mut problems) = (SheetReader::new(league, has_formula), HashSet::new());
        for Row { place, entry, date, game, is_empty_cell, .. } in read::without_false_numbers(rows)
        {
            if entry.is_pacer() {
                continue;
            }
            match reader.game(date.map(|date| date.date()), game, entry) {
                cell if is_empty_cell => sheet.empty_cells.extend(cell),
                Ok(game) => sheet.games.push(game),
                Err(why) => {
                    let why = explain(&why, league);
                    if problems.insert(why.clone()) {
                        self.problem(&format_args!("{place}: {why}"));
                    }
                }
            }
        }
        if problems.is_empty() { Ok(sheet) } else { Err(Failure::Reported) }
    }
}

fn explain(why: &NoTeam, league: &League) -> String {
    match why {
        NoTeam::NoSuchTeam(name) => {
            no_such_team(league, name) + " For a new name, see: bowling league rename-team"
        }
        NoTeam::NoBowler => "This row has no team and no bowler.".to_owned(),
        NoTeam::OnTwoRosters => {
            "Two bowlers of the league have this name. Give the sheet a Team column.".to_owned()
        }
        NoTeam::OnNoRoster => {
            "This bowler is on no roster. Give the sheet a Team column.".to_owned()
        }
    }
}

pub fn no_such_team(league: &League, name: &Name) -> String {
    let teams: Vec<&str> = league.teams().into_iter().map(|team| team.name().as_str()).collect();
    format!(
        "{} has no team called {name}. It has {}.",
        league.name,
        text::clip(&text::list(&teams), 200)
    )
}
