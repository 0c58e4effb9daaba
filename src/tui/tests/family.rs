//! Tests of the mistakes and changes of plan that happen in a family's game.

use super::*;
use crate::series::turn;
use crate::stats::{self, HouseRecords};

/// Starts a game in which Ana and Ben have each bowled this many frames of 7 and 2.
fn after_frames(frames: usize) -> Program {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys(&"72".repeat(2 * frames));
    program
}

fn with_averages(program: &Program) -> Vec<String> {
    stats::gather(&program.saved()).into_iter().map(|figures| figures.label).collect()
}

/// Who bowls each of the next frames.
fn next_turns(program: &mut Program, turns: usize) -> String {
    let turn = |_| {
        let initial = turn::up(program.series().current()).unwrap().initial();
        program.keys("11");
        initial
    };
    (0..turns).map(turn).collect()
}

#[test]
fn a_missed_ball_is_put_in_and_the_rest_move_along() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    let keyed = program.keys("72 3 51 62").games();
    program.keys("? missed Space ball Enter Left Left Left").shows("7 2  3 [5]  1 6  2");
    program.keys("4").shows("the card as it would be").snapshot("missed_ball");
    assert_eq!(program.games(), keyed);
    program.keys("Enter").shows("a ball put in, and 4 balls moved. Press u to undo.");
    assert_eq!(program.games(), ["Ana 72|62", "Ben 34", "Cy 51"]);
    assert_eq!(program.resumed().keys("9").games()[1], "Ben 34|9");
}

#[test]
fn an_extra_ball_is_taken_out_and_one_that_cannot_fit_is_refused() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("72 2 34 5 Left Left Down b t").shows("Enter to keep it");
    assert_eq!(program.keys("Enter").games(), ["Ana 72|5", "Ben 34"]);
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("18 81 Left Up b t").shows("Ana would have a 8 with 2 standing").keys("Enter Esc");
    assert_eq!(program.games(), ["Ana 18", "Ben 81"]);
}

#[test]
fn a_missed_ball_moves_only_its_own_teams() {
    let mut night = series(&["Ana", "Ben", "Cy"], &[]);
    for (bowler, team) in [(1, "Owls"), (2, "Owls"), (3, "Foxes")] {
        crate::series::tests::edit(&mut night, bowler, |profile| profile.team = team.parse().ok())
            .unwrap();
    }
    let mut program = Program::with_card(night, false);
    program.keys("3 5 t 9- t 1 Left Up b Right 4 Enter");
    assert_eq!(program.games(), ["Ana 34", "Ben 51", "Cy 9-"]);
}

#[test]
fn a_latecomer_can_catch_up_one_frame_a_round() {
    let mut program = after_frames(6);
    program.keys("a Gran Enter").shows("Catch up now: 6 frames in a row").snapshot("latecomer");
    program.keys("Down Enter");
    assert_eq!(next_turns(&mut program, 4), "ABGG");
    let mut program = program.resumed();
    assert_eq!(next_turns(&mut program, 14), "ABGGABGGABGGGG");
    assert_eq!(with_averages(&program), ["Ana", "Ben", "Gran"]);
}

#[test]
fn a_latecomer_can_join_at_the_current_frame_and_is_then_in_no_average() {
    let mut program = after_frames(6);
    program.keys("7 a Gran Enter Down Down Enter").shows("~ was left out").keys("2");
    let mut program = program.resumed();
    assert_eq!(next_turns(&mut program, 11), "BGABGABGABG");
    assert_eq!(program.series().current().entries().last().unwrap().score(), 8);
    assert_eq!(with_averages(&program), ["Ana", "Ben"]);
    assert_eq!(next_turns(program.keys("n").lacks("left out"), 3), "ABG");
}

#[test]
fn a_latecomer_who_has_begun_to_catch_up_can_still_join_by_name() {
    let mut program = after_frames(6);
    program.keys("? current Space frame Enter").shows("Nobody is behind");
    program.keys("a Gran Enter Enter 45 ? current Space frame Enter").shows("Ana is up in frame 7");
    assert_eq!(program.series().current().entries().last().unwrap().score(), 9);
}

#[test]
fn a_list_of_names_is_that_many_bowlers_and_one_step() {
    let mut program = Program::welcoming(&[]);
    program.keys("Mum, Space Dad, Space Lily Space and Space Max Enter");
    assert_eq!(program.games(), ["Mum", "Dad", "Lily", "Max"]);
    assert_eq!(program.keys("Enter u").games(), ["Bowler"]);
    let mut program = Program::welcoming(&[]);
    assert_eq!(
        program.paste("Sandy Anderson & Mary Ann").keys("Enter").games(),
        ["Sandy Anderson", "Mary Ann"]
    );
}

#[test]
fn a_game_that_is_finished_early_is_judged_after_the_last_frame_that_all_bowled() {
    let mut program = after_frames(5);
    program.keys("72 81 72 9/ x ? time Space up Enter");
    program.shows("Ben led by 1 after frame 7, and wins.").shows("★Ben").shows("next game");
    assert_eq!(with_averages(&program), [""; 0]);
    let mut program = program.resumed();
    program
        .shows("Ben led by 1 after frame 7, and wins.")
        .keys("Backspace")
        .shows("Ben is up in frame 8");
    program.keys("? finish Enter ? carry Space on Space early Enter").shows("Ben is up in frame 8");
    program.keys("? finish Enter n").shows("Ana is up in frame 1");
}

#[test]
fn games_with_bumpers_are_in_no_statistics_or_records() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("? bumpers Enter Down Enter").shows("Ben has bumpers");
    program.keys(&"119-".repeat(10)).shows("Ben wins").keys("n").shows("bumpers");
    assert_eq!(with_averages(&program), ["Ana"]);
    let mut house = HouseRecords::on(jiff::civil::date(2026, 3, 24));
    house.add(&program.saved()[0]);
    assert_eq!(house.ever.iter().map(|game| game.score).collect::<Vec<_>>(), [20]);
}

#[test]
fn the_night_can_be_copied_as_text_or_written_to_a_file() {
    let mut program = after_frames(9);
    program.keys("72 7- P t").shows("1. Ana 90");
    let text = "Bowling · 24 March 2026\n1. Ana 90\n2. Ben 88\nAna wins by 2, on 90.";
    assert_eq!(program.event_loop.console.clipboard, text);
    program.keys("Enter").shows("2026-03-24.txt");
    let file = program.folder.path().join("bowling-2026-03-24.txt");
    assert_eq!(std::fs::read_to_string(file).unwrap().trim_end(), text);
}

#[test]
fn the_first_screen_shows_the_way_to_an_earlier_game_if_there_is_one() {
    Program::welcoming(&[]).lacks("Ctrl-O");
    Program::welcoming(&[league()])
        .shows("For an earlier game, press Ctrl-O")
        .keys("Ctrl-o")
        .shows("History");
}

#[test]
fn a_ball_during_a_replay_closes_it_and_counts() {
    let mut program = after_frames(1);
    program.keys("v z").shows("Replay").keys("x").lacks("Replay").keys("v 7");
    assert_eq!(program.games(), ["Ana 72|X", "Ben 72|7"]);
}

#[test]
fn a_stray_l_takes_nobody_out() {
    let mut program = after_frames(1);
    program.keys("l").shows("Has Ana gone home?");
    assert_eq!(program.keys("5").lacks("gone home").games(), ["Ana 72|5", "Ben 72"]);
    program.keys("l Down Enter").shows("Ben has left. Press u to undo.").keys("u").lacks("│ left");
}

#[test]
fn the_ending_keeps_its_rules_for_five_and_uses_a_large_window() {
    let mut five = Program::playing(&["Ana", "Ben", "Cy", "Dev", "Eve"]);
    five.keys(&"9-81725-44".repeat(10)).shows("├─────────┼").shows("5  Dev");
    assert!(after_frames(10).screen_at((120, 35)).contains("Frame by frame"));
}
