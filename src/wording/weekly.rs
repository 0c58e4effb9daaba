//! The weekly sheet that is pinned to the wall.

use jiff::civil::Date;

use super::points::number;
use super::schedule;
use super::table::{Table, Tables};
use crate::league::{
    Adjustment, Bowler, High, MatchResult, Season, Span, TeamNight, TeamRecord, highs, next_season,
    progress, standings,
};
use crate::series::{Entry, Name, Score, Team};
use crate::text::{self, SEPARATOR};

const MOST_IMPROVED: usize = 5;

/// The sheet's heading: "Tuesday league · week 4 · 27 January 2026".
pub fn heading(season: &Season) -> String {
    let mut parts = vec![text::displayable(season.league.name.as_str()).into_owned()];
    let is_numbered = season.week_on(season.night()).is_some()
        || season.night().is_none() && season.league.weeks_bowled > 0;
    parts.extend(is_numbered.then(|| format!("week {}", season.latest_week())));
    parts.extend(season.night().map(schedule::long_date));
    parts.join(SEPARATOR)
}

pub fn tables(season: &Season, span: Span) -> Vec<Table> {
    let mut tables = [of_teams(season, span), vec![bowlers(season), highs(season)]]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    tables.retain(|table| !table.rows.is_empty());
    tables
}

/// The tables about teams: the standings, the latest results and the matches still to be bowled.
pub fn of_teams(season: &Season, span: Span) -> Vec<Table> {
    let next = season
        .week_after(season.night())
        .map(|week| schedule::table(season, week, format!("Next: {}", schedule::title(week))));
    [standings(season, span), winners(season), adjustments(season), results(season)]
        .into_iter()
        .chain(next)
        .chain([outstanding(season)])
        .collect()
}

/// Removes the column with this heading if the league is scratch, which means it has no handicaps.
fn unless_scratch(season: &Season, table: Table, heading: &str) -> Table {
    if season.is_scratch() { table.without(heading) } else { table }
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
            games[0].handicap_pins(season.rules_on(date).handicap).to_string(),
        ]
    };
    let headings = ["Date", "Team", "Games", "Series", "Average used", "Handicap"];
    let table = Table::new(
        format!("{name}, night by night. A b marks a game that counts only for the team."),
        &headings,
        &["Team"],
        season.nights_of(name).map(row).collect(),
    );
    unless_scratch(season, table, "Handicap")
}

/// "Standings", or in a season of parts, "Second half" or "The whole season".
pub fn title_of(season: &Season, span: Span) -> String {
    match span {
        _ if season.league.parts.count() == 1 => "Standings".to_owned(),
        Span::Part(part) => season.league.parts.name_of(part),
        Span::Season => "The whole season".to_owned(),
    }
}

fn standings(season: &Season, span: Span) -> Table {
    let records = standings::of(season, span);
    let remark = |record: &TeamRecord| {
        let remarks = [
            record.is_tied.then_some("tied"),
            season.league.withdrawn.get(record.team.id()).map(|_| "withdrawn"),
        ];
        remarks.into_iter().flatten().collect::<Vec<_>>().join(", ")
    };
    let row = |(rank, record): (usize, &TeamRecord)| {
        vec![
            rank.to_string(),
            record.team.to_string(),
            number(record.won),
            number(record.lost),
            number(record.unearned),
            record.games.to_string(),
            record.totals.scratch.to_string(),
            record.totals.with_handicap.to_string(),
            remark(record),
        ]
    };
    let headings = ["", "Team", "Won", "Lost", "Unearned", "Games", "Pins", "With hcp", " "];
    let mut table = Table::new(
        title_of(season, span),
        &headings,
        &["Team", " "],
        (1..).zip(&records).map(row).collect(),
    );
    if records.iter().all(|record| record.unearned == 0.0) {
        table = table.without("Unearned");
    }
    if records.iter().all(|record| remark(record).is_empty()) {
        table = table.without(" ");
    }
    if records.iter().any(|record| record.lacks_handicap_pins) {
        table = table.without("With hcp");
    }
    unless_scratch(season, table, "With hcp")
}

fn winners(season: &Season) -> Table {
    let row = |(part, teams): (usize, Vec<Team>)| {
        let names: Vec<&str> = teams.iter().map(|team| team.name().as_str()).collect();
        let tie = if teams.len() > 1 { ", tied" } else { "" };
        vec![season.league.parts.name_of(part), text::list(&names) + tie]
    };
    let headings = ["Part", "Won by"];
    Table::new(
        "Winners",
        &headings,
        &headings,
        standings::winners_of_parts(season).into_iter().map(row).collect(),
    )
}

fn adjustments(season: &Season) -> Table {
    let given = season
        .league
        .adjustments
        .iter()
        .filter(|adjustment| adjustment.week <= season.latest_week());
    let row = |Adjustment { team, week, points, reason }: &Adjustment| {
        vec![week.to_string(), team.to_string(), format!("{points:+}"), reason.as_str().to_owned()]
    };
    let headings = ["Week", "Team", "Points", "Reason"];
    Table::new("Points given or taken", &headings, &["Team", "Reason"], given.map(row).collect())
}

/// The season's end: the standings, each bowler's final average, the most improved and the highs.
pub fn final_sheet(season: &Season) -> Tables {
    let figure =
        |score: Option<Score>| score.map_or_else(|| "–".to_owned(), |score| score.to_string());
    let averages = season.bowlers().into_iter().map(|(bowler, _)| {
        let (name, group) = (bowler.person.name().to_string(), group_of(bowler).to_owned());
        vec![
            name,
            group,
            bowler.final_games().to_string(),
            bowler.final_pins().to_string(),
            figure(bowler.final_average()),
        ]
    });
    let improved =
        next_season::most_improved(season).into_iter().take(MOST_IMPROVED).map(|(bowler, pins)| {
            vec![
                bowler.person.name().to_string(),
                figure(bowler.entering),
                figure(bowler.final_average()),
                format!("+{pins}"),
            ]
        });
    let mut tables = vec![
        standings(season, Span::Season),
        winners(season),
        Table::new(
            "Final averages",
            &["Bowler", "Team", "Games", "Pins", "Average"],
            &["Bowler", "Team"],
            averages.collect(),
        ),
        Table::new(
            "Most improved",
            &["Bowler", "Entering", "Final", "Gain"],
            &["Bowler"],
            improved.collect(),
        ),
        highs(season),
    ];
    tables.retain(|table| !table.rows.is_empty());
    Tables {
        heading: format!("{}{SEPARATOR}final figures", heading(season)),
        tables,
        notes: Vec::new(),
    }
}

/// The heading that a bowler is listed under.
pub fn group_of(bowler: &Bowler) -> &str {
    match &bowler.team {
        Some(team) => team.name().as_str(),
        None if bowler.has_left => "Former bowlers",
        None => "Substitutes",
    }
}

/// The latest night's matches, and any make-ups that were bowled since the night before.
fn results(season: &Season) -> Table {
    let (night, before) = (season.night(), season.nights().into_iter().nth_back(1).flatten());
    let is_news = |outcome: &&MatchResult| {
        outcome.date == night || (outcome.day != outcome.date && outcome.day > before)
    };
    let mut outcomes: Vec<&MatchResult> = season.outcomes().iter().filter(is_news).collect();
    outcomes.sort_by_key(|outcome| outcome.date != night);
    let games = outcomes.iter().map(|outcome| outcome.teams[0].games.len()).max().unwrap_or(0);
    let rows_of = |outcome: &&MatchResult| {
        let mut rows = Vec::new();
        if let Some(week) = season.week_on(outcome.date).filter(|week| Some(week.date) != night) {
            rows.push(vec![format!("Make-up for week {}", week.number)]);
        }
        rows.extend(outcome.teams.iter().map(|team| result(outcome, team, games)));
        rows
    };
    let numbers: Vec<String> = (1..=games).map(|game| format!("G{game}")).collect();
    let headings: Vec<&str> = ["Team"]
        .into_iter()
        .chain(numbers.iter().map(String::as_str))
        .chain(["Total", "Points", ""])
        .collect();
    let title = if season.is_scratch() { "Last night" } else { "Last night, with handicap" };
    let mut rows = outcomes.iter().map(rows_of).collect::<Vec<_>>().join(&Vec::new());
    rows.extend(season.pre_bowls().iter().map(|outcome| {
        let teams: Vec<String> = outcome.teams.iter().map(|night| night.team.to_string()).collect();
        vec![format!(
            "Pre-bowled, to count in week {}: {}",
            season.week_of(outcome.date),
            teams.join(" v ")
        )]
    }));
    Table::new(title, &headings, &["Team"], rows)
}

fn result(outcome: &MatchResult, team: &TeamNight, games: usize) -> Vec<String> {
    let is_bye = outcome.teams.len() == 1 && outcome.awaits.is_none();
    let mut row = vec![format!("{}{}", team.team, if is_bye { " (bye)" } else { "" })];
    row.extend((0..games).map(|game| match team.games.get(game) {
        Some(Some(totals)) => totals.with_handicap.to_string(),
        Some(None) => "forfeit".to_owned(),
        None => String::new(),
    }));
    row.push(team.totals().with_handicap.to_string());
    row.push(if outcome.awaits.is_some() { "–".to_owned() } else { number(team.won) });
    let absent = [(team.blinds, "blind"), (team.vacancies, "vacant")].into_iter();
    let absent = absent.filter(|&(bowlers, _)| bowlers > 0);
    row.push(
        absent.map(|(bowlers, what)| format!("{bowlers} {what}")).collect::<Vec<_>>().join(", "),
    );
    row
}

fn outstanding(season: &Season) -> Table {
    let matches = progress::outstanding(season, |night| Some(night) <= season.night()).into_iter();
    let rows =
        matches.map(|(week, booking)| vec![week.number.to_string(), schedule::rivals(&booking)]);
    Table::new("Outstanding", &["Week", "Match"], &["Match"], rows.collect())
}

pub fn bowlers(season: &Season) -> Table {
    let or_dash =
        |figure: Option<u16>| figure.map_or_else(|| "–".to_owned(), |figure| figure.to_string());
    let (night, mut group_above, mut rows) = (season.night(), None, Vec::new());
    for (bowler, next) in season.bowlers() {
        let group = group_of(bowler);
        // Without a roster a bowler may be a team of one, and then a heading would only repeat
        // their name.
        if group_above.replace(group) != Some(group) && group != bowler.person.name().as_str() {
            rows.push(vec![group.to_owned()]);
        }
        rows.push(vec![
            format!("  {}", bowler.person.name()),
            bowler
                .scores_on(night)
                .map(|score| format!("{score:>3}"))
                .collect::<Vec<_>>()
                .join(" "),
            bowler.games().to_string(),
            bowler.pins().to_string(),
            or_dash(bowler.average().map(Score::get)),
            or_dash(bowler.high_game().and_then(|high| high.try_into().ok())),
            or_dash(next.map(Score::get)),
            or_dash(next.map(|average| {
                season.rules_on(Some(season.next_night())).handicap.handicap(average)
            })),
        ]);
    }
    let headings = ["Bowler", "Last night", "Games", "Pins", "Avg", "High", "Next avg", "Next hcp"];
    unless_scratch(season, Table::new("Bowlers", &headings, &["Bowler"], rows), "Next hcp")
}

pub fn highs(season: &Season) -> Table {
    let day = |date: Date| date.strftime("%-d %b").to_string();
    let rows = highs::of(season).into_iter().flat_map(|(title, highs)| {
        let titles = [title].into_iter().chain(std::iter::repeat(String::new()));
        let row = move |(title, High { name, pins, date }): (String, High<'_>)| {
            vec![title, name.into_owned(), pins.to_string(), date.map(day).unwrap_or_default()]
        };
        titles.zip(highs).map(row)
    });
    let lacks_early_highs = season.league.weeks_bowled > 0
        && season.league.members.iter().all(|member| member.so_far.highs.game.scratch == 0);
    let since = format!("The highs since week {}", season.league.weeks_bowled + 1);
    Table::new(
        if lacks_early_highs { &since } else { "The season's highs" },
        &["For", "Name", "Pins", "Date"],
        &["For", "Name"],
        rows.collect(),
    )
}
