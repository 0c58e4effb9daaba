use portable_pty::PtySize;
use rustix::process::Signal;

use crate::Home;
use crate::pty::Pty;

#[track_caller]
fn assert_restored(terminal: &Pty) {
    let screen = terminal.parser.screen();
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    let modes = terminal.master.as_ref().unwrap().pty.get_termios().unwrap().local_flags;
    assert!(format!("{modes:?}").contains("ICANON"), "still in raw mode");
}

#[test]
fn a_full_game_for_two_is_left_printed_and_saved() {
    let home = Home::new();
    let mut terminal = home.open("");
    terminal.wait_for("Who's bowling?").send("Ana María\rBen\r\r");
    let ana = ["x", "f/", "9-", "x", "x", "-8", "6/", "7f", "x", "x7/"];
    let ben = ["81", "x", "0/", "53", "x", "9/", "--", "72", "6/", "81"];
    for (ana, ben) in ana.into_iter().zip(ben) {
        terminal.send(ana).send(ben);
    }
    terminal.wait_for("Ana María wins by 47").send("q");
    assert_eq!(terminal.finish(), 0);
    assert_restored(&terminal);
    assert!(terminal.screen().contains("118│ 145│   165│"), "{}", terminal.screen());
    assert_eq!(home.saved_games(), home.run("roll-log.txt --format json").json());
}

#[test]
fn a_series_without_a_ball_leaves_no_file() {
    let home = Home::new();
    for arguments in ["play Ana", "play Ana --file night.json", "demo"] {
        assert_eq!(home.open(arguments).wait_for("quit").send("\x03").finish(), 0);
    }
    assert!(
        ["data", "night.json", ".night.json.lock"].iter().all(|name| !home.path(name).exists())
    );
}

#[test]
fn after_kill_it_resumes_and_undo_takes_back_balls() {
    let home = Home::new();
    home.open("play Ana Ben")
        .wait_for("Ben")
        .send("x7")
        .wait_for("Second ball")
        .signal(Signal::KILL)
        .finish();
    home.open("play ben ana").wait_for("unfinished series");
    home.open("")
        .wait_for("Resumed")
        .wait_for("pins standing")
        .send("uu")
        .wait_for("Ana is up in frame 1");
}

#[test]
fn a_signal_restores_the_terminal() {
    for (signal, status) in [(Signal::HUP, 129), (Signal::INT, 130), (Signal::TERM, 143)] {
        let home = Home::new();
        let mut terminal = home.open("play Ana");
        assert_eq!(
            terminal.wait_for("Ana").send("7").wait_for("Second ball").signal(signal).finish(),
            status
        );
        assert_restored(&terminal);
    }
}

#[test]
fn a_closed_terminal_ends_it_even_if_no_signal_comes() {
    let home = Home::new();
    // When the terminal closes, only its controlling process is sent SIGHUP. Here that is the
    // shell, which ignores the signal, so the program never gets one.
    let mut terminal = home.in_shell("trap '' HUP; \"$0\" play Ana; exit $?");
    terminal.wait_for("Ana").send("7").wait_for("Second ball").master = None;
    assert_eq!(terminal.finish(), 129);
    assert_eq!(home.saved_games()[0]["total"], 7);
}

#[test]
fn ctrl_z_returns_to_the_shell_and_fg_to_the_card() {
    let home = Home::new();
    let mut terminal = home.in_shell("set -m; \"$0\" play Ana; echo at the prompt; read line; fg");
    terminal.wait_for("Ana").send("7\x1a").wait_for("at the prompt");
    assert_restored(&terminal);
    assert_eq!(
        terminal
            .send("\n")
            .wait_for("Second ball")
            .send("2")
            .wait_for("frame 2")
            .send("q")
            .finish(),
        0
    );
}

#[test]
fn a_program_that_is_stopped_and_then_killed_leaves_the_terminal_to_the_shell() {
    let home = Home::new();
    let mut terminal =
        home.in_shell("set -m; \"$0\" play Ana; kill %1; bg; wait %1; echo it has gone; read line");
    terminal.wait_for("Ana").send("7\x1a").wait_for("it has gone");
    assert_restored(&terminal);
}

#[test]
fn a_sixteen_colour_terminal_is_sent_no_other_colour() {
    let home = Home::new();
    let mut card = home.in_shell("unset COLORTERM; TERM=xterm-16color \"$0\" play Ana Ben");
    card.wait_for("Ana").send("x7/f\x03");
    let sent: Vec<u8> = std::iter::from_fn(|| Some(card.read()).filter(|bytes| !bytes.is_empty()))
        .flatten()
        .collect();
    let sent = String::from_utf8_lossy(&sent);
    assert!(
        sent.contains("\x1b[") && !sent.contains("38;5;") && !sent.contains("48;5;"),
        "{sent:?}"
    );
}

#[test]
fn names_in_tamil_and_bengali_keep_the_cards_lines_in_place() {
    let home = Home::new();
    let mut card = home.open("play ராமா রাহুল கார்த்திக் শান্তা");
    let screen = card.wait_for("quit").parser.screen();
    let is =
        |row, column, line| screen.cell(row, column).is_some_and(|cell| cell.contents() == line);
    let rows: Vec<u16> = (0..18).filter(|&row| is(row, 0, "│")).collect();
    assert!(rows.len() >= 8 && rows.iter().all(|&row| is(row, 79, "│")), "{}", screen.contents());
}

#[test]
fn ctrl_z_with_no_shell_to_return_to_carries_on() {
    Home::new().open("play Ana").wait_for("Ana").send("\x1a7").wait_for("Second ball");
}

#[test]
fn it_follows_a_resize_and_takes_a_paste_as_text() {
    let home = Home::new();
    let mut terminal = home.open("play Ana");
    terminal
        .wait_for("Ana")
        .master
        .as_ref()
        .unwrap()
        .pty
        .resize(PtySize { rows: 8, cols: 30, ..PtySize::default() })
        .unwrap();
    terminal.wait_for("Needs 40x12").send("\x1b[200~q\x1b[201~").wait_for("pasted");
    terminal.send("\x1b[200~X 7/\x1b[201~").wait_for("30");
}

#[test]
fn replay_leaves_the_file_alone_and_a_kiosk_needs_the_chord() {
    let home = Home::new();
    let before = home.read("series-v1.json");
    assert_eq!(
        home.open("replay series-v1.json --paused")
            .wait_for("paused")
            .send("\x1b[Fx")
            .wait_for("Game 3")
            .send("q")
            .finish(),
        0
    );
    assert_eq!(home.read("series-v1.json"), before);

    let mut kiosk = home.open("demo --kiosk");
    kiosk.wait_for("DEMO").send("q\x03\x1a\x1c7").wait_for("practice");
    assert_eq!(kiosk.send("\x0b\x11").finish(), 0);
    assert!(!home.path("data").exists());
}

#[test]
fn the_linux_console_gets_only_signs_that_its_font_has() {
    let home = Home::new();
    let mut card = home.in_shell("TERM=linux \"$0\" play Ana Ben --no-animation");
    card.wait_for("Ana").press("x 7");
    let in_play = card.wait_for("Second ball").wait_for("║ 7│  ║").screen();
    let at_the_end = card.press("2").press(&"11".repeat(18)).wait_for("*Ana").screen();
    let font = "─│┌┐└┘├┤┬┴┼═║╔╗╚╝╤╧╟╢►◄←↑↓·";
    for screen in [in_play, at_the_end] {
        assert!(screen.chars().all(|sign| sign.is_ascii() || font.contains(sign)), "{screen}");
    }
}

#[test]
fn a_key_with_alt_does_nothing_but_esc_and_then_a_digit_scores() {
    let home = Home::new();
    let mut card = home.open("play Ana");
    card.wait_for("Ana")
        .send("7\x1b\x7f\x1bf\x1b2\x1b\x08")
        .send("1")
        .wait_for("Ana took 1, for 8.");
    card.press("Left").wait_for("Fix a frame").send("\x1b").wait_for("Game 1").send("5");
    card.wait_for("Ana took 5.").press("q").finish();
    assert_eq!(home.saved_games()[0]["rolls"], serde_json::json!([7, 1, 5]));
}

#[test]
fn a_usage_error_quotes_control_characters_as_text() {
    let typed = "a\u{9b}31m\u{7}\u{202e}b";
    for arguments in
        [["stats", "--format", typed], ["play", "--rules", typed], ["desk", "1", typed]]
    {
        let run = Home::new().run_exactly(b"", &arguments);
        let is_raw = run.err.contains(['\u{9b}', '\u{7}', '\u{202e}']);
        assert!(run.status == 2 && !is_raw, "{run:?}");
    }
}
