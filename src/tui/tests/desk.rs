use std::fs;

use super::*;
use crate::store::{Store, days, desk};
use crate::wording::summary;

/// Each saved series' lane and scores, in order of lane.
fn outlines(program: &Program) -> Vec<String> {
    let outline = |series: &Series| summary::outline(series)[1..].join(": ");
    let mut all: Vec<String> = program.saved().iter().map(outline).collect();
    all.sort();
    all
}

fn first_file(desk: &Program) -> std::path::PathBuf {
    desk.folder.path().join(desk.event_loop.app.model.evening.visits[0].file().unwrap())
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
    desk.keys("x F2 7 Right 3 #12 4 Ctrl-g 13 x Enter").click("Lane 15").keys("5 Enter F1 x");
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
fn a_ball_is_never_part_of_a_lanes_number_nor_a_number_a_ball() {
    let scored_by = |words: &str| outlines(Program::desk("1-12").keys(words));
    for words in ["#3 2 7", "#03 2 7"] {
        assert_eq!(scored_by(words), ["Lane 3: Bowler 9*"], "{words}");
    }
    for words in ["#1 7 2", "#01 2 7", "#1 Enter 2 7", "#1 2 7 Left", "#1 2 Left 7"] {
        assert_eq!(scored_by(words), ["Lane 1: Bowler 9*"], "{words}");
    }
    for words in ["#12 Enter 7", "#12 7 Right"] {
        assert_eq!(scored_by(words), ["Lane 12: Bowler 7*"], "{words}");
    }
    let mut desk = Program::desk("1-12");
    desk.keys("#1 2 7").shows("Press ← for 2 7 on lane 1, or → for 7 on lane 12");
    desk.keys("Enter")
        .shows("Nothing is scored until")
        .keys("F5")
        .shows("Nothing was scored for 2 7");
    desk.keys("F13 x").shows("Go to lane");
    assert!(outlines(&desk).is_empty());
}

#[test]
fn function_keys_work_from_every_screen() {
    for words in [
        "?",
        "Ctrl-o",
        "Ctrl-o Enter",
        "Enter",
        "Enter v",
        "Enter Left",
        "Enter o",
        "P",
        "c",
        "#",
        "Ctrl-w",
        "Ctrl-d",
        "Ctrl-r",
        "Ben",
    ] {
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
fn every_letter_is_text_from_the_moment_that_a_lane_is_free() {
    for name in ["Xavier", "felix", "Fumiko", "Ffion", "Paul", "Quinn", "cy", "mo", "Uma", "Élise"]
    {
        let mut desk = Program::desk("1");
        let (first, rest) = name.split_at(name.chars().next().unwrap().len_utf8());
        desk.keys(first).wait(60.0);
        desk.keys(rest).keys("Enter Enter 7");
        assert_eq!(outlines(&desk), [format!("Lane 1: {name} 7*")]);
        desk.keys("c Enter").keys(name).keys("Enter Enter 3");
        assert_eq!(outlines(&desk), [3, 7].map(|pins| format!("Lane 1: {name} {pins}*")));
    }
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
    desk.keys("F1 m 5 Enter").shows("Moved from lane 1").shows("Lane 5: Ben");
    desk.keys("Backspace").shows("Lane 1: Ben").keys("m F4 2 F1");
    desk.keys("u").shows("Undone: Ana, frame 2").keys("m").click("Lane 3");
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
    desk.keys("F2 c Enter")
        .shows("2 games bowled (2 bowlers, 1 game)")
        .shows("10 min on the lane, 19:05 to 19:15");
    desk.keys("Ctrl-p")
        .shows("bowling-2026-03-24-slip.html")
        .keys("Esc Enter")
        .shows("Lane 2 is free");
    assert!(
        fs::read_to_string(desk.folder.path().join("bowling-2026-03-24-slip.html"))
            .unwrap()
            .contains("2 games bowled (2 bowlers, 1 game) · 10 min on the lane")
    );
    desk.keys("Backspace").shows("Lane 2: Mo wins").shows("10 min");
    assert_eq!(desk.saved().len(), 3);
    desk.keys("c Enter");
    desk.keys("F1 F2").shows("Closed. 2 games bowled");
    desk.restarted(None).keys("F2").shows("Lane 2 is free").keys("Backspace").shows("Mo wins");
}

#[test]
fn an_unfinished_game_is_not_closed_without_a_question_which_a_ball_answers() {
    let mut desk = evening();
    desk.keys("c").shows("not finished").keys("2").shows("Bowler took 2, for 9.");
    desk.keys("c Enter")
        .shows("1 game bowled, including 1 unfinished")
        .keys("Backspace")
        .shows("Reopened");
}

#[test]
fn every_lane_comes_back_even_one_with_only_names() {
    let mut desk = evening();
    desk.keys("F6 Zoë Enter Enter F1");
    let before = desk.screen();
    let desk = desk.restarted(None);
    assert_eq!(
        desk.screen().lines().take(13).collect::<Vec<_>>(),
        before.lines().take(13).collect::<Vec<_>>()
    );
    desk.restarted(Some("1-2")).shows("4 of 4 lanes").shows("Zoë");
}

#[test]
fn a_damaged_file_stops_no_other_lane_and_is_left_alone() {
    let desk = evening();
    let file = first_file(&desk);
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
    let file = first_file(&desk);
    let draft = file.with_file_name(format!(".{}.tmp", file.file_name().unwrap().display()));
    fs::create_dir(&draft).unwrap();
    desk.keys("F1 x").shows("NOT SAVED").keys("c Enter").shows("must stay open").keys("F4 2");
    assert_eq!(outlines(&desk)[2], "Lane 4: Bowler 9*");
    fs::remove_dir(draft).unwrap();
    desk.keys("F4 1").lacks("NOT SAVED");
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
    assert_eq!(desk.wait(2400.0), 40);
    desk.shows("50 min");
}

#[test]
fn the_history_pushes_no_party_off_its_lane() {
    let mut desk = evening();
    desk.keys("F2 c Enter Enter F1 Ctrl-o mo Enter c")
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

#[test]
fn a_lane_stays_open_while_its_closing_cannot_be_saved() {
    let mut desk = evening();
    let draft = desk.folder.path().join(".desk.toml.tmp");
    fs::create_dir(&draft).unwrap();
    desk.keys("F2 c Enter").shows("The lane stays open").lacks("Closed");
    desk.keys("Ctrl-w Berg Enter Enter").shows("NOT SAVED");
    assert!(desk.event_loop.app.save_failure().is_some());
    fs::remove_dir(draft).unwrap();
    desk.keys("F4 1").lacks("NOT SAVED");
    desk.restarted(None).shows("Waiting  Berg").shows("3 of 6 lanes");
}

#[test]
fn the_first_party_that_is_waiting_gets_a_free_lane_in_one_key() {
    let mut desk = evening();
    desk.keys("Ctrl-w Berg Space 2 Enter Okafor Space 5 Enter Down Tab Enter").wait(360.0);
    desk.shows("Waiting  Okafor, 5 · 6 min, lane now    Berg, 2")
        .keys("F2 c Enter")
        .shows("Tab gives the lane to Okafor, 5");
    desk.keys("Tab").shows("This lane is for Okafor, 5").keys("Esc");
    desk.shows("Waiting  Okafor, 5 · 6 min").keys("Tab Obi Enter Enter 7");
    assert!(outlines(&desk).contains(&"Okafor · Lane 2: Obi 7*".to_owned()));
    desk.restarted(None)
        .shows("Waiting  Berg, 2")
        .keys("Ctrl-w Ctrl-x")
        .lacks("Berg")
        .keys("Ctrl-r")
        .shows("Berg");
}

#[test]
fn a_broken_lane_takes_nobody_and_two_parties_can_swap() {
    let mut desk = evening();
    desk.keys("F3 Ctrl-x 7 Zoë Enter F1 m 3 Enter").shows("out of order. Choose another");
    desk.keys("4 Enter").shows("Swapped with lane 1").snapshot("evening");
    let lanes = outlines(&desk);
    assert!(
        lanes.len() == 3 && lanes[0] == "Lane 1: Bowler 7*" && lanes[2].starts_with("Lane 4: Ana"),
        "{lanes:?}"
    );
    desk.restarted(None)
        .keys("F3")
        .shows("Lane 3 is out of order")
        .keys("Ctrl-x")
        .shows("Lane 3 is free");
}

#[test]
fn the_days_sheet_counts_a_party_once_and_is_kept_for_later_days() {
    let mut desk = evening();
    desk.keys("F2 c Enter Backspace c Enter Enter Ctrl-d").shows("All        3      5       20");
    let (store, now) = (Store::at(desk.folder.path()), desk.event_loop.app.model.clock);
    let sheet = |now| days::day_sheet(&store, jiff::civil::date(2026, 3, 24), now).unwrap();
    assert_eq!((sheet(now).in_all.games, sheet(now).lanes.len()), (5, 3));
    desk.keys("Esc")
        .shows("Today: 3 parties, 5 games")
        .keys("F1 c Enter F4 c Enter Enter")
        .wait(43_200.0);
    desk.lacks("Today");
    desk.keys("F1 7 F2 7 F4 7");
    assert_eq!(desk::evening(&store).unwrap().unwrap().visits.len(), 3);
    let in_all = sheet(now).in_all;
    assert_eq!((in_all.parties(), in_all.games, in_all.minutes), (3, 5, 20));
}

#[test]
fn the_leaderboard_keeps_namesakes_apart_and_follows_a_party_that_moves() {
    let mut desk = Program::desk("1-3");
    let mut board = desk.board(crate::store::Followed::Today, false);
    desk.keys("Ana Enter Enter").keys(&"x".repeat(12)).keys("m 3 Enter n 7 F2 Ana Enter Enter 5");
    board.wait(2.0);
    for screen in [desk.keys("Ctrl-r"), &mut board] {
        screen.shows("1  Ana        3      2   307  *").shows("2  Ana        2      1     5  *");
    }
}

#[test]
fn a_large_party_waits_until_it_has_its_lanes_and_is_ranked_apart_from_strangers() {
    let mut desk = Program::desk("1-3");
    desk.keys("Xavier Enter Enter xx F2 Ctrl-w Acme Space 9 Enter Enter");
    desk.keys("Tab Esc").shows("Waiting  Acme, 9");
    desk.keys("Tab Jill Enter Enter 7 F3").shows("Waiting  Acme, 4");
    desk.keys("Tab Bo Enter Enter 5").lacks("Waiting");
    desk.keys("Ctrl-r").shows("Acme ─").shows("1  Jill").shows("2  Bo").shows("1  Xavier");
}

#[test]
fn a_party_that_is_unseated_a_lane_at_a_time_keeps_its_size() {
    let mut desk = Program::desk("1-2");
    desk.keys("Ctrl-w Okafor Space 12 Enter Enter Tab Enter F2 Tab Enter").lacks("Waiting");
    desk.keys("F1 Backspace").shows("Waiting  Okafor, 6");
    desk.keys("F2 Backspace").shows("Waiting  Okafor, 12");
}

#[test]
fn a_refused_number_moves_nobody_and_unnamed_parties_are_ranked_apart() {
    let mut desk = Program::desk("1-12");
    desk.keys("F5 7 m 15").shows("There is no lane 15").keys("Enter");
    assert_eq!(outlines(&desk), ["Lane 5: Bowler 7*"]);
    desk.keys("c Enter Enter").wait(60.0);
    desk.keys("3 Ctrl-r")
        .shows("1  Bowler     5      1     7")
        .shows("2  Bowler     5      1     3");
}

#[test]
fn lanes_take_turns_to_read_the_history_and_each_gets_its_answer() {
    let mut desk = Program::desk("1-3");
    desk.event_loop.console.held_up = Some(Vec::new());
    desk.keys("7 F2 7 F3 7");
    let mut at_once = Vec::new();
    for _ in 0..4 {
        let answers = desk.event_loop.console.held_up.replace(Vec::new()).unwrap();
        at_once.push(answers.len());
        desk.event_loop.console.inputs.extend(answers);
        desk.keys("");
    }
    assert_eq!(at_once, [1, 1, 1, 0]);
}
