//! What each release saved, beside the reports that it gave: `NAME.json` and `NAME.REPORT.out`.
//! Whole data folders are kept too, each with a league, a merge of names and a desk.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Home;

const WEEKS: [&str; 4] = ["2026-01-06", "2026-01-13", "2026-01-20", "2026-01-27"];

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().path())
}

/// What is written in each cell of a sheet, and on each line around it. The sheet is for people,
/// so the widths of its boxes may change.
fn cells_of(sheet: &str) -> Vec<Vec<String>> {
    let cells =
        |line: &str| line.split('│').map(|cell| cell.replace([' ', '─', '┼', '┴'], "")).collect();
    sheet.lines().map(cells).collect()
}

#[test]
fn what_a_release_saved_gives_the_reports_that_it_gave() {
    let home = Home::new();
    let releases = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"));
    let mut compared = 0;
    for expected in releases.flat_map(|release| files_in(&release)) {
        let name = expected.file_name().unwrap().to_str().unwrap();
        let [series, report, "out"] = name.split('.').collect::<Vec<_>>()[..] else { continue };
        let saved = expected.with_file_name(format!("{series}.json"));
        let saved = saved.to_str().unwrap();
        let arguments = match report {
            "stats" => ["stats", saved, "--format", "json"],
            format => ["score", saved, "--format", format],
        };
        let given = home.run_exactly(b"", &arguments).ok();
        let expected = fs::read_to_string(&expected).unwrap();
        match report {
            "sheet" => assert_eq!(cells_of(&given), cells_of(&expected), "{name}"),
            // Fields may be added, at the end.
            "stats" => {
                assert_eq!(given.lines().count(), expected.lines().count(), "{name}");
                for (given, expected) in given.lines().zip(expected.lines()) {
                    assert!(given.starts_with(expected.trim_end_matches('}')), "{name}: {given}");
                }
            }
            // A lane's number once had an apostrophe, which spreadsheets showed.
            "csv" => {
                let mended = (1..=9).fold(expected, |csv, lane| {
                    csv.replace(&format!(",'{lane},"), &format!(",{lane},"))
                });
                assert_eq!(given, mended, "{name}");
            }
            _ => assert_eq!(given, expected, "{name}"),
        }
        compared += 1;
    }
    assert!(compared >= 66, "only {compared} reports were found");
}

/// A home with the folder that a release saved, the sheets that went into it, and its answers.
pub fn home_of(release: &str) -> Home {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for path in files_in(from) {
            let target = to.join(path.file_name().unwrap());
            if path.is_dir() {
                copy(&path, &target);
            } else {
                fs::copy(&path, &target).unwrap();
            }
        }
    }
    let home = Home::new();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/folders").join(release),
        &home.path(""),
    );
    home
}

/// Each week's standings, as [`comparable`] gives them.
pub fn standings_week_by_week(home: &Home) -> String {
    let weeks =
        WEEKS.map(|date| home.run(&format!("standings --format json --through {date}")).ok());
    comparable(home, &weeks.concat())
}

/// The figures in the JSON of some standings that must never change. In the league of 1.1.0, blinds
/// won individual match points, which they no longer can, so its points and ranks are left out.
pub fn comparable(home: &Home, standings: &str) -> String {
    let had_blinds_win = std::fs::read_to_string(home.path("standings.txt"))
        .is_ok_and(|sheet| !sheet.contains("Hawks"));
    let fields = ["team", "games", "pins", "with_handicap", "rank", "points_won", "points_lost"];
    let figures = |line: &str| {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        fields[..if had_blinds_win { 4 } else { 7 }]
            .iter()
            .map(|field| format!("{} ", line[field]))
            .collect()
    };
    let mut lines: Vec<String> = standings.lines().map(figures).collect();
    lines.sort();
    lines.join("\n")
}

fn assert_gives_the_answers_that_it_gave(home: &Home) {
    assert_eq!(standings_week_by_week(home), comparable(home, &home.read("weeks.json")));
    let heading = |sheet: String| sheet.lines().next().map(str::to_owned);
    assert_eq!(heading(home.run("standings").ok()), heading(home.read("standings.txt")));
    let stats = home.run("stats --format json").ok();
    assert_eq!(stats.lines().count(), home.read("stats.json").lines().count());
    for (given, expected) in stats.lines().zip(home.read("stats.json").lines()) {
        assert!(given.starts_with(expected.trim_end_matches('}')), "{given}");
    }
    #[cfg(unix)]
    home.open("desk").wait_for("Lane 1: Mo · frame 2 · ball 2");
}

#[test]
fn the_folder_of_1_1_0_opens_whole() {
    assert_gives_the_answers_that_it_gave(&home_of("1.1.0"));
}

/// It has a schedule, a make-up, a forfeit, a renamed team and a replaced bowler too.
#[test]
fn the_folder_of_1_2_0_opens_whole() {
    let home = home_of("1.2.0");
    assert_gives_the_answers_that_it_gave(&home);
    assert!(home.run("history --tag zen").ok().contains("Ana"));
    #[cfg(unix)]
    home.open("desk").wait_for("out of order");
}

/// It has a tournament with a settled tie, and a Baker match that is being bowled.
#[test]
fn the_folder_of_2_0_0_opens_whole() {
    let home = home_of("2.0.0");
    assert_gives_the_answers_that_it_gave(&home);
    assert_eq!(
        home.run("standings --tournament Open --format json").ok(),
        home.read("tournament.json")
    );
    assert!(home.run("history").ok().contains("Wrens"));
}

#[test]
fn an_upgraded_folder_is_all_in_the_newest_format_and_keeps_what_it_was() {
    let home = home_of("1.2.0");
    let originals = home.saved_files();
    let history = home.history();
    for (name, bytes) in home.saved_files() {
        let text = String::from_utf8(bytes).unwrap();
        let is_derived = name.contains(".tuesday.") && text.contains("handicap_rules");
        assert!(
            text.contains("\"version\":4") && !originals.contains_key(&name) && !is_derived,
            "{name}"
        );
    }
    assert!(home.path(&format!("data/{}", home.read("data/latest"))).is_file());

    // Neither the folder's own backup nor an old copy of its files doubles a series.
    home.run("restore data/before-version-4.zip").ok();
    for (name, bytes) in &originals {
        home.write(&format!("data/{name}"), bytes);
    }
    assert_eq!(home.history(), history);
}

#[test]
fn the_last_import_of_an_earlier_release_can_still_be_undone() {
    let home = home_of("1.2.0");
    let count = home.history().len();
    assert!(home.run("import --undo").ok().contains("took out 2026-01-20 Tuesday, week 3"));
    assert_eq!(home.history().len(), count - 1);
}

#[test]
fn a_match_whose_league_is_gone_keeps_the_handicaps_that_it_had() {
    let home = home_of("1.2.0");
    fs::remove_file(home.path("data/leagues/tuesday.toml")).unwrap();
    let report = || home.run(&format!("{} --format json", home.file("2026-01-13"))).json();
    let before = report();
    home.history();
    assert!(before[0]["handicap"] != 0 && home.path("data/version").exists());
    assert_eq!(report(), before);
}
