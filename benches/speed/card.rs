//! Measures the full-screen program through a pseudo-terminal.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use crate::measure::{compare, folder, time};
use crate::pty::Pty;
use crate::{PROGRAM, baseline, samples};

const SIX: [&str; 6] = ["Ana", "Ben", "Cy", "Dev", "Eve", "Flo"];
/// ratatui ends each frame by hiding the cursor.
pub const END_OF_FRAME: &[u8] = b"\x1b[?25l";

pub fn frame(terminal: &mut Pty) {
    let mut output = Vec::new();
    while !output.ends_with(END_OF_FRAME) {
        let more = terminal.read();
        assert!(!more.is_empty(), "the program ended: {}", String::from_utf8_lossy(&output));
        output.extend(more);
    }
}

/// Starts a program, and returns how long its first frame took and the terminal that it runs in.
pub fn start(command: &[&str], data: &Path) -> (Duration, Pty) {
    // `spawn` returns once the program has begun to load, so the time leaves out the fork.
    let mut terminal = Pty::spawn(command, data, (80, 24));
    (time(|| frame(&mut terminal)).0, terminal)
}

pub fn press(terminal: &mut Pty, key: &str) -> Duration {
    time(|| frame(terminal.send(key))).0
}

/// Reads every frame that the program has yet to draw. It asks for a repaint, which marks the last
/// of them.
pub fn settle(terminal: &mut Pty) {
    thread::sleep(Duration::from_millis(300));
    terminal.send("\x0c");
    let mut output = Vec::new();
    while !output.windows(4).any(|bytes| bytes == b"\x1b[2J") || !output.ends_with(b"\x1b[?25l") {
        output.extend(terminal.read());
    }
    terminal.parser.process(&output);
}

fn keys_of_a_game(bowlers: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let games: Vec<_> = (0..bowlers).map(|_| samples::game(random)).collect();
    let frames =
        (1..=10).flat_map(|number| games.iter().filter_map(move |game| game.frame(number)));
    frames.flat_map(|frame| frame.balls()).map(|ball| ball.mark().to_string()).collect()
}

pub fn keys() {
    let (data, other) = (folder(), folder());
    fs::write(data.path().join("settings.toml"), "chances = true").unwrap();
    let open = |lineup: &[&str]| {
        let mut card =
            start(&[&[PROGRAM, "play", "--no-animation"], lineup].concat(), data.path()).1;
        // The second frame comes once the history has been read.
        settle(&mut card);
        card
    };
    let mut random = fastrand::Rng::with_seed(1);
    let mut baseline = start(&[&baseline::program(), "baseline-table"], other.path()).1;
    let mut bowl_a_game = |card: &mut Pty, bowlers| -> Vec<_> {
        let pair = |key: String| (press(card, &key), press(&mut baseline, "1"));
        keys_of_a_game(bowlers, &mut random).into_iter().map(pair).collect()
    };

    let first_games: Vec<_> = (0..5).flat_map(|_| bowl_a_game(&mut open(&SIX), 6)).collect();
    compare("Key to card, six bowlers", &first_games, 1.5);
    let mut card = open(&SIX);
    for _ in 1..30 {
        bowl_a_game(&mut card, 6);
        press(&mut card, "n");
    }
    compare("Key to card, in the 30th game", &bowl_a_game(&mut card, 6), 1.5);
    let teams = ["--team", "Owls=A,B,C,D,E,F", "--team", "Foxes=G,H,I,J,K,L"];
    let matches: Vec<_> = (0..3).flat_map(|_| bowl_a_game(&mut open(&teams), 12)).collect();
    compare("Key to card, two teams of six", &matches, 1.5);
}

pub fn history() {
    let (full, empty) = (folder(), folder());
    samples::save_history(full.path(), 10_000);
    let play = [&[PROGRAM, "play"][..], &SIX].concat();
    press(&mut start(&play, full.path()).1, "7");
    let table = [&baseline::program(), "baseline-table"];
    let starts = |command: &[&str]| -> Vec<_> {
        (0..101).map(|_| (start(command, full.path()).0, start(&table, empty.path()).0)).collect()
    };
    compare("Start to first frame, resumed", &starts(&[PROGRAM]), 1.6);
    compare("Start to first frame, new", &starts(&play), 1.6);

    let few = folder();
    samples::save_history(few.path(), 100);
    let opening = |data: &Path| start(&[PROGRAM, "history"], data).0;
    let openings: Vec<_> = (0..21).map(|_| (opening(full.path()), opening(few.path()))).collect();
    compare("History's first screen, 10,000 series against 100", &openings, 2.0);
}
