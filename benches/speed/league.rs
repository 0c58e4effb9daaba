//! A large league: its standings, its imports, and its night at a desk.

use std::fmt::Write;
use std::fs;
use std::process::Command;
use std::time::Duration;

use jiff::ToSpan;
use jiff::civil::date;
use tempfile::TempDir;

use crate::card::{settle, start};
use crate::measure::{compare, folder, median, peak_memory, report, time};
use crate::{PROGRAM, samples};

const TEAM_SIZE: usize = 5;
const WEEKS: usize = 36;
/// Four times the work takes sixteen times as long if cost grows with the square.
const LIMIT_FOR_FOUR_TIMES: f64 = 6.0;

/// A data folder with a league called Big.
struct Big {
    data: TempDir,
    teams: usize,
}

pub fn run() {
    standings();
    standings_in_a_long_history();
    imports();
    night_at_a_desk();
}

fn standings() {
    let big = Big::new(24);
    big.write_season(WEEKS, 1);
    assert!(big.import(&[]).1.contains("added 12960 games in 432 series"));
    let standings =
        median((0..15).map(|_| time(|| assert!(big.run(&["standings"]).contains("week 36"))).0));
    let figure = "Standings, 24 teams of five over 36 weeks, ball by ball";
    report(figure, standings.as_secs_f64(), "s", 0.1);
}

fn standings_in_a_long_history() {
    let [among_many, among_few] = [10_000, 100].map(|others| {
        let big = Big::new(8);
        samples::save_history(big.data.path(), others);
        big.write_season(4, 1);
        big.import(&[]);
        big
    });
    // The index leaves out a file that has only just been written.
    std::thread::sleep(Duration::from_secs(4));
    let standings = |big: &Big| time(|| assert!(big.run(&["standings"]).contains("week 4"))).0;
    let first = standings(&among_many);
    let pairs: Vec<_> = (0..21).map(|_| (standings(&among_many), standings(&among_few))).collect();
    compare("Standings among 10,000 other series against 100", &pairs, 10.0);
    report("  The first time, which makes the index", first.as_secs_f64(), "s", 1.0);
}

fn imports() {
    let add_and_mend = |teams| {
        let big = Big::new(teams);
        big.write_season(4, 1);
        let added = big.import(&[]).0;
        big.write_season(4, 2);
        (added, big.import(&["--replace"]).0)
    };
    let runs: Vec<_> = (0..3).map(|_| (add_and_mend(384), add_and_mend(96))).collect();
    let added: Vec<_> = runs.iter().map(|(large, small)| (large.0, small.0)).collect();
    let mended: Vec<_> = runs.iter().map(|(large, small)| (large.1, small.1)).collect();
    compare("League import, 384 teams against 96", &added, LIMIT_FOR_FOUR_TIMES);
    compare("  With --replace, every row mended", &mended, LIMIT_FOR_FOUR_TIMES);
}

fn night_at_a_desk() {
    let big = Big::new(16);
    samples::save_history(big.data.path(), 10_000);
    big.write_season(WEEKS, 1);
    big.import(&[]);
    let mut desk = start(&[PROGRAM, "desk", "--no-animation", "--lanes", "1-8"], big.data.path()).1;
    for lane in 0..8 {
        desk.send("\x14").wait_for("bowls first");
        desk.send(&format!("{}\r\r", 2 * lane + 1)).wait_for("Someone missing");
        settle(desk.press("7 Right"));
    }
    let memory = peak_memory(desk.pid()).unwrap();
    report("Resident memory, eight league lanes among 10,000 series", memory, "MB", 40.0);
}

impl Big {
    fn new(teams: usize) -> Self {
        let big = Self { data: folder(), teams };
        let roster: String = big.bowlers().map(|(_, names)| format!("{names},150\n")).collect();
        big.write("roster.csv", &format!("Team,Bowler,Average\n{roster}"));
        let points = "team-game=3,team-series=6,match-game=1,match-series=2";
        big.run(&["league", "new", "Big", "roster.csv", "--points", points]);
        big
    }

    /// Each with their team's number, and the cells for their team and their name.
    fn bowlers(&self) -> impl Iterator<Item = (usize, String)> + use<> {
        (0..self.teams).flat_map(|team| {
            (0..TEAM_SIZE).map(move |place| (team, format!("Team {team},B{team}-{place}")))
        })
    }

    fn write_season(&self, weeks: usize, seed: u64) {
        let mut sheet = "Date,Lane,Team,Bowler,1,2,3,4,5,6,7,8,9,10\n".to_owned();
        let mut random = fastrand::Rng::with_seed(seed);
        for week in 0..weeks {
            let date = date(2026, 1, 6) + (week as i64).weeks();
            for (team, names) in (0..3).flat_map(|_| self.bowlers()) {
                let game = samples::game(&mut random);
                let frames: Vec<String> = game.frames().map(|frame| frame.marks()).collect();
                let lane = 1 + (team + week) % self.teams;
                writeln!(sheet, "{date},{lane},{names},{}", frames.join(",")).unwrap();
            }
        }
        self.write("season.csv", &sheet);
    }

    fn import(&self, options: &[&str]) -> (Duration, String) {
        time(|| self.run(&[&["import", "--league", "Big", "season.csv"], options].concat()))
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.data.path().join(name), text).unwrap();
    }

    fn run(&self, arguments: &[&str]) -> String {
        let mut command = Command::new(PROGRAM);
        command.args(arguments).current_dir(&self.data).env("BOWLING_DATA_DIR", self.data.path());
        let output = command.output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}
