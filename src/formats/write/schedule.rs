//! A league's schedule, as text, a page or JSON.

use std::io::{self, Write};

use jiff::civil::Date;
use maud::html;
use serde::Serialize;

use super::tables::text_table;
use super::{json, web_page};
use crate::league::{Rivals, Season, progress};
use crate::series::{LaneNumber, Team};
use crate::text;
use crate::wording::schedule;

#[derive(Serialize)]
struct Line {
    week: usize,
    date: Date,
    lanes: Option<[u16; 2]>,
    teams: Vec<String>,
    /// The ranks in the standings that will meet, for a position round whose teams are not yet
    /// known.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    places: Vec<usize>,
}

pub fn text(out: &mut impl Write, season: &Season) -> io::Result<()> {
    writeln!(out, "{}", heading(season))?;
    schedule::tables(season).iter().try_for_each(|table| text_table(out, table))
}

pub fn page(season: &Season) -> String {
    let heading = heading(season);
    let body = html! {
        article.schedule {
            header { h1 { (heading) } }
            div.weeks { @for table in schedule::tables(season) { (web_page::table(&table)) } }
        }
    };
    web_page::document(&heading, &body)
}

pub fn json(out: &mut impl Write, season: &Season) -> io::Result<()> {
    for week in &season.league.schedule.weeks {
        for booking in progress::bookings(season, week) {
            let line = Line {
                week: week.number,
                date: week.date,
                lanes: booking.lanes.map(|pair| pair.0.map(LaneNumber::get)),
                teams: booking.teams().into_iter().map(Team::to_string).collect(),
                places: match booking.rivals {
                    Rivals::Teams(..) => Vec::new(),
                    Rivals::Places(home, away) => [home].into_iter().chain(away).collect(),
                },
            };
            json::line(out, &line)?;
        }
    }
    Ok(())
}

fn heading(season: &Season) -> String {
    format!("{} · schedule", text::displayable(season.league.name.as_str()))
}
