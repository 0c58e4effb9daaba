//! Tests of Baker games and of matches of several games, as a coach scores them.

use std::num::NonZero;

use proptest::prelude::*;

use super::monkey::seeded;
use super::*;
use crate::odds::{Expectations, forecast};
use crate::series::tests::{person, series};
use crate::series::{Contest, MatchScore, Profile, Rotation, Series, Verdict, lineup, sharing};
use crate::stats::Records;

const OWLS: [&str; 5] = ["Ana", "Ben", "Chloé", "Dev", "Eve"];
const FOXES: [&str; 5] = ["Finn", "Gus", "Hana", "Ivo", "Jo"];

/// A team with no names has one unnamed row.
fn teams(owls: &[&str], foxes: &[&str]) -> Series {
    let mut series = Series::blank();
    for (team, names) in [("Owls", owls), ("Foxes", foxes)] {
        if names.is_empty() {
            lineup::add_unnamed_to(&mut series, team.parse().unwrap()).unwrap();
        }
        for name in names {
            let id = lineup::add_bowler(&mut series, person(name)).unwrap();
            let profile = series.current().entry(id).unwrap().profile();
            lineup::set_profile(
                &mut series,
                0,
                id,
                &Profile { team: team.parse().ok(), ..profile },
            )
            .unwrap();
        }
    }
    series
}

fn shared(mut series: Series, rotation: Rotation, contest: Option<Contest>) -> Program {
    sharing::set_rotation(&mut series, 0, Some(rotation)).unwrap();
    series.contest = contest;
    Program::with_card(series, false)
}

fn best_of(games: u8) -> Option<Contest> {
    NonZero::new(games).map(Contest::best_of)
}

impl Program {
    /// Types each side's total, and starts the next game.
    fn totals(&mut self, games: &[(u16, u16)]) -> &mut Self {
        for (first, second) in games {
            self.keys(&format!("= {first} Enter {second} Enter n"));
        }
        self
    }

    /// Who threw each ball of the first row, by their initials.
    fn throwers(&self) -> String {
        let row = self.series().current().entries().next().unwrap();
        row.throwers().map(|(_, person)| &person.name().as_str()[..1]).collect()
    }
}

#[test]
fn a_best_of_seven_names_each_frames_bowler_and_ends_when_it_is_decided() {
    let mut program = shared(teams(&OWLS, &FOXES), Rotation::Baker, best_of(7));
    program.totals(&[(201, 177), (168, 204), (215, 182), (190, 189)]);
    program.keys("x 9- 9/ x x x x 8/ 72 9/ 8/ x x").shows("Gus is up for Foxes in frame 7.");
    program.shows("Foxes must win this game.").snapshot("baker");
    let mut program = program.resumed();
    program.keys("9- x 9- x 9- xxx 9-").shows("Owls win the match 4-1.").keys("n");
    program.shows("The match is over.").keys("s Enter").shows("Owls ○○○○");
}

#[test]
fn a_substitute_comes_in_at_any_ball_and_the_order_changes_between_games() {
    let mut program = shared(teams(&OWLS, &[]), Rotation::Baker, None);
    program.keys("x 7 b Kim Enter").shows("Kim is in for Ben.").keys("/ x x x x");
    program.keys("b Down Down Down Ben Enter").shows("Ben is in for Eve.").keys("81 x x xx9");
    assert_eq!(program.throwers(), "ABKCDEAKKCDBBB");
    let mut program = program.resumed();
    assert_eq!(program.throwers(), "ABKCDEAKKCDBBB");
    program
        .shows("press = for their total")
        .keys("= 180 Enter e Enter")
        .shows("Ana, Kim, Chloé, Dev, Ben");
    program.fill_in("Order", "Dev,Ana,Kim").keys("Enter xxxxxxxxxxxx");
    assert_eq!(program.throwers(), "DAKDAKDAKDDD");
    assert_eq!(program.series().rounds()[0].entries().next().unwrap().throwers().count(), 14);
}

#[test]
fn scotch_partners_alternate_ball_by_ball() {
    let mut program = shared(teams(&OWLS[..2], &[]), Rotation::Scotch, None);
    program.keys("7").shows("Ana took 7. Ben is up for Owls").keys("2 x 9/ x");
    assert_eq!(program.throwers(), "ABABAB");
}

#[test]
fn a_level_match_has_roll_offs_until_it_is_decided_and_they_count_for_nothing_else() {
    let mut program = shared(teams(&OWLS, &FOXES), Rotation::Baker, best_of(2));
    program.totals(&[(200, 150), (160, 170)]).shows("Total pins over the games");
    program.keys("Enter").shows("Dev is up for Owls in frame 9").keys("x x 9/x 9/x");
    program.shows("tie the roll-off. The match ends level.").keys("n Down Enter 9");
    let mut program = program.resumed();
    program.keys("Backspace Backspace").shows("This is the start of the game");
    program
        .keys("8 9")
        .shows("Foxes win the match in a roll-off.")
        .keys("x")
        .shows("The game is over");
    let team = "Owls".parse().unwrap();
    assert_eq!(program.series().tally().team(&team).scratch, 360);
    program.keys("v End").shows("Roll-off").keys("Left Left").shows("ball 1 of 2");
}

#[test]
fn total_pins_can_decide_a_level_match_between_two_bowlers() {
    let mut singles = series(&["Ana", "Ben"], &[]);
    singles.contest = best_of(3);
    let mut program = Program::with_card(singles, false);
    program.totals(&[(150, 150), (200, 150), (160, 170)]).shows("Ana ●◐");
    program.keys("Down Down Down Down Enter").shows("Ana wins the match by 40 pins.");
}

#[test]
fn a_night_has_ordinary_and_baker_games_in_either_order() {
    let mut program = Program::with_card(teams(&OWLS[..2], &FOXES[..2]), false);
    program
        .keys("= 100 Enter 110 Enter 120 Enter 130 Enter ? baker Enter")
        .shows("Game 2 is Baker");
    program.keys("= 200 Enter 150 Enter").shows("and lead the night by 10");
    program.keys("? ordinary Enter").shows("Ana is up");
    assert_eq!(program.series().bowlers().len(), 6);
}

#[test]
fn a_leagues_baker_games_have_points_each_or_for_their_total() {
    for (rule, points) in [("each", "Owls 2, Foxes 2"), ("total", "Owls 2, Foxes 1")] {
        let mut program = Program::playing(&[]);
        let path = program.has_league().folder.path().join("leagues/tuesday.toml");
        let text = std::fs::read_to_string(&path).unwrap();
        let text = text
            .replace("games = 2 ", "games = 3 ")
            .replace("# baker-games =", "baker-games = '2-3'");
        let week = "[[week]]\nnumber = 1\ndate = 2026-03-17\nmatches = [{ teams = [1, 2] }, { teams = [3] }]\n";
        let text =
            text.replace("percent = 100", "percent = 0").replace("\"each\"", &format!("'{rule}'"));
        std::fs::write(&path, text + week).unwrap();
        let mut screen = program.showing_beside(crate::tui::LeagueScreen::at_scores(None));
        screen.keys("100 100 250 150 110 110 160 160").shows("Baker").shows(points);
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn each_frame_has_one_bowler_and_the_score_is_what_one_person_would_make(
        size in 1..=6usize,
        keys in prop::collection::vec(prop::sample::select(vec!["x", "/", "0", "3", "7", "9", "f"]), 90),
    ) {
        let names = ["A", "B", "C", "D", "E", "F"];
        let mut team = shared(series(&names[..size], &[]), Rotation::Baker, None);
        let mut alone = Program::playing(&["Ana"]);
        for program in [&mut team, &mut alone] {
            program.keys(&keys.join(" "));
        }
        let [team, alone] = [&team, &alone].map(|program| program.saved().remove(0));
        let [row, solo] = [&team, &alone].map(|series| series.current().entries().next().unwrap());
        prop_assert_eq!((row.score(), row.balls()), (solo.score(), solo.balls()));
        prop_assert_eq!(row.throwers().count(), row.balls().len());
        for (ball, thrower) in row.throwers() {
            prop_assert_eq!(thrower.name().as_str(), names[(ball.frame() - 1) % size]);
        }
    }

    #[test]
    fn a_match_agrees_with_a_separate_count(
        length in 1..=7u8,
        is_by_pins: bool,
        games in prop::collection::vec((150..153u16, 150..153u16), 7),
    ) {
        let (mut wins, mut pins, mut bowled) = ([0.0; 2], [0.0; 2], 0);
        while bowled < length.into() && (is_by_pins || wins.iter().all(|won| *won <= f64::from(length) / 2.0)) {
            let (first, second) = games[bowled];
            let share = if first == second { 0.5 } else { f64::from(first > second) };
            wins = [wins[0] + share, wins[1] + 1.0 - share];
            pins = [pins[0] + f64::from(first), pins[1] + f64::from(second)];
            bowled += 1;
        }
        let [first, second] = if is_by_pins { pins } else { wins };

        let mut singles = series(&["Ana", "Ben"], &[]);
        singles.contest = if is_by_pins { NonZero::new(length).map(Contest::TotalOf) } else { best_of(length) };
        let mut program = Program::with_card(singles, false);
        program.totals(&games[..bowled - 1]);
        prop_assert_eq!(MatchScore::of(program.series()).unwrap().verdict, Verdict::Open);
        program.totals(&games[bowled - 1..bowled]);
        match MatchScore::of(program.series()).unwrap().verdict {
            Verdict::Won(side, _) => prop_assert!(first != second && side == usize::from(second > first)),
            verdict => prop_assert_eq!((verdict, first), (Verdict::Level, second)),
        }
    }

    #[test]
    fn no_key_harms_a_shared_game_or_a_roll_off(
        start in prop::sample::select(vec!["", "= 9 Enter 9 Enter n Enter", "= 9 Enter 9 Enter n Down Enter"]),
        keys in prop::collection::vec(prop::sample::select(
            "x x 7 3 / 0 9 t b e a l n u r = Left Left Up Down Enter Enter Esc Backspace Tab m i d s Kim PgUp".split(' ').collect::<Vec<_>>()
        ), 80),
    ) {
        let mut program = shared(teams(&OWLS[..3], &FOXES[..2]), Rotation::Baker, best_of(1));
        program.keys(start);
        for key in keys {
            program.keys(key);
            let saved = crate::formats::saved::encode(program.series()).unwrap();
            let read = crate::formats::saved::decode(std::str::from_utf8(&saved).unwrap()).unwrap();
            prop_assert_eq!(&read, program.series());
        }
    }
}

#[test]
fn an_opponent_who_has_yet_to_bowl_is_expected_to_be_an_equal() {
    let mut program = shared(teams(&OWLS, &[]), Rotation::Baker, best_of(7));
    let mut chance_after = |keys: &str| {
        let series = program.keys(keys).series();
        let expectations = Expectations::before(series, 0, &Records::default());
        forecast(series.current(), &expectations)[0].points
    };
    assert_eq!(chance_after("x 9/ 81 x x 7/ 9- x 8/ x9/"), 64);
    assert_eq!(chance_after("= 175 Enter"), 75);
}

#[test]
fn the_chance_of_a_match_does_not_move_when_the_next_game_opens() {
    let mut series = crate::series::tests::scores_only(&[("Ana", 195), ("Ben", 119)]);
    series.contest = best_of(7);
    let chance = |series: &Series| {
        let expectations = Expectations::before(series, series.last_index(), &Records::default());
        forecast(series.current(), &expectations)[0].chance
    };
    let before = chance(&series);
    series.start_next_game();
    assert!((chance(&series) - before).abs() < 1e-9, "{before} became {}", chance(&series));
}
