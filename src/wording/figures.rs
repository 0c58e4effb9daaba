//! A bowler's statistics in words, for the screen and for printing alike.

use std::cmp::Ordering;

use bowling::Rules;
use jiff::civil::Date;

use super::practice;
use super::table::{Table, Tables};
use crate::stats::{Figures, Filter, Period, Rate, Trend};
use crate::text::{self, NO_DATA, SEPARATOR};

const RECENT_GAMES: usize = 20;

/// The message to show when there are no statistics.
pub fn none_for(filter: &Filter) -> &'static str {
    if *filter == Filter::default() {
        "No statistics yet: they count finished games."
    } else {
        "No finished game passes that filter."
    }
}

pub fn heading(figures: &Figures) -> String {
    let name = text::displayable(&figures.label);
    if figures.rules == Rules::Standard {
        name.into_owned()
    } else {
        format!("{name} ({})", figures.rules)
    }
}

/// Each figure's name and value.
pub fn table(figures: &Figures) -> [(&'static str, String); 10] {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| NO_DATA.to_owned());
    let has_games = !figures.scores.is_empty();
    let rate = |rate: Rate| {
        or_dash(
            rate.share()
                .map(|share| format!("{:.0}% ({} of {})", share * 100.0, rate.made, rate.chances)),
        )
    };
    [
        ("Games", figures.scores.len().to_string()),
        ("Average", or_dash(has_games.then(|| figures.average().to_string()))),
        ("High game", or_dash(has_games.then(|| figures.high_game().to_string()))),
        ("High series", or_dash(figures.high_series.map(|pins| pins.to_string()))),
        ("First ball", or_dash(figures.first_ball_average().map(|pins| format!("{pins:.2}")))),
        ("Strikes", rate(figures.strikes)),
        ("Spares", rate(figures.spares)),
        ("Open frames", rate(figures.open_frames)),
        ("Splits made", rate(figures.splits)),
        ("Single pins", rate(figures.single_pins)),
    ]
}

/// A heading, and a line for each month and year. The list is empty if no game has a date.
pub fn calendar(figures: &Figures) -> Vec<String> {
    let mut lines = Vec::new();
    for (name, period) in periods(figures) {
        if lines.is_empty() {
            lines.push(format!("{:<8}{:>6}{:>5}{:>6}", "", "games", "avg", "high"));
        }
        lines.push(format!(
            "{name:<8}{:>6}{:>5}{:>6}",
            period.games,
            period.average(),
            period.high_game
        ));
    }
    lines
}

/// The lowest and highest points of a trend.
pub fn extremes(trend: &[f64]) -> (f64, f64) {
    trend.iter().fold((f64::MAX, 0.0), |(low, high), &point| (low.min(point), high.max(point)))
}

/// One of the figures that a bowler looks for first.
pub struct Headline {
    pub name: &'static str,
    pub figure: u32,
    pub remark: String,
}

pub fn headlines(figures: &Figures) -> Vec<Headline> {
    let on = |day: Option<Date>| {
        day.map(|day| day.strftime("%-d %b %Y").to_string()).unwrap_or_default()
    };
    if figures.scores.is_empty() {
        let frames = figures.open_frames.chances as u32;
        return vec![Headline {
            name: "Frames",
            figure: frames,
            remark: "all in shared games".to_owned(),
        }];
    }
    let mut all = vec![
        Headline {
            name: "Average",
            figure: figures.average() as u32,
            remark: recent_form(figures),
        },
        Headline {
            name: "High game",
            figure: figures.high_game().into(),
            remark: on(figures.high_game_day()),
        },
    ];
    if let Some(pins) = figures.high_series {
        all.push(Headline {
            name: "High series",
            figure: pins.into(),
            remark: on(figures.high_series_day),
        });
    }
    all
}

/// Compares the latest games with all earlier ones: "up 6 in the last 20 games".
fn recent_form(figures: &Figures) -> String {
    let games = figures.scores.len();
    if games < 2 * RECENT_GAMES {
        return format!("over {}", text::count(games, "game"));
    }
    let average =
        |scores: &[u16]| scores.iter().copied().map(usize::from).sum::<usize>() / scores.len();
    let (earlier, recent) = figures.scores.split_at(games - RECENT_GAMES);
    let (earlier, recent) = (average(earlier), average(recent));
    let change = match recent.cmp(&earlier) {
        Ordering::Greater => format!("up {}", recent - earlier),
        Ordering::Less => format!("down {}", earlier - recent),
        Ordering::Equal => "level".to_owned(),
    };
    format!("{change} in the last {RECENT_GAMES} games")
}

/// How much the statistics cover: "148 games since January 2026".
pub fn extent(figures: &Figures) -> String {
    let games = text::count(figures.scores.len(), "game");
    match figures.days.iter().flatten().min() {
        Some(first) => format!("{games} since {}", first.strftime("%B %Y")),
        None => games,
    }
}

/// Describes the games that the filter lets through, or says "all games".
pub fn scope(filter: &Filter) -> String {
    let parts = [
        (!filter.tags.is_empty()).then(|| filter.tags.to_string()),
        filter.league.as_ref().map(ToString::to_string),
        filter.last.map(|games| format!("last {games}")),
        filter.from.map(|day| format!("from {day}")),
        filter.through.map(|day| format!("through {day}")),
    ];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() { "all games".to_owned() } else { parts.join(SEPARATOR) }
}

pub fn trend_heading(trend: &Trend) -> String {
    match trend.games_to_a_dot {
        1 => "Every game, and the average of the last ten".to_owned(),
        run => {
            format!("Each {run} games, and the average of the last {}", trend.games_in_average())
        }
    }
}

/// The bowler's rates, each from 0 to 1. A rate is left out if the bowler has had no chance at it.
pub fn rates(figures: &Figures) -> Vec<(&'static str, f64)> {
    let all = [
        ("Strikes", figures.strikes),
        ("Spares", figures.spares),
        ("Single pins", figures.single_pins),
        ("Splits made", figures.splits),
        ("Open frames", figures.open_frames),
    ];
    all.into_iter().filter_map(|(name, rate)| Some((name, rate.share()?))).collect()
}

/// The tables of tags, leaves, overall figures and months. Empty tables are left out.
pub fn tables(figures: &Figures) -> Tables {
    let known = table(figures).into_iter().filter(|(_, value)| value != NO_DATA);
    let counts = known.map(|(name, value)| vec![name.to_owned(), value]).collect();
    let mut tables = vec![
        practice::tags_table(figures),
        practice::leaves_table(figures),
        Table::new("In all", &["", " "], &["", " "], counts),
        Table::new(
            "By month",
            &["", "Games", "Average", "High"],
            &[""],
            periods(figures).into_iter().map(period_row).collect(),
        ),
    ];
    tables.retain(|table| !table.rows.is_empty());
    Tables { heading: heading(figures), tables, notes: practice::verdicts(figures) }
}

fn period_row((name, period): (String, Period)) -> Vec<String> {
    vec![name, period.games.to_string(), period.average().to_string(), period.high_game.to_string()]
}

/// The latest twelve months, and the years if there are several, each with the latest first.
fn periods(figures: &Figures) -> Vec<(String, Period)> {
    let months = figures.months.iter().rev().take(12).map(|(&(year, month), &period)| {
        (jiff::civil::date(year, month, 1).strftime("%b %Y").to_string(), period)
    });
    let mut periods: Vec<_> = months.collect();
    let years = figures.years();
    if years.len() > 1 {
        periods.extend(years.into_iter().rev().map(|(year, period)| (year.to_string(), period)));
    }
    periods
}
