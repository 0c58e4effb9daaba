use super::*;

/// Four bowlers who have each finished five frames.
fn five_frames_in() -> Program {
    let mut program = Program::playing(&["Ana", "Ben", "Cy", "Dev"]);
    program.keys(&"11 22 33 44 ".repeat(5));
    program
}

#[test]
fn any_bowlers_frame_two_back_is_corrected_or_moved_in_eight_keys() {
    for (place, to_bowler) in ["Down", "Down Down", "Up", ""].into_iter().enumerate() {
        let select = format!("Left {to_bowler} Left Left");
        let other = (place + 1) % 4 + 1;
        for (repair, marks) in [
            ("7/ Enter".to_owned(), "7/".to_owned()),
            (format!("m {other} Esc"), format!("{other}{other}")),
        ] {
            let words = format!("{select} {repair}");
            assert!(keys(&words).len() <= 8, "{words}");
            let mut program = five_frames_in();
            program.keys(&words).shows("Ana is up in frame 6");
            assert_eq!(program.games()[place].split('|').nth(2), Some(marks.as_str()), "{words}");
            assert_eq!(program.keys("u").games(), five_frames_in().games());
        }
    }
}

#[test]
fn a_correction_shows_the_change_and_applies_only_on_enter() {
    let mut program = five_frames_in();
    program.keys("Left Down Left Left x").shows("Ana, frame 3: 1 1 → X").snapshot("correction");
    program.keys("5").shows("That frame is full").keys("Left").shows("First press Enter");
    program
        .keys("Backspace Backspace")
        .shows("Nothing is typed")
        .keys("7 Enter")
        .shows("Frame 3 is one ball short");
    assert_eq!(program.keys("Esc").games(), five_frames_in().games());
}

#[test]
fn a_move_offers_numbered_bowlers() {
    let mut program = five_frames_in();
    program.keys("x Left m").snapshot("move");
    program
        .keys("1")
        .shows("another bowler")
        .keys("Down Enter")
        .shows("moved to Cy's frame 6")
        .shows("Ana is up in frame 6");
}

#[test]
fn a_frame_keyed_twice_is_deleted() {
    let mut program = Program::playing(&["Ana"]);
    assert_eq!(program.keys("72 72 x Left Left d").games(), ["Ana 72|X"]);
}

#[test]
fn an_earlier_game_is_corrected_and_the_series_total_follows() {
    let mut program = Program::playing(&["Ana"]);
    program.keys(&"9-".repeat(10)).keys("n x PageUp").shows("Game 1 of 2");
    program
        .keys("Left x 9 / Enter")
        .shows("Game 1: Ana, frame 10: 9 - → X 9 /")
        .shows("tonight 111");
    program.keys("PageUp 7");
    assert_eq!(program.games(), ["Ana X|7"]);
}

#[test]
fn a_half_typed_correction_asks_for_its_next_ball() {
    let mut program = five_frames_in();
    program.keys("Left Left 8").shows("Type the next ball");
    program.keys("/").shows("Press Enter to apply it");
}

#[test]
fn going_to_a_bowler_and_then_left_corrects_their_frame_and_leaves_the_turn_alone() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program.keys("x 72 x Down Left 63 Enter 5");
    assert_eq!(program.games(), ["Ana X|5", "Ben 63", "Cy X"]);
}

#[test]
fn an_imported_game_is_called_by_its_own_number() {
    let mut imported = series(&["Ana"], &[10; 12]);
    imported.number_games([4]);
    let mut program = Program::with_card(imported, false);
    program.keys("n").shows("Game 5. For a new series").keys("7 n").shows("Game 5 is not finished");
    program.keys("Esc PageUp").shows("Game 4 of 5").keys("Left 9- Enter").shows("Game 4: Ana");
    program.keys("v").shows("Replay · Game 5 of 5");
}

#[test]
fn after_a_swap_the_selection_is_on_the_frame_that_moved() {
    let mut program = Program::playing(&["Ana", "Ben", "Cy"]);
    program.keys("11 22 33 Left Down m 2").shows("swapped with Ben's").shows("Ben, frame 1: 1 1.");
    assert_eq!(program.keys("m 3").games(), ["Ana 22", "Ben 33", "Cy 11"]);
    assert_eq!(program.keys("u 7").games(), ["Ana 22|7", "Ben 11", "Cy 33"]);
}
