//! Checks what a side is said to need against a search over all the balls that are left.

use bowling::{Ball, Mark};

use super::*;

/// Whether these balls do what the way asks.
fn follows(way: &[Step], balls: &[Ball]) -> bool {
    let Some((&step, rest)) = way.split_first() else { return true };
    let pins = |ball: &Ball| ball.roll().pins();
    let marks: Vec<Mark> = balls.iter().map(|ball| ball.mark()).collect();
    let used = match (step, &marks[..]) {
        (Step::Pins(count), _) => {
            return balls.iter().map(|ball| u16::from(pins(ball))).sum::<u16>() >= count;
        }
        (Step::Count(count), _) => return balls.first().is_some_and(|ball| pins(ball) >= count),
        (Step::Strike | Step::Mark, [Mark::Strike, ..])
        | (Step::Spare { .. }, [Mark::Spare, ..]) => 1,
        (Step::Mark, [_, Mark::Spare, ..]) => 2,
        (Step::Spare { after }, [_, Mark::Spare, ..]) if pins(&balls[0]) >= after => 2,
        _ => return false,
    };
    follows(rest, &balls[used..])
}

fn late_game(rules: Rules, first_frame: usize, random: &mut Rng) -> Game {
    let whole = simulated(rules, &Skill::near(190.0), random);
    whole.rewound(
        random.usize(first_frames(&whole, first_frame - 1).balls().len()..whole.balls().len()),
    )
}

#[test]
fn every_way_is_enough_and_no_count_in_the_tenth_could_be_lower() {
    let mut random = Rng::with_seed(3);
    for (case, &rules) in Rules::ALL.iter().cycle().take(150).enumerate() {
        let game = late_game(rules, if case < 30 { 9 } else { 10 }, &mut random);
        let endings = endings(&game);
        let worst_by = |way: &[Step]| {
            let following =
                endings.iter().filter(|end| follows(way, &end.balls()[game.balls().len()..]));
            following.map(Game::score).min()
        };
        let step = if endings.len() > 300 { 7 } else { 1 };
        for target in (game.score() + 1..=game.max_score() + 1).rev().step_by(step) {
            let ways = ways::to_reach(&game, target);
            assert_eq!(ways.is_empty(), endings.iter().all(|end| end.score() < target));
            for mut way in ways {
                let case = format!("{rules} {game} to {target}: {way:?}");
                assert!(worst_by(&way).is_some_and(|worst| worst >= target), "{case}");
                match way.pop().unwrap() {
                    Step::Pins(_) if game.frames_finished() < 9 => continue,
                    Step::Pins(pins) => way.push(Step::Pins(pins - 1)),
                    Step::Count(pins) => way.push(Step::Count(pins - 1)),
                    _ => {}
                }
                assert!(worst_by(&way).unwrap() < target, "{case}");
            }
        }
    }
}

#[test]
fn with_no_bonus_owed_there_is_no_other_way() {
    let game: Game = "9- ".repeat(9).parse().unwrap();
    for target in 82..=111 {
        let ways = ways::to_reach(&game, target);
        for end in endings(&game) {
            let is_followed = ways.iter().any(|way| follows(way, &end.balls()[18..]));
            assert_eq!(is_followed, end.score() >= target, "{end} to {target}: {ways:?}");
        }
    }
}

/// Two sides that are close, each with a bowler in the tenth or finished, and perhaps a blind.
fn close_finish(rules: Rules, random: &mut Rng) -> Round {
    let mut games = [(); 2].map(|()| late_game(rules, 10, random));
    if random.bool() {
        games[0] = random.choice(endings(&games[0])).unwrap();
    }
    let mut round = round_of(&[games[0], games[1], Game::with_rules(rules)]);
    let blind = random.u16(..10);
    alter(&mut round, 3, |entry| {
        entry.with_play(Play::Blind(Blind::Stated(blind.try_into().unwrap())))
    });
    for (id, game) in (1..).zip(games) {
        let handicap = (280 + random.u16(..20)).saturating_sub(game.score());
        alter(&mut round, id, |entry| entry.with_handicap(handicap.try_into().ok()));
    }
    if random.bool() {
        for (id, team) in (1..).zip(["Owls", "Foxes", "Owls"]) {
            alter(&mut round, id, |entry| entry.with_team(team.parse().ok()));
        }
    }
    round
}

/// The bowler's final score and their side's total, for each way in which their game can end.
fn totals(round: &Round, bowler: BowlerId) -> Vec<(u16, u32)> {
    let total = |game: Game| {
        let mut round = round.clone();
        alter(&mut round, bowler.0, |entry| entry.with_play(Play::Bowled(game)));
        let team = round.entry(bowler).unwrap().team().cloned();
        let tally = crate::series::Tally::of([&round]);
        (game.score(), team.map_or(tally.bowler(bowler), |team| tally.team(&team)).with_handicap)
    };
    endings(round.entry(bowler).unwrap().game().unwrap()).into_iter().map(total).collect()
}

#[test]
fn each_goal_is_met_by_just_the_endings_that_it_says() {
    let mut random = Rng::with_seed(4);
    let mut seen = std::collections::BTreeSet::new();
    for &rules in Rules::ALL.iter().cycle().take(300) {
        let round = close_finish(rules, &mut random);
        let need = Need::of(&round).unwrap();
        let (Need::Uncatchable(side) | Need::Goals(side, _) | Need::Waiting { side, .. }) = &need;
        let reachable = totals(&round, side.captain());
        let rival = totals(&round, BowlerId(3 - side.captain().0));
        let beats_all = |total: u32| rival.iter().all(|&(_, theirs)| total > theirs);
        let matches_any = |total: u32| rival.iter().any(|&(_, theirs)| total >= theirs);
        match &need {
            Need::Uncatchable(_) => assert!(reachable.iter().all(|&(_, total)| beats_all(total))),
            Need::Waiting { .. } => {
                assert!(
                    reachable.iter().all(|&(_, total)| matches_any(total) && !beats_all(total))
                );
            }
            Need::Goals(_, goals) => {
                assert!(!reachable.iter().all(|&(_, total)| beats_all(total)));
                for (goal, requirement) in goals {
                    let Requirement::Balls { score: needed, .. } = requirement else { panic!() };
                    for &(score, total) in &reachable {
                        let is_met = match goal {
                            Goal::Win | Goal::MakeSure => beats_all(total),
                            Goal::Tie | Goal::StayIn => matches_any(total),
                        };
                        assert_eq!(score >= *needed, is_met, "{need:?}");
                    }
                    seen.insert(format!("{goal:?}"));
                }
            }
        }
    }
    assert_eq!(seen.len(), 4);
}
