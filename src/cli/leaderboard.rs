//! `bowling leaderboard`

use std::io::Write;

use jiff::civil::Date;

use super::args::{LeaderboardArgs, LeaderboardFormat, ReadArgs};
use super::input::Input;
use super::notes::note;
use super::{Failure, merge, print};
use crate::clock::Moment;
use crate::formats::read::{Content, Row, without_meaningless_game_numbers};
use crate::formats::write::{evening, tables};
use crate::series::HandicapRules;
use crate::stats::{Identity, Leaderboard, RankedGame};
use crate::store::{DayGames, Store, listing};
use crate::wording::evening::leaderboard;

pub fn run(args: &LeaderboardArgs) -> Result<(), Failure> {
    let mut day = args.date.map(|day| day.0);
    let mut games = Vec::new();
    if args.files.is_empty() {
        games = saved_games(*day.get_or_insert(Moment::now().day()))?;
    }
    for path in &args.files {
        let in_file = games_in(Input(path), day.is_some(), &args.reading)?;
        games.extend(in_file.into_iter().filter(|game| day.is_none() || game.day == day));
    }
    let selection = args.selection.wanted();
    games.retain(|game| selection.includes(game));
    let board = Leaderboard::of(games);
    if board.0.is_empty() && matches!(args.format, LeaderboardFormat::Json | LeaderboardFormat::Csv)
    {
        note(&"No game has been bowled on that day, by that party or on those lanes.");
    }
    print(|out| match args.format {
        LeaderboardFormat::Text => tables::text(out, &leaderboard(&board, day)),
        LeaderboardFormat::Page => {
            out.write_all(tables::page(&leaderboard(&board, day)).as_bytes())
        }
        LeaderboardFormat::Json => evening::leaderboard_as_json(out, &board),
        LeaderboardFormat::Csv => evening::leaderboard_as_csv(out, &board),
    })
}

fn saved_games(day: Date) -> Result<Vec<RankedGame>, Failure> {
    let DayGames { games, damaged } = listing::games_on(&Store::locate()?, day)?;
    for listed in &damaged {
        if let Err(why) = &listed.series {
            Input(&listed.path).problem(&format_args!("{why} It is left out."));
        }
    }
    Ok(games)
}

fn games_in(
    input: Input<'_>,
    needs_dates: bool,
    args: &ReadArgs,
) -> Result<Vec<RankedGame>, Failure> {
    let rows: Vec<Row> = match input.open(args, needs_dates).ok_or(Failure::Reported)? {
        (Content::Saved(series) | Content::RollLog(series), _) => {
            return Ok(RankedGame::all_in([&series], &[]));
        }
        (Content::Rows(rows), remarks) => {
            input.with_checked_rows(rows, &remarks, |rows| rows.collect())?
        }
    };
    let merges = merge::all()?;
    let game = |row: Row| RankedGame {
        rules: row.rules,
        handicap_rules: HandicapRules::default(),
        day: row.date.map(|date| date.date()),
        number: row.game,
        lane: row.entry.lane().cloned(),
        party: None,
        identity: Identity::NameAndLane,
        entry: row.entry.identified(|person, _| merges.resolve(person)),
    };
    let mut games: Vec<RankedGame> =
        without_meaningless_game_numbers(rows).into_iter().map(game).collect();
    RankedGame::follow_moves(&mut games);
    Ok(games)
}
