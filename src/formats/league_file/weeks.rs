//! The schedule, as the `[[week]]` tables at the end of a league's file.

use std::collections::HashSet;

use serde::Deserialize;
use toml::Spanned;

use crate::formats::read::Day;
use crate::formats::toml_text::{Mistake, Written, quoted};
use crate::league::{Booking, Count, League, Rivals, Schedule, Week};
use crate::series::{LanePair, Name, Team};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct WrittenWeek {
    number: Spanned<Written<Count<999>>>,
    date: Written<Day>,
    matches: Vec<Spanned<WrittenMatch>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenMatch {
    lanes: Option<Written<LanePair>>,
    #[serde(default)]
    teams: Vec<Written<Name>>,
    #[serde(default)]
    places: Vec<Written<Count<999>>>,
    #[serde(default)]
    postponed: bool,
}

pub(super) fn read(
    written: Vec<WrittenWeek>,
    league: &League,
    text: &str,
) -> Result<Schedule, Mistake> {
    let mut weeks: Vec<Week> = Vec::new();
    for WrittenWeek { number, date: Written(Day(date)), matches } in written {
        let (at, number) = (number.span().start, number.into_inner().0.get());
        if let Some(last) = weeks.last().filter(|last| last.number >= number || last.date >= date) {
            let why = format!(
                "week {number} must have a later number and date than week {}",
                last.number
            );
            return Err(Mistake::at(text, at, why));
        }
        let mut week = Week { number, date, bookings: Vec::new() };
        for written in matches {
            let at = written.span().start;
            let booked = written.into_inner().book(league, &mut week);
            booked.map_err(|why| Mistake::at(text, at, why))?;
        }
        weeks.push(week);
    }
    Ok(Schedule { weeks })
}

impl WrittenMatch {
    /// Adds this match to the week. A team that is not in the league is accepted here, as it is in
    /// a saved game, and the standings report it.
    fn book(self, league: &League, week: &mut Week) -> Result<(), String> {
        let team = |Written(name): &Written<Name>| {
            league.team(name).cloned().unwrap_or_else(|| Team::from(name.clone()))
        };
        let rivals = match (&self.teams[..], &self.places[..]) {
            ([home, away @ ..], []) if away.len() < 2 => {
                Rivals::Teams(team(home), away.first().map(team))
            }
            ([], [home, away @ ..]) if away.len() < 2 => {
                Rivals::Places(home.0.get(), away.first().map(|away| away.0.get()))
            }
            _ => return Err("a match has two teams or two places, and a bye has one".to_owned()),
        };
        let booking = Booking {
            lanes: self.lanes.map(|Written(lanes)| lanes),
            rivals,
            is_postponed: self.postponed,
        };
        let mut seen = HashSet::new();
        if let Some(team) = booking.teams().into_iter().find(|team| !seen.insert(team.id())) {
            return Err(format!("{team} cannot meet themselves"));
        }
        week.bookings.push(booking);
        Ok(())
    }
}

pub(super) fn write(schedule: &Schedule) -> String {
    let table = |Week { number, date, bookings }: &Week| {
        let matches: String = bookings.iter().map(line).collect();
        format!("\n[[week]]\nnumber = {number}\ndate = {date}\nmatches = [\n{matches}]\n")
    };
    schedule.weeks.iter().map(table).collect()
}

fn line(booking: &Booking) -> String {
    let lanes = booking.lanes.map(|lanes| format!("lanes = \"{lanes}\", ")).unwrap_or_default();
    let rivals = match &booking.rivals {
        Rivals::Teams(..) => {
            let names = booking.teams().into_iter().map(|team| quoted(team.name()));
            format!("teams = {}", toml::Value::Array(names.collect()))
        }
        Rivals::Places(home, Some(away)) => format!("places = [{home}, {away}]"),
        Rivals::Places(home, None) => format!("places = [{home}]"),
    };
    let postponed = if booking.is_postponed { ", postponed = true" } else { "" };
    format!("  {{ {lanes}{rivals}{postponed} }},\n")
}
