//! A desk's evening in words: what a party used, the day's sheet and the leaderboard.

use bowling::Rules;
use jiff::civil::{Date, DateTime};

use super::schedule::long_date;
use super::table::{Table, Tables};
use super::text;
use crate::evening::{DaySheet, PartyName, Usage, minutes_between};
use crate::series::{Entry, Series};
use crate::stats::{Leaderboard, Ranking, Standing};

const HOW_A_DAY_IS_COUNTED: &str =
    "Each bowler's game counts, finished or not. A party counts once for each lane that it takes.";

/// "Okafor, 5"
pub fn party(party: &PartyName) -> String {
    match party.size {
        Some(size) => format!("{}, {size}", party.name),
        None => party.name.to_string(),
    }
}

/// "12 games bowled (4 bowlers, 3 games)", since a house charges for each bowler's.
pub fn games_bowled(series: &Series) -> String {
    let bowled: Vec<&Entry> = series.entries().filter(|entry| entry.has_bowled()).collect();
    let unfinished = match bowled.iter().filter(|entry| !entry.is_complete()).count() {
        0 => String::new(),
        games => format!(", {games} not finished"),
    };
    let games = text::count(series.begun_rounds().count(), "game");
    match series.ranking().len() {
        0 => "No game was bowled".to_owned(),
        1 => format!("{games} bowled{unfinished}"),
        count => {
            let bowlers = text::count(count, "bowler");
            format!("{} bowled ({bowlers}, {games}){unfinished}", text::count(bowled.len(), "game"))
        }
    }
}

/// "58 min on the lane, 19:05 to 20:03"
pub fn time_on_lane(since: DateTime, until: DateTime) -> String {
    let minutes = text::minutes(minutes_between(since, until));
    format!("{minutes} on the lane, {} to {}", since.strftime("%R"), until.strftime("%R"))
}

/// "9 parties, 61 games"
pub fn in_short(usage: Usage) -> String {
    format!("{}, {}", parties(usage.parties), text::count(usage.games, "game"))
}

fn parties(count: usize) -> String {
    format!("{count} {}", if count == 1 { "party" } else { "parties" })
}

pub fn day_sheet(sheet: &DaySheet) -> Tables {
    let row = |lane: String, usage: &Usage| {
        vec![lane, usage.parties.to_string(), usage.games.to_string(), usage.minutes.to_string()]
    };
    let mut rows: Vec<_> =
        sheet.lanes.iter().map(|(lane, usage)| row(lane.to_string(), usage)).collect();
    rows.extend([Vec::new(), row("All".to_owned(), &sheet.in_all)]);
    let still_bowling = (sheet.still_bowling > 0).then(|| {
        format!("This counts {} still on the lanes, as of now.", parties(sheet.still_bowling))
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
            ("Team", standings.iter().all(|own| own.team.is_none())),
            ("Lane", standings.iter().all(|own| own.lane.is_none())),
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
