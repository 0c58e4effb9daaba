//! `bowling lineup`

use std::io::Write;

use bowling::Rules;

use super::{Failure, merge, print, stats};
use crate::odds::{self, Evidence};
use crate::series::{Entry, Name, Person, Series};
use crate::stats::{Filter, without_repeats};
use crate::store::Store;
use crate::wording::squad;

/// Older frames than these say little of how someone bowls now.
const MOST_FRAMES: usize = 600;

pub fn run(names: &[Name]) -> Result<(), Failure> {
    let merges = merge::all()?;
    let people: Vec<Person> = names.iter().map(|name| merges.person_named(name.clone())).collect();
    for (index, person) in people.iter().enumerate() {
        if people[..index].iter().any(|earlier| earlier.id() == person.id()) {
            return Err(Failure::Usage(format!("{} is named twice.", person.name())));
        }
    }
    let history = stats::saved(&Store::locate()?)?;
    let history = without_repeats(&history, &Filter::default());
    let latest_first = || history.iter().rev().map(|series| &**series);
    let bowlers: Vec<Evidence> =
        people.iter().map(|person| evidence_of(person.name(), latest_first())).collect();
    let names: Vec<&str> = people.iter().map(|person| person.name().as_str()).collect();
    let lines = squad::advice(&odds::advise(&bowlers), &names);
    print(|out| writeln!(out, "{}", lines.join("\n")))
}

fn evidence_of<'a>(name: &Name, latest_first: impl Iterator<Item = &'a Series>) -> Evidence {
    let rounds = latest_first.flat_map(|series| series.counted_rounds().rev());
    let standard = rounds.filter(|(_, round)| round.rules() == Rules::Standard);
    let mut evidence = Evidence::default();
    for entry in standard.flat_map(|(_, round)| round.entries()) {
        if evidence.frames() < MOST_FRAMES {
            add_game(&mut evidence, entry, name);
        }
    }
    evidence
}

fn add_game(evidence: &mut Evidence, entry: &Entry, name: &Name) {
    let is_own_game = entry.counts_for_bowler() && entry.answers_to(name);
    if is_own_game && entry.game().is_none() {
        evidence.add_score(entry.score());
    }
    let (balls, mut throwers) = (entry.balls(), entry.throwers());
    for (index, &ball) in balls.iter().enumerate() {
        if throwers.next().map_or(is_own_game, |(_, thrower)| thrower.answers_to(name)) {
            evidence.add_ball(ball, index.checked_sub(1).map(|before| balls[before]));
        }
    }
}
