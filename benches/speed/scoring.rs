//! Measures `bowling score --format total` on long lists of games.

use std::fs::{self, File};
use std::process::Command;

use crate::measure::{compare, folder, time};
use crate::{PROGRAM, baseline, samples};

pub fn run() {
    let folder = folder();
    let (list, totals) = (folder.path().join("games.txt"), folder.path().join("totals"));
    let mut random = fastrand::Rng::with_seed(1);
    let million: String =
        (0..1_000_000).map(|_| samples::notation(&samples::game(&mut random)) + "\n").collect();
    fs::write(&list, &million).unwrap();

    let timed = |program: &str, argument: &str| {
        let mut command = Command::new(program);
        command.arg(argument).arg(&list).stdout(File::create(&totals).unwrap());
        (time(|| assert!(command.status().unwrap().success())).0, fs::read(&totals).unwrap())
    };
    let pair = |_| {
        let (ours, theirs) =
            (timed(PROGRAM, "--format=total"), timed(&baseline::program(), "baseline-loop"));
        assert!(ours.1 == theirs.1, "the two scorers disagree");
        (ours.0, theirs.0)
    };
    compare(
        &format!("1,000,000 games, {} MB", million.len() / 1_000_000),
        &(0..5).map(pair).collect::<Vec<_>>(),
        4.0,
    );
}
