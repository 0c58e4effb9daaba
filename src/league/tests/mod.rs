//! Tests of small seasons whose figures can be worked out by hand.

mod averages;
mod points;

use super::*;
use super::{highs, standings};
use crate::formats::read::{self, Content, Dates, Options};

/// Reads a season from a sheet. The handicap is 100% of 200, so that it is easy to work out.
fn season(sheet: &str, change: impl FnOnce(&mut League)) -> Season {
    Season::of(results(sheet, change))
}

fn results(sheet: &str, change: impl FnOnce(&mut League)) -> Results {
    let options = Options {
        is_for_league: true,
        dates: Dates::Settle { this_year: 2026 },
        ..Options::default()
    };
    let opened =
        read::open(Box::new(std::io::Cursor::new(sheet.replace(' ', ""))), &options).unwrap();
    let Content::Rows(rows) = opened.content else { panic!("not a sheet") };
    let mut league = League::informal("Test".parse().unwrap(), LeagueRules::default());
    league.rules.handicap.basis = Score::at_most(200);
    league.rules.handicap.percent = "100".parse().unwrap();
    let informal = league.clone();
    let mut reader = SheetReader::new(&informal, true, [].into_iter());
    let games = rows
        .map(Result::unwrap)
        .map(|row| reader.game(row.date.map(|date| date.date()), row.game, row.entry).unwrap());
    change(&mut league);
    Results::of_sheets(league, games.collect())
}

/// The standings as lines such as "Owls 2-0 300/400": won, lost, pins, and pins with handicap.
fn table(season: &Season) -> Vec<String> {
    let row = |TeamRecord { team, won, lost, totals, .. }| {
        format!("{team} {won}-{lost} {}/{}", totals.scratch, totals.with_handicap)
    };
    standings::of(season, Span::Season).into_iter().map(row).collect()
}
