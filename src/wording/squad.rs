//! The coach's reports, as tables and sentences.

use std::cmp::Ordering;

use super::table::{Table, Tables};
use crate::odds::{LEAST_FRAMES, LineupAdvice};
use crate::series::Name;
use crate::stats::{self, Figures, Meeting, Rate};
use crate::text::{self, NO_DATA};

/// How many of a bowler's latest games show their form.
const FORM_GAMES: usize = 9;

pub fn table(all: &[Figures]) -> Table {
    let average =
        |average: Option<u64>| average.map_or(NO_DATA.to_owned(), |pins| pins.to_string());
    let share = |rate: Rate| rate.share().map_or(NO_DATA.to_owned(), text::percent);
    let row = |(rank, bowler): (usize, &Figures)| {
        vec![
            rank.to_string(),
            bowler.label.clone(),
            bowler.scores.len().to_string(),
            average(bowler.in_matches.mean()),
            average(bowler.in_practice.mean()),
            average(bowler.average_of_last(FORM_GAMES)),
            share(bowler.spares),
            share(bowler.baker_frames),
        ]
    };
    let headings =
        ["Rank", "Bowler", "Games", "Match", "Practice", "Last 9", "Spares", "Baker filled"];
    Table::new(
        "The squad",
        &headings,
        &["Bowler"],
        (1..).zip(stats::ranked(all)).map(row).collect(),
    )
}

pub fn versus([first, second]: [&Name; 2], meetings: &[Meeting]) -> Tables {
    let count = |result| meetings.iter().filter(|meeting| meeting.result() == result).count();
    let heading = format!(
        "{first} against {second}: {} together, won {}, lost {}, tied {}",
        text::count(meetings.len(), "game"),
        count(Ordering::Greater),
        count(Ordering::Less),
        count(Ordering::Equal),
    );
    let row = |meeting: &Meeting| {
        let result = match meeting.result() {
            Ordering::Greater => "won",
            Ordering::Equal => "tied",
            Ordering::Less => "lost",
        };
        let day = meeting.day.map_or(NO_DATA.to_owned(), |day| day.to_string());
        let [first_score, second_score] = meeting.scores.map(|score| score.to_string());
        vec![day, meeting.game.to_string(), first_score, second_score, result.to_owned()]
    };
    let headings = ["Date", "Game", first.as_str(), second.as_str(), "Result"];
    let table = Table::new(
        "Scratch scores",
        &headings,
        &["Date", "Result"],
        meetings.iter().map(row).collect(),
    );
    Tables {
        heading,
        tables: Vec::from_iter((!meetings.is_empty()).then_some(table)),
        notes: Vec::new(),
    }
}

/// The lines that `bowling lineup` prints. `names` are the bowlers in the order that they were
/// typed, which is what the indexes in `advice` refer to.
pub fn advice(advice: &LineupAdvice, names: &[&str]) -> Vec<String> {
    let named = |indexes: &[usize]| indexes.iter().map(|&index| names[index]).collect::<Vec<_>>();
    match advice {
        LineupAdvice::TooFewFrames(bowlers) => vec![format!(
            "No advice: there are too few frames for {}. It takes {LEAST_FRAMES} saved frames each, or three scores. To save a file's games, run bowling import FILE.",
            text::list(&named(bowlers))
        )],
        LineupAdvice::KeepOrder { expected } => vec![
            "Keep your order: the saved games do not show that any other is better.".to_owned(),
            format!("The order given should score about {expected:.0}."),
        ],
        LineupAdvice::Change { order, expected, gain } => {
            let numbered = (1..).zip(named(order)).map(|(turn, name)| format!("{turn}  {name}"));
            let mut lines: Vec<String> = numbered.collect();
            lines.push(format!(
                "\nThis order should score about {expected:.0}, which is {gain:.1} pins a game more than the order given."
            ));
            let bench: Vec<usize> =
                (0..names.len()).filter(|index| !order.contains(index)).collect();
            lines.extend(
                (!bench.is_empty()).then(|| format!("Left out: {}.", text::list(&named(&bench)))),
            );
            lines
        }
    }
}
