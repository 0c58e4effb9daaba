use super::*;
use crate::series::tests::{nights_scores, series};
use crate::series::{Average, Series, sides};
use crate::stats::Records;

fn odds(round: &Round) -> Vec<Odds> {
    forecast(round, &Expectations::default())
}

fn projected_from(average: u16, game: &str) -> f64 {
    let mut expectations = Expectations::default();
    expectations.expect(BowlerId(1), average.try_into().unwrap());
    forecast(&written(&[game]), &expectations)[0].projected
}

#[test]
fn the_levels_rise_from_a_child_to_a_professional_and_match_the_counted_bands() {
    let averages = futures::averages();
    println!("{averages:.0?}");
    assert!(averages.is_sorted() && averages[0] < 45.0 && averages[futures::LEVELS - 1] > 245.0);
    for average in [60, 77, 100, 125, 150, 176, 200, 225] {
        let projected = projected_from(average, "");
        assert!((projected - f64::from(average)).abs() < 1.5, "{average}: {projected}");
    }
}

#[test]
fn the_spread_of_the_final_score_is_that_of_every_ending() {
    let (mut random, level) = (Rng::with_seed(2), 11);
    let skill = &futures::SKILLS[level];
    let levels = std::array::from_fn(|each| f64::from(each == level));
    for &rules in Rules::ALL.iter().cycle().take(30) {
        let whole = simulated(rules, skill, &mut random);
        let game =
            whole.rewound(random.usize(first_frames(&whole, 8).balls().len()..whole.balls().len()));
        let mut counted = [0.0; 301];
        for ending in endings(&game) {
            let chance_of = |ball: usize| {
                let rack = ending.rewound(ball).next_ball().unwrap().rack();
                skill.chance(rack, ending.balls()[ball].roll().pins())
            };
            counted[usize::from(ending.score() - game.score())] +=
                (game.balls().len()..ending.balls().len()).map(chance_of).product::<f64>();
        }
        let gain = futures::gain(&game, &levels);
        for (pins, chance) in counted.into_iter().enumerate() {
            assert!((gain.exactly(pins) - chance).abs() < 1e-12, "{rules} {game}: {pins}");
        }
    }
}

#[test]
fn the_balls_of_the_game_move_the_expected_level() {
    let still_to_come =
        |game: &str| projected_from(130, game) - f64::from(game.parse::<Game>().unwrap().score());
    assert!(still_to_come("X X X X 9-") > still_to_come("-3 1- -- 3- 9-") + 10.0);
}

#[test]
fn only_the_rules_give_certainty() {
    let hopeless = odds(&written(&["X X X X X X X X X 9-", "-- X X X X X X X X"]));
    assert_eq!(hopeless[1].outlook, Outlook::Open);
    let lopsided = odds(&written(&["X X X X X", "-- -- -- -- --"]));
    assert!(lopsided[0].chance < 1.0 && lopsided[1].chance > 0.0 && lopsided[1].chance < 0.001);
    let settled = odds(&written(&["X X X X X X X X", "-- -- -- -- -- -- -- --"]));
    let verdicts: Vec<_> = settled.iter().map(|odds| (odds.chance, odds.outlook)).collect();
    assert_eq!(verdicts, [(1.0, Outlook::Won), (0.0, Outlook::Lost)]);
    let tied = odds(&written(&[&"9- ".repeat(10), &"81 ".repeat(10), &"7- ".repeat(10)]));
    let shares: Vec<_> = tied.iter().map(|odds| (odds.chance, odds.projected)).collect();
    assert_eq!(shares, [(0.5, 90.0), (0.5, 90.0), (0.0, 70.0)]);
}

#[test]
fn a_team_adds_up_its_bowlers_handicaps_and_blinds_but_not_its_pacers() {
    let mut round = written(&["X 7", "9/ X", "", "X X"]);
    let alone = odds(&round);
    for (id, team) in (1..).zip(["Owls", "Foxes", "Owls", "Foxes"]) {
        alter(&mut round, id, |entry| entry.with_team(team.parse().ok()));
    }
    alter(&mut round, 1, |entry| entry.with_handicap("25".parse().ok()));
    alter(&mut round, 3, |entry| {
        entry.with_play(Play::Blind(Blind::Stated("140".parse().unwrap())))
    });
    let teams = odds(&round);
    assert!((teams[0].projected - (alone[0].projected + 165.0)).abs() < 1e-9);
    assert!((teams[1].projected - (alone[1].projected + alone[3].projected)).abs() < 1e-9);
    alter(&mut round, 4, |entry| entry.with_pacer(true));
    assert!(odds(&round)[0].chance > 0.99);
}

#[test]
fn a_given_average_comes_before_saved_games_and_those_before_the_crowd() {
    let mut records = Records::default();
    records.add(&nights_scores("ana", &[200; 12]));
    let projected = |series: &Series| {
        let expectations = Expectations::before(series, series.last_index(), &records);
        let odds = forecast(series.current(), &expectations);
        odds.iter().map(|odds| (odds.projected / 10.0).round() * 10.0).collect::<Vec<_>>()
    };
    let mut night = series(&["Ana", "Ben"], &[]);
    assert_eq!(projected(&night), [200.0, 120.0]);
    alter(night.current_mut(), 1, |ana| {
        ana.with_average("150".parse().ok().map(Average::Given)).with_handicap("0".parse().ok())
    });
    assert_eq!(projected(&night), [150.0, 120.0]);
    let mut night = nights_scores("Cy", &[170, 190]);
    night.start_next_game();
    assert_eq!(projected(&night), [180.0]);
}

#[test]
fn a_game_turns_on_its_largest_swings_and_on_the_ball_that_settles_it() {
    let round = written(&["X X 9/ X 8/ X 9/ 9/ 81 9-", "9- 7/ 71 9/ 81 X 9/ X X XXX"]);
    let story = Story::of(&round, &Expectations::default());
    let last = *story.highlights().iter().find(|&&ball| story.clinched_by(ball).is_some()).unwrap();
    assert_eq!(story.clinched_by(last).unwrap().name, "Ben");
    assert_eq!(Outlook::of_each(&sides::of(&round.cut(last - 1))), [Outlook::Open; 2]);
    assert!((3..=9).contains(&story.highlights().len()));
}

#[test]
fn what_is_kept_from_earlier_balls_changes_no_figure() {
    let mut round =
        crate::series::tests::written(&["X 7/ 9- X", "72 X X 8/", "9/ 9/ 81 X", "X X 63 72"]);
    for id in 1..=4 {
        alter(&mut round, id, |entry| {
            entry.with_team(["Owls", "Foxes"][usize::from(id > 3)].parse().ok())
        });
    }
    let (mut known, expectations) = (crate::odds::Totals::default(), Expectations::default());
    for balls in (0..round.ball_count()).chain((0..round.ball_count()).rev()) {
        let round = round.cut(balls);
        assert_eq!(
            crate::odds::forecast_with(&mut known, &round, &expectations),
            forecast(&round, &expectations)
        );
    }
}
