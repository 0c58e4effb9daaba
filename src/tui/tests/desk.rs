use std::fs;

use super::*;
use crate::card::summary;
use crate::store::Store;

/// Each saved series' lane and scores, in order of lane.
fn outlines(program: &Program) -> Vec<String> {
    let outline = |series: &Series| summary::outline(series)[1..].join(": ");
    let mut all: Vec<String> = program.saved().iter().map(outline).collect();
    all.sort();
    all
}

fn evening() -> Program {
    let mut desk = Program::desk("1-6");
    desk.keys("Ana Enter Ben Enter Enter x 7/ 9- F2 Mo Enter Li Enter Enter");
    desk.keys(&"x9/".repeat(9)).keys("xxx 9/9").wait(600.0);
    desk.keys("F4 7");
    desk
}

#[test]
fn the_overview_has_a_tile_or_a_line_for_each_lane() {
    evening().snapshot("desk");
    let mut desk = evening().restarted(Some("1-48"));
    desk.shows("48  free").resize((40, 12)).lacks("48  free").keys("#48").shows("[48] free");
}

#[test]
fn balls_go_to_the_selected_lane_however_it_was_chosen() {
    let mut desk = Program::desk("7-18");
    desk.keys("x F2 7 Right 3 #12 4 Ctrl-g 13 x").click("Lane 15").keys("5 Enter F1 x");
    assert_eq!(
        outlines(&desk),
        [
            "Lane 12: Bowler 4*",
            "Lane 13: Bowler 10*",
            "Lane 15: Bowler 5*",
            "Lane 7: Bowler 30*",
            "Lane 8: Bowler 7*",
            "Lane 9: Bowler 3*"
        ]
    );
}

#[test]
fn a_number_that_may_go_on_waits_and_one_that_is_no_lane_scores_nothing() {
    let mut desk = Program::desk("1-12");
    desk.keys("F3 #1").shows("Go to lane: 1_").keys("7").shows("There is no lane 17");
    desk.keys("1 Enter 2 #1 x").shows("Only 8 pins").keys("F13 x").shows("Go to lane");
    assert_eq!(outlines(&desk), ["Lane 1: Bowler 2*"]);
}

#[test]
fn function_keys_work_from_every_screen() {
    for words in ["?", "h", "h Enter", "Enter", "Enter v", "Enter Left", "Enter o", "P", "c", "#"] {
        let mut desk = Program::desk("1-2");
        desk.keys("7 F2 3 F1").keys(words).keys("F2 4 F1 1");
        assert_eq!(outlines(&desk), ["Lane 1: Bowler 8*", "Lane 2: Bowler 7*"], "{words}");
    }
}

#[test]
fn what_is_half_typed_waits_while_another_lane_is_scored() {
    let mut desk = Program::desk("1-2");
    desk.keys("An F2 x 72 Enter Left 8 F1 a Enter Enter 5 F2 1 Enter");
    assert_eq!(outlines(&desk), ["Lane 1: Ana 5*", "Lane 2: Bowler 28*"]);
}

#[test]
fn each_lane_has_its_own_undo() {
    let mut desk = Program::desk("1-2");
    desk.keys("72 F2 x 5 F1 u Enter F2 u r Backspace Esc").shows("2 of 2 lanes");
    assert_eq!(outlines(&desk), ["Lane 1: Bowler 7*", "Lane 2: Bowler 10*"]);
    desk.keys("Backspace").shows("Lane 2 is free");
    assert_eq!(
        fs::read_dir(desk.folder.path())
            .unwrap()
            .flatten()
            .filter(|file| file.path().extension().is_some_and(|end| end == "json"))
            .count(),
        1
    );
}

#[test]
fn a_name_may_start_with_any_letter_but_a_strike_scores_at_once() {
    for name in ["Xavier", "felix", "Quinn", "cy", "mo", "Uma", "hugo", "Élise"] {
        let mut desk = Program::desk("1");
        desk.keys(name).keys("Enter Enter 7");
        assert_eq!(outlines(&desk), [format!("Lane 1: {name} 7*")]);
    }
    let mut desk = Program::desk("1");
    desk.keys("x").wait(2.0);
    desk.keys("a Ana Enter Enter");
    assert_eq!(outlines(&desk), ["Lane 1: Ana 10*"]);
}

#[test]
fn digits_are_counts_in_the_overview_even_in_pin_entry() {
    let mut desk = Program::desk("1-2");
    desk.keys("x Enter p F2 Esc F1 7");
    assert_eq!(outlines(&desk), ["Lane 1: Bowler 24*"]);
}

#[test]
fn a_party_moves_with_its_scores_its_time_and_its_undo() {
    let mut desk = evening();
    desk.keys("F1 m 2 Enter")
        .shows("Lane 2 is in use")
        .keys("5 Enter")
        .shows("Moved from lane 1")
        .shows("F5 Lane 5 · game 1");
    desk.keys("Backspace").shows("F1 Lane 1 · game 1").keys("m F4 2 F1");
    desk.keys("u").shows("Undone: Ana, frame 2").keys("m").click("F3 Lane 3");
    assert_eq!(outlines(&desk)[2], "Lane 4: Bowler 9*");
    assert_eq!(outlines(&desk)[1], "Lane 3: Ana 28* · Ben 10*");
    desk.restarted(None)
        .keys("F3")
        .shows("Lane 3: Ana · frame 2 · ball 2")
        .keys("F1")
        .shows("Lane 1 is free");
}

#[test]
fn closing_shows_games_and_time_offers_the_page_and_can_be_undone() {
    let mut desk = evening();
    desk.keys("F2 c")
        .shows("2 games bowled (2 bowlers, 1 game)")
        .shows("10 min on the lane, 19:05 to 19:15");
    desk.keys("P p").shows("bowling-2026-03-24.html").keys("Esc Enter").shows("Lane 2 is free");
    assert!(
        fs::read_to_string(desk.folder.path().join("bowling-2026-03-24.html"))
            .unwrap()
            .contains("Lane 2, 24 March")
    );
    desk.keys("Backspace").shows("Lane 2: Mo wins").shows("1 game · 10 min");
    assert_eq!(desk.saved().len(), 3);
    desk.keys("c");
    desk.keys("F1 F2").shows("Closed. 2 games bowled");
    desk.restarted(None).keys("F2").shows("Lane 2 is free").keys("Backspace").shows("Mo wins");
}

#[test]
fn an_unfinished_game_is_not_closed_without_a_question_which_a_ball_answers() {
    let mut desk = evening();
    desk.keys("c").shows("not finished").keys("2").shows("Bowler took 2, for 9.");
    desk.keys("c y").shows("1 game bowled, 1 not finished").keys("u").shows("Reopened");
}

#[test]
fn every_lane_comes_back_even_one_with_only_names() {
    let mut desk = evening();
    desk.keys("F6 Zoë Enter Enter F1");
    let before = desk.screen();
    let mut desk = desk.restarted(None);
    desk.wait(600.0);
    assert_eq!(
        desk.screen().lines().take(13).collect::<Vec<_>>(),
        before.lines().take(13).collect::<Vec<_>>()
    );
    desk.restarted(Some("1-2")).shows("4 of 4 lanes").shows("Zoë");
}

#[test]
fn a_damaged_file_stops_no_other_lane_and_is_left_alone() {
    let desk = evening();
    let store = Store::at(desk.folder.path());
    let file = store.desk_plan().unwrap().unwrap().parties.pop_first().unwrap().1.file;
    let whole = fs::read(&file).unwrap();
    fs::write(&file, &whole[..50]).unwrap();
    let mut desk = desk.restarted(None);
    desk.shows("FILE NOT READ").shows("damaged").keys("F4 2").shows("Bowler took 2, for 9.");
    assert_eq!(fs::read(&file).unwrap(), whole[..50]);
    fs::write(&file, whole).unwrap();
    desk.restarted(None).shows("Lane 1: Ben");
}

#[test]
fn a_failed_save_is_marked_on_its_own_lane_which_cannot_be_closed() {
    let mut desk = evening();
    let file = Store::at(desk.folder.path())
        .desk_plan()
        .unwrap()
        .unwrap()
        .parties
        .pop_first()
        .unwrap()
        .1
        .file;
    let draft = file.with_file_name(format!(".{}.tmp", file.file_name().unwrap().display()));
    fs::create_dir(&draft).unwrap();
    desk.keys("F1 x").shows("NOT SAVED").keys("c y").shows("must stay open").keys("F4 2");
    assert_eq!(outlines(&desk)[2], "Lane 4: Bowler 9*");
    fs::remove_dir(draft).unwrap();
    desk.keys("F1 1").lacks("NOT SAVED");
}

#[test]
fn all_lanes_are_saved_again_if_the_folder_goes() {
    let mut desk = evening();
    fs::remove_dir_all(desk.folder.path()).unwrap();
    desk.keys("2");
    desk.restarted(None).shows("3 of 6 lanes");
}

#[test]
fn a_card_elsewhere_does_not_take_or_delete_a_desks_lane() {
    let desk = evening();
    let mut card = desk.beside(&["Zed"]);
    drop(desk);
    card.keys("h Enter c").shows("at the desk").keys("Enter d y").shows("at the desk");
    assert_eq!(card.saved().len(), 3);
}

#[test]
fn idle_it_wakes_once_a_minute_to_move_the_clocks() {
    let mut desk = evening();
    desk.wait(17.0);
    assert_eq!(desk.wait(3600.0), 60);
    desk.shows("1 h 10");
}

#[test]
fn the_history_pushes_no_party_off_its_lane() {
    let mut desk = evening();
    desk.keys("F2 c Enter F1 h mo Enter c")
        .shows("Lane 1 is in use")
        .keys("Enter a")
        .shows("Lane 1 is in use");
    desk.keys("F3 Ctrl-o mo Enter c").shows("Lane 3: Mo wins");
}

#[test]
fn names_go_on_after_a_ball_elsewhere_and_after_a_kill() {
    let mut desk = Program::desk("1-2");
    desk.keys("Gil Enter F2 7 F1 Freddy Enter");
    let mut desk = desk.restarted(None);
    desk.keys("dee Enter Enter 3");
    assert_eq!(outlines(&desk)[0], "Lane 1: Gil 3* · Freddy · dee");
}
