//! A desk's evening in words: parties, bookings, the day's sheet and the leaderboard.

use bowling::Rules;
use jiff::civil::Date;

use super::schedule::long_date;
use super::table::{Table, Tables};
use crate::clock::Moment;
use crate::evening::{DaySheet, Finish, Left, Request, Usage};
use crate::stats::{Leaderboard, Ranking, Standing};
use crate::text;

const HOW_A_DAY_IS_COUNTED: &str =
    "Each bowler's game counts, finished or not. A party on several lanes counts once in all.";

/// A party's name and size: "Okafor, 5".
pub fn party(party: &Request) -> String {
    match party.size {
        Some(size) => format!("{}, {size}", party.name),
        None => party.name.to_string(),
    }
}

/// What remains of a booking: "2 games left", "12 min left" or "time is up".
pub fn left(left: Left) -> String {
    match left {
        Left::Games(1) => "last game".to_owned(),
        Left::Games(games) => format!("{games} games left"),
        Left::Minutes(minutes) => format!("{} left", text::minutes(minutes)),
        Left::GamesUsedUp => "games used up".to_owned(),
        Left::TimeUp => "time is up".to_owned(),
    }
}

/// When a lane should be free: "free ~20:35". A party with no booking may bowl on, so this gives
/// the end of its current game instead: "ends ~20:10".
pub fn finish(finish: Finish, now: Moment) -> String {
    let time = now.plus_minutes(finish.minutes()).time_of_day();
    match finish {
        Finish::Booking(_) => format!("free ~{time}"),
        Finish::Game(_) => format!("ends ~{time}"),
    }
}

/// "lane in ~15 min". The wait is rounded up to five minutes, since it is only a forecast.
pub fn likely_wait(minutes: u32) -> String {
    match minutes {
        0 => "lane now".to_owned(),
        _ => format!("lane in ~{}", text::minutes(minutes.next_multiple_of(5))),
    }
}

/// A short summary of the lanes' use: "9 parties, 61 games".
pub fn in_short(usage: &Usage) -> String {
    format!("{}, {}", parties(usage.parties()), text::count(usage.games, "game"))
}

fn parties(count: usize) -> String {
    format!("{count} {}", if count == 1 { "party" } else { "parties" })
}

pub fn day_sheet(sheet: &DaySheet) -> Tables {
    let row = |lane: String, usage: &Usage| {
        vec![lane, usage.parties().to_string(), usage.games.to_string(), usage.minutes.to_string()]
    };
    let mut rows: Vec<_> =
        sheet.lanes.iter().map(|(lane, usage)| row(lane.to_string(), usage)).collect();
    rows.extend([Vec::new(), row("All".to_owned(), &sheet.in_all)]);
    let still_bowling = (sheet.open_lanes > 0).then(|| {
        format!("This counts {} still in use, as of now.", text::count(sheet.open_lanes, "lane"))
    });
    Tables {
        heading: format!("The day's sheet · {}", long_date(sheet.day)),
        tables: vec![Table::new("By lane", &["Lane", "Parties", "Games", "Minutes"], &[], rows)],
        notes: still_bowling.into_iter().chain([HOW_A_DAY_IS_COUNTED.to_owned()]).collect(),
    }
}

fn ranking(rules: Rules, board: &Ranking) -> Vec<Table> {
    let table = |title: &str, kind: &str, standings: &[Standing]| {
        let title =
            if rules == Rules::Standard { title.to_owned() } else { format!("{title}, {rules}") };
        let headings = ["", kind, "Team", "Lane", "Games", "Pins", "With hcp", " "];
        let mut table =
            Table::new(title, &headings, &[kind, "Team"], standings.iter().map(standing).collect());
        let unused = [
            ("Team", standings.iter().all(|standing| standing.team.is_none())),
            ("Lane", standings.iter().all(|standing| standing.lane.is_none())),
            ("With hcp", !board.has_handicaps()),
        ];
        for (heading, _) in unused.into_iter().filter(|&(_, is_unused)| is_unused) {
            table = table.without(heading);
        }
        table
    };
    let parties =
        board.parties.iter().map(|(party, bowlers)| table(party.as_str(), "Bowler", bowlers));
    let mut tables: Vec<Table> = parties.collect();
    let everyone = if tables.is_empty() { "Bowlers" } else { "All bowlers" };
    tables
        .extend([table("Teams", "Name", &board.teams), table(everyone, "Bowler", &board.bowlers)]);
    tables.retain(|table| !table.rows.is_empty());
    tables
}

pub fn leaderboard(board: &Leaderboard, day: Option<Date>) -> Tables {
    let tables: Vec<Table> =
        board.0.iter().flat_map(|(&rules, board)| ranking(rules, board)).collect();
    let note = if tables.is_empty() {
        Some("No game has been bowled.")
    } else {
        let has_unfinished = board.bowlers().any(|(_, bowler)| bowler.is_unfinished);
        has_unfinished.then_some("* has a game that is not finished, which counts as it stands.")
    };
    let date = day.map(|day| format!(" · {}", long_date(day))).unwrap_or_default();
    Tables {
        heading: format!("Leaderboard{date}"),
        tables,
        notes: note.into_iter().map(str::to_owned).collect(),
    }
}

fn standing(standing: &Standing) -> Vec<String> {
    vec![
        standing.rank.to_string(),
        standing.name.clone(),
        standing.team.as_ref().map(ToString::to_string).unwrap_or_default(),
        standing.lane.as_ref().map(ToString::to_string).unwrap_or_default(),
        standing.games.to_string(),
        standing.totals.scratch.to_string(),
        standing.totals.with_handicap.to_string(),
        if standing.is_unfinished { "*" } else { "" }.to_owned(),
    ]
}
