//! A desk of 48 lanes, and a board that follows it.

use std::path::Path;
use std::thread;
use std::time::Duration;

use crate::PROGRAM;
use crate::card::{SIX, frame, keys_of_a_game, press, settle, start};
use crate::measure::{activity, compare, folder, peak_memory, report, time};
use crate::pty::Pty;

const LANES: usize = 48;

pub fn run() {
    let (data, other) = (folder(), folder());
    let mut random = fastrand::Rng::with_seed(1);
    let mut desk = start(&[PROGRAM, "desk", "--no-animation", "--lanes", "1-48"], data.path()).1;
    for _ in 0..LANES {
        desk.send(&format!("{}\r\r", SIX.join("\r")));
        desk.wait_for(": Ana · frame 1").send(&keys_of_a_game(SIX.len(), &mut random).concat());
        desk.wait_for(" by ").send("n").wait_for(": Ana · frame 1").press("Down");
        settle(&mut desk);
    }
    let play = [&[PROGRAM, "play", "--no-animation"][..], &SIX].concat();
    for (view, opening) in [("overview", ""), ("card", "\r")] {
        let mut pairs = Vec::new();
        for _ in 0..3 {
            let mut card = start(&play, other.path()).1;
            settle(desk.press("Down").send(opening));
            for key in keys_of_a_game(SIX.len(), &mut random) {
                pairs.push((press(&mut desk, &key).0, press(&mut card, &key).0));
            }
            settle(desk.send(if opening.is_empty() { " " } else { "\x1b" }));
        }
        compare(&format!("Key to {view}, 48 lanes against one"), &pairs, 1.3);
    }
    report("Resident memory, 48 lanes of six", peak_memory(desk.pid()).unwrap(), "MB", 15.0);

    let mut board = start(&[PROGRAM, "board", "--no-animation"], data.path()).1;
    settle(&mut board);
    settle(desk.press("Down"));
    let mut delay = |key: String| {
        thread::sleep(Duration::from_millis(random.u64(50..250)));
        time(|| (press(&mut desk, &key), frame(&mut board))).0
    };
    let longest = keys_of_a_game(SIX.len(), &mut fastrand::Rng::with_seed(2))
        .into_iter()
        .take(60)
        .map(&mut delay)
        .max();
    report("Key to board, the longest of 60", longest.unwrap().as_secs_f64(), "s", 0.5);
    drop((desk, board));
    idle(data.path());
}

fn idle(data: &Path) {
    let mut desk = start(&[PROGRAM, "desk"], data).1;
    settle(&mut desk);
    let mut board = Pty::spawn(&[PROGRAM, "board", "--all", "--no-animation"], data, (200, 60));
    settle(&mut board);
    let (desk_before, board_before) = (activity(desk.pid()), activity(board.pid()));
    thread::sleep(Duration::from_mins(2));
    report(
        "The desk, idle for two minutes",
        (activity(desk.pid()).1 - desk_before.1) as f64,
        "wake-ups",
        2.0,
    );
    report(
        "A board of all 48, idle",
        (activity(board.pid()).0 - board_before.0) as f64 / 120e9 * 100.0,
        "% core",
        1.0,
    );
}
