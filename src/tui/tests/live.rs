use std::fs;

use ratatui::style::Color;

use super::*;

const TWELVE: [&str; 12] =
    ["Ana", "Ben", "Cy", "Dev", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"];

#[test]
fn a_first_start_is_ready_for_a_ball_and_saves_nothing_until_one() {
    let mut desk = Desk::playing(&[]);
    desk.snapshot("first_start");
    desk.keys("a Quinn Enter x1 Enter Enter");
    assert_eq!(desk.games(), ["Quinn", "x1"]);
    assert_eq!(fs::read_dir(desk.folder.path()).unwrap().count(), 0);
    desk.keys("7").shows("saved");
}

#[test]
fn a_refusal_changes_nothing_and_goes_at_the_next_key() {
    let mut desk = Desk::playing(&["Ana", "Bartholomew", "李明 👨‍👩‍👧"]);
    desk.keys("x 7/ 9/ x 9- 81 x x x 72 8s/ f9 8/ 7");
    let before = desk.series().clone();
    desk.keys("5").snapshot("refusal");
    desk.keys("x").shows("Only 3 pins are standing. Press 0-2, or / for the spare.");
    desk.keys("z").shows("That key does nothing here. Press 0-2");
    assert_eq!(desk.series(), &before);
    desk.keys("3").lacks("✗").keys("/").shows("Press 0-9, or X for a strike.");
}

#[test]
fn the_keypad_alone_scores_and_habit_keys_do_nothing() {
    let mut desk = Desk::playing(&["Ana"]);
    desk.keys("* Enter + Space 7 Enter / - * 0 0 F X Delete");
    assert_eq!(desk.games(), ["Ana X|X|7/|-/|--|F/"]);
}

#[test]
fn one_then_zero_scores_as_typed_and_says_how_to_make_it_a_strike() {
    let mut desk = Desk::playing(&["Ana", "Ben"]);
    desk.keys("1 0 Enter").shows("for a strike: Backspace twice, then X");
    desk.keys("Backspace Backspace x 2 0").lacks("for a strike");
    assert_eq!(desk.games(), ["Ana X", "Ben 2-"]);
}

#[test]
fn backspace_stops_at_the_start_of_the_game_and_undo_does_not() {
    let mut desk = Desk::playing(&["Ana"]);
    desk.keys("xxxxxxxxxxxx n 7 Backspace Backspace").shows("start of the game").shows("Game 2");
    desk.keys("u u").shows("Game 1").shows("290");
    desk.keys("r r r");
    assert_eq!((desk.series().rounds().len(), desk.games()), (2, vec!["Ana 7".to_owned()]));
}

#[test]
fn the_end_of_a_game_names_the_winner_or_a_tie() {
    let mut desk = Desk::playing(&["Ana", "Ben"]);
    desk.keys(&"9-".repeat(20)).shows("A tie: Ana and Ben on 90");
    desk.keys("7").shows("The game is over. Press n");
    desk.keys("u / 5").shows("Ben wins by 6, on 96").snapshot("winner");
    desk.keys("n x 7").snapshot("second_game");
}

#[test]
fn an_unfinished_game_asks_before_the_next_and_offers_a_new_series() {
    let mut desk = Desk::playing(&["Ana", "Ben"]);
    desk.keys("x n").shows("Game 1 is not finished").keys("Esc").shows("Ben · frame 1");
    desk.keys("n y").shows("Game 2").keys("n s").shows("A new series");
    assert_eq!(desk.games(), ["Ana", "Ben"]);
    let saved = Store::at(desk.folder.path()).list().unwrap();
    assert_eq!(saved[0].series.as_ref().unwrap().rounds().len(), 1);
}

#[test]
fn bowlers_are_renamed_reordered_and_removed_at_any_time() {
    let mut desk = Desk::playing(&["Ana", "Ben", "Cy"]);
    desk.keys("x 72 e Up Enter Ctrl-u Bo Enter - Down d").shows("Remove Ana and their balls");
    desk.keys("y Esc");
    assert_eq!(desk.games(), ["Bo 72", "Cy"]);
    desk.keys("u u u");
    assert_eq!(desk.games(), ["Ana X", "Ben 72", "Cy"]);
    desk.keys("a ANA Enter").shows("already a bowler called ANA");
}

#[test]
fn eight_bowlers_fit_and_twelve_scroll_to_whoever_is_up() {
    Desk::playing(&TWELVE[..8]).shows("Ana").shows("Hal").lacks("more");
    let mut desk = Desk::playing(&TWELVE);
    for name in TWELVE {
        assert!(
            SIZES.iter().all(|&size| desk.screen_at(size).contains(&format!("▶{name}"))),
            "{name}"
        );
        desk.keys("x");
    }
    desk.keys("a Max Enter").shows("at most 12 bowlers");
}

#[test]
fn a_passed_over_bowler_shows_as_away_until_picked() {
    let mut desk = Desk::playing(&["Ana", "Ben", "Cy"]);
    desk.keys("Tab x x x").shows("away").shows("Cy · frame 2");
    desk.keys("Tab").shows("Ana · frame 1").keys("BackTab").shows("Cy · frame 2").lacks("away");
}

#[test]
fn a_paste_is_one_step_or_nothing() {
    let mut desk = Desk::playing(&["Ana", "Ben"]);
    desk.keys("7").app.paste("/ X 9-\n");
    assert_eq!(desk.games(), ["Ana 7/|X|9-", "Ben"]);
    for refused in ["X 78", "quit", "X\nX"] {
        desk.app.paste(refused);
        desk.shows("Nothing was pasted");
    }
    assert_eq!(desk.keys("u").games(), ["Ana 7", "Ben"]);
    desk.keys("a").app.paste("Quinn");
    assert_eq!(desk.keys("Enter").games()[2], "Quinn");
}

#[test]
fn help_lists_the_keys_and_loses_no_ball() {
    let mut desk = Desk::playing(&["Ana"]);
    desk.keys("?").snapshot("help");
    assert_eq!(desk.keys("7").games(), ["Ana 7"]);
}

#[test]
fn a_tiny_window_says_so_and_still_scores() {
    let mut desk = Desk::playing(&["Ana"]);
    let screen = desk.keys("x").screen_at((39, 11));
    assert!(screen.contains("Needs 40x12") && screen.contains("total 10"), "{screen}");
}

#[test]
fn a_celebration_covers_no_score_and_then_all_is_idle() {
    let mut desk = Desk::with_card(series(&["Ana"], &[]), true);
    let card = |desk: &Desk| desk.screen().lines().take(9).collect::<String>();
    desk.keys("xxx").wait(0.5);
    assert_eq!(card(&desk), card(Desk::playing(&["Ana"]).keys("xxx")));
    desk.snapshot("turkey");
    assert!(desk.wait(1.5) > 0);
    assert_eq!(desk.app.wake_at(), None);
    assert_eq!(Desk::playing(&["Ana"]).keys("x").app.wake_at(), None);
}

#[test]
fn without_colour_no_cell_has_one() {
    let mut desk = Desk::with_card(series(&["Ana"], &[]), true);
    let buffer = desk.keys("8s/ f- x").buffer((200, 60), Theme::PLAIN);
    assert!(buffer.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
}

#[test]
fn a_failing_save_warns_until_one_works_and_keeps_the_card_open() {
    let mut desk = Desk::playing(&["Ana"]);
    let folder = desk.folder.path().to_owned();
    fs::remove_dir(&folder).and_then(|()| fs::write(&folder, "in the way")).unwrap();
    desk.keys("x 7").shows("NOT SAVED").keys("n s").shows("must stay open");
    fs::remove_file(&folder).unwrap();
    desk.keys("2").lacks("NOT SAVED");
    assert_eq!(Store::at(&folder).list().unwrap()[0].series.as_ref().unwrap(), desk.series());
}
