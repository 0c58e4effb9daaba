use super::*;
use crate::series::tests::edit;

#[test]
fn the_arrows_pass_by_someone_who_is_away_without_bringing_them_back() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program
        .keys("x Tab")
        .shows("Ben is away")
        .keys("Up")
        .shows("Ben is up in frame 1")
        .keys("Up x");
    program
        .shows("│ away")
        .shows("↑↓ give Ben a turn")
        .shows("Cy is up in frame 1")
        .keys("Up x")
        .lacks("│ away");
    assert_eq!(program.games(), ["Ana X|X", "Ben X", "Cy"]);
}

#[test]
fn a_half_bowled_frame_is_returned_to() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("7 Down x").shows("Ana is up in frame 1. Second ball");
}

#[test]
fn someone_who_left_comes_back_by_name_or_by_a_click() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program
        .keys("x l Enter")
        .shows("Ben has left")
        .keys("l Enter")
        .shows("Nobody else is bowling")
        .keys("Esc");
    program
        .click("Ben")
        .shows("Ben is back")
        .keys("l Enter a ben Enter Enter")
        .shows("Ben is up in frame 1");
}

#[test]
fn an_absentee_does_not_hold_up_the_other_team() {
    let mut night = series(&["Ana", "Ben", "Cy"], &[]);
    for (bowler, team) in [(1, "Owls"), (2, "Owls"), (3, "Foxes")] {
        edit(&mut night, bowler, |profile| profile.team = team.parse().ok()).unwrap();
    }
    let mut program = Program::with_card(night, false);
    program.keys("Tab").keys(&"x".repeat(12)).shows("Cy is up in frame 1");
    program.keys("t").shows("Ana is up in frame 1").keys("t").keys(&"9-".repeat(10));
    program.shows("Ana is away. Gone home?").keys("l Enter").shows("Owls win by 210");
}

#[test]
fn a_latecomer_is_said_to_be_catching_up_until_a_frame_behind() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("xx a Hugo Enter Enter").shows("Hugo is up in frame 1. Catching up");
    program.keys("x").shows("On to frame 2").lacks("Catching up");
}

#[test]
fn after_a_resume_the_arrows_reach_someone_who_left_and_the_card_says_so() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program.keys("x l Enter");
    let mut program = program.resumed();
    program.shows("↑↓ and Enter bring back Ben").keys("Up").shows("Ben has left. Press Enter");
    program.keys("Up").shows("▶Ana").shows("bring back Ben");
    program.keys("Down Enter").shows("Ben is back").lacks("bring back");
    assert_eq!(program.keys("l Enter Up 7").games(), ["Ana X", "Ben 7", "Cy"]);
}

#[test]
fn a_leaver_whose_going_ended_the_game_has_a_way_back_too() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys(&"11".repeat(19)).keys("l Enter").shows("↑ and Enter bring back Ben");
    program.keys("Up Enter").shows("Ben is up in frame 10");
}
