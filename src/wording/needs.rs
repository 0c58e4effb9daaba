//! What a side needs to win, in bowlers' words.

use super::summary;
use crate::odds::{Goal, Need, Requirement, Step, Way};
use crate::series::{RollOff, Round, Side};
use crate::text;

/// A sentence such as "Ben needs a strike and 8 to win", with as much detail as fits in `width`.
pub fn sentence(round: &Round, width: usize) -> Option<String> {
    if round.roll_off() == Some(RollOff::OneBall) {
        return None;
    }
    let mut parts = Vec::new();
    match Need::of(round)? {
        Need::Uncatchable(side) => parts.push(format!("{} cannot be caught", side.name)),
        Need::Waiting { side, rival } => {
            parts.push(format!("{} cannot be sure yet", side.name));
            parts.push(format!("{} can still reach {}", rival.name, rival.most()));
        }
        Need::Goals(side, goals) => {
            let (goal, first) = goals.first()?;
            let head = format!("{} {} {}", needs(&side), easiest(first), purpose(*goal));
            parts.push(head.clone());
            if let Requirement::Balls { score, ways } = first {
                let exact = format!("{head}, on {score}");
                if text::width(&exact) <= width {
                    parts[0] = exact;
                }
                parts.extend(ways.get(1).map(|way| format!("or {}", spoken(way))));
            }
            let lesser = goals[1..].iter().filter(|(_, lesser)| easiest(lesser) != easiest(first));
            parts
                .extend(lesser.map(|(goal, need)| format!("{} {}", easiest(need), purpose(*goal))));
        }
    }
    Some(summary::as_many_as_fit(&parts, width.max(text::width(&parts[0]))))
}

fn needs(side: &Side<'_>) -> String {
    let mut to_bowl = side.members.iter().filter(|entry| entry.next_ball().is_some());
    match (to_bowl.next(), to_bowl.next()) {
        (Some(last), None) if side.is_team && !last.is_shared() => {
            format!("For {}, {} needs", side.name, last.label())
        }
        _ if side.is_team => format!("{} need", side.name),
        _ => format!("{} needs", side.name),
    }
}

fn purpose(goal: Goal) -> &'static str {
    match goal {
        Goal::Win => "to win",
        Goal::Tie => "to tie",
        Goal::MakeSure => "to be sure of winning",
        Goal::StayIn => "to stay in the game",
    }
}

fn easiest(requirement: &Requirement) -> String {
    match requirement {
        Requirement::Balls { ways, .. } => ways.first().map(spoken).unwrap_or_default(),
        Requirement::Pins(pins) => format!("{pins} more"),
    }
}

fn spoken(way: &Way) -> String {
    let run = |run: &[Step]| match (run[0], run.len()) {
        (Step::Strike, times) => several(times, "strike"),
        (Step::Mark, times) => several(times, "mark"),
        (Step::Spare { after: 0 }, times) => several(times, "spare"),
        (Step::Spare { after: 9 }, _) => "a 9-spare".to_owned(),
        (Step::Spare { after: 8 }, _) => "an 8-spare or better".to_owned(),
        (Step::Spare { after }, _) => format!("a {after}-spare or better"),
        (Step::Pins(pins), _) if way.len() == 1 => text::count(pins, "pin"),
        (Step::Pins(pins), _) => pins.to_string(),
        (Step::Count(pins), _) => format!("{pins} on the next ball"),
    };
    let is_repeated =
        |step: &Step, next: &Step| step == next && !matches!(step, Step::Spare { after: 1.. });
    let runs: Vec<String> = way.chunk_by(is_repeated).map(run).collect();
    text::list(&runs.iter().map(String::as_str).collect::<Vec<_>>())
}

fn several(times: usize, noun: &str) -> String {
    match times {
        1 => format!("a {noun}"),
        2 => format!("two {noun}s"),
        3 => format!("three {noun}s"),
        _ => format!("{times} {noun}s"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::series::Play;
    use crate::series::tests::{alter, written};
    use crate::table;

    #[test]
    fn each_case_is_put_in_these_words() {
        let cases = include_str!("../../tests/cases/needs.tsv");
        assert_eq!(table::rows::<3>(cases).count(), table::lines(cases).count());
        for [ana, ben, words] in table::rows(cases) {
            let mut round = written(&["", &format!("{} {ben}", "9- ".repeat(8))]);
            alter(&mut round, 1, |entry| {
                entry.with_play(match ana.parse() {
                    Ok(score) => Play::ScoreOnly(score),
                    Err(_) => Play::Bowled(format!("{} {ana}", "9- ".repeat(8)).parse().unwrap()),
                })
            });
            assert_eq!(sentence(&round, 200).unwrap(), words);
        }
    }

    #[test]
    fn a_team_needs_pins_until_one_bowler_is_left() {
        let (eight, nine, ten) = ("9- ".repeat(8), "9- ".repeat(9), "9- ".repeat(10));
        let of_teams = |games: [&str; 4]| {
            let mut round = written(&games);
            for (id, team) in (1..).zip(["Owls", "Owls", "Foxes", "Foxes"]) {
                alter(&mut round, id, |entry| entry.with_team(team.parse().ok()));
            }
            sentence(&round, 0)
        };
        assert_eq!(of_teams([&ten, &ten, &nine, &nine]).unwrap(), "Foxes need 19 more to win");
        assert_eq!(
            of_teams([&ten, &ten, &ten, &nine]).unwrap(),
            "For Foxes, Dev needs a mark to win"
        );
        assert_eq!(of_teams([&ten, &ten, &eight, "9-"]), None);
    }
}
