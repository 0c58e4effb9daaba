//! An import's plan in words.

use super::summary;
use crate::import::{Change, Differences, Doubt, Plan, Step};
use crate::series::Entry;
use crate::text;

/// A line of counts, and then one for each change to a saved series and for each new match.
pub fn lines(plan: &Plan, differences: Differences, is_dry_run: bool) -> Vec<String> {
    let [added, replaced, skipped] = if is_dry_run {
        ["would add", "replace", "skip"]
    } else {
        ["added", "replaced", "skipped"]
    };
    let mut counts = format!("{added} {}", text::count(plan.added(), "game"));
    if plan.added() > 0 {
        counts +=
            &format!(" in {} series", plan.steps.iter().filter(|step| step.added > 0).count());
    }
    if differences == Differences::Replace {
        counts += &format!("; {replaced} {}", plan.replaced());
    }
    counts += &format!("; {skipped} {} already saved.", plan.skipped);
    [counts].into_iter().chain(plan.steps.iter().flat_map(lines_of)).collect()
}

pub fn doubts(plan: &Plan) -> Vec<String> {
    let beside = (plan.added_beside > 0).then(|| {
        let games = text::count(plan.added_beside, "game");
        format!("{games} had the day, bowler and number of a saved game. To update that and not add another, use --replace.")
    });
    let doubt = |doubt: &Doubt| match doubt {
        Doubt::IsLeagueGame(series) => format!(
            "{} differs from this file, and is left as it is. To mend it, use --league and --replace.",
            summary::name(series)
        ),
        Doubt::LeftAsSaved { series, team, differences } => {
            let differences: Vec<&str> = differences.iter().map(String::as_str).collect();
            let differences = text::clip(&text::list(&differences), 120);
            let name = summary::name(series);
            format!(
                "{name}: for {team}, what is saved stands. To update {differences}, use --replace."
            )
        }
        Doubt::SecondMatch { series, team } => {
            format!(
                "{}: {team} have another match that night, and both count.",
                summary::name(series)
            )
        }
        Doubt::NotScheduled(series) => format!(
            "{} is not in the schedule for that week. If it is for another, run bowling import --undo, and import it with --week.",
            summary::name(series)
        ),
        Doubt::OnlySomeRows { series, team } => {
            format!(
                "{}: the sheet has only some of {team}, so the others are kept.",
                summary::name(series)
            )
        }
    };
    beside.into_iter().chain(plan.doubts.iter().map(doubt)).collect()
}

fn lines_of(step: &Step) -> Vec<String> {
    let mut deeds: Vec<String> = step.changes.iter().map(describe).collect();
    // A new series of open play is just one day of the file, so it needs no line of its own.
    if step.added > 0 && (step.series_index.is_some() || step.series.league().is_some()) {
        deeds.insert(0, format!("{} added", text::count(step.added, "game")));
    }
    if step.is_removed {
        deeds.push("its games move to the league's matches".to_owned());
    } else if deeds.is_empty() && step.series.league().is_some() {
        deeds.push("saved as one match".to_owned());
    }
    let name = summary::name(&step.series);
    deeds.into_iter().map(|deed| format!("{name} · {deed}")).collect()
}

/// Describes one change to a saved series, such as "Ana, game 2: 160 → 166".
fn describe(change: &Change) -> String {
    match change {
        Change::Replaced { number, old, new } => {
            format!("{}, game {number}: {}", old.label(), differences(old, new).join(", "))
        }
        Change::TakenOut { number, old } => {
            format!(
                "{}, game {number}: {} is not in the sheet, and is taken out",
                old.label(),
                old.score()
            )
        }
        Change::Reordered { number, team } => format!("{team}, game {number}: new order"),
        Change::JoinedLeague => "it joins the league".to_owned(),
        Change::SetAside => {
            "this unfinished card gives way to the sheet, and is kept as open play".to_owned()
        }
        Change::NewOpponents => "new opponents".to_owned(),
    }
}

fn differences(old: &Entry, new: &Entry) -> Vec<String> {
    let score = |entry: &Entry| {
        format!("{}{}", entry.score(), if entry.is_blind() { " (blind)" } else { "" })
    };
    let others = [
        ("balls", old.pinfalls() != new.pinfalls() && new.game().is_some()),
        ("team", old.team() != new.team()),
        ("average", old.given_average() != new.given_average()),
        ("handicap", old.given_handicap() != new.given_handicap()),
        ("opponent, lane or place", old.details() != new.details()),
        ("tags", old.tags() != new.tags()),
    ];
    let others =
        others.into_iter().filter(|(_, differs)| *differs).map(|(what, _)| format!("new {what}"));
    let mut all: Vec<String> = others.collect();
    if score(old) != score(new) || all.is_empty() {
        all.insert(0, format!("{} → {}", score(old), score(new)));
    }
    all
}
