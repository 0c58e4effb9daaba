//! Tests that a game with typed scores and no balls counts as begun, like any other game.

use super::*;
use crate::series::tests::scores_only;

fn two_scores() -> Program {
    Program::with_card(scores_only(&[("Ana", 150), ("Ben", 160)]), false)
}

fn scores(program: &Program) -> Vec<u16> {
    program.series().scored_entries().map(|entry| entry.score()).collect()
}

#[test]
fn neither_new_rules_nor_a_blind_erases_a_score() {
    let mut program = two_scores();
    program
        .keys("o")
        .choose("Rules", "no-tap")
        .keys("Enter")
        .shows("rules are fixed")
        .keys("Esc y");
    let mut other = two_scores();
    other.keys("e Enter").fill_in("Average", "100").choose("This game", "blind");
    other.keys("Enter").shows("Ana has bowled in this game");
    assert_eq!([scores(&program), scores(&other)], [[150, 160]; 2]);
}

#[test]
fn removing_a_score_asks_first() {
    let mut program = two_scores();
    assert_eq!(scores(program.keys("e d").shows("Remove Ana and their score")), [150, 160]);
    assert_eq!(scores(program.keys("y")), [160]);
}

#[test]
fn the_next_game_can_follow_and_all_is_saved() {
    let mut program = two_scores();
    program.keys("n").shows("Game 2").shows("saved").keys("7");
    assert_eq!(scores(&program), [150, 160, 7]);
    assert_eq!(&program.saved()[0], program.series());
}

#[test]
fn last_weeks_paper_sheet_is_typed_in() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("o").fill_in("Date", "3/4/26").keys("Enter").shows("write it like");
    program.fill_in("Date", "2026-03-17").keys("Enter = 35 Backspace 0 1").shows("cannot be 301");
    program
        .keys("Backspace Backspace 150 Enter")
        .shows("The score for Ben")
        .keys("160 Enter")
        .shows("Ben wins by 10");
    let saved = program.saved().remove(0);
    assert_eq!(
        (saved.date, scores(&program)),
        (Some(jiff::civil::date(2026, 3, 17).into()), vec![150, 160])
    );
}

#[test]
fn a_typed_score_is_changed_or_taken_away_but_balls_are_left_alone() {
    let mut program = two_scores();
    program
        .keys("Left 170 Enter")
        .shows("now Ana wins")
        .click("Ben")
        .keys("0 Enter")
        .shows("Ben is up in frame 1");
    program.keys("7 = Down 9").shows("Ben's game was keyed ball by ball");
    assert_eq!(scores(&program), [170, 7]);
}
