use std::fs;

use super::*;
use crate::series::tests::bowl;
use crate::tui::screens::LeagueScreen;
use crate::tui::{CardId, History};

/// A live card for Cy, with two earlier nights and a damaged file in the data folder.
fn program_with_history() -> Program {
    let mut program = Program::playing(&["Cy"]);
    let mut nights = [series(&["Ana", "Ben"], &[4; 40]), series(&["Ana", "Quinn"], &[10; 24])];
    nights[1].start_next_game();
    bowl(&mut nights[1], &[7]);
    for (night, day) in nights.iter_mut().zip([10, 17]) {
        night.date = Some(jiff::civil::date(2026, 3, day).at(19, 5, 0, 0));
    }
    nights[0].title = "Lane 7".parse().ok();
    program.has_history(&nights);
    fs::write(program.folder.path().join("torn.json"), "{\"format\":").unwrap();
    program
}

#[test]
fn an_empty_history_says_how_to_start() {
    Program::playing(&[])
        .keys("h")
        .shows("Nothing is saved yet")
        .keys("Enter Tab")
        .shows("No statistics yet");
}

#[test]
fn it_lists_newest_first_and_filters_by_name() {
    let mut program = program_with_history();
    program.keys("h").snapshot("history");
    program
        .keys("qui")
        .shows("1 of 3")
        .lacks("Ben")
        .keys("Esc")
        .shows("3 of 3")
        .keys("Esc")
        .shows("Cy is up in frame 1");
    assert!(!program.has_quit);
}

#[test]
fn a_series_is_replayed_resumed_or_started_again() {
    let mut program = program_with_history();
    program.keys("h Enter").snapshot("history_menu");
    program.keys("Enter").shows("Replay · Game 1 of 2").keys("Esc Enter c").shows("Resumed");
    assert_eq!(program.keys("2").games(), ["Ana 72", "Quinn"]);
    assert_eq!(program.keys("h ben Enter a").shows("Lane 7").games(), ["Ana", "Ben"]);
}

#[test]
fn deleting_asks_first_and_can_be_taken_back() {
    let mut program = program_with_history();
    program.keys("h Enter d").shows("Delete this series?").keys("n").shows("Quinn");
    program.keys("Enter d y").shows("2 of 2").lacks("Quinn").keys("Ctrl-r").shows("Quinn");
    program.keys("Esc x h Enter d y").shows("This series is on the card");
}

#[test]
fn statistics_are_a_key_away() {
    let mut program = program_with_history();
    let (seven_ten_missed, ten_pin_made) = ("70 Enter 7 Enter ", "0 Enter / ");
    program.keys("p").keys(&[seven_ten_missed, ten_pin_made].concat().repeat(5)).keys("x");
    program.keys("h Tab").shows("▶ Ana        190").snapshot("statistics");
    program.keys("Down Down").lacks("7-10").keys("Right").shows("7-10 split").shows("0 of 5");
}

#[test]
fn an_answer_reaches_the_screen_that_asked_and_no_other() {
    let mut program = program_with_history();
    program.keys("h Enter d y").shows("Deleted.").keys("Esc").lacks("Deleted.");
    let app = &mut program.event_loop.app;
    app.open(Box::new(History::new(CardId::FIRST, false)));
    // Another screen opens over the history before the history's list has been read.
    app.open(Box::new(LeagueScreen::for_a_card(CardId::FIRST)));
    program.keys("").shows("A new league").keys("Esc").shows("2 of 2");
}

#[test]
fn the_newest_series_come_first_and_the_statistics_wait_for_the_rest() {
    let night = |days: i64| {
        let mut night = crate::series::tests::scores_only(&[("Ana", 150)]);
        night.date =
            Some(jiff::civil::date(2025, 1, 1).at(19, 0, 0, 0) + jiff::Span::new().days(days));
        night
    };
    let mut program = Program::playing(&[]);
    program.has_history(&(0..120).map(night).collect::<Vec<_>>());
    program.event_loop.console.held_up = Some(Vec::new());
    program.keys("h").shows("reading older series").shows("▶2025-04-30").keys("Down");
    let answers = program.event_loop.console.held_up.replace(Vec::new()).unwrap();
    program.event_loop.console.inputs.extend(answers);
    program.keys("").shows("120 of 120").shows("▶2025-04-29");
    program.keys("Esc h").shows("reading older series").keys("Tab").shows("120 games since");
}
