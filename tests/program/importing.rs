use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::{Home, PROGRAM};

/// A spreadsheet of scores, from rows such as `Ana,2026-03-14,150`.
fn sheet(rows: &[&str]) -> String {
    let header = "Name,Date,Total,1,2,3,4,5,6,7,8,9,10\n";
    header.to_owned() + &rows.iter().map(|row| format!("{row}\n")).collect::<String>()
}

const NIGHT: [&str; 3] = ["Ana,2026-03-14,150", "Ana,2026-03-14,160", "Ana,2026-03-14,170"];

#[test]
fn a_later_row_joins_its_nights_series() {
    for second_file in [&NIGHT[..], &NIGHT[2..]] {
        let home = Home::new();
        home.pipe(sheet(&NIGHT[..2]), "import -").ok();
        assert!(
            home.pipe(sheet(second_file), "import -").ok().contains("added 1 game in 1 series")
        );
        assert_eq!(home.history(), ["Ana 150 160 170"]);
        assert_eq!(home.run("stats --format json").json()[0]["high_series"], 480);
    }
}

#[test]
fn so_does_a_new_bowler_in_the_same_file_but_not_another_party_or_night() {
    let home = Home::new();
    home.pipe(sheet(&NIGHT[..2]), "import -").ok();
    home.pipe(sheet(&[NIGHT[0], "Ben,2026-03-14,99", "ana,2026-03-21,120"]), "import -").ok();
    home.pipe(sheet(&["Cy,2026-03-14,88"]), "import -").ok();
    assert_eq!(home.history(), ["ana 120", "Cy 88", "Ana 150 160 · Ben 99"]);
}

#[test]
fn without_dates_only_games_in_common_show_the_same_night() {
    let home = Home::new();
    for list in ["Ana: X 72\nBen: 81 X\n", "Ana: X 72\nCy: 9- 9-\n", "Ana: 9- 9-\n"] {
        home.pipe(list, "import -").ok();
    }
    assert_eq!(home.history(), ["Ana 18*", "Ana 28* · Ben 19* · Cy 18*"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_added_if_the_nights_series_is_open_elsewhere() {
    let home = Home::new();
    home.pipe(sheet(&NIGHT[..2]), "import -").ok();
    let mut open = home.open(&format!("play --file {}", home.file("2026-03-14")));
    open.wait_for("Resumed");
    home.pipe(sheet(&[NIGHT[2], "Ben,2026-04-01,99"]), "import -").fails(1, "is open in another");
    assert_eq!(home.history(), ["Ana 150 160"]);
}

#[test]
fn a_second_import_waits_for_the_first() {
    let home = Home::new();
    fs::create_dir(home.path("data")).unwrap();
    let first_import = File::create(home.path("data/.change.lock")).unwrap();
    first_import.lock().unwrap();
    let mut second = Command::new(PROGRAM)
        .arg("import")
        .arg(home.path("by-ball.csv"))
        .env("BOWLING_DATA_DIR", home.path("data"))
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let said = BufReader::new(second.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(said, "Waiting for another bowling program to finish changing the saved games.");
    drop(first_import);
    assert!(second.wait().unwrap().success());
    assert_eq!(home.saved_games().len(), 3);
}

#[test]
fn a_corrected_game_is_a_question_and_then_is_added_or_replaces_its_own() {
    let corrected = sheet(&[NIGHT[1], NIGHT[1], NIGHT[2]]);
    let after = |options: &str| {
        let home = Home::new();
        home.pipe(sheet(&NIGHT[..2]), "import -").ok();
        (home.pipe(&corrected, &format!("import - {options}")), home.history().concat())
    };
    let (run, saved) = after("");
    run.fails(1, "Add --replace");
    assert_eq!(saved, "Ana 150 160");

    let (_, saved) = after("--keep-saved");
    assert_eq!(saved, "Ana 150 160 160 170");

    let (run, saved) = after("--replace");
    let said = "added 1 game in 1 series; replaced 1; skipped 1 already saved.\n  2026-03-14: Ana · 1 game added\n  2026-03-14: Ana · Ana, game 1: 150 → 160\n";
    assert_eq!((run.ok(), saved.as_str()), (format!("standard input: {said}"), "Ana 160 160 170"));

    let (run, saved) = after("--replace --dry-run");
    assert!(
        run.ok().contains("would add 1 game in 1 series; replace 1; skip 1 already saved.\n  2026")
    );
    assert_eq!(saved, "Ana 150 160");
}

#[test]
fn a_dry_run_writes_nothing_and_a_bare_score_never_replaces_the_balls_that_make_it() {
    let home = Home::new();
    home.run("import by-frame.csv --dry-run").ok();
    assert!(!home.path("data").exists());
    home.run("import by-frame.csv").ok();
    home.pipe(sheet(&["Chloé,2026-03-17,170", "Dev,2026-03-17,140"]), "import - --replace").ok();
    let kinds: Vec<_> = home
        .saved_games()
        .iter()
        .map(|game| format!("{} {}", game["kind"], game["total"]))
        .collect();
    assert_eq!(kinds, ["\"bowled\" 170", "\"score-only\" 140"]);
}

#[test]
fn numbered_games_go_in_their_order_whichever_comes_first() {
    let home = Home::new();
    for (game, score) in [(3, 170), (1, 150), (2, 160)] {
        home.pipe(format!("Name,Date,Game,Score\nAna,2026-03-14,{game},{score}\n"), "import -")
            .ok();
    }
    assert_eq!(home.history(), ["Ana 150 160 170"]);
    assert!(!home.read(&home.file("2026-03-14")).contains("\"number\""));
}

#[cfg(unix)]
#[test]
fn correcting_an_old_series_does_not_make_it_the_one_to_resume() {
    let home = Home::new();
    home.pipe(sheet(&NIGHT), "import -").ok();
    let correct = |history: &mut crate::pty::Pty| {
        history
            .wait_for("History")
            .press("ana Enter c")
            .wait_for("Resumed")
            .press("= 99 Enter")
            .wait_for("99 for")
            .press("q")
            .finish()
    };
    correct(&mut home.open("history"));
    home.open("").wait_for("Who's bowling?").press("Cy Enter Enter 7 q").finish();
    correct(&mut home.open("history"));
    home.open("").wait_for("pins standing");
}
