//! Measures the lane animation's frame rate and processor time.

use std::thread;
use std::time::{Duration, Instant};

use crate::card::{END_OF_FRAME, frame};
use crate::measure::{folder, median, processor_time, report};
use crate::pty::Pty;
use crate::{PROGRAM, card};

const WATCHED_FOR: Duration = Duration::from_secs(30);
/// A longer gap between two frames is a pause, and no ball is rolling in it.
const PAUSE: Duration = Duration::from_millis(200);

pub fn run() {
    let data = folder();
    let command = ["env", "COLORTERM=truecolor", PROGRAM, "demo", "--seed", "1"];
    let mut demo = Pty::spawn(&command, data.path(), (120, 35));
    frame(&mut demo);
    let (start, used_before) = (Instant::now(), processor_time(demo.pid()));
    let mut frames = Vec::new();
    while start.elapsed() < WATCHED_FOR {
        if demo.read().ends_with(END_OF_FRAME) {
            frames.push(Instant::now());
        }
    }
    let share = (processor_time(demo.pid()) - used_before).div_duration_f64(start.elapsed());
    let gaps = frames.windows(2).map(|pair| pair[1] - pair[0]).filter(|&gap| gap < PAUSE);
    report("Between frames while a ball rolls", median(gaps).as_secs_f64() * 1e3, "ms", 33.4);
    report("The demo at 120x35, in true colour", share * 100.0, "% of core", 5.0);

    let game = data.path().join("game.txt");
    std::fs::write(&game, "Ana: X 7/ 9-").unwrap();
    let command = [PROGRAM, "replay", "--paused", game.to_str().unwrap()];
    let mut replay = card::start(&command, data.path()).1;
    card::settle(&mut replay);
    let used_before = processor_time(replay.pid());
    thread::sleep(Duration::from_secs(5));
    let used = processor_time(replay.pid()) - used_before;
    report("A paused replay, over five seconds", used.as_secs_f64() * 1e3, "ms", 0.0);
}
