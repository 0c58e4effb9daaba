use std::fs;

use super::*;
use crate::store::{Followed, Store};

const HALF_A_SECOND: f32 = 0.5;

fn lanes(list: &str) -> Followed {
    Followed::Lanes(list.parse().unwrap())
}

trait Soon {
    fn soon(&mut self) -> &mut Self;
}

impl Soon for Program {
    fn soon(&mut self) -> &mut Self {
        self.wait(HALF_A_SECOND);
        self
    }
}

#[test]
fn it_follows_balls_corrections_and_undo_and_cheers_only_balls() {
    let mut card = Program::playing(&["Ana", "Ben"]);
    let mut board = card.board(Followed::Latest, false);
    board.shows("Nothing is being scored");
    card.keys("72");
    board.soon().shows("Ana took 2, for 9.").shows("Chance of winning");
    // This correction leaves the saved file the same length, and the board must still notice it.
    card.keys("Left 81 Enter");
    board.soon().shows("│ 8│1 │");
    card.keys("x");
    board.soon().shows("▀█▀").wait(2.0);
    card.keys("7 u");
    board.soon().shows("Ben rolled a strike.").lacks("▀█▀").snapshot("board");
    card.keys(&"x".repeat(16));
    board.soon().shows("needs");
}

#[test]
fn no_key_changes_a_score_and_nothing_is_written() {
    let mut card = Program::playing(&["Ana"]);
    card.keys("7 q");
    let files = || {
        let files = fs::read_dir(card.folder.path()).unwrap().flatten();
        files
            .map(|file| (file.path(), fs::read(file.path()).unwrap()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    let before = files();
    let mut board = card.board(Followed::Latest, true);
    let screen = board.screen();
    board.keys("x 2 u Backspace Left n y w P h F1 # q Ctrl-c Ctrl-z").paste("X X");
    assert_eq!(board.screen(), screen);
    assert!(board.keys("Ctrl-k Ctrl-q").has_quit);
    assert_eq!(files(), before);
}

#[test]
fn it_outlives_a_missing_or_half_copied_file() {
    let mut card = Program::playing(&["Ana"]);
    card.keys("7");
    let path = Store::at(card.folder.path()).recent().unwrap();
    let (mut board, whole) =
        (card.board(Followed::File(path.clone()), false), fs::read(&path).unwrap());
    fs::remove_file(&path).unwrap();
    board.soon().shows("Ana took 7.").shows("waiting for the file");
    fs::write(&path, &whole[..40]).unwrap();
    board.soon().shows("Ana took 7.");
    fs::write(&path, whole).unwrap();
    board.soon().shows("Ana took 7.").lacks("waiting");
}

#[test]
fn it_follows_a_lane_through_a_move_and_a_new_party() {
    let mut desk = Program::desk("3-6");
    let (mut pair, mut latest) =
        (desk.board(lanes("3,4"), false), desk.board(Followed::Latest, false));
    desk.keys("Ana Enter Enter 7");
    pair.soon().shows("Ana took 7.").shows("Lane 4 is free");
    latest.soon().shows("Lane 3").shows("Ana took 7.");
    desk.keys("m 4 Enter");
    pair.soon().shows("Ana took 7.").shows("Lane 3 is free");
    desk.keys("c Enter Ben Enter Enter 3");
    pair.soon().shows("Ben took 3.").lacks("Ana");
}

#[test]
fn all_lanes_come_with_the_days_leaders_closed_lanes_included() {
    let mut desk = Program::desk("1-4");
    let mut board = desk.board(Followed::AllLanes, false);
    desk.keys("Ana Enter Enter").keys(&"x".repeat(12)).keys("c Enter F2 Ben Enter Enter 7");
    board.soon().shows("1 of 4 lanes").shows("▶ Ben");
    board.shows("Today's leaders").shows("Ana 300  lane 1");
    let large = board.screen_at((160, 45));
    assert!(large.contains("┗━┫") && !large.contains('█'), "{large}");
}

#[test]
fn idle_it_draws_once_a_minute_then_plays_the_demo_until_the_next_ball() {
    let mut card = Program::playing(&["Ana"]);
    card.keys(&"x".repeat(12));
    let mut board = card.board(Followed::Latest, false);
    assert_eq!(board.wait(290.0), 4);
    board.wait(15.0);
    board.shows("DEMO, simulated").shows("Ana 300");
    let mut titles = Vec::new();
    for _ in 0..60 {
        board.event_loop.app.model.animates = false;
        board.wait(10.0);
        titles.extend(board.screen().lines().next().map(str::to_owned));
    }
    let is_replay = |title: &String| {
        title.contains("High game of 300, 24 March 2026") && title.contains("REPLAY")
    };
    assert!(titles.iter().any(is_replay), "{titles:?}");
    card.keys("n 7");
    board.soon().shows("Ana took 7.");
}

#[test]
fn a_folder_that_stops_answering_leaves_the_keys_working_and_is_said_to_be_stale() {
    let mut card = Program::playing(&["Ana"]);
    let mut board = card.keys("7").board(Followed::Latest, false);
    board.soon().event_loop.console.held_up = Some(Vec::new());
    board.wait(4.0);
    board.shows("Ana took 7.").shows("stale");
    let answers = board.event_loop.console.held_up.take().unwrap();
    board.event_loop.console.inputs.extend(answers);
    board.soon().lacks("stale").event_loop.console.held_up = Some(Vec::new());
    assert!(board.soon().keys("q").has_quit);
}

#[test]
fn the_ball_just_bowled_rolls_under_the_card_and_then_rests() {
    let mut card = Program::playing(&["Ana", "Ben"]);
    card.keys("72");
    let mut board = card.board_with(Followed::Latest, |options| options.shows_ball = true);
    board.resize((120, 35)).soon();
    card.keys("7");
    let rolling = board.soon().shows("Ben took 7").screen();
    assert!(board.wait(10.0) > 30);
    assert_ne!(board.shows("Ben took 7").screen(), rolling);
    assert_eq!(board.wait(10.0), 0);
}
