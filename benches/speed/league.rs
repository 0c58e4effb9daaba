//! Measures a large league's standings, and a desk that is scoring that league's night.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use jiff::ToSpan;
use jiff::civil::date;
use tempfile::TempDir;

use crate::card::{settle, start};
use crate::measure::{compare, folder, peak_memory, report, time};
use crate::{PROGRAM, samples};

const TEAM_SIZE: usize = 5;
const WEEKS: usize = 36;

/// A data folder with a league called Big.
struct Big {
    data: TempDir,
    teams: usize,
}

pub fn run() {
    standings_in_a_long_history();
    night_at_a_desk();
}

fn standings_in_a_long_history() {
    let [among_many, among_few] = [10_000, 100].map(|others| {
        let big = Big::new(8);
        samples::save_history(big.data.path(), others);
        big.import_season(4);
        big
    });
    let standings = |big: &Big| time(|| assert!(big.run(&["standings"]).contains("week 4"))).0;
    let pairs: Vec<_> = (0..21).map(|_| (standings(&among_many), standings(&among_few))).collect();
    compare("Standings among 10,000 other series against 100", &pairs, 10.0);
}

fn night_at_a_desk() {
    let big = Big::new(16);
    samples::save_history(big.data.path(), 10_000);
    big.import_season(WEEKS);
    let mut desk =
        start(&[PROGRAM, "desk", "--no-animation", "--lanes", "1-16"], big.data.path()).1;
    // Each match holds a pair of lanes.
    for pair in 0..8 {
        desk.send("\x14").wait_for("bowls first");
        desk.send(&format!("{}\r\r", 2 * pair + 1)).wait_for("Someone missing");
        settle(desk.press("7 Right"));
    }
    let memory = peak_memory(desk.pid()).unwrap();
    report("Resident memory, eight league matches among 10,000 series", memory, "MB", 40.0);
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

    /// Returns each bowler's team number, and the CSV cells that hold their team and their name.
    fn bowlers(&self) -> impl Iterator<Item = (usize, String)> + use<> {
        (0..self.teams).flat_map(|team| {
            (0..TEAM_SIZE).map(move |place| (team, format!("Team {team},B{team}-{place}")))
        })
    }

    fn import_season(&self, weeks: usize) {
        let mut sheet = "Date,Lane,Team,Bowler,1,2,3,4,5,6,7,8,9,10\n".to_owned();
        let mut random = fastrand::Rng::with_seed(1);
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
        self.run(&["import", "--league", "Big", "season.csv"]);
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
