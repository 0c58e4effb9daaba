//! A league in words: the weekly sheet that is pinned to the wall, and a night's points.

use jiff::civil::Date;

use super::table::Table;
use super::text;
use crate::league::{High, Night, Outcome, Season, TeamNight, TeamRecord};
use crate::series::{Entry, Name, Opponent, Series};

/// "Tuesday league · week 4 · 27 January 2026"
pub fn heading(season: &Season) -> String {
    let (name, nights) = (text::displayable(season.league.name.as_str()), season.nights());
    match nights.last() {
        Some(Some(date)) => {
            format!("{name} · week {} · {}", nights.len(), date.strftime("%-d %B %Y"))
        }
        _ => name.into_owned(),
    }
}

pub fn tables(season: &Season) -> Vec<Table> {
    let mut tables = vec![standings(season), results(season), bowlers(season), highs(season)];
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// A sentence for files that cannot be read, for each match that has no points, and for each lineup that is too long.
pub fn warnings(season: &Season) -> impl Iterator<Item = String> {
    let most = season.league.rules.team_size.map_or(usize::MAX, |size| size.get());
    let too_long = season.outcomes.iter().flat_map(move |outcome| {
        let date = on_date(outcome.date);
        outcome.teams.iter().filter(move |night| night.bowlers > most).map(move |night| {
            format!(
                "{} had {} bowlers in a game{date}, but a lineup has {most}. All of them count.",
                night.team, night.bowlers
            )
        })
    });
    unread(&season.unread).into_iter().chain(without_points(season)).chain(too_long)
}

/// What files that cannot be read mean for a league's figures.
pub fn unread(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    let others = match others.len() {
        0 => String::new(),
        more => format!(" and {}", text::count(more, "other file")),
    };
    Some(format!("{first}{others} cannot be read, so a night of the league may be left out."))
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

fn without_points(season: &Season) -> impl Iterator<Item = String> {
    season.outcomes.iter().filter_map(|outcome| {
        let (team, date) = (&outcome.teams[0].team, on_date(outcome.date));
        Some(match outcome.awaits.as_ref()? {
            Opponent::Team(opponent) => {
                format!("No points yet for {team}{date}: there are no scores for {opponent}.")
            }
            _ => format!(
                "No points yet for {team}{date}: no opponent is named, or on the lane beside."
            ),
        })
    })
}

/// "Points: Owls 2, Foxes 0 (3–1 as it stands)"
pub fn points(night: &Night, series: &Series) -> Option<String> {
    let [settled, standing] = night.points(series)?;
    let figures = |outcome: &Outcome| {
        outcome.teams.iter().map(|night| number(night.won)).collect::<Vec<_>>().join("–")
    };
    let is_open = figures(&standing) != figures(&settled);
    let open =
        if is_open { format!(" ({} as it stands)", figures(&standing)) } else { String::new() };
    Some(format!("Points: {}{open}", each_teams(&settled)))
}

/// "The night's points: Owls 3, Foxes 1", or those so far.
pub fn settled_points(night: &Night, series: &Series) -> Option<String> {
    let [settled, _] = night.points(series)?;
    let is_whole =
        night.league.rules.games.is_some_and(|games| settled.teams[0].games.len() >= games.get());
    Some(format!(
        "{}: {}",
        if is_whole { "The night's points" } else { "Points so far" },
        each_teams(&settled)
    ))
}

fn each_teams(outcome: &Outcome) -> String {
    outcome
        .teams
        .iter()
        .map(|night| format!("{} {}", night.team, number(night.won)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Without the noise that adding tenths leaves.
pub fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}

fn number(points: f64) -> String {
    rounded(points).to_string()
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
            row.extend((0..games).map(|game| {
                night
                    .games
                    .get(game)
                    .map(|totals| totals.with_handicap.to_string())
                    .unwrap_or_default()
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
            bowler.team.as_ref().map_or_else(|| "substitute".to_owned(), ToString::to_string),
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

fn on_date(date: Option<Date>) -> String {
    date.map(|date| format!(" on {date}")).unwrap_or_default()
}
