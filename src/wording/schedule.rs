//! A league's schedule in words.

use jiff::civil::Date;

use super::table::Table;
use crate::league::{Booking, Rivals, Season, Week, progress};

/// Who meets in a match: "Owls v Foxes", or "Hares: bye".
pub fn rivals(booking: &Booking) -> String {
    match &booking.rivals {
        Rivals::Teams(home, Some(away)) => format!("{home} v {away}"),
        Rivals::Teams(home, None) => format!("{home}: bye"),
        Rivals::Places(home, Some(away)) => format!("Place {home} v place {away}"),
        Rivals::Places(home, None) => format!("Place {home}: bye"),
    }
}

/// A week's heading: "Week 5 · 3 February 2026 · position round".
pub fn title(week: &Week) -> String {
    let kind = if week.is_position_round() { " · position round" } else { "" };
    format!("Week {} · {}{kind}", week.number, long_date(week.date))
}

pub fn long_date(date: Date) -> String {
    date.strftime("%-d %B %Y").to_string()
}

pub fn table(season: &Season, week: &Week, title: String) -> Table {
    let remark = |booking: &Booking| {
        if booking.is_postponed && !progress::is_bowled(season, week, booking) {
            " (postponed)"
        } else {
            ""
        }
    };
    let row = |booking: &Booking| {
        vec![
            booking.lanes.map(|lanes| lanes.to_string()).unwrap_or_default(),
            rivals(booking) + remark(booking),
        ]
    };
    Table::new(
        title,
        &["Lanes", "Match"],
        &["Match"],
        progress::bookings(season, week).iter().map(row).collect(),
    )
}

pub fn tables(season: &Season) -> Vec<Table> {
    season.league.schedule.weeks.iter().map(|week| table(season, week, title(week))).collect()
}
