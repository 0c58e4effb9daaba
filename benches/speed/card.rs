//! The full-screen program, through a pseudo-terminal.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::measure::{activity, compare, folder, median, peak_memory, report, time};
use crate::pty::Pty;
use crate::{PROGRAM, baseline, samples};

pub const SIX: [&str; 6] = ["Ana", "Ben", "Cy", "Dev", "Eve", "Flo"];
/// ratatui ends each frame by hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

/// Waits for a frame, and returns how many bytes it took.
pub fn frame(terminal: &mut Pty) -> usize {
    let mut output = Vec::new();
    while !output.ends_with(END_OF_FRAME) {
        let more = terminal.read();
        assert!(!more.is_empty(), "the program ended: {}", String::from_utf8_lossy(&output));
        output.extend(more);
    }
    output.len()
}

/// The time to the first frame, and the terminal.
pub fn start(command: &[&str], data: &Path) -> (Duration, Pty) {
    // Spawning returns once the program is loading, so the cost of the fork is left out.
    let mut terminal = Pty::spawn(command, data, (80, 24));
    (time(|| frame(&mut terminal)).0, terminal)
}

pub fn press(terminal: &mut Pty, key: &str) -> (Duration, usize) {
    time(|| frame(terminal.send(key)))
}

/// Takes in every frame that is on its way. A repaint marks where they end.
pub fn settle(terminal: &mut Pty) {
    thread::sleep(Duration::from_millis(300));
    terminal.send("\x0c");
    let mut output = Vec::new();
    while !output.windows(4).any(|bytes| bytes == b"\x1b[2J") || !output.ends_with(b"\x1b[?25l") {
        output.extend(terminal.read());
    }
    terminal.parser.process(&output);
}

pub fn keys_of_a_game(bowlers: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let games: Vec<_> = (0..bowlers).map(|_| samples::game(random)).collect();
    let frames =
        (1..=10).flat_map(|number| games.iter().filter_map(move |game| game.frame(number)));
    frames.flat_map(|frame| frame.balls()).map(|ball| ball.mark().to_string()).collect()
}

pub fn run() {
    let (data, other) = (folder(), folder());
    let play = [&[PROGRAM, "play", "--no-animation"][..], &SIX].concat();
    let table = [&baseline::program(), "baseline-table"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut baseline = start(&table, other.path()).1;
    let mut bytes = Vec::new();
    fs::write(data.path().join("settings.toml"), "chances = true").unwrap();
    let open = || {
        let mut card = start(&play, data.path()).1;
        // The second frame comes once the history has been read.
        settle(&mut card);
        card
    };
    let mut bowl_a_game = |card: &mut Pty| -> Vec<_> {
        let pair = |key: String| {
            let (ours, output) = press(card, &key);
            bytes.push(output);
            (ours, press(&mut baseline, "1").0)
        };
        keys_of_a_game(SIX.len(), &mut random).into_iter().map(pair).collect()
    };

    let first_games: Vec<_> = (0..5).flat_map(|_| bowl_a_game(&mut open())).collect();
    compare("Key to card, six bowlers, chances on", &first_games, 1.3);
    let mut card = open();
    for _ in 1..30 {
        bowl_a_game(&mut card);
        press(&mut card, "n");
    }
    compare("The same in the 30th game", &bowl_a_game(&mut card), 1.3);
    let most = bytes.iter().max().unwrap();
    report(
        &format!("Output for a ball (most: {most})"),
        median(bytes.clone()) as f64,
        "bytes",
        1500.0,
    );
    report(
        "Resident memory after 30 games, chances on",
        peak_memory(card.pid()).unwrap(),
        "MB",
        15.0,
    );
    report("Stripped binary", fs::metadata(PROGRAM).unwrap().len() as f64 / 1e6, "MB", 12.0);
    drop(card);
    fs::remove_file(data.path().join("settings.toml")).unwrap();
    let mut card = open();
    for _ in 0..30 {
        for key in keys_of_a_game(SIX.len(), &mut random) {
            press(&mut card, &key);
        }
        settle(card.send("n"));
    }
    report("The same with them off", peak_memory(card.pid()).unwrap(), "MB", 15.0);
    drop(card);

    let mut animated = start(&[PROGRAM, "play"], data.path()).1;
    animated.send("x");
    let pid = animated.pid();
    let reader = thread::spawn(move || animated.finish());
    thread::sleep(Duration::from_secs(2));
    let before = activity(pid).1;
    thread::sleep(Duration::from_secs(5));
    report("Idle for 5 s after a celebration", (activity(pid).1 - before) as f64, "wake-ups", 0.0);
    Command::new("kill").arg(pid.to_string()).status().unwrap();
    reader.join().unwrap();
}

pub fn chances() {
    let other = folder();
    let mut baseline = start(&[&baseline::program(), "baseline-table"], other.path()).1;
    let mut random = fastrand::Rng::with_seed(1);
    let cases = [
        ("twelve bowlers", 12, "A B C D E F G H I J K L"),
        ("two teams of six", 12, "--team Owls=A,B,C,D,E,F --team Foxes=G,H,I,J,K,L"),
    ];
    for (name, bowlers, lineup) in cases {
        let play: Vec<_> =
            [PROGRAM, "play", "--no-animation"].into_iter().chain(lineup.split(' ')).collect();
        let mut pairs = Vec::new();
        for _ in 0..3 {
            let data = folder();
            fs::write(data.path().join("settings.toml"), "chances = true").unwrap();
            let mut card = start(&play, data.path()).1;
            settle(&mut card);
            for key in keys_of_a_game(bowlers, &mut random) {
                pairs.push((press(&mut card, &key).0, press(&mut baseline, "1").0));
            }
        }
        compare(&format!("Key to card, chances on, {name}"), &pairs, 1.5);
    }
}

pub fn history() {
    let (full, empty) = (folder(), folder());
    samples::save_history(full.path(), 10_000);
    let play = [&[PROGRAM, "play"][..], &SIX].concat();
    for data in [&full, &empty] {
        press(&mut start(&play, data.path()).1, "7");
    }
    let starts = |command: &[&str], data: &Path| -> Vec<_> {
        (0..101).map(|_| (start(&[PROGRAM], full.path()).0, start(command, data).0)).collect()
    };
    let table = [&baseline::program(), "baseline-table"];
    compare("Resume to first frame, 10,000 series", &starts(&table, empty.path()), 1.3);
    compare("The same, against one saved series", &starts(&[PROGRAM], empty.path()), 1.1);
    let new_series: Vec<_> =
        (0..101).map(|_| (start(&play, full.path()).0, start(&table, empty.path()).0)).collect();
    compare("New series to first frame, 10,000 series", &new_series, 1.3);

    let few = folder();
    samples::save_history(few.path(), 100);
    let opening = |data: &Path| start(&[PROGRAM, "history"], data).0;
    let openings: Vec<_> = (0..21).map(|_| (opening(full.path()), opening(few.path()))).collect();
    compare("History's first screen, 10,000 series against 100", &openings, 2.0);
    let mut stats = Command::new(PROGRAM);
    stats.arg("stats").env("BOWLING_DATA_DIR", full.path());
    let stats =
        median((0..7).map(|_| time(|| assert!(stats.output().unwrap().status.success())).0));
    report("Statistics, 10,000 series", stats.as_secs_f64(), "s", 1.0);
}

pub fn demo() {
    let data = folder();
    let watch = |terminal: &mut Pty, seconds| {
        let until = Instant::now() + Duration::from_secs(seconds);
        while Instant::now() < until {
            frame(terminal);
        }
    };
    let mut demo = Pty::spawn(&[PROGRAM, "demo", "--seed", "1"], data.path(), (200, 60));
    let (elapsed, ()) = time(|| watch(&mut demo, 100));
    report(
        "Demo at 200x60",
        activity(demo.pid()).0 as f64 / elapsed.as_nanos() as f64 * 100.0,
        "% core",
        2.0,
    );
    drop(demo);

    let mut fast =
        Pty::spawn(&[PROGRAM, "demo", "--seed", "1", "--speed", "100"], data.path(), (200, 60));
    watch(&mut fast, 15);
    let early = peak_memory(fast.pid()).unwrap();
    watch(&mut fast, 60);
    report(
        &format!("Demo's growth from {early:.1} MB, a minute at speed 100"),
        peak_memory(fast.pid()).unwrap() - early,
        "MB",
        0.5,
    );
}
