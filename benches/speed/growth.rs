//! Work that must grow in step with its input, each at one and ten times a size.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::date;
use serde_json::Value;

use crate::card::{frame, press, start};
use crate::measure::{compare, folder, peak_memory_of, report, time};
use crate::{PROGRAM, samples};

/// Ten times the work takes a hundred times as long if cost grows with the square.
const LIMIT: f64 = 15.0;
const RUNS: usize = 3;

pub fn run() {
    let home = folder();
    let data = home.path().join("data");

    let tournaments = [8_000, 80_000].map(|bowlers| write(home.path(), bowlers, tournament));
    let import = |file: &str| {
        fs::remove_dir_all(&data).ok();
        let mut command = Command::new(PROGRAM);
        command.args(["import", file]).env("BOWLING_DATA_DIR", &data);
        command
    };
    grows("Import, 80,000 bowlers against 8,000", &tournaments, |file| finish(import(file)));
    for (file, limit) in tournaments.iter().zip([40.0, 400.0]) {
        report("  Peak resident memory", peak_memory_of(import(file)), "MB", limit);
    }

    let diaries = [100_000, 1_000_000].map(|rows| write(home.path(), rows, score_rows));
    let stats = |file: &str| {
        let mut command = Command::new(PROGRAM);
        command.args(["stats", file]);
        finish(command)
    };
    report("Statistics of 100,000 score rows", stats(&diaries[0]).as_secs_f64(), "s", 1.0);
    grows("  1,000,000 rows against those", &diaries, stats);

    let crowds = [2_000, 20_000].map(|bowlers| write(home.path(), bowlers, tournament));
    let replay = |file: &str| start(&[PROGRAM, "replay", "--paused", file], &data);
    grows("Replay opens, 20,000 bowlers against 2,000", &crowds, |file| replay(file).0);
    grows("A key in that replay", &crowds, |file| {
        let mut terminal = replay(file).1;
        // The second frame comes once the history has been read.
        frame(&mut terminal);
        press(&mut terminal, "\x1b[B").0
    });

    let marathons = [3_000, 30_000].map(|games| write(home.path(), games, marathon));
    for format in ["sheet", "json", "html"] {
        grows(&format!("The {format} report, 30,000 games against 3,000"), &marathons, |file| {
            let mut command = Command::new(PROGRAM);
            command.args([file, "--format", format]);
            finish(command)
        });
    }
}

fn grows(figure: &str, [small, large]: &[String; 2], measure: impl Fn(&str) -> Duration) {
    let pairs: Vec<_> = (0..RUNS).map(|_| (measure(large), measure(small))).collect();
    compare(figure, &pairs, LIMIT);
}

fn finish(mut command: Command) -> Duration {
    time(|| {
        assert!(command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
    })
    .0
}

/// Writes a file of this size, and returns its path.
fn write(folder: &Path, size: usize, text: fn(usize) -> String) -> String {
    let path = folder.join(format!("input-{size}"));
    fs::write(&path, text(size)).unwrap();
    path.to_str().unwrap().to_owned()
}

/// A spreadsheet with a game for each bowler, in teams of four, all on one date.
fn tournament(bowlers: usize) -> String {
    let mut random = Rng::with_seed(1);
    let rows = (0..bowlers).map(|bowler| {
        let frames = samples::game(&mut random).to_string().replace('|', ",");
        format!("Bowler {bowler},Team {},2026-03-14,{frames}\n", bowler / 4)
    });
    "Name,Team,Date,1,2,3,4,5,6,7,8,9,10\n".to_owned() + &rows.collect::<String>()
}

/// A spreadsheet with a score to a row: ten bowlers, three games each, day after day.
fn score_rows(rows: usize) -> String {
    let mut random = Rng::with_seed(1);
    let rows = (0..rows).map(|row| {
        let day = date(1930, 1, 1) + ((row / 30) as i64).days();
        format!("{day},Bowler {},{},{}\n", row % 10, row / 10 % 3 + 1, random.u16(80..=250))
    });
    "Date,Bowler,Game,Score\n".to_owned() + &rows.collect::<String>()
}

/// A saved series of one bowler's games.
fn marathon(games: usize) -> String {
    let data = folder();
    let saved = data.path().join(samples::save_series(data.path(), &["Ana"], 1));
    let mut series: Value = serde_json::from_slice(&fs::read(saved).unwrap()).unwrap();
    series["games"] = vec![series["games"][0].take(); games].into();
    series.to_string()
}
