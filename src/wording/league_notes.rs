//! What a league's secretary should know about its figures, and what to do about it.

use jiff::civil::Date;

use crate::league::{League, Season, progress};
use crate::series::{Name, Opponent};
use crate::text;

/// A warning for each thing that may make the league's figures wrong or incomplete.
pub fn all(season: &Season) -> impl Iterator<Item = String> {
    let too_long = season.outcomes().iter().flat_map(move |outcome| {
        let most = season.rules_on(outcome.date).team_size.map_or(usize::MAX, |size| size.get());
        let date = on_date(outcome.date);
        outcome.teams.iter().filter(move |night| night.bowlers > most).map(move |night| {
            format!(
                "{} had {} bowlers in a game{date}, but a lineup has {most}. All of them count.",
                night.team, night.bowlers
            )
        })
    });
    about_files(season).chain(without_points(season)).chain(too_long)
}

/// The warnings about the league's file and its saved series, leaving out those about a match's
/// points or lineup.
pub fn about_files(season: &Season) -> impl Iterator<Item = String> {
    let unscheduled = progress::unscheduled(season).map(|fixture| {
        format!(
            "The match of {}{} is on no night of the schedule, so it is a week of its own. Open it from the history, and press o to give it its week's date.",
            fixture.home.team,
            on_date(fixture.date)
        )
    });
    let counted_twice = progress::counted_twice(season).map(|fixture| {
        format!(
            "The match of {}{} is added to the figures that the league was taken over with. If they have it already, delete it. If it is a make-up, mark it as postponed.",
            fixture.home.team,
            on_date(fixture.date)
        )
    });
    unread(&season.unread)
        .into_iter()
        .chain(lost_in_edits(season))
        .chain(unscheduled)
        .chain(counted_twice)
}

/// A warning that a league night may be missing, if any files cannot be read.
pub fn unread(files: &[String]) -> Option<String> {
    let (first, others) = files.split_first()?;
    let others = match others.len() {
        0 => String::new(),
        more => format!(" and {}", text::count(more, "other file")),
    };
    Some(format!("{first}{others} cannot be read, so a night of the league may be left out."))
}

fn lost_in_edits(season: &Season) -> impl Iterator<Item = String> {
    let teams = season.lost_teams().into_iter().map(|team| {
        format!(
            "{team} is no longer a team in the league's file. If it has a new name, run: bowling league rename-team {:?} NEW",
            team.name().as_str()
        )
    });
    let regulars = season.unlisted_regulars().into_iter().map(|(person, team)| {
        format!(
            "{} has bowled every match for {team}, but is not in the league's file and so has no entering average. Add them to a roster, to substitutes or to former-bowlers there.",
            person.name()
        )
    });
    let clashes = season.clashes().filter(|_| !season.league.members.is_empty()).map(|clash| {
        format!(
            "{name} bowled for {} and another team at once{}, so from then on {name} is two people. Put the second on a roster or, if it is one person, list them among the substitutes.",
            clash.first_team,
            on_date(clash.night),
            name = clash.name
        )
    });
    teams.chain(regulars).chain(clashes)
}

fn without_points(season: &Season) -> impl Iterator<Item = String> {
    season.outcomes().iter().filter_map(|outcome| {
        let (team, date) = (&outcome.teams[0].team, on_date(outcome.date));
        Some(match outcome.awaits.as_ref()? {
            Opponent::Team(opponent) => {
                format!("No points yet for {team}{date}: there are no scores for {opponent}.")
            }
            _ => format!(
                "No points yet for {team}{date}: no opponent is named, and none was found on the lane beside them."
            ),
        })
    })
}

fn on_date(date: Option<Date>) -> String {
    date.map(|date| format!(" on {date}")).unwrap_or_default()
}

pub fn no_such_team(league: &League, name: &Name) -> String {
    let teams: Vec<&str> = league.teams().into_iter().map(|team| team.name().as_str()).collect();
    format!(
        "{} has no team called {name}. It has {}.",
        league.name,
        text::clip(&text::list(&teams), 200)
    )
}
