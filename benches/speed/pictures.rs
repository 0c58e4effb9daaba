//! The picture of a night, and the moving replay of a game.

use std::process::Command;

use crate::measure::{folder, median, report, time};
use crate::{PROGRAM, samples};

pub fn run() {
    let data = folder();
    let night =
        data.path().join(samples::save_series(data.path(), &["Ana", "Ben", "Cy", "Dev"], 3));
    let draw = |format: &str| {
        let output = Command::new(PROGRAM).arg(&night).args(["--format", format]).output().unwrap();
        assert!(output.status.success());
        output.stdout.len() as f64 / 1e6
    };
    report("The picture of three games for four", draw("png"), "MB", 0.5);
    report("The moving replay of a game for four", draw("gif"), "MB", 2.0);
    report("  Drawing it", median((0..5).map(|_| time(|| draw("gif")).0)).as_secs_f64(), "s", 5.0);
}
