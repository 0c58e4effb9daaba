//! What someone who has never read the manual does with the card.

use crate::Home;

/// Quits the program, and returns each saved game as its bowler's name and its rolls.
fn saved(home: &Home, terminal: &mut crate::pty::Pty) -> Vec<String> {
    assert_eq!(terminal.press("Ctrl-C").finish(), 0);
    let line = |game: &serde_json::Value| {
        format!("{} {}", game["bowler"].as_str().unwrap_or("?"), game["rolls"])
    };
    home.saved_games().iter().map(line).collect()
}

#[test]
fn a_name_typed_on_the_first_screen_is_a_name() {
    let home = Home::new();
    let names = ["Jacob", "Felix", "Quinn", "Xavier", "ana", "hugo", "Zoë", "Ffion"];
    let mut card = home.open("");
    card.wait_for("Who's bowling?").press(&names.join(" Enter ")).press("Enter Enter 7");
    let expected =
        names.map(|name| format!("{name} {}", if name == "Jacob" { "[7]" } else { "[]" }));
    assert_eq!(saved(&home, &mut card), expected);
}

#[test]
fn a_ball_typed_there_needs_no_name() {
    for (keys, game) in [
        ("x7/9-", "? [10,7,3,9,0]"),
        ("XX", "? [10,10]"),
        ("f9", "? [0,9]"),
        ("x Enter", "? [10]"),
        ("Ana Enter 7", "Ana [7]"),
    ] {
        let home = Home::new();
        assert_eq!(saved(&home, home.open("").wait_for("Who's bowling?").press(keys)), [game]);
    }
}

#[test]
fn names_from_earlier_nights_are_offered() {
    let home = Home::new();
    home.run("import by-ball.csv").ok();
    let mut card = home.open("");
    card.wait_for("Ana María").press("b Tab Enter").wait_for("│ Ben").click("Ana María");
    card.wait_for("│ Ana María").press("Enter x");
    assert_eq!(saved(&home, &mut card)[..2], ["Ben [10]", "Ana María []"]);
}

#[test]
fn down_or_a_click_chooses_who_bowls_and_benches_nobody() {
    let home = Home::new();
    let mut card = home.open("play Ana Ben Cy");
    card.wait_for("Ana")
        .press("72 Down")
        .wait_for("Cy is up")
        .press("x")
        .wait_for("Ben is up in frame 1");
    card.click("Ana")
        .wait_for("Ana is up in frame 2")
        .press("9/")
        .wait_for("Ana made the spare.")
        .wait_for("Ben is up in frame 1");
    assert!(!card.screen().contains("(away)") && !card.screen().contains("away"));
    assert_eq!(saved(&home, &mut card), ["Ana [7,2,9,1]", "Ben []", "Cy [10]"]);
}

#[test]
fn a_game_that_someone_left_names_its_winner() {
    let home = Home::new();
    let mut card = home.open("play Ana Cy");
    card.wait_for("Ana").press("x 72 x Tab").wait_for("│ away").press(&"x".repeat(10));
    card.wait_for("Cy is away. Gone home? Press l").press("l Enter").wait_for("Ana wins by 291");
    card.wait_for("left early").press("n 7").wait_for("Game 2");
    assert_eq!(saved(&home, &mut card).last().unwrap(), "Ana [7]");
}

#[test]
fn a_touch_screen_is_enough_to_score_and_to_mend() {
    let home = Home::new();
    let mut card = home.open("play Ana Ben --no-animation");
    card.click("7  │  8")
        .wait_for("Ana took 7.")
        .click("2  │  3")
        .wait_for("Ana took 2, for 9.")
        .click("X  │foul")
        .wait_for("Ben rolled a strike.");
    card.click("7│2")
        .wait_for("Ana, frame 1: 7 2")
        .click("8  │ 9")
        .wait_for("→ 8")
        .click("/  │foul")
        .click("apply");
    card.wait_for("7 2 → 8 /").click("quit").finish();
    let totals: Vec<_> = home.saved_games().iter().map(|game| game["rolls"].to_string()).collect();
    assert_eq!(totals, ["[8,2]", "[10]"]);
}

#[test]
fn the_mouse_can_be_left_to_the_terminal() {
    let takes_mouse = |arguments| {
        let home = Home::new();
        let mode = home.open(arguments).wait_for("quit").parser.screen().mouse_protocol_mode();
        mode != vt100::MouseProtocolMode::None
    };
    assert_eq!(["play", "--no-mouse", "demo --no-mouse"].map(takes_mouse), [true, false, false]);
}

#[test]
fn esc_leaves_pin_entry_and_asks_before_dropping_a_change() {
    let home = Home::new();
    let mut card = home.open("play Ana");
    card.wait_for("Ana")
        .press("p 7")
        .wait_for("9, leaving 7")
        .press("Esc")
        .wait_for("counts of pins again")
        .press("7");
    card.press("o League").wait_for("League").press("Esc").wait_for("Drop your changes?");
    card.press("Enter").wait_for("Game 1 · League");
    assert_eq!(saved(&home, &mut card), ["Ana [7]"]);
}

#[test]
fn one_then_zero_never_reaches_the_next_bowler_in_silence() {
    for (first_ball, key) in [("-", "X"), ("7", "/")] {
        let home = Home::new();
        let hint = format!("Ana took 1, and then came a 0. Meant ten? Backspace twice, then {key}");
        home.open("play Ana Ben").wait_for("Ana").press(first_ball).press("10").wait_for(&hint);
    }
}

#[test]
fn a_keypads_comma_switches_team() {
    Home::new()
        .open("play --team Owls=Ana --team Foxes=Ben")
        .wait_for("Ana")
        .press(",")
        .wait_for("Ben is up in frame 1");
}

#[test]
fn twelve_bowlers_all_show_and_half_width_kana_keep_their_borders() {
    let names = ["Ana", "Ben", "Cy", "Dev", "Eve", "ﾀﾞｲｽｹ", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"];
    let home = Home::new();
    let mut card = home.open(&format!("play {}", names.join(" ")));
    let screen = card.wait_for("quit").screen();
    let card_rows = screen.lines().take_while(|line| !line.starts_with('╰'));
    let rows: Vec<&str> = card_rows.filter(|line| line.starts_with('│')).collect();
    assert!(names.iter().all(|name| rows.iter().any(|row| row.contains(name))), "{screen}");
    // Every character in these rows is one column wide, so counting them gives a row's width.
    let sheet = home.pipe("ﾀﾞｲｽｹ: X X\nAna: X X\n", "--format sheet").ok();
    let mut lengths = sheet
        .lines()
        .filter(|line| line.starts_with('│'))
        .chain(rows)
        .map(|row| row.chars().count());
    assert!(lengths.all(|length| length == 80), "{screen}{sheet}");
}

#[test]
fn the_end_of_a_game_is_replayed_printed_and_mended() {
    let home = Home::new();
    let mut card = home.open("play Ana Ben --no-animation");
    card.wait_for("Ana").press(&"9-81".repeat(9)).press("9- 80").wait_for("Ana wins by 1");
    card.press("Left 8/5 Enter").wait_for("That changes the winner: now Ben wins.");
    card.press("v").wait_for("Replay · Game 1").press("Esc").wait_for("Ben wins by 6");
    card.press("P p").wait_for(".html").wait_for("open it").press("n").wait_for("Game 2");
    let files = std::fs::read_dir(home.path("")).unwrap().map(|file| file.unwrap().path());
    let pages: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "html")).collect();
    assert!(std::fs::read_to_string(&pages[0]).unwrap().contains("Ben wins by 6"));
}

#[test]
fn names_typed_before_the_first_ball_are_there_after_quitting() {
    let home = Home::new();
    home.open("").wait_for("Who's bowling?").press("Ana Enter Ben Enter Ctrl-C").finish();
    let mut card = home.open("");
    card.wait_for("Resumed").press("x 7");
    assert_eq!(saved(&home, &mut card), ["Ana [10]", "Ben [7]"]);
}

#[test]
fn left_out_frames_and_bumpers_outlast_a_spreadsheet_and_an_early_finish_is_reported() {
    let home = Home::new();
    let mut card = home.open("play Ana Ben --file night.json --no-animation");
    card.wait_for("Ana").press("72 81 72 81 a Gran Enter Down Down Enter ? bumpers Enter Enter");
    card.press("x 54 9/ ? finish Enter").wait_for("Ana led by 1 after frame 3").press("q").finish();
    assert!(home.run("night.json --format sheet").ok().contains("Ana led by 1 after frame 3"));
    let csv = home.run("night.json --format csv").ok();
    let read_back = home.pipe(&csv, "--format json").json();
    assert_eq!((&read_back[0]["bumpers"], &read_back[2]["total"]), (&true.into(), &10.into()));
    assert_eq!(read_back[2]["frames"][1]["marks"], "~");
}
