//! The weekly sheet that is pinned to the wall.

use jiff::civil::Date;

use super::points::number;
use super::summary::SEPARATOR;
use super::table::Table;
use super::{schedule, text};
use crate::league::{High, Outcome, Season, TeamNight, TeamRecord};
use crate::series::{Entry, Name};

/// "Tuesday league · week 4 · 27 January 2026"
pub fn heading(season: &Season) -> String {
    let mut parts = vec![text::displayable(season.league.name.as_str()).into_owned()];
    parts.extend(season.week_on(season.night()).map(|week| format!("week {}", week.number)));
    parts.extend(season.night().map(schedule::long_date));
    parts.join(SEPARATOR)
}

pub fn tables(season: &Season) -> Vec<Table> {
    let mut tables = vec![standings(season), results(season), bowlers(season), highs(season)];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// One bowler's nights, with the average and handicap that each used.
pub fn nights_of(season: &Season, name: &Name) -> Table {
    let row = |(date, games): (Option<Date>, Vec<&Entry>)| {
        let score = |entry: &&Entry| {
            format!("{}{}", if entry.counts_for_bowler() { "" } else { "b" }, entry.score())
        };
        vec![
            date.map(|date| date.to_string()).unwrap_or_default(),
            games[0].team().map(ToString::to_string).unwrap_or_default(),
            games.iter().map(score).collect::<Vec<_>>().join(" "),
            games.iter().map(|entry| u32::from(entry.score())).sum::<u32>().to_string(),
            games[0].average().map(|average| average.to_string()).unwrap_or_default(),
            games[0].handicap_pins(season.league.rules.handicap).to_string(),
        ]
    };
    let headings = ["Date", "Team", "Games", "Series", "Average used", "Handicap"];
    Table::new(
        format!("{name}, night by night. A b marks a game that counts only for the team."),
        &headings,
        &["Team"],
        season.nights_of(name).map(row).collect(),
    )
}

fn standings(season: &Season) -> Table {
    let row = |(rank, TeamRecord { team, won, lost, games, totals }): (usize, TeamRecord)| {
        vec![
            rank.to_string(),
            team.to_string(),
            number(won),
            number(lost),
            games.to_string(),
            totals.scratch.to_string(),
            totals.with_handicap.to_string(),
        ]
    };
    let headings = ["", "Team", "Won", "Lost", "Games", "Pins", "With hcp"];
    Table::new("Standings", &headings, &["Team"], (1..).zip(season.standings()).map(row).collect())
}

fn results(season: &Season) -> Table {
    let last = season.nights().pop();
    let outcomes: Vec<&Outcome> =
        season.outcomes.iter().filter(|outcome| Some(outcome.date) == last).collect();
    let games = outcomes.iter().map(|outcome| outcome.teams[0].games.len()).max().unwrap_or(0);
    let rows_of = |outcome: &&Outcome| {
        let row = |night: &TeamNight| {
            let bye =
                if outcome.teams.len() == 1 && outcome.awaits.is_none() { " (bye)" } else { "" };
            let mut row = vec![format!("{}{bye}", night.team)];
            row.extend((0..games).map(|game| match night.games.get(game) {
                Some(Some(totals)) => totals.with_handicap.to_string(),
                Some(None) => "forfeit".to_owned(),
                None => String::new(),
            }));
            row.push(night.totals().with_handicap.to_string());
            row.push(if outcome.awaits.is_some() { "–".to_owned() } else { number(night.won) });
            let stand_ins = [(night.blinds, "blind"), (night.vacancies, "vacant")]
                .into_iter()
                .filter(|&(places, _)| places > 0);
            row.push(
                stand_ins
                    .map(|(places, what)| format!("{places} {what}"))
                    .collect::<Vec<_>>()
                    .join(", "),
            );
            row
        };
        outcome.teams.iter().map(row).collect::<Vec<_>>()
    };
    let numbers: Vec<String> = (1..=games).map(|game| format!("G{game}")).collect();
    let headings: Vec<&str> = ["Team"]
        .into_iter()
        .chain(numbers.iter().map(String::as_str))
        .chain(["Total", "Points", ""])
        .collect();
    Table::new(
        "Last night, with handicap",
        &headings,
        &["Team"],
        outcomes.iter().map(rows_of).collect::<Vec<_>>().join(&Vec::new()),
    )
}

fn bowlers(season: &Season) -> Table {
    let or_dash =
        |figure: Option<u16>| figure.map_or_else(|| "–".to_owned(), |figure| figure.to_string());
    let rows = season.bowlers().into_iter().map(|(bowler, next)| {
        vec![
            bowler.name.to_string(),
            match &bowler.team {
                Some(team) => team.to_string(),
                None if bowler.has_left => "has left".to_owned(),
                None => "substitute".to_owned(),
            },
            bowler.scores().len().to_string(),
            bowler.scores().map(u32::from).sum::<u32>().to_string(),
            or_dash(bowler.average().map(|average| average.get())),
            or_dash(bowler.scores().max()),
            or_dash(next.map(|average| average.get())),
            or_dash(next.map(|average| season.league.rules.handicap.handicap(average))),
        ]
    });
    let headings = ["Bowler", "Team", "Games", "Pins", "Average", "High", "Next avg", "Next hcp"];
    Table::new("Bowlers", &headings, &["Bowler", "Team"], rows.collect())
}

fn highs(season: &Season) -> Table {
    let day = |date: Date| date.strftime("%-d %b").to_string();
    let rows = season.highs().into_iter().flat_map(|(title, highs)| {
        let titles = [title].into_iter().chain(std::iter::repeat(String::new()));
        let row = move |(title, High { name, pins, date }): (String, High<'_>)| {
            vec![title, name.to_owned(), pins.to_string(), date.map(day).unwrap_or_default()]
        };
        titles.zip(highs).map(row)
    });
    Table::new(
        "The season's highs",
        &["For", "Name", "Pins", "Date"],
        &["For", "Name"],
        rows.collect(),
    )
}
