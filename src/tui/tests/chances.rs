use super::*;
use crate::series::tests::nights_scores;

#[test]
fn the_chance_is_off_until_asked_for_and_the_choice_is_remembered() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.lacks("%").keys("w").shows("Chance of winning").shows("50%");
    program.keys("x 9-").lacks("50%").snapshot("chances");
    program.keys("Backspace Backspace Backspace").shows("50%");
    program.keys("x n s Enter").shows("new series").shows("50%");
    program.keys("w x n s Enter").lacks("%");
}

#[test]
fn saved_games_tell_the_model_who_is_bowling() {
    let mut program = Program::playing(&["Ana"]);
    let mut next_night = program.has_history(&[nights_scores("ana", &[170; 20])]).beside(&["Ana"]);
    next_night.keys("w").resize((40, 12)).shows("On pace for 170");
}

#[test]
fn every_side_has_a_figure_at_80x24_and_none_is_certain_too_soon() {
    let names = ["A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L"];
    let mut program = Program::playing(&names);
    program.keys("w").keys(&format!("x{}", "00".repeat(11)).repeat(5)).shows(">99%");
    assert_eq!(program.screen().matches("<1%").count(), 11);
}

#[test]
fn what_is_needed_is_said_from_the_ninth_without_being_asked() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys(&"9-".repeat(15)).lacks("needs").lacks("cannot");
    program.keys("9- 9- 9- 8/7").snapshot("needs");
    for size in SIZES {
        assert!(program.screen_at(size).contains("Ben needs a mark and 8 to win"));
    }
    program.keys("x 8").shows("Ben cannot be caught").keys("1").lacks("caught");
}
