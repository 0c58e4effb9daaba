//! A match's points, in words.

use crate::league::{LeagueFacts, MatchResult};
use crate::series::Series;

/// The points won so far, and what they would be if play stopped now: "Points: Owls 2, Foxes 0 (3–1
/// as it stands)".
pub fn so_far(night: &LeagueFacts, series: &Series) -> Option<String> {
    let [settled, standing] = night.points(series)?;
    let figures = |outcome: &MatchResult| {
        outcome.teams.iter().map(|night| number(night.won)).collect::<Vec<_>>().join("–")
    };
    let is_open = figures(&standing) != figures(&settled);
    let open =
        if is_open { format!(" ({} as it stands)", figures(&standing)) } else { String::new() };
    Some(format!("Points: {}{open}", each_teams(&settled)))
}

/// The points that are decided: "The night's points: Owls 3, Foxes 1". The line starts "Points so
/// far" while games remain.
pub fn settled(night: &LeagueFacts, series: &Series) -> Option<String> {
    let [settled, _] = night.points(series)?;
    let is_whole =
        night.games_in(series).is_some_and(|games| settled.teams[0].games.len() >= games);
    Some(format!(
        "{}: {}",
        if is_whole { "The night's points" } else { "Points so far" },
        each_teams(&settled)
    ))
}

fn each_teams(outcome: &MatchResult) -> String {
    outcome
        .teams
        .iter()
        .map(|night| {
            let has_forfeited = night.games.contains(&None);
            let remark = if has_forfeited { " (forfeit)" } else { "" };
            format!("{} {}{remark}", night.team, number(night.won))
        })
        .collect::<Vec<_>>()
        .join(", ")
}

/// Rounds away the floating-point error that comes from adding fractions of a point.
pub fn rounded(points: f64) -> f64 {
    (points * 1000.0).round() / 1000.0
}

pub fn number(points: f64) -> String {
    rounded(points).to_string()
}
