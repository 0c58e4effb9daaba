use crossterm::event::MouseEventKind::{ScrollDown, ScrollUp};

use super::*;
use crate::tui::Replay;

#[test]
fn names_and_frames_answer_at_every_size() {
    for size in [(40, 12), (80, 24), (120, 35), (200, 60)] {
        let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
        program.resize(size).keys("x").click("Cy").keys("72");
        let anas_strike = program.find("X");
        program.click_at(anas_strike).keys("9/ Enter");
        assert_eq!(program.games(), ["Ana 9/", "Ben", "Cy 72"], "{size:?}");
    }
}

#[test]
fn pins_are_picked_by_clicking_them() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("p").click("│  7 │").click("│ 10 │").click("leaving");
    program.shows("Ana took 8, leaving the 7-10 split").keys("Esc 1");
    assert_eq!(program.games(), ["Ana (8)1"]);
}

#[test]
fn each_key_in_the_footer_is_a_button_and_the_digits_score_nothing() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program.click("↓ bowler").shows("Ben is up").click("↑↓ bowler").shows("Ana is up");
    program
        .click("0-9 pins")
        .shows("Press 0 to 9")
        .click("strike  ")
        .click("help")
        .shows("What do you want")
        .click("Esc back");
    assert_eq!(program.games(), ["Ana X", "Ben", "Cy"]);
}

#[test]
fn menus_forms_and_moves_take_clicks() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("x Left m").click("Ben").keys("e").click("Ben").click("Name, team");
    program.click("Pacer").click("Pacer").shows("← yes →").click("Enter save");
    assert_eq!(program.games(), ["Ana", "Ben X"]);
    assert!(program.series().entries().last().unwrap().is_pacer());
}

#[test]
fn lists_take_clicks_and_the_wheel() {
    let mut program = Program::playing(&["Cy"]);
    let mut newer = series(&["Ben"], &[10; 12]);
    newer.date = Some(jiff::civil::date(2026, 1, 6).into());
    program.has_history(&[series(&["Ana"], &[4; 20]), newer]).keys("h");
    program.mouse(ScrollDown, (0, 0)).shows("▶no date           Ana").mouse(ScrollUp, (0, 0));
    program.click("Ana 80").click("Ana 80").click("Replay it").shows("Replay · Game 1");
    program.keys("Esc Tab").click("Ben").shows("Statistics · Ben");
}

#[test]
fn the_timeline_seeks() {
    let mut replay = Program::showing(Replay::new(series(&["Ana"], &[4; 20]), true));
    let (start, row) = replay.find("●");
    replay
        .click_at((77, row))
        .shows("ball 20 of 20")
        .click_at(((start + 77) / 2 - 1, row))
        .shows("ball 10 of 20");
}
