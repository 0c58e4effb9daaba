//! The Rules tab: each setting, the season's parts, points given by hand, and other leagues.

use super::form::LeagueForm;
use super::row::Row;
use crate::card::Role;
use crate::league::{
    Adjustment, Count, League, LeagueRules, Parts, Season, Setting, TeamSize, changes, next_season,
};
use crate::series::Name;
use crate::text;
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::Form;

const LABEL_WIDTH: usize = 17;
const VALUE_WIDTH: usize = 8;
const PARTS_HELP: &str =
    "For halves, the last week of the first: 14. For thirds: 9,18. Blank is one whole season.";
const WEEKS_HELP: &str =
    "If the season is under way, how many weeks have been bowled. Type their figures in Teams.";

pub fn rows(season: &Season) -> Vec<Row> {
    let league = &season.league;
    let weeks_bowled =
        if league.weeks_bowled > 0 { league.weeks_bowled.to_string() } else { String::new() };
    let mut rows = vec![
        Row::new(line("name", league.name.as_str(), ""), Role::Plain, season_form(league)),
        Row::new(
            line("parts-end", &league.parts.to_string(), "points start again after these weeks"),
            Role::Plain,
            season_form(league),
        ),
        Row::new(
            line("weeks-bowled", &weeks_bowled, "before this program kept the league"),
            Role::Plain,
            season_form(league),
        ),
    ];
    for setting in Setting::ALL {
        let changes = league.rule_changes.iter().filter(|change| change.setting == setting);
        let changes: String = changes
            .map(|change| format!(", then {} from week {}", change.value, change.week))
            .collect();
        let text =
            line(setting.name, &(setting.value_in(&league.rules) + &changes), setting.meaning);
        rows.push(Row::new(text, Role::Plain, setting_form(setting, season)));
    }
    for (index, Adjustment { team, week, points, reason }) in league.adjustments.iter().enumerate()
    {
        let text = format!("Week {week}: {points:+} for {team}. {}", reason.as_str());
        rows.push(Row::new(text, Role::Plain, adjustment_form(Some(index), season)));
    }
    rows.extend([
        Row::adding("+ Give a team points, or take some away", adjustment_form(None, season)),
        Row::adding("+ Start the next season, with these teams and averages", next_season()),
        Row { text: "+ Another league, or a new one".to_owned(), role: Role::Muted, form: None },
    ]);
    rows
}

pub fn new_league() -> LeagueForm {
    let usual = LeagueRules::default().handicap;
    let fields = Form::new("A new league")
        .with_blank(
            "Name",
            "Such as Tuesday Trios. Tab goes to the next field, and Enter makes the league.",
        )
        .with("Team size", Some(4), "The bowlers in a lineup.")
        .with("Games", Some(LeagueRules::USUAL_GAMES), "In a night.")
        .with("Basis", Some(usual.basis), "A handicap is (basis - average) x percent.")
        .with(
            "Percent",
            Some(usual.percent),
            "0 for a scratch league. The other rules are under Rules.",
        )
        .with_blank("Weeks bowled", WEEKS_HELP)
        .with_blank("Parts end", PARTS_HELP);
    LeagueForm::new(fields, |form, draft| {
        let (name, id) = name_and_id(form, &draft.league, draft.season().is_ok())?;
        let mut rules = LeagueRules::for_new_league(form.required::<TeamSize>("Team size")?);
        rules.games = Some(form.required("Games")?);
        (rules.handicap.basis, rules.handicap.percent) =
            (form.required("Basis")?, form.required("Percent")?);
        draft.league = League { id, ..League::informal(name, rules) };
        read_season(form, &mut draft.league).map(|()| String::new())
    })
}

fn next_season() -> LeagueForm {
    let help = "The new league has these rosters and rules. Final averages become entering ones.";
    LeagueForm::new(Form::new("The next season").with_blank("Name", help), |form, draft| {
        let (name, id) = name_and_id(form, &draft.league, true)?;
        draft.league = next_season::league(draft.season()?, name, id);
        Ok(String::new())
    })
}

/// Reads the name of a new league and makes its id. If `is_real`, `other` is an existing league,
/// and the new id must differ from its id.
fn name_and_id(form: &Form, other: &League, is_real: bool) -> Outcome<(Name, Name)> {
    let name: Name = form.required("Name")?;
    match League::id_for(&name) {
        Some(id) if is_real && id == other.id => {
            Err(Form::refusal("Name", "there is a league of that name already"))
        }
        Some(id) => Ok((name, id)),
        None => Err(Form::refusal("Name", "it needs a letter or a digit")),
    }
}

fn season_form(league: &League) -> LeagueForm {
    let fields = Form::new("The season")
        .with("Name", Some(&league.name), "Its saved games stay with it under a new name.")
        .with("Parts end", Some(&league.parts), PARTS_HELP)
        .with("Weeks bowled", Some(league.weeks_bowled), WEEKS_HELP);
    LeagueForm::new(fields, |form, draft| {
        draft.league.name = form.required("Name")?;
        read_season(form, &mut draft.league).map(|()| "Changed the season.".to_owned())
    })
}

fn read_season(form: &Form, league: &mut League) -> Outcome {
    league.parts = form.required::<Parts>("Parts end")?;
    league.weeks_bowled = form.figure::<u8>("Weeks bowled")?.into();
    Ok(())
}

/// The form for one rule. Once a week has scores, a change starts from the next week by default.
fn setting_form(setting: Setting, season: &Season) -> LeagueForm {
    let week = if season.nights().is_empty() { 1 } else { season.latest_week() + 1 };
    let fields = Form::new(setting)
        .with("Value", Some(setting.value_in(&season.league.rules_in(usize::MAX))), setting.meaning)
        .with(
            "From week",
            Some(week),
            "Earlier weeks count as they did. Type 1 to change the whole season.",
        );
    LeagueForm::new(fields, move |form, draft| {
        let (value, week) = (form.text("Value"), form.required::<Count<255>>("From week")?.get());
        draft
            .league
            .change_rule(setting, value, week)
            .map_err(|why| Form::refusal("Value", why))?;
        Ok(format!(
            "From week {week}, {setting} is {}.",
            if value.is_empty() { "not set" } else { value }
        ))
    })
}

fn adjustment_form(index: Option<usize>, season: &Season) -> LeagueForm {
    let old = index.map(|index| &season.league.adjustments[index]);
    let fields = Form::new("Points given or taken")
        .with("Team", old.map(|old| &old.team), "Its name or number.")
        .with(
            "Points",
            old.map(|old| old.points),
            "Such as 2, or -1 to take one away. 0 takes this line out.",
        )
        .with("Reason", old.map(|old| old.reason.as_str()), "The weekly sheet shows it.")
        .with(
            "Week",
            Some(old.map_or(season.latest_week().max(1), |old| old.week)),
            "The week that they count in.",
        );
    LeagueForm::new(fields, move |form, draft| {
        let team: Name = form.required("Team")?;
        let points: f64 = form
            .text("Points")
            .parse()
            .map_err(|_| Notice::refusal("Points: type a number, such as -1."))?;
        if let Some(index) = index {
            draft.league.adjustments.remove(index);
        }
        if points != 0.0 {
            changes::adjust(
                &mut draft.league,
                &team,
                form.required::<Count<255>>("Week")?.get(),
                points,
                form.text("Reason"),
            )?;
        }
        Ok(format!("{team}: {points:+}."))
    })
}

fn line(label: &str, value: &str, meaning: &str) -> String {
    let value = if value.is_empty() { "–" } else { value };
    format!("{}{value:<VALUE_WIDTH$}  {meaning}", text::fit(label, LABEL_WIDTH))
}
