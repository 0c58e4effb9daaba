//! What to practise, and how a bowler's tags compare, in words.

use bowling::PinSet;

use super::table::Table;
use crate::stats::{Advice, Comparison, Figures, Leave, Rate, Tagged, Weakness};
use crate::text::{self, NO_DATA, percent};

const MOST_VERDICTS: usize = 3;

/// Names the pins left standing: "10 pin", "3-6-10" or "7-10 split".
pub fn leave_name(pins: PinSet) -> String {
    match pins.len() {
        1 => format!("{pins} pin"),
        _ if pins.is_split() => format!("{pins} split"),
        _ => pins.to_string(),
    }
}

/// The lines under a drawing of the leave.
pub fn captions(weakness: &Weakness) -> [String; 4] {
    let Rate { made, chances } = weakness.leave.spares;
    [
        leave_name(weakness.leave.pins),
        format!("made {made} of {chances}"),
        format!("{:.1} pins a game", weakness.pins_a_game),
        format!("others make {}", percent(weakness.usual_rate)),
    ]
}

/// Why there is nothing to practise, and how to get more to go on.
pub fn why_no_advice(advice: &Advice) -> Option<&'static str> {
    match advice {
        Advice::Practise(_) => None,
        Advice::NeedsPinEntry => {
            Some("This needs the pins that you leave. Press p on the card for pin entry.")
        }
        Advice::NeedsMoreGames => {
            Some("Too little to go on yet. Bowl more games with pin entry, which is p on the card.")
        }
        Advice::NoWeakness => Some(
            "No spare stands out. None is missed clearly more often than by bowlers who average 175.",
        ),
    }
}

pub fn leaves_table(figures: &Figures) -> Table {
    let row = |leave: Leave| {
        vec![
            leave_name(leave.pins),
            leave.times.to_string(),
            format!("{} of {}", leave.spares.made, leave.spares.chances),
        ]
    };
    let rows = figures.commonest_leaves().into_iter().map(row).collect();
    Table::new("Commonest leaves", &["", "Left", "Made"], &[""], rows)
}

pub fn tags_table(figures: &Figures) -> Table {
    let share = |rate: Rate| rate.share().map_or(NO_DATA.to_owned(), percent);
    let row = |Tagged { tag, figures, .. }: &Tagged| {
        vec![
            tag.to_string(),
            figures.scores.len().to_string(),
            figures.average().to_string(),
            share(figures.strikes),
            share(figures.spares),
        ]
    };
    let headings = ["", "Games", "Average", "Strikes", "Spares"];
    let table = Table::new("By tag", &headings, &[""], figures.tags.iter().map(row).collect());
    if figures.has_balls() { table } else { table.without("Strikes").without("Spares") }
}

/// A sentence for each significant gap between two tags. If no gap is significant, a single
/// sentence says that there are too few games to tell.
pub fn verdicts(figures: &Figures) -> Vec<String> {
    let pairs = Comparison::all(&figures.tags);
    let sentence = |pair: &Comparison<'_>| {
        format!(
            "{} is {} a game better than {}.",
            pair.better.tag,
            text::count(pair.gap(), "pin"),
            pair.worse.tag
        )
    };
    let shown: Vec<String> =
        pairs.iter().filter(|pair| pair.is_significant).take(MOST_VERDICTS).map(sentence).collect();
    let Some(first) = pairs.first() else { return Vec::new() };
    if !shown.is_empty() {
        return shown;
    }
    vec![match first.games_needed() {
        Some(games) => format!("Too few games to call one better: try {games} with each."),
        None => "Too few games to call one better: any gap could be luck.".to_owned(),
    }]
}
