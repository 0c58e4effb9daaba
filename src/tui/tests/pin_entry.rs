//! Tests of when a card opens in pin entry without the bowler asking for it.

use super::*;

const BADGE: &str = "  pin entry";

fn after_anas_practice() -> Program {
    let mut program = Program::playing(&["Ana"]);
    program.keys("p 7 Enter /");
    program
}

#[test]
fn a_resumed_series_is_in_the_mode_that_it_was_left_in() {
    let mut program = Program::playing(&[]);
    program.keys("x p");
    let mut program = program.resumed();
    assert_eq!(program.shows(BADGE).keys("0 Enter /").games(), ["Bowler X|9/"]);
    program.keys("Esc");
    assert_eq!(program.resumed().lacks(BADGE).keys("7").games(), ["Bowler X|9/|7"]);
}

#[test]
fn a_new_series_starts_in_it_only_if_all_of_its_bowlers_last_used_it() {
    let practice = after_anas_practice();
    assert_eq!(practice.beside(&["ana"]).shows(BADGE).keys("0 Enter /").games(), ["ana 9/"]);
    practice.beside(&[]).lacks(BADGE);
    practice.beside(&["Ana", "Ben"]).lacks(BADGE).keys("72");
    practice.beside(&["Ana"]).lacks(BADGE);
}

#[test]
fn it_follows_the_names_as_they_are_typed() {
    let practice = after_anas_practice();
    let welcome = || {
        let mut program = practice.beside(&[]);
        program.event_loop.app.ask_who_is_bowling();
        program
    };
    welcome().keys("Ana Enter").shows(BADGE).keys("Ben Enter Enter").lacks(BADGE);
    assert_eq!(welcome().keys("Ana Enter 0 Enter").games(), ["Ana 9"]);
}

#[test]
fn a_stray_key_does_not_start_a_familys_next_series_in_it() {
    let mut family = Program::playing(&["Ana", "Ben"]);
    family.keys("72 81 p x");
    family.beside(&["Ana", "Ben"]).lacks(BADGE);
}

#[test]
fn a_desks_lane_comes_back_in_it() {
    let mut desk = Program::desk("1-2");
    desk.keys("Ana Enter Enter x Enter p");
    desk.restarted(None).keys("Enter").shows(BADGE);
}

#[test]
fn enter_with_nothing_picked_says_what_to_do() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("p Enter").shows("No pin is picked. Pick the pins left standing, or press X");
    assert_eq!(program.games(), ["Ana"]);
}

#[test]
fn ten_typed_in_full_is_the_ten_pin() {
    let cases = [("10", "10"), ("710", "7-10"), ("1210", "1-2-10"), ("0", "10"), ("01", "1-10")];
    for (keys, leave) in cases {
        let mut program = Program::playing(&["Ana"]);
        program.keys("p").keys(keys).keys("Enter");
        let (_, ball) = program.series().current().last_ball().unwrap();
        assert_eq!(ball.leave().unwrap().to_string(), leave, "{keys}");
    }
    assert_eq!(Program::playing(&["Ana"]).keys("p 6 10 Enter 10 Enter").games(), ["Ana 81"]);
}
