use super::*;

fn family() -> Program {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("x 7/ x x 9/ x x");
    program
}

#[test]
fn the_words_that_people_use_find_the_command() {
    let wanted = [
        ("undo", "▶ Undo any change"),
        ("mistake", "▶ Take back the last ball"),
        ("wrong Space person", "▶ Move a frame that went to the wrong bowler"),
        ("absent", "Someone has gone home"),
        ("print", "▶ Share or print"),
        ("late", "▶ Add a bowler"),
        ("forgot Space a Space ball", "▶ Put in a ball"),
        ("how Space do Space I Space stop Space early", "▶ Finish the game early"),
        ("yesterday", "▶ Open the history"),
        ("zebra", "No command has that word"),
    ];
    for (words, command) in wanted {
        family().keys("?").keys(words).shows(command);
    }
    family().keys("? wrong").snapshot("commands");
}

#[test]
fn it_starts_with_what_a_family_needs_and_scrolls_through_the_rest() {
    let mut program = family();
    program
        .keys("?")
        .shows("▶ Take back the last ball")
        .shows("Finish the game early")
        .lacks("Quit;");
    program.press_until("PageDown", "Quit;").keys("Esc").shows("Ben is up");
}

#[test]
fn enter_or_a_click_does_it_and_a_ball_goes_straight_through() {
    let mut program = family();
    assert_eq!(program.keys("? Enter").games(), ["Ana X|X|9/", "Ben 7/|X|X"]);
    assert_eq!(program.keys("? redo").click("Redo what").games(), family().games());
    assert_eq!(program.keys("? 7 ? Esc 2").games()[1], "Ben 7/|X|X|72");
    assert_eq!(program.keys("? number Space of Space pins Enter").games()[0], "Ana X|X|9/|X");
}

#[test]
fn a_repair_that_is_chosen_by_name_asks_for_its_frame() {
    let mut program = Program::playing(&["Ana", "Ben"]);
    program.keys("x 72 ? move Space frame Enter").shows("Go to the frame to move");
    assert_eq!(program.keys("Enter Enter").games(), ["Ana 72", "Ben X"]);
}

#[test]
fn the_first_screen_reaches_everything() {
    let reached = [
        ("history", "History"),
        ("stats", "Statistics"),
        ("league", "A new league"),
        ("desk", "Lane 1 is free"),
        ("demo", "Press any key"),
        ("excel", "Quit, and run: bowling import FILE"),
        ("no-tap", "Rules"),
    ];
    for (word, screen) in reached {
        Program::welcoming(&[league()]).keys("?").keys(word).keys("Enter").shows(screen);
    }
    Program::welcoming(&[]).keys("? demo Enter Esc").shows("Who's bowling?");
}

#[test]
fn it_opens_on_every_screen() {
    for keys in
        ["", "Left", "Left m", "a", "e Enter", "n", "v", "P", "h", "h Enter", "h Tab", "Ctrl-t"]
    {
        family().keys(keys).keys("? stats Enter").shows(" Statistics");
    }
    let mut desk = Program::desk("1-2");
    desk.keys("7 ? desk").lacks("Open the desk").keys("Esc ? late Enter Gran Enter Enter");
    assert_eq!(desk.games(), ["Gran 7"]);
}

#[test]
fn the_card_is_saved_before_the_desk_opens_and_stays_if_another_has_the_desk() {
    let mut program = family();
    program.keys("? desk Enter 5").shows("1 of 8 lanes");
    assert_eq!(program.saved().len(), 2);
    let mut second = program.beside(&["Cy"]);
    assert_eq!(second.keys("7 ? desk Enter").shows("desk").keys("2").games(), ["Cy 72"]);
    assert_eq!(second.saved().len(), 3);
}
