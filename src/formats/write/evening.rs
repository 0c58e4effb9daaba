//! The day's sheet and the leaderboard, for other programs.

use std::io::{self, Write};

use serde::Serialize;

use super::csv::{BYTE_ORDER_MARK, writer};
use super::json;
use crate::evening::DaySheet;
use crate::formats::csv_cell::guard;
use crate::stats::Leaderboard;

#[derive(Serialize)]
struct LaneLine {
    date: String,
    /// The lane's number, or `all` on the last line, which has the totals.
    lane: String,
    parties: usize,
    games: usize,
    minutes: u32,
}

#[derive(Serialize)]
struct BowlerLine {
    rank: usize,
    bowler: String,
    games: usize,
    pins: u32,
    with_handicap: u32,
    lane: Option<String>,
    team: Option<String>,
    unfinished: bool,
    rules: &'static str,
}

const BOWLER_COLUMNS: [&str; 9] =
    ["rank", "bowler", "games", "pins", "with_handicap", "lane", "team", "unfinished", "rules"];

pub fn day_as_csv(out: &mut impl Write, sheet: &DaySheet) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let lanes = sheet.lanes.iter().map(|(lane, usage)| (lane.to_string(), usage));
    let mut rows = writer(out);
    for (lane, usage) in lanes.chain([("all".to_owned(), &sheet.in_all)]) {
        let (date, parties) = (sheet.day.to_string(), usage.parties());
        rows.serialize(LaneLine {
            date,
            lane,
            parties,
            games: usage.games,
            minutes: usage.minutes,
        })?;
    }
    rows.flush()
}

pub fn leaderboard_as_json(out: &mut impl Write, board: &Leaderboard) -> io::Result<()> {
    bowlers(board, str::to_owned).try_for_each(|line| json::line(out, &line))
}

pub fn leaderboard_as_csv(out: &mut impl Write, board: &Leaderboard) -> io::Result<()> {
    out.write_all(BYTE_ORDER_MARK.as_bytes())?;
    let mut rows = writer(out);
    if board.0.is_empty() {
        rows.write_record(BOWLER_COLUMNS)?;
    }
    bowlers(board, guard).try_for_each(|line| rows.serialize(line))?;
    rows.flush()
}

fn bowlers(board: &Leaderboard, cell: fn(&str) -> String) -> impl Iterator<Item = BowlerLine> {
    board.bowlers().map(move |(rules, standing)| BowlerLine {
        rank: standing.rank,
        bowler: cell(&standing.name),
        games: standing.games,
        pins: standing.totals.scratch,
        with_handicap: standing.totals.with_handicap,
        lane: standing.lane.as_ref().map(|lane| cell(lane.as_str())),
        team: standing.team.as_ref().map(|team| cell(team.name().as_str())),
        unfinished: standing.is_unfinished,
        rules: rules.name(),
    })
}
