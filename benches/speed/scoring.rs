//! `bowling score --format total` on long game lists.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use crate::measure::{compare, folder, peak_memory_of, report, time};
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
        &(0..9).map(pair).collect::<Vec<_>>(),
        3.0,
    );

    for millions in [1, 10] {
        let mut file = File::create(&list).unwrap();
        for _ in 0..millions {
            file.write_all(million.as_bytes()).unwrap();
        }
        let mut command = Command::new(PROGRAM);
        command.arg("--format=total").arg(&list);
        let peak = peak_memory_of(command);
        report(&format!("Resident memory, {millions} million games"), peak, "MB", 10.0);
    }
}
