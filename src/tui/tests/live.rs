use std::fs;

use ratatui::style::Color;

use super::*;

#[test]
fn a_first_start_is_ready_for_a_ball_and_saves_nothing_until_a_key() {
    let mut program = Program::playing(&[]);
    program.snapshot("first_start");
    assert_eq!(fs::read_dir(program.folder.path()).unwrap().count(), 0);
    program.keys("a Quinn Enter x1 Enter Enter");
    assert_eq!(program.games(), ["Quinn", "x1"]);
    program.shows("saved");
}

#[test]
fn a_refusal_changes_nothing_and_goes_at_the_next_key() {
    let mut program = Program::playing(&["Ana", "Bartholomew", "李明 👨‍👩‍👧"]);
    program.keys("x 7/ 9/ x 9- 81 x x x 72 8s/ f9 8/ 7");
    let before = program.series().clone();
    program.keys("5").snapshot("refusal");
    program.keys("x").shows("Only 3 pins are standing. Press 0 to 2, or /.");
    program.keys("z").shows("That key does nothing here. Press 0 to 2");
    assert_eq!(program.series(), &before);
    program.keys("3").lacks("Press").keys("/").shows("Press 0 to 9, or X.");
}

#[test]
fn the_keypad_alone_scores_and_habit_keys_do_nothing() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("* Enter + Space 7 Enter / - * 0 0 F X Delete");
    assert_eq!(program.games(), ["Ana X|X|7/|-/|--|F/"]);
}

#[test]
fn one_then_zero_scores_as_typed_and_says_how_to_make_it_a_strike() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program
        .keys("1 0 Enter")
        .shows("Ana took 1, and then came a 0. Meant ten? Backspace twice, then X");
    program.keys("Backspace Backspace x 2 0").lacks("Meant ten");
    assert_eq!(program.games(), ["Ana X", "Ben 2-"]);
}

#[test]
fn backspace_stops_at_the_start_of_the_game_and_undo_does_not() {
    let mut program = Program::playing(&["Ana"]);
    program.keys("xxxxxxxxxxxx n 7 Backspace Backspace").shows("start of the game").shows("Game 2");
    program.keys("u u").shows("Game 1").shows("290");
    program.keys("r r r");
    assert_eq!((program.series().rounds().len(), program.games()), (2, vec!["Ana 7".to_owned()]));
}

#[test]
fn an_unfinished_game_asks_before_the_next_and_offers_a_new_series() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("x n").shows("Game 1 is not finished").keys("Esc").shows("Ben is up in frame 1");
    program.keys("n y").shows("Game 2").keys("n s").shows("A new series");
    assert_eq!(program.games(), ["Ana", "Ben"]);
    assert_eq!(program.saved()[0].rounds().len(), 1);
}

#[test]
fn bowlers_are_renamed_reordered_and_removed_at_any_time() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program.keys("x 72 e").point_at("Ben").keys("Enter").fill_in("Name", "Bo").keys("Enter -");
    program.point_at("Ana").keys("d").shows("Remove Ana and their balls");
    program.keys("y Esc");
    assert_eq!(program.games(), ["Bo 72", "Cy"]);
    program.keys("u u u");
    assert_eq!(program.games(), ["Ana X", "Ben 72", "Cy"]);
    program.keys("a ANA Enter").shows("already a bowler called Ana");
}

#[test]
fn a_passed_over_bowler_shows_as_away_until_picked() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program.keys("Tab x x x").shows("│ away").shows("Cy is up in frame 2");
    program
        .keys("Tab")
        .shows("Ana is up in frame 1")
        .keys("BackTab")
        .shows("Cy is up in frame 2")
        .lacks("│ away");
}

#[test]
fn a_paste_is_one_step_or_nothing() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("7").paste("/ X 9-\n");
    assert_eq!(program.games(), ["Ana 7/|X|9-", "Ben"]);
    for refused in ["X 78", "quit", "X\nX"] {
        program.paste(refused);
        program.shows("Nothing was pasted");
    }
    assert_eq!(program.keys("u").games(), ["Ana 7", "Ben"]);
    program.keys("a").paste("Quinn");
    assert_eq!(program.keys("Enter").games()[2], "Quinn");
}

#[test]
fn a_tiny_window_says_so_and_still_scores() {
    let mut program = Program::playing(&["Ana"]);
    let screen = program.keys("x").screen_at((39, 11));
    assert!(screen.contains("Needs 40x12") && screen.contains("total: 10"), "{screen}");
}

#[test]
fn a_celebration_covers_no_score_and_then_all_is_idle() {
    let mut program = Program::with_card(series(&["Ana"], &[]), true);
    let card = |program: &Program| program.screen().lines().take(9).collect::<String>();
    program.keys("xxx").wait(0.5);
    assert_eq!(card(&program), card(Program::playing(&["Ana"]).keys("xxx")));
    program.shows("▀█▀ █  █ █▀▀▄ █ ▄▀").snapshot("turkey");
    assert!(program.wait(1.5) > 0);
    assert!(program.is_idle());
    assert!(Program::playing(&["Ana"]).keys("x").is_idle());
}

#[test]
fn without_colour_no_cell_has_one() {
    let mut program = Program::with_card(series(&["Ana"], &[]), true);
    let buffer = program.keys("8s/ f- x").resize((200, 60)).buffer();
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn a_failing_save_warns_until_one_works_and_keeps_the_card_open() {
    let mut program = Program::playing(&["Ana"]);
    let folder = program.folder.path().to_owned();
    fs::remove_dir(&folder).and_then(|()| fs::write(&folder, "in the way")).unwrap();
    program.keys("x 7").shows("NOT SAVED").keys("n s Enter").shows("must stay open");
    fs::remove_file(&folder).unwrap();
    program.keys("2").lacks("NOT SAVED");
    assert_eq!(&program.saved()[0], program.series());
}

#[test]
fn a_series_whose_file_has_gone_is_saved_again_before_it_is_left() {
    for way_out in ["q", "n s Enter"] {
        let mut program = Program::playing(&["Ana"]);
        let night = program.keys("72").series().clone();
        fs::remove_dir_all(program.folder.path()).unwrap();
        assert_eq!(program.keys(way_out).saved(), [night], "{way_out}");
    }
}
