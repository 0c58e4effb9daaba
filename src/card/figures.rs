//! A bowler's statistics in words, for the screen and for printing alike.

use bowling::Rules;

use super::{deck, text};
use crate::series::label;
use crate::stats::{Figures, Filter, Period, Rate};

pub const NO_DATA: &str = "–";
/// The columns that one leave's drawing takes, with its margin.
const LEAVE_WIDTH: usize = 15;
pub const LEAVE_ROWS: usize = deck::ROWS + 3;

/// Why there are no figures.
pub fn none_for(filter: &Filter) -> &'static str {
    match *filter == Filter::default() {
        true => "No statistics yet: they count finished games.",
        false => "No finished game passes that filter.",
    }
}

pub fn heading(figures: &Figures) -> String {
    let name = text::displayable(label(figures.bowler.as_ref()));
    if figures.rules == Rules::Standard {
        name.into_owned()
    } else {
        format!("{name} ({})", figures.rules)
    }
}

/// Each figure's name and value.
pub fn table(figures: &Figures) -> [(&'static str, String); 10] {
    let or_dash = |value: Option<String>| value.unwrap_or_else(|| NO_DATA.to_owned());
    let rate = |rate: Rate| {
        or_dash(
            rate.share()
                .map(|share| format!("{:.0}% ({} of {})", share * 100.0, rate.made, rate.chances)),
        )
    };
    [
        ("Games", figures.scores.len().to_string()),
        ("Average", figures.average().to_string()),
        ("High game", figures.high_game().to_string()),
        ("High series", or_dash(figures.high_series.map(|pins| pins.to_string()))),
        ("First ball", or_dash(figures.first_ball_average().map(|pins| format!("{pins:.2}")))),
        ("Strikes", rate(figures.strikes)),
        ("Spares", rate(figures.spares)),
        ("Open frames", rate(figures.open_frames)),
        ("Splits made", rate(figures.splits)),
        ("Single pins", rate(figures.single_pins)),
    ]
}

/// A heading, the latest twelve months, and the years if there are several. Latest first, and
/// nothing without dates.
pub fn calendar(figures: &Figures) -> Vec<String> {
    let line = |name: String, period: Period| {
        format!("{name:<8}{:>6}{:>5}{:>6}", period.games, period.average(), period.high_game)
    };
    let months = figures.months.iter().rev().take(12).map(|(&(year, month), &period)| {
        line(jiff::civil::date(year, month, 1).strftime("%b %Y").to_string(), period)
    });
    let years = figures.years();
    let years = years
        .iter()
        .rev()
        .filter(|_| years.len() > 1)
        .map(|(year, &period)| line(year.to_string(), period));
    let heading = (!figures.months.is_empty())
        .then(|| format!("{:<8}{:>6}{:>5}{:>6}", "", "games", "avg", "high"));
    heading.into_iter().chain(months).chain(years).collect()
}

/// The lowest and highest points of a trend.
pub fn extremes(trend: &[f64]) -> (f64, f64) {
    trend.iter().fold((f64::MAX, 0.0), |(low, high), &point| (low.min(point), high.max(point)))
}

/// The costliest leaves drawn side by side, as many as fit in `width` columns.
pub fn leaves(figures: &Figures, width: usize) -> Vec<String> {
    let leaves = figures.costliest_leaves();
    if leaves.is_empty() {
        return vec![format!("{NO_DATA} (needs pin entry)")];
    }
    let mut rows = vec![String::new(); LEAVE_ROWS];
    for leave in leaves.iter().take((width + 1) / LEAVE_WIDTH) {
        let captions = [
            leave.pins.to_string(),
            format!("made {} of {}", leave.spares.made, leave.spares.chances),
            format!("cost {}", text::count(leave.cost, "pin")),
        ];
        for (row, line) in
            rows.iter_mut().zip(deck::drawing(leave.pins).into_iter().chain(captions))
        {
            *row += &text::fit(&line, LEAVE_WIDTH.max(text::width(&line) + 1));
        }
    }
    rows
}
