//! Statistics as text, CSV and JSON.

use std::io::{self, Write};

use serde::Serialize;

use super::json;
use crate::card::deck;
use crate::formats::csv_cell;
use crate::stats::{self, Advice, Comparison, Figures, Tagged, Weakness};
use crate::text;
use crate::wording::{figures, practice, squad};

const WIDTH: usize = 76;
/// The width that remains for a value, beside the column of labels.
const TEXT_WIDTH: usize = 61;
const LEAVE_WIDTH: usize = 20;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn text(out: &mut impl Write, all: &[Figures]) -> io::Result<()> {
    let squad = squad::table(all);
    if squad.rows.len() > 1 {
        writeln!(out, "{}\n{}\n", squad.title, squad.lines(WIDTH).join("\n"))?;
    }
    for (index, bowler) in all.iter().enumerate() {
        writeln!(out, "{}{}", if index == 0 { "" } else { "\n" }, figures::heading(bowler))?;
        let mut table: Vec<(&str, Vec<String>)> =
            figures::table(bowler).map(|(name, value)| (name, vec![value])).into();
        table.push(("Trend", vec![trend(bowler)]));
        table.push(("By month", figures::calendar(bowler)));
        if !bowler.tags.is_empty() {
            let mut lines = practice::tags_table(bowler).lines(TEXT_WIDTH);
            lines.extend(practice::verdicts(bowler));
            table.push(("By tag", lines));
        }
        if bowler.commonest_leaves().is_empty() && bowler.has_balls() {
            table.push(("Leaves", vec![format!("{} (needs pin entry)", text::NO_DATA)]));
        } else if bowler.has_balls() {
            table.push(("Leaves", practice::leaves_table(bowler).lines(TEXT_WIDTH)));
            table.push(("Practise", advice(&Advice::of(bowler))));
        } else {
            // Most of these figures need balls, so drop the empty rows for a bowler with only
            // scores.
            table.retain(|(_, lines)| lines[..] != [text::NO_DATA]);
        }
        for (name, lines) in table {
            for (index, line) in lines.iter().enumerate() {
                writeln!(out, "  {:<13}{}", if index == 0 { name } else { "" }, line.trim_end())?;
            }
        }
    }
    Ok(())
}

/// Writes the squad's table as CSV. An unknown figure is an empty cell.
pub fn csv(out: &mut impl Write, all: &[Figures]) -> io::Result<()> {
    let table = squad::table(all);
    out.write_all(super::csv::BYTE_ORDER_MARK.as_bytes())?;
    let mut rows = super::csv::writer(out);
    rows.write_record([
        "rank",
        "bowler",
        "games",
        "match_average",
        "practice_average",
        "last_nine",
        "spare_percent",
        "baker_fill_percent",
    ])?;
    for row in table.rows {
        let cell = |(column, cell): (usize, &String)| match cell.as_str() {
            name if column == 1 => csv_cell::guard(name),
            text::NO_DATA => String::new(),
            figure => figure.trim_end_matches('%').to_owned(),
        };
        rows.write_record(row.iter().enumerate().map(cell))?;
    }
    rows.flush()
}

/// The leaves to practise, drawn side by side, or why there are none.
fn advice(advice: &Advice) -> Vec<String> {
    if let Some(why) = practice::why_no_advice(advice) {
        return text::wrap(why, TEXT_WIDTH).into_iter().map(String::from).collect();
    }
    let mut rows: Vec<String> = Vec::new();
    for weakness in advice.weaknesses() {
        let lines: Vec<String> = deck::drawing(weakness.leave.pins)
            .into_iter()
            .chain(practice::captions(weakness))
            .collect();
        rows.resize(lines.len(), String::new());
        for (row, line) in rows.iter_mut().zip(lines) {
            *row += &text::fit(&line, LEAVE_WIDTH);
        }
    }
    rows.push(deck::KEY.to_owned());
    rows
}

fn trend(figures: &Figures) -> String {
    let points = figures.trend(WIDTH / 2);
    let (low, high) = figures::extremes(&points);
    let height = |point: f64| {
        ((point - low) / (high - low).max(1.0) * (BARS.len() - 1) as f64).round() as usize
    };
    let bars: String = points.iter().map(|&point| BARS[height(point)]).collect();
    if points.len() < 2 {
        text::NO_DATA.to_owned()
    } else {
        format!("{bars}  low {low:.0}, high {high:.0}")
    }
}

#[derive(Serialize)]
struct Line<'a> {
    bowler: Option<&'a str>,
    rules: &'static str,
    games: usize,
    pins: u64,
    average: u64,
    high_game: u16,
    high_series: Option<u16>,
    first_ball_average: Option<f64>,
    strikes: u64,
    strike_chances: u64,
    spares: u64,
    spare_chances: u64,
    open_frames: u64,
    frames: u64,
    splits_made: u64,
    split_chances: u64,
    single_pins_made: u64,
    single_pin_chances: u64,
    leaves: Vec<Leave>,
    months: Vec<Month>,
    costliest_leaves: Vec<CostlyLeave>,
    practise: Vec<WeakLeave>,
    tags: Vec<Tag<'a>>,
    /// The label that tells a guest or a namesake apart from others of the same name.
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
}

#[derive(Serialize)]
struct WeakLeave {
    #[serde(flatten)]
    leave: Leave,
    usual_rate: f64,
    pins_a_game: f64,
}

#[derive(Serialize)]
struct Tag<'a> {
    tag: &'a str,
    games: usize,
    average: u64,
    better_than: Vec<&'a str>,
}

#[derive(Serialize)]
struct Month {
    month: String,
    games: u64,
    average: u64,
    high_game: u16,
}

#[derive(Serialize)]
struct Leave {
    pins: Vec<u8>,
    times: u64,
    made: u64,
}

#[derive(Serialize)]
struct CostlyLeave {
    #[serde(flatten)]
    leave: Leave,
    cost: u64,
}

impl From<stats::Leave> for Leave {
    fn from(leave: stats::Leave) -> Self {
        Self { pins: leave.pins.iter().collect(), times: leave.times, made: leave.spares.made }
    }
}

pub fn json(out: &mut impl Write, all: &[Figures]) -> io::Result<()> {
    all.iter().try_for_each(|figures| json::line(out, &line(figures)))
}

fn line<'a>(figures: &'a Figures) -> Line<'a> {
    let pairs = Comparison::all(&figures.tags);
    let tag = |tagged: &'a Tagged| {
        let beaten =
            pairs.iter().filter(|pair| pair.is_significant && pair.better.tag == tagged.tag);
        Tag {
            tag: tagged.tag.as_str(),
            games: tagged.figures.scores.len(),
            average: tagged.figures.average(),
            better_than: beaten.map(|pair| pair.worse.tag.as_str()).collect(),
        }
    };
    let weak = |&Weakness { leave, usual_rate, pins_a_game }: &Weakness| WeakLeave {
        leave: leave.into(),
        usual_rate,
        pins_a_game,
    };
    Line {
        practise: Advice::of(figures).weaknesses().iter().map(weak).collect(),
        tags: figures.tags.iter().map(tag).collect(),
        bowler: figures.person.as_ref().map(|person| person.name().as_str()),
        label: figures
            .person
            .as_ref()
            .filter(|person| !person.is_known_by_name())
            .map(|_| figures.label.as_str()),
        rules: figures.rules.name(),
        games: figures.scores.len(),
        pins: figures.pins(),
        average: figures.average(),
        high_game: figures.high_game(),
        high_series: figures.high_series,
        first_ball_average: figures.first_ball_average(),
        strikes: figures.strikes.made,
        strike_chances: figures.strikes.chances,
        spares: figures.spares.made,
        spare_chances: figures.spares.chances,
        open_frames: figures.open_frames.made,
        frames: figures.open_frames.chances,
        splits_made: figures.splits.made,
        split_chances: figures.splits.chances,
        single_pins_made: figures.single_pins.made,
        single_pin_chances: figures.single_pins.chances,
        months: figures
            .months
            .iter()
            .map(|(&(year, month), period)| Month {
                month: format!("{year}-{month:02}"),
                games: period.games,
                average: period.average(),
                high_game: period.high_game,
            })
            .collect(),
        leaves: figures.commonest_leaves().into_iter().map(Leave::from).collect(),
        costliest_leaves: figures
            .costliest_leaves()
            .into_iter()
            .map(|leave| CostlyLeave { leave: leave.into(), cost: leave.cost })
            .collect(),
    }
}
