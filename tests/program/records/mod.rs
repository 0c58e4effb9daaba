//! Tests that no import harms a saved game, and that the standings are right.

mod cases;
mod changes;
mod one_answer;
mod properties;
mod random_season;
mod schedules;
mod undoing;

use crate::Home;

const HEADINGS: &str = "Date,Lane,Team,Bowler,G1,G2";

/// Sets up a home with a league called Tue, which has four teams and bowls two games a night. A
/// bowler's handicap is 200 less their average.
pub fn home_with_league() -> Home {
    let home = Home::new();
    new_league(&home, "Tue");
    home
}

fn new_league(home: &Home, name: &str) {
    let roster = "Team,Bowler,Average
        Owls,Ana,150
        Owls,Ben,160
        Foxes,Cy,170
        Foxes,Dev,
        Hares,Eve,140
        Hares,Flo,180
        Newts,Gus,130
        Newts,Hal,190
        Substitutes,Sam,100";
    home.write("roster.csv", roster);
    home.run(&format!("league new {name} roster.csv --games 2 --basis 200 --percent 100")).ok();
}

/// Makes a CSV score sheet for one date. The rows in `rows` are separated by spaces, and each has a
/// lane, a team, a bowler and two games, as in `1,Owls,Ana,160,142`.
pub fn sheet(date: &str, rows: &str) -> String {
    let rows = rows.split_whitespace().map(|row| format!("{date},{row}\n"));
    format!("{HEADINGS}\n{}", rows.collect::<String>())
}

/// Returns the standings as a line for each team that has bowled, sorted by name. The line
/// "Owls 2-1 600/780" means 2 points won, 1 lost, 600 pins, and 780 pins with handicap.
pub fn table(home: &Home, options: &str) -> Vec<String> {
    let teams = home.run(&format!("standings --format json {options}")).json();
    let row = |team: &serde_json::Value| {
        let figures = ["points_won", "points_lost", "pins", "with_handicap"];
        let [won, lost, pins, with_handicap] = figures.map(|field| team[field].as_f64().unwrap());
        format!("{} {won}-{lost} {pins}/{with_handicap}", team["team"].as_str().unwrap())
    };
    let mut rows: Vec<String> = teams.iter().filter(|team| team["games"] != 0).map(row).collect();
    rows.sort();
    rows
}
