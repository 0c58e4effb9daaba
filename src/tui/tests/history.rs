use std::fs;

use super::*;
use crate::series::tests::bowl;

/// A live card for Cy, with two earlier nights and a damaged file in the data folder.
fn desk_with_history() -> Desk {
    let desk = Desk::playing(&["Cy"]);
    let mut nights = [series(&["Ana", "Ben"], &[4; 40]), series(&["Ana", "Quinn"], &[10; 24])];
    nights[1].start_next_game();
    bowl(&mut nights[1], &[7]);
    for (night, day) in nights.iter_mut().zip([10, 17]) {
        night.date = Some(jiff::civil::date(2026, 3, day).at(19, 5, 0, 0));
    }
    nights[0].title = "Lane 7".parse().ok();
    Store::at(desk.folder.path()).add_all(&nights).unwrap();
    fs::write(desk.folder.path().join("torn.json"), "{\"format\":").unwrap();
    desk
}

#[test]
fn an_empty_history_says_how_to_start() {
    Desk::playing(&[])
        .keys("h")
        .shows("Nothing is saved yet")
        .keys("Enter Tab")
        .shows("No statistics yet");
}

#[test]
fn it_lists_newest_first_and_filters_by_name() {
    let mut desk = desk_with_history();
    desk.keys("h").snapshot("history");
    desk.keys("qui")
        .shows("1 of 3")
        .lacks("Ben")
        .keys("Esc")
        .shows("3 of 3")
        .keys("Esc")
        .shows("Cy · frame 1");
    assert!(!desk.has_quit);
}

#[test]
fn a_series_is_replayed_resumed_or_started_again() {
    let mut desk = desk_with_history();
    desk.keys("h Enter").snapshot("history_menu");
    desk.keys("Enter").shows("Replay · Game 1 of 2").keys("Esc Enter c").shows("Resumed");
    assert_eq!(desk.keys("2").games(), ["Ana 72", "Quinn"]);
    assert_eq!(desk.keys("h ben Enter a").shows("Lane 7").games(), ["Ana", "Ben"]);
}

#[test]
fn deleting_asks_first_and_can_be_taken_back() {
    let mut desk = desk_with_history();
    desk.keys("h Enter d").shows("Delete this series?").keys("n").shows("Quinn");
    desk.keys("Enter d y").shows("2 of 2").lacks("Quinn").keys("Ctrl-r").shows("Quinn");
    desk.keys("Esc x h Enter d y").shows("This series is on the card");
}

#[test]
fn statistics_are_a_key_away() {
    let mut desk = desk_with_history();
    desk.keys("p").keys(&"70 Enter 7 Enter 0 Enter / ".repeat(5)).keys("x");
    desk.keys("h Tab").shows("Average      190").snapshot("statistics");
    desk.keys("Down Down").shows("7-10").shows("made 5 of 5");
}
