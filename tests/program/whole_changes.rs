//! A change to the data folder happens whole or not at all, and a damaged file is never lost.

use std::process::Child;

use crate::Home;
use crate::records::{home_with_league, sheet};
use crate::released::{home_of, standings_week_by_week};

const SERIES: usize = 60;
/// The paths that appear as a change to the data folder goes through its stages: begun, partly
/// written out, and committed.
const STAGES: [&str; 3] = ["data/.change", "data/.change/5", "data/.change/plan"];

/// Kills the program as soon as `file` exists. Returns whether the kill came in the middle of a
/// change, which it may not if the program finishes first.
fn kill_at(home: &Home, mut child: Child, file: &str) -> bool {
    while !home.path(file).exists() && child.try_wait().unwrap().is_none() {}
    child.kill().unwrap();
    child.wait().unwrap();
    home.path("data/.change").exists()
}

/// For each stage, repeats `trial` until it returns true, which means that its kill came in the
/// middle of the change.
fn at_each_stage(trial: impl Fn(&str) -> bool) {
    for stage in STAGES {
        assert!((0..20).any(|_| trial(stage)), "no kill came at {stage}");
    }
}

fn diary(score: u16) -> String {
    let rows = (0..SERIES).map(|year| format!("\n{}-01-06,Ana,1,{score}", 1950 + year));
    format!("Date,Bowler,Game,Score{}", rows.collect::<String>())
}

#[test]
fn a_killed_import_is_all_there_or_all_absent_and_can_be_undone() {
    at_each_stage(|stage| {
        let home = Home::new();
        home.pipe(diary(100), "import -").ok();
        let before = home.saved_files();
        home.write("mended.csv", diary(200));
        home.write("more.txt", "7 March 2026\nBen: 120");
        let command = "import --replace mended.csv more.txt";
        let was_interrupted = kill_at(&home, home.spawn(command), stage);

        let history = home.history();
        let is_whole = history[0] == "Ben 120" && history[1..] == ["Ana 200"; SERIES];
        assert!(is_whole || history == ["Ana 100"; SERIES], "{history:?}");
        home.run(command).ok();
        home.run("import --undo").ok();
        assert!(home.saved_files() == before);
        was_interrupted
    });
}

#[test]
fn an_old_folder_survives_a_kill_while_it_is_brought_up_to_date() {
    at_each_stage(|stage| {
        let home = home_of("1.2.0");
        let count = home.saved_files().len();
        let was_interrupted = kill_at(&home, home.spawn("history"), stage);
        assert_eq!(
            standings_week_by_week(&home),
            crate::released::comparable(&home, &home.read("weeks.json"))
        );
        assert_eq!((home.saved_files().len(), home.read("data/version").as_str()), (count, "4\n"));
        was_interrupted
    });
}

#[test]
fn changes_that_are_made_at_once_are_all_kept() {
    for _ in 0..3 {
        let home = home_with_league();
        home.pipe(
            sheet("2026-01-06", "1,Owls,Anna,1,2 2,Foxes,Sy,3,4"),
            "import - --league Tue --new-substitutes",
        )
        .ok();
        let commands = [
            "league rename-team Owls Hawks",
            "league rename-team Foxes Wolves",
            "schedule --start 2026-01-06 --weeks 3 --lanes 1-4",
            "merge Anna Ana --yes",
            "merge Sy Cy --yes",
        ];
        for child in commands.map(|command| home.spawn(command)) {
            assert!(child.wait_with_output().unwrap().status.success());
        }
        let schedule = home.run("schedule").ok();
        assert!(schedule.contains("Hawks") && schedule.contains("Wolves"), "{schedule}");
        assert_eq!(home.history(), ["Ana 1 2 · Cy 3 4"]);
    }
}

#[test]
fn settings_with_a_slip_are_reported_and_left_as_they_are() {
    let home = home_with_league();
    let slip = "hide-chances-in-replays = true\nchances = ture\n";
    home.write("data/settings.toml", slip);
    home.open("play Ana").wait_for("settings.toml, line 2").press("7 w p q").finish();
    assert_eq!(
        (home.read("data/settings.toml").as_str(), home.history().concat()),
        (slip, "Ana 7*".to_owned())
    );
}

#[test]
fn a_damaged_desk_file_is_reported_and_kept_when_the_desk_starts_afresh() {
    let home = home_with_league();
    let damaged = "lanes = \"1-2\"\n[[party]\n";
    home.write("data/desk.toml", damaged);
    home.pipe("Ana: 150", "import -").fails(1, "desk.toml: line 2");
    home.open("desk --lanes 1-3").wait_for("desk.toml, line 2").press("7 Ctrl-C").finish();
    assert_eq!(home.read("data/other-copies/desk.toml"), damaged);
}
