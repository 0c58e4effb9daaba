//! The standings of a large league at the end of its season.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use crate::measure::{folder, median, report, time};
use crate::{PROGRAM, samples};

const TEAMS: usize = 24;
const WEEKS: usize = 36;

pub fn run() {
    let data = folder();
    let run = |arguments: &[&str]| {
        let mut command = Command::new(PROGRAM);
        let output = command
            .args(arguments)
            .current_dir(&data)
            .env("BOWLING_DATA_DIR", data.path())
            .output()
            .unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let bowlers = || {
        (0..TEAMS).flat_map(|team| {
            (0..5).map(move |place| (team, format!("Team {team},B{team}-{place}")))
        })
    };
    let roster: String = bowlers().map(|(_, names)| format!("{names},150\n")).collect();
    fs::write(data.path().join("roster.csv"), format!("Team,Bowler,Average\n{roster}")).unwrap();
    let (mut sheet, mut random) =
        ("Date,Lane,Team,Bowler,1,2,3,4,5,6,7,8,9,10\n".to_owned(), fastrand::Rng::with_seed(1));
    for week in 0..WEEKS {
        let date = jiff::civil::date(2026, 1, 6) + jiff::Span::new().weeks(week as i64);
        for (team, names) in (0..3).flat_map(|_| bowlers()) {
            let frames: Vec<String> =
                samples::game(&mut random).frames().map(|frame| frame.marks()).collect();
            writeln!(sheet, "{date},{},{names},{}", 1 + (team + week) % TEAMS, frames.join(","))
                .unwrap();
        }
    }
    fs::write(data.path().join("season.csv"), sheet).unwrap();
    run(&[
        "league",
        "new",
        "Big",
        "roster.csv",
        "--points",
        "team-game=3,team-series=6,match-game=1,match-series=2",
    ]);
    assert!(
        run(&["import", "--league", "Big", "season.csv"])
            .contains("added 12960 games in 432 series")
    );
    let standings =
        median((0..15).map(|_| time(|| assert!(run(&["standings"]).contains("week 36"))).0));
    report(
        "Standings, 24 teams of five over 36 weeks, ball by ball",
        standings.as_secs_f64(),
        "s",
        0.1,
    );
}
