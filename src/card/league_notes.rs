//! What a league's secretary should know about its figures, and what to do about it.

use jiff::civil::Date;

use super::text;
use crate::league::Season;
use crate::series::Opponent;

/// A sentence for files that cannot be read, for each match that has no points, and for each lineup that is too long.
pub fn all(season: &Season) -> impl Iterator<Item = String> {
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

fn on_date(date: Option<Date>) -> String {
    date.map(|date| format!(" on {date}")).unwrap_or_default()
}
