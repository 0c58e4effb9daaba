//! Checks that work grows in step with its input, by timing each job at one size and at ten times
//! that size.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use fastrand::Rng;

use crate::card::{frame, press, start};
use crate::measure::{compare, folder, time};
use crate::{PROGRAM, samples};

/// Ten times the input should take about ten times as long. A cost that grew with the square of the
/// input would take a hundred times as long.
const LIMIT: f64 = 12.0;
const RUNS: usize = 3;

pub fn run() {
    let home = folder();
    let data = home.path().join("data");

    let tournaments = [8_000, 80_000].map(|bowlers| write_tournament(home.path(), bowlers));
    grows("Import, 80,000 bowlers against 8,000", &tournaments, |file| {
        let data = folder();
        let mut import = Command::new(PROGRAM);
        import.args(["import", file]).env("BOWLING_DATA_DIR", data.path());
        time(|| assert!(import.output().unwrap().status.success())).0
    });

    let crowds = [2_000, 20_000].map(|bowlers| write_tournament(home.path(), bowlers));
    let replay = |file: &str| start(&[PROGRAM, "replay", "--paused", file], &data);
    grows("Replay opens, 20,000 bowlers against 2,000", &crowds, |file| replay(file).0);
    grows("A key in that replay", &crowds, |file| {
        let mut terminal = replay(file).1;
        // The second frame comes once the history has been read.
        frame(&mut terminal);
        press(&mut terminal, "\x1b[B")
    });
}

fn grows(figure: &str, [small, large]: &[String; 2], measure: impl Fn(&str) -> Duration) {
    let pairs: Vec<_> = (0..RUNS).map(|_| (measure(large), measure(small))).collect();
    compare(figure, &pairs, LIMIT);
}

/// Writes a spreadsheet with one game for each bowler, in teams of four, all on one date. Returns
/// its path.
fn write_tournament(folder: &Path, bowlers: usize) -> String {
    let mut random = Rng::with_seed(1);
    let rows = (0..bowlers).map(|bowler| {
        let frames = samples::game(&mut random).to_string().replace('|', ",");
        format!("Bowler {bowler},Team {},2026-03-14,{frames}\n", bowler / 4)
    });
    let path = folder.join(format!("tournament-{bowlers}.csv"));
    let headings = "Name,Team,Date,1,2,3,4,5,6,7,8,9,10\n";
    fs::write(&path, headings.to_owned() + &rows.collect::<String>()).unwrap();
    path.to_str().unwrap().to_owned()
}
