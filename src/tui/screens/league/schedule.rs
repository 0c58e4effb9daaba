//! The Schedule tab: each week and its matches, with the forms that make and change them.

use std::fmt::Display;
use std::str::FromStr;

use jiff::civil::Date;

use super::form::LeagueForm;
use super::row::Row;
use crate::card::Role;
use crate::formats::read::{self, Day, ScheduleSetup};
use crate::league::{Booking, Count, League, Outline, Rivals, Season, Week, progress, scheduling};
use crate::series::{LanePair, Lanes, Team};
use crate::tui::notice::{Notice, Outcome};
use crate::tui::popups::Form;
use crate::wording::schedule;

const TEAM_HELP: &str = "Its name or number.";
const OPPONENT_HELP: &str = "Its name or number. Leave it blank for a bye.";

pub fn rows(season: &Season) -> Vec<Row> {
    let league = &season.league;
    let words = if league.schedule.is_empty() {
        "+ Make the schedule"
    } else {
        "+ Draw the weeks to come again"
    };
    let mut rows = vec![Row::adding(words, outline_form(league))];
    for (index, week) in league.schedule.weeks.iter().enumerate() {
        rows.push(Row::new(schedule::title(week), Role::Strong, week_form(index, league)));
        for (number, booking) in progress::bookings(season, week).iter().enumerate() {
            let lanes = booking.lanes.map(|lanes| lanes.to_string()).unwrap_or_default();
            let state = match (progress::has_begun(season, week, booking), booking.is_postponed) {
                (true, _) => " · has scores",
                (false, true) => " · postponed",
                (false, false) => "",
            };
            let text = format!("  {lanes:>7}  {}{state}", schedule::rivals(booking));
            rows.push(Row::new(text, Role::Plain, match_form(index, number, league)));
        }
    }
    rows
}

/// The form that asks which teams met and when, for a league with no schedule.
pub fn unscheduled_match(night: Date) -> LeagueForm {
    let fields = Form::new("A match to key in")
        .with_blank("Team", TEAM_HELP)
        .with_blank("Against", OPPONENT_HELP)
        .with("Date", Some(night), "The night that it was bowled.");
    LeagueForm::new(fields, |form, draft| {
        let rivals = rivals_in(draft.team_in(form, "Team")?, draft.team_in(form, "Against")?)?;
        let Day(date) = form.required("Date")?;
        draft.added_match =
            Some(Week { number: 0, date, bookings: vec![Booking::new(None, rivals)] });
        Ok(String::new())
    })
}

fn outline_form(league: &League) -> LeagueForm {
    let weeks = &league.schedule.weeks;
    let lanes: Vec<String> = league.schedule.pairs().iter().map(LanePair::to_string).collect();
    let lanes = lanes.join(",").parse::<Lanes>().map_or_else(
        |_| format!("1-{}", league.active_teams().len().next_multiple_of(2)),
        |lanes| lanes.to_string(),
    );
    let position_rounds =
        weeks.iter().filter(|week| week.is_position_round()).map(|week| week.number.to_string());
    let fields = Form::new("The schedule")
        .with(
            "First night",
            weeks.first().map(|week| week.date),
            "The date of week 1, such as 2026-09-08, even if it has been bowled.",
        )
        .with(
            "Weeks",
            weeks.last().map(|week| week.number),
            "How many weeks are bowled in the whole season.",
        )
        .with("Lanes", Some(lanes), "The league's lanes, such as 1-8.")
        .with(
            "No bowling on",
            Some(holidays_of(league).join(", ")),
            "Any holidays, with commas between them.",
        )
        .with(
            "Position rounds",
            Some(position_rounds.collect::<Vec<_>>().join(", ")),
            "Any weeks that are paired from the standings.",
        );
    LeagueForm::new(fields, |form, draft| {
        let outline = Outline {
            start: form.required::<Day>("First night")?.0,
            weeks: form.required::<Count<104>>("Weeks")?.get(),
            pairs: form
                .required::<Lanes>("Lanes")?
                .in_pairs()
                .map_err(|why| Form::refusal("Lanes", why))?,
            holidays: each_in::<Day>(form, "No bowling on")?.into_iter().map(|day| day.0).collect(),
            position_rounds: each_in::<Count<104>>(form, "Position rounds")?
                .into_iter()
                .map(Count::get)
                .collect(),
        };
        draft.league.schedule =
            scheduling::draw_up(draft.season()?, &outline).map_err(Notice::refusal)?;
        Ok("Made the schedule. To follow the centre's instead, press Enter on a week and type its matches.".to_owned())
    })
}

/// The league's usual nights, between its first week and its last, on which nothing is scheduled.
fn holidays_of(league: &League) -> Vec<String> {
    let (weeks, a_week) = (&league.schedule.weeks, jiff::Span::new().weeks(1));
    let Some((first, last)) = weeks.first().zip(weeks.last()) else { return Vec::new() };
    let nights = first.date.series(a_week).take_while(|&night| night < last.date);
    nights
        .filter(|&night| league.schedule.week_on(night).is_none())
        .map(|night| night.to_string())
        .collect()
}

fn week_form(index: usize, league: &League) -> LeagueForm {
    let (week, teams) = (&league.schedule.weeks[index], league.teams());
    let number = |team: &Team| {
        teams
            .iter()
            .position(|&other| other == team)
            .map_or("bye".to_owned(), |index| (index + 1).to_string())
    };
    let in_numbers = |booking: &Booking| match &booking.rivals {
        Rivals::Teams(home, away) => {
            format!("{}-{}", number(home), away.as_ref().map_or("bye".to_owned(), number))
        }
        Rivals::Places(..) => String::new(),
    };
    let matches = week.bookings.iter().map(in_numbers).collect::<Vec<_>>().join(" ");
    let matches = if week.is_position_round() { "position round".to_owned() } else { matches };
    let key: Vec<String> =
        (1..).zip(&teams).map(|(number, team): (usize, _)| format!("{number} {team}")).collect();
    let fields = Form::new(format!("Week {}", week.number))
        .with(
            "Matches",
            Some(&matches),
            &format!("Such as 1-2 3-4, in the order of the lanes. {}.", key.join(", ")),
        )
        .with("Date", Some(week.date), "It must stay between the weeks before and after.");
    LeagueForm::new(fields, move |form, draft| {
        let (season, Day(date)) = (draft.season()?, form.required("Date")?);
        let mut week = Week { date, ..season.league.schedule.weeks[index].clone() };
        if form.text("Matches") != matches {
            let pairs = season.league.schedule.pairs();
            let setup = ScheduleSetup {
                teams: season.league.teams(),
                start: None,
                holidays: &[],
                pairs: &pairs,
            };
            week.bookings.clear();
            read::book_matches(form.text("Matches"), None, &setup, &mut week)
                .map_err(Notice::refusal)?;
        }
        replace_week(index, week, &mut draft.league)
    })
}

fn match_form(index: usize, number: usize, league: &League) -> LeagueForm {
    let week = &league.schedule.weeks[index];
    let booking = &week.bookings[number];
    let mut fields = Form::new(format!("Week {}: {}", week.number, schedule::rivals(booking)))
        .with(
            "Postponed",
            Some(if booking.is_postponed { "yes" } else { "no" }),
            "Type yes if a make-up is owed.",
        )
        .with("Lanes", booking.lanes, "A pair, such as 3-4.");
    if let Rivals::Teams(home, away) = &booking.rivals {
        fields = fields.with("Team", Some(home), TEAM_HELP).with(
            "Against",
            away.as_ref(),
            OPPONENT_HELP,
        );
    }
    LeagueForm::new(fields, move |form, draft| {
        let mut week = draft.league.schedule.weeks[index].clone();
        let booking = &mut week.bookings[number];
        (booking.lanes, booking.is_postponed) =
            (form.optional("Lanes")?, form.is_yes("Postponed")?);
        if let Rivals::Teams(..) = booking.rivals {
            booking.rivals =
                rivals_in(draft.team_in(form, "Team")?, draft.team_in(form, "Against")?)?;
        }
        replace_week(index, week, &mut draft.league)
    })
}

fn replace_week(index: usize, week: Week, league: &mut League) -> Outcome<String> {
    if let Some(team) = week.team_booked_twice() {
        return Err(Notice::refusal(format!(
            "{team} would have two matches. To swap teams, press Enter on the week's row."
        )));
    }
    let (weeks, what) = (&mut league.schedule.weeks, format!("Changed week {}.", week.number));
    weeks[index] = week;
    if weeks.is_sorted_by(|earlier, later| earlier.date < later.date) {
        Ok(what)
    } else {
        Err(Form::refusal("Date", "it must be between the dates of the weeks before and after"))
    }
}

fn rivals_in(home: Option<Team>, away: Option<Team>) -> Outcome<Rivals> {
    match home {
        Some(home) if away.as_ref() != Some(&home) => Ok(Rivals::Teams(home, away)),
        _ => Err(Notice::refusal("Name a team, and another for it to meet.")),
    }
}

/// Parses a field that holds a list of values separated by commas.
fn each_in<T: FromStr<Err: Display>>(form: &Form, label: &str) -> Outcome<Vec<T>> {
    let items = form.text(label).split(',').map(str::trim).filter(|item| !item.is_empty());
    items.map(|item| item.parse().map_err(|why| Form::refusal(label, why))).collect()
}
